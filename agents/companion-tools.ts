import { z } from "zod";
import type { Card } from "../src/chat/card.ts";
import { linesOf, textOf, webAddress } from "../src/chat/lines.ts";
import { dayCard } from "../src/render/cards/day-card.ts";
import { namesOf } from "../src/sources/names.ts";
import type { askCompanion } from "../src/specialists/companion.ts";
import type { Call, Specialist } from "../src/specialists/contract.ts";
import { Traveller } from "../src/specialists/guide.ts";
import { Money } from "../src/trip/money.ts";
import type { Trip } from "../src/trip/trip.ts";
import { readDate } from "../src/understand/values.ts";
import { formatMoney } from "../src/wording/format.ts";
import { nameKey } from "../src/world/fold.ts";
import type { Tool } from "./model/model.ts";

type Asked = z.infer<typeof askCompanion.input>;

/** Inputs that code gives or leaves out. The calendar is among them. */
const NOT_THE_MODELS = new Set(
  "plan traveller startDate endDate month days date untilDate returnDate offerId people seatClass highSpeed".split(" "),
);
/** Parts of a result that tell a model nothing. */
const NOISE = new Set("id lat lon names aliases rank wikidata credits source kind status placeId remarks".split(" "));
const ADDRESS_KEYS = new Set(["url", "page", "searchUrl"]);

export const cardText = (card: Card): string =>
  linesOf({ ...card, footer: [] })
    .map((line) => line.map(textOf).join(""))
    .filter(Boolean)
    .join("\n");

function dayTool(trip: Trip, { language }: Call): Tool<{ day: number }> {
  return {
    name: "trip_day",
    description: "Gives one day of the trip, counted from 1: its stops, times, transport and costs.",
    input: z.object({ day: z.coerce.number().int().min(1).max(trip.plan.days.length) }),
    run: async ({ day }) => cardText(dayCard(trip, day - 1, language, [])),
  };
}

function suppliedFor({ question, today, trip }: Asked, city: unknown) {
  const date = readDate(question, today);
  const visited = trip?.cities.slice(0, trip.plan.request.destinations.length) ?? [];
  const isOnTrip = visited.flatMap(namesOf).some((name) => nameKey(name) === nameKey(String(city)));
  return {
    date,
    startDate: date,
    ...(trip && isOnTrip && { plan: trip.plan, traveller: Traveller.parse(trip.plan.request) }),
  };
}

/**
 * The specialists as tools, from their contracts. `links` gathers the addresses that their results hold as such: one
 * that a web page merely mentions in its text is not among them.
 */
export function toolsFor(specialists: Specialist[], asked: Asked, call: Call): { tools: Tool[]; links: Set<string> } {
  const links = new Set<string>();
  function brief(key: string, value: unknown) {
    if (ADDRESS_KEYS.has(key) && typeof value === "string" && webAddress(value)) links.add(value);
    if (NOISE.has(key)) return undefined;
    if (key === "why") return z.record(z.string(), z.string()).safeParse(value).data?.[call.language];
    const money = Money.safeParse(value).data;
    return money ? formatMoney(money, call.language) : value;
  }

  const tools = specialists.flatMap(({ name, description, input, run }): Tool<Record<string, unknown>>[] => {
    if (!(input instanceof z.ZodObject)) return [];
    const own = Object.entries(input.shape).filter(([key]) => !NOT_THE_MODELS.has(key));
    async function ask(given: Record<string, unknown>): Promise<string> {
      try {
        const whole = input.parse({ ...given, ...suppliedFor(asked, given.city) });
        const result = z.looseObject({}).parse(await run(whole, { ...call, progress() {} }));
        // A long result loses its end, so its caveats go first.
        return JSON.stringify({ caveats: result.caveats, ...result }, brief);
      } catch {
        call.signal.throwIfAborted();
        return "The tool failed.";
      }
    }
    return [{ name, description, input: z.object(Object.fromEntries(own)), run: ask }];
  });
  return { tools: asked.trip ? [dayTool(asked.trip, call), ...tools] : tools, links };
}
