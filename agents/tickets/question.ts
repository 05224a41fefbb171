import { DateTime } from "luxon";
import type { z } from "zod";
import type { Clock } from "../../src/clock.ts";
import type { Sources } from "../../src/sources/sources.ts";
import type { TicketQuery } from "../../src/sources/tickets/provider.ts";
import type { Call } from "../../src/specialists/contract.ts";
import type { MissingDetail, TicketSearch } from "../../src/specialists/tickets.ts";
import { nameIn } from "../../src/trip/language.ts";
import { addDays, daysBetween } from "../../src/trip/time.ts";
import { formatDate } from "../../src/wording/format.ts";
import { ticketWords } from "../../src/wording/tickets.ts";

type Missing = z.infer<typeof MissingDetail>;

const CONCERT_DAYS = { usual: 30, most: 92 };

/** Finds a search's cities and dates, or says which detail is missing. */
export async function questionOf(
  search: TicketSearch,
  { sources, clock }: { sources: Sources; clock: Clock },
  { language, signal }: Call,
): Promise<TicketQuery | Missing> {
  const words = ticketWords[language];
  const missing = (asks: Missing["asks"], message = words.asks[asks]): Missing => ({
    status: "needs_input",
    asks,
    message,
  });
  const { kind, seatClass, artist, people = 1 } = search;
  const isConcert = kind === "concert";

  if (!search.to) return missing("to");
  const to = await sources.city(search.to, signal);
  if (!to) return missing("to", words.unknownCity(search.to));
  if (!isConcert && !search.from) return missing("from");
  const from = isConcert ? to : await sources.city(search.from ?? "", signal);
  if (!from) return missing("from", words.unknownCity(search.from ?? ""));
  if (!isConcert && from.name === to.name) return missing("from", words.sameCity(nameIn(to, language)));

  const today = DateTime.fromJSDate(clock(), { zone: from.timezone }).toFormat("yyyy-MM-dd");
  if (!isConcert && !search.date) return missing("date");
  const asked = search.date ?? today;
  const last = (isConcert && (search.untilDate ?? (!search.date && addDays(today, CONCERT_DAYS.usual - 1)))) || asked;
  if (last < today) return missing("date", words.pastDate(formatDate(last, language)));
  const date = daysBetween(today, asked) < 0 ? today : asked;
  const returnDate = isConcert ? undefined : search.returnDate;
  if (returnDate && returnDate < date) return missing("returnDate");
  const untilDate = addDays(date, Math.min(Math.max(0, daysBetween(date, last)), CONCERT_DAYS.most - 1));
  const highSpeed = search.highSpeed && kind === "train" && from.country === "CN";
  return { kind, from, to, date, untilDate, returnDate, people, seatClass, highSpeed, artist, currency: from.currency };
}
