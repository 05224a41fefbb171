import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { LRUCache } from "lru-cache";
import type { Attachment, Button, Card } from "../../src/chat/card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import type { StreamEntry } from "../../src/store/streams.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { runtimeWording } from "../../src/wording/runtime.ts";

import type { Screen } from "./screen.ts";

type Pressable = Extract<Button, { action: string }>;

const isPressable = (button: Button): button is Pressable => "action" in button;
const bodyOf = (card: Card) => plainText({ ...card, buttons: undefined, files: undefined, image: undefined });

/** Only the lines that an edit adds, if it leaves most of the card as it was. */
function news(lines: string[], before: string[] = []): string[] {
  const added = lines.filter((line) => !before.includes(line));
  return lines[0] === before[0] && added.length < lines.length / 2 ? added : lines;
}

/** Shows a conversation's messages, and remembers which button each number stands for. */
export function createView(screen: Screen, filesFolder: string) {
  const printed = new LRUCache<string, string[]>({ max: 100 });
  const progress = new Map<string, Card>();
  let numbered: { message: string; buttons: Pressable[] } | undefined;

  /** Each content has a folder of its own, so one trip's calendar never overwrites another's. */
  async function save({ name, base64 }: Attachment): Promise<string> {
    const folder = resolve(filesFolder, createHash("sha256").update(base64).digest("hex").slice(0, 8));
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const path = resolve(folder, basename(name));
    await writeFile(path, base64, "base64");
    return path;
  }

  async function linesBelow(card: Card): Promise<string[]> {
    const attachments = [...(card.image && "base64" in card.image ? [card.image] : []), ...(card.files ?? [])];
    const { saved } = runtimeWording[languageOf(bodyOf(card)) ?? "en"];
    const links = (card.buttons ?? [])
      .flat()
      .flatMap((button) => ("url" in button ? [`${button.label}: ${button.url}`] : []));
    const picture = card.image && "url" in card.image ? [card.image.url] : [];
    return [...picture, ...links, ...(await Promise.all(attachments.map(save))).map(saved)];
  }

  async function print(message: string, card: Card): Promise<void> {
    const buttons = (card.buttons ?? []).flat().filter(isPressable);
    const rows = (card.buttons ?? [])
      .map((row) => row.filter(isPressable).map((button) => `(${buttons.indexOf(button) + 1}) ${button.label}`))
      .flatMap((row) => (row.length > 0 ? [row.join("  ")] : []));
    const lines = [...bodyOf(card).split("\n"), ...(await linesBelow(card)), ...rows];
    const fresh = news(lines, printed.get(message));
    printed.set(message, lines);
    // The numbers that count are the last ones on the screen, and they are shown all together or not at all.
    const showsButtons = rows.some((row) => fresh.includes(row));

    if (showsButtons || numbered?.message === message) numbered = { message, buttons };
    const text = [...fresh.filter((line) => !rows.includes(line)), ...(showsButtons ? ["", ...rows] : [])].join("\n");
    if (text.trim()) screen.print(text.trim());
  }

  return {
    async show(entry: StreamEntry): Promise<void> {
      if (entry.type !== "remove" && !("card" in entry)) return;
      if (!entry.isProgress) return entry.type === "remove" ? undefined : print(entry.message, entry.card);
      if (entry.type === "remove") progress.delete(entry.message);
      else progress.set(entry.message, entry.card);
      screen.showProgress([...progress.values()].map(bodyOf).join("\n"));
    },
    button(number: number) {
      const button = numbered?.buttons[number - 1];
      return numbered && button && { action: button.action, args: button.args ?? [], message: numbered.message };
    },
  };
}
