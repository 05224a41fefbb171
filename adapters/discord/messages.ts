import { type APIUser, type GatewayMessageCreateDispatchData, MessageType } from "discord.js";
import type { Controls } from "../../src/chat/controls.ts";
import type { ChatEvent, User } from "../../src/chat/event.ts";
import { typedCommand } from "../../src/chat/typed-command.ts";
import { filesOf } from "./files.ts";
import { neutralId } from "./ids.ts";

export const userOf = (user: APIUser, nick?: string | null): User => ({
  id: neutralId(user.id),
  name: nick ?? user.global_name ?? user.username,
});

/** Undefined for what is not said to the bot by a person. */
export function readMessage(
  message: GatewayMessageCreateDispatchData,
  botId: string,
  controls: Controls,
): ChatEvent | undefined {
  const { author, content, guild_id: guild, mentions, type } = message;
  if (author.bot || message.webhook_id || (type !== MessageType.Default && type !== MessageType.Reply)) return;
  const files = filesOf(message);
  // A reply with its ping on mentions the bot. Where Discord hides the content, there is nothing to act on.
  if (guild && !((content || files) && mentions.some(({ id }) => id === botId))) return;

  const text = content
    .replace(/<@!?(\d+)>/g, (markup, id) => {
      const mentioned = mentions.find((user) => user.id === id);
      return id === botId ? "" : mentioned ? `@${userOf(mentioned, mentioned.member?.nick).name}` : markup;
    })
    .trim();
  const base = {
    id: neutralId(message.id),
    conversation: { id: neutralId(message.channel_id), isGroup: Boolean(guild) },
    user: userOf(author, message.member?.nick),
  };
  // A pasted command arrives as text.
  const command = typedCommand(text);
  if (command && controls.commands.some(({ name }) => name === command.name)) return { ...base, ...command };
  return { ...base, type: "message", text, ...(files && { files }) };
}
