import { InputFile } from "grammy";
import type { InlineKeyboardButton, LinkPreviewOptions, MessageEntity } from "grammy/types";
import { encodePress } from "../../src/chat/button-data.ts";
import type { Button, Card, Span } from "../../src/chat/card.ts";
import { linesOf, textOf, webAddress } from "../../src/chat/lines.ts";
import type { MessageLimits } from "../../src/chat/split.ts";
import { personOf } from "./ids.ts";

/** A message's 4096 and a caption's 1024, less room for the hint to reply. */
const TEXT_LENGTH = 4040;
const CAPTION_LENGTH = 970;
/** Past 100 the rest lose their formatting. */
const ENTITIES = 98;
const USERNAME = /((?<![\w/])@\w{4,32}\b)/;
/** Telegram takes no message without text, though it have buttons. */
const NO_TEXT = "…";

type Style = { type: "bold" | "italic" | "code" } | { type: "text_link"; url: string };

function styleOf(span: Span): Style | undefined {
  if (typeof span === "string") return;
  if ("bold" in span) return { type: "bold" };
  if ("italic" in span) return { type: "italic" };
  const person = "mention" in span && personOf(span.mention);
  const url = "url" in span ? webAddress(span.url) : person && `tg://user?id=${person}`;
  return url ? { type: "text_link", url } : undefined;
}

/** Telegram notifies any @username that it finds in text, except inside a link or code. */
function runsOf(span: Span): { text: string; style?: Style }[] {
  const style = styleOf(span);
  const text = textOf(span).replace(/\p{Surrogate}/gu, "\ufffd");
  if (style?.type === "text_link") return [{ text, style }];
  return text.split(USERNAME).map((piece, index) => ({ text: piece, style: index % 2 ? { type: "code" } : style }));
}

/** Styles go beside the text, never in it, so there is no markup to escape or to break. */
function format(lines: Span[][]): { text: string; entities: MessageEntity[] } {
  const entities: MessageEntity[] = [];
  let text = "";
  for (const run of lines.flatMap((line, index) => (index ? ["\n", ...line] : line)).flatMap(runsOf)) {
    if (run.style && run.text.trim()) entities.push({ ...run.style, offset: text.length, length: run.text.length });
    text += run.text;
  }
  return { text, entities };
}

export const limits: MessageLimits = {
  shareOf(line) {
    const { text, entities } = format([line]);
    return Math.max((text.length + 1) / TEXT_LENGTH, entities.length / ENTITIES);
  },
  captionShare: CAPTION_LENGTH / TEXT_LENGTH,
  uploads: 1,
  buttonRows: 20,
  buttonUrlLength: 2000,
};

const renderButton = (button: Button): InlineKeyboardButton =>
  "url" in button
    ? { text: button.label, url: webAddress(button.url) ?? button.url }
    : { text: button.label, callback_data: encodePress(button), style: button.primary ? "primary" : undefined };

export function render(card: Card) {
  const { text, entities } = format(linesOf(card));
  const { image } = card;
  const photo = image && "base64" in image ? image : undefined;
  const file = photo ?? card.files?.[0];
  // As a preview, a linked image needs no short caption, and a dead link costs only the picture.
  const url = image && "url" in image ? webAddress(image.url) : undefined;
  const preview: LinkPreviewOptions = url ? { url, prefer_large_media: true } : { is_disabled: true };
  return {
    text: text.trim() ? text : NO_TEXT,
    options: { entities, link_preview_options: preview },
    caption: { caption: text, caption_entities: entities },
    keyboard: card.buttons?.length ? { inline_keyboard: card.buttons.map((row) => row.map(renderButton)) } : undefined,
    upload: file && {
      type: photo ? ("photo" as const) : ("document" as const),
      media: new InputFile(Buffer.from(file.base64, "base64"), file.name),
    },
  };
}
