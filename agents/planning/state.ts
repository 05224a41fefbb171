import { Annotation } from "@langchain/langgraph/web";
import type { Call } from "../../src/specialists/contract.ts";
import type { PlanAnswer, PlanOrder } from "../../src/specialists/plan-trip.ts";
import type { Brief, Conflict } from "../../src/trip/brief.ts";
import type { City } from "../../src/trip/city.ts";
import type { CityFacts, Credit, Facts, Gap } from "../../src/trip/facts.ts";
import type { Departure } from "../../src/trip/journey.ts";
import type { MemberWishes, PrivateLimit } from "../../src/trip/member.ts";
import type { Rates } from "../../src/trip/money.ts";
import type { Place } from "../../src/trip/place.ts";
import type { Plan } from "../../src/trip/plan.ts";
import type { Underway } from "../../src/trip/progress.ts";
import type { SettledRequest } from "../../src/trip/request.ts";
import type { Assumption } from "../../src/trip/trip.ts";
import type { PlanningTeam } from "./team.ts";

const gathered = <Value>() => Annotation<Value[]>({ reducer: (all, more) => all.concat(more), default: () => [] });

const byCity = <Value>() =>
  Annotation<Record<string, Value>>({ reducer: (all, more) => ({ ...all, ...more }), default: () => ({}) });

export const PlanningState = Annotation.Root({
  order: Annotation<PlanOrder>,
  request: Annotation<SettledRequest>,
  today: Annotation<string>,
  assumed: Annotation<Assumption[]>,
  cities: Annotation<City[]>,
  origin: Annotation<Facts["origin"]>,

  places: byCity<Place[]>(),
  /** Found by name, because a wish or a booking named them. */
  located: gathered<{ city: string; place: Place }>(),
  calendar: byCity<Pick<CityFacts, "weather" | "holidays">>(),
  travel: byCity<CityFacts["travel"]>(),
  lines: byCity<CityFacts["lines"]>(),
  departures: Annotation<Departure[]>,
  rates: Annotation<Rates>,
  members: Annotation<MemberWishes[] | undefined>,
  scores: Annotation<Record<string, number> | undefined>,
  suited: Annotation<Brief["suited"]>,
  tasteTimes: Annotation<Brief["tasteTimes"]>,
  unmatched: gathered<string>(),
  gaps: gathered<Gap>(),
  credits: gathered<Credit>(),

  /** Unset until the first draft's legs have been routed. */
  routed: Annotation<"longer" | "as planned" | undefined>,
  attempt: Annotation<number>,
  isForToday: Annotation<boolean | undefined>,
  setsOutFromMs: Annotation<number | undefined>,
  underway: Annotation<Underway | undefined>,
  draft: Annotation<{ plan: Plan; keptLimits: PrivateLimit[]; unkeptLimits: Conflict[] }>,
  answer: Annotation<PlanAnswer | undefined>,
});

export type State = typeof PlanningState.State;
export type Update = typeof PlanningState.Update;

/** What a step works with beside the state. None of it is checkpointed. */
export interface Run {
  team: PlanningTeam;
  call: Call;
  /** From `performance.now()`. */
  startedMs: number;
}
