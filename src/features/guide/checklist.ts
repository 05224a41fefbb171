import { z } from "zod";
import { type Button, type Card, inRows, textCard } from "../../chat/card.ts";
import type { ButtonHandler } from "../../conversation/feature.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted } from "../../render/describe.ts";
import { itemText, withTicks } from "../../render/guide/packing.ts";
import { PackingGroup, PackingList } from "../../specialists/packing.ts";
import { documentKind } from "../../store/document.ts";
import type { Language } from "../../trip/language.ts";
import { namesThing } from "../../understand/things.ts";
import { guideWords } from "../../wording/guide.ts";
import { packingWords } from "../../wording/packing.ts";
import type { Shown } from "./shown.ts";

const keepSeconds = 180 * 24 * 3600;
const MOST_LISTS = 10;
/** Under a row of groups, a message has room for this many rows of things. */
const ROWS = 4;

const List = PackingList.pick({ where: true, items: true }).extend({ id: z.string() });
const Checklist = List.extend({ ticked: z.array(z.string()) });
type Checklist = z.infer<typeof Checklist>;

/** The lists last shown here. Everyone who presses takes a copy of their own to tick. */
const lists = documentKind({
  name: "packing-lists",
  scope: "conversation",
  version: 1,
  schema: z.array(List),
  keepSeconds,
});
const checklists = documentKind({
  name: "checklists",
  scope: "user",
  version: 1,
  schema: z.array(Checklist),
  keepSeconds,
});

const withLatest = <Kept extends { id: string }>(all: Kept[] | undefined, latest: Kept): Kept[] =>
  [...(all ?? []).filter(({ id }) => id !== latest.id), latest].slice(-MOST_LISTS);

export async function offerChecklist(turn: Turn, { card, answer, trip, city }: Shown<PackingList>): Promise<void> {
  // A trip keeps its id through every change, and so its ticks.
  const id = shortId(turn.conversation.id, trip?.id ?? city);
  turn.save(lists, withLatest(await turn.load(lists), { id, where: answer.where, items: answer.items }));
  const label = packingWords[turn.language].tickOff;
  // In a group the card is everyone's, and ticks are each person's own.
  const ticked = turn.conversation.isGroup ? [] : ((await ownList(turn, id))?.ticked ?? []);
  const packed = answer.items.filter((item) => ticked.includes(item.id));
  turn.reply({ ...withTicks(card, packed, turn.language), buttons: [[{ label, action: "checklist", args: [id] }]] });
}

function checklistCard({ id, where, items, ticked }: Checklist, group: PackingGroup, language: Language): Card {
  const words = packingWords[language];
  const isTicked = (item: (typeof items)[number]) => ticked.includes(item.id);
  const box = (item: (typeof items)[number]) => (isTicked(item) ? "✅" : "⬜");
  const inGroup = (name: PackingGroup) => items.filter((item) => item.group === name);
  const tabs = PackingGroup.options.flatMap((name): Button[] => {
    const label = `${words.group[name]} ${inGroup(name).filter(isTicked).length}/${inGroup(name).length}`;
    return inGroup(name).length > 0 ? [{ label, action: "tick", args: [id, name], primary: name === group }] : [];
  });
  const things = inGroup(group).map((item) => ({
    label: `${box(item)} ${item.name}`,
    action: "tick",
    // It says which way, so that a double press does not undo itself.
    args: [id, group, item.id, isTicked(item) ? "0" : "1"],
  }));
  return {
    title: dotted(guideWords[language].topic.packing, where, words.packed(items.filter(isTicked).length, items.length)),
    sections: [
      { heading: words.group[group], lines: inGroup(group).map((item) => `${box(item)} ${itemText(item, language)}`) },
    ],
    buttons: [...inRows(things, Math.max(2, Math.ceil(things.length / ROWS))), tabs],
  };
}

const ownList = async (turn: Turn, id?: string) => (await turn.load(checklists))?.find((list) => list.id === id);
const keep = async (turn: Turn, list: Checklist) =>
  turn.save(checklists, withLatest(await turn.load(checklists), list));
const sayGone = (turn: Turn) => turn.whisper(textCard(packingWords[turn.language].listGone));

/** Ticks the things of a trip's list that some words name. */
export async function tickOff(
  turn: Turn,
  { where, items }: PackingList,
  tripId: string,
  things: string,
): Promise<void> {
  const id = shortId(turn.conversation.id, tripId);
  const named = items.filter((item) => namesThing(things, item.name));
  const ticked = [...new Set([...((await ownList(turn, id))?.ticked ?? []), ...named.map((item) => item.id)])];
  await keep(turn, { id, where, items, ticked });
  const words = packingWords[turn.language];
  const count = words.packed(items.filter((item) => ticked.includes(item.id)).length, items.length);
  const lines = named.length > 0 ? [...named.map(({ name }) => `✅ ${name}`), count] : [words.notOnList];
  turn.reply({ ...textCard(...lines), buttons: [[{ label: words.tickOff, action: "checklist", args: [id] }]] });
}

export const checklistButtons: ButtonHandler[] = [
  {
    name: "checklist",
    response: "private",
    async handle(turn, { args: [id] }) {
      const own = await ownList(turn, id);
      const list = (await turn.load(lists))?.find((shown) => shown.id === id) ?? own;
      if (!list) return sayGone(turn);
      const checklist = { ...list, ticked: own?.ticked ?? [] };
      await keep(turn, checklist);
      const next = list.items.find((item) => !checklist.ticked.includes(item.id));
      turn.reply(checklistCard(checklist, next?.group ?? "papers", turn.language));
    },
  },
  {
    name: "tick",
    response: "update",
    async handle(turn, { args: [id, name, itemId, state] }) {
      const [list, group] = [await ownList(turn, id), PackingGroup.safeParse(name).data];
      if (!list || !group) return sayGone(turn);
      // A thing that a shorter list lacks keeps its tick, for when it is back.
      const added = list.items.flatMap((item) => (item.id === itemId && state === "1" ? item.id : []));
      const changed = { ...list, ticked: [...list.ticked.filter((other) => other !== itemId), ...added] };
      await keep(turn, changed);
      turn.replace(checklistCard(changed, group, turn.language));
    },
  },
];
