import { isDeepStrictEqual } from "node:util";
import type { Line, Span } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import { without } from "../../fields.ts";
import { breakdown } from "../../trip/breakdown.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Note } from "../../trip/place.ts";
import { type Day, itemsOf, type Omission, type Plan } from "../../trip/plan.ts";
import type { Interest } from "../../trip/request.ts";
import { seasonsOn } from "../../trip/seasons.ts";
import { EDGES, edgePin, isStationCalled, stationNamedFor } from "../../trip/stations.ts";
import type { Itinerary, Trip } from "../../trip/trip.ts";
import { formatDate, formatList, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { summaryWords } from "../../wording/summary.ts";
import { ticketWords } from "../../wording/tickets.ts";
import { wishWords } from "../../wording/wishes.ts";
import { fold } from "../../world/fold.ts";
import { isFacility } from "../../world/kinds.ts";
import { matchTaste } from "../../world/tastes.ts";
import { commitmentWarnings } from "../commitments.ts";
import { cityName, partyText } from "../describe.ts";
import { type Booking, bookingOf, placeOf } from "../timeline.ts";
import { mannerLines } from "./manner-lines.ts";
import { wishName, wishTexts } from "./request-text.ts";

const MOST_OMISSIONS = 3;
const MOST_SEASONS = 3;
const MOST_TASTES_MET = 5;
const MOST_FOR_A_TASTE = 2;
const QUOTE_LENGTH = 60;
/** "Gardens" is heard as an interest in nature, and a garden then meets it. */
const ALSO_FOR: Partial<Record<Interest, string[]>> = {
  nature: ["garden", "park", "animals", "waterfalls"],
  beach: ["snorkelling", "swimming"],
  nightlife: ["evening", "rooftop"],
  shopping: ["market", "vintage"],
  art: ["street-art", "art-deco", "art-nouveau"],
};

export const bookingSpans = ({ text, site }: Booking): Span[] => (site ? [`${text} · `, site] : [text]);

export const noteSpans = ({ text, source, url }: Note): Span[] => [`${text} · `, url ? { text: source, url } : source];

/** One line for each stop that needs a reservation, the most pressing first. */
export function bookAheadLines({ plan, plannedOn }: Itinerary, language: Language): Line[] {
  const words = itineraryWords[language];
  const due = plan.days.flatMap(({ items }, index) =>
    items.flatMap((item) => {
      const [place, booking] = [placeOf(item), bookingOf(item, language, plannedOn)];
      if (!place || !booking) return [];
      const name = words.aside(nameIn(place, language), words.day(index + 1));
      return [{ by: index - (place.bookDaysAhead ?? 0), line: [`${name} · `, ...bookingSpans(booking)] }];
    }),
  );
  return due.sort((a, b) => a.by - b.by).map(({ line }) => line);
}

/** What the plan takes for the traveller's own arrival and departure, where they left the place or the hour unsaid. */
function assumedEdges({ request, days }: Plan, language: Language): string[] {
  return EDGES.flatMap((end) => {
    const item = itemsOf(days, "free").find(({ purpose }) => purpose === end);
    const pin = edgePin(request, end);
    if (!item?.place) return [];
    const isKnown = pin && (pin.mode ?? pin.at ?? isStationCalled(item.place, stationNamedFor(request, end)));
    const time = pin ? undefined : formatTime(item.start);
    return isKnown ? [] : summaryWords[language].assumedEdge[end](nameIn(item.place, language), time);
  });
}

/** The airports and stations that were named, and that the plan does not pass through. */
function unusedStations({ request, days }: Plan): string[] {
  const used = [
    ...itemsOf(days, "journey").flatMap(({ from, to }) => [from, to]),
    ...itemsOf(days, "free").flatMap(({ place }) => (place?.kind === "station" ? place : [])),
  ];
  return [request.arrivesAt, request.leavesFrom].flatMap((name) =>
    name && !used.some((station) => isStationCalled(station, name)) ? name : [],
  );
}

const lacksSleeper = ({ request, days }: Plan): boolean =>
  request.sleeper === true &&
  !itemsOf(days, "journey").some(({ mode, start, end }) => mode === "train" && end.slice(0, 10) > start.slice(0, 10));

function assumptions({ assumed, plan }: Itinerary, language: Language): string | false {
  const { request } = plan;
  const words = summaryWords[language];
  const texts = {
    startDate: words.assumedStart(formatDate(request.startDate, language)),
    days: itineraryWords[language].days(request.days),
    adults: partyText({ adults: request.adults }, language),
    currency: words.assumedCurrency(request.currency),
  };
  const { children = 0, childAges, youngest } = request;
  const things = [
    ...assumed.map((key) => texts[key]),
    ...(children > 0 && !childAges?.length && !youngest ? [words.assumedChildren(children)] : []),
    ...assumedEdges(plan, language),
  ];
  return things.length > 0 && words.assumed(formatList(things, language));
}

/** No trip sees everything, so a famous sight short of an icon is named only where something stood in its way. Members' wishes are the group's to tell. */
const isWorthTelling = ({ owner, taste, reason, isIcon }: Omission) =>
  !owner && !taste && ["closed", "access", "budget", ...(isIcon ? ["no-time", "too-far"] : [])].includes(reason);

const omissionText = ({ wish, names, reason }: Omission, language: Language) =>
  itineraryWords[language].aside(
    names?.[language] ?? wishName(wish, language),
    summaryWords[language].omission[reason],
  );

/** The interests that no stop is for. Every plan has its meals. */
function unmetInterests({ plan }: Itinerary): Interest[] {
  const tags = new Set(itemsOf(plan.days, "visit").flatMap(({ place }) => place.tags));
  return (plan.request.interests ?? []).filter(
    (interest) => interest !== "food" && ![interest, ...(ALSO_FOR[interest] ?? [])].some((tag) => tags.has(tag)),
  );
}

/** What each taste came to. */
function tasteLines({ plan }: Itinerary, language: Language): string[] {
  const { labelled } = itineraryWords[language];
  const words = summaryWords[language];
  const places = itemsOf(plan.days, "visit", "meal").flatMap(({ place }) => place ?? []);
  const suited = Object.entries(plan.suited ?? {}).map(([taste, ids]) => ({
    taste,
    names: ids.flatMap((id) => places.find((place) => place.id === id) ?? []).map((at) => nameIn(at, language)),
  }));
  // Sights that were asked for by their own names need no label.
  const isByName = ({ taste, names }: (typeof suited)[number]) => taste.toLowerCase() === names[0]?.toLowerCase();
  const byName = suited.filter(isByName).flatMap(({ names }) => names.slice(0, 1));
  const met = [
    ...(byName.length > 0 ? [`❤️ ${formatList(byName, language)}`] : []),
    ...suited
      .filter((one) => !isByName(one))
      .map(
        ({ taste, names }) =>
          `❤️ ${labelled(words.forTaste(shorten(taste, QUOTE_LENGTH)), formatList(names.slice(0, MOST_FOR_A_TASTE), language))}`,
      ),
  ];
  const unmet = plan.omitted.flatMap((omission) =>
    omission.taste
      ? `➖ ${labelled(words.tasteUnmet(shorten(omission.taste, QUOTE_LENGTH)), omissionText(omission, language))}`
      : [],
  );
  return [...met.slice(0, MOST_TASTES_MET), ...unmet];
}

function omissions({ plan }: Itinerary, language: Language): string | false {
  const omitted = plan.omitted.filter(isWorthTelling);
  const { labelled, more } = itineraryWords[language];
  const words = summaryWords[language];
  const named = omitted.slice(0, MOST_OMISSIONS).map((omission) => omissionText(omission, language));
  if (omitted.length > named.length) named.push(more(omitted.length - named.length));
  return named.length > 0 && labelled(words.leftOut, formatList(named, language));
}

function gaps(trip: Itinerary, language: Language, kind: "pending" | "unavailable"): string | false {
  const some = trip.gaps.filter(({ pending = false }) => pending === (kind === "pending"));
  const { aside, labelled } = itineraryWords[language];
  const words = summaryWords[language];
  const subjects = [...new Set(some.map((gap) => gap.subject))].map((subject) => {
    const cities = new Set(some.flatMap((gap) => (gap.subject === subject && gap.city ? [gap.city] : [])));
    if (cities.size === 0 || cities.size >= trip.plan.request.destinations.length) return words.gap[subject];
    const names = [...cities].map((city) => cityName(trip, city, language));
    return aside(words.gap[subject], formatList(names, language));
  });
  return subjects.length > 0 && labelled(words[kind], formatList(subjects, language));
}

/** The festivals, blooms and spells of weather that these days fall in. */
function seasonLines({ cities }: Itinerary, days: Day[], language: Language): string[] {
  const words = itineraryWords[language];
  const seasons = days.flatMap(({ city, date }) =>
    cities.filter(({ name }) => name === city).flatMap((each) => seasonsOn(each, date)),
  );
  const monthDay = (date: string) =>
    new Date(`2000-${date.slice(-5)}`).toLocaleDateString(language === "zh" ? "zh-CN" : "en-GB", {
      day: "numeric",
      month: "short",
      timeZone: "UTC",
    });
  const distinct = [...new Map(seasons.map((season) => [season.name.en, season])).values()];
  return distinct.slice(0, MOST_SEASONS).map(({ name, from, to, note, rooms = 1 }) => {
    const dates = words.usualDates([...new Set([from, to].map(monthDay))].join("–"));
    const title = words.aside(name[language] ?? name.en ?? "", dates);
    const text = [note?.[language] ?? note?.en, rooms > 1 && words.dearerRooms]
      .filter(Boolean)
      .join(language === "zh" ? "" : " ");
    return `🗓️ ${text ? words.labelled(title, text) : title}`;
  });
}

export const sampleLines = ({ plan }: Itinerary, language: Language): string[] =>
  plan.request.pins?.some(({ sample }) => sample) ? [ticketWords[language].sampleNotice] : [];

/** What was assumed, not understood, left out, missing or remembered. */
export function noticeLines(trip: Itinerary & Pick<Trip, "remembered" | "lapsed">, language: Language): string[] {
  const { busy, nap, atMost: caps = {}, pins = [], tastes = [], minds = [] } = trip.plan.request;
  // The line of a taste already shows how often it is met.
  const atMost = without(caps, ...tastes);
  const quoted = (isOfSort: (wish: string) => boolean) =>
    trip.unmatched.filter(isOfSort).map((wish) => shorten(wish, QUOTE_LENGTH));
  const unknown = quoted((wish) => tastes.includes(wish));
  const facilities = quoted((wish) => !tastes.includes(wish) && isFacility(fold(wish)));
  const quotes = [...quoted((wish) => !tastes.includes(wish) && !isFacility(fold(wish))), ...unusedStations(trip.plan)];
  const lacking = unmetInterests(trip).map(wishWords[language].tag);
  const notices = [
    ...commitmentWarnings(trip, language).map((text) => ["⚠️", text]),
    ["✏️", assumptions(trip, language)],
    ["❓", quotes.length > 0 && summaryWords[language].unmatched(quotes)],
    ["❓", unknown.length > 0 && summaryWords[language].tasteUnknown(unknown)],
    ["📌", facilities.length > 0 && summaryWords[language].checkWhenBooking(facilities)],
    ...minds.map((trouble) => ["📌", summaryWords[language].minds[trouble]]),
    ...Object.values(wishTexts({ busy, nap, atMost }, language, String))
      .flatMap((texts) => texts ?? [])
      .map((text) => ["📌", text]),
    ...pins.flatMap((pin) =>
      pin.type === "hotel" && pin.isUnplaced ? [["📍", wishWords[language].unplacedHotel(pin.name)]] : [],
    ),
    ["➖", lacking.length > 0 && summaryWords[language].interestUnmet(formatList(lacking, language))],
    ["➖", lacksSleeper(trip.plan) && summaryWords[language].noSleeper],
    ["➖", omissions(trip, language)],
    ["⏳", gaps(trip, language, "pending")],
    ["⚠️", gaps(trip, language, "unavailable")],
    ...(trip.plan.outstayed ?? []).map(({ city, enoughDays }) => [
      "💡",
      summaryWords[language].outstayed(cityName(trip, city, language), enoughDays),
    ]),
    ["💭", !!trip.remembered?.length && summaryWords[language].remembered(formatList(trip.remembered, language))],
  ];
  return [
    ...sampleLines(trip, language),
    ...seasonLines(trip, trip.plan.days, language),
    ...tasteLines(trip, language),
    ...mannerLines(trip.plan, language),
    ...notices.flatMap(([icon, text]) => (text ? [`${icon} ${text}`] : [])),
  ];
}

/** Whether a taste has only the next best thing in the plan, or a place that merely mentions it. */
function hasLooseMatch({ plan, cities }: Itinerary): boolean {
  const places = itemsOf(plan.days, "visit", "meal").flatMap(({ place }) => place ?? []);
  return Object.entries(plan.suited ?? {}).some(([taste, ids]) => {
    const met = places.filter(({ id }) => ids.includes(id));
    return matchTaste(taste, met, cities).isLoose;
  });
}

export function checkedLine(trip: Itinerary, language: Language): string {
  const { plan, unmatched } = trip;
  const { aside, labelled } = itineraryWords[language];
  const { check, checked, hoursUnknown, fitsApproximateHours } = summaryWords[language];
  const stops = itemsOf(plan.days, "visit", "meal").filter(({ place }) => place);
  const unknown = stops.filter((stop) => stop.hoursUnknown).length;
  const { include, exclude, pins, diet, wheelchair, tastes, atMost } = plan.request;
  // Hours from memory were planned around, and nobody has confirmed them.
  const hours = stops.some(({ place }) => place?.standing === "estimated") ? fitsApproximateHours : check.hours;
  const checks = [unknown ? aside(hours, hoursUnknown(unknown)) : hours, check.travel];
  const hasWishes =
    include?.length || exclude?.length || pins?.length || diet?.length || wheelchair || tastes?.length || atMost;
  const isOneLost =
    unmatched.length > 0 ||
    hasLooseMatch(trip) ||
    unmetInterests(trip).length > 0 ||
    plan.omitted.some(({ wish, taste }) => taste || include?.some((asked) => isDeepStrictEqual(asked, wish)));
  if (hasWishes && !isOneLost) checks.push(check.wishes);
  if (breakdown(plan).budget?.verdict === "within") checks.push(check.budget);
  return labelled(checked, formatList(checks, language));
}

export function approximateNote(days: Day[], language: Language): string[] {
  const isApproximate = itemsOf(days, "visit", "meal").some(({ place }) => place?.standing === "estimated");
  return isApproximate ? [summaryWords[language].approximate] : [];
}

export function creditLines({ credits }: Pick<Itinerary, "credits">, language: Language = "en"): Line[] {
  // One city's credit may be another's with a source added.
  const fullest = credits.filter(({ text }) => !credits.some((other) => other.text.startsWith(`${text}; `)));
  const spans = fullest.flatMap(({ text, url }): Span[] => [
    " · ",
    url ? { text, url } : summaryWords[language].ownCredit(text),
  ]);
  return spans.length > 0 ? [spans.slice(1)] : [];
}
