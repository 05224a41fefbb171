import { withoutRuns } from "../../src/fields.ts";
import type { City } from "../../src/trip/city.ts";
import type { Place } from "../../src/trip/place.ts";
import { RETURN_DAYS, type Request, TRIP_LIMITS, type Wish } from "../../src/trip/request.ts";
import { findPlace } from "../../src/world/match-wishes.ts";
import { sightsAmong } from "./gather.ts";

/** From this many days, someone who minds the altitude has time to begin in a lower town than they named. */
const DAYS_TO_SLEEP_LOW = 5;

type Route = { stops: City[] } & Pick<Request, "fixedOrder" | "cityDays">;

/** A dead end is gone to for its chief sight, which is therefore a must-see. Whoever skips that does not go. */
export async function withTheirPoint(
  cities: City[],
  { include = [], exclude = [] }: Request,
  placesOf: (city: City) => Promise<Place[]>,
): Promise<{ bases: City[]; mustSees: Wish[] }> {
  const end = cities.find(({ reachedFrom }) => reachedFrom);
  const places = end ? await placesOf(end) : [];
  const [chief] = sightsAmong(places).sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
  const isChief = (wish: Wish) => "name" in wish && findPlace(wish.name, places) === chief;
  if (!chief || include.some(isChief)) return { bases: cities, mustSees: [] };
  if (!exclude.some(isChief)) return { bases: cities, mustSees: [{ kind: "sight", name: chief.name }] };
  const others = cities.filter(({ name }) => name !== end?.name);
  return { bases: others.length > 0 ? others : cities, mustSees: [] };
}

/** The towns on the way to a dead end and back. Whoever minds the altitude sleeps in the lowest first. */
function loopThrough(end: City, [main, ...nearer]: [City, ...City[]], named: City[], request: Request): City[] {
  const isNamed = ({ name }: City) => named.some((city) => city.name === name);
  if (!request.minds?.includes("altitude")) return [main, ...nearer.filter(isNamed), end, main];
  const hasTime =
    !request.cityDays && (request.days ?? Number.POSITIVE_INFINITY) >= DAYS_TO_SLEEP_LOW + named.length - 2;
  const [lowest = main] = [main, ...nearer.filter((town) => isNamed(town) || hasTime)].sort(
    (a, b) => (a.elevation ?? 0) - (b.elevation ?? 0),
  );
  return [lowest, end, main];
}

/**
 * The stops of a trip to a town with no airport or road, such as the one below Machu Picchu, with those by which it is
 * reached and left. `request.days` is the trip's length if it has one.
 */
export async function pastDeadEnds(
  named: City[],
  request: Request,
  find: (name: string) => Promise<City | undefined>,
): Promise<Route> {
  const { fixedOrder, cityDays, days, origin } = request;
  const asSaid = { stops: named, fixedOrder, cityDays };
  const end = named.find(({ reachedFrom }) => reachedFrom);
  const [main, ...nearer] = (await Promise.all(end?.reachedFrom?.map(find) ?? [])).flatMap((city) => city ?? []);
  if (!end || !main || [main, ...nearer].some(({ name }) => name === origin)) return asSaid;

  const isOnTheWay = (city: City | undefined) => [main, ...nearer].some(({ name }) => name === city?.name);
  const isNear = (city: City) => city === end || isOnTheWay(city);
  const [at, first] = [named.indexOf(end), named.findIndex(isNear)];
  const isOrdered = fixedOrder || new Set(named.map(({ name }) => name)).size < named.length;
  const stops = withoutRuns(
    isOrdered
      ? named.toSpliced(
          at,
          1,
          ...(isOnTheWay(named[at - 1]) ? [] : [main]),
          end,
          ...(isOnTheWay(named[at + 1]) ? [] : [main]),
        )
      : [
          ...named.slice(0, first),
          ...loopThrough(end, [main, ...nearer], named, request),
          ...named.slice(first).filter((city) => !isNear(city)),
        ],
    ({ name }) => name,
  );
  if (stops.length > Math.min(days ?? TRIP_LIMITS.cities, TRIP_LIMITS.cities)) return asSaid;

  // Days that were given to the main town are shared with the stay that is added there.
  const isFirst = (city: City, index: number) => stops.findIndex(({ name }) => name === city.name) === index;
  const needed = stops.reduce((sum, city, index) => sum + ((isFirst(city, index) && cityDays?.[city.name]) || 1), 0);
  const own = cityDays?.[main.name] ?? 0;
  if (!days || needed <= days) return { stops, fixedOrder: true, cityDays };
  const given = Math.min(RETURN_DAYS, own - 1);
  return needed - given > days
    ? asSaid
    : { stops, fixedOrder: true, cityDays: { ...cityDays, [main.name]: own - given } };
}
