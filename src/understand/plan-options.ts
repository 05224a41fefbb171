import type { Details } from "../actions/details.ts";
import { without } from "../fields.ts";
import type { ReadingContext } from "./read.ts";
import { read } from "./read.ts";
import { detailsOf } from "./reading.ts";
import { readCount } from "./values.ts";
/** What the typed options of `/plan` say, or the name of one that makes no sense. */
export function readPlanOptions(options: Record<string, string>, context: ReadingContext): Details | string {
  const city = (typed: string) => context.gazetteer.find(typed)?.name ?? typed.slice(0, 200);
  const count = (key: "days" | "adults" | "children", least: number) => (typed: string) => {
    const value = /^-?\d+$/.test(typed) ? Number(typed) : readCount(typed);
    return value !== undefined && value >= least ? { [key]: value } : undefined;
  };
  const readers: Record<string, (typed: string) => Details | undefined> = {
    destination(typed) {
      const { destinations = [city(typed)], region, asks, choices } = read(typed, context);
      if (region) return { region };
      return choices && asks === "destination" ? { asks, choices } : { destinations };
    },
    from: (typed) => ({ origin: city(typed) }),
    start(typed) {
      const { startDate, endDate, days, month, partOfMonth, asks, choices } = detailsOf(read(typed, context));
      if (asks === "startDate") return { asks, choices };
      return startDate || month ? { startDate, endDate, days, month, partOfMonth } : undefined;
    },
    days: count("days", 1),
    adults: count("adults", 1),
    children: count("children", 0),
    budget(typed) {
      const { budget, budgetLevel } = read(`budget ${typed}`, context);
      return budget || (budgetLevel && budgetLevel !== "budget") ? { budget, budgetLevel } : undefined;
    },
  };

  let said: Details = {};
  for (const [name, reader] of Object.entries(readers)) {
    const typed = options[name]?.trim();
    const value = typed ? reader(typed) : {};
    if (!value) return name;
    said = { ...said, ...without(value) };
  }
  return said;
}
