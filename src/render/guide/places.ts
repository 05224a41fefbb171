import type { Line, Section } from "../../chat/card.ts";
import type { Attractions } from "../../specialists/attractions.ts";
import type { BookAhead } from "../../specialists/book-ahead.ts";
import type { FoodGuide } from "../../specialists/food.ts";
import type { Stays } from "../../specialists/stays.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { times } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import { customsWords } from "../../wording/customs.ts";
import { formatDate, formatDistance, formatDuration, formatList, formatTime } from "../../wording/format.ts";
import { guideWords } from "../../wording/guide.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { wishWords } from "../../wording/wishes.ts";
import { INDENT } from "../cards/icons.ts";
import { bookingSpans } from "../cards/notices.ts";
import { dotted } from "../describe.ts";
import { bookingAt } from "../timeline.ts";
import { headed, placeLines, priceText, section, type View } from "./parts.ts";

function visitText(place: Place, language: Language): string {
  const words = itineraryWords[language];
  return dotted(
    place.minutes !== undefined && formatDuration(place.minutes, language),
    place.price?.minor === 0 ? words.noCharge : priceText(place, language),
    place.dayTrip !== undefined && guideWords[language].outOfTown,
    place.bookDaysAhead !== undefined && words.bookAhead(place.bookDaysAhead),
  );
}

export function attractionSections({ best, nearRoute }: Attractions, { language, units }: View): Section[] {
  const words = guideWords[language];
  if (best.length + nearRoute.length === 0) return [{ lines: [words.nothingMore] }];
  const bestLines = best.flatMap(({ place, suits }) => {
    const tags = formatList(suits.map(wishWords[language].tag), language);
    return placeLines(place, language, visitText(place, language), tags && words.suits(tags));
  });
  const nearLines = nearRoute.flatMap(({ place, day, near, km }) => {
    const where = words.distanceFrom(formatDistance(km, language, units), near);
    return placeLines(place, language, itineraryWords[language].day(day), where, visitText(place, language));
  });
  return [
    section(nearRoute.length > 0 ? words.alsoWorthIt : undefined, bestLines),
    section(words.nearRoute, nearLines),
  ];
}

export function foodSections({ dishes, eateries, customs }: FoodGuide, { language }: View): Section[] {
  const words = guideWords[language];
  const terms = ({ place, day }: FoodGuide["eateries"][number]) => {
    const price = priceText(place, language);
    return dotted(price && words.each(price), day !== undefined && words.inPlan(day));
  };
  const dishLines = dishes.flatMap(({ name, about, at }): Line[] => [
    headed(name, about),
    ...(at ? [`${INDENT}→ ${dotted(nameIn(at.place, language), terms(at))}`] : []),
  ]);
  return [
    section(words.dishes, dishLines),
    section(
      words.eateries,
      eateries.flatMap((eatery) => placeLines(eatery.place, language, terms(eatery))),
    ),
    section(
      words.customs,
      customs.map(({ topic, text }) => headed(customsWords[language].topic(topic), text)),
    ),
  ];
}

export function staySections({ choices, nights, rooms = 1 }: Stays, { language }: View): Section[] {
  const words = guideWords[language];
  const trip = itineraryWords[language];
  const each = choices.map(({ place, minutesADay, current }) => {
    const price = priceText(place, language);
    const total = nights && place.price && priceText(place, language, times(place.price, nights * rooms));
    const cost = price
      ? dotted(words.aNight(price), !!total && total !== price && words.inAll(total))
      : trip.priceUnknown;
    const travel = minutesADay === undefined ? [] : [INDENT + words.travelADay(formatDuration(minutesADay, language))];
    return { lines: [...placeLines(place, language, current && `✓ ${words.currentStay}`), INDENT + cost, ...travel] };
  });
  return [{ lines: nights ? [dotted(trip.nights(nights), trip.rooms(rooms))] : [] }, ...each];
}

export function bookingLines(bookings: BookAhead["bookings"], language: Language): Line[] {
  const words = guideWords[language];
  return bookings.flatMap(({ place, visit, bookBy, urgent }): Line[] => {
    const booking = bookingAt(place, language);
    const due = urgent ? `❗ ${words.bookNow}` : bookBy && words.bookBy(formatDate(bookBy, language));
    return [
      headed(nameIn(place, language), visit && `${formatDate(visit, language)} ${formatTime(visit)}`),
      ...(booking ? [[INDENT, ...bookingSpans({ ...booking, text: dotted(booking.text, due) })]] : []),
    ];
  });
}

export const bookAheadSections = ({ bookings }: BookAhead, { language }: View): Section[] => [
  { lines: bookings.length > 0 ? bookingLines(bookings, language) : [guideWords[language].nothingToBook] },
];
