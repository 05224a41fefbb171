import type { Brief } from "../brief.ts";
import type { Item } from "../plan.ts";
import type { Entry, Evidence, Fault } from "./check.ts";

/** On a trip that is under way: what has not begun, and after a report only today's. */
export function openAmong(entries: Entry[], { underway }: Brief): Entry[] {
  if (!underway) return entries;
  const { nowMs, day, report } = underway;
  const begun = entries.filter(({ startMs }) => startMs < nowMs);
  const isResumed = ({ item }: Entry) =>
    item.type === "free" && item.purpose === "resume" && begun.some(({ leaves }) => leaves === item.end);
  return entries.filter(
    (entry) => entry.startMs >= nowMs && !isResumed(entry) && (!report || entry.dayNumber === day + 1),
  );
}

/** What was over is still there as it was, and nothing new has been put in hours that are gone. */
export function* past({ brief: { previous, underway }, entries }: Evidence): Iterable<Fault> {
  if (!previous || !underway) return;
  const keyOf = (item: Item) => [item.type, item.start, "place" in item && item.place?.id].join();
  const before = previous.days.flatMap(({ items }) => items);
  for (const old of before.filter(({ end }) => Date.parse(end) < underway.nowMs)) {
    if (!entries.some(({ item }) => keyOf(item) === keyOf(old) && item.end === old.end)) {
      yield { kind: "calendar", detail: `the past has changed at ${old.start}` };
    }
  }
  for (const { item, startMs } of entries) {
    if (startMs < underway.nowMs && !before.some((old) => keyOf(old) === keyOf(item))) {
      yield { kind: "calendar", detail: `${item.start} is gone` };
    }
  }
}
