import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { read } from "../../src/understand/read.ts";
import { understand } from "../../src/understand/reader.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

const today = "2025-10-01";
const LEAST_SHARE = 0.8;

const Conversation = z.object({ turns: z.array(z.object({ text: z.string(), expect: z.string() })) });

/** Each later turn that expects a new plan, as it reads against the trip that the first turn asks for. */
async function readFollowUps(folder: string) {
  const gazetteer = createGazetteer([]);
  const lines = (await readFile(join(folder, "language", "follow-ups.jsonl"), "utf8")).trim().split("\n");
  return lines.flatMap((line) => {
    const [first, ...later] = Conversation.parse(JSON.parse(line)).turns;
    const { startDate = today, days = 4, destinations = [] } = read(first?.text ?? "", { today, gazetteer });
    // The data has no plans, so no stop can be recognised.
    const trip = {
      cities: destinations.map((name) => gazetteer.find(name)),
      plan: { request: { startDate, days, destinations }, days: [] },
    };
    return later
      .filter(({ expect }) => expect === "plan")
      .map(({ text }) => understand(text, { today, gazetteer, trip, places: [] }));
  });
}

/** The data has no labels for what each change is, so this counts only whether one was read. */
export default async function (folder: string): Promise<string> {
  const turns = await readFollowUps(folder);
  const isChange = ({ type }) => type === "edit";
  const made = turns.filter(({ actions }) => actions.some(isChange));
  const read = turns.filter(({ actions, options }) => [actions, ...options].flat().some(isChange));
  const share = (some: unknown[]) => `${((100 * some.length) / turns.length).toFixed(1)}%`;
  const figures = `of ${turns.length} follow-ups, ${share(read)} read as a change, ${share(made)} with no question`;
  if (read.length < LEAST_SHARE * turns.length) throw new Error(figures);
  return figures;
}
