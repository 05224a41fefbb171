import { type APIChannel, type APIGuild, type APIGuildMember, PermissionFlagsBits, Routes } from "discord.js";
import { ignoring } from "../network.ts";
import type { Request } from "./rest.ts";

export const grantsAdmin = (permissions: string) =>
  (BigInt(permissions) & (PermissionFlagsBits.Administrator | PermissionFlagsBits.ManageGuild)) !== 0n;

/** For typed messages, which unlike interactions do not bring their author's permissions. */
export async function isAdmin(request: Request, channelId: string, user: string): Promise<boolean> {
  const channel = await request<APIChannel>("get", Routes.channel(channelId));
  if (!("guild_id" in channel) || !channel.guild_id) return false;
  const [guild, member] = await Promise.all([
    request<APIGuild>("get", Routes.guild(channel.guild_id)),
    request<APIGuildMember>("get", Routes.guildMember(channel.guild_id, user)).catch(ignoring("unreachable")),
  ]);
  if (!member) return false;
  // The role that everyone has bears the server's id.
  const held = guild.roles.filter(({ id }) => id === guild.id || member.roles.includes(id));
  return guild.owner_id === user || held.some(({ permissions }) => grantsAdmin(permissions));
}
