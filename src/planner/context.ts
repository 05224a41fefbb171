import type { Brief } from "../trip/brief.ts";
import type { Category, SettledRequest } from "../trip/request.ts";
import type { Fairness } from "./fairness.ts";
import type { Habit } from "./habit.ts";
import type { Party } from "./party.ts";
import type { Purse } from "./purse.ts";
import type { Town } from "./town.ts";

/** What every step of one attempt at a trip knows. */
export interface Context {
  brief: Brief;
  request: SettledRequest;
  party: Party;
  purse: Purse;
  habit: Habit;
  fairness: Fairness;
  /** How much more than usual money weighs. It is raised until the trip fits the budget. */
  thrift: number;
  /** The same for journeys and rooms, which are saved on first. */
  fixedThrift?: number;
  /** Set for a second try, in which comfort and all else give way to the hard wishes. */
  isPressed?: boolean;
  /** How much more again it weighs for one thing, which has a cap of its own. */
  strain?: Partial<Record<Category, number>>;
  /** The share of the usual search that is made. */
  effort: number;
}

const POINTS_FOR_A_MEAL_PRICE = { budget: 30, mid: 11, luxury: 1.5 };

/** The points that one minor unit of the party's money is worth in a town. */
export function pointsPerCoin(context: Context, town: Town, category: Category = "local"): number {
  const { party } = context;
  return (
    (POINTS_FOR_A_MEAL_PRICE[category === "meals" ? party.mealLevel : party.level] * thriftFor(context, category)) /
    (town.mealPrice * party.people)
  );
}

/** Nothing is saved on what the budget leaves out. */
export function thriftFor({ purse, thrift, fixedThrift = thrift, strain }: Context, category: Category): number {
  const usual = category === "intercity" || category === "stays" ? fixedThrift : thrift;
  return (purse.covers(category) ? usual : 1) * (strain?.[category] ?? 1);
}
