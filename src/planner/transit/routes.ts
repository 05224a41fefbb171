import { distanceKm } from "../../trip/geo.ts";
import type { LineMode, Ride, Station, TransitLine } from "../../trip/transit.ts";
import { roughDistances } from "../sifting.ts";

// Times are whole seconds, so that a way and its reverse come out exactly alike.

/** What is assumed where no timetable says. The pace is over the straight line between stations, with the halts, and errs on the slow side. */
const USUAL: Record<LineMode, { minutesAKm: number; everyMinutes: number; doorMinutes: number }> = {
  metro: { minutesAKm: 2, everyMinutes: 6, doorMinutes: 1.5 },
  tram: { minutesAKm: 4.2, everyMinutes: 10, doorMinutes: 0.5 },
  rail: { minutesAKm: 2, everyMinutes: 20, doorMinutes: 1.5 },
  ferry: { minutesAKm: 4.5, everyMinutes: 30, doorMinutes: 2 },
};
/** Past a city's usual spacing of stations, a train on a railway gets up to speed. */
const OPEN_RAIL = { fromKm: 1.5, minutesAKm: 1.1 };
/** Nobody waits out half of a long gap: they look up the time. */
const LONGEST_WAIT_MINUTES = 15;
const SAME_STATION_KM = 0.15;
const CHANGE_KM = { sameName: 1, otherName: 0.35 };
const CHANGE_MINUTES_A_KM = 17;
const MOST_RIDES = 4;
export const NO_WAY = 2 ** 29;

/** A station, for all the lines that call there. */
export interface Hub extends Station {
  index: number;
  lines: Set<string>;
  walks: { to: number; seconds: number }[];
}

/** A line in one direction. A ring is laid out twice round. */
interface Run {
  line: TransitLine;
  stations: Station[];
  hubs: number[];
  /** From its first station. */
  seconds: number[];
  /** The way to the platform, the wait, and the way out again. */
  overhead: number;
}

interface Boarding {
  run: Run;
  on: number;
  off: number;
}

const toSeconds = (minutes: number) => Math.round(60 * minutes);

export function hopMinutes(mode: LineMode, from: Station, to: Station): number {
  const km = distanceKm(from, to);
  const fastKm = mode === "rail" ? Math.max(0, km - OPEN_RAIL.fromKm) : 0;
  return to.minutes ?? (km - fastKm) * USUAL[mode].minutesAKm + fastKm * OPEN_RAIL.minutesAKm;
}

function runsOf(line: TransitLine, hubOf: (station: Station) => Hub): Run[] {
  const { mode, everyMinutes = USUAL[mode].everyMinutes } = line;
  const overhead = toSeconds(2 * USUAL[mode].doorMinutes + Math.min(everyMinutes / 2, LONGEST_WAIT_MINUTES));
  const isRing = new Set([line.stations[0], line.stations.at(-1)].map((end) => end && hubOf(end))).size === 1;
  const stations = isRing ? [...line.stations, ...line.stations.slice(1)] : line.stations;
  const hubs = stations.map((station) => hubOf(station).index);
  for (const station of stations) hubOf(station).lines.add(line.name);
  let total = 0;
  const seconds = stations.map((station, at) => {
    const before = stations[at - 1];
    if (before) total += toSeconds(hopMinutes(mode, before, station));
    return total;
  });
  const forward = { line, stations, hubs, seconds, overhead };
  if (line.oneWay) return [forward];
  const back = { stations: stations.toReversed(), hubs: hubs.toReversed() };
  return [forward, { ...forward, ...back, seconds: seconds.map((each) => total - each).reverse() }];
}

function joinHubs(hubs: Hub[]): void {
  const roughKm = roughDistances(hubs[0] ?? { lat: 0, lon: 0 });
  for (const from of hubs) {
    for (const to of hubs) {
      const km = roughKm(from, to);
      if (from !== to && km <= CHANGE_KM[from.name === to.name ? "sameName" : "otherName"])
        from.walks.push({ to: to.index, seconds: toSeconds(km * CHANGE_MINUTES_A_KM) });
    }
  }
}

function rideOf({ run: { line, stations }, on, off }: Boarding): Ride[] {
  const [from, to] = [stations[on], stations[off]];
  if (!from || !to) return [];
  const languages = new Set([line, from, to].flatMap(({ names = {} }) => Object.keys(names)));
  const namesIn = (language = "") => ({
    line: line.names?.[language] ?? line.name,
    from: from.names?.[language] ?? from.name,
    to: to.names?.[language] ?? to.name,
  });
  const names = Object.fromEntries([...languages].map((language) => [language, namesIn(language)]));
  return [{ ...namesIn(), mode: line.mode, stops: off - on, ...(languages.size > 0 && { names }) }];
}

/** The quickest ways between a city's stations, from street to street. It searches in rounds of one more ride each (RAPTOR). */
export function createRoutes(lines: TransitLine[]) {
  const hubs: Hub[] = [];
  const named = new Map<string, Hub[]>();
  function hubOf(station: Station): Hub {
    const namesakes = named.get(station.name) ?? [];
    const known = namesakes.find((hub) => distanceKm(hub, station) <= SAME_STATION_KM);
    if (known) return known;
    const { name, lat, lon } = station;
    const hub = { name, lat, lon, index: hubs.length, lines: new Set<string>(), walks: [] };
    hubs.push(hub);
    named.set(station.name, [...namesakes, hub]);
    return hub;
  }
  const runs = lines.flatMap((line) => runsOf(line, hubOf));
  joinHubs(hubs);

  /** `onRide` hears of each quicker way to a hub, and `onWalk` of each hub from which the next ride is better begun. */
  function search(source: number, onRide?: (ride: Boarding) => void, onWalk?: (from: number, to: number) => void) {
    const arrives = new Int32Array(hubs.length).fill(NO_WAY);
    const ready = new Int32Array(hubs.length).fill(NO_WAY);
    ready[source] = 0;
    for (let round = 0; round < MOST_RIDES; round++) {
      const improved = new Set<number>();
      for (const run of runs) {
        let [setOut, on] = [NO_WAY, 0];
        for (let at = 0; at < run.hubs.length; at++) {
          const hub = run.hubs[at] ?? 0;
          const along = run.seconds[at] ?? 0;
          if (setOut < NO_WAY && hub !== source && setOut + along < (arrives[hub] ?? 0)) {
            arrives[hub] = setOut + along;
            improved.add(hub);
            onRide?.({ run, on, off: at });
          }
          const readyAt = ready[hub] ?? NO_WAY;
          if (readyAt === NO_WAY || readyAt + run.overhead - along >= setOut) continue;
          setOut = readyAt + run.overhead - along;
          on = at;
        }
      }
      for (const from of improved) {
        for (const { to, seconds } of [{ to: from, seconds: 0 }, ...(hubs[from]?.walks ?? [])]) {
          if ((arrives[from] ?? 0) + seconds >= (ready[to] ?? 0)) continue;
          ready[to] = (arrives[from] ?? 0) + seconds;
          onWalk?.(from, to);
        }
      }
    }
    return arrives;
  }

  const arrivals: Int32Array[] = [];
  return {
    hubs,
    /** To each hub by its index, with one ride at least. */
    secondsFrom({ index }: Hub): Int32Array {
      arrivals[index] ??= search(index);
      return arrivals[index];
    },
    rides(from: Hub, to: Hub): Ride[] {
      const toArrive: Boarding[][] = [];
      const toBoard: Boarding[][] = [];
      search(
        from.index,
        (ride) => {
          toArrive[ride.run.hubs[ride.off] ?? 0] = [...(toBoard[ride.run.hubs[ride.on] ?? 0] ?? []), ride];
        },
        (alighted, boards) => {
          toBoard[boards] = toArrive[alighted] ?? [];
        },
      );
      return (toArrive[to.index] ?? []).flatMap(rideOf);
    },
  };
}

export type Routes = ReturnType<typeof createRoutes>;
