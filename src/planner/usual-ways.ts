import type { Link } from "../trip/city.ts";
import type { IntercityMode } from "../trip/journey.ts";
import { type Money, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import type { ItemOf } from "../trip/plan.ts";
import { HOUR } from "./clock.ts";
import { type Context, thriftFor } from "./context.ts";
import { estimates, stationFor, type Terminus } from "./estimates.ts";
import { centreOf } from "./town.ts";

/** A way between two cities that has no timetable. */
export type Way = Pick<ItemOf<"journey">, "mode" | "from" | "to" | "cost" | "usual" | "via"> & {
  minutes: number;
  /** A sleeper's hour of leaving. */
  sleeperAt?: string;
};

/** A longer ride takes the whole day. */
const DAY_LONG_MINUTES = 8 * HOUR;

/** A sleeper is for those who ask, those who must save, and those who would otherwise lose a day. */
function takesSleeper(context: Context, byDay: Link[]): boolean {
  const isThrifty = context.party.level === "budget" || thriftFor(context, "intercity") > 1;
  return context.request.sleeper ?? (isThrifty || byDay.every(({ minutes }) => minutes > DAY_LONG_MINUTES));
}

const has = ({ stations }: Terminus, mode: IntercityMode) => stations.some(({ tags }) => tags.includes(mode));

const stationAt = (end: Terminus, mode: IntercityMode, named?: string): Place =>
  mode === "car"
    ? centreOf(end.city, "station")
    : (end.stations.find(({ name }) => name === named) ?? stationFor(end, mode));

/** The atlas's usual journeys, which are all that there is unless another mode is asked for; else guesses from the distance. */
export function waysBetween(context: Context, from: Terminus, to: Terminus, asked?: IntercityMode[]): Way[] {
  const { brief, party } = context;
  const forAll = (fare: Money | undefined, count = party.people) => (fare ? times(fare, count) : null);
  const links = (from.city.links ?? []).filter(
    (link) => link.to === to.city.name && (asked?.includes(link.mode) ?? true),
  );
  // Nobody has a car unless they say so, or nothing else goes there.
  const isDriving = asked?.includes("car") || links.every(({ mode }) => mode === "car");
  const open = links.filter(({ mode }) => mode !== "car" || isDriving);
  const byDay = open.filter(({ sleeper }) => !sleeper);
  const known = (takesSleeper(context, byDay) ? open : byDay).map(
    ({ mode, minutes, fare, leavesFrom, arrivesAt, via, sleeper }): Way => ({
      mode,
      minutes,
      from: stationAt(from, mode, leavesFrom),
      to: stationAt(to, mode, arrivesAt),
      cost: forAll(fare, mode === "car" ? Math.ceil(party.people / 4) : undefined),
      usual: true,
      ...(via && { via }),
      ...(sleeper && { sleeperAt: sleeper }),
    }),
  );
  if (known.length > 0) return known;

  const guess = (modes?: IntercityMode[]) => estimates(from, to, brief.rates, party.people, modes);
  const hasRail = has(from, "train") && has(to, "train");
  const isThrifty = thriftFor(context, "intercity") > 5;
  const usual = guess(asked);
  // However slow, a train is how people with little money cross their own country.
  const takesSlowTrain = !asked && isThrifty && hasRail && from.city.country === to.city.country;
  const guesses =
    takesSlowTrain && !usual.some(({ mode }) => mode === "train") ? [...usual, ...guess(["train"])] : usual;
  const lacksAirport = [from, to].some((end) => end.stations.length > 0 && !has(end, "flight"));
  const isDoubtful = (mode: IntercityMode) =>
    mode === "bus" ? hasRail && guesses.some((each) => each.mode === "train") : mode === "flight" && lacksAirport;
  const likely = guesses.filter(({ mode }) => !isDoubtful(mode));
  return (likely.length > 0 ? likely : guesses).map(({ mode, minutes, price }) => ({
    mode,
    minutes,
    from: stationAt(from, mode),
    to: stationAt(to, mode),
    cost: forAll(price),
  }));
}
