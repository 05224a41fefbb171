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
  hurried?: boolean;
}

const SIGHTS_A_DAY = 4;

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

export async function gatherPlaces({ city, request, hurried }: CityToGather, run: Run): Promise<Update> {
  const { team, call } = run;
  call.progress({ step: "places", state: "started", city: city.name });
  let hasWaited = false;
  const onWait = (count: number) => {
    hasWaited = true;
    call.progress({ step: "research", state: "started", city: city.name, count });
  };
  const { value: listed, credits, gaps: missing } = await team.sources.places(city, call.signal, { hurried, onWait });
  if (hasWaited && listed.length > 0) call.progress({ step: "research", state: "done", city: city.name });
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
  const stops = request.destinations.flatMap((name) => cities.find((city) => city.name === name) ?? []);
  const isOrdered = request.fixedOrder || stops.length > cities.length;
  return stops.flatMap((city, at) => {
    const next = isOrdered ? stops.slice(at + 1, at + 2) : cities.filter((other) => other !== city);
    const legs = next.map((to) => ({ from: city, to, dates: laterDates }));
    if (!origin || origin.city.name === city.name) return legs;
    if (!isOrdered || at === 0) legs.push({ from: origin.city, to: city, dates: [request.startDate] });
    if (!isOrdered || at === stops.length - 1) legs.push({ from: city, to: origin.city, dates: [request.endDate] });
    return legs;
  });
}

export async function gatherTransport(state: State, run: Run): Promise<Update> {
  const { team, call } = run;
  const legs = possibleLegs(state);
  if (legs.length === 0) return { departures: [] };
  call.progress({ step: "transport", state: "started" });
  const home = state.origin?.city;
  const { value: departures, credits, gaps } = await team.journeys(legs, state.request, call, state.order.hurried);
  call.progress({ step: "transport", state: "done", count: departures.length });
  return { departures, credits, gaps, origin: home && { city: home, stations: team.sources.stations(home) } };
}

export async function gatherRates({ request, cities, origin }: State, { team, call }: Run): Promise<Update> {
  const { value: rates, credits, gaps } = await team.sources.rates(call.signal);
  const converts = [...cities, ...(origin ? [origin.city] : [])].some((city) => city.currency !== request.currency);
  return converts ? { rates, credits, gaps } : { rates };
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
