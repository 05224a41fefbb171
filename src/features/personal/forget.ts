import { textCard } from "../../chat/card.ts";
import type { Desk } from "../../conversation/desk.ts";
import { forgetDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import { chooseLanguage } from "../../conversation/speak.ts";
import type { Turn } from "../../conversation/turn.ts";
import { personalWords } from "../../wording/personal.ts";

/** Takes the user out of what this conversation holds, and returns lines on what must remain. */
async function forgetHere({ features }: Desk, turn: Turn): Promise<string[]> {
  const remains: string[] = [];
  for (const feature of features) remains.push(...((await feature.forget?.(turn)) ?? []));
  forgetDialogue(turn);
  return remains;
}

/** For the user's other conversations, where only what must remain is worth a message. */
export async function forgetElsewhere(desk: Desk, turn: Turn): Promise<void> {
  await chooseLanguage(desk, turn, "");
  const remains = await forgetHere(desk, turn);
  if (remains.length > 0) turn.whisper(textCard(personalWords[turn.language].remains, ...remains));
}

export function createForgetting(desk: Desk): Feature {
  const { en, zh } = personalWords;
  return {
    commands: [
      {
        name: "forget",
        spoken:
          /^(?:forget (?:me|(?:everything |all )?about me)|delete (?:all )?my data)$|^(?:忘[掉了]我|删除我的(?:所有)?数据)吧?$/,
        description: { en: en.forgetCommand, zh: zh.forgetCommand },
        response: "private",
        handle(turn) {
          const words = personalWords[turn.language];
          const buttons = [
            { label: words.eraseEverything, action: "forget", args: [shortId(turn.user.id)] },
            { label: words.keepEverything, action: "forget" },
          ];
          turn.reply({ ...textCard(words.reallyForget, words.whatStays), buttons: [buttons] });
        },
      },
    ],
    actions: [
      {
        name: "forget",
        response: "private",
        async handle(turn, { args: [whom] }) {
          const words = personalWords[turn.language];
          const send = turn.conversation.isGroup ? "reply" : "replace";
          if (whom !== shortId(turn.user.id)) return turn[send](textCard(words.nothingErased));
          const remains = await forgetHere(desk, turn);
          turn.forgetUser();
          turn[send](textCard(words.forgotten, ...(remains.length > 0 ? [words.remains, ...remains] : [])));
        },
      },
    ],
  };
}
