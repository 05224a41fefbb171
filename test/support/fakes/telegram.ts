import { createBoard } from "./board.ts";
import { type FakeOptions, startServer } from "./server.ts";
import { createMethods } from "./telegram-api.ts";
import { refusal } from "./telegram-rules.ts";
import { createUpdates } from "./telegram-updates.ts";

const bot = { id: 7_000_000_001, is_bot: true, first_name: "Caravan", username: "CaravanTripBot" };
const TOKEN = `${bot.id}:stand-in-telegram-token-0123456789abc`;
const ANONYMOUS_ADMIN = { id: 1_087_968_824, is_bot: true, first_name: "Group" };
const ANSWER_PATIENCE_MS = 15_000;
/** In an upload these are JSON, and the rest plain text. */
const STRUCTURED = /_id$|^(media|caption_entities|reply_markup|reply_parameters)$/;

function tooMany(ms: number) {
  const seconds = Math.ceil(ms / 1000);
  return refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds }).reply;
}

/** One message a second in a chat, with short bursts let through. */
function limitsOn({ kind, chat }) {
  if (kind === "remove") return [];
  const inGroup = chat.startsWith("-") ? [{ key: `${kind} ${chat}`, count: 20, ms: 60_000 }] : [];
  return [{ key: "all", count: 30, ms: 1000 }, { key: chat, count: 5, ms: 5000 }, ...inGroup];
}

/** Telegram's Bot API on a loopback port, and the people who use it. A chat is "<id>" or "<id>:<topic>". */
export async function startTelegram(options: FakeOptions = {}) {
  let minted = 100_000;
  const board = createBoard();
  const updates = createUpdates();
  const [chats, messages, presses, files] = Array.from({ length: 4 }, () => new Map());

  function serveFile(url: string) {
    const found = files.get(url.replace(`/file/bot${TOKEN}/files/`, ""));
    return found ? { status: 200, file: found.bytes } : refusal(404, "Not Found").reply;
  }

  function route(request, { json, fields, uploads }, response) {
    if (request.url.startsWith("/file/"))
      return { operation: "download", kind: "other", handle: () => serveFile(request.url) };
    const [, token, operation] = /^\/bot([^/]*)\/(\w+)/.exec(request.url) ?? [];
    const parsed = ([name, value]) => [name, STRUCTURED.test(name) ? JSON.parse(value) : value];
    const body = json ?? Object.fromEntries(Object.entries(fields).map(parsed));
    const [kind = "other", method] = methods[operation] ?? [];
    return {
      operation,
      kind,
      body,
      chat: body.chat_id && String(body.chat_id),
      async handle() {
        if (token !== TOKEN) throw refusal(401, "Unauthorized");
        if (!method) throw refusal(404, "Not Found", undefined, "no such method");
        return { status: 200, json: { ok: true, result: await method(body, uploads, response) } };
      },
    };
  }

  const serverError = refusal(502, "Bad Gateway").reply;
  const http = await startServer({ route, limitsOn, tooMany, serverError }, options);
  const { now } = http.controls;

  const chatAt = (place: string) => chats.get(Number(place.split(":")[0]));
  const userOf = ({ id, name, locale }) => ({ id: Number(id), is_bot: false, first_name: name, language_code: locale });

  function frame(place: string, id = ++chatAt(place).lastMessage) {
    const { id: chat, type, title } = chatAt(place);
    const topic = Number(place.split(":")[1]);
    const inTopic = topic ? { message_thread_id: topic, is_topic_message: true } : {};
    return { message_id: id, date: Math.floor(now() / 1000), chat: { id: chat, type, title }, ...inTopic };
  }

  function wire({ place, id, content: { type, text } }) {
    const upload = type === "photo" ? [{ file_id: "photo" }] : { file_id: "document" };
    return { ...frame(place, id), from: bot, ...(type ? { [type]: upload, caption: text } : { text }) };
  }

  const world = { board, bot, chats, messages, presses, files, updates, now, wire, keep: http.keep, menus: {} };
  const methods = createMethods(world);

  function addChat(id: number, type: string, extra = {}) {
    chats.set(id, { id, type, lastMessage: 1, topics: new Set(), lastFromBot: new Map(), admins: [], ...extra });
    return String(id);
  }

  function write(place: string, person, content, { replyTo = undefined, edited = false, anonymous = false }) {
    const chat = chatAt(place);
    const base = frame(place);
    const command = /^\/\w+(@\w+)?/.exec(content.text ?? "");
    const forBot = command && (command[1] ? command[1] === `@${bot.username}` : chat.lastFromBot.has(place));
    if (chat.type === "private") Object.assign(chat, { started: true, shut: false });
    else if (fake.privacyMode && !forBot && !replyTo) return;
    const opening = base.is_topic_message
      ? { ...frame(place, base.message_thread_id), forum_topic_created: {} }
      : undefined;
    const message = {
      ...base,
      ...content,
      ...(anonymous ? { from: ANONYMOUS_ADMIN, sender_chat: base.chat } : { from: userOf(person) }),
      entities: command ? [{ type: "bot_command", offset: 0, length: command[0].length }] : undefined,
      reply_to_message: replyTo ? wire(replyTo) : opening,
    };
    updates.push(edited ? { edited_message: message } : { message });
  }

  /** In a group, the way to address the bot is to reply to it: to its latest message, unless another is given. */
  function replyTarget(place: string, { addressed = true, replyTo = undefined }) {
    if (replyTo) return messages.get(replyTo.id);
    if (!addressed || chatAt(place).type === "private") return undefined;
    const latest = messages.get(board.live(place).at(-1)?.id);
    if (latest) return latest;
    throw new Error("In a Telegram group with privacy mode, begin with a command: there is nothing to reply to yet");
  }

  function changeStanding(place: string, person, was: string, is: string) {
    const { chat, date } = frame(place);
    const [old_chat_member, new_chat_member] = [was, is].map((status) => ({ status, user: bot }));
    updates.push({ my_chat_member: { chat, date, from: userOf(person), old_chat_member, new_chat_member } });
  }

  const fake = Object.assign(http.controls, {
    platform: "telegram" as const,
    settings: { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_API_ROOT: `http://${http.address}` },
    board,
    updates,
    heard: updates.heard,
    menus: world.menus,
    privacyMode: true,
    addPerson(name: string, locale = "en") {
      const id = addChat(++minted, "private");
      return { id, name, locale: locale === "zh" ? "zh-hans" : locale, dm: id };
    },
    addGroup: (admins = []) => addChat(-++minted, "group", { title: "Friends", admins: admins.map(userOf) }),
    addThread(place: string) {
      const chat = chatAt(place);
      if (chat.type === "group") chat.type = "supergroup";
      chat.topics.add(++chat.lastMessage);
      return `${chat.id}:${chat.lastMessage}`;
    },
    addBot: async (place: string, person) => changeStanding(place, person, "left", "member"),
    /** Blocks the bot in a DM, or removes it from a group. With `person`, the bot is told so. */
    shutOut(place: string, person?) {
      chatAt(place).shut = true;
      if (person) changeStanding(place, person, "member", "kicked");
    },
    leave(place: string, person) {
      updates.push({ message: { ...frame(place), from: userOf(person), left_chat_member: userOf(person) } });
    },
    /** Makes a group a supergroup, and returns its new chat. `silently` withholds the two service messages. */
    upgrade(place: string, person, { silently = false } = {}) {
      const old = chatAt(place);
      old.movedTo = -1_000_000_000_000 - ++minted;
      const next = addChat(old.movedTo, "supergroup", { title: old.title, admins: old.admins });
      if (silently) return next;
      updates.push({ message: { ...frame(place), from: userOf(person), migrate_to_chat_id: old.movedTo } });
      updates.push({ message: { ...frame(next), from: userOf(person), migrate_from_chat_id: old.id } });
      return next;
    },
    deleteMessage({ id, chat }) {
      messages.delete(id);
      board.remove(chat, id);
    },
    async say(place: string, person, text: string, how = {}) {
      write(place, person, { text }, { ...how, replyTo: text.startsWith("/") ? undefined : replyTarget(place, how) });
    },
    async sendLocation(place: string, person, { lat, lon, name = undefined }) {
      const location = { latitude: lat, longitude: lon };
      write(place, person, { location, venue: name && { location, title: name } }, { replyTo: replyTarget(place, {}) });
    },
    async sendFile(place: string, person, file, text, how) {
      const { statedBytes: file_size, mediaType: mime_type, name: file_name, isVoice } = file;
      const file_id = `file_${++minted}`;
      files.set(file_id, file);
      const sizes = [
        { file_id: "thumbnail", file_size: 1 },
        { file_id, file_size },
      ];
      const kind = isVoice ? "voice" : mime_type.startsWith("audio/") ? "audio" : "document";
      const content =
        mime_type === "image/jpeg" ? { photo: sizes } : { [kind]: { file_id, file_size, mime_type, file_name } };
      write(place, person, { ...content, caption: text || undefined }, { ...how, replyTo: replyTarget(place, how) });
    },
    /** As from the menu, which in a group adds the bot's name. Telegram has no typed options. */
    async command(place: string, person, name: string, text = "", typed = {}, how = {}) {
      if (Object.keys(typed).length) throw new Error("Telegram's commands have no options");
      const suffix = chatAt(place).type === "private" ? "" : `@${bot.username}`;
      write(place, person, { text: `/${name}${suffix} ${text}`.trim() }, how);
    },
    press(person, { id: key, chat }, data: string) {
      const id = String(++minted);
      const message = messages.has(key)
        ? wire(messages.get(key))
        : { ...frame(chat, Number(key.split("/")[1])), date: 0 };
      return new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error("The button was never answered")), ANSWER_PATIENCE_MS).unref();
        presses.set(id, { at: now(), began: performance.now(), answered: (how) => resolve(how, clearTimeout(timer)) });
        updates.push({ callback_query: { id, from: userOf(person), message, chat_instance: chat, data } });
      });
    },
    async close() {
      updates.close();
      await http.close();
    },
  });
  return fake;
}
