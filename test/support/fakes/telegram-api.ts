import { checkCommands, checkMarkup, checkText, checkUpload, demand, pingsOf, refusal } from "./telegram-rules.ts";

const DELETE_MS = 48 * 3_600_000;
const CALLBACK_MS = 15_000;

const bad = (description: string, parameters?) => refusal(400, `Bad Request: ${description}`, parameters);

/** The Bot API's methods, over the state in `world`. */
export function createMethods(world) {
  const { board, chats, messages, presses, updates } = world;

  function openChat(id) {
    const chat = chats.get(Number(id));
    if (!chat) throw bad("chat not found");
    if (chat.movedTo) throw bad("group chat was upgraded to a supergroup chat", { migrate_to_chat_id: chat.movedTo });
    const isPrivate = chat.type === "private";
    if (chat.shut)
      throw refusal(403, `Forbidden: bot was ${isPrivate ? "blocked by the user" : "kicked from the group chat"}`);
    if (isPrivate && !chat.started) throw refusal(403, "Forbidden: bot can't initiate conversation with a user");
    return chat;
  }

  function getFile({ file_id }) {
    const file = world.files.get(file_id);
    if (!file) throw bad("invalid file_id");
    if (file.bytes.length > 20 * 2 ** 20) throw bad("file is too big");
    return { file_id, file_size: file.statedBytes, file_path: `files/${file_id}` };
  }

  function contentOf(body, uploads, type?: string, media = body[type]) {
    demand(!body.parse_mode, "the fake reads entities only");
    const text = (type ? body.caption : body.text) ?? "";
    const entities = (type ? body.caption_entities : body.entities) ?? [];
    checkText(text, entities, Boolean(type));
    const upload = type && uploads.get(media.replace("attach://", ""));
    if (type) checkUpload(type, upload);
    return { text, entities, type, upload: upload && world.keep(upload), preview: body.link_preview_options?.url };
  }

  function show(message, content, markup, isNew: boolean) {
    checkMarkup(markup);
    const { text, entities, type, upload, preview } = content;
    Object.assign(message, { content, markup });
    messages.set(message.key, message);
    const linked = entities.filter(({ url }) => url?.startsWith("http"));
    board.show({
      id: message.key,
      chat: message.place,
      text,
      links: linked.map(({ offset, length, url }) => ({ text: text.slice(offset, offset + length), url })),
      buttons: (markup?.inline_keyboard ?? [])
        .flat()
        .map(({ text, url, callback_data }) => ({ label: text, url, data: callback_data })),
      files: upload ? [upload] : [],
      image: type === "photo" ? upload.name : preview,
      pings: isNew ? pingsOf(text, entities) : [],
      kind: "answer",
    });
    return world.wire(message);
  }

  const send = (type?: string) => (body, uploads) => {
    const chat = openChat(body.chat_id);
    const topic = body.message_thread_id;
    if (topic && !chat.topics.has(topic)) throw bad("message thread not found");
    const id = ++chat.lastMessage;
    const place = topic ? `${chat.id}:${topic}` : String(chat.id);
    const message = { key: `${chat.id}/${id}`, id, place, at: world.now() };
    const sent = show(message, contentOf(body, uploads, type), body.reply_markup, true);
    chat.lastFromBot.set(place, message);
    return sent;
  };

  function edit(body, read) {
    const message = messages.get(`${openChat(body.chat_id).id}/${body.message_id}`);
    if (!message) throw bad("message to edit not found");
    if (message.markup && !message.markup.inline_keyboard) throw bad("message can't be edited");
    demand(!body.reply_markup || body.reply_markup.inline_keyboard, "inline keyboard expected");
    const content = read(message);
    const same =
      !content.upload &&
      JSON.stringify([content, body.reply_markup]) === JSON.stringify([message.content, message.markup]);
    if (same) throw bad("message is not modified: specified new message content and reply markup are exactly the same");
    return show(message, content, body.reply_markup, false);
  }

  function deleteMessage({ chat_id, message_id }) {
    const message = messages.get(`${openChat(chat_id).id}/${message_id}`);
    if (!message) throw bad("message to delete not found");
    if (world.now() - message.at > DELETE_MS) throw bad("message can't be deleted");
    messages.delete(message.key);
    board.remove(message.place, message.key);
    return true;
  }

  function answerCallbackQuery({ callback_query_id: id, text }) {
    const press = presses.get(id);
    if (!press || world.now() - press.at > CALLBACK_MS)
      throw bad("query is too old and response timeout expired or query ID is invalid");
    demand((text?.length ?? 0) <= 200, "MESSAGE_TOO_LONG");
    presses.delete(id);
    press.answered({ toast: text, ms: performance.now() - press.began });
    return true;
  }

  function setMyCommands(body) {
    checkCommands(body);
    world.menus[`${body.scope?.type ?? "default"} ${body.language_code ?? ""}`.trim()] = body.commands;
    return true;
  }

  const newText = (body) => (message) => {
    if (message.content.upload) throw bad("there is no text in the message to edit");
    return contentOf(body);
  };

  return {
    sendMessage: ["send", send()],
    sendPhoto: ["send", send("photo")],
    sendDocument: ["send", send("document")],
    editMessageText: ["edit", (body) => edit(body, newText(body))],
    editMessageMedia: [
      "edit",
      (body, uploads) => edit(body, () => contentOf(body.media, uploads, body.media.type, body.media.media)),
    ],
    deleteMessage: ["remove", deleteMessage],
    answerCallbackQuery: ["ack", answerCallbackQuery],
    getFile: ["other", getFile],
    getMe: ["other", () => world.bot],
    setMyCommands: ["other", setMyCommands],
    getChatAdministrators: [
      "other",
      ({ chat_id }) => openChat(chat_id).admins.map((user) => ({ status: "administrator", user })),
    ],
    getUpdates: ["other", (body, _, response) => updates.getUpdates(body, response)],
    setWebhook: ["other", updates.setWebhook],
    deleteWebhook: ["other", updates.deleteWebhook],
  };
}
