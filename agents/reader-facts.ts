import { z } from "zod";
import { Budget, BudgetLevel, Diet, Interest, Pace, TRIP_LIMITS } from "../src/trip/request.ts";
import { Intent, type Reading } from "../src/understand/reading.ts";
import { readDate, readMoney } from "../src/understand/values.ts";
import type { Gazetteer } from "../src/world/gazetteer/gazetteer.ts";

/** Not `order`, which holds seats. */
export const Errand = Intent.extract(["plan", "weather", "train", "flight", "attraction", "packing", "food", "stays"]);

/** A list of these is short to write, where a strict schema of a whole request would need every key spelled out. */
export const Fact = z.object({
  key: z.enum([
    ...["intent", "destination", "origin", "date", "days", "adults", "children", "budget"],
    ...["interest", "avoid", "diet", "pace", "level", "visit", "skip", "wish"],
  ] as const),
  words: z.string().max(200),
  value: z.string(),
});
export type Fact = z.infer<typeof Fact>;

const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|月/i;

const figuresIn = (text: string) => (text.match(/\d+/g) ?? []).map(Number);

/** The model only translates. A figure that it adds shows that it has been at the calendar. */
function dateOf({ words, value }: Fact, today: string): string | undefined {
  const figures = figuresIn(value);
  const isTranslation =
    figures.length > 0 ? figures.every((figure) => figuresIn(words).includes(figure)) : !MONTH.test(value);
  return readDate(words, today) ?? (isTranslation ? readDate(value, today) : undefined);
}

const countOf = (value: string, most: number) => z.coerce.number().int().min(1).max(most).safeParse(value).data;

/** The sum and its currency are read by rule from the traveller's own words. */
function budgetOf({ words, value }: Fact): Budget | undefined {
  return Budget.safeParse({ ...readMoney(words), per: value }).data;
}

/** What a fact adds to a reading. Nothing, if it fails its check or the reading already speaks of it. */
export function addedBy(
  fact: Fact,
  reading: Reading,
  { today, gazetteer }: { today: string; gazetteer: Gazetteer },
): Partial<Reading> | undefined {
  const { key, words, value } = fact;
  const set = <Key extends keyof Reading>(name: Key, to: Reading[Key], ...rivals: (keyof Reading)[]) =>
    to !== undefined && [name, ...rivals].every((other) => reading[other] === undefined) ? { [name]: to } : undefined;
  const listed = <Item>(name: keyof Reading, list: Item[] | undefined, item: Item | undefined, against?: Item[]) =>
    item && !against?.includes(item) ? { [name]: [...new Set([...(list ?? []), item])] } : undefined;
  const sight = { kind: "sight" as const, name: words.trim() };

  switch (key) {
    case "intent":
      return reading.intents.length > 0 ? undefined : listed("intents", [], Errand.safeParse(value).data);
    case "destination": {
      const city = gazetteer.find(value)?.name;
      return set("destinations", city && city !== reading.origin ? [city] : undefined, "region", "choices", "seeking");
    }
    case "origin": {
      const city = gazetteer.find(value)?.name;
      return set("origin", city && !reading.destinations?.includes(city) ? city : undefined, "choices");
    }
    case "date":
      return set("startDate", dateOf(fact, today), "endDate", "month", "holiday", "choices");
    case "days":
      return set("days", countOf(value, TRIP_LIMITS.days), "endDate", "cityDays");
    case "adults":
    case "children":
      return set(key, countOf(value, TRIP_LIMITS.travellers));
    case "budget":
      return set("budget", budgetOf(fact));
    case "interest":
      return listed("interests", reading.interests, Interest.safeParse(value).data, reading.avoid);
    case "avoid":
      return listed("avoid", reading.avoid, Interest.safeParse(value).data, reading.interests);
    case "diet":
      return listed("diet", reading.diet, Diet.safeParse(value).data);
    case "pace":
      return set("pace", Pace.safeParse(value).data);
    case "level":
      return set("budgetLevel", BudgetLevel.safeParse(value).data);
    case "visit":
      return listed("include", reading.include, sight);
    case "skip":
      return listed("exclude", reading.exclude, sight);
    case "wish":
      return undefined;
  }
}
