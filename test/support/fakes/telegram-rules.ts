import { lengthOf, Refusal } from "./server.ts";

export const refusal = (status: number, description: string, parameters?, mistake?: string) =>
  new Refusal({ status, json: { ok: false, error_code: status, description, parameters } }, mistake);

export function demand(holds, description: string, detail = "") {
  if (!holds) throw refusal(400, `Bad Request: ${description}`, undefined, `${description} ${detail}`);
}

const isWebAddress = (url: string) => /^https?:\/\/[^\s/]+\.[^\s/]+(\/\S*)?$/.test(url);
const splitsPair = (text: string, index: number) => index > 0 && text.codePointAt(index - 1) > 0xffff;

export function checkText(text: string, entities, isCaption: boolean) {
  demand(isCaption || text.trim(), "message text is empty");
  demand(
    lengthOf(text) <= (isCaption ? 1024 : 4096),
    isCaption ? "message caption is too long" : "message is too long",
  );
  demand(text.isWellFormed(), "strings must be encoded in UTF-8");
  // Telegram takes more, but drops their formatting without a word.
  demand(entities.length <= 100, "ENTITIES_TOO_LONG");
  for (const { type, offset, length, url } of entities) {
    const end = offset + length;
    demand(
      length > 0 && end <= text.length && !splitsPair(text, offset) && !splitsPair(text, end),
      "can't parse entities",
    );
    demand(type !== "text_link" || isWebAddress(url) || /^tg:\/\/user\?id=\d+$/.test(url), "wrong HTTP URL", url);
  }
}

export function checkMarkup(markup = {}) {
  const rows = markup.inline_keyboard ?? [];
  demand(rows.flat().length <= 100 && rows.every((row) => row.length <= 8), "reply markup is too long");
  for (const { text, url, callback_data: data } of rows.flat()) {
    demand(text && Boolean(url) !== Boolean(data), "text buttons are unallowed in the inline keyboard", text);
    demand(!url || isWebAddress(url), "wrong HTTP URL", url);
    demand(!data || Buffer.byteLength(data) <= 64, "BUTTON_DATA_INVALID", data);
  }
}

export function checkUpload(type: string, upload) {
  demand(upload?.bytes.length, "file must be non-empty");
  demand(upload.bytes.length <= (type === "photo" ? 10 : 50) * 1024 * 1024, "file is too big");
  if (type !== "photo" || upload.bytes.toString("latin1", 0, 3) === "\xff\xd8\xff") return;
  demand(upload.bytes.toString("latin1", 1, 4) === "PNG", "IMAGE_PROCESS_FAILED");
  const sides = [upload.bytes.readUInt32BE(16), upload.bytes.readUInt32BE(20)];
  demand(sides[0] + sides[1] <= 10_000 && Math.max(...sides) <= 20 * Math.min(...sides), "PHOTO_INVALID_DIMENSIONS");
}

export function checkCommands({ commands, language_code: language }) {
  demand(commands.length <= 100, "BOT_COMMANDS_TOO_MUCH");
  demand(!language || /^[a-z]{2}$/.test(language), "invalid language code specified");
  for (const { command, description } of commands) {
    demand(/^[a-z0-9_]{1,32}$/.test(command), "BOT_COMMAND_INVALID", command);
    demand(description && lengthOf(description) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID", command);
  }
}

/** Those mentioned by id, and every @username outside code and links. */
export function pingsOf(text: string, entities) {
  const covered = (index) =>
    entities.some(
      ({ type, offset, length }) => /code|text_link/.test(type) && index >= offset && index < offset + length,
    );
  return [
    ...entities.flatMap(({ url }) => (url?.startsWith("tg://user?id=") ? [`telegram:${url.split("=")[1]}`] : [])),
    ...[...text.matchAll(/(?<![\w/])@\w{4,32}/g)].filter(({ index }) => !covered(index)).map(([name]) => name),
  ];
}
