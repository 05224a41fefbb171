import {
  type APIApplicationCommandBasicOption,
  type APIModalInteractionResponseCallbackData,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  ComponentType,
  InteractionContextType,
  Locale,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  TextInputStyle,
} from "discord.js";
import type { ButtonSpec, CommandSpec } from "../../src/chat/controls.ts";
import { shorten } from "../../src/chat/lines.ts";
import type { Language } from "../../src/trip/language.ts";

const DESCRIPTION_LENGTH = 100;
const FORM_LABEL_LENGTH = 45;
const FORM_ANSWER_LENGTH = 1000;

function described({ en, zh }: CommandSpec["description"]) {
  const chinese = shorten(zh, DESCRIPTION_LENGTH);
  return {
    description: shorten(en, DESCRIPTION_LENGTH),
    description_localizations: { [Locale.ChineseCN]: chinese, [Locale.ChineseTW]: chinese },
  };
}

function slashOption(option: NonNullable<CommandSpec["options"]>[number]): APIApplicationCommandBasicOption {
  const base = { name: option.name, ...described(option.description) };
  if (option.type === "integer") return { ...base, type: ApplicationCommandOptionType.Integer };
  const text = { ...base, type: ApplicationCommandOptionType.String } as const;
  return option.type === "city" ? { ...text, autocomplete: true } : text;
}

export const slashCommand = (command: CommandSpec): RESTPostAPIChatInputApplicationCommandsJSONBody => ({
  name: command.name,
  ...described(command.description),
  options: command.options?.map(slashOption),
  contexts: [InteractionContextType.Guild, ...(command.groupsOnly ? [] : [InteractionContextType.BotDM])],
  integration_types: [ApplicationIntegrationType.GuildInstall],
});

/** It bears the button's id, so that its submission is that button's press. */
export const modal = (
  form: NonNullable<ButtonSpec["form"]>,
  buttonId: string,
  language: Language,
): APIModalInteractionResponseCallbackData => ({
  custom_id: buttonId,
  title: shorten(form.title[language], FORM_LABEL_LENGTH),
  components: form.fields.map(({ name, label, placeholder }) => ({
    type: ComponentType.Label,
    label: shorten(label[language], FORM_LABEL_LENGTH),
    component: {
      type: ComponentType.TextInput,
      custom_id: name,
      style: TextInputStyle.Short,
      required: false,
      max_length: FORM_ANSWER_LENGTH,
      placeholder: placeholder && shorten(placeholder[language], DESCRIPTION_LENGTH),
    },
  })),
});
