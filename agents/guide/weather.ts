import { createClock } from "../../src/planner/clock.ts";
import { daylight } from "../../src/planner/daylight.ts";
import type { WeatherReport } from "../../src/specialists/weather.ts";
import type { City } from "../../src/trip/city.ts";
import { type Language, nameIn } from "../../src/trip/language.ts";
import { outdoorSights } from "../../src/trip/outdoors.ts";
import type { Day } from "../../src/trip/plan.ts";
import { type DayWeather, isWet } from "../../src/trip/weather.ts";
import { formatList } from "../../src/wording/format.ts";
import { weatherWords } from "../../src/wording/weather.ts";
import type { Findings } from "./specialist.ts";
import { routeOf, stintsOf, type Visit } from "./visit.ts";

export const HOT_C = 31;
const STRONG_UV = 7;
const WIDE_SWING_C = 12;
/** Nearer the poles there may be no dawn or dusk. */
const POLAR_LATITUDE = 64;

/** The weather of each city of the visit, on its own dates. */
export async function weatherOf(visit: Visit) {
  const { team, call } = visit;
  const words = weatherWords[call.language];
  const stints = (await stintsOf(visit)).map(async ({ city, dates }) => {
    const { value, credits, gaps } = await team.sources.weather(city, dates, call.signal);
    visit.credits.push(...credits);
    if (city.climate && value.some(({ basis }) => basis === "climate")) visit.credits.push({ text: city.source });
    const lack = value.length > 0 ? words.someUnknown : words.nothingKnown;
    if (value.length < dates.length) visit.caveats.add(lack(nameIn(city, call.language)));
    else if (gaps.length > 0) visit.caveats.add(words.forecastDown);
    return { city, dates, weather: value };
  });
  return Promise.all(stints);
}

function adviceFor(weather: DayWeather, day: Day | undefined, language: Language): string[] {
  if (weather.basis === "climate") return [];
  const words = weatherWords[language];
  const names = (day ? outdoorSights(day) : []).slice(0, 3).map((sight) => nameIn(sight, language));
  const isRough = isWet(weather) || weather.sky === "storm";
  return [
    weather.sky === "storm" ? words.storm : weather.sky === "snow" ? words.snow : isRough && words.rain,
    isRough && names.length > 0 && words.outdoors(formatList(names, language)),
    weather.highC >= HOT_C ? words.heat : (weather.uvIndex ?? 0) >= STRONG_UV && words.strongSun,
    weather.sky === "fog" && words.fog,
  ].filter((line) => line !== false);
}

function lightLine(city: City, date: string, language: Language): string | false {
  const midnight = Date.parse(date) / 60_000;
  const onTheClock = (minutes: number) =>
    new Date((midnight + Math.round(minutes / 10) * 10) * 60_000).toISOString().slice(11, 16);
  const [dawn, dusk] = daylight(city, date, createClock(city.timezone, date));
  return (
    Math.abs(city.lat) < POLAR_LATITUDE &&
    weatherWords[language].light(nameIn(city, language), onTheClock(dawn), onTheClock(dusk))
  );
}

function adviceForAll(all: DayWeather[], language: Language): (string | false)[] {
  if (all.length === 0) return [];
  const words = weatherWords[language];
  const mean = (figures: number[]) => figures.reduce((sum, figure) => sum + figure, 0) / figures.length;
  const [highC, lowC] = [mean(all.map((day) => day.highC)), mean(all.map((day) => day.lowC))];
  const usualRain = all.flatMap((day) => (day.basis === "climate" ? (day.rainChance ?? []) : []));
  const rainyInTen = usualRain.length > 0 ? Math.round(10 * mean(usualRain)) : undefined;
  return [
    words.wear[highC >= HOT_C ? "hot" : highC >= 24 ? "warm" : highC >= 16 ? "mild" : highC >= 8 ? "cool" : "cold"],
    highC - lowC >= WIDE_SWING_C && lowC < 16 && words.coolEvenings,
    rainyInTen !== undefined && (rainyInTen > 0 ? words.usualRain(rainyInTen, lowC < 2) : words.usuallyDry),
  ];
}

export async function weather(visit: Visit): Promise<Findings<WeatherReport>> {
  const { language } = visit.call;
  const stints = await weatherOf(visit);
  const days = stints
    .flatMap(({ city, weather }) =>
      weather.map((day) => {
        const planned = visit.days.find(({ date }) => date === day.date);
        return { ...day, city: nameIn(city, language), advice: adviceFor(day, planned, language) };
      }),
    )
    .sort((a, b) => a.date.localeCompare(b.date));
  const light = stints.slice(0, 1).map(({ city, dates: [date = visit.today] }) => lightLine(city, date, language));
  const advice = [...adviceForAll(days, language), ...light].filter((line) => line !== false);
  return { where: routeOf(stints, visit.call), days, advice };
}
