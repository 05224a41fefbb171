import type { Edit } from "../../actions/edit.ts";
import { citiesInTurn } from "../../trip/changes.ts";
import { part, re } from "../rules/scan.ts";
import { TRIP_EDITS } from "./trip.ts";
import { ofTrip } from "./utterance.ts";

const CITY = part` ?[^,.。]{2,20}? ?`;
const COMES_BACK = re`\b(?:back to|return to)${CITY}for (?:the|our|my) (?:last|final) night\b|\b(?:last|final) night back in${CITY}|最后一?[晚天]?再?回到?${CITY}(?:住|过夜)`;
const STAYS_AWAY = re`^(?:我们?)?(?:最后)?不再?回${CITY}了|\b(?:not|n'?t|no need to)(?: need to| want to)? (?:go(?:ing)? back|return(?:ing)?) to${CITY}`;

/** A last night back in a city is a stay of its own, which can be added or given up without touching the first. */
export const comingBack = ofTrip((utterance, trip) => {
  const { covered, cities, times, guess } = utterance;
  const [city] = cities;
  const order = citiesInTurn(trip.plan);
  const earlier = order.slice(0, -1);
  if (!city || !earlier.includes(city.name) || covered.includes("?")) return undefined;
  const isBack = order.at(-1) === city.name;
  if (STAYS_AWAY.test(covered)) return isBack ? { type: "route", cities: earlier } : undefined;
  if (isBack || !COMES_BACK.test(covered)) return undefined;
  const back: Edit = { type: "route", cities: [...order, city.name] };
  if (!times[0]) return back;
  // An hour beside it is that of the way home only if a flight is spoken of.
  const home = /\bfl[yi]|\bplane|飞|航班/.test(covered) && TRIP_EDITS.departure?.(utterance, trip);
  return home ? [back, home].flat() : guess(back);
});
