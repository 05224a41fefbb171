import { Request } from "../trip/request.ts";
import type { Reading } from "../understand/reading.ts";

const REQUEST_KEYS = Request.keyof().options;

export const without = <Value extends object>(value: Value, ...keys: (keyof Value)[]): Value =>
  Object.fromEntries(
    Object.entries(value).filter(([key, held]) => held !== undefined && !keys.includes(key as keyof Value)),
  ) as Value;

export const requestIn = (reading: Request): Request =>
  Object.fromEntries(REQUEST_KEYS.flatMap((key) => (reading[key] === undefined ? [] : [[key, reading[key]]])));

/** Whether a reading holds anything to carry on with. */
export const saysSomething = (reading: Reading): boolean =>
  Object.keys(without(reading, "intents", "asks", "unread", "implied", "freeWishes")).length > 0;

/** The keys of an earlier request that a later word on dates or places makes void. */
export function outdatedBy(later: Request, earlier: Request): (keyof Request)[] {
  const keys: (keyof Request)[] = [];
  if (later.startDate || later.month) keys.push("startDate", "endDate", "month");
  if (later.endDate) keys.push("days", "month");
  if (later.days) keys.push("endDate", "cityDays");
  if (later.destinations && earlier.destinations?.some((city) => !later.destinations?.includes(city))) {
    keys.push("include", "exclude", "pins", "cityDays", "fixedOrder");
  }
  return keys;
}

const LISTS = ["interests", "avoid", "diet", "include", "exclude", "pins", "dayRules", "freeWishes", "unread"] as const;

/** What came before, with what a fragment or an answer adds or replaces. */
export function continued(before: Reading, fragment: Partial<Reading>): Reading {
  const outdated: (keyof Reading)[] = ["asks", "choices", "ordinal", "implied", ...outdatedBy(fragment, before)];
  const saysWhen = fragment.startDate || fragment.month || fragment.day;
  // A trip keeps its length when it moves, but "and tomorrow?" is about one day.
  if (saysWhen && !before.intents.includes("plan")) outdated.push("startDate", "endDate", "days", "month", "day");
  if (fragment.destinations || fragment.region || fragment.seeking || fragment.asks === "destination") {
    outdated.push("destinations", "region", "seeking", "day");
  }
  const kept = without(before, ...outdated);
  kept.interests &&= kept.interests.filter((interest) => !fragment.avoid?.includes(interest));
  kept.avoid &&= kept.avoid.filter((interest) => !fragment.interests?.includes(interest));
  const lists = LISTS.flatMap((key) => {
    const items = [...(kept[key] ?? []), ...(fragment[key] ?? [])];
    const distinct = [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
    return [[key, distinct.length > 0 ? distinct : undefined]];
  });
  const stay = (kept.stay || fragment.stay) && { ...kept.stay, ...fragment.stay };
  const seeking = fragment.seeking ? { ...before.seeking, ...fragment.seeking } : kept.seeking;
  const { intents } = before;
  return without({ ...kept, ...without(fragment, "implied"), ...Object.fromEntries(lists), stay, seeking, intents });
}
