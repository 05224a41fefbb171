import { type Button, type Card, inRows } from "../../chat/card.ts";
import type { Desk } from "../../conversation/desk.ts";
import type { Feature } from "../../conversation/feature.ts";
import { readMessage } from "../../conversation/read-message.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import { personalWords } from "../../wording/personal.ts";
import { idOf, isAmong, isNeed, phraseOf } from "./facts.ts";
import { factsToldIn } from "./learning.ts";
import { changeMemory, type Memory, memoryOf, remember } from "./memory.ts";
import { trusted, type Weighed, weighedAt } from "./weights.ts";

const MOST_GROUPS = 20;
const MOST_BUTTONS = 18;
const STRONG = 2;

const buttonIdOf = ({ fact }: Weighed) => shortId(idOf(fact));

function sharingButtons({ lentTo, openedIn }: Memory, turn: Turn): Button[] {
  const words = personalWords[turn.language];
  if (!openedIn) return lentTo.length > 0 ? [{ label: words.stopLendingAll, action: "memory", args: ["unlend"] }] : [];
  const isLent = lentTo.some(({ id }) => id === openedIn.id);
  const args = [isLent ? "unlend" : "lend", shortId(openedIn.id)];
  return [{ label: isLent ? words.stopLending : words.lend, action: "memory", args }];
}

async function memoryCard(desk: Desk, turn: Turn, notice?: string): Promise<Card> {
  const { language } = turn;
  const words = personalWords[language];
  const memory = await memoryOf(turn);
  const facts = weighedAt(memory.facts, turn.now.getTime());
  const inUse = trusted(memory.facts, turn.now.getTime());
  const strength = ({ fact, weight }: Weighed) => {
    if (isNeed(fact)) return words.strength.always;
    if (!isAmong(inUse, fact)) return words.strength.faint;
    return weight >= STRONG ? words.strength.strong : words.strength.used;
  };
  const lines = facts.map((one) => `• ${phraseOf(desk, one.fact, language)} · ${strength(one)}`);
  const removals = facts.slice(0, MOST_BUTTONS).map((one) => ({
    label: `✕ ${phraseOf(desk, one.fact, language)}`,
    action: "memory",
    args: ["drop", buttonIdOf(one)],
  }));
  const sharing = sharingButtons(memory, turn);
  return {
    title: words.memoryTitle,
    sections: [...(notice ? [{ lines: [notice] }] : []), { lines: lines.length > 0 ? lines : [words.nothingYet] }],
    footer: [words.howToAdd, memory.lentTo.length > 0 ? words.lentTo(memory.lentTo.length) : words.notLent],
    buttons: [...inRows(removals, 2), ...inRows(sharing, 1)],
  };
}

async function edit(turn: Turn, [verb, id]: string[]): Promise<string | undefined> {
  const words = personalWords[turn.language];
  const { facts, lentTo, openedIn } = await memoryOf(turn);
  const others = lentTo.filter((group) => id !== undefined && shortId(group.id) !== id);
  if (verb === "drop") await changeMemory(turn, { facts: facts.filter((one) => buttonIdOf(one) !== id) });
  if (verb === "unlend") await changeMemory(turn, { lentTo: others });
  if (verb !== "lend") return undefined;
  if (!openedIn || shortId(openedIn.id) !== id) return words.openInThatGroup;
  if (others.length >= MOST_GROUPS) return words.tooManyGroups(MOST_GROUPS);
  await changeMemory(turn, { lentTo: [...others, openedIn] });
  return words.nowLent;
}

export function createMemoryCommand(desk: Desk): Feature {
  async function add(turn: Turn, text: string): Promise<string | undefined> {
    const facts = factsToldIn(await readMessage(desk, turn, text));
    await remember(turn, facts);
    return facts.length > 0 ? undefined : personalWords[turn.language].nothingToRemember;
  }

  const { en, zh } = personalWords;
  return {
    commands: [
      {
        name: "memory",
        spoken: /^what do you (?:know|remember) about me$|^你(?:还)?记得我?(?:什么|啥)$/,
        description: { en: en.memoryCommand, zh: zh.memoryCommand },
        response: "private",
        options: [{ name: "add", description: { en: en.addOption, zh: zh.addOption }, type: "text" }],
        async handle(turn, { text }) {
          const openedIn = turn.conversation.isGroup ? turn.conversation : undefined;
          if (openedIn?.id !== (await memoryOf(turn)).openedIn?.id) await changeMemory(turn, { openedIn });
          turn.reply(await memoryCard(desk, turn, text.trim() ? await add(turn, text) : undefined));
        },
      },
    ],
    actions: [
      {
        name: "memory",
        response: "private",
        async handle(turn, { args }) {
          const card = await memoryCard(desk, turn, await edit(turn, args));
          turn[turn.conversation.isGroup ? "reply" : "replace"](card);
        },
      },
    ],
    async membership(turn, change) {
      if (change !== "member-left") return;
      const { lentTo } = await memoryOf(turn);
      const left = lentTo.filter(({ id }) => id !== turn.conversation.id);
      if (left.length < lentTo.length) await changeMemory(turn, { lentTo: left });
    },
  };
}
