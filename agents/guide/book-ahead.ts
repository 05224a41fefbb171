import type { BookAhead } from "../../src/specialists/book-ahead.ts";
import type { NoData } from "../../src/specialists/guide.ts";
import type { Place } from "../../src/trip/place.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { addDays } from "../../src/trip/time.ts";
import { guideWords } from "../../src/wording/guide.ts";
import type { Findings } from "./specialist.ts";
import { placesOf, townOf } from "./town.ts";
import { noData, routeOf, stintsOf, type Visit } from "./visit.ts";

const MOST_WITHOUT_PLAN = 8;

export async function bookAhead(visit: Visit): Promise<Findings<BookAhead> | NoData> {
  const words = guideWords[visit.call.language];
  function bookingsOf(place: Place, date?: string, start?: string): BookAhead["bookings"] {
    if (place.bookDaysAhead === undefined) return [];
    const bookBy = date && place.bookDaysAhead ? addDays(date, -place.bookDaysAhead) : undefined;
    return [{ place, visit: start, bookBy, urgent: bookBy ? bookBy <= visit.today : undefined }];
  }
  function answer(bookings: BookAhead["bookings"], where?: string) {
    if (bookings.length > 0) visit.caveats.add(words.bookingNotice);
    const due = ({ bookBy, visit }: (typeof bookings)[number]) => bookBy ?? visit ?? "9";
    return { where: where ?? visit.where, bookings: bookings.sort((a, b) => due(a).localeCompare(due(b))) };
  }

  if (!visit.plan) {
    const { town } = await townOf(visit);
    if (town.facts.places.length === 0) return noData(words.noPlaces(visit.where));
    const date = visit.isDated ? visit.dates[0] : undefined;
    const all = [...town.sights, ...town.foods].flatMap((place) => bookingsOf(place, date));
    return answer(all.slice(0, MOST_WITHOUT_PLAN));
  }
  const stints = await stintsOf(visit);
  const latest = (await Promise.all(stints.map(({ city }) => placesOf(visit, city)))).flat();
  const bookings = itemsOf(visit.days, "visit", "meal").flatMap(({ place, start, paid }) => {
    const date = start.slice(0, 10);
    if (!place || paid || date < visit.today) return [];
    const bookDaysAhead = place.bookDaysAhead ?? latest.find(({ id }) => id === place.id)?.bookDaysAhead;
    return bookingsOf({ ...place, bookDaysAhead }, date, start);
  });
  return answer(bookings, routeOf(stints, visit.call));
}
