import { type Button, type Card, textCard } from "../chat/card.ts";
import { conversationWords } from "../wording/conversation.ts";
import { type Desk, handlerOf } from "./desk.ts";
import type { Feature } from "./feature.ts";
import type { Turn } from "./turn.ts";

const { en, zh } = conversationWords;

export function firstSteps({ language }: Turn): Button[] {
  const words = conversationWords[language];
  return [
    { label: words.planATrip, action: "plan", primary: true },
    { label: words.inspireMe, action: "inspire" },
    { label: words.help, action: "help" },
  ];
}

function welcome({ features }: Desk, turn: Turn): Card {
  const { language, conversation } = turn;
  const words = conversationWords[language];
  return {
    title: "Caravan",
    sections: [
      { lines: [words.welcome] },
      {
        heading: conversation.isGroup ? words.examplesInGroup : words.examples,
        lines: words.sampleRequests.map((sample) => (conversation.isGroup ? `/plan ${sample}` : `• ${sample}`)),
      },
    ],
    buttons: [[...features.flatMap((feature) => feature.welcomeButtons?.(turn) ?? []), ...firstSteps(turn)]],
  };
}

export function createBasics(desk: Desk): Feature {
  function help(turn: Turn): void {
    const words = conversationWords[turn.language];
    const commands = desk.features
      .flatMap((feature) => feature.commands ?? [])
      .filter(({ name, groupsOnly }) => name !== "start" && (turn.conversation.isGroup || !groupsOnly));
    turn.reply({
      title: words.helpTitle,
      sections: [
        { lines: [turn.conversation.isGroup ? words.helpInGroup : words.helpInPrivate] },
        { lines: commands.map(({ name, description }) => `/${name} – ${description[turn.language]}`) },
      ],
    });
  }

  return {
    commands: [
      {
        name: "start",
        description: { en: en.startCommand, zh: zh.startCommand },
        response: "public",
        async handle(turn, { text }) {
          const [, name = "", rest = ""] = /^([^-]+)-(.*)$/.exec(text.trim()) ?? [];
          const follow = handlerOf(desk, "links", name);
          await (follow ? follow(turn, rest) : turn.reply(welcome(desk, turn)));
        },
      },
      { name: "help", description: { en: en.helpCommand, zh: zh.helpCommand }, response: "public", handle: help },
    ],
    actions: [{ name: "help", response: "public", handle: help }],
    intents: {
      greeting: (turn) => turn.reply(welcome(desk, turn)),
      thanks: (turn) => turn.reply(textCard(conversationWords[turn.language].youAreWelcome)),
      help,
    },
  };
}
