import type { Point } from "../../trip/geo.ts";
import { monthOf, weekdayOf } from "../../world/calendar.ts";
import type { Dated } from "./dates.ts";
import type { Length } from "./lengths.ts";
import { part, re, type Scan } from "./scan.ts";

const WEEKEND_DAYS = 2;
const THIS_OR_NEXT = /this|next|coming|[这本下]/;

/**
 * The dates less those that a date of the calendar outweighs: 周末去上海，6月5日到 is not this weekend, nor is 六月找个周末.
 * Such a weekend still tells how long the trip is.
 */
export function withoutVague(scan: Scan, dated: Dated[], month: number | undefined) {
  const exact = dated.find(
    ({ kind, isEnd, aside, isOther }) => (kind === "date" || kind === "day-of-month") && !isEnd && !aside && !isOther,
  );
  const isOutweighed = (one: Dated) => {
    const { kind, date = "", last = "", isEnd, isOther } = one;
    const words = scan.text.slice(one.start, one.end);
    if (isOther || !date) return false;
    if ((kind === "weekend" || kind === "weekday") && !exact)
      return (
        !!month && month !== monthOf(date) && !THIS_OR_NEXT.test(words) && !/\d|[月第]|\b(?:of|in) |easter/.test(words)
      );
    if (!exact) return false;
    const day = exact.date ?? "";
    if (kind === "weekend") return day < date || day > last;
    if (kind === "weekday")
      return !isEnd && !!day && weekdayOf(day) === weekdayOf(date) && !/[-—>到至]$|\bto$/.test(scan.lead(exact));
    return kind === "week";
  };
  const vague = dated.filter(isOutweighed);
  const looseWeekends = vague.flatMap(({ kind, start, end }): Length[] =>
    kind === "weekend" ? [{ start, end, count: WEEKEND_DAYS, weak: true }] : [],
  );
  return { dates: dated.filter((one) => !vague.includes(one)), looseWeekends };
}

const IN = part`(?:this|next|in|in the|for the|over the|during the|early|late)`;
/** The middle month of each, north of the equator. */
const SEASONS: [said: RegExp, month: number][] = [
  [re`\b${IN} spring\b(?! (?:break|festival|rolls))|春天|春季`, 4],
  [re`\b${IN} summer\b(?! palace)|夏天|夏季`, 7],
  [re`\b${IN} (?:autumn|fall)\b(?! (?:leaves|foliage|colo))|秋天|秋季`, 10],
  [re`\b${IN} winter\b(?! (?:palace|garden))|冬天|冬季`, 1],
];
/** These are the traveller's own, wherever the trip goes. */
const SCHOOL_HOLIDAYS: [said: RegExp, month: number][] = [
  [re`\bsummer (?:holidays|vacation|break)\b|暑假|暑期`, 7],
  [re`寒假`, 2],
];

/** The month that stands for a season at the destination. */
export function takeSeason(scan: Scan, destination: Point | undefined): number | undefined {
  if (!destination) return undefined;
  const monthIn = (seasons: typeof SEASONS) =>
    seasons.find(
      ([said]) =>
        scan.take(said, (hit) =>
          /\b(?:last|been|went|was)\b|去年|上次|去过/.test(scan.around(hit)) ? undefined : {},
        )[0],
    )?.[1];
  const holidays = monthIn(SCHOOL_HOLIDAYS);
  const month = monthIn(SEASONS);
  return holidays ?? (month && destination.lat < 0 ? ((month + 5) % 12) + 1 : month);
}
