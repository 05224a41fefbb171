import { DateTime } from "luxon";
import type { Detailed } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import { textCard } from "../../chat/card.ts";
import { dialogueOf, noteDialogue } from "../../conversation/dialogue.ts";
import { askFor } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import { clockIn, dayAt } from "../../trip/progress.ts";
import { addDays } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { homeCity, ownHomeCity } from "../personal/memory.ts";
import { settingsOf } from "../personal/settings.ts";
import { currentEntry, currentTrip, tripOf } from "./store.ts";
import { tripUnderWay } from "./under-way.ts";
/** The city and the dates that a question is about. */
export interface Subject {
  /** Its English name. */
  city: string;
  /** Both included. Absent when nothing says when. */
  startDate?: string;
  endDate?: string;
  month?: number;
  /** The trip, when the question is about it. */
  trip?: Trip;
}

type Dates = Pick<Subject, "startDate" | "endDate" | "month">;

/** On a trip it is the date there. Where the user is not known to live, it is the date in the city being talked of. */
export async function todayFor(turn: Turn, gazetteer: Gazetteer, city?: string): Promise<string> {
  const trip = await tripUnderWay(turn);
  const there = trip?.cities.find(({ name }) => name === trip.plan.days[dayAt(trip, turn.now.getTime()) ?? 0]?.city);
  if (there) return clockIn(there, turn.now.getTime()).date;
  const zoneOf = (name?: string) => (name ? gazetteer.find(name)?.timezone : undefined);
  const zone =
    (await settingsOf(turn)).timezone ??
    zoneOf(await ownHomeCity(turn)) ??
    zoneOf(city) ??
    (await currentEntry(turn))?.timezone;
  return DateTime.fromJSDate(turn.now, { zone }).toFormat("yyyy-MM-dd");
}

function datesIn({ startDate, endDate, days, month }: Details): Dates | undefined {
  if (startDate) return { startDate, endDate: endDate ?? addDays(startDate, (days ?? 1) - 1) };
  return month ? { month } : undefined;
}

const liesIn = ({ date }: { date: string }, { startDate, month }: Dates) =>
  month ? Number(date.slice(5, 7)) === month : date === startDate;

/** A month that the trip lies in means the trip's days. */
function inTrip(trip: Trip, city: string, when: Dates | undefined): Subject | undefined {
  const days = trip.plan.days.filter((day) => day.city === city);
  if (days.length === 0) return undefined;
  if (!when || (when.month && days.some((day) => liesIn(day, when))))
    return { city, startDate: days[0]?.date, endDate: days.at(-1)?.date, trip };
  return trip.plan.days.some((day) => day.date === when.startDate) ? { city, ...when, trip } : undefined;
}

/** From the Action, else the last city talked of, else the trip. Undefined means that the user has been asked. */
export async function subjectOf(turn: Turn, action: Detailed, gazetteer: Gazetteer): Promise<Subject | undefined> {
  const { details } = action;
  const tripId = "trip" in action ? action.trip : undefined;
  const trip = await (tripId === undefined ? currentTrip(turn) : tripOf(turn, tripId));
  if (tripId !== undefined && !trip) return undefined;
  const days = trip?.plan.days ?? [];
  const named = details.destinations?.[0] ?? (details.region && gazetteer.region(details.region)?.bases[0]?.name);
  if (trip && details.day !== undefined && !named) {
    const day = details.day === 0 ? undefined : days.at(details.day > 0 ? details.day - 1 : details.day);
    if (day) await noteDialogue(turn, { city: day.city });
    else turn.reply(textCard(tripWords[turn.language].noSuchDay(days.length)));
    return day && { city: day.city, startDate: day.date, endDate: day.date, trip };
  }
  const when = datesIn(details);
  const talkedOf = tripId ? undefined : (await dialogueOf(turn)).city;
  const aboutTrip = !talkedOf || days.some((day) => day.city === talkedOf);
  const then = aboutTrip && when ? days.filter((day) => liesIn(day, when)) : [];
  const onThatDay = (then.find((day) => day.city === talkedOf) ?? then[0])?.city;
  const city = named || (onThatDay ?? talkedOf ?? days[0]?.city);
  if (!city) {
    const home = await homeCity(turn);
    await askFor(turn, action, "destination", home ? [home] : []);
    return undefined;
  }
  await noteDialogue(turn, { city });
  return (trip && inTrip(trip, city, when)) ?? without({ city, ...when });
}
