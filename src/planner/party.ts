import type { Brief } from "../trip/brief.ts";
import type { LocalMode } from "../trip/journey.ts";
import {
  BudgetLevel,
  type Diet,
  hasUncountedChildren,
  leansTo,
  partySize,
  type Request,
  type SettledRequest,
} from "../trip/request.ts";
import { roomsFor } from "../trip/rooms.ts";
import { minutesOf, type Window } from "../trip/time.ts";
import { busyOn } from "./busy.ts";
import { HOUR } from "./clock.ts";

export type Level = "budget" | "mid" | "luxury";

/** Who is travelling and what that asks of a plan, private limits included. */
export interface Party {
  people: number;
  rooms: number;
  level: Level;
  mealLevel: Level;
  diets: Diet[];
  wheelchair: boolean;
  hasChildren: boolean;
  /** Under thirteen. */
  hasYoungChildren: boolean;
  /** Under six. */
  hasSmallChildren: boolean;
  /** The ages of the children, as told or as usual. */
  ages: number[];
  /** Small children, elderly companions, a wheelchair, or a wish to walk or climb less. */
  gentle: boolean;
  romantic: boolean;
  modes: readonly LocalMode[];
  walkMinutesPerKm: number;
  longestWalkMinutes: number;
}

/** The shape of one day. Times are minutes from midnight. */
export interface Rhythm {
  startAt: number;
  sightsEndBy: number;
  backBy: number;
  mostSights: number;
  mostSightMinutes: number;
  restMinutes: number;
  /** The traveller's own cap on sights that are not pinned. Unlike the pace, nothing bends it. */
  sightLimit: number;
  indoors: Window | undefined;
  busy: Window[];
}

const PACES = {
  relaxed: { startAt: 9.5 * HOUR, backBy: 21.5 * HOUR, mostSights: 3, mostSightMinutes: 330, restMinutes: 45 },
  usual: { startAt: 8.75 * HOUR, backBy: 22 * HOUR, mostSights: 5, mostSightMinutes: 500, restMinutes: 0 },
  packed: { startAt: 8 * HOUR, backBy: 22.5 * HOUR, mostSights: 7, mostSightMinutes: 630, restMinutes: 0 },
};
const GENTLE = { startAt: 9 * HOUR, backBy: 21 * HOUR, mostSights: 4, mostSightMinutes: 390, restMinutes: 45 };
const WITH_TODDLER = { ...GENTLE, mostSights: 3, mostSightMinutes: 330 };
const SOON_TIRED = { ...GENTLE, mostSights: 3, mostSightMinutes: 360 };
const HONEYMOON = { ...PACES.usual, startAt: 9.25 * HOUR, mostSights: 4, mostSightMinutes: 420 };
const LEVEL_OF: Record<string, Level> = { backpacking: "budget", hostel: "budget", luxury: "luxury" };

export const NAP_MINUTES = 90;
const BEFORE_THE_CROWDS = 8 * HOUR;

const USUAL_AGE = { toddler: 2, child: 8, teenager: 15 };

function agesOf(request: SettledRequest): number[] {
  const { children = 0, childAges = [], youngest } = request;
  if (hasUncountedChildren(request)) return [USUAL_AGE[youngest ?? "child"]];
  const isUntold = children > childAges.length && (youngest !== undefined || childAges.length === 0);
  return isUntold ? [...childAges, USUAL_AGE[youngest ?? "child"]] : childAges;
}

const youngestAge = (request: SettledRequest): number => Math.min(...agesOf(request));

export function partyOf({ request, limits = [] }: Brief): Party {
  const people = partySize(request);
  const needs = [request, ...limits];
  const wheelchair = needs.some((need) => need.wheelchair);
  const lessWalking = needs.some((need) => need.lessWalking);
  const hasSmallChildren = youngestAge(request) < 6;
  const gentle =
    wheelchair || request.elderly === true || lessWalking || needs.some((need) => need.fewStairs) || hasSmallChildren;
  const style = request.stay?.style ?? "";
  const isSlow = gentle || youngestAge(request) < 10;
  const level =
    request.budgetLevel ??
    LEVEL_OF[request.tripType ?? ""] ??
    BudgetLevel.safeParse(style).data ??
    LEVEL_OF[style] ??
    "mid";
  const isOnlyTheHotelGrand = style === "luxury" && !request.budgetLevel && !LEVEL_OF[request.tripType ?? ""];
  return {
    people,
    rooms: roomsFor(request),
    level,
    mealLevel: leansTo(request, "cheap-meals") ? "budget" : isOnlyTheHotelGrand ? "mid" : level,
    diets: [...new Set(needs.flatMap((need) => need.diet ?? []))],
    wheelchair,
    hasChildren: youngestAge(request) < 18,
    hasYoungChildren: youngestAge(request) < 13,
    hasSmallChildren,
    ages: agesOf(request),
    gentle,
    romantic: request.tripType === "honeymoon" || request.tripType === "romantic",
    modes: request.local ?? [
      "walk",
      "transit",
      "taxi",
      ...(request.intercity?.join() === "car" ? (["car"] as const) : []),
    ],
    walkMinutesPerKm: isSlow ? 17 : 13,
    longestWalkMinutes:
      lessWalking || (request.elderly && request.fewStairs)
        ? 10
        : gentle
          ? 15
          : isSlow || request.pace === "relaxed"
            ? 20
            : 30,
  };
}

/** The pace of a party that has named none. */
function unaskedPace(request: SettledRequest, party: Party) {
  if (youngestAge(request) < 4) return WITH_TODDLER;
  if (request.lessWalking || (request.elderly && request.fewStairs)) return SOON_TIRED;
  if (party.gentle) return GENTLE;
  return request.tripType === "honeymoon" ? HONEYMOON : PACES.usual;
}

export function rhythmOf(request: SettledRequest, party: Party, day: number): Rhythm {
  const rules = (request.dayRules ?? [])
    .filter((rule) => (rule.day ?? day + 1) === day + 1)
    .toSorted((a, b) => (a.day ?? 0) - (b.day ?? 0));
  const pace = rules.findLast((rule) => rule.pace)?.pace ?? request.pace;
  const age = youngestAge(request);
  const usual = pace ? PACES[pace] : unaskedPace(request, party);
  const bedtime = age < 6 || leansTo(request, "early-nights") ? 20 * HOUR : age < 13 ? 21 * HOUR : usual.backBy;
  const nightOut = request.interests?.includes("nightlife") && !party.hasChildren;
  const atTable = (leansTo(request, "long-dinners") ? 45 : 0) + (leansTo(request, "late-dinners") ? HOUR : 0);
  const backBy = nightOut ? 23.75 * HOUR : Math.min(usual.backBy, bedtime) + atTable;
  const isEarlyBird = leansTo(request, "fewer-crowds") && pace !== "relaxed" && age >= 6;
  const setsOut = isEarlyBird ? BEFORE_THE_CROWDS : usual.startAt + (leansTo(request, "late-dinners") ? 45 : 0);
  const startAt = rules.findLast((rule) => rule.startAt)?.startAt;
  const endBy = rules.findLast((rule) => rule.endBy)?.endBy;
  const indoors = rules.findLast((rule) => rule.indoors)?.indoors;
  const sightsEndBy = endBy ? minutesOf(endBy) : backBy;
  const busy = busyOn(request, day);
  const hasSetRest = busy.some(([from, to]) => from < 15 * HOUR && to > 13 * HOUR);
  return {
    startAt: startAt ? minutesOf(startAt) : setsOut,
    sightsEndBy,
    // "Done by five" is about sightseeing, and leaves dinner; "back by nine" is about everything.
    backBy: sightsEndBy < (age < 6 ? 19 : 19.5) * HOUR ? backBy : sightsEndBy,
    mostSights: usual.mostSights,
    mostSightMinutes:
      usual.mostSightMinutes - ((age < 13 && usual.mostSights > 4) || (request.nap && age >= 4) ? 60 : 0),
    restMinutes: hasSetRest
      ? 0
      : age < 4 || request.nap
        ? NAP_MINUTES
        : Math.max(usual.restMinutes, party.gentle ? 30 : 0),
    sightLimit: rules.findLast((rule) => rule.mostSights !== undefined)?.mostSights ?? Number.POSITIVE_INFINITY,
    busy,
    indoors: indoors && [minutesOf(indoors.from), minutesOf(indoors.to)],
  };
}

/** Whether the traveller has said when a day starts, and when it ends. */
export function ownHours({ dayRules = [] }: Request, day: number): { startAt: boolean; endBy: boolean } {
  const rules = dayRules.filter((rule) => (rule.day ?? day + 1) === day + 1);
  return { startAt: rules.some(({ startAt }) => startAt), endBy: rules.some(({ endBy }) => endBy) };
}

export const hasOwnHours = (request: Request, day: number): boolean =>
  Object.values(ownHours(request, day)).includes(true);
