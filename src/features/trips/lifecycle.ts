import { textCard } from "../../chat/card.ts";
import type { Desk } from "../../conversation/desk.ts";
import { closeTopic } from "../../conversation/dialogue.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Language } from "../../trip/language.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatDateRange } from "../../wording/format.ts";
import { tripWords } from "../../wording/trips.ts";
import { cancelWork } from "../planning/work.ts";
import { dropVersions } from "./earlier-versions.ts";
import { eraseTrip, MOST_TRIPS, makeCurrent, shelfOf, storeTrip, type TripEntry } from "./store.ts";

export const placesOf = ({ cities }: TripEntry, language: Language): string =>
  cities.map((city) => city[language] ?? city.en).join(" → ");

export const titleOf = (entry: TripEntry, language: Language): string =>
  `${placesOf(entry, language)} · ${formatDateRange(entry.startDate, entry.endDate, language)}`;

/** Saves a new version of a trip, and tells the features. */
export async function saveTrip({ features }: Desk, turn: Turn, trip: Trip): Promise<void> {
  await storeTrip(turn, trip);
  await makeCurrent(turn, trip.id);
  await closeTopic(turn);
  for (const feature of features) await feature.tripSaved?.(turn, trip);
}

export async function removeTrip({ features }: Desk, turn: Turn, id: string): Promise<void> {
  await cancelWork(turn, ({ change }) => change?.tripId === id);
  await eraseTrip(turn, id);
  await dropVersions(turn, id);
  for (const feature of features) await feature.tripRemoved?.(turn, id);
}

/** Whether another trip can be had. If not, the user has been told. */
export async function hasRoom(turn: Turn): Promise<boolean> {
  const { entries } = await shelfOf(turn);
  if (entries.length < MOST_TRIPS || entries.some(({ kept }) => !kept)) return true;
  const words = tripWords[turn.language];
  turn.reply({ ...textCard(words.full(MOST_TRIPS)), buttons: [[{ label: words.allTrips, action: "trips" }]] });
  return false;
}

/** Drops the oldest trip that nobody kept, and says so. */
export async function makeRoom(desk: Desk, turn: Turn): Promise<void> {
  const { entries } = await shelfOf(turn);
  const spare = entries.length >= MOST_TRIPS ? entries.find(({ kept }) => !kept) : undefined;
  if (!spare) return;
  await removeTrip(desk, turn, spare.id);
  turn.post(textCard(tripWords[turn.language].dropped(titleOf(spare, turn.language), MOST_TRIPS)));
}
