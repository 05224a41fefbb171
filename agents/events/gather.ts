import { DateTime } from "luxon";
import type { Clock } from "../../src/clock.ts";
import type { Sources } from "../../src/sources/sources.ts";
import type { Call } from "../../src/specialists/contract.ts";
import { type EventQuestion, type EventWishes, MOST_GUESTS, type Occasion } from "../../src/specialists/events.ts";
import type { City } from "../../src/trip/city.ts";
import { distanceKm } from "../../src/trip/geo.ts";
import { addDays } from "../../src/trip/time.ts";
import { eventWords } from "../../src/wording/events.ts";
import { formatDate } from "../../src/wording/format.ts";
import { ticketWords } from "../../src/wording/tickets.ts";

/** Nobody flies less far than this, or needs a bed. */
const FAR_KM = 150;

export interface EventBrief {
  occasion: Occasion;
  from: City;
  to: City;
  isFar: boolean;
  date: string;
  arrive: string;
  leave: string;
  guests: number;
  music: string;
}

/** The whole brief, or the question for the first detail that is missing or cannot be right. */
export async function gatherBrief(
  { occasion = "party", destination, origin, date, guests, music }: EventWishes,
  { sources, clock }: { sources: Sources; clock: Clock },
  { language, signal }: Call,
): Promise<EventBrief | EventQuestion> {
  const words = eventWords[language];
  const { unknownCity, pastDate } = ticketWords[language];
  const ask = (asks: EventQuestion["asks"], message = words.asks[asks]): EventQuestion => ({
    status: "needs_input",
    asks,
    message,
  });

  if (!destination) return ask("destination");
  const to = await sources.city(destination, signal);
  if (!to) return ask("destination", unknownCity(destination));
  if (!origin) return ask("origin");
  const from = await sources.city(origin, signal);
  if (!from) return ask("origin", unknownCity(origin));
  if (!date) return ask("date");
  const today = DateTime.fromJSDate(clock(), { zone: from.timezone }).toFormat("yyyy-MM-dd");
  if (date < today) return ask("date", pastDate(formatDate(date, language)));
  if (!guests) return ask("guests");
  if (guests > MOST_GUESTS) return ask("guests", words.tooManyGuests(MOST_GUESTS));
  if (!music) return ask("music");
  const travel = { arrive: date > today ? addDays(date, -1) : date, leave: addDays(date, 1) };
  return { occasion, from, to, isFar: distanceKm(from, to) >= FAR_KM, date, ...travel, guests, music };
}
