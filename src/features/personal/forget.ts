import { textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import { forgetHere } from "../../conversation/layer.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import { personalWords } from "../../wording/personal.ts";

export function createForgetting(features: Feature[]): Feature {
  function askFirst(turn: Turn): void {
    const words = personalWords[turn.language];
    const buttons = [
      { label: words.eraseEverything, action: "forget", args: [shortId(turn.user.id)] },
      { label: words.keepEverything, action: "forget" },
    ];
    turn.reply({ ...textCard(words.reallyForget, words.whatStays), buttons: [buttons] });
  }

  const { en, zh } = personalWords;
  return {
    actions: { forget: askFirst },
    commands: [
      {
        name: "forget",
        description: { en: en.forgetCommand, zh: zh.forgetCommand },
        response: "private",
        handle: (turn) => turn.submit({ type: "forget" }),
      },
    ],
    buttons: [
      {
        name: "forget",
        response: "private",
        async handle(turn, { args: [whom] }) {
          const words = personalWords[turn.language];
          const send = turn.conversation.isGroup ? "reply" : "replace";
          if (whom !== shortId(turn.user.id)) return turn[send](textCard(words.nothingErased));
          const remains = await forgetHere(turn, features);
          turn.forgetUser();
          turn[send](textCard(words.forgotten, ...(remains.length > 0 ? [words.remains, ...remains] : [])));
        },
      },
    ],
  };
}
