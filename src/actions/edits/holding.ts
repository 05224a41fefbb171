import { without } from "../../fields.ts";
import { wishFor } from "../../planner/wishes.ts";
import { sightCapsOf } from "../../trip/amounts.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Pin } from "../../trip/request.ts";
import { addDays } from "../../trip/time.ts";
import { formatDate } from "../../wording/format.ts";
import type { When } from "../edit.ts";
import { type Stop, stopsOf } from "../stop.ts";
import { isShutOn } from "./candidates.ts";
import { type Draft, datesOf, lacksDay, note, wordsOf } from "./draft.ts";

type StopPin = Extract<Pin, { type: "stop" }>;

export const pinOf = ({ request }: Draft, { name }: Place) =>
  request.pins?.find((pin): pin is StopPin => pin.type === "stop" && pin.name === name);

/** Whether the traveller asked for it by name. */
export const isAskedFor = (draft: Draft, place: Place): boolean =>
  Boolean(pinOf(draft, place) || draft.request.include?.some((wish) => "name" in wish && wish.name === place.name));

/** Takes back all that was asked about a place, so that the new word is the only one. */
export function release({ request }: Draft, { name }: { name: string }): void {
  const isOther = (said: object) => !("name" in said && said.name === name);
  request.include &&= request.include.filter(isOther);
  request.exclude &&= request.exclude.filter(isOther);
  request.pins &&= request.pins.filter(isOther);
}

export function exclude(draft: Draft, place: Place): void {
  release(draft, place);
  // A show that the traveller brought along is in no list that it could come back from.
  if (place.source === "traveller") return;
  const wish = place.kind === "stay" ? { kind: place.kind, name: place.name } : wishFor(place);
  draft.request.exclude = [...(draft.request.exclude ?? []), wish];
}

/** Has the plan include a place, at that moment if one is given. A ticket is for a date, and a wish for a day. */
export function hold(draft: Draft, place: Place, when: When, terms: Partial<StopPin> = {}): undefined {
  const { request } = draft;
  if (pinOf(draft, place)?.seats) return note(draft, wordsOf(draft).seatsAreFixed(nameIn(place, draft.language)));
  const { booked, cost, at, minutes } = { ...pinOf(draft, place), ...terms };
  release(draft, place);

  const date = booked && when.day ? { date: addDays(datesOf(draft).startDate, when.day - 1), day: undefined } : {};
  const pin = without({ ...when, booked, cost, at, minutes, ...date });
  const isRival = (other: Pin) =>
    other.type === "stop" &&
    !other.booked &&
    other.day === when.day &&
    other.part === when.part &&
    /lunch|dinner/.test(when.part ?? "");
  if (Object.keys(pin).length === 0) request.include = [...(request.include ?? []), wishFor(place)];
  else
    request.pins = [
      ...(request.pins ?? []).filter((other) => !isRival(other)),
      { type: "stop", name: place.name, ...pin },
    ];
}

/** The stop's day, and its meal if it is one. */
export const slotOf = ({ day, item }: Stop): When =>
  item.type === "meal" && item.meal !== "breakfast" ? { day, part: item.meal } : { day };

/** As `hold`, unless the day is none of the trip's or the place is shut on it. */
export function put(draft: Draft, place: Place, when: When, terms?: Partial<StopPin>): undefined {
  if (lacksDay(draft, when.day)) return;
  const day = when.day
    ? draft.trip.plan.days.find(({ date }) => date === addDays(datesOf(draft).startDate, (when.day ?? 1) - 1))
    : undefined;
  if (day && isShutOn(place, day) && !terms?.booked) {
    return note(draft, wordsOf(draft).closedThen(nameIn(place, draft.language), formatDate(day.date, draft.language)));
  }
  raiseCapsFor(draft, place);
  hold(draft, place, when, terms);
}

/** A sight that is asked for comes on top of a limit on its kind, rather than in the place of another. */
function raiseCapsFor({ request, trip }: Draft, place: Place): void {
  const planned = stopsOf(trip).map((stop) => stop.place);
  if (planned.some(({ id }) => id === place.id)) return;
  for (const { kind, most, counts } of sightCapsOf(request)) {
    if (counts(place) && planned.filter(counts).length >= most)
      request.atMost = { ...request.atMost, [kind]: most + 1 };
  }
}

export const knownPlaces = ({ trip, known }: Pick<Draft, "trip" | "known">) => [
  ...stopsOf(trip).map(({ place }) => place),
  ...known,
];
