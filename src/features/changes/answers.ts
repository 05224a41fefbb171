import { DateTime, Duration } from "luxon";
import type { Line } from "../../chat/card.ts";
import { totalLines } from "../../render/cards/budget-card.ts";
import { dayTotals } from "../../render/cards/day-card.ts";
import { approximateNote, bookAheadLines, bookingSpans } from "../../render/cards/notices.ts";
import { cityAt, dayTitle, dotted, sumText, tripTitle } from "../../render/describe.ts";
import { directionsUrl } from "../../render/navigation.ts";
import { bookingOf, type Entry, placeOf, timeline } from "../../render/timeline.ts";
import { breakdown } from "../../trip/breakdown.ts";
import { distanceKm } from "../../trip/geo.ts";
import { openWindows } from "../../trip/hours.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { type Item, itemsOf } from "../../trip/plan.ts";
import { partySize } from "../../trip/request.ts";
import { addDays, type Window } from "../../trip/time.ts";
import type { Question } from "../../understand/changes/edit.ts";
import {
  formatDate,
  formatDistance,
  formatDuration,
  formatList,
  formatMoney,
  formatTime,
  type Units,
} from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { isShutOn, placeCalled } from "./candidates.ts";
import { type Ask, type Draft, withStop, wordsOf } from "./draft.ts";
import { dayTripCalled, isCalled, type Stop, stopsMeant, whenText } from "./stops.ts";

export interface Asking extends Draft {
  now: Date;
  units: Units;
}

const said = (...lines: (Line | false | undefined)[]): Ask => ({
  lines: lines.flatMap((line) => (line ? [line] : [])),
  options: [],
});
const caveat = (asking: Asking, { standing }: Place) => standing === "estimated" && wordsOf(asking).approximate;
const entriesOf = ({ trip, language, units }: Asking, day: number) => timeline(trip, day - 1, language, units);
const entryLine = ({ item, title, details }: Entry) => dotted(`${formatTime(item.start)} ${title}`, details);
const clock = (minutes: number) => Duration.fromObject({ minutes }).toFormat("hh:mm");

/** The entries of some days that pass a test, each under its day. */
function listed(asking: Asking, day: number | undefined, passes: (item: Item) => boolean): string[] {
  const days = day ? [day] : asking.trip.plan.days.map((_, at) => at + 1);
  return days.flatMap((one) =>
    entriesOf(asking, one).flatMap((entry) =>
      passes(entry.item) ? [dotted(itineraryWords[asking.language].day(one), entryLine(entry), entry.warning)] : [],
    ),
  );
}

function hours(asking: Asking, { now, when, stop: ref }: Question, place: Place, stop?: Stop): Ask {
  const { trip, language } = asking;
  const words = wordsOf(asking);
  const name = nameIn(place, language);
  const there = DateTime.fromJSDate(asking.now, { zone: cityAt(trip, place)?.timezone });
  const day = when?.day ?? (ref?.id ? undefined : ref?.day) ?? stop?.day ?? 1;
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
  return said(
    now && words.openNow(name, there.toFormat("HH:mm"), isOpen),
    windows.length > 0 ? words.open(name, on, formatList(spans, language)) : words.closed(name, on),
    !now && stop && words.youAreThere(whenText(stop, language)),
    caveat(asking, place),
  );
}

function way(asking: Asking, { from: ref }: Question, place: Place, stop?: Stop): Ask {
  const { trip, language, units, known } = asking;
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
  const named = ref && (stopsMeant(trip, ref, asking.focus)[0]?.place ?? placeCalled(trip, ref.name ?? "", known));
  const from = ref?.name ? named : (named ?? planned);
  const heading = from ? words.fromTo(nameIn(from, language), nameIn(place, language)) : nameIn(place, language);
  const mode = legs.flatMap(({ item }) => (item.type === "transfer" ? item.mode : []))[0] ?? "transit";
  const link = [{ text: words.directions, url: directionsUrl(trip, place, mode, from) }];
  if (ref?.name && !from) return said(heading, words.noSuchLeg(ref.name), link);
  if (from && (!stop || from.id !== planned?.id))
    return said(heading, words.crowFlies(formatDistance(distanceKm(from, place), language, units)), link);
  return legs.length > 0
    ? said(heading, ...legs.map(entryLine), link, words.travelEstimated)
    : said(heading, words.nextDoor, link);
}

function whyNot(asking: Asking, place: Place, said = ""): Ask {
  const { trip, language } = asking;
  const outing = trip.cities.flatMap(({ dayTrips = [] }) => dayTrips).find(({ id }) => id === place.dayTrip);
  const named = dayTripCalled(trip, said) ?? place;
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
    reason === "closed" ? [] : [{ label: words.option.addIt, edits: [{ type: "add" as const, name: named.name }] }];
  return { lines: [words.notVisited(nameIn(named, language)), words.leftOut[reason]], options };
}

function aboutPlace(asking: Asking, question: Question, place: Place, stop?: Stop): Ask {
  const { trip, language } = asking;
  const words = wordsOf(asking);
  const name = nameIn(place, language);
  const entry = stop && entriesOf(asking, stop.day).find(({ item }) => item === stop.item);
  const there = stop ? words.youAreThere(whenText(stop, language)) : words.notVisited(name);
  switch (question.about) {
    case "hours":
      return hours(asking, question, place, stop);
    case "way":
      return way(asking, question, place, stop);
    case "cost": {
      const each =
        place.price &&
        place.kind !== "stay" &&
        place.price.minor > 0 &&
        words.aPerson(formatMoney(place.price, language));
      const free = place.price?.minor === 0 ? itineraryWords[language].noCharge : itineraryWords[language].priceUnknown;
      if (!entry) return said(dotted(name, each || free), caveat(asking, place));
      const people = partySize(trip.plan.request);
      if (place.kind === "stay") return sleep(asking, undefined);
      return said(
        dotted(name, entry.details, !!entry.item.cost?.minor && words.forParty(people)),
        people > 1 && each,
        caveat(asking, place),
      );
    }
    case "booking": {
      const booking = bookingOf(stop?.item ?? { type: "visit", place, start: "", end: "", cost: null }, language);
      return said(booking ? [`${name} · `, ...bookingSpans(booking)] : words.noBooking(name), caveat(asking, place));
    }
    case "length": {
      const minutes = stop ? (Date.parse(stop.item.end) - Date.parse(stop.item.start)) / 60_000 : place.minutes;
      return said(dotted(name, !!minutes && formatDuration(minutes, language)), there);
    }
    case "place":
      return said([{ bold: name }], place.why?.[language] ?? place.why?.en, there);
    default:
      return stop ? said(dotted(name, whenText(stop, language))) : whyNot(asking, place, question.stop?.name);
  }
}

function sleep(asking: Asking, day: number | undefined): Ask {
  const { trip, language } = asking;
  const words = itineraryWords[language];
  const stays = stopsMeant(trip, { hotel: true, day });
  const lines = stays.map(({ place }) => {
    const nights = trip.plan.days.map((one) => ({
      ...one,
      items: itemsOf([one], "stay").filter((night) => night.place.id === place.id),
    }));
    const [items, { total }] = [itemsOf(nights, "stay"), breakdown({ ...trip.plan, days: nights })];
    const sum = sumText(total, language);
    const cost = total.unknown ? words.priceUnknown : items.some(({ estimated }) => estimated) ? words.about(sum) : sum;
    return [
      { bold: nameIn(place, language) },
      ` · ${dotted(words.nights(items.length), words.rooms(items[0]?.rooms ?? 1), cost)}`,
    ];
  });
  if (stays.length === 0) return said(wordsOf(asking).noHotel);
  return said(...lines, stays.some(({ place }) => place.tags.includes("area")) && wordsOf(asking).areaOnly);
}

/** What the plan as a whole, or one day of it, can tell. */
function aboutTrip(asking: Asking, { about, when, stop }: Question): Ask | undefined {
  const { trip, language, units } = asking;
  const words = wordsOf(asking);
  const day = when?.day ?? stop?.day;
  const isOfStop = Boolean(stop && (stop.name ?? stop.id ?? stop.nth ?? stop.part ?? stop.time ?? stop.hotel));
  const isIt = stop && Object.keys(stop).length === 0 && asking.focus !== undefined;
  const one = day ? trip.plan.days[day - 1] : undefined;
  const toCity = trip.cities.some((city) => stop?.name && isCalled(city, stop.name));
  if (about === "sleep") return sleep(asking, day);
  if (about === "eat") {
    const part = when?.part === "evening" ? "dinner" : when?.part;
    const meals = listed(
      asking,
      day,
      (item) =>
        item.type === "meal" && item.meal !== "breakfast" && (!/lunch|dinner/.test(part ?? "") || item.meal === part),
    );
    if (day && part) asking.focus = stopsMeant(trip, { day, part })[0]?.place.id ?? asking.focus;
    return said(...(meals.length > 0 ? meals : [words.noMeals]), ...approximateNote(trip.plan.days, language));
  }
  if (about === "way" && (toCity || /^(?:home|back|回去|家)$/.test(stop?.name ?? "") || (!isOfStop && !isIt))) {
    const legs = listed(asking, day, ({ type }) => type === "journey" || (day !== undefined && type === "transfer"));
    return said(...(legs.length > 0 ? legs : [words.noJourneys]));
  }
  if (about === "length" && (toCity || (!isOfStop && !isIt && !day))) return said(tripTitle(trip, language));
  if (isOfStop || isIt) return undefined;
  if (about === "booking") {
    const lines = bookAheadLines(trip, language);
    return said(...(lines.length > 0 ? lines : [words.nothingToBook]));
  }
  if (about !== "cost") return undefined;
  if (one)
    return said(
      [{ bold: dayTitle(trip, one, language) }],
      dayTotals(trip, one, language, units),
      ...approximateNote([one], language),
    );
  return said(...totalLines(breakdown(trip.plan), language), ...approximateNote(trip.plan.days, language));
}

/** Answers from the plan's facts. The answer has options where it needs a choice, or offers a change. */
export function answer(asking: Asking, question: Question): Ask | undefined {
  const { trip, known } = asking;
  const { stop: ref = {} } = question;
  const whole = aboutTrip(asking, question);
  if (whole) return whole;
  const stops = stopsMeant(trip, { ...ref, day: ref.name ? undefined : ref.day }, asking.focus);
  const [first] = stops;
  const outside = known.find(({ id }) => id === asking.focus && Object.keys(ref).length === 0);
  if (outside && !stops.some(({ place }) => place.id === outside.id)) return aboutPlace(asking, question, outside);
  if (first && ref.name && (stops.length === 1 || dayTripCalled(trip, ref.name))) {
    asking.focus = first.place.id;
    return aboutPlace(asking, question, first.place, first);
  }
  if (!ref.name || first) {
    return withStop(
      asking,
      ref,
      (stop) => ({ question: { ...question, stop } }),
      (stop) => aboutPlace(asking, question, stop.place, stop),
    );
  }
  const place = placeCalled(trip, ref.name, known);
  asking.focus = place?.id ?? asking.focus;
  return place ? aboutPlace(asking, question, place) : said(wordsOf(asking).unknownPlace(ref.name));
}
