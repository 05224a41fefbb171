import { textCard } from "../chat/card.ts";
import { homeCity } from "../features/personal/memory.ts";
import { currentTrip } from "../features/trips/store.ts";
import { addDays } from "../trip/time.ts";
import type { Trip } from "../trip/trip.ts";
import type { Reading } from "../understand/reading.ts";
import { tripWords } from "../wording/trips.ts";
import { without } from "./continue-reading.ts";
import type { Desk } from "./desk.ts";
import { dialogueOf, noteDialogue } from "./dialogue.ts";
import { ask } from "./questions.ts";
import type { Subject } from "./talk.ts";
import type { Turn } from "./turn.ts";

type When = Pick<Subject, "startDate" | "endDate" | "month">;

function whenIn({ startDate, endDate, days, month }: Reading): When | undefined {
  if (startDate) return { startDate, endDate: endDate ?? addDays(startDate, (days ?? 1) - 1) };
  return month ? { month } : undefined;
}

function inTrip(trip: Trip, city: string, when: When | undefined): Subject | undefined {
  const dates = trip.plan.days.filter((day) => day.city === city).map((day) => day.date);
  if (dates.length === 0) return undefined;
  if (!when) return { city, startDate: dates[0], endDate: dates.at(-1), trip };
  return trip.plan.days.some((day) => day.date === when.startDate) ? { city, ...when, trip } : undefined;
}

export async function subjectOf(desk: Desk, turn: Turn, reading: Reading): Promise<Subject | undefined> {
  const trip = await currentTrip(turn);
  const days = trip?.plan.days ?? [];
  const named = reading.destinations?.[0] ?? (reading.region && desk.gazetteer.region(reading.region)?.bases[0]?.name);

  if (trip && reading.day !== undefined && !named) {
    const day = reading.day === 0 ? undefined : days.at(reading.day > 0 ? reading.day - 1 : reading.day);
    if (day) await noteDialogue(turn, { city: day.city });
    else turn.reply(textCard(tripWords[turn.language].noSuchDay(days.length)));
    return day && { city: day.city, startDate: day.date, endDate: day.date, trip };
  }

  const when = whenIn(reading);
  const { city: talkedOf } = await dialogueOf(turn);
  const aboutTrip = !talkedOf || days.some((day) => day.city === talkedOf);
  const onThatDay = aboutTrip ? days.find((day) => day.date === when?.startDate)?.city : undefined;
  const city = named || (onThatDay ?? talkedOf ?? days[0]?.city);
  if (!city) {
    const home = await homeCity(turn);
    await ask(turn, reading, "destination", home ? [home] : []);
    return undefined;
  }
  await noteDialogue(turn, { city });
  return (trip && inTrip(trip, city, when)) ?? without({ city, ...when });
}
