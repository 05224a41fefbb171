import { z } from "zod";
import { distinct, without } from "../fields.ts";
import { areOpposed, Request } from "../trip/request.ts";
export const Doubt = z.enum(["destination", "origin", "startDate"]);
export type Doubt = z.infer<typeof Doubt>;

/** What was said of a trip, a look-up, a ticket or an event, and nothing more. */
export const Details = Request.extend({
  asks: Doubt.optional(),
  /** The possible answers to `asks`: ISO dates, or names that each read as one city. */
  choices: z.array(z.string()).optional(),
  /** A country, region or island named in place of a city. */
  region: z.string().optional(),
  /** "Somewhere warm": the traveller wants suggestions. `not` has the cities ruled out. */
  seeking: z
    .object({ climate: z.enum(["warm", "mild", "cold"]), near: z.boolean(), not: z.array(z.string()) })
    .partial()
    .optional(),
  /** "The second one" is 2, and "the last one" -1. */
  ordinal: z.int().optional(),
  /** "Day 3" of the present trip, or -1 for its last. */
  day: z.int().optional(),
  returnDate: z.iso.date().optional(),
  seatClass: z.enum(["second", "first", "business", "economy", "sleeper", "standing"]).optional(),
  /** 高铁, "bullet train": slow trains are not wanted. */
  highSpeed: z.boolean().optional(),
  timeOfDay: z.enum(["morning", "afternoon", "evening", "night"]).optional(),
  ticket: z.enum(["train", "flight", "concert"]).optional(),
  artist: z.string().optional(),
  occasion: z.enum(["wedding", "birthday", "offsite", "party"]).optional(),
  music: z.string().optional(),
  /** Clauses that seem to hold a wish which was not understood. They are said back. */
  unread: z.array(z.string()).optional(),
});
export type Details = z.infer<typeof Details>;

const REQUEST_KEYS = Request.keyof().options;

export const requestIn = (details: Request): Request =>
  Object.fromEntries(REQUEST_KEYS.flatMap((key) => (details[key] === undefined ? [] : [[key, details[key]]])));

/** Whether there is anything to carry on with. */
export const saysSomething = (details: Details): boolean =>
  Object.keys(without(details, "asks", "unread", "freeWishes")).length > 0;

export const namesAPlace = ({ destinations, region, seeking, asks, choices }: Details): boolean =>
  Boolean(destinations || region || seeking || (asks === "destination" && choices));

/** The keys of an earlier request that a later word on dates or places makes void. */
export function outdatedBy(later: Request, earlier: Request): (keyof Request)[] {
  const keys: (keyof Request)[] = [];
  if (later.startDate || later.month) keys.push("startDate", "endDate", "month", "partOfMonth");
  if (later.endDate) keys.push("days", "month");
  if (later.days) keys.push("endDate", "cityDays");
  if (later.destinations && earlier.destinations?.some((city) => !later.destinations?.includes(city))) {
    keys.push("include", "exclude", "pins", "cityDays", "fixedOrder", "legModes", "arrivesAt", "leavesFrom");
  }
  return keys;
}

const LISTS = [
  ...["interests", "tastes", "avoid", "diet", "avoidFoods", "include", "exclude"],
  ...["pins", "dayRules", "busy", "legModes", "leanings", "freeWishes", "unread"],
] as (keyof Details)[];

/** What came before, with what a fragment or an answer adds or replaces. */
export function continued(before: Details, fragment: Details): Details {
  const outdated: (keyof Details)[] = ["asks", "choices", "ordinal", ...outdatedBy(fragment, before)];
  if (fragment.destinations || fragment.region || fragment.seeking || fragment.asks === "destination") {
    outdated.push("destinations", "region", "seeking", "day");
  }
  const kept = without(before, ...outdated);
  kept.interests &&= kept.interests.filter((interest) => !fragment.avoid?.includes(interest));
  kept.avoid &&= kept.avoid.filter((interest) => !fragment.interests?.includes(interest));
  kept.leanings &&= kept.leanings.filter((old) => !fragment.leanings?.some((leaning) => areOpposed(old, leaning)));
  const lists = LISTS.map((key) => {
    const items = distinct([kept[key] ?? [], fragment[key] ?? []].flat());
    return [key, items.length > 0 ? items : undefined];
  });
  const stay = (kept.stay || fragment.stay) && { ...kept.stay, ...fragment.stay };
  const atMost = (kept.atMost || fragment.atMost) && { ...kept.atMost, ...fragment.atMost };
  const seeking = fragment.seeking ? { ...before.seeking, ...fragment.seeking } : kept.seeking;
  return without({ ...kept, ...without(fragment), ...Object.fromEntries(lists), stay, atMost, seeking });
}
