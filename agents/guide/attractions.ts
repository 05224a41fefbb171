import { usualMinutes } from "../../src/planner/appeal.ts";
import { sightsOf } from "../../src/render/describe.ts";
import type { Attractions } from "../../src/specialists/attractions.ts";
import type { NoData } from "../../src/specialists/guide.ts";
import { distanceKm } from "../../src/trip/geo.ts";
import { openWindows } from "../../src/trip/hours.ts";
import { nameIn } from "../../src/trip/language.ts";
import type { Place } from "../../src/trip/place.ts";
import { guideWords } from "../../src/wording/guide.ts";
import type { Findings } from "./specialist.ts";
import { noteApproximate, townOf } from "./town.ts";
import { daysHere, noData, type Visit } from "./visit.ts";

const BEST = { alone: 8, besidePlan: 4 };
const MOST_NEAR_ROUTE = 6;
const NEAR_KM = 1.5;
/** Below this rank a sight is not on a first visitor's list. */
const LESSER_KNOWN = 0.76;

export async function attractions(visit: Visit): Promise<Findings<Attractions> | NoData> {
  const { team, city, request, plan, call } = visit;
  const { town, context } = await townOf(visit);
  if (town.facts.places.length === 0) return noData(guideWords[call.language].noPlaces(visit.where));
  const days = daysHere(visit);
  const dates = plan ? days.map(({ date }) => date) : visit.dates;
  const holidays = (await team.sources.holidays(city, dates)).map(({ date }) => date);
  const opensOn = (place: Place, date: string) =>
    openWindows(place.hours, date, holidays.includes(date))?.some(
      ([from, until]) => until - from >= usualMinutes(place),
    ) ?? true;

  const taken = new Set(sightsOf(plan?.days ?? []).map(({ id }) => id));
  const free = () => town.sights.filter(({ id }) => !taken.has(id));
  const nearRoute: Attractions["nearRoute"] = [];
  // Every day gets one before any gets a second.
  for (const day of Array.from({ length: days.length > 1 ? 2 : 4 }, () => days).flat()) {
    const stops = sightsOf([day]);
    const [found] = free().flatMap((place) => {
      const [near] = stops.toSorted((a, b) => distanceKm(a, place) - distanceKm(b, place));
      const km = near ? distanceKm(near, place) : Number.POSITIVE_INFINITY;
      const fits = near && km <= NEAR_KM && (place.rank ?? 0) < LESSER_KNOWN && opensOn(place, day.date);
      return fits ? [{ place, day: day.number, near: nameIn(near, call.language), km }] : [];
    });
    if (!found || nearRoute.length === MOST_NEAR_ROUTE) continue;
    nearRoute.push(found);
    taken.add(found.place.id);
  }

  const liked = [...(request.interests ?? []), ...(context.party.hasChildren ? ["kids"] : [])];
  const best = free()
    .filter((place) => !visit.isDated || dates.some((date) => opensOn(place, date)))
    .slice(0, plan ? BEST.besidePlan : BEST.alone)
    .map((place) => ({ place, suits: [...new Set(liked)].filter((tag) => place.tags.includes(tag)) }));
  noteApproximate(
    visit,
    [...best, ...nearRoute].map(({ place }) => place),
  );
  return { best, nearRoute: nearRoute.sort((a, b) => a.day - b.day) };
}
