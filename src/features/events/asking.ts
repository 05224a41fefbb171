import { DateTime } from "luxon";
import type { ActionOf, DetailName } from "../../actions/action.ts";
import { lacking } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import type { Answer } from "../../conversation/questions.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { EventQuestion } from "../../specialists/events.ts";
import { NO_MUSIC } from "../../specialists/events.ts";
import { eventWords } from "../../wording/events.ts";
import { formatDateRange } from "../../wording/format.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { todayFor } from "../trips/subject.ts";

const GUEST_COUNTS = [20, 50, 100];
const MONTHS_AHEAD = [3, 6, 9];
const SATURDAY = 6;

/** The Saturdays of the month that was named, or else a few in the year ahead. */
function datesToOffer(today: string, month: number | undefined): string[] {
  const start = DateTime.fromISO(today, { zone: "utc" }).plus({ days: 1 });
  const saturdayFrom = (day: DateTime) => day.plus({ days: (SATURDAY - day.weekday + 7) % 7 });
  const days = month
    ? Array.from({ length: 53 }, (_, weeks) => saturdayFrom(start).plus({ weeks })).filter((day) => day.month === month)
    : MONTHS_AHEAD.map((months) => saturdayFrom(start.plus({ months })));
  return days.slice(0, 5).map((day) => day.toFormat("yyyy-MM-dd"));
}

export async function askAboutEvent(
  turn: Turn,
  { asks, message }: EventQuestion,
  action: ActionOf<"event">,
  gazetteer: Gazetteer,
) {
  const words = eventWords[turn.language];
  const { destinations, month } = action.details;
  const ask = (about: DetailName, key: keyof Details, answers: Answer[]) =>
    pose(turn, lacking(action, key), { about, lines: [message], answers });
  switch (asks) {
    case "destination":
      return ask(asks, "destinations", []);
    case "origin":
      return ask(asks, asks, [{ label: words.nobodyTravels, says: { origin: destinations?.[0] } }]);
    case "date": {
      const dates = datesToOffer(await todayFor(turn, gazetteer), month);
      const answers = dates.map((startDate) => ({
        label: formatDateRange(startDate, startDate, turn.language),
        says: { startDate },
      }));
      return ask("startDate", "startDate", answers);
    }
    case "guests":
      return ask(
        asks,
        asks,
        GUEST_COUNTS.map((guests) => ({ label: String(guests), says: { guests } })),
      );
    case "music": {
      const genres = Object.entries({ ...words.genres, [NO_MUSIC]: words.noMusic });
      return ask(
        asks,
        asks,
        genres.map(([music, label]) => ({ label, says: { music } })),
      );
    }
  }
}
