import {
  type APIActionRowComponent,
  type APIButtonComponent,
  ButtonStyle,
  ComponentType,
  type RawFile,
  type RESTPostAPIChannelMessageJSONBody,
} from "discord.js";
import { encodePress } from "../../src/chat/button-data.ts";
import type { Button, Card, Span } from "../../src/chat/card.ts";
import { linesOf, shorten, webAddress } from "../../src/chat/lines.ts";
import type { MessageLimits } from "../../src/chat/split.ts";
import { snowflakeOf } from "./ids.ts";
import { lineMarkdown, plainMarkdown } from "./markdown.ts";

const CONTENT_LENGTH = 2000;
/** An embed's 4096, less room for the hint to reply. */
const TEXT_LENGTH = 4000;
/** As many as fit the 2000 characters above an embed. */
const PINGS = 80;
const LABEL_LENGTH = 80;
const SAND = 0xd9a441;

const pingsIn = (spans: Span[]) =>
  spans.flatMap((span) => (typeof span === "object" && "mention" in span ? (snowflakeOf(span.mention) ?? []) : []));

export const limits: MessageLimits = {
  shareOf: (line) => Math.max((lineMarkdown(line).length + 1) / TEXT_LENGTH, pingsIn(line).length / PINGS),
  captionShare: Number.POSITIVE_INFINITY,
  uploads: 10,
  buttonRows: 5,
  buttonUrlLength: 512,
};

export interface Rendered {
  body: RESTPostAPIChannelMessageJSONBody;
  files: RawFile[];
}

/** Every field is always given, because an edit keeps whatever it leaves out. */
export function render(card: Card): Rendered {
  const { title, image } = card;
  const lines = linesOf({ ...card, title: undefined });
  const text = lines.map(lineMarkdown).join("\n");
  const pings = [...new Set(pingsIn(lines.flat()))];
  const uploads = [...(image && "base64" in image ? [image] : []), ...(card.files ?? [])];
  const picture = image && ("url" in image ? webAddress(image.url) : `attachment://${image.name}`);
  const embedded = title || picture || text.length > CONTENT_LENGTH;
  const embed = {
    color: SAND,
    title: title && plainMarkdown(title),
    description: text || undefined,
    image: picture ? { url: picture } : undefined,
  };
  return {
    body: {
      // A mention inside an embed is shown, but notifies nobody.
      content: embedded ? pings.map((user) => `<@${user}>`).join(" ") : text,
      embeds: embedded ? [embed] : [],
      components: renderButtons(card.buttons ?? []),
      attachments: uploads.map(({ name }, index) => ({ id: String(index), filename: name })),
      allowed_mentions: { parse: [], users: pings },
    },
    files: uploads.map(({ name, mediaType, base64 }) => ({
      name,
      contentType: mediaType,
      data: Buffer.from(base64, "base64"),
    })),
  };
}

function renderButtons(rows: Button[][]): APIActionRowComponent<APIButtonComponent>[] {
  const copies = new Map<string, number>();
  function renderButton(button: Button): APIButtonComponent {
    const base = { type: ComponentType.Button, label: shorten(button.label, LABEL_LENGTH) } as const;
    if ("url" in button) return { ...base, style: ButtonStyle.Link, url: webAddress(button.url) ?? button.url };
    const copy = copies.get(encodePress(button)) ?? 0;
    copies.set(encodePress(button), copy + 1);
    const style = button.primary ? ButtonStyle.Primary : ButtonStyle.Secondary;
    return { ...base, style, custom_id: encodePress(button, copy) };
  }
  return rows.map((row) => ({ type: ComponentType.ActionRow, components: row.map(renderButton) }));
}
