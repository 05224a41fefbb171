export const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

const NAMES = [
  "m|mo|mon|mondays?",
  "tu|tues?|tuesdays?",
  "w|we|weds?|wednesdays?",
  "th|thu|thurs?|thursdays?",
  "f|fr|fri|fridays?",
  "sa|sat|saturdays?",
  "su|sun|sundays?",
].map((names, day) => new RegExp(`^(?:${names}|(?:周|週|星期|礼拜)?${day < 6 ? "一二三四五六"[day] : "[日天]"})$`));

const GROUPS: [RegExp, number[]][] = [
  [/^(daily|everyday|每天|每日)$/, [0, 1, 2, 3, 4, 5, 6]],
  [/^(weekdays?|工作日|平日)$/, [0, 1, 2, 3, 4]],
  [/^(weekends?|周末|週末)$/, [5, 6]],
];

/** The days that one lower-case word stands for, Monday being 0. */
export function weekdaysNamed(word: string): number[] | undefined {
  const day = NAMES.findIndex((names) => names.test(word));
  return day >= 0 ? [day] : GROUPS.find(([names]) => names.test(word))?.[1];
}

/** From the first to the last, around the end of the week or year if need be. */
export const runOf = (first: number, last: number, period: number): number[] =>
  Array.from({ length: ((last - first + period) % period) + 1 }, (_, step) => (first + step) % period);
