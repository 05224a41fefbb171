import { setTimeout } from "node:timers/promises";
import type { City } from "../../src/trip/city.ts";
import type { Gap } from "../../src/trip/facts.ts";
import type { Place } from "../../src/trip/place.ts";
import type { SettledRequest } from "../../src/trip/request.ts";
import { addDays } from "../../src/trip/time.ts";
import type { Run, State, Update } from "./state.ts";
import type { Leg } from "./team.ts";

export interface CityToGather {
  city: City;
  request: SettledRequest;
}

const SIGHTS_A_DAY = 4;
const WAIT_MS = { knownCity: 2000, newCity: 20_000, cached: 100 };

const datesOf = ({ startDate, days }: SettledRequest) =>
  Array.from({ length: days }, (_, at) => addDays(startDate, at));

export const sightsAmong = (places: Place[]): Place[] => places.filter((place) => place.kind === "sight");

/** Runs a step that the plan can do without. */
async function optional<Value>(run: Run, gap: Gap, gaps: Gap[], step: () => Promise<Value> | undefined) {
  try {
    return await step();
  } catch (error) {
    run.call.signal.throwIfAborted();
    run.team.log.warn({ err: error, subject: gap.subject }, "A planning step failed");
    gaps.push(gap);
    return undefined;
  }
}

export async function gatherPlaces({ city, request }: CityToGather, run: Run): Promise<Update> {
  const { team, call } = run;
  call.progress({ step: "places", state: "started", city: city.name });
  const { value: listed, credits, gaps: missing } = await team.sources.places(city, call.signal);
  const gaps = [...missing];
  const noted = await optional(run, { subject: "notes", city: city.name }, gaps, () =>
    team.annotate?.(city, listed, call),
  );
  let places = noted ?? listed;
  if (sightsAmong(places).length < (SIGHTS_A_DAY * request.days) / request.destinations.length) {
    const more = await optional(run, { subject: "model" }, gaps, () => team.findMorePlaces?.(city, places, call));
    places = places.concat(more ?? []);
  }
  const count = places.filter((place) => place.kind === "sight" || place.kind === "food").length;
  call.progress({ step: "places", state: count ? "done" : "failed", city: city.name, count });
  return { places: { [city.name]: places }, lines: { [city.name]: await team.sources.lines(city) }, credits, gaps };
}

export async function gatherWeather({ city, request }: CityToGather, { team, call }: Run): Promise<Update> {
  call.progress({ step: "weather", state: "started", city: city.name });
  const dates = datesOf(request);
  const [{ value: weather, credits, gaps }, holidays] = await Promise.all([
    team.sources.weather(city, dates, call.signal),
    team.sources.holidays(city, dates),
  ]);
  call.progress({ step: "weather", state: weather.length ? "done" : "failed", city: city.name });
  return { calendar: { [city.name]: { weather, holidays } }, credits, gaps };
}

function possibleLegs({ request, cities, origin }: State): Leg[] {
  const laterDates = datesOf(request).slice(1);
  return cities.flatMap((city, at) => {
    const next = request.fixedOrder ? cities.slice(at + 1, at + 2) : cities.filter((other) => other !== city);
    const legs = next.map((to) => ({ from: city, to, dates: laterDates }));
    if (!origin || origin.city.name === city.name) return legs;
    if (!request.fixedOrder || at === 0) legs.push({ from: origin.city, to: city, dates: [request.startDate] });
    if (!request.fixedOrder || at === cities.length - 1)
      legs.push({ from: city, to: origin.city, dates: [request.endDate] });
    return legs;
  });
}

const isInAtlas = (city: City, { team }: Run) => team.sources.atlasCities().some(({ name }) => name === city.name);

export async function gatherTransport(state: State, run: Run): Promise<Update> {
  const { team, call } = run;
  const legs = possibleLegs(state);
  if (legs.length === 0) return { departures: [] };
  call.progress({ step: "transport", state: "started" });
  const home = state.origin?.city;
  const [{ value: departures, credits, gaps }, atHome] = await Promise.all([
    team.journeys(legs, state.request, call),
    // Home's stations are not worth the wait for a city that is not yet known.
    home && isInAtlas(home, run) ? team.sources.places(home, call.signal) : undefined,
  ]);
  call.progress({ step: "transport", state: "done", count: departures.length });
  const stations = atHome?.value.filter((place) => place.kind === "station") ?? [];
  return { departures, credits, gaps, origin: home && { city: home, stations } };
}

export async function gatherRates({ request, cities, origin }: State, { team, call }: Run): Promise<Update> {
  const { value: rates, credits, gaps } = await team.sources.rates(call.signal);
  const converts = [...cities, ...(origin ? [origin.city] : [])].some((city) => city.currency !== request.currency);
  return converts ? { rates, credits, gaps } : { rates };
}

/** Travel times follow the places, so they get only what is left of the wait for live facts. */
export async function gatherTravel({ cities, places }: State, run: Run): Promise<Update> {
  const allowedMs = cities.every((city) => isInAtlas(city, run)) ? WAIT_MS.knownCity : WAIT_MS.newCity;
  const late = setTimeout(Math.max(WAIT_MS.cached, run.startedMs + allowedMs - performance.now()), undefined, {
    ref: false,
  });
  const found = await Promise.all(
    cities.map(async (city) => {
      const likeliest = (places[city.name] ?? []).toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
      const tables = await Promise.race([run.team.sources.travel(city, likeliest, run.call.signal), late]);
      return {
        city: city.name,
        ...(tables ?? { value: [], credits: [], gaps: [{ subject: "travel" as const, city: city.name }] }),
      };
    }),
  );
  return {
    travel: Object.fromEntries(found.map(({ city, value }) => [city, value])),
    credits: found.flatMap(({ credits }) => credits),
    gaps: found.flatMap(({ gaps }) => gaps),
  };
}

export async function curate({ request, places }: State, run: Run): Promise<Update> {
  const gaps: Gap[] = [];
  const candidates = Object.values(places).flat();
  const curated = await optional(run, { subject: "model" }, gaps, () =>
    run.team.curate?.(request, candidates, run.call),
  );
  // With nobody to weigh them, wishes in free text are said back.
  return { scores: curated?.scores, gaps, unmatched: curated?.unserved ?? request.freeWishes ?? [] };
}
