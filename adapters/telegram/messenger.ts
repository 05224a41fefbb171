import type { ForceReply } from "grammy/types";
import { LRUCache } from "lru-cache";
import { type Card, textCard } from "../../src/chat/card.ts";
import type { MessageRef } from "../../src/chat/event.ts";
import { DeliveryError, type Messenger, type Recipient } from "../../src/chat/messenger.ts";
import { splitCard } from "../../src/chat/split.ts";
import type { Config } from "../../src/config.ts";
import { ignoring } from "../network.ts";
import { withReplyHint, wordingForCard } from "../notices.ts";
import { createApi, failing, says } from "./api.ts";
import { download } from "./files.ts";
import { conversationId, decodeHandle, messageRef, type Place, personOf, placeOf, sentMessage } from "./ids.ts";
import { limits, render } from "./render.ts";

/** Stands for a private card that could not be delivered, so that no later edit can put it in the group. */
const WITHHELD = "withheld";
const NEVER_STARTED = /can't initiate conversation|chat not found|PEER_ID_INVALID/i;
const BLOCKED = /blocked by the user|user is deactivated/i;

const isPublic = (to: Recipient) => to.conversation.isGroup && !to.onlyFor;
const gone = (why: string) => new DeliveryError({ kind: "missing" }, `Telegram: ${why}`);

export function createTelegramMessenger(config: Config): Messenger {
  const api = createApi(config);
  /** One line serves for all the parts of an answer. */
  const invited = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });
  let username: string | undefined;

  async function botLink(): Promise<string> {
    username ??= (await api.getMe().catch(failing("repeatable"))).username;
    return `https://t.me/${username}`;
  }

  /** `asker` is a message whose author is to be shown the reply box. */
  async function post({ chat, topic }: Place, card: Card, asker?: number): Promise<MessageRef> {
    const { text, options, caption, keyboard, upload } = render(card);
    const forceReply: ForceReply | undefined = asker ? { force_reply: true, selective: true } : undefined;
    const common = {
      message_thread_id: topic,
      reply_markup: keyboard ?? forceReply,
      reply_parameters: asker ? { message_id: asker, allow_sending_without_reply: true } : undefined,
    };
    try {
      const sent = await (upload
        ? api[upload.type === "photo" ? "sendPhoto" : "sendDocument"](chat, upload.media, { ...caption, ...common })
        : api.sendMessage(chat, text, { ...options, ...common }));
      return messageRef(chat, sent.message_id);
    } catch (error) {
      if (topic && says(error, /thread not found/i)) return post({ chat }, card);
      throw error;
    }
  }

  /** A message has buttons or opens the reply box, not both; and the box can be opened only for one who typed. */
  function postToAll(to: Recipient, card: Card): Promise<MessageRef> {
    const place = placeOf(to.conversation.id);
    if (!card.expectsReply || !to.conversation.isGroup) return post(place, card);
    const asker = card.buttons?.length ? undefined : decodeHandle(to.replyHandle).message;
    return post(place, asker ? card : withReplyHint(card), asker);
  }

  async function postToOne(to: Recipient, user: string, card: Card): Promise<MessageRef> {
    const person = personOf(user);
    const here = placeOf(to.conversation.id);
    if (person === here.chat) return post(here, card);
    let invite = decodeHandle(to.replyHandle).user === user;
    try {
      if (person) return await post({ chat: person }, card);
    } catch (error) {
      // Whoever blocked the bot may have told it a secret, so they are not pointed at unless they just asked.
      if (says(error, NEVER_STARTED)) invite = true;
      else if (!says(error, BLOCKED)) throw error;
    }
    if (invite && to.conversation.isGroup) await inviteToDm(to, user, card);
    return WITHHELD;
  }

  async function inviteToDm(to: Recipient, user: string, card: Card): Promise<void> {
    const key = `${to.conversation.id} ${user}`;
    if (invited.has(key)) return;
    const wording = wordingForCard(card);
    const buttons = [[{ label: wording.openPrivateChat, url: await botLink() }]];
    const line = [{ text: "👋", mention: user }, ` ${wording.startPrivateChat}`];
    await post(placeOf(to.conversation.id), { ...textCard(line), buttons });
    invited.set(key, true);
  }

  async function change(to: Recipient, message: MessageRef, card: Card): Promise<MessageRef> {
    const { chat, id } = sentMessage(message);
    if (chat < 0 && to.onlyFor) throw gone("a private card cannot replace a public one");
    if (chat < 0 && chat !== placeOf(to.conversation.id).chat) throw gone("the group has become a supergroup");
    const hinted = card.expectsReply && isPublic(to) ? withReplyHint(card) : card;
    const { text, options, caption, keyboard: reply_markup, upload } = render(hinted);
    try {
      if (upload) await api.editMessageMedia(chat, id, { ...upload, ...caption }, { reply_markup });
      else await api.editMessageText(chat, id, text, { ...options, reply_markup });
    } catch (error) {
      if (says(error, /no text in the message to edit/i)) return repost(to, message, card);
      if (!says(error, /message is not modified/i)) throw error;
    }
    return message;
  }

  /** An upload can never become text again, so a new message takes its place. */
  async function repost(to: Recipient, old: MessageRef, card: Card): Promise<MessageRef> {
    const sent = await send(to, card).catch(ignoring("unsure"));
    // An edit is tried again without end, whereas the repeats of a send are counted.
    if (!sent) throw gone("the reply to its replacement was lost");
    await remove(to, old).catch(() => {});
    return sent;
  }

  async function remove(to: Recipient, message: MessageRef): Promise<void> {
    if (message === WITHHELD) return;
    const { chat, id } = sentMessage(message);
    if (chat < 0 && chat !== placeOf(to.conversation.id).chat) return;
    await api.deleteMessage(chat, id).catch(failing("repeatable")).catch(ignoring("missing"));
  }

  const send = (to: Recipient, part: Card) =>
    (to.onlyFor ? postToOne(to, to.onlyFor, part) : postToAll(to, part)).catch(failing("send"));

  return {
    // A group allows about 20 messages and edits a minute.
    progressIntervalMs: 4000,
    // No send is idempotent, and a bot cannot list a chat's messages.
    mayLoseMessages: true,
    split: (card) => splitCard(card, limits),
    send,
    edit: (to, message, part) =>
      message === WITHHELD
        ? Promise.reject(gone("it was never delivered"))
        : change(to, message, part).catch(failing("repeatable")),
    remove,
    download: (file, signal) => download(config, api, file, signal),
    async isAdmin(conversation, user) {
      if (!conversation.isGroup) return false;
      // Unlike getChatMember, this is dependable for a bot that is no admin itself.
      const admins = await api.getChatAdministrators(placeOf(conversation.id).chat).catch(failing("repeatable"));
      return admins.some((admin) => admin.user.id === personOf(user));
    },
    privateChat(user) {
      const chat = personOf(user);
      return chat ? { id: conversationId({ chat }), isGroup: false } : undefined;
    },
    privateLink: async (payload) => `${await botLink()}?start=${payload}`,
  };
}
