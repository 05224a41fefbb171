import type { City } from "../trip/city.ts";
import { type Language, nameIn } from "../trip/language.ts";
import type { Item, ItemOf } from "../trip/plan.ts";
import { addDays, minutesOf } from "../trip/time.ts";
import { lastTrainsIn } from "../trip/transit.ts";
import { transitWords } from "../wording/transit.ts";

const BARE_CODE = /^[A-Z]{0,2}\d{0,3}[A-Za-z]?$/;
/** Until then it is still the night before. */
const NIGHT_ENDS = minutesOf("04:00");

const intoTheDay = (time: string) => (minutesOf(time) - NIGHT_ENDS + 1440) % 1440;

/** "Metro", "Tram" or "Bus", where the whole transfer is by one of them. */
export function vehicleOf({ rides = [], bus }: ItemOf<"transfer">, language: Language): string | undefined {
  const words = transitWords[language];
  const [mode, other] = new Set(rides.map((ride) => ride.mode));
  return bus ? words.bus : mode && !other ? words.mode[mode] : undefined;
}

/** "Line 2 from Qianmen to Yonghegong, 7 stops", for each ride. */
export function rideLines(item: Item, language: Language): string[] {
  if (item.type !== "transfer") return [];
  const words = transitWords[language];
  return (item.rides ?? []).map((ride) => {
    const { line, from, to } = ride.names?.[language] ?? ride;
    return words.ride(BARE_CODE.test(line) ? words.line[ride.mode](line) : line, from, to, ride.stops);
  });
}

/** It helps whoever comes by public transport, with no line or service named that says where to get off. */
export function nearestStation(item: Item, earlier: Item[], language: Language): string | undefined {
  const station = item.type === "visit" && item.place.station;
  const way = earlier.findLast((each) => each.type === "transfer" || ("place" in each && each.place));
  const needsIt = !way || (way.type === "transfer" && way.mode === "transit" && !way.rides && !way.stages);
  if (!station || !needsIt) return undefined;
  return transitWords[language].nearestStation(nameIn(station, language));
}

export function transitWarning(item: ItemOf<"transfer">, city: City | undefined, language: Language) {
  const words = transitWords[language];
  const ends = item.end.slice(11, 16);
  const evening = addDays(item.end.slice(0, 10), minutesOf(ends) < NIGHT_ENDS ? -1 : 0);
  const last = item.mode === "transit" && !item.stages && city && lastTrainsIn(city, evening);
  if (last && intoTheDay(ends) > intoTheDay(last)) return words.lastTrains(last);
  return item.bus ? words.busGuessed : undefined;
}
