import type { ActionOf } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted } from "../../render/describe.ts";
import type { Language } from "../../trip/language.ts";
import { addDays } from "../../trip/time.ts";
import { formatDateRange } from "../../wording/format.ts";
import { tripWords } from "../../wording/trips.ts";
import type { Trips } from "./card.ts";
import { MOST_TRIPS, shelfOf, type TripEntry } from "./store.ts";

const MOST_OFFERED = 3;

const routeOf = ({ cities }: TripEntry, language: Language) =>
  cities.map((city) => city[language] ?? city.en).join(" → ");

/** Its name, or else its cities. */
export const headingOf = (entry: TripEntry, language: Language): string =>
  entry.name ?? `${routeOf(entry, language)}${entry.copy ? ` (${entry.copy})` : ""}`;

export const titleOf = (entry: TripEntry, language: Language): string =>
  dotted(
    headingOf(entry, language),
    entry.name && routeOf(entry, language),
    formatDateRange(entry.startDate, entry.endDate, language),
  );

/** The trip that may go for a new one: the one that the user gave up, or else the oldest that is over and not kept. */
function spareIn(entries: TripEntry[], now: Date, givenUp?: string): TripEntry | undefined {
  // A day's grace, so that it is over in every time zone.
  const yesterday = addDays(now.toISOString().slice(0, 10), -1);
  const loose = entries.filter(({ kept }) => !kept);
  return loose.find(({ id }) => id === givenUp) ?? loose.find(({ endDate }) => endDate < yesterday);
}

/** Whether another trip can be had. If not, the user has been asked which to give up. */
export async function hasRoom(turn: Turn, action: ActionOf<"plan">): Promise<boolean> {
  const { entries } = await shelfOf(turn);
  if (entries.length < MOST_TRIPS || spareIn(entries, turn.now, action.replaces)) return true;
  const words = tripWords[turn.language];
  const choices = entries
    .filter(({ kept }) => !kept)
    .slice(0, MOST_OFFERED)
    .map((entry) => ({
      label: `${words.delete} ${titleOf(entry, turn.language)}`,
      actions: [{ ...action, replaces: entry.id }],
    }));
  const card = textCard(words[choices.length > 0 ? "whichMakesWay" : "full"](MOST_TRIPS));
  await offer(turn, { card: { ...card, buttons: [[{ label: words.allTrips, action: "trips" }]] }, choices });
  return false;
}

/** At the limit, drops the spare trip and says so. */
export async function makeRoom(trips: Trips, turn: Turn, givenUp?: string): Promise<void> {
  const { entries } = await shelfOf(turn);
  const spare = entries.length >= MOST_TRIPS ? spareIn(entries, turn.now, givenUp) : undefined;
  if (!spare) return;
  await trips.remove(turn, spare.id);
  turn.post(textCard(tripWords[turn.language].dropped(titleOf(spare, turn.language), MOST_TRIPS)));
}
