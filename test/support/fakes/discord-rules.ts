import { lengthOf, Refusal } from "./server.ts";

export const refusal = (status: number, code: number, message: string, mistake?: string) =>
  new Refusal({ status, json: { code, message } }, mistake);

export function demand(holds, what: string) {
  if (!holds) throw refusal(400, 50035, "Invalid Form Body", what);
}

const within = (text, least: number, most: number, what: string) =>
  demand(
    lengthOf(text) >= least && lengthOf(text) <= most,
    `${what} must have ${least} to ${most} characters: ${text}`,
  );

const FIELDS = [
  "content",
  "embeds",
  "components",
  "attachments",
  "allowed_mentions",
  "flags",
  "nonce",
  "enforce_nonce",
];
const MIB = 1024 * 1024;

export function checkRequest(body, uploads) {
  for (const field of Object.keys(body)) demand(FIELDS.includes(field), `unknown field ${field}`);
  if (body.nonce) within(body.nonce, 1, 25, "nonce");
  demand((body.allowed_mentions?.users?.length ?? 0) <= 100, "more than 100 users in allowed_mentions");
  const sizes = [...uploads.values()].map(({ bytes }) => bytes.length);
  if (sizes.some((size) => size > 10 * MIB) || sizes.reduce((a, b) => a + b, 0) > 25 * MIB) {
    throw refusal(413, 40005, "Request entity too large", "upload too large");
  }
}

/** For a message as it would be after the request. */
export function checkMessage({ content, embeds, components, files }) {
  if (!content.trim() && !embeds.length && !components.length && !files.length) {
    throw refusal(400, 50006, "Cannot send an empty message", "empty message");
  }
  within(content, 0, 2000, "content");
  demand(files.length <= 10 && embeds.length <= 10, "more than 10 files or embeds");
  for (const { title, description, image, fields, footer } of embeds) {
    demand(!fields && !footer, "the fake does not draw embed fields or footers");
    demand(title || description || image, "empty embed");
    within(title, 0, 256, "embed title");
    within(description, 0, 4096, "embed description");
    const upload = image && /^attachment:\/\/(.+\.(?:png|jpe?g|webp|gif))$/.exec(image.url)?.[1];
    demand(
      !image || /^https?:\/\//.test(image.url) || files.some(({ name }) => name === upload),
      `no image ${image?.url}`,
    );
  }
  within(embeds.map(({ title = "", description = "" }) => title + description).join(""), 0, 6000, "all embeds");
  checkButtons(components);
}

function checkButtons(rows) {
  demand(rows.length <= 5, "more than 5 rows");
  const ids = new Set();
  for (const row of rows) {
    demand(row.type === 1 && row.components.length >= 1 && row.components.length <= 5, "a row takes 1 to 5 buttons");
    for (const { type, style, label, url, custom_id: id } of row.components) {
      demand(type === 2, "not a button");
      within(label, 1, 80, "label");
      if (style === 5) demand(!id && /^https?:\/\/\S+$/.test(url) && url.length <= 512, `link button ${url}`);
      else {
        within(id, 1, 100, "custom_id");
        demand(!url && !ids.has(id), `duplicate custom_id ${id}`);
        ids.add(id);
      }
    }
  }
}

export function checkModal({ custom_id: id, title, components }) {
  within(id, 1, 100, "custom_id");
  within(title, 1, 45, "modal title");
  demand(components.length >= 1 && components.length <= 5, "a modal takes 1 to 5 components");
  for (const { type, label, component } of components) {
    demand(type === 18 && component.type === 4 && !component.label, "not a text input in a label");
    within(label, 1, 45, "label");
    within(component.placeholder, 0, 100, "placeholder");
  }
}

export function checkChoices(choices) {
  demand(choices.length <= 25, "more than 25 choices");
  for (const text of choices.flatMap(({ name, value }) => [name, value])) within(text, 1, 100, "choice");
}

export function checkCommands(commands, most = 100) {
  demand(commands.length <= most, `more than ${most} commands or options`);
  demand(new Set(commands.map(({ name }) => name)).size === commands.length, "two commands or options share a name");
  for (const { name, description, description_localizations: translated = {}, options = [] } of commands) {
    demand(/^[-_\p{L}\p{N}]{1,32}$/u.test(name) && name === name.toLowerCase(), `invalid name ${name}`);
    for (const text of [description, ...Object.values(translated)]) within(text, 1, 100, `description of ${name}`);
    checkCommands(options, 25);
  }
}

const INLINE = [
  /\\(?<escaped>[^p{L}p{N}\s])/,
  /<@(?<user>\d+)>/,
  /<(?<bare>https?:\/\/[^\s>]+)>/,
  /\[(?<label>(?:\\.|[^\]\\])+)\]\(<?(?<url>https?:\/\/[^\s)>]+)>?\)/,
  /(?<marker>\*\*|__|~~|\|\||\*|_|`)(?<inner>(?:\\.|[^\\])+?)\k<marker>/,
  /(?<block>^ *(?:#{1,3}|-#|>|-|\d+\.) )/,
].map(({ source }) => source);
const MARKUP = new RegExp(INLINE.join("|"), "gmu");

/** Roughly what a client shows: markup that was not escaped disappears from the text. */
export function readMarkdown(markdown: string, nameOf, links = []): string {
  return markdown
    .replaceAll("\u200b", "\ufffe")
    .replace(MARKUP, (...match) => {
      const { escaped, user, bare, label, url, inner } = match.at(-1);
      if (escaped) return escaped;
      if (user) return nameOf(user);
      const text = bare ?? readMarkdown(label ?? inner ?? "", nameOf, links);
      if (bare ?? url) links.push({ text, url: bare ?? url });
      return text;
    })
    .replaceAll("\ufffe", "");
}

/** Without `allowed_mentions`, everything in the content pings. */
export function pingsOf(content: string, allowed = { parse: ["users", "everyone"], users: [] }) {
  const users = [...content.matchAll(/(?<!\\)<@!?(\d+)>/g)].map(([, id]) => id);
  return [
    ...users.filter((id) => allowed.parse?.includes("users") || allowed.users?.includes(id)),
    ...(allowed.parse?.includes("everyone") && /@(everyone|here)/.test(content) ? ["everyone"] : []),
  ];
}
