import type { CommandSpec } from "../../chat/controls.ts";
import { without } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { readMessage } from "../../conversation/read-message.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Reading } from "../../understand/reading.ts";
import { readCount } from "../../understand/values.ts";
import { walkthroughWords } from "../../wording/walkthrough.ts";

const TYPES = {
  request: "text",
  destination: "city",
  start: "text",
  days: "integer",
  adults: "integer",
  children: "integer",
  budget: "text",
  from: "city",
} as const;

export const PLAN_OPTIONS: CommandSpec["options"] = (Object.keys(TYPES) as (keyof typeof TYPES)[]).map((name) => ({
  name,
  type: TYPES[name],
  description: { en: walkthroughWords.en.options[name], zh: walkthroughWords.zh.options[name] },
}));

/** What the typed options of `/plan` say, or the name of one that makes no sense. */
export async function readOptions(
  desk: Desk,
  turn: Turn,
  options: Record<string, string>,
): Promise<Partial<Reading> | string> {
  const read = async (text: string) => (await readMessage(desk, turn, text)).reading;
  const city = (typed: string) => desk.gazetteer.find(typed)?.name ?? typed.slice(0, 200);
  const count = (key: "days" | "adults" | "children", least: number) => (typed: string) => {
    const value = /^-?\d+$/.test(typed) ? Number(typed) : readCount(typed);
    return value !== undefined && value >= least ? { [key]: value } : undefined;
  };
  const readers: Record<
    string,
    (typed: string) => Partial<Reading> | undefined | Promise<Partial<Reading> | undefined>
  > = {
    async destination(typed) {
      const { destinations = [city(typed)], region, asks, choices } = await read(typed);
      if (region) return { region };
      return choices && asks === "destination" ? { asks, choices } : { destinations };
    },
    from: (typed) => ({ origin: city(typed) }),
    async start(typed) {
      const { startDate, endDate, days, month, asks, choices } = await read(typed);
      if (asks === "startDate") return { asks, choices };
      return startDate || month ? { startDate, endDate, days, month } : undefined;
    },
    days: count("days", 1),
    adults: count("adults", 1),
    children: count("children", 0),
    async budget(typed) {
      const { budget, budgetLevel } = await read(`budget ${typed}`);
      return budget || (budgetLevel && budgetLevel !== "budget") ? { budget, budgetLevel } : undefined;
    },
  };
  let said: Partial<Reading> = {};
  for (const [name, reader] of Object.entries(readers)) {
    const typed = options[name]?.trim();
    const value = typed ? await reader(typed) : {};
    if (!value) return name;
    said = { ...said, ...without(value) };
  }
  return said;
}
