import type { Money } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import type { ItemOf } from "../trip/plan.ts";
import type { Window } from "../trip/time.ts";
import type { Frame } from "./frames.ts";
import type { Meal } from "./opening.ts";
import type { Purse } from "./purse.ts";
import type { StopPin } from "./town.ts";

/** One way to make a stop. A place may have several, of which the search takes one at most. */
export interface Candidate {
  type: "visit" | "meal";
  /** Where it is. A meal with no real place is had near another stop. */
  site: Place;
  isPlaceless?: boolean;
  /** The meal that it is, or that is eaten during it. */
  meal?: Meal;
  /** The price of a meal that is eaten during a visit. */
  mealCost?: Money | null;
  minutes: number;
  /** How long before it begins the party must be there. */
  leadMinutes?: number;
  /** After it, and with the way to `restsAt` where the rest is not taken on the spot. */
  restMinutes: number;
  restsAt?: Place;
  restNeed?: ItemOf<"free">["need"];
  cost: Money | null;
  pin?: StopPin;
  /** What each other stop with the same subject takes from its worth: one that day, and one in the whole stay. */
  subject?: { name: string; inDay: number; inStay: number };
  /** Which of the city's circuits it is on, and how far along. */
  circuit?: { index: number; step: number };
  /** When it may begin on a day, and what it is worth then. */
  starts(frame: Frame): Window[];
  worth(frame: Frame): number;
}

/** What admission costs, and what the meal does where that is known. */
export const costsOf = ({ type, cost, mealCost }: Candidate, purse: Purse) => ({
  ticket: type === "meal" ? 0 : (purse.count(cost) ?? 0),
  bill: purse.count(type === "meal" ? cost : mealCost),
});
