import { textCard } from "../../chat/card.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Language } from "../../trip/language.ts";
import { formatDateRange } from "../../wording/format.ts";
import { tripWords } from "../../wording/trips.ts";
import type { Trips } from "./card.ts";
import { MOST_TRIPS, shelfOf, type TripEntry } from "./store.ts";

export const placesOf = ({ cities }: TripEntry, language: Language): string =>
  cities.map((city) => city[language] ?? city.en).join(" → ");

export const titleOf = (entry: TripEntry, language: Language): string =>
  `${placesOf(entry, language)} · ${formatDateRange(entry.startDate, entry.endDate, language)}`;

/** Whether another trip can be had. If not, the user has been told. */
export async function hasRoom(turn: Turn): Promise<boolean> {
  const { entries } = await shelfOf(turn);
  if (entries.length < MOST_TRIPS || entries.some(({ kept }) => !kept)) return true;
  const words = tripWords[turn.language];
  turn.reply({ ...textCard(words.full(MOST_TRIPS)), buttons: [[{ label: words.allTrips, action: "trips" }]] });
  return false;
}

/** Drops the oldest trip that nobody kept, and says so. */
export async function makeRoom(trips: Trips, turn: Turn): Promise<void> {
  const { entries } = await shelfOf(turn);
  const spare = entries.length >= MOST_TRIPS ? entries.find(({ kept }) => !kept) : undefined;
  if (!spare) return;
  await trips.remove(turn, spare.id);
  turn.post(textCard(tripWords[turn.language].dropped(titleOf(spare, turn.language), MOST_TRIPS)));
}
