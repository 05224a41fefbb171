import { DateTime } from "luxon";
import type { Clock } from "../../src/clock.ts";
import type { Language } from "../../src/trip/language.ts";
import { read } from "../../src/understand/read.ts";
import type { Reading } from "../../src/understand/reading.ts";
import { readDate } from "../../src/understand/values.ts";
import { planningWords } from "../../src/wording/planning.ts";
import type { Gazetteer } from "../../src/world/gazetteer/gazetteer.ts";

export interface Ear {
  gazetteer: Gazetteer;
  clock: Clock;
}

type Asks = NonNullable<Reading["asks"]>;

/** Each contract has its own word for these. */
const MEANS = new Map<string | undefined, Asks | "returnDate">([
  ["origin", "origin"],
  ["from", "origin"],
  ["destination", "destination"],
  ["to", "destination"],
  ["city", "destination"],
  ["startDate", "startDate"],
  ["date", "startDate"],
  ["returnDate", "returnDate"],
]);
const LONGEST_NAME = 60;

/** A program does not say where it is, so "tomorrow" goes by the date in the city that it names. */
export function readSentence(text: string, { gazetteer, clock }: Ear, given?: string, city?: string) {
  const todayIn = (name?: string) =>
    given ?? DateTime.fromJSDate(clock(), { zone: name && gazetteer.find(name)?.timezone }).toFormat("yyyy-MM-dd");
  const guess = todayIn(city);
  const first = read(text, { today: guess, gazetteer });
  const today = todayIn(first.origin ?? city ?? first.destinations?.[0]);
  const reading = today === guess ? first : read(text, { today, gazetteer });
  return { today, reading: { startDate: reading.holiday, ...reading } };
}

/** Reads the reply to the question `asks`. A name that only a geocoder knows is taken as it stands. */
export function readReply(text: string, asks: string | undefined, ear: Ear, city?: string): Reading {
  const { today, reading } = readSentence(text, ear, undefined, city);
  const meant = MEANS.get(asks);
  if (!meant) return reading;
  if (meant === "startDate") return { ...reading, startDate: reading.startDate ?? readDate(text, today) };
  if (meant === "returnDate") return { intents: [], returnDate: readDate(text, today) };
  if (reading.choices) return { ...reading, asks: reading.asks === "destination" ? meant : reading.asks };
  const isBare = text.length <= LONGEST_NAME && !reading.startDate && !reading.origin;
  const names = reading.destinations ?? (isBare ? [text] : undefined);
  if (meant === "destination") return { ...reading, destinations: names };
  return reading.origin ? reading : { ...reading, origin: names?.[0], destinations: undefined };
}

export function questionAbout(asks: Asks, choices: string[] | undefined, language: Language) {
  const { whereTo, whereFrom, whichDate } = planningWords[language];
  const question = { destination: whereTo, origin: whereFrom, startDate: whichDate }[asks];
  const message = [question, ...(choices ?? []).map((choice) => `- ${choice}`)].join("\n");
  return { status: "needs_input" as const, asks, message };
}

/** The question for a required key that is absent, if it is one that people have a word for. */
export function questionFor(key: string, language: Language): string | undefined {
  const meant = MEANS.get(key);
  return meant && meant !== "returnDate" ? questionAbout(meant, [], language).message : undefined;
}
