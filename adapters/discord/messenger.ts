import { createHash } from "node:crypto";
import { type APIChannel, type APIMessage, MessageFlags, Routes } from "discord.js";
import { LRUCache } from "lru-cache";
import type { Card } from "../../src/chat/card.ts";
import type { MessageRef } from "../../src/chat/event.ts";
import { DeliveryError, type Messenger, type Recipient } from "../../src/chat/messenger.ts";
import { splitCard } from "../../src/chat/split.ts";
import type { Config } from "../../src/config.ts";
import { ignoring } from "../network.ts";
import { withReplyHint } from "../notices.ts";
import { isAdmin } from "./admins.ts";
import { download } from "./files.ts";
import { channelMessage, decodeHandle, interactionMessage, type ReplyHandle, routeOf, snowflakeOf } from "./ids.ts";
import { limits, type Rendered, render } from "./render.ts";
import { createRequest } from "./rest.ts";

const NONCE_LENGTH = 25;

const nonceOf = (key: string) => createHash("sha256").update(key).digest("base64url").slice(0, NONCE_LENGTH);
const isThinking = (message: APIMessage) => Boolean((message.flags ?? 0) & MessageFlags.Loading);
const wordsOf = ({ content, embeds }: Pick<Rendered["body"], "content" | "embeds">) =>
  [content, embeds?.[0]?.title, embeds?.[0]?.description].join();

const renderFor = (to: Recipient, part: Card) =>
  render(part.expectsReply && to.conversation.isGroup && !to.onlyFor ? withReplyHint(part) : part);

function required(id: string): string {
  const snowflake = snowflakeOf(id);
  if (!snowflake) throw new DeliveryError({ kind: "unreachable" }, "Discord: not one of its ids");
  return snowflake;
}

/**
 * Whatever a whole channel may see is an ordinary channel message: it can be edited for ever, a reply to it reaches the
 * bot, and a nonce keeps it from coming twice. Only private answers go by an interaction's token, while that lives.
 */
export function createDiscordMessenger(config: Config): Messenger {
  const request = createRequest(config);
  /** Saves requests only: another process finds the same by asking Discord. */
  const withoutPlaceholder = new LRUCache<string, true>({ max: 5000 });

  async function postInChannel(channel: string, { body, files }: Rendered, key: string): Promise<MessageRef> {
    const once = { ...body, nonce: nonceOf(key), enforce_nonce: true };
    const { id } = await request<APIMessage>("post", Routes.channelMessages(channel), { body: once, files });
    return channelMessage(channel, id);
  }

  async function postInDm(user: string, message: Rendered, key: string): Promise<MessageRef> {
    const dm = await request<APIChannel>("post", Routes.userChannels(), { body: { recipient_id: required(user) } });
    return postInChannel(dm.id, message, key);
  }

  const findPlaceholder = async (handle: ReplyHandle) =>
    handle.placeholder && !withoutPlaceholder.has(handle.token)
      ? request<APIMessage>("get", interactionMessage(handle)).catch(ignoring("missing"))
      : undefined;

  /** Undefined when the token has died. */
  async function answerInteraction(handle: ReplyHandle, { body, files }: Rendered, flags?: MessageFlags) {
    const first = await findPlaceholder(handle);
    // If it has these words already, the reply to an earlier attempt was lost.
    const takesItsPlace = first && (isThinking(first) || wordsOf(first) === wordsOf(body));
    const sending = takesItsPlace
      ? request<APIMessage>("patch", interactionMessage(handle), { body, files })
      : request<APIMessage>("post", Routes.webhook(handle.application, handle.token), {
          body: { ...body, flags },
          files,
        });
    const sent = await sending.catch(ignoring("missing"));
    withoutPlaceholder.set(handle.token, true);
    return sent && interactionMessage(handle, sent.id);
  }

  async function dismiss(to: Recipient): Promise<void> {
    const handle = decodeHandle(to.replyHandle);
    if (!handle) return;
    const first = await findPlaceholder(handle);
    if (first && isThinking(first)) await request("delete", interactionMessage(handle)).catch(ignoring("missing"));
    withoutPlaceholder.set(handle.token, true);
  }

  /** The answer is out, so a failure here must not have it sent again. A passing one gets one more try. */
  const tidyUp = (to: Recipient) =>
    dismiss(to)
      .catch((error) => ignoring("passing")(error) ?? dismiss(to))
      .catch(() => {});

  async function post(to: Recipient, message: Rendered, key: string): Promise<MessageRef> {
    const handle = decodeHandle(to.replyHandle);
    if (to.onlyFor) {
      const inPlace = to.conversation.isGroup && handle?.user === to.onlyFor;
      const answered = inPlace ? await answerInteraction(handle, message, MessageFlags.Ephemeral) : undefined;
      return answered ?? postInDm(to.onlyFor, message, key);
    }
    try {
      return await postInChannel(required(to.conversation.id), message, key);
    } catch (error) {
      ignoring("unreachable")(error);
      // Commands also work in channels where the bot may not post.
      const answered = handle && (await answerInteraction(handle, message));
      if (answered) return answered;
      throw error;
    }
  }

  return {
    progressIntervalMs: 1500,
    // A nonce holds for only a few minutes, and a follow-up takes none.
    mayLoseMessages: true,
    split: (card) => splitCard(card, limits),
    async send(to, part, key) {
      const sent = await post(to, renderFor(to, part), key);
      await tidyUp(to);
      return sent;
    },
    async edit(to, message, part) {
      if (
        to.onlyFor &&
        to.conversation.isGroup &&
        message.startsWith(channelMessage(required(to.conversation.id), ""))
      ) {
        throw new DeliveryError({ kind: "missing" }, "Discord: a private card cannot replace a public one");
      }
      await request("patch", routeOf(message), renderFor(to, part));
      await tidyUp(to);
      return message;
    },
    async remove(_to, message) {
      await request("delete", routeOf(message)).catch(ignoring("missing"));
    },
    dismiss,
    download: (file, signal) => download(config, file, signal),
    isAdmin: (conversation, user) => isAdmin(request, required(conversation.id), required(user)),
  };
}
