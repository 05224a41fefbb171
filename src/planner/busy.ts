import type { SettledRequest } from "../trip/request.ts";
import { addDays, minutesOf, type Window } from "../trip/time.ts";
import type { Candidate } from "./candidate.ts";
import { DAY, upToFive } from "./clock.ts";
import type { Mover } from "./moves.ts";

/** To get ready, or to drop bags on the first day. */
const SPARE_MINUTES = 15;

/** The hours of a day of the trip that the traveller has taken, earliest first. */
export function busyOn({ busy = [], startDate }: SettledRequest, day: number): Window[] {
  const weekday = new Date(addDays(startDate, day)).getUTCDay() || 7;
  return busy
    .filter(({ weekdays }) => !weekdays?.length || weekdays.includes(weekday))
    .map(({ from, to }): Window => [minutesOf(from), minutesOf(to)])
    .filter(([from, to]) => from < to)
    .sort(([a], [b]) => a - b);
}

/** The same stop, held clear of busy hours by the way from and to the hotel. A stop at a set time is the traveller's own choice. */
export function clearOfBusy(candidate: Candidate, move: Mover): Candidate {
  const { site, minutes, restMinutes, pin } = candidate;
  if (pin?.time) return candidate;
  return {
    ...candidate,
    starts(frame) {
      const starts = candidate.starts(frame);
      if (frame.busy.length === 0) return starts;
      const base = frame.to ?? frame.from ?? site;
      const way = upToFive(Math.max(move(site, base)?.minutes ?? DAY, move(base, site)?.minutes ?? DAY));
      const around = (windows: Window[], [from, to]: Window) =>
        windows
          .flatMap(([first, last]): Window[] => [
            [first, Math.min(last, from - way - minutes - restMinutes)],
            [Math.max(first, upToFive(to + way + SPARE_MINUTES)), last],
          ])
          .filter(([first, last]) => first <= last);
      return frame.busy.reduce(around, starts);
    },
  };
}
