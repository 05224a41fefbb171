import { WAIT_MS } from "../../src/sources/deadline.ts";
import type { PlannedLeg } from "../../src/sources/travel/detours.ts";
import type { Place } from "../../src/trip/place.ts";
import type { Item } from "../../src/trip/plan.ts";
import type { Run, State, Update } from "./state.ts";

/** Enough for what is cached. */
const LEAST_WAIT_MS = 100;
const ROUTED = { walk: "walk", taxi: "drive", car: "drive", transit: undefined } as const;

/** Travel times follow the places, so they get only what is left of the wait for live facts. */
export async function gatherTravel({ cities, places }: State, { team, call, startedMs }: Run): Promise<Update> {
  const waitMs = Math.max(LEAST_WAIT_MS, startedMs + WAIT_MS.knownCity - performance.now());
  const found = await Promise.all(
    cities.map(async (city) => {
      const likeliest = (places[city.name] ?? []).toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
      return { city: city.name, ...(await team.sources.travel(city, likeliest, waitMs, call.signal)) };
    }),
  );
  return {
    travel: Object.fromEntries(found.map(({ city, value }) => [city, value])),
    credits: found.flatMap(({ credits }) => credits),
    gaps: found.flatMap(({ gaps }) => gaps),
  };
}

/** The walks and drives between two of a city's own places. A day trip has a time of its own. */
function legsAmong(items: Item[], places: Place[]): PlannedLeg[] {
  const inTown = new Set(places.flatMap(({ id, dayTrip }) => (dayTrip ? [] : id)));
  const placeAt = (item: Item, end: "from" | "to") =>
    item.type === "journey" ? item[end] : "place" in item ? item.place : undefined;
  const [begins, ends] = [items.map((item) => placeAt(item, "from")), items.map((item) => placeAt(item, "to"))];
  return items.flatMap((item, at) => {
    const mode = item.type === "transfer" && ROUTED[item.mode];
    if (!mode) return [];
    const from = ends.slice(0, at).findLast(Boolean);
    const to = begins.slice(at).find(Boolean);
    const minutes = (Date.parse(item.end) - Date.parse(item.start)) / 60_000;
    return from && to && inTown.has(from.id) && inTown.has(to.id) ? [{ mode, from, to, minutes }] : [];
  });
}

/** Has the draft's own legs routed. If one proves longer than it looks, the days are scheduled once more. */
export async function routeLegs({ cities, places, travel, draft }: State, { team, call }: Run): Promise<Update> {
  const items = draft.plan.days.flatMap((day) => day.items);
  const found = await Promise.all(
    cities.map(async (city) => {
      const legs = legsAmong(items, places[city.name] ?? []);
      return { city: city.name, ...(await team.sources.detours(city, legs, call.signal)) };
    }),
  );
  return {
    routed: found.some(({ value }) => value.length > 0) ? "longer" : "as planned",
    travel: Object.fromEntries(found.map(({ city, value }) => [city, [...value, ...(travel[city] ?? [])]])),
    credits: found.flatMap(({ credits }) => credits),
    gaps: found.flatMap(({ gaps }) => gaps),
  };
}
