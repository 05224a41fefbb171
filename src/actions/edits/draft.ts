import type { Line } from "../../chat/card.ts";
import type { City } from "../../trip/city.ts";
import type { Language } from "../../trip/language.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatDate } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import type { Edit, EditOf } from "../edit.ts";
import type { Stop } from "../stop.ts";
import { dayTripWithId, stopLabel, stopsAt, stopsWithId } from "../stop.ts";
/** A trip's request as the edits of one Action leave it, one after another. */
export interface Draft {
  trip: Trip;
  request: Request;
  /** The places of the trip's cities, and any that were located for these edits. */
  known: Place[];
  language: Language;
  /** What the traveller should hear besides the change itself. */
  notes: string[];
  findCity(name: string): City | undefined;
}

/** What must be chosen before an edit can be made. Each option's edits stand in for that edit. */
export interface EditChoice {
  lines: Line[];
  options: { label: string; edits: Edit[] }[];
}

export type Editors<Type extends Edit["type"]> = {
  [Each in Type]: (draft: Draft, edit: EditOf<Each>) => EditChoice | undefined;
};

export const wordsOf = ({ language }: { language: Language }) => changeWords[language];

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

const MOST_STOPS_OFFERED = 20;

/** Acts on an edit's stop, or asks which it is, or says that it has gone. */
export function withStop(
  draft: Draft,
  edit: Extract<Edit, { stop?: string }>,
  act: (stop: Stop) => EditChoice | undefined,
): EditChoice | undefined {
  const { trip, language, known } = draft;
  const words = wordsOf(draft);
  const [stop] = stopsWithId(trip, edit.stop);
  if (stop) return act(stop);
  if (edit.stop) {
    const gone = known.find(({ id }) => id === edit.stop) ?? dayTripWithId(trip, edit.stop);
    return note(draft, gone ? words.notVisited(nameIn(gone, language)) : words.noSuchStop);
  }
  const sights = stopsAt(trip, {});
  const options = sights
    .slice(0, MOST_STOPS_OFFERED)
    .map((one) => ({ label: stopLabel(one, language), edits: [{ ...edit, stop: one.place.id }] }));
  return { lines: [words.whichStop, ...(sights.length > options.length ? [words.orNameIt] : [])], options };
}
