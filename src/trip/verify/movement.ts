import { citiesInTurn } from "../changes.ts";
import { distanceKm, type Point } from "../geo.ts";
import type { Place } from "../place.ts";
import { exitOf } from "../place.ts";
import { modesBetween } from "../request.ts";
import type { Ride, TransitLine } from "../transit.ts";
import { type Evidence, type Fault, localDate, localTime } from "./check.ts";

/** Over the straight line, door to door. */
const TOP_SPEED_KMH = { walk: 6, transit: 35, taxi: 50, car: 50 };
/** Past this distance a transfer may use a railway or a motorway. */
const REGIONAL_KM = 15;
const REGIONAL_SPEED_KMH = 220;
const LINE_SPEED_KMH = 160;
const NEXT_DOOR_KM = 0.15;
const BOARDING_MINUTES = { train: 15, flight: 60, bus: 10, ferry: 15, car: 0 };

export function* movement({ brief: { request, underway }, entries, open }: Evidence): Iterable<Fault> {
  let here: Point | undefined;
  let lastId: string | undefined;
  let rangeKm = 0;
  let readyMs = Number.NEGATIVE_INFINITY;
  let ridingHours = 0;
  for (const entry of entries) {
    const { item, startMs, endMs, minutes, place } = entry;
    const isOpen = open.includes(entry);
    if (item.type === "transfer") {
      if (item.detour) here = isOpen ? underway?.report?.at : undefined;
      if (isOpen && request.local && !request.local.includes(item.mode))
        yield { kind: "wish", detail: `${item.mode} was ruled out` };
      rangeKm += ((item.rides ? LINE_SPEED_KMH : TOP_SPEED_KMH[item.mode]) * minutes) / 60;
      if (item.mode !== "walk") ridingHours += minutes / 60;
      readyMs = endMs;
      continue;
    }
    const target = item.type === "journey" ? item.from : place;
    if (!target) continue;
    // A visit that is broken for lunch goes on from within, and is left by its exit.
    const km = here && target.id !== lastId ? distanceKm(here, target) : 0;
    if (isOpen && km > NEXT_DOOR_KM + Math.max(rangeKm, km > REGIONAL_KM ? ridingHours * REGIONAL_SPEED_KMH : 0)) {
      yield { kind: "unreachable", detail: `${target.name} by ${item.start}` };
    }
    if (isOpen && item.type === "journey" && startMs - readyMs < BOARDING_MINUTES[item.mode] * 60_000) {
      yield { kind: "unreachable", detail: `no time to board at ${item.start}` };
    }
    here = item.type === "journey" ? item.to : exitOf(target);
    lastId = target.exit && target.id;
    rangeKm = 0;
    ridingHours = 0;
    if (item.type !== "free") readyMs = endMs;
  }
}

/** The stations at which a ride begins and ends, and the least time between them, if a line has such a stretch. */
function stretchesOf({ line: name, from, to, stops }: Ride, lines: TransitLine[]) {
  return lines
    .filter((line) => line.name === name)
    .flatMap(({ stations, oneWay }) => {
      const round = stations[0]?.name === stations.at(-1)?.name ? [...stations, ...stations.slice(1)] : stations;
      return round.flatMap((first, at) => {
        const last = round[at + stops];
        if (!last) return [];
        const timed = round.slice(at + 1, at + stops + 1).reduce((sum, { minutes = 0 }) => sum + minutes, 0);
        const minutes = timed || (60 * distanceKm(first, last)) / LINE_SPEED_KMH;
        const ways = [{ on: first, off: last, minutes }, ...(oneWay ? [] : [{ on: last, off: first, minutes }])];
        return ways.filter(({ on, off }) => on.name === from && off.name === to);
      });
    });
}

/** Each ride lies on a line of the facts, and the transfer leaves time for the rides and for the walks around them. */
export function* rides({ brief, entries, open }: Evidence): Iterable<Fault> {
  const lines = brief.cities.flatMap((facts) => facts.lines ?? []);
  const onFoot = (from: Point | undefined, to: Point | undefined) =>
    from && to ? (60 * distanceKm(from, to)) / TOP_SPEED_KMH.walk : 0;
  for (const [at, { item, minutes }] of entries.entries()) {
    if (item.type !== "transfer" || !item.rides || !open.some((entry) => entry.item === item)) continue;
    const placesOf = (some: typeof entries, end: "from" | "to") =>
      some.flatMap((entry) => (entry.item.type === "journey" ? entry.item[end] : entry.place) ?? []);
    const left = item.detour ? undefined : placesOf(entries.slice(0, at), "to").at(-1);
    let ways: { here?: Point; needed: number }[] = [{ here: left && exitOf(left), needed: 0 }];
    for (const ride of item.rides) {
      const before = ways;
      ways = stretchesOf(ride, lines).map(({ on, off, minutes }) => ({
        here: off,
        needed: minutes + Math.min(...before.map(({ here, needed }) => needed + onFoot(here, on))),
      }));
      if (ways.length === 0) break;
    }
    const [goal] = placesOf(entries.slice(at), "from");
    if (item.rides.length === 0 || ways.length === 0) {
      yield { kind: "invented", detail: `no line makes the ride at ${item.start}` };
    } else if (ways.every(({ here, needed }) => needed + onFoot(here, goal) > minutes + 1)) {
      yield { kind: "unreachable", detail: `the ride at ${item.start} takes longer` };
    }
  }
}

export function* journeys({ plan, brief, entries, open, cityOf }: Evidence): Iterable<Fault> {
  const { request, departures, origin } = brief;
  const cities = [...brief.cities, ...(origin ? [origin] : [])].map(({ city }) => city);
  const cityAt = (station: Place) =>
    cityOf.get(station.id) ??
    (origin?.stations.some(({ id }) => id === station.id) ? origin.city.name : undefined) ??
    cities.toSorted((a, b) => distanceKm(a, station) - distanceKm(b, station))[0]?.name ??
    "";
  const legs = entries.flatMap(({ item, startMs, endMs }) =>
    item.type === "journey" ? [{ ...item, startMs, endMs }] : [],
  );
  for (const leg of legs.filter((leg) => !leg.pinned && open.some(({ startMs }) => startMs === leg.startMs))) {
    if (modesBetween(request, cityAt(leg.from), cityAt(leg.to))?.includes(leg.mode) === false) {
      yield { kind: "wish", detail: `${leg.mode} was ruled out` };
    }
    const listed = departures.some(
      ({ service, start, end }) =>
        service === leg.service && Date.parse(start) === leg.startMs && Date.parse(end) === leg.endMs,
    );
    if (leg.service ? !listed : !leg.estimated) {
      yield { kind: "journey", detail: `the ${leg.mode} at ${leg.start} is neither timetabled nor called an estimate` };
    }
  }
  const ownArrangements = request.pins?.filter((pin) => pin.type === "arrival" || pin.type === "departure").length ?? 0;
  // A trip that begins or ends with days at home makes no journey there.
  const awayFromHome = [plan.days[0], plan.days.at(-1)].filter((day) => request.origin && day?.city !== request.origin);
  const needed = request.destinations.length - 1 + Math.max(0, awayFromHome.length - ownArrangements);
  if (legs.length < needed) yield { kind: "journey", detail: `${needed} journeys are needed` };

  const out = legs[0];
  if (request.origin && request.arriveBy && out && !ownArrangements && plan.days[0]?.city !== request.origin) {
    if (localDate(out.end) > (plan.days[0]?.date ?? "") || localTime(out.end) > request.arriveBy) {
      yield { kind: "wish", detail: `arrives after ${request.arriveBy}` };
    }
  }
  const visited = citiesInTurn(plan).filter((city) => request.destinations.includes(city));
  const comesBack = new Set(request.destinations).size < request.destinations.length;
  if ((request.fixedOrder || comesBack) && visited.join() !== request.destinations.join()) {
    yield { kind: "wish", detail: "the cities are in another order" };
  }
}
