import { z } from "zod";

/** All text in a card is plain: each adapter escapes it, and none reads markup in it. */
const Span = z.union([
  z.string(),
  z.object({ bold: z.string() }),
  z.object({ italic: z.string() }),
  z.object({ text: z.string(), url: z.string() }),
  /** The only way to ping someone. */
  z.object({ text: z.string(), mention: z.string() }),
]);
export type Span = z.infer<typeof Span>;

const Line = z.union([z.string(), z.array(Span)]);
export type Line = z.infer<typeof Line>;

const Section = z.object({ heading: z.string().optional(), lines: z.array(Line) });
export type Section = z.infer<typeof Section>;

const Button = z.union([
  /** Action and arguments must fit 64 bytes together: short ids, never names. */
  z.object({
    label: z.string(),
    action: z.string(),
    args: z.array(z.string()).optional(),
    primary: z.boolean().optional(),
  }),
  z.object({ label: z.string(), url: z.string() }),
]);
export type Button = z.infer<typeof Button>;

/** The name is ASCII without spaces. */
const Attachment = z.object({ name: z.string(), mediaType: z.string(), base64: z.string() });
export type Attachment = z.infer<typeof Attachment>;

/** A message for any platform. It may be of any length: the Messenger splits it. */
export const Card = z.object({
  title: z.string().optional(),
  sections: z.array(Section),
  footer: z.array(Line).optional(),
  image: z.union([Attachment, z.object({ url: z.string() })]).optional(),
  files: z.array(Attachment).optional(),
  /** Rows of up to five. */
  buttons: z.array(z.array(Button)).optional(),
  /** A typed answer is awaited, which in a Telegram group arrives only as a reply. */
  expectsReply: z.boolean().optional(),
});
export type Card = z.infer<typeof Card>;

export const textCard = (...lines: Line[]): Card => ({ sections: [{ lines }] });

export function inRows(buttons: readonly Button[], perRow: number): Button[][] {
  const rows = Math.ceil(buttons.length / perRow);
  return Array.from({ length: rows }, (_, row) => buttons.slice(row * perRow, (row + 1) * perRow));
}
