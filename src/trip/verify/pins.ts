import type { Pin } from "../request.ts";
import { type Entry, type Evidence, type Fault, localTime } from "./check.ts";

function isKept(pin: Pin, { brief: { request }, entries }: Evidence): boolean {
  const outings = entries.filter(({ item }) => item.type === "visit" || (item.type === "meal" && item.place));
  const wallClock = (instant: string) => instant.slice(0, 16);
  const isNamed = (name: string) => (entry: Entry) => entry.place?.name === name;
  switch (pin.type) {
    case "arrival":
      return outings.every(({ item }) => wallClock(item.start) >= `${pin.date ?? request.startDate}T${pin.time}`);
    case "departure":
      return outings.every(({ leaves }) => wallClock(leaves) <= `${pin.date ?? request.endDate}T${pin.time}`);
    case "journey":
      return entries.some(
        ({ item, startMs }) => item.type === "journey" && startMs === Date.parse(pin.departure.start),
      );
    case "hotel":
      return request.days === 1 || entries.filter(({ item }) => item.type === "stay").some(isNamed(pin.name));
    case "stop":
      return outings
        .filter(isNamed(pin.name))
        .some(
          ({ item, day, dayNumber }) =>
            (pin.date ? pin.date === day.date : (pin.day ?? dayNumber) === dayNumber) &&
            (!pin.time || pin.time === localTime(item.start)),
        );
  }
}

export function* pins(evidence: Evidence): Iterable<Fault> {
  for (const pin of evidence.brief.request.pins ?? []) {
    if (!isKept(pin, evidence)) yield { kind: "pin", detail: "name" in pin ? pin.name : pin.type };
  }
}
