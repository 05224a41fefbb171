import { type Button, type Card, type Line, textCard } from "../../chat/card.ts";
import { awaitAnswer, dialogueOf } from "../../conversation/dialogue.ts";
import { errandsIn } from "../../conversation/dispatch.ts";
import type { Feature, Message } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Group } from "../../group/group.ts";
import { groupCardWords, groupQuestionWords } from "../../wording/group.ts";
import { groupWords } from "../../wording/group-replies.ts";
import { groupButton } from "./board.ts";
import { foundGroup, groupAction, joined, refusesNonOrganiser } from "./entry.ts";
import type { Hall } from "./hall.ts";
import { publish } from "./live.ts";
import { groupIn } from "./store.ts";

/** The group as the answer leaves it and what to say back, or why the answer will not do. */
export type Taken = { group: Group; said: Line[]; buttons?: Button[] } | { trouble: string };

export interface Question {
  name: keyof typeof groupQuestionWords.en;
  /** It has no meaning once there is a plan. */
  beforePlan?: boolean;
  /** It has no command either. */
  organiserOnly?: boolean;
  take(turn: Turn, group: Group, message: Message): Taken | Promise<Taken>;
  /** Whether a reply to Caravan, which nobody asked for, plainly answers this while the group is deciding. */
  overhears?(message: Message): boolean;
  after?(turn: Turn, group: Group): void;
}

export const plannedAlready = (turn: Turn, group: Group): Card => ({
  ...textCard(groupWords[turn.language].alreadyPlanned),
  buttons: [[groupButton(group, groupCardWords[turn.language].newTrip, "group-anew")]],
});

/** One thing that members tell: by a command, in a form, or as a reply where a platform has no forms. */
export function questionFeature(hall: Hall, question: Question): Feature {
  const { name } = question;
  const action = `group-${name}`;
  const example = (turn: Turn) => groupWords[turn.language].forExample(groupQuestionWords[turn.language][name].example);

  async function ask(turn: Turn, line: Line, context = ""): Promise<void> {
    turn.post({ ...textCard(line, [{ italic: example(turn) }]), expectsReply: true });
    await awaitAnswer(turn, action, context);
  }

  /** Trouble with a typed answer is met by asking again, but once only, so that nobody is held in the question. */
  async function answer(turn: Turn, text: string, mayAskAgain: boolean): Promise<void> {
    const words = groupWords[turn.language];
    if (turn.user.anonymous) return turn.reply(textCard(words.anonymous));
    const before = (await groupIn(turn)) ?? foundGroup(hall, turn);
    if (question.beforePlan && before.tripId) return turn.post(plannedAlready(turn, before));
    if (question.organiserOnly && refusesNonOrganiser(hall, turn, before)) return;
    if (!text.trim()) {
      const { id: mention, name: text } = turn.user;
      return ask(turn, [{ text, mention }, ` · ${groupQuestionWords[turn.language][name].ask}`]);
    }
    const group = await joined(hall, turn, before);
    if (!group) return;
    const taken = await question.take(turn, group, await hall.talk.read(turn, text));
    await publish(hall, turn, "group" in taken ? taken.group : group);
    if ("trouble" in taken) {
      return mayAskAgain ? ask(turn, taken.trouble, "again") : turn.reply(textCard(taken.trouble, example(turn)));
    }
    turn.reply({ ...textCard(...taken.said), buttons: taken.buttons && [taken.buttons] });
    question.after?.(turn, taken.group);
  }

  const [en, zh] = [groupQuestionWords.en[name], groupQuestionWords.zh[name]];
  const label = { en: en.ask, zh: zh.ask };
  return {
    commands: question.organiserOnly
      ? []
      : [
          {
            name,
            description: { en: en.command, zh: zh.command },
            response: "public",
            groupsOnly: true,
            options: [
              { name: "answer", description: label, type: name === "suggest" || name === "from" ? "city" : "text" },
            ],
            handle: (turn, { text }) => answer(turn, text, true),
          },
        ],
    actions: [
      {
        ...groupAction(hall, action, (turn, _, __, values) => answer(turn, values?.answer ?? "", false), "form"),
        form: {
          title: { en: groupCardWords.en.title, zh: groupCardWords.zh.title },
          fields: [{ name: "answer", label, placeholder: { en: en.example, zh: zh.example } }],
        },
      },
    ],
    answers: {
      async [action](turn, text, context) {
        const { reading } = await hall.talk.read(turn, text);
        // Wishes read much like look-ups, so only a question mark tells them apart.
        const isOtherErrand =
          errandsIn(reading).some((errand) => errand !== "plan") && (name !== "wish" || /[?？]/.test(text));
        if (!isOtherErrand) await answer(turn, text, context !== "again");
        return !isOtherErrand;
      },
    },
    async overhear(turn, message) {
      if (!question.overhears?.(message)) return false;
      const group = await groupIn(turn);
      // "And Lisbon?" after a question about the weather suggests nothing.
      const carriesOn = /[?？]|^and\b/i.test(message.text) && (await dialogueOf(turn)).topic;
      if (!group || group.tripId || carriesOn) return false;
      await answer(turn, message.text, true);
      return true;
    },
  };
}

/** Whether a message states some of these parts of a request, and nothing else. */
export function saysOnly({ reading }: Message, ...keys: (keyof Message["reading"])[]): boolean {
  const said = Object.keys(reading).filter((key) => !["intents", "implied", "asks", "choices"].includes(key));
  const isErrand = errandsIn(reading).length > 0 && !reading.implied;
  return !isErrand && said.length > 0 && said.every((key) => (keys as string[]).includes(key));
}
