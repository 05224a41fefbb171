import { DateTime } from "luxon";
import type { Action } from "../../actions/action.ts";
import { filled } from "../../actions/action.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Request } from "../../trip/request.ts";
import { addDays, daysBetween } from "../../trip/time.ts";
import { formatDateRange } from "../../wording/format.ts";
import { tripWords } from "../../wording/trips.ts";

const statedStart = ({ startDate, endDate, days = 1 }: Request) =>
  startDate ?? (endDate ? addDays(endDate, 1 - days) : undefined);

/** Asks for other dates if the request's have passed, and says whether it did. */
export async function asksForLaterDates(turn: Turn, request: Request, action: Action, today: string) {
  const start = statedStart(request);
  if (!start || start >= today) return false;
  const { language } = turn;
  const words = tripWords[language];
  const days =
    request.startDate && request.endDate ? daysBetween(request.startDate, request.endDate) + 1 : request.days;
  const thisYear = DateTime.fromISO(start).set({ year: Number(today.slice(0, 4)) });
  const again = (thisYear.toFormat("yyyy-MM-dd") < today ? thisYear.plus({ years: 1 }) : thisYear).toFormat(
    "yyyy-MM-dd",
  );
  const length = days && days > 0 ? { days } : {};
  const answers = [
    { label: formatDateRange(again, again, language), says: { startDate: again } },
    { label: words.fromTomorrow, says: { startDate: addDays(today, 1) } },
  ];
  const lines = [words.datePassed(formatDateRange(start, start, language))];
  await pose(turn, filled(action, length), { about: "startDate", lines, answers });
  return true;
}
