import type { MessageRef } from "../../src/chat/event.ts";

export interface Place {
  chat: number;
  topic?: number;
}

export const conversationId = ({ chat, topic }: Place) => `telegram:${chat}${topic ? `:${topic}` : ""}`;

export function placeOf(conversation: string): Place {
  const [, chat, topic] = conversation.split(":");
  return { chat: Number(chat), topic: topic ? Number(topic) : undefined };
}

export const userId = (user: number) => `telegram:${user}`;

/** Unlike the chat's own id, this can never be taken for an address. */
export const anonymousId = (chat: number) => `telegram:anonymous${chat}`;

/** Undefined for anyone who is not a person on Telegram. A person's number is also that of their DM. */
export function personOf(user: string): number | undefined {
  const number = /^telegram:(\d+)$/.exec(user)?.[1];
  return number ? Number(number) : undefined;
}

/** A message's number is its own only within its chat. */
export const messageRef = (chat: number, id: number): MessageRef => `${chat}/${id}`;

export function sentMessage(message: MessageRef) {
  const [chat, id] = message.split("/");
  return { chat: Number(chat), id: Number(id) };
}

/** Who acted, and in which message if they typed. */
export const encodeHandle = (user: string, message?: number) => `${user}/${message ?? ""}`;

export function decodeHandle(handle = "") {
  const [user, message] = handle.split("/");
  return { user, message: message ? Number(message) : undefined };
}
