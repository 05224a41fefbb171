import type { Brief } from "../trip/brief.ts";
import { rainedOn } from "../trip/outdoors.ts";
import { type Item, type ItemOf, itemsOf } from "../trip/plan.ts";
import { Request } from "../trip/request.ts";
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
}

/** A visit that was broken for lunch is one stop again. */
function stopsOf(items: Item[]): Habit["stops"][number] {
  const resumption = (at: number) => [items[at]].find((item) => item?.type === "free" && item.purpose === "resume");
  return items.flatMap((item, at): ItemOf<"visit" | "meal">[] => {
    if (item.type === "visit") return [{ ...item, end: (resumption(at + 2) ?? item).end }];
    return item.type === "meal" && !resumption(at + 1) ? [item] : [];
  });
}

export function habitOf({ previous, request, cities }: Brief, purse: Purse): Habit {
  const before = previous?.request ?? request;
  const changed = (...keys: (keyof Request)[]) =>
    keys.some((key) => JSON.stringify(before[key]) !== JSON.stringify(request[key]));
  // A trip that only grew or shrank at its start keeps its dates; one that moved keeps its day numbers.
  const shift = before.endDate === request.endDate ? before.days - request.days : 0;
  const days = Array.from({ length: request.days }, (_, day) => previous?.days[day + shift]);
  // Given less to spend, people would sooner change the hotel and the restaurants than lose sights.
  const mustSave = before.days === request.days && purse.spent(previous?.days ?? []) > purse.most;
  const newStyle = changed("budgetLevel", "tripType");
  const newTaste = newStyle || changed("interests", "freeWishes", "children", "childAges");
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
  return {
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
