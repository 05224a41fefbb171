import { distanceKm } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import type { Item, Plan } from "../../trip/plan.ts";
import { blocksOf, hasBegun, isHeld, isOuting, isOver, type Underway } from "../../trip/progress.ts";
import { instantOf, upToFive } from "../clock.ts";
import { isOutdoor } from "../opening.ts";
import type { Town } from "../town.ts";

/** Where today stands. Instants are in minutes. */
export interface Present {
  /** Today's items that are over or go on as they are. */
  behind: Item[];
  /** Those that are still to be timed. */
  ahead: Item[];
  here: Place | undefined;
  /** When the party expects to move on, and the soonest that it could if a booking called. */
  ready: number;
  soonest: number;
}

const SAME_SPOT_KM = 0.5;

const placeOf = (item: Item): Place | undefined => ("place" in item ? item.place : undefined);
export const endsAt = (item: Item): Place | undefined => (item.type === "journey" ? item.to : placeOf(item));
export const beginsAt = (item: Item): Place | undefined => (item.type === "journey" ? item.from : placeOf(item));
export const isBreakfast = (item: Item): boolean =>
  item.type === "meal" && item.meal === "breakfast" && !isOuting(item);

/** The items as they are if the party leaves at an instant. */
export const leftAt = (items: Item[], end: string): Item[] =>
  items
    .filter(({ start }) => Date.parse(start) < Date.parse(end))
    .map((item) => (Date.parse(item.end) > Date.parse(end) ? { ...item, end } : item));

/** A shared location as a place, on the day trip that its surroundings belong to. */
function spotAt(at: Pick<Place, "lat" | "lon">, { facts: { places } }: Town): Place {
  const [nearest] = places.toSorted((a, b) => distanceKm(a, at) - distanceKm(b, at));
  const known = { source: "traveller", standing: "live", dayTrip: nearest?.dayTrip } as const;
  return { ...at, ...known, id: "here", kind: "venue", name: "here", tags: [] };
}

export function presentOf(plan: Plan, { nowMs, day, report }: Underway, town: Town): Present {
  const { news = [], stop, at } = report ?? {};
  const late = news.includes("late") ? (report?.minutes ?? 0) : 0;
  const now = Math.ceil(nowMs / 60_000);
  const blocks = blocksOf(plan.days[day]?.items ?? []);
  const over = blocks.filter((block) => block.every((item) => isOver(item, nowMs) && hasBegun(item, nowMs)));
  const [current, ...later] = blocks.slice(over.length);
  const earlier = plan.days.slice(0, day).flatMap(({ items }) => items);
  const isUnwanted = (place?: Place) =>
    place !== undefined && (place.id === stop || (news.includes("rain") && isOutdoor(place, town)));

  function standing(kept: Item[], ahead: Item[], ready: number, soonest = now): Present {
    const behind = [...over.flat(), ...kept];
    // A move ends at the next stop, unless that stop was skipped and another move has taken its place.
    const following = blocks.flat().slice(over.flat().length + kept.length);
    const reached =
      behind.at(-1)?.type === "transfer"
        ? following.find((item) => item.type === "transfer" || beginsAt(item))
        : undefined;
    // Before the trip's first step, the party is where that step begins.
    const outset = current && !isOuting(current[0]) ? beginsAt(current[0]) : undefined;
    const planned = (reached && beginsAt(reached)) ?? [...earlier, ...behind].map(endsAt).findLast(Boolean) ?? outset;
    const isElsewhere = at && soonest === now && !(planned && distanceKm(at, planned) < SAME_SPOT_KM);
    return { behind, ahead, here: isElsewhere ? spotAt(at, town) : planned, ready: Math.max(soonest, ready), soonest };
  }

  if (!current) return standing([], [], now);
  const [first] = current;
  const [start, end] = [instantOf(first.start), instantOf((current.at(-1) ?? first).end)];
  const rest = later.flat();
  const all = [...current, ...rest];
  if (isBreakfast(first) && (report || hasBegun(first, nowMs)))
    return standing(current, rest, end + late, at ? now : end);
  if (!hasBegun(first, nowMs)) {
    const before = earlier.at(-1);
    const freeFrom = before && over.length === 0 && (report || before.type !== "stay") ? instantOf(before.end) : now;
    const setsOut = over.length === 0 && report && !at ? start : now;
    return standing([], all, setsOut + late, Math.max(now, Math.min(freeFrom, start)));
  }
  if (first.type === "transfer") {
    const isTurningBack = at || isUnwanted(rest.map(beginsAt).find(Boolean));
    return isTurningBack ? standing([], all, now + late) : standing(current, rest, end + late, end);
  }
  if (first.type === "free" && !first.purpose) return standing([], rest, now + late);
  const cutShort = () => standing(leftAt(current, town.clock.iso(now)), rest, now + late);
  if (first.type === "free" && first.purpose === "rest") return report ? cutShort() : standing(current, rest, end);
  if (!isOuting(first)) return standing(current, rest, end + late, end);

  const { place } = first;
  const isMeant = place !== undefined && place.id === stop;
  if (isMeant && news.includes("done")) return cutShort();
  if (isHeld(first, plan)) return standing(current, rest, end + late, end);
  if (isMeant) return standing([], rest, now + late);
  const isAway = at && place && distanceKm(at, place) >= SAME_SPOT_KM;
  // Those who are late, or somewhere else, early in a stop have yet to get there.
  if (isAway && now - start < end - now) return standing([], all, now + late);
  if (start + late > now && !at) return standing([], all, upToFive(start + late));
  const isLeaving =
    isAway || isUnwanted(place) || (first.type === "visit" && news.some((one) => one === "tired" || one === "hungry"));
  return isLeaving ? cutShort() : standing(current, rest, end + late);
}
