import type { Point } from "../trip/geo.ts";
import { isSamePlace, type Place } from "../trip/place.ts";
import { enjoyment } from "./appeal.ts";
import { type Context, pointsPerCoin } from "./context.ts";
import type { Frame } from "./frames.ts";
import { mealAppeal } from "./meals.ts";
import { dayTripOf } from "./moves.ts";
import { hoursOf } from "./opening.ts";
import { bestFew, roughDistances } from "./sifting.ts";
import type { Town } from "./town.ts";
import { matches } from "./wishes.ts";

// The search sees a shortlist whose size follows the length of the stay, so a large city takes little longer than a small one.

const FOR_EACH_TAG_WISH = 6;

export function shortlist(
  context: Context,
  town: Town,
  frames: Frame[],
  seen: readonly Place[],
): { sights: Place[]; foods: Place[] } {
  const { brief, habit, purse, request, party } = context;
  const days = frames.length;
  const roughKm = roughDistances(town.city);
  const bases = [...new Set(frames.flatMap(({ from, to }) => [from, to]))].filter((base) => base !== undefined);
  const base = bases[0] ?? town.city;
  const pinned = new Set(town.pins.map(({ place }) => place.id));
  const kept = new Set(frames.flatMap(({ day }) => habit.stops[day] ?? []).map(({ place }) => place?.id));
  const isSeen = (place: Place) => seen.some((other) => isSamePlace(place, other));
  const isAvailable = (place: Place) => {
    const trip = dayTripOf(place, town.city)?.id;
    return !isSeen(place) && !pinned.has(place.id) && (!trip || frames.some(({ dayTrip }) => dayTrip === trip));
  };
  const perCoin = pointsPerCoin(context, town);
  const wished = (places: Place[], score: (place: Place) => number) => [
    ...places.filter((place) => kept.has(place.id) || habit.local?.newcomers.has(place.id)),
    ...town.includes.flatMap((wish) =>
      bestFew(
        places.filter((place) => matches(wish, place)),
        FOR_EACH_TAG_WISH,
        score,
      ),
    ),
    ...(brief.members ?? []).flatMap((member) =>
      bestFew(
        places.filter((place) => enjoyment(member, place) >= 0.5),
        Math.ceil(Math.min(4 * days + 2, 120 / (brief.members?.length ?? 1))),
        (place) => 150 * enjoyment(member, place) + score(place),
      ),
    ),
  ];

  const open = town.sights.filter(isAvailable);
  const demand = (place: Place) => town.demand.get(place) ?? 0;
  const handy = (place: Place) =>
    demand(place) - 3 * roughKm(place, base) - perCoin * (purse.count(purse.ticket(place)) ?? 0);
  const lastFrame = frames.at(-1);
  const isOpenLate = (place: Place) =>
    lastFrame !== undefined && (hoursOf(place, town, lastFrame).at(-1)?.[1] ?? 0) >= 21 * 60;
  const sights = new Set([
    ...open.slice(0, Math.min(160, 14 + 6 * days)),
    ...open.filter((place) => place.dayTrip !== undefined).slice(0, 20),
    ...bestFew(open, 8 + 2 * days, handy),
    ...bestFew(open.slice(0, 60 + 6 * days).filter(isOpenLate), 2 + days, handy),
    ...wished(open, handy),
  ]);

  const cap = request.maxMealPerPerson
    ? purse.minor(request.maxMealPerPerson) * party.people
    : Number.POSITIVE_INFINITY;
  const eateries = town.foods.filter(isAvailable);
  const appeal = (place: Place) => mealAppeal(context, town, place, "dinner");
  const affordable = eateries
    .filter((place) => (purse.count(purse.ticket(place)) ?? 0) <= cap)
    .map((place) => ({ place, points: appeal(place) }));
  const near = (spot: Point, count: number) =>
    bestFew(affordable, count, ({ place, points }) => points - 9 * roughKm(place, spot)).map(({ place }) => place);
  const foods = new Set([
    ...wished(eateries, (place) => appeal(place) - 3 * roughKm(place, base)),
    ...near(town.city, 4 + 2 * days),
    ...bases.flatMap((spot) => near(spot, 3 + days)),
    ...[...town.pins.map(({ place }) => place), ...sights].flatMap((spot, index) =>
      near(spot, index < 5 * days ? 2 : 1),
    ),
    ...(affordable.length <= 40 ? affordable.map(({ place }) => place) : []),
  ]);
  return { sights: [...sights], foods: [...foods] };
}
