import type { Clash } from "../trip/brief.ts";
import { costFor } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import { type Day, type Item, type ItemOf, isMainMeal, itemsOf, type Plan } from "../trip/plan.ts";
import { addDays } from "../trip/time.ts";
import { costsOf } from "./candidate.ts";
import { HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { withDayTrips, withPrivateCars } from "./day-trips.ts";
import { sunsetOf } from "./daylight.ts";
import { lightMeal, mealsOnTheWay, withMissingMeals } from "./extra-meals.ts";
import { type Carried, type FilledDay, fillDays } from "./fill-days.ts";
import { type Frame, framesOf, luggageMoves, nightsOf, type Sojourn } from "./frames.ts";
import { restingStint, withFreeTime } from "./free-time.ts";
import { type Commute, chooseNights, unkeptHotel } from "./hotels.ts";
import { chooseJourneys, type Stint } from "./journeys.ts";
import { keptMover } from "./keeping.ts";
import { fareOf, modesIn } from "./moves.ts";
import { withOddHours } from "./odd-hours.ts";
import { evenlyPaced, withEarlyStarts, withLateSunsets, withLieIns } from "./pacing.ts";
import type { Passage } from "./passages.ts";
import type { Share } from "./route.ts";
import { writeSojourn } from "./timeline.ts";
import { matches } from "./wishes.ts";

/** A trip's journeys, hotels and empty days. */
export interface Skeleton {
  parts: { sojourn: Sojourn; frames: Frame[] }[];
  /** Each is had only if the day has no other such meal. */
  onTheWay: ItemOf<"meal">[];
  /** What they cost, and the price of one ordinary meal for the party on each day. */
  fixedCost: number;
  mealADay: number;
  /** The tickets of the best sight for each day, and the fares of the day trips. */
  highlights: number;
}

/** Days begin and end near the most wanted sights, and the stay at the stations. */
function commutesOf({ isPressed }: Context, { town }: Stint, nights: number, stations: Commute["place"][]): Commute[] {
  const sights = [
    ...town.pins.map(({ place }) => place),
    ...town.mustSees,
    ...town.sights.slice(0, isPressed ? 1 : Math.min(24, 4 * nights + 6)),
  ].filter(({ dayTrip }) => !dayTrip);
  const places = sights.length > 0 ? sights : town.foods.slice(0, 10);
  return [
    ...places.map((place) => ({ place, trips: (2.5 * (nights + 1)) / places.length })),
    ...stations.map((place) => ({ place, trips: 1 })),
  ];
}

function highlightsCost({ purse }: Context, { town, move }: Sojourn, frames: Frame[]): number {
  const best = town.sights
    .filter(({ dayTrip }) => !dayTrip || frames.some((frame) => frame.dayTrip === dayTrip))
    .slice(0, frames.length);
  const tickets = purse.covers("sights") ? best.map(purse.ticket) : [];
  const fares = frames.flatMap(({ from, dayTrip }) => {
    const sight = dayTrip && town.sights.find((place) => place.dayTrip === dayTrip);
    const way = from && sight && purse.covers("local") && move(from, sight);
    return way ? [fareOf(way, town.city), fareOf(way, town.city)] : [];
  });
  return [...tickets, ...fares].reduce((sum, cost) => sum + (purse.count(cost) ?? 0), 0);
}

export function skeletonOf(context: Context, shares: Share[]): Skeleton | Clash {
  const { purse, party, request } = context;
  const stints = shares.map((share) => {
    const town = withPrivateCars(context, share.town);
    const modes = request.local ?? modesIn(town.city, party);
    return { ...share, town, move: keptMover({ ...context, party: { ...party, modes } }, town) };
  });
  const passages = chooseJourneys(context, stints);
  if (!Array.isArray(passages)) return passages;
  const costs = purse.covers("intercity") ? passages.map((passage) => passage?.item.cost) : [];
  const parts: Skeleton["parts"] = [];
  const onTheWay = passages.flatMap((passage, index) => {
    const [before, after] = [stints[index - 1], stints[index]];
    const town = (after ?? before)?.town;
    return town ? mealsOnTheWay(context, passage, town, before ? (after ? undefined : "to") : "from") : [];
  });
  if (purse.covers("meals")) costs.push(...onTheWay.map(({ cost }) => cost));
  const taken: Place[] = [];
  let mealADay = 0;
  let highlights = 0;
  for (const [index, stint] of stints.entries()) {
    const { town } = stint;
    const [arrival, departure] = [passages[index], passages[index + 1]];
    const stations = [arrival?.to, departure?.from].filter((station) => station !== undefined);
    const nightDays = nightsOf(context, town, arrival, departure);
    const nights = chooseNights(context, stint, nightDays, commutesOf(context, stint, nightDays.length, stations));
    const wish = town.includes.find(({ kind }) => kind === "stay");
    if (!nights?.length && wish) return { key: "include", wish };
    if (!nights) return { key: "stay" };
    const sojourn = { ...stint, arrival, departure, nights };
    const frames = framesOf(context, sojourn);
    if (!frames) return { key: "days" };
    const wishedLater = stints
      .slice(index + 1)
      .flatMap(({ town }) => [...town.mustSees, ...town.pins.map(({ place }) => place)]);
    const days = withDayTrips(context, sojourn, frames, [...taken, ...wishedLater.filter(({ dayTrip }) => dayTrip)]);
    taken.push(
      ...town.sights.filter((place) => place.dayTrip && days.some(({ dayTrip }) => dayTrip === place.dayTrip)),
    );
    const paced = withEarlyStarts(context, town, evenlyPaced(town, days));
    const late = withOddHours(context, sojourn, withLateSunsets(context, sojourn, paced));
    const stretched = withFreeTime(context, town, late, stint === restingStint(stints));
    parts.push({
      sojourn,
      frames: context.isPressed || context.habit.local ? stretched : withLieIns(context, stretched),
    });
    if (purse.covers("meals")) costs.push(...nights.map(() => lightMeal(context, town)));
    if (purse.covers("stays")) costs.push(...nights.map(({ item }) => item.cost));
    if (purse.covers("local"))
      costs.push(...luggageMoves(sojourn, frames).map((move) => move && fareOf(move, town.city)));
    highlights += highlightsCost(context, sojourn, days);
    mealADay += town.mealPrice * party.people * stint.days;
  }
  const nights = parts.flatMap(({ sojourn }) => sojourn.nights);
  const pin = unkeptHotel(context, nights);
  if (pin) return { key: "pins", pin };
  const hasTimeInTown = parts.some(({ frames }) =>
    frames.some(({ startAt, backBy }) => Math.min(backBy, 22 * HOUR) - startAt >= 2 * HOUR),
  );
  if (!hasTimeInTown) return { key: "days" };
  return {
    parts,
    onTheWay,
    mealADay,
    highlights,
    fixedCost: costs.reduce((sum, cost) => sum + (purse.count(cost) ?? 0), 0),
  };
}

function daysOf(context: Context, { parts, onTheWay }: Skeleton, filled: FilledDay[][]): Day[] {
  const { request, purse } = context;
  const itemsByDay = Array.from({ length: request.days }, (): Item[] => []);
  const list = (passage: Passage | undefined) => passage && itemsByDay[passage.day]?.push(passage.item);
  list(parts[0]?.sojourn.arrival);
  parts.forEach(({ sojourn }, index) => {
    writeSojourn(sojourn, filled[index] ?? [], itemsByDay, {
      isOnBudget: Number.isFinite(purse.most),
      breakfast: lightMeal(context, sojourn.town),
    });
    list(sojourn.departure);
  });
  return itemsByDay.map((items, day) => {
    const date = addDays(request.startDate, day);
    const part = parts.findLast(({ sojourn }) => sojourn.firstDay <= day);
    const town = part?.sojourn.town;
    const facts = town?.facts;
    const frame = part?.frames.find((each) => each.day === day);
    const hasSunset = items.some((item) => item.type === "visit" && item.place.tags.includes("sunset"));
    const sunset = town && frame && hasSunset && town.clock.iso(frame.midnight + sunsetOf(frame)).slice(11, 16);
    const dayTrip = items.flatMap((item) => (item.type === "visit" && item.place.dayTrip) || [])[0];
    const weather = facts?.weather.find((each) => each.date === date);
    const holiday = facts?.holidays.find((each) => each.date === date)?.name;
    return {
      date,
      city: facts?.city.name ?? "",
      ...(dayTrip && { dayTrip }),
      ...(weather && { weather }),
      ...(holiday && { holiday }),
      ...(sunset && { sunset }),
      items: town ? withMissingMeals(context, town, day, items, onTheWay) : items,
    };
  });
}

export function planOf({ request, purse, brief: { rates } }: Context, days: Day[]): Plan {
  const costs = days.flatMap(({ items }) => items.map(({ cost }) => cost));
  const counted = costs.map(purse.count);
  const currencies = new Set([request.currency, ...costs.map((cost) => cost?.currency)]);
  return {
    request,
    days,
    total: {
      minor: counted.reduce((sum: number, cost) => sum + (cost ?? 0), 0),
      currency: request.currency,
      unknown: counted.filter((cost) => cost === undefined).length,
    },
    rates: {
      ...rates,
      perEuro: Object.fromEntries(Object.entries(rates.perEuro).filter(([currency]) => currencies.has(currency))),
    },
    omitted: [],
  };
}

/** Fills the towns in turn, each with its share of the money left. The plan may be over the budget. */
export function flesh(context: Context, skeleton: Skeleton): { plan: Plan; unmet: Clash[] } {
  const { purse, party, request, fairness } = context;
  const carried: Carried = { seen: [], earlier: [], satisfaction: new Array(fairness.members).fill(0) };
  const unmet: Clash[] = [];
  let money = purse.most - skeleton.fixedCost;
  let mealsAhead = skeleton.mealADay;
  const committed = skeleton.parts.map(({ sojourn: { town } }) => {
    const named = [...town.sights, ...town.foods].filter((place) =>
      town.includes.some((wish) => "name" in wish && matches(wish, place)),
    );
    const costs = [
      ...named.map(purse.ticket),
      ...town.pins.map(({ pin, place }) => costFor(pin, party.people) ?? purse.ticket(place)),
    ];
    return costs.reduce((sum, cost) => sum + (purse.count(cost) ?? 0), 0);
  });

  const filled = skeleton.parts.map(({ sojourn, frames }, index) => {
    const { town, move } = sojourn;
    const meals = town.mealPrice * party.people * sojourn.days;
    const uncommitted = money - committed.slice(index).reduce((sum, cost) => sum + cost, 0);
    const result = fillDays(
      context,
      sojourn,
      frames,
      (committed[index] ?? 0) + (uncommitted * meals) / mealsAhead,
      carried,
    );
    mealsAhead -= meals;
    unmet.push(...result.unmet);
    for (const { frame, stops } of result.days) {
      const sites = [
        frame.from,
        ...stops.flatMap(({ candidate }) => [candidate.site, candidate.restsAt]),
        frame.to,
      ].filter((site) => site !== undefined);
      const moves = sites.slice(1).map((site, at) => move(sites[at] ?? site, site));
      for (const way of purse.covers("local") ? moves : []) money -= purse.count(way && fareOf(way, town.city)) ?? 0;
      for (const { candidate } of stops) {
        const { ticket, bill = 0 } = costsOf(candidate, purse);
        money -= (purse.covers("sights") ? ticket : 0) + (purse.covers("meals") ? bill : 0);
        if (candidate.isPlaceless) continue;
        carried.seen.push(candidate.site);
        carried.satisfaction = fairness
          .shares(candidate.site)
          .map((share, member) => share + (carried.satisfaction[member] ?? 0));
      }
    }
    const isMovingOn = skeleton.parts[index + 1]?.frames[0]?.day === frames.at(-1)?.day;
    carried.earlier = isMovingOn ? (result.days.at(-1)?.stops.map(({ candidate }) => candidate) ?? []) : [];
    return result.days;
  });

  const plan = planOf(context, daysOf(context, skeleton, filled));
  const meals = itemsOf(plan.days, "meal")
    .filter(isMainMeal)
    .flatMap(({ cost, paid }) => (paid ? [] : (purse.count(cost) ?? [])));
  const cap = request.maxMealPerPerson && purse.minor(request.maxMealPerPerson) * party.people;
  if (cap && meals.reduce((sum, cost) => sum + cost - cap, 0) > 0) unmet.push({ key: "maxMealPerPerson" });
  return { plan, unmet };
}
