import type { Language } from "../../trip/language.ts";
import { type Day, itemsOf, type Plan } from "../../trip/plan.ts";
import { hasUncountedChildren } from "../../trip/request.ts";
import { formatList } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { summaryWords } from "../../wording/summary.ts";
import { wishWords } from "../../wording/wishes.ts";

/** When a day's last sight ends. Undefined for a day with a journey, which is not free. */
function busyUntil(day: Day): string | undefined {
  if (itemsOf([day], "journey").length > 0 || day.dayTrip) return undefined;
  return itemsOf([day], "visit").at(-1)?.end.slice(11, 16) ?? "";
}

/** What became of wishes about how the days go. */
export function mannerLines({ request, days }: Plan, language: Language): string[] {
  const [words, wishes] = [summaryWords[language], wishWords[language]];
  const { leanings = [], freeDays, freeAfternoons, dayTrips, elderly, students } = request;
  const freeTime = (kind: "day" | "afternoon", asked: string, count: number, isFree: (until: string) => boolean) => {
    const free = days.flatMap((day, at) => {
      const until = busyUntil(day);
      return until !== undefined && isFree(until) ? itineraryWords[language].day(at + 1) : [];
    });
    return free.length < count
      ? `➖ ${words.noRoomFor(asked)}`
      : `📌 ${words.keptFree[kind](formatList(free, language))}`;
  };
  const liked = leanings.map((leaning) => wishes.leaning[leaning]);
  const paysEntry = itemsOf(days, "visit").some(({ cost }) => cost?.minor);
  return [
    liked.length > 0 && `📌 ${words.whereItFits(formatList(liked, language))}`,
    freeDays && freeTime("day", wishes.freeDays(freeDays), freeDays, (until) => !until),
    freeAfternoons &&
      freeTime(
        "afternoon",
        wishes.freeAfternoons(freeAfternoons),
        freeAfternoons,
        (until) => !!until && until <= "13:30",
      ),
    dayTrips &&
      days.filter(({ dayTrip }) => dayTrip).length < dayTrips &&
      `➖ ${words.noRoomFor(wishes.dayTrips(dayTrips))}`,
    hasUncountedChildren(request) && `❓ ${words.uncountedChildren}`,
    (elderly || students) && paysEntry && `💡 ${words.concessions}`,
  ].flatMap((line) => line || []);
}
