import { z } from "zod";
import { itemsOf, type Plan } from "./plan.ts";

/** The ways in which newer facts can better a plan. `choice` is other sights, where `sights` is more of them. */
export const Gain = z.enum(["journeys", "sights", "choice", "restaurants", "hotel", "lines"]);
export type Gain = z.infer<typeof Gain>;

/** One sight that comes or goes is no reason to trouble anyone. */
const WORTH_TELLING = 2;

export function gainsOver(before: Plan, after: Plan): Gain[] {
  const rise = (count: (days: Plan["days"]) => number) => count(after.days) - count(before.days);
  const planned = new Set(itemsOf(before.days, "visit").map(({ place }) => place.id));
  const names = new Set(itemsOf(before.days, "visit").map(({ place }) => place.name));
  const fresh = itemsOf(after.days, "visit").filter(({ place }) => !planned.has(place.id) && !names.has(place.name));
  const moreSights = rise((days) => itemsOf(days, "visit").length) >= WORTH_TELLING;
  const gains: Record<Gain, boolean> = {
    journeys: rise((days) => itemsOf(days, "journey").filter(({ service }) => service).length) > 0,
    sights: moreSights,
    choice: !moreSights && fresh.length >= WORTH_TELLING,
    restaurants:
      rise((days) => itemsOf(days, "meal").filter(({ place }) => place?.kind === "food").length) >= WORTH_TELLING,
    hotel: rise((days) => Number(itemsOf(days, "stay").some(({ place }) => !place.tags.includes("area")))) > 0,
    lines: rise((days) => Number(itemsOf(days, "transfer").some(({ rides }) => rides))) > 0,
  };
  return Gain.options.filter((gain) => gains[gain]);
}
