import type { Button, Line } from "../../chat/card.ts";
import type { City } from "../../trip/city.ts";
import type { Language } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Edit, EditOf, Question, StopRef } from "../../understand/changes/edit.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatDate } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { refTo, type Stop, stopLabel, stopsMeant } from "./stops.ts";

const MOST_CHOICES = 10;

/** A trip's request as the edits of one message leave it, one after another. */
export interface Draft {
  trip: Trip;
  request: Request;
  /** Places from the cities' lists that the edits may mean or need. */
  known: Place[];
  language: Language;
  /** What the traveller should hear besides the change itself. */
  notes: string[];
  /** The id of the place that "it" means. */
  focus?: string;
  swapped: { dropped: Place; chosen?: Place }[];
  findCity(name: string): City | undefined;
}

/** One question with buttons. Each answer stands in for the edit or the question that raised it. */
export interface Ask {
  lines: Line[];
  options: { label: string; edits?: Edit[]; question?: Question }[];
  buttons?: Button[];
}

export type Editors<Type extends Edit["type"]> = {
  [Each in Type]: (draft: Draft, edit: EditOf<Each>) => Ask | undefined;
};

export const wordsOf = ({ language }: Draft) => changeWords[language];

export function note(draft: Draft, line: string): undefined {
  draft.notes.push(line);
}

/** The dates as they now stand, which an earlier edit may have changed. */
export function datesOf({ request, trip }: Draft): { startDate: string; days: number } {
  const planned = trip.plan.request;
  return { startDate: request.startDate ?? planned.startDate, days: request.days ?? planned.days };
}

/** Says so if a day is not one of the trip's. */
export function lacksDay(draft: Draft, day: number | undefined): boolean {
  const { startDate, days } = datesOf(draft);
  const lacks = day !== undefined && (day < 1 || day > days);
  if (lacks) note(draft, wordsOf(draft).noSuchDay(formatDate(startDate, draft.language), days));
  return lacks;
}

export const dayLabel = ({ language }: Draft, day: number): string => itineraryWords[language].day(day);

/** Acts on the stop that is meant, or asks which it is, or says that there is none. */
export function withStop(
  draft: Draft,
  ref: StopRef,
  again: (stop: StopRef) => Omit<Ask["options"][number], "label">,
  act: (stop: Stop) => Ask | undefined,
): Ask | undefined {
  const words = wordsOf(draft);
  if (lacksDay(draft, ref.day)) return undefined;
  const stops = stopsMeant(draft.trip, ref, draft.focus);
  const [first] = stops;
  if (!first) return note(draft, ref.name ? words.notInPlan(ref.name) : ref.hotel ? words.noHotel : words.noSuchStop);
  if (stops.length === 1) {
    draft.focus = first.place.id;
    return act(first);
  }
  const days = [...new Set(stops.map(({ day }) => day))];
  if (stops.length > MOST_CHOICES && days.length > 1) {
    return {
      lines: [words.whichDay],
      options: days.map((day) => ({ label: dayLabel(draft, day), ...again({ ...ref, day }) })),
    };
  }
  const options = stops.map((stop) => ({ label: stopLabel(stop, draft.language), ...again(refTo(stop)) }));
  return { lines: [words.whichStop], options };
}
