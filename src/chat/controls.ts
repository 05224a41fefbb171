interface Wording {
  en: string;
  zh: string;
}

/** Slash commands, Telegram's menu and `/help` all derive from these. */
export interface CommandSpec {
  name: string;
  description: Wording;
  /** Who sees the answer in a group. Discord needs to know before any work is done. */
  response: "public" | "private";
  /** All optional. The first arrives as the event's `text`. */
  options?: { name: string; description: Wording; type: "text" | "integer" | "city" }[];
  /** Listed only in groups. */
  groupsOnly?: boolean;
}

export interface ButtonSpec {
  name: string;
  /** `update` changes the pressed message or posts to everyone; `form` asks first, then answers privately. */
  response: "public" | "private" | "update" | "form";
  /** Where a platform has no forms the press arrives without `values`. */
  form?: { title: Wording; fields: { name: string; label: Wording; placeholder?: Wording }[] };
}

export interface Controls {
  commands: readonly CommandSpec[];
  buttons: readonly ButtonSpec[];
}
