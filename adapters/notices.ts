import { LRUCache } from "lru-cache";
import type { AdapterHost } from "../src/chat/adapter.ts";
import type { Card } from "../src/chat/card.ts";
import type { ChatEvent } from "../src/chat/event.ts";
import { linesOf, textOf } from "../src/chat/lines.ts";
import { languageOf } from "../src/wording/language-of.ts";
import { platformWording } from "../src/wording/platforms.ts";

/** Why an event was not stored. */
export type Refusal = Exclude<Awaited<ReturnType<AdapterHost["receive"]>>, "accepted"> | "failed";

export const languageOfLocale = (locale?: string) => (locale?.startsWith("zh") ? "zh" : "en");

export function wordingForEvent(event: ChatEvent) {
  const typed = "text" in event ? languageOf(event.text) : undefined;
  return platformWording[typed ?? languageOfLocale(event.user.locale)];
}

export const wordingForCard = (card: Card) =>
  platformWording[languageOf(linesOf(card).flat().map(textOf).join(" ")) ?? "en"];

/** In a group, typed text reaches a bot only as a reply. Each Messenger's limits leave room for this line. */
export const withReplyHint = (card: Card): Card => ({
  ...card,
  footer: [...(card.footer ?? []), [{ italic: wordingForCard(card).replyToAnswer }]],
});

/** True for the first call with a key in a minute, so that a flood of messages draws no flood of notices. */
export function createOnceAMinute(): (...key: string[]) => boolean {
  const recent = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });
  return (...parts) => {
    const key = parts.join(" ");
    if (recent.has(key)) return false;
    recent.set(key, true);
    return true;
  };
}
