import type { Brief } from "../trip/brief.ts";
import type { LocalMode } from "../trip/journey.ts";
import { rainedOn } from "../trip/outdoors.ts";
import { type Item, type ItemOf, isMainMeal, itemsOf, type Plan } from "../trip/plan.ts";
import { Request } from "../trip/request.ts";
import { minutesOf } from "../trip/time.ts";
import { partyOf, rhythmOf } from "./party.ts";
import type { Purse } from "./purse.ts";

/** The plan that is being changed, by the days of the new one. All is empty for a first plan. */
export interface Habit {
  /** By day: the stops in order. */
  stops: ItemOf<"visit" | "meal">[][];
  cities: (string | undefined)[];
  dayTrips: (string | undefined)[];
  /** By day: whether its stops may move freely to other such days, which they may when rain has come into the forecast. */
  isLoose: boolean[];
  hotelIds: Set<string>;
  journeys: ItemOf<"journey">[];
  /** How firmly sights and meals are held, from 0 to 1. A change of taste loosens what it is about. */
  holdsSights: number;
  holdsMeals: number;
  /** Present where the change is to touch only what it names. */
  local?: Locality;
}

export interface Locality {
  /** By day: whether new sights may come in, and whether its own rules have changed. */
  isOpen: boolean[];
  hasNewRules: boolean[];
  /** By day: when the party left the hotel, in minutes from midnight. */
  setsOutAt: (number | undefined)[];
  /** The ids of the places that a new taste brings in. */
  newcomers: Set<string>;
  /** The mode of each transfer, by `legKey`. */
  modes: Map<string, LocalMode>;
  /** How each day trip was reached. */
  tripModes: Map<string | undefined, LocalMode | undefined>;
  /** When each journey, arrival and departure began. */
  passages: Set<string>;
}

/** A change to any of these is about the whole trip. */
const SWEEPING: (keyof Request)[] = [
  "destinations",
  "fixedOrder",
  "cityDays",
  "startDate",
  "childAges",
  "youngest",
  "minds",
  "nap",
  "leanings",
  "dayTrips",
  "freeDays",
  "freeAfternoons",
  "elderly",
  "budget",
  "budgetLeavesOut",
  "spendingCaps",
  "maxMealPerPerson",
  "pace",
  "tripType",
  "budgetLevel",
  "interests",
  "avoid",
  "atMost",
  "freeWishes",
  "wheelchair",
  "lessWalking",
  "fewStairs",
  "sleeper",
  "local",
];

export const legKey = (a: { id: string }, b: { id: string }): string =>
  a.id < b.id ? `${a.id} ${b.id}` : `${b.id} ${a.id}`;

/** The mode that the party chose, which a boat or a cable car on the way is not. */
export const chosenMode = ({ mode, stages }: Pick<ItemOf<"transfer">, "mode" | "stages">): LocalMode | undefined =>
  stages ? stages.find((stage) => typeof stage === "string") : mode;

function modesOf(items: Item[]): Locality["modes"] {
  const modes: Locality["modes"] = new Map();
  let here: { id: string } | undefined;
  let mode: LocalMode | undefined;
  for (const item of items) {
    if (item.type === "transfer") {
      mode = chosenMode(item);
      continue;
    }
    const place = item.type === "journey" ? item.from : item.place;
    if (!place) continue;
    if (here && mode) modes.set(legKey(here, place), mode);
    here = item.type === "journey" ? item.to : place;
    mode = undefined;
  }
  return modes;
}

function localityOf(brief: Brief, previous: Plan): Locality {
  const { request, fill = [], suited = {} } = brief;
  const before = previous.request;
  const [partyBefore, party] = [partyOf({ ...brief, request: before }), partyOf(brief)];
  const days = Array.from({ length: request.days }, (_, day) => {
    const [was, is] = [rhythmOf(before, partyBefore, day), rhythmOf(request, party, day)];
    const isRoomier =
      is.mostSights > was.mostSights ||
      is.sightLimit > was.sightLimit ||
      is.startAt < was.startAt ||
      is.sightsEndBy > was.sightsEndBy;
    const wasSeen = itemsOf(previous.days.slice(day, day + 1), "visit").some(({ place }) =>
      request.seenBefore?.includes(place.name),
    );
    return {
      isOpen: day >= before.days || fill.includes(day + 1) || isRoomier || wasSeen,
      hasNewRules: JSON.stringify(was) !== JSON.stringify(is),
    };
  });
  const items = previous.days.flatMap((day) => day.items);
  const tastes = request.tastes?.filter((taste) => !before.tastes?.includes(taste)) ?? [];
  return {
    isOpen: days.map(({ isOpen }) => isOpen),
    hasNewRules: days.map(({ hasNewRules }) => hasNewRules),
    setsOutAt: previous.days.map(
      (day) => itemsOf([day], "transfer", "visit").map(({ start }) => minutesOf(start.slice(11, 16)))[0],
    ),
    newcomers: new Set(tastes.flatMap((taste) => suited[taste]?.slice(0, 2) ?? [])),
    modes: modesOf(items),
    tripModes: new Map(
      previous.days.map((day) => [day.dayTrip, itemsOf([day], "transfer").sort((a, b) => b.km - a.km)[0]?.mode]),
    ),
    passages: new Set(
      items.flatMap((item) => (item.type === "journey" || (item.type === "free" && item.pinned) ? item.start : [])),
    ),
  };
}

/** A visit that was broken for lunch is one stop again. */
function stopsOf(items: Item[]): Habit["stops"][number] {
  const resumption = (at: number) => [items[at]].find((item) => item?.type === "free" && item.purpose === "resume");
  return items.flatMap((item, at): ItemOf<"visit" | "meal">[] => {
    if (item.type === "visit") return [{ ...item, end: (resumption(at + 2) ?? item).end }];
    return item.type === "meal" && isMainMeal(item) && !resumption(at + 1) ? [item] : [];
  });
}

export function habitOf(brief: Brief, purse: Purse): Habit {
  const { previous, request, cities } = brief;
  const before = previous?.request ?? request;
  const changed = (...keys: (keyof Request)[]) =>
    keys.some((key) => JSON.stringify(before[key]) !== JSON.stringify(request[key]));
  // A trip that only grew or shrank at its start keeps its dates; one that moved keeps its day numbers.
  const shift = before.endDate === request.endDate ? before.days - request.days : 0;
  const days = Array.from({ length: request.days }, (_, day) => previous?.days[day + shift]);
  // Given less to spend, people would sooner change the hotel and the restaurants than lose sights.
  const mustSave = before.days === request.days && purse.spent(previous?.days ?? []) > purse.most;
  const newStyle = changed("budgetLevel", "tripType");
  const newTaste =
    newStyle || changed("interests", "leanings", "freeWishes", "childAges") || !before.children !== !request.children;
  const forecasts = days.map((day) =>
    cities
      .find(({ city }) => city.name === day?.city)
      ?.weather.find(({ date, basis }) => date === day?.date && basis === "forecast"),
  );
  const isForRain =
    previous !== undefined &&
    !changed(...Request.keyof().options) &&
    rainedOn(
      previous,
      forecasts.filter((each) => each !== undefined),
    ).length > 0;
  const isLoose = forecasts.map((forecast) => isForRain && forecast !== undefined);
  // With members, a plan is made again for their votes, which the request does not show.
  const isForVotes = Boolean(brief.members?.length) && !brief.fill && !changed(...Request.keyof().options);
  const isSweeping =
    changed(...SWEEPING) || request.days < before.days || !before.children !== !request.children || isForVotes;
  const isLocal = !isSweeping && !mustSave && !isForRain && !brief.reshuffle && !brief.attempt;
  return {
    local: previous && isLocal ? localityOf(brief, previous) : undefined,
    isLoose,
    stops: days.map((day) => stopsOf(day?.items ?? [])),
    cities: days.map((day) => day?.city),
    dayTrips: days.map((day) => day?.dayTrip),
    hotelIds: new Set(
      newStyle || mustSave || changed("stay") ? [] : itemsOf(previous?.days ?? [], "stay").map(({ place }) => place.id),
    ),
    journeys: changed("intercity", "legModes") ? [] : itemsOf(previous?.days ?? [], "journey"),
    holdsSights: newTaste ? 0.15 : changed("pace", "days") ? 0.5 : 1,
    holdsMeals: newStyle || changed("diet") ? 0 : mustSave ? 0.15 : 1,
  };
}
