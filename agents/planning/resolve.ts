import { DateTime } from "luxon";
import { without, withoutRuns } from "../../src/fields.ts";
import type { PlanAnswer } from "../../src/specialists/plan-trip.ts";
import type { City } from "../../src/trip/city.ts";
import { distanceKm } from "../../src/trip/geo.ts";
import { nameIn } from "../../src/trip/language.ts";
import { RETURN_DAYS, type Request, TRIP_LIMITS, type Wish } from "../../src/trip/request.ts";
import { planningWords } from "../../src/wording/planning.ts";
import { nameKey } from "../../src/world/fold.ts";
import { byTheClock } from "./by-the-clock.ts";
import { pastDeadEnds, withTheirPoint } from "./dead-ends.ts";
import { settle, statedDays } from "./settle.ts";
import type { Run, State, Update } from "./state.ts";

const NEAREST_NAMED = 5;
const SAME_TOWN_KM = 8;

/** `found` is the city where it is on the map, and only its places are unknown. */
export function noData(city: string, { team, call }: Run, found?: City, unanswered = false): PlanAnswer {
  const known = team.sources.atlasCities();
  const nearest = (found ? known.toSorted((a, b) => distanceKm(a, found) - distanceKm(b, found)) : [])
    .slice(0, NEAREST_NAMED)
    .map((near) => nameIn(near, call.language));
  const name = found ? nameIn(found, call.language) : city;
  const words = planningWords[call.language];
  const reason = unanswered ? words.sourcesSilent(name) : words.noData(name);
  return { status: "no_data", city, message: `${reason}\n${words.knownCities(known.length, nearest)}` };
}

function refusal(request: Request, { call }: Run): string | undefined {
  const words = planningWords[call.language];
  const cities = request.destinations?.length ?? 0;
  const people = (request.adults ?? 1) + (request.children ?? 0);
  const days = statedDays(request);
  if (cities > TRIP_LIMITS.cities) return words.tooManyCities(cities, TRIP_LIMITS.cities);
  if (people > TRIP_LIMITS.travellers) return words.tooManyTravellers(people, TRIP_LIMITS.travellers);
  if (days === undefined) return undefined;
  if (days < 1) return words.endsBeforeItStarts;
  if (days > TRIP_LIMITS.days) return words.tooManyDays(days, TRIP_LIMITS.days);
  if (days < cities) return words.fewerDaysThanCities(days, cities);
  return undefined;
}

/**
 * A town that cannot be planned as a base may still be a day trip from another: the bay of "Hanoi and Ha Long". So
 * may a dead end, where the days are too few to stay there and come back.
 */
async function basesAmong(
  named: City[],
  days: number | undefined,
  { team, call }: Run,
): Promise<{ cities: City[]; outings: Wish[] }> {
  const { sources, isOffline } = team;
  const isRushed = days !== undefined && days < named.length + RETURN_DAYS;
  const isBase = ({ name, reachedFrom }: City) =>
    !(reachedFrom && isRushed) && (!isOffline?.() || sources.atlasCities().some((city) => city.name === name));
  const bases = named.every(isBase) ? [] : named.filter(isBase);
  const places = (await Promise.all(bases.map((base) => sources.places(base, call.signal)))).flatMap(
    ({ value }) => value,
  );
  const goesTo = (trip: { id: string; name: string }, city: City) =>
    `${nameKey(trip.name)} `.startsWith(`${nameKey(city.name)} `) ||
    places.some((place) => place.dayTrip === trip.id && distanceKm(place, city) < SAME_TOWN_KM);
  const tripTo = (city: City) =>
    isBase(city) ? undefined : bases.flatMap(({ dayTrips = [] }) => dayTrips).find((trip) => goesTo(trip, city));
  return {
    cities: named.filter((city) => !tripTo(city)),
    outings: named.flatMap((city) => tripTo(city) ?? []).map(({ name }) => ({ kind: "sight", name })),
  };
}

/** Finds the cities, refuses what is past a limit, and fills the request's gaps. */
export async function resolve({ order }: State, run: Run): Promise<Update> {
  const { team, call } = run;
  const words = planningWords[call.language];
  const names = order.request.destinations ?? [];
  if (names.length === 0) return { answer: { status: "needs_input", asks: "destination", message: words.whereTo } };
  const refused = refusal(order.request, run);
  if (refused) return { answer: { status: "error", message: refused } };

  const originName = order.request.origin;
  const [home, ...found] = await Promise.all(
    [originName, ...names].map((name) => (name ? team.sources.city(name, call.signal) : undefined)),
  );
  const lost = names.find((_, at) => !found[at]);
  if (lost) return { answer: noData(lost, run) };
  if (originName && !home) {
    return { answer: { status: "needs_input", asks: "origin", message: words.unknownOrigin(originName) } };
  }

  const length = statedDays(order.request);
  const named = found.flatMap((city) => city ?? []);
  const among = await basesAmong(named, order.request.cityDays ? undefined : length, run);
  const placesOf = async (city: City) => (await team.sources.places(city, call.signal)).value;
  const { bases, mustSees } = await withTheirPoint(among.cities, order.request, placesOf);
  const { origin: _, cityDays: daysSaid, ...asked } = order.request;
  const implied = [...among.outings, ...mustSees];
  if (implied.length > 0) asked.include = [...(asked.include ?? []), ...implied];
  const daysByCity = names.flatMap((name, at) =>
    daysSaid?.[name] && bases.some((city) => city.name === found[at]?.name) ? [[found[at]?.name, daysSaid[name]]] : [],
  );
  const { stops, ...shape } = await pastDeadEnds(
    withoutRuns(bases, ({ name }) => name),
    { ...asked, origin: home?.name, days: length, cityDays: daysSaid && Object.fromEntries(daysByCity) },
    (name) => team.sources.city(name, call.signal),
  );
  const cities = [...new Map(stops.map((city) => [city.name, city])).values()];
  // Someone who tours their own city makes no journey.
  const origin = cities.length === 1 && cities[0]?.name === home?.name ? undefined : home;
  const zone = (home ?? cities[0])?.timezone;
  const today = order.today ?? DateTime.fromJSDate(team.clock(), { zone }).toFormat("yyyy-MM-dd");
  const english = async (name: string) => (await team.sources.city(name, call.signal))?.name ?? name;
  const legModes = await Promise.all(
    (asked.legModes ?? []).map(async ({ from, to, ...rule }) => ({
      from: await english(from),
      ...(to && { to: await english(to) }),
      ...rule,
    })),
  );
  const settled = settle(
    { ...asked, ...without(shape), ...(asked.legModes && { legModes }), ...(daysSaid && length && { days: length }) },
    { cities: stops, origin, today },
  );
  const overrun = refusal(settled.request, run);
  if (overrun) return { answer: { status: "error", message: overrun } };
  const timed = byTheClock(order, settled.request, { cities, origin }, team.clock().getTime());
  return { ...settled, ...timed, today, cities, origin: origin && { city: origin, stations: [] }, attempt: 0 };
}
