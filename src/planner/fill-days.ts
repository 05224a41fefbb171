import type { Clash } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import { withAskedHour } from "./asked-hours.ts";
import { clearOfBusy } from "./busy.ts";
import { type Candidate, costsOf } from "./candidate.ts";
import { HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { daytimeOf, type Frame, type Sojourn } from "./frames.ts";
import { type Keeping, keepingOf } from "./keeping.ts";
import { aboundsInFood, mealsAt, mealsNear } from "./meals.ts";
import { networkOf } from "./network.ts";
import { hoursOf, MEALS, type Meal } from "./opening.ts";
import { withLaterMorning } from "./pacing.ts";
import { pinnedStops } from "./pinned-stops.ts";
import { withRests } from "./rests.ts";
import { type DayLimits, Holiday, type Stop } from "./search/holiday.ts";
import { optimise } from "./search/optimise.ts";
import { Tour } from "./search/tour.ts";
import { shortlist } from "./shortlist.ts";
import { quantile } from "./sifting.ts";
import type { Town } from "./town.ts";
import { visitsTo } from "./visits.ts";
import { matches } from "./wishes.ts";

/** What one town's days leave to the next town's. */
export interface Carried {
  seen: Place[];
  /** The stops of a moving day that were made before leaving. */
  earlier: Candidate[];
  satisfaction: number[];
}

export interface FilledDay {
  frame: Frame;
  /** Each with its start, and the latest that the rest of the day allows, in minutes from midnight. */
  stops: { candidate: Candidate; start: number; latest: number }[];
}

const STEPS_A_DAY = 550;
const USUAL_GAIN = 70;
const bitOf = (meal: Meal | undefined) => (meal ? 1 << MEALS.indexOf(meal) : 0);

/** Numbers things in the order met. */
function numbering() {
  const numbers = new Map<unknown, number>();
  const of = (key: unknown) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  return { of, numbers };
}

function candidatesFor(context: Context, sojourn: Sojourn, frames: Frame[], seen: Place[]): Candidate[] {
  const { town, move } = sojourn;
  const { sights, foods } = shortlist(context, town, frames, seen);
  // On a long stay the lesser sights must still be worth leaving the hotel for.
  const marginal = town.sights[Math.min(town.sights.length - 1, 4 * frames.length)];
  const isScarce = town.sights.filter(({ dayTrip }) => !dayTrip).length < 5 * frames.length;
  const lift = Math.max(0, 75 - ((marginal && town.appeal.get(marginal)) ?? 0)) + (isScarce ? 90 : 0);
  const bases = frames.flatMap(({ from }) => from ?? []);
  const spots = new Set([
    ...bases,
    ...town.pins.map(({ place }) => place),
    ...sights.filter(({ dayTrip }) => dayTrip || !aboundsInFood(town)),
  ]);
  return [
    ...town.pins.flatMap((pinned) => pinnedStops(pinned, context, town)),
    ...[
      ...sights.flatMap((place) => withAskedHour(visitsTo(place, context, town, frames, lift), context.brief, town)),
      ...foods.flatMap((place) => mealsAt(place, context, town, frames)),
      ...[...spots].flatMap((site) => mealsNear(site, context, town, frames)),
    ].flatMap((stop) => withRests(stop, sojourn, frames)),
  ]
    .map((candidate) => (context.request.busy ? clearOfBusy(candidate, move) : candidate))
    .filter((candidate) => frames.some((frame) => candidate.starts(frame).length > 0));
}

function limitsOf(frame: Frame, earlier: Candidate[], sightsADay: number): DayLimits {
  const sightLimit = frame.sightLimit - earlier.filter(({ type, pin }) => type === "visit" && !pin).length;
  const share = Math.min(1, (daytimeOf(frame) + HOUR) / (8 * HOUR));
  return {
    meals: MEALS.reduce((bits, meal) => bits | (earlier.some((stop) => stop.meal === meal) ? 0 : bitOf(meal)), 0),
    fewestSights: Math.min(
      Math.floor((daytimeOf(frame) + 2 * HOUR) / (4 * HOUR)),
      Math.floor(sightsADay),
      frame.mostSights - 1,
      // Those who tire easily need nothing more after a trip.
      frame.dayTrip && frame.restMinutes > 0 ? 1 : sightLimit,
      sightLimit,
    ),
    sightLimit,
    mostSights: Math.ceil(frame.mostSights * (0.4 + 0.6 * share)),
    mostLoad: frame.mostSightMinutes,
    crowding: 15 / frame.mostSights,
  };
}

/** Whether the whole trip leaves so little daytime that a meal alone could fill it. Pins give a trip a point of their own. */
const isFleeting = ({ request }: Context, town: Town, frames: Frame[]): boolean =>
  request.destinations.length === 1 &&
  !request.pins?.length &&
  town.sights.length > 0 &&
  frames.every((frame) => frame.sightLimit > 0) &&
  frames.reduce((sum, frame) => sum + daytimeOf(frame), 0) < 7 * HOUR;

const anySight = ({ sights }: Town) => ({
  clash: { key: "days" } satisfies Clash,
  places: sights,
  isMetBy: ({ type }: Candidate) => type === "visit",
});

function dayOf(tour: Tour, route: number, frame: Frame, candidates: Candidate[]): FilledDay {
  const { travel, size } = tour.problem;
  const timed = (node: number, candidate: Candidate) => ({
    candidate,
    start: (tour.leaves[node] ?? 0) - candidate.minutes - candidate.restMinutes,
    latest: tour.latest[node] ?? 0,
  });
  const nodes = tour.stopsOf(route);
  const stops = nodes.flatMap((node) => (candidates[node] ? timed(node, candidates[node]) : []));
  const waitBefore = (index: number) => {
    const [from = 0, to = 0] = nodes.slice(index - 1);
    return (stops[index]?.start ?? 0) - (tour.leaves[from] ?? 0) - (travel[from * size + to] ?? 0);
  };
  return withLaterMorning({ frame, stops }, waitBefore);
}

/** The days of the plan before, if every stop still fits and no meal could be added. */
function daysAsBefore(
  context: Context,
  sojourn: Sojourn,
  frames: Frame[],
  { candidates, routes }: Keeping,
  limits: DayLimits[],
): FilledDay[] | undefined {
  const old = routes.map((route) => route.flatMap((node) => candidates[node] ?? []));
  const isFed = frames.every((frame, route) => {
    const owed = old[route]?.reduce((bits, { meal }) => bits & ~bitOf(meal), limits[route]?.meals ?? 0) ?? 0;
    return !candidates.some((each) => bitOf(each.meal) & owed && each.starts(frame).length > 0);
  });
  if (!isFed) return undefined;
  const kept = candidates.filter((each) => each.pin || old.some((stops) => stops.includes(each)));
  const tour = new Tour(networkOf(context, sojourn, frames, kept).problem);
  tour.reset(old.map((stops) => stops.map((each) => kept.indexOf(each))));
  const fits = old.every((stops, route) => tour.length[route] === stops.length);
  return fits ? frames.map((frame, route) => dayOf(tour, route, frame, kept)) : undefined;
}

/** Chooses and orders a town's sights and meals. `unmet` holds the hard wishes for which no room was found. */
export function fillDays(
  context: Context,
  sojourn: Sojourn,
  frames: Frame[],
  budget: number,
  carried: Carried,
): { days: FilledDay[]; unmet: Clash[] } {
  const { purse, party, request, habit, fairness, brief } = context;
  const { town } = sojourn;
  const keeping = keepingOf(context, sojourn, frames, candidatesFor(context, sojourn, frames, carried.seen));
  const { candidates } = keeping;
  const duties = [
    ...town.includes
      .filter(({ kind }) => kind !== "stay")
      .map((wish) => ({
        clash: { key: "include", wish } satisfies Clash,
        places: [...town.sights, ...town.foods].filter((place) => matches(wish, place)),
        isMetBy: (each: Candidate) => !each.isPlaceless && matches(wish, each.site),
      })),
    ...town.pins.map(({ pin, place }) => ({
      clash: { key: "pins", pin } satisfies Clash,
      places: [place],
      isMetBy: (each: Candidate) => each.pin === pin,
    })),
    ...(isFleeting(context, town, frames) && !habit.local ? [anySight(town)] : []),
  ];
  const unmetIn = (days: FilledDay[]) =>
    duties.filter((duty) => !days.some((day) => day.stops.some(({ candidate }) => duty.isMetBy(candidate))));
  const sightsADay = town.sights.length / frames.length;
  const limits = frames.map((frame, route) => limitsOf(frame, route === 0 ? carried.earlier : [], sightsADay));
  const asBefore = keeping.isUntouched && daysAsBefore(context, sojourn, frames, keeping, limits);
  if (asBefore && unmetIn(asBefore).length === 0) return { days: asBefore, unmet: [] };

  const mealPrice = town.mealPrice * party.people;
  const mealCap = request.maxMealPerPerson && purse.minor(request.maxMealPerPerson) * party.people;
  const [groups, subjects] = [numbering(), numbering()];
  const stops = candidates.map((each): Stop => {
    const isMeal = each.type === "meal";
    const { ticket, bill } = costsOf(each, purse);
    // A meal with no price is not free, so something is kept back for it.
    const food = bill ?? (each.meal ? Math.round(0.6 * mealPrice) : 0);
    return {
      group: groups.of(each.pin ?? (each.isPlaceless ? each : each.site)),
      meal: bitOf(each.meal),
      load: isMeal ? 0 : each.minutes,
      isPinned: each.pin !== undefined,
      cost: (purse.covers("sights") ? ticket : 0) + (purse.covers("meals") ? food : 0),
      excess: mealCap && bill !== undefined && !(isMeal && each.pin?.booked) ? bill - mealCap : 0,
      subject: each.subject === undefined ? -1 : subjects.of(each.subject.name),
      dullInDay: each.subject?.inDay ?? 0,
      dullInStay: each.subject?.inStay ?? 0,
      circuit: each.circuit?.index ?? -1,
      step: each.circuit?.step ?? 0,
      duties: duties.flatMap((duty, index) => (duty.isMetBy(each) ? [index] : [])),
      shares: each.isPlaceless ? [] : fairness.shares(each.site),
    };
  });

  const worth = new Float64Array(frames.length * stops.length);
  frames.forEach((frame, route) => {
    candidates.forEach((each, index) => {
      const shared =
        (stops[index]?.shares ?? []).reduce((sum, share) => sum + share, 0) / Math.max(1, fairness.members);
      worth[route * stops.length + index] =
        each.worth(frame) + fairness.meanWeight * shared + keeping.hold(each, route);
    });
  });

  const { problem, siteOf, sites, tolls, fares } = networkOf(context, sojourn, frames, candidates);
  if (!purse.covers("local")) fares.fill(0);
  // A spread here would give each town's terms another shape, and V8 would then run the search a fifth slower.
  const objective = new Holiday({
    siteOf,
    sites,
    tolls,
    fares,
    stops,
    worth,
    // A local change that costs too much is made again as a change to the whole trip.
    budget: habit.local && !habit.local.isOpen.includes(true) ? Number.POSITIVE_INFINITY : budget,
    mealPrice,
    need: Math.max(1, context.thrift / 8),
    subjects: subjects.numbers.size,
    circuits: town.city.circuits?.length ?? 0,
    duties: duties.length,
    days: limits,
    mealReserve:
      quantile(
        stops.filter(({ load }) => load === 0).map(({ cost }) => cost),
        0.15,
      ) ?? 0,
    satisfaction: carried.satisfaction,
    leastWeight: fairness.leastWeight,
  });
  const steps = context.effort * STEPS_A_DAY * (Math.min(frames.length, 8) + 1) * (fairness.members > 1 ? 2 : 1);
  const found = optimise(problem, objective, {
    seed: brief.attempt ?? 0,
    progress: (done) => done / steps,
    usualGain: USUAL_GAIN * (fairness.members > 0 ? 2 : 1),
    start: keeping.routes,
  });

  const before = new Tour(problem);
  before.reset(keeping.routes);
  const days = frames.map((frame, route) => dayOf(keeping.choose(found, before, route), route, frame, candidates));
  const unmet = unmetIn(days).map(({ clash, places, isMetBy }): Clash => {
    const isShut =
      "pin" in clash
        ? !candidates.some(isMetBy)
        : places.every((place) => frames.every((frame) => hoursOf(place, town, frame).length === 0));
    return isShut ? { ...clash, cause: "closed" } : clash;
  });
  return { days, unmet };
}
