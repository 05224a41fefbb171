import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { readChange } from "../../src/understand/changes/read-change.ts";
import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

const TODAY = "2025-10-01";
const LEAST_SHARE = 0.8;

const Conversation = z.object({ turns: z.array(z.object({ text: z.string(), expect: z.string() })) });

/** Each later turn that expects a new plan, as it reads against the trip that the first turn asks for. */
async function readFollowUps(folder: string) {
  const gazetteer = createGazetteer([]);
  const lines = (await readFile(join(folder, "language", "follow-ups.jsonl"), "utf8")).trim().split("\n");
  return lines.flatMap((line) => {
    const [first, ...later] = Conversation.parse(JSON.parse(line)).turns;
    const { startDate = TODAY, days = 4, destinations = [] } = read(first?.text ?? "", { today: TODAY, gazetteer });
    const setting = { today: TODAY, gazetteer, startDate, days, cities: destinations, names: [] };
    return later.filter(({ expect }) => expect === "plan").map(({ text }) => ({ text, ...readChange(text, setting) }));
  });
}

/** The data has no labels for what each change is, so this counts only whether one was read. */
export default async function (folder: string): Promise<string> {
  const turns = await readFollowUps(folder);
  const changes = turns.filter(({ edits }) => edits?.length);
  const whole = changes.filter(({ unread }) => !unread?.length);
  const share = (some: unknown[]) => `${((100 * some.length) / turns.length).toFixed(1)}%`;
  const figures = `of ${turns.length} follow-ups, ${share(changes)} read as a change, ${share(whole)} with nothing said back`;
  if (changes.length < LEAST_SHARE * turns.length) throw new Error(figures);
  return figures;
}
