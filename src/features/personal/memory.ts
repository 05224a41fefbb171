import { z } from "zod";
import type { Fact } from "../../actions/fact.ts";
import { Conversation } from "../../chat/event.ts";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { lendTo } from "./loans.ts";
import { settingsOf } from "./settings.ts";
import { strengthened, trusted, WEIGHT, Weighed } from "./weights.ts";

const Memory = z.object({
  facts: z.array(Weighed),
  /** The groups whose plans the user has allowed to draw on it. */
  lentTo: z.array(Conversation),
  /** The group in which /memory was last opened. Its buttons may be pressed in a DM. */
  openedIn: Conversation.optional(),
});
export type Memory = z.infer<typeof Memory>;

const memories = documentKind({ name: "memory", scope: "user", version: 1, schema: Memory });

export const memoryOf = async (turn: Turn): Promise<Memory> => (await turn.load(memories)) ?? { facts: [], lentTo: [] };

/** Also brings the copies that groups hold up to date. */
export async function changeMemory(turn: Turn, change: Partial<Memory>): Promise<void> {
  const before = await memoryOf(turn);
  const memory = { ...before, ...change };
  turn.save(memories, memory);
  if (!change.facts && !change.lentTo) return;
  for (const group of memory.lentTo) lendTo(turn, group, memory.facts);
  for (const group of before.lentTo) if (!memory.lentTo.some(({ id }) => id === group.id)) lendTo(turn, group, []);
}

export async function remember(turn: Turn, facts: Fact[], weight = WEIGHT.said): Promise<void> {
  if (facts.length === 0) return;
  const before = (await memoryOf(turn)).facts;
  const nowMs = turn.now.getTime();
  await changeMemory(turn, { facts: facts.reduce((all, fact) => strengthened(all, fact, weight, nowMs), before) });
}

export const trustedFacts = async (turn: Turn): Promise<Fact[]> =>
  trusted((await memoryOf(turn)).facts, turn.now.getTime());

/** Everyone in a group would see it in the answer, so there it is unknown. */
export async function homeCity(turn: Turn): Promise<string | undefined> {
  return turn.conversation.isGroup ? undefined : ownHomeCity(turn);
}

export async function ownHomeCity(turn: Turn): Promise<string | undefined> {
  return (await settingsOf(turn)).home ?? (await trustedFacts(turn)).find(({ kind }) => kind === "home")?.value;
}
