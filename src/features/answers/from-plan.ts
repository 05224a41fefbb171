import { DateTime, Duration } from "luxon";
import type { ActionOf } from "../../actions/action.ts";
import { isShutOn } from "../../actions/edits/candidates.ts";
import { wordsOf } from "../../actions/edits/draft.ts";
import type { Stop } from "../../actions/stop.ts";
import { dayTripCalled, dayTripWithId, whenText } from "../../actions/stop.ts";
import { bookingSpans } from "../../render/cards/notices.ts";
import { cityAt, dotted } from "../../render/describe.ts";
import { directionsUrl } from "../../render/navigation.ts";
import { bookingOf, placeOf } from "../../render/timeline.ts";
import { distanceKm } from "../../trip/geo.ts";
import { openWindows } from "../../trip/hours.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { itemsOf } from "../../trip/plan.ts";
import { partySize } from "../../trip/request.ts";
import { addDays, type Window } from "../../trip/time.ts";
import { formatDate, formatDistance, formatDuration, formatList, formatMoney } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { sleep } from "./about-trip.ts";
import type { Asking, PlanFacts } from "./asking.ts";
import { entriesOf, entryLine, inCurrency, placeMeant, said } from "./asking.ts";

const caveat = (asking: Asking, { standing }: Place) => standing === "estimated" && wordsOf(asking).approximate;
const clock = (minutes: number) => Duration.fromObject({ minutes }).toFormat("hh:mm");

function hours(asking: Asking, { now, day: asked }: ActionOf<"ask">, place: Place, stop?: Stop): PlanFacts {
  const { trip, language } = asking;
  const words = wordsOf(asking);
  const name = nameIn(place, language);
  const there = DateTime.fromJSDate(asking.now, { zone: cityAt(trip, place)?.timezone });
  const day = asked ?? stop?.day ?? 1;
  const date = now ? there.toFormat("yyyy-MM-dd") : addDays(trip.plan.request.startDate, day - 1);
  const windows = openWindows(
    place.hours,
    date,
    trip.plan.days.some((one) => one.date === date && one.holiday),
  );
  if (!windows) return said(words.hoursUnknown(name));
  // Hours are known from 04:00 on, so what is open by then has been open all night.
  const isAllDay = ([opens, closes]: Window) => opens <= 4 * 60 && closes === 24 * 60;
  const minute = there.hour * 60 + there.minute;
  const isOpen = windows.some((window) => isAllDay(window) || (window[0] <= minute && minute < window[1]));
  const spans = windows.map((window) => (isAllDay(window) ? words.allDay : window.map(clock).join("–")));
  const on = formatDate(date, language);
  const week = Array.from({ length: 7 }, (_, days) => addDays(date, days));
  const shut = week
    .filter((one) => openWindows(place.hours, one, false)?.length === 0)
    .map((one) => DateTime.fromISO(one, { locale: language }).toFormat("cccc"));
  return said(
    now && words.openNow(name, there.toFormat("HH:mm"), isOpen),
    windows.length > 0 ? words.open(name, on, formatList(spans, language)) : words.closed(name, on),
    shut.length > 0 && shut.length < week.length && words.closedOn(formatList(shut, language)),
    !now && stop && words.youAreThere(whenText(stop, language)),
    caveat(asking, place),
  );
}

function way(asking: Asking, { from: start }: ActionOf<"ask">, place: Place, stop?: Stop): PlanFacts {
  const { trip, language, units } = asking;
  const words = wordsOf(asking);
  const entries = stop ? entriesOf(asking, stop.day) : [];
  const earlier = entries.slice(
    0,
    entries.findIndex(({ item }) => item === stop?.item),
  );
  const lastStay = earlier.findLastIndex(({ item }) => placeOf(item));
  const legs = earlier.slice(lastStay + 1).filter(({ item }) => item.type === "transfer" || item.type === "journey");
  const before =
    earlier[lastStay]?.item ??
    itemsOf(trip.plan.days.slice(0, stop?.day ?? 1), "stay").at(stop && stop.day > 1 ? -2 : 0);
  const planned = before && placeOf(before);
  const from = start ? placeMeant(asking, start) : planned;
  const heading = from ? words.fromTo(nameIn(from, language), nameIn(place, language)) : nameIn(place, language);
  const mode = legs.flatMap(({ item }) => (item.type === "transfer" ? item.mode : []))[0] ?? "transit";
  const link = [{ text: words.directions, url: directionsUrl(trip, place, mode, from) }];
  if (start && !from) return said(heading, words.noSuchLeg(start), link);
  if (from && (!stop || from.id !== planned?.id))
    return said(heading, words.crowFlies(formatDistance(distanceKm(from, place), language, units)), link);
  return legs.length > 0
    ? said(heading, ...legs.map(entryLine), link, words.travelEstimated)
    : said(heading, words.nextDoor, link);
}

function whyNot(asking: Asking, place: Place, said = ""): PlanFacts {
  const { trip, language } = asking;
  const outing = trip.cities.flatMap(({ dayTrips = [] }) => dayTrips).find(({ id }) => id === place.dayTrip);
  const named = dayTripWithId(trip, said) ?? dayTripCalled(trip, said) ?? place;
  const words = wordsOf(asking);
  const { omitted, days, request } = trip.plan;
  const isExcluded = request.exclude?.some((wish) => "name" in wish && wish.name === place.name);
  const recorded = omitted.find(
    ({ wish, owner }) => !owner && "name" in wish && [place.name, outing?.name].includes(wish.name),
  )?.reason;
  const isShut = days.every((day) => isShutOn(place, day));
  const isAvoided = isExcluded || request.avoid?.some((tag) => place.tags.includes(tag));
  const reason = isAvoided ? "avoided" : (recorded ?? (isShut ? "closed" : place.dayTrip ? "too-far" : "no-time"));
  const options =
    reason === "closed" ? [] : [{ label: words.option.addIt, edits: [{ type: "add" as const, place: named.name }] }];
  return { lines: [words.notVisited(nameIn(named, language)), words.leftOut[reason]], options };
}

export function aboutPlace(asking: Asking, question: ActionOf<"ask">, place: Place, stop?: Stop): PlanFacts {
  const { trip, language } = asking;
  const words = wordsOf(asking);
  const name = nameIn(place, language);
  const entry = stop && entriesOf(asking, stop.day).find(({ item }) => item === stop.item);
  const there = stop ? words.youAreThere(whenText(stop, language)) : words.notVisited(name);
  const sum = place.price && place.kind !== "stay" && place.price.minor > 0 && formatMoney(place.price, language);
  const each = sum && (place.priceFor ? itineraryWords[language].forUpTo(sum, place.priceFor) : words.aPerson(sum));
  const price = each || (place.price?.minor === 0 && itineraryWords[language].noCharge);
  switch (question.about) {
    case "hours":
      return hours(asking, question, place, stop);
    case "way":
      return way(asking, question, place, stop);
    case "cost": {
      if (!entry) return said(dotted(name, price || itineraryWords[language].priceUnknown), caveat(asking, place));
      const people = partySize(trip.plan.request);
      if (place.kind === "stay") return sleep(asking, undefined);
      return said(
        dotted(name, entry.details, !!entry.item.cost?.minor && words.forParty(people)),
        people > 1 && each,
        inCurrency(asking, entry.item.cost, question.currency),
        caveat(asking, place),
      );
    }
    case "booking": {
      if (stop?.item.paid) return said(words.hasBooking(name, whenText(stop, language)));
      const booking = bookingOf(stop?.item ?? { type: "visit", place, start: "", end: "", cost: null }, language);
      return said(booking ? [`${name} · `, ...bookingSpans(booking)] : words.noBooking(name), caveat(asking, place));
    }
    case "length": {
      const minutes = stop ? (Date.parse(stop.item.end) - Date.parse(stop.item.start)) / 60_000 : place.minutes;
      return said(dotted(name, !!minutes && formatDuration(minutes, language)), there);
    }
    case "place":
      return said(
        [{ bold: name }],
        place.why?.[language] ?? place.why?.en,
        price,
        there,
        price && caveat(asking, place),
      );
    default:
      return stop ? said(dotted(name, whenText(stop, language))) : whyNot(asking, place, question.place);
  }
}
