import { Routes } from "discord.js";
import { z } from "zod";
import type { MessageRef } from "../../src/chat/event.ts";

const PREFIX = "discord:";

/** For users and conversations alike: a DM, a channel and a thread are all channels. */
export const neutralId = (snowflake: string) => PREFIX + snowflake;

export const snowflakeOf = (id: string): string | undefined => /^discord:(\d+)$/.exec(id)?.[1];

const ReplyHandle = z.object({
  application: z.string(),
  token: z.string(),
  user: z.string(),
  /** The interaction was answered with a "thinking" message that only its user sees. */
  placeholder: z.boolean(),
});
export type ReplyHandle = z.infer<typeof ReplyHandle>;

export const encodeHandle = (handle: ReplyHandle) => JSON.stringify(handle);
export const decodeHandle = (text: string | undefined) => (text ? ReplyHandle.parse(JSON.parse(text)) : undefined);

/** A message is known by the route that edits it. This one works for as long as the message exists. */
export const channelMessage = (channel: string, message: string) => Routes.channelMessage(channel, message);

/** This one works for 15 minutes, and is the only way to a message that one user alone sees. */
export const interactionMessage = ({ application, token }: ReplyHandle, message = "@original") =>
  Routes.webhookMessage(application, token, message);

export const routeOf = (message: MessageRef): `/${string}` => `/${message.slice(1)}`;
export const isInteractionRoute = (route: string) => route.startsWith("/webhooks/");
