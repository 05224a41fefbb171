import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteraction,
  type APIInteraction,
  type APIInteractionResponse,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  ApplicationCommandType,
  ComponentType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
} from "discord.js";
import type { AdapterHost } from "../../src/chat/adapter.ts";
import { decodePress } from "../../src/chat/button-data.ts";
import { textCard } from "../../src/chat/card.ts";
import type { ChatEvent } from "../../src/chat/event.ts";
import { shorten } from "../../src/chat/lines.ts";
import { languageOfLocale } from "../notices.ts";
import { grantsAdmin } from "./admins.ts";
import { modal } from "./commands.ts";
import { channelMessage, encodeHandle, interactionMessage, neutralId } from "./ids.ts";
import { userOf } from "./messages.ts";
import { render } from "./render.ts";

const SUGGESTIONS = 25;
const SUGGESTION_LENGTH = 100;
const ECHO_LENGTH = 500;

/** What to tell Discord within its three seconds, and what to store after that. */
export interface Received {
  response: APIInteractionResponse;
  event?: ChatEvent;
}

/** Never public, since the first follow-up takes its place, and that might be a private one. */
const THINKING: APIInteractionResponse = {
  type: InteractionResponseType.DeferredChannelMessageWithSource,
  data: { flags: MessageFlags.Ephemeral },
};

export function readInteraction(interaction: APIInteraction, host: AdapterHost): Received | undefined {
  switch (interaction.type) {
    case InteractionType.ApplicationCommand:
      return readCommand(interaction, host);
    case InteractionType.ApplicationCommandAutocomplete:
      return suggest(interaction, host);
    case InteractionType.MessageComponent:
    case InteractionType.ModalSubmit:
      return readPress(interaction, host);
  }
}

function envelope(
  interaction: APIApplicationCommandInteraction | APIMessageComponentInteraction | APIModalSubmitInteraction,
  placeholder: boolean,
) {
  const { member, channel, locale, token } = interaction;
  const person = member?.user ?? interaction.user;
  if (!person || !channel) throw new Error("Discord sent an interaction without a user or a channel");
  const user = { ...userOf(person, member?.nick), locale, isAdmin: member && grantsAdmin(member.permissions) };
  const handle = { application: interaction.application_id, token, user: user.id, placeholder };
  const conversation = { id: neutralId(channel.id), isGroup: Boolean(interaction.guild_id) };
  const base = { id: neutralId(interaction.id), conversation, user, replyHandle: encodeHandle(handle) };
  return { base, handle, channel: channel.id };
}

function readCommand(interaction: APIApplicationCommandInteraction, { controls }: AdapterHost): Received | undefined {
  if (interaction.data.type !== ApplicationCommandType.ChatInput) return;
  const { name, options: given = [] } = interaction.data;
  const spec = controls.commands.find((command) => command.name === name);
  const options = Object.fromEntries(given.flatMap((one) => ("value" in one ? [[one.name, String(one.value)]] : [])));
  const first = spec?.options?.[0]?.name ?? "";
  // Discord hides what was typed. Quoting it shows the channel what the cards that follow are answers to.
  const typed = Object.entries(options).map(([option, value]) => (option === first ? value : `${option}: ${value}`));
  const echo = spec?.response === "public" ? shorten(typed.join(" · ").trim(), ECHO_LENGTH) : "";
  const data = render(textCard([{ italic: echo }])).body;
  return {
    response: echo ? { type: InteractionResponseType.ChannelMessageWithSource, data } : THINKING,
    event: { ...envelope(interaction, !echo).base, type: "command", name, text: options[first] ?? "", options },
  };
}

function readPress(
  interaction: APIMessageComponentInteraction | APIModalSubmitInteraction,
  { controls }: AdapterHost,
): Received | undefined {
  const { message, data } = interaction;
  if (!message) return;
  const press = decodePress(data.custom_id);
  const spec = controls.buttons.find(({ name }) => name === press.action);
  const values = interaction.type === InteractionType.ModalSubmit ? valuesOf(interaction) : undefined;
  if (spec?.form && !values) {
    const form = modal(spec.form, data.custom_id, languageOfLocale(interaction.locale));
    return { response: { type: InteractionResponseType.Modal, data: form } };
  }
  // Only the token of a deferred update can change a message that its user alone sees.
  const onPrivate = Boolean((message.flags ?? 0) & MessageFlags.Ephemeral);
  const placeholder = !onPrivate && (spec?.response === "private" || spec?.response === "form");
  const { base, handle, channel } = envelope(interaction, placeholder);
  const pressed = onPrivate ? interactionMessage(handle) : channelMessage(channel, message.id);
  return {
    response: placeholder ? THINKING : { type: InteractionResponseType.DeferredMessageUpdate },
    event: { ...base, type: "button", ...press, message: pressed, values },
  };
}

function valuesOf({ data }: APIModalSubmitInteraction): Record<string, string> {
  const inputs = data.components.flatMap((row) => (row.type === ComponentType.Label ? [row.component] : []));
  return Object.fromEntries(
    inputs.flatMap((one) => (one.type === ComponentType.TextInput ? [[one.custom_id, one.value]] : [])),
  );
}

function suggest({ data, locale }: APIApplicationCommandAutocompleteInteraction, host: AdapterHost): Received {
  const [typed = ""] = data.options.flatMap((option) => ("focused" in option && option.focused ? [option.value] : []));
  const choices = host
    .suggestCities(String(typed), locale)
    .filter(({ value }) => value.length <= SUGGESTION_LENGTH)
    .slice(0, SUGGESTIONS)
    .map(({ label, value }) => ({ name: shorten(label, SUGGESTION_LENGTH), value }));
  return { response: { type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } } };
}
