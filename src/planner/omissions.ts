import { type SightCap, sightCapsOf } from "../trip/amounts.ts";
import type { Brief } from "../trip/brief.ts";
import type { CityFacts } from "../trip/facts.ts";
import { distanceKm } from "../trip/geo.ts";
import { openWindows } from "../trip/hours.ts";
import type { Place } from "../trip/place.ts";
import { itemsOf, type Omission, type Plan } from "../trip/plan.ts";
import { leansTo, type Wish } from "../trip/request.ts";
import { minutesOf } from "../trip/time.ts";
import { isIcon, rankOf } from "./appeal.ts";
import { startsForTaste } from "./asked-hours.ts";
import { createClock } from "./clock.ts";
import { daylight } from "./daylight.ts";
import { isTooWellKnown } from "./lesser-known.ts";
import { seenFromOtherBases } from "./other-bases.ts";
import { partyOf } from "./party.ts";
import { createPurse } from "./purse.ts";
import { isInSeason, isTasteInSeason } from "./tastes.ts";
import { barredBy, matches, wishFor } from "./wishes.ts";

const FAMOUS_RANK = 0.75;
const FAMOUS_A_CITY = 15;
const FAR_KM = 20;

/** The tastes that a plan meets, and the wishes, famous sights and day trips that it leaves out. Reasons come from public wishes alone. */
export function accountOf(plan: Plan, privateBrief: Brief): Pick<Plan, "omitted" | "suited"> {
  const brief = { ...privateBrief, limits: [] };
  const party = partyOf(brief);
  const purse = createPurse(brief);
  const planned = itemsOf(plan.days, "visit", "meal", "stay").flatMap(({ place }) => place ?? []);
  const isPlanned = (wish: Wish) => planned.some((place) => matches(wish, place));

  const passed = new Set(itemsOf(plan.days, "journey").flatMap(({ via = [] }) => via.map(({ en }) => en)));
  const elsewhere = seenFromOtherBases(brief);
  const isPassed = ({ name, dayTrip }: Place, { city }: CityFacts) =>
    passed.has(name) || city.dayTrips?.some(({ id, name }) => id === dayTrip && passed.has(name));

  function reasonFor(place: Place, facts: CityFacts): Omission["reason"] {
    const { city, holidays } = facts;
    const barred = barredBy(place, brief, party);
    if (barred) return barred;
    if (isTooWellKnown(place, brief.request) || (place.dayTrip && leansTo(brief.request, "no-day-trips")))
      return "avoided";
    const isOverCap = ({ counts, most }: SightCap) => counts(place) && planned.filter(counts).length >= most;
    if (sightCapsOf(brief.request).some(isOverCap)) return "avoided";
    const days = plan.days.filter((day) => day.city === city.name);
    if (!days.some(({ date }) => isInSeason(place, facts, date))) return "out-of-season";
    const isShutOn = (date: string) =>
      openWindows(
        place.hours,
        date,
        holidays.some((holiday) => holiday.date === date),
      )?.length === 0;
    if (days.every(({ date }) => isShutOn(date))) return "closed";
    if (purse.covers("sights") && purse.spent(plan.days) + (purse.count(purse.ticket(place)) ?? 0) > purse.most)
      return "budget";
    const isFar = place.dayTrip
      ? !days.some(({ dayTrip }) => dayTrip === place.dayTrip)
      : distanceKm(place, city) > FAR_KM;
    return isFar ? "too-far" : "no-time";
  }

  const about = (place: Place, facts: CityFacts) => ({
    reason: reasonFor(place, facts),
    ...(place.names && { names: place.names }),
    ...(isIcon(place) && { isIcon: true }),
  });
  const byRank = (places: Place[]) => places.sort((a, b) => rankOf(b) - rankOf(a));
  const personal = (brief.members ?? []).flatMap(({ owner, mustSee, likes }) =>
    [...mustSee, ...likes]
      .filter((wish) => !isPlanned(wish))
      .map((wish): Omission => {
        const [found] = brief.cities.flatMap((facts) =>
          byRank(facts.places.filter((place) => matches(wish, place)))
            .slice(0, 1)
            .map((place) => about(place, facts)),
        );
        return { wish, owner, reason: found?.reason ?? "not-found", ...("name" in wish && found) };
      }),
  );
  const famous = brief.cities.flatMap((facts) => {
    const sights = byRank(facts.places.filter(({ kind, tags }) => kind === "sight" && !tags.includes("seasonal")));
    const untaken = (facts.city.dayTrips ?? []).filter(({ id }) => !plan.days.some(({ dayTrip }) => dayTrip === id));
    // A day trip that is left out stands for all its sights, and has the reason of its chief one.
    const trips = untaken.flatMap(({ id, name, names }): Omission[] => {
      const chief = sights.find(({ dayTrip }) => dayTrip === id);
      return chief && !isPassed(chief, facts) && !elsewhere.has(chief.id)
        ? [
            {
              wish: { kind: "sight", name },
              ...(names && { names }),
              reason: reasonFor(chief, facts),
              ...(isIcon(chief) && { isIcon: true }),
            },
          ]
        : [];
    });
    const left = sights
      .filter(
        (place) =>
          rankOf(place) >= FAMOUS_RANK && !isPlanned(wishFor(place)) && !untaken.some(({ id }) => id === place.dayTrip),
      )
      .slice(0, FAMOUS_A_CITY);
    return [...left.map((place) => ({ wish: wishFor(place), ...about(place, facts) })), ...trips];
  });
  const stops = plan.days.flatMap((day) => {
    return itemsOf([day], "visit", "meal").flatMap(({ place, start, end }) => {
      const facts = place && brief.cities.find(({ places }) => places.some(({ id }) => id === place.id));
      return facts && isInSeason(place, facts, day.date) ? [{ place, start, end, city: facts.city }] : [];
    });
  });
  const isAtItsHour = (taste: string, { place, start, end, city }: (typeof stops)[number]) => {
    if (!brief.tasteTimes?.[taste]?.hour) return true;
    const [date, minutes] = [start.slice(0, 10), (Date.parse(end) - Date.parse(start)) / 60_000];
    const light = daylight(city, date, createClock(city.timezone, brief.request.startDate));
    const [first = 0, last = 0] = startsForTaste(taste, brief, { place, minutes, date, light }) ?? [];
    const begins = minutesOf(start.slice(11, 16));
    return first <= begins && begins <= last;
  };
  const suited: NonNullable<Plan["suited"]> = {};
  const unmet = Object.entries(brief.suited ?? {}).flatMap(([taste, ids]): Omission[] => {
    const isSeason = isTasteInSeason(taste, brief);
    const met = ids.filter((id) => isSeason && stops.some((stop) => stop.place.id === id && isAtItsHour(taste, stop)));
    if (met.length > 0) suited[taste] = met;
    const [first] = ids;
    const reason = !isSeason ? "out-of-season" : stops.some(({ place }) => place.id === first) && "other-hour";
    return brief.cities.flatMap((facts) => {
      const best = met.length === 0 && facts.places.find(({ id }) => id === first);
      return best && !isPassed(best, facts)
        ? [{ wish: wishFor(best), taste, ...about(best, facts), ...(reason && { reason }) }]
        : [];
    });
  });
  return { omitted: [...personal, ...famous, ...unmet], ...(Object.keys(suited).length > 0 && { suited }) };
}
