import { z } from "zod";
import { suits } from "../planner/wishes.ts";
import { PrivateLimit } from "../trip/member.ts";
import { convert, type Money, type Rates } from "../trip/money.ts";
import { itemsOf, type Plan } from "../trip/plan.ts";
import { fareOf, type Route } from "./journeys.ts";

export const Limit = PrivateLimit.omit({ owner: true });
export type Limit = z.infer<typeof Limit>;

export const Breach = z.enum(["ceiling", "diet", "wheelchair"]);
export type Breach = z.infer<typeof Breach>;

/** A ceiling covers its owner's own journeys too, so the shared plan may have only what they leave. */
export function lessJourneys(limit: Limit, route: Route | undefined, rates: Rates): Limit {
  const { ceiling } = limit;
  const fare = ceiling && route && fareOf(route, ceiling.currency, rates);
  return fare ? { ...limit, ceiling: { ...fare, minor: Math.max(1, ceiling.minor - fare.minor) } } : limit;
}

/** The parts of a limit that a plan does not keep. `cost` is what the trip comes to for the limit's owner. */
export function breachesOf({ ceiling, diet = [], wheelchair = false }: Limit, plan: Plan, cost: Money, rates: Rates) {
  const places = itemsOf(plan.days, "visit", "meal", "stay").flatMap(({ place }) => place ?? []);
  const broken: Record<Breach, boolean> = {
    ceiling: ceiling !== undefined && (convert(cost, ceiling.currency, rates)?.minor ?? 0) > ceiling.minor,
    diet: places.some((place) => !suits(place, { wheelchair: false, diets: diet })),
    wheelchair: places.some((place) => !suits(place, { wheelchair, diets: [] })),
  };
  return Breach.options.filter((part) => broken[part]);
}
