import type { Place } from "./place.ts";
import { type ItemOf, itemsOf, type Plan } from "./plan.ts";
import { partySize } from "./request.ts";

export interface PlannedStop {
  place: Place;
  /** From 1. */
  day: number;
  start: string;
}

export interface Changes {
  dates: boolean;
  party: boolean;
  cities: boolean;
  added: PlannedStop[];
  dropped: PlannedStop[];
  /** To another day. A stop that only follows the whole trip to other dates has not moved. */
  moved: { from: PlannedStop; to: PlannedStop }[];
  /** To another time of the same day. */
  retimed: { from: PlannedStop; to: PlannedStop }[];
  stays: { added: Place[]; dropped: Place[] };
  journeys: { added: ItemOf<"journey">[]; dropped: ItemOf<"journey">[] };
}

const stopsOf = ({ days }: Plan): PlannedStop[] =>
  days.flatMap((day, index) =>
    itemsOf([day], "visit", "meal").flatMap(({ place, start }) =>
      place && place.kind !== "stay" ? [{ place, start, day: index + 1 }] : [],
    ),
  );

export const citiesOf = ({ days }: Plan): string[] => [...new Set(days.map((day) => day.city))];

/** The cities in the order visited, with one that the trip comes back to named again. */
export const citiesInTurn = ({ days }: Plan): string[] =>
  days.flatMap(({ city }, at) => (city === days[at - 1]?.city ? [] : city));

export const staysOf = ({ days }: Pick<Plan, "days">): Place[] => [
  ...new Map(itemsOf(days, "stay").map(({ place }) => [place.id, place])).values(),
];

function difference<Thing>(before: Thing[], after: Thing[], keyOf: (thing: Thing) => string) {
  const without = (things: Thing[], others: Thing[]) => {
    const keys = new Set(others.map(keyOf));
    return things.filter((thing) => !keys.has(keyOf(thing)));
  };
  return { added: without(after, before), dropped: without(before, after) };
}

export function changes(before: Plan, after: Plan): Changes {
  const [oldStops, newStops] = [stopsOf(before), stopsOf(after)];
  const kept = newStops.flatMap((to) => {
    const from = oldStops.find(({ place }) => place.id === to.place.id);
    return from ? [{ from, to }] : [];
  });
  const stayed = ({ from, to }: (typeof kept)[number]) =>
    from.day === to.day || from.start.slice(0, 10) === to.start.slice(0, 10);
  return {
    dates: before.request.startDate !== after.request.startDate || before.request.endDate !== after.request.endDate,
    party: partySize(before.request) !== partySize(after.request) || before.request.adults !== after.request.adults,
    cities: citiesInTurn(before).join() !== citiesInTurn(after).join(),
    ...difference(oldStops, newStops, ({ place }) => place.id),
    moved: kept.filter((stop) => !stayed(stop)),
    retimed: kept.filter((stop) => stayed(stop) && stop.from.start.slice(11, 16) !== stop.to.start.slice(11, 16)),
    stays: difference(staysOf(before), staysOf(after), (place) => place.id),
    journeys: difference(
      itemsOf(before.days, "journey"),
      itemsOf(after.days, "journey"),
      ({ from, to, mode, service, start }) => [from.id, to.id, mode, service, start].join(),
    ),
  };
}
