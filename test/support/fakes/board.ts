/** One state of one message, as a person would see it. Each edit makes another. */
export interface Shown {
  /** The same through all edits of a message. */
  id: string;
  chat: string;
  /** Without markup: title, text and caption together. */
  text: string;
  links: { text: string; url: string }[];
  buttons: { label: string; url?: string; data?: string }[];
  /** Uploads, the image among them. */
  files: { name: string; bytes: Buffer }[];
  /** The name of an uploaded image, or the address of a linked one. */
  image?: string;
  /** The ids of those notified. */
  pings: string[];
  /** The only person who can see it, if it is private inside a group. */
  onlyFor?: string;
  /** Discord's "thinking…" and its quote of a typed command are not answers. */
  kind: "answer" | "thinking" | "echo";
  edited: boolean;
  order: number;
  /** `performance.now()` on arrival. */
  at: number;
}

/** What the bot has shown in each chat. Nothing here costs more for the number of other chats. */
export function createBoard() {
  const chats = new Map();
  let order = 0;
  const chatOf = (id: string) => {
    if (!chats.has(id)) chats.set(id, { history: [], live: new Map(), notes: [], watchers: new Set() });
    return chats.get(id);
  };
  const changed = (chat: string) => {
    for (const watcher of [...chatOf(chat).watchers]) watcher();
  };

  return {
    order: () => order,
    show(message: Omit<Shown, "order" | "at" | "edited">) {
      const { history, live } = chatOf(message.chat);
      const shown = { ...message, edited: live.has(message.id), order: ++order, at: performance.now() };
      history.push(shown);
      live.set(message.id, shown);
      changed(message.chat);
    },
    remove(chat: string, id: string) {
      chatOf(chat).live.delete(id);
      this.note(chat, `(${id} removed)`);
      changed(chat);
    },
    note(chat: string, line: string) {
      chatOf(chat).notes.push({ order: ++order, line });
    },
    history: (chat: string): Shown[] => chatOf(chat).history,
    live: (chat: string): Shown[] => [...chatOf(chat).live.values()],
    watch(chat: string, watcher: () => void) {
      chatOf(chat).watchers.add(watcher);
      return () => chatOf(chat).watchers.delete(watcher);
    },
    transcript(...ids: string[]): string {
      const lines = ids.flatMap((id) => [
        ...chatOf(id).notes,
        ...chatOf(id).history.map((shown) => ({ order: shown.order, line: describe(shown) })),
      ]);
      return lines
        .sort((a, b) => a.order - b.order)
        .map(({ line }) => line)
        .join("\n");
    },
  };
}

function describe({ id, kind, edited, onlyFor, text, buttons, files }: Shown) {
  const marks = [id, kind !== "answer" && kind, edited && "edit", onlyFor && `only for ${onlyFor}`].filter(Boolean);
  const extras = [...buttons.map(({ label }) => `[${label}]`), ...files.map(({ name }) => `<${name}>`)].join(" ");
  return `Caravan (${marks.join(", ")}): ${[text, extras].filter(Boolean).join("\n").replaceAll("\n", "\n    ")}`;
}
