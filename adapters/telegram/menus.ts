import type { Api } from "grammy";
import type { CommandSpec } from "../../src/chat/controls.ts";
import { shorten } from "../../src/chat/lines.ts";
import { Language } from "../../src/trip/language.ts";

const DESCRIPTION_LENGTH = 256;

/** One menu for DMs and one for groups, in each language. English is also that of every other language. */
export async function publishMenus(api: Api, commands: readonly CommandSpec[]): Promise<void> {
  const publish = (type: "default" | "all_group_chats", language: Language) =>
    api.setMyCommands(
      commands
        .filter(({ groupsOnly }) => !groupsOnly || type === "all_group_chats")
        .map(({ name, description }) => ({
          command: name,
          description: shorten(description[language], DESCRIPTION_LENGTH),
        })),
      { scope: { type }, language_code: language === "en" ? undefined : language },
    );
  await Promise.all(
    Language.options.flatMap((language) => [publish("default", language), publish("all_group_chats", language)]),
  );
}
