import { openWindows } from "../hours.ts";
import { isSamePlace, type Place } from "../place.ts";
import { isOutOfSeason } from "../seasons.ts";
import { minutesOf } from "../time.ts";
import { type Evidence, type Fault, localTime } from "./check.ts";

const SHORTEST_MEAL_MINUTES = 20;

export function* stops({ brief, entries, cityOf }: Evidence): Iterable<Fault> {
  const seen: Place[] = [];
  for (const { item, day, minutes, place } of entries) {
    if (
      item.type === "free" &&
      item.purpose === "resume" &&
      !entries.some((each) => each.item.type === "visit" && each.leaves === item.end)
    ) {
      yield { kind: "invented", detail: `no visit is resumed at ${item.start}` };
    }
    if (!place) continue;
    const city = cityOf.get(place.id);
    // The traveller's own places, and "somewhere central" where no hotel is known, are in no source.
    const unsourced = item.pinned || place.tags.includes("area") || item.type === "free";
    if (!city && !unsourced) yield { kind: "invented", detail: `${place.name} is in no source` };
    if ((item.type !== "visit" && item.type !== "meal") || place.kind === "stay") continue;

    if (seen.some((other) => isSamePlace(other, place)) && !item.pinned) yield { kind: "repeat", detail: place.name };
    seen.push(place);

    const facts = brief.cities.find((each) => each.city.name === city);
    const holidays = facts?.holidays ?? [];
    const windows = openWindows(
      place.hours,
      day.date,
      holidays.some(({ date }) => date === day.date),
    );
    const start = minutesOf(localTime(item.start));
    const end = Math.min(start + minutes, 24 * 60);
    // A ticket in hand outweighs our record of the hours.
    if (item.paid) continue;
    if (facts && isOutOfSeason(place, facts.city, day.date)) {
      yield { kind: "closed", detail: `${place.name} is not on at ${item.start}` };
    }
    if (windows ? !windows.some(([opens, closes]) => opens <= start && end <= closes) : !item.hoursUnknown && city) {
      yield { kind: "closed", detail: `${place.name} is not known to be open at ${item.start}` };
    }
    if (!item.pinned && minutes < (item.type === "meal" ? SHORTEST_MEAL_MINUTES : (place.minutes ?? 0) / 2)) {
      yield { kind: "rushed", detail: `${place.name} in ${minutes} minutes` };
    }
  }
}
