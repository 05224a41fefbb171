import type { Window } from "../../trip/time.ts";
import { WEEKDAYS } from "./weekdays.ts";

export const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** Opening times for each day from Monday. A span may end after midnight, beyond 1440. */
export type Week = Window[][];

const two = (value: number) => String(value).padStart(2, "0");
const clock = (minutes: number) =>
  `${two(Math.floor((minutes > 1440 ? minutes - 1440 : minutes) / 60))}:${two(minutes % 60)}`;

export const spansText = (spans: Window[]): string =>
  spans
    .toSorted((a, b) => a[0] - b[0])
    .map(([opens, closes]) => `${clock(opens)}-${clock(closes)}`)
    .join(",");

/** The positions that share each text, as runs of names such as `Mo-We,Fr`. */
function grouped(texts: string[], names: string[]): [selector: string, text: string][] {
  const runs = new Map<string, string[]>();
  for (let first = 0, last = 0; first < texts.length; first = ++last) {
    const text = texts[first] ?? "";
    while (texts[last + 1] === text) last++;
    if (text) runs.set(text, [...(runs.get(text) ?? []), `${names[first]}${last > first ? `-${names[last]}` : ""}`]);
  }
  return [...runs].map(([text, selectors]) => [selectors.join(","), text]);
}

/** In OpenStreetMap syntax; empty if the place never opens. */
export const weekText = (week: Week): string =>
  grouped(week.map(spansText), WEEKDAYS)
    .map((rule) => rule.join(" "))
    .join("; ");

export function yearText(weekOfEachMonth: Week[]): string {
  return grouped(weekOfEachMonth.map(weekText), MONTHS)
    .flatMap(([months, week]) => (months === "Jan-Dec" ? [week] : week.split("; ").map((rule) => `${months} ${rule}`)))
    .join("; ");
}
