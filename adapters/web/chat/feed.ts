import type { StreamEntry, Streams } from "../../../src/store/streams.ts";
import { asText } from "../markup.ts";
import { messageMarkup, type Shown } from "./message.ts";
import type { Visitor } from "./visitor.ts";

export const maySee = ({ user }: Visitor, { onlyFor }: Pick<StreamEntry, "onlyFor">): boolean =>
  onlyFor === undefined || onlyFor === user.id;

const isShown = (entry: StreamEntry): entry is Shown => entry.type === "said" || "card" in entry;

/** The last state of each message, in the order that they first came. */
function standing(entries: StreamEntry[]): Shown[] {
  const messages = new Map<string, Shown>();
  for (const entry of entries) {
    if (entry.type === "remove") messages.delete(entry.message);
    else if (isShown(entry)) messages.set(entry.message, entry);
  }
  return [...messages.values()];
}

/**
 * What one tab is sent: all that stands, and then each change. Every connection begins with the whole, so a tab
 * that was away for any time misses nothing and shows nothing twice.
 */
export async function* feed(streams: Streams, visitor: Visitor, signal: AbortSignal) {
  const { id } = visitor.conversation;
  const drawn = async (entry: Shown) => ({ id: entry.message, html: await asText(messageMarkup(entry, visitor)) });
  const whole = async (entries: StreamEntry[]) => ({
    event: "whole",
    data: await Promise.all(standing(entries.filter((entry) => maySee(visitor, entry))).map(drawn)),
  });

  const earlier = await streams.read(id);
  yield await whole(earlier);
  for await (const entry of streams.follow(id, signal, earlier.at(-1)?.position)) {
    if (!maySee(visitor, entry)) continue;
    if (entry.type === "erased") yield await whole(await streams.read(id));
    else if (entry.type === "remove") yield { event: "change", data: { id: entry.message } };
    else if (isShown(entry)) yield { event: "change", data: await drawn(entry) };
  }
}
