import PostalMime from "postal-mime";
import { MAX_FILE_BYTES } from "../../chat/messenger.ts";
import { distinct } from "../../fields.ts";
import { BOOKING_LIMITS, type Commitment, type Confirmation, isLeg } from "../../trip/commitment.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { readCalendar } from "./calendar.ts";
import type { Found } from "./found.ts";
import { cityOfStation, placed } from "./placing.ts";
import { readSchemaOrg } from "./schema-org.ts";
import { readWallet } from "./wallet.ts";

interface Setting {
  gazetteer: Gazetteer;
  today: string;
}

const DEEPEST_FORWARD = 3;
const MOST_ATTACHMENTS = 20;
/** A file may repeat each booking for every passenger. */
const MOST_ENTRIES = 10 * BOOKING_LIMITS.bookings;

const isMail = (head: string) =>
  /^(?:From |[\w-]+:)/.test(head) && /^(?:MIME-Version|Received|From|Content-Type):/im.test(head);

function inText(text: string, { gazetteer }: Setting): Found[] {
  if (text.length > BOOKING_LIMITS.textBytes) return ["tooLarge"];
  if (!text.includes("BEGIN:VEVENT")) return readSchemaOrg(text);
  return readCalendar(text, (name) => cityOfStation(name, gazetteer) !== undefined);
}

async function inMail(bytes: Uint8Array, setting: Setting, depth: number): Promise<Found[]> {
  const { html = "", attachments } = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  if (attachments.length > MOST_ATTACHMENTS || depth > DEEPEST_FORWARD) return ["tooLarge"];
  const found = inText(html, setting);
  for (const { content } of attachments) {
    const attached = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    found.push(...(await inFile(attached, setting, depth + 1)));
  }
  // Logos and printable copies say nothing more.
  const isRead = found.some((one) => typeof one !== "string");
  return found.filter((one) => one !== "picture" && (one !== "pdf" || !isRead));
}

/** Platforms and mail programs misstate types, so the content decides. */
async function inFile(bytes: Uint8Array, setting: Setting, depth = 0): Promise<Found[]> {
  const head = Buffer.from(bytes.subarray(0, 16_384)).toString("latin1");
  if (head.startsWith("%PDF")) return ["pdf"];
  if (/^(?:\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP|.{4}ftyphei)/s.test(head)) return ["picture"];
  try {
    if (head.startsWith("PK")) return readWallet(bytes, setting.today);
    const text = new TextDecoder().decode(bytes);
    if (!isMail(text.slice(0, 16_384).trimStart()) || /^\s*BEGIN:/.test(text)) return inText(text, setting);
    return await inMail(head.startsWith("\xef\xbb\xbf") ? bytes.subarray(3) : bytes, setting, depth);
  } catch {
    // A parser's error quotes the file, which may hold a name or a ticket's number.
    return ["damaged"];
  }
}

function sameness(one: Commitment): string {
  const what = isLeg(one) ? [one.from, one.to].map(({ code, name }) => code ?? name) : one.name;
  return JSON.stringify([one.kind, what, one.start]);
}

/** Several files as one, in order of time. A booking that comes twice, as for two passengers, counts once. */
export function together(files: Confirmation[]): Confirmation {
  const once = new Map<string, Commitment>();
  for (const one of files.flatMap((file) => file.commitments))
    once.set(sameness(one), { ...one, ...once.get(sameness(one)) });
  if (once.size > BOOKING_LIMITS.bookings) return { commitments: [], unread: ["tooMany"] };
  const commitments = [...once.values()].sort((a, b) => a.start.localeCompare(b.start));
  return { commitments, unread: distinct(files.flatMap((file) => file.unread)) };
}

/** The bookings in an e-mail, a page with schema.org data, a calendar or a wallet pass. It never throws. */
export async function readBookings(bytes: Uint8Array, setting: Setting): Promise<Confirmation> {
  const found: Found[] = bytes.length > MAX_FILE_BYTES ? ["tooLarge"] : await inFile(bytes, setting);
  if (found.length === 0) return { commitments: [], unread: ["unstructured"] };
  if (found.length > MOST_ENTRIES) return { commitments: [], unread: ["tooMany"] };
  const read = found.map((one) => (typeof one === "string" ? one : (placed(one, setting.gazetteer) ?? "incomplete")));
  const commitments = read.filter((one) => typeof one !== "string");
  return together([{ commitments, unread: read.filter((one) => typeof one === "string") }]);
}
