import { webAddress } from "../chat/lines.ts";
import { isEstimated } from "../trip/breakdown.ts";
import { busyBetween } from "../trip/busy.ts";
import { type Language, nameIn } from "../trip/language.ts";
import type { Note, Place } from "../trip/place.ts";
import { exitOf } from "../trip/place.ts";
import { type Item, type ItemOf, isMainMeal, itemsOf, type Plan } from "../trip/plan.ts";
import type { Request, SettledRequest } from "../trip/request.ts";
import { takesDormBed } from "../trip/rooms.ts";
import { daysBetween } from "../trip/time.ts";
import type { Itinerary } from "../trip/trip.ts";
import { formatDistance, formatDuration, formatList, formatMoney, formatTime, type Units } from "../wording/format.ts";
import { itineraryWords } from "../wording/itinerary.ts";
import { wishWords } from "../wording/wishes.ts";
import { hiddenFrom } from "../world/diets.ts";
import { cityAt, dotted } from "./describe.ts";
import { directionsUrl, roomSearchUrl } from "./navigation.ts";
import { nearestStation, rideLines, transitWarning, vehicleOf } from "./transit.ts";

/** An item of a day in words, for the day's card, the guide and the calendar alike. */
export interface Entry {
  item: Item;
  /** A sight's number within its day, as the maps show it. */
  number?: number;
  title: string;
  /** Length, distance and cost. */
  details: string;
  /** The lines to take, one for each ride. */
  rides: string[];
  station?: string;
  why?: string;
  tip?: string;
  warning?: string;
  booking?: Booking;
  notes: Note[];
  directions?: string;
}

export interface Booking {
  text: string;
  site?: { text: string; url: string };
}

/** A wait that is long enough to be told as empty time. */
const IDLE_MINUTES = 45;

const minutesBetween = (start: string, end: string) => (Date.parse(end) - Date.parse(start)) / 60_000;

export const placeOf = (item: Item): Place | undefined => ("place" in item ? item.place : undefined);

export function journeyName({ mode, service, sleeper }: ItemOf<"journey">, language: Language): string {
  const words = itineraryWords[language];
  return [sleeper ? words.sleeper : words.mode[mode], service].filter(Boolean).join(" ");
}

function whereToEat({ meal, onTheWay, onSite, cost }: ItemOf<"meal">, language: Language): string {
  const words = itineraryWords[language];
  if (onSite) return cost?.minor === 0 ? words.inTheTicket : words.onSite;
  if (onTheWay) return cost?.minor === 0 ? words.servedOnBoard : words.onTheWay;
  return meal === "breakfast" ? words.nearHotel : words.ownChoice;
}

const isOnTheWay = (item: Item) => item.type === "meal" && item.onTheWay;

const isAWait = (item: Item) => (item.type === "free" && !item.purpose) || (item.type === "meal" && !item.place);

/** `next` is what follows, transfers and waits apart. */
export function titleOf(item: Item, language: Language, next?: Item): string {
  const words = itineraryWords[language];
  switch (item.type) {
    case "journey":
      return words.labelled(
        journeyName(item, language),
        `${nameIn(item.from, language)} → ${nameIn(item.to, language)}`,
      );
    case "transfer":
      if (item.stages) {
        const names = item.stages.map((stage) =>
          typeof stage === "string" ? words.mode[stage] : (stage[language] ?? stage.en ?? stage.zh),
        );
        return [...new Set(names)].join(" + ");
      }
      return vehicleOf(item, language) ?? words.mode[item.mode];
    case "visit":
      return nameIn(item.place, language);
    case "meal":
      if (item.snack) return words.snack;
      return words.labelled(
        words.meal[item.meal],
        item.place ? nameIn(item.place, language) : whereToEat(item, language),
      );
    case "stay":
      return words.labelled(words.night, nameIn(item.place, language));
    case "free": {
      const isLeaving = !next || next.type === "journey" || (next.type === "free" && next.purpose === "departure");
      const purposes = isLeaving ? { ...words.purpose, bags: words.collectBags } : words.purpose;
      const label = item.need ? words.need[item.need] : item.purpose ? purposes[item.purpose] : words.freeTime;
      return item.place ? words.labelled(label, nameIn(item.place, language)) : label;
    }
  }
}

function costText(item: Item, language: Language): string | undefined {
  const words = itineraryWords[language];
  if (!item.cost) return item.paid ? words.paid : words.priceUnknown;
  if (item.cost.minor === 0) return item.paid ? words.paid : item.type === "visit" ? words.noCharge : undefined;
  const sum = formatMoney(item.cost, language);
  return item.paid ? words.aside(sum, words.paid) : isEstimated(item) ? words.about(sum) : sum;
}

function detailsOf(item: Item, request: SettledRequest, language: Language, units?: Units): string {
  const words = itineraryWords[language];
  const minutes = minutesBetween(item.start, item.end);
  const isFree = item.type === "free";
  const edge = request.pins?.find((pin) => isFree && pin.type === item.purpose);
  const busy = isFree && !item.purpose ? busyBetween(request, item.start, item.end) : [];
  return dotted(
    edge && "service" in edge && edge.service,
    ...busy.map(({ from, to }) => wishWords[language].keptFree(`${from}–${to}`)),
    item.type === "journey" &&
      words.arrives(formatTime(item.end), daysBetween(item.start.slice(0, 10), item.end.slice(0, 10))),
    item.type === "stay"
      ? takesDormBed(item.place, request)
        ? words.dormBed
        : words.rooms(item.rooms)
      : minutes > 0 && formatDuration(minutes, language),
    item.type === "transfer" && item.mode === "walk" && formatDistance(item.km, language, units),
    costText(item, language),
    item.pinned && !item.paid && words.pinned,
  );
}

export function bookingOf(item: Item, language: Language, today?: string): Booking | undefined {
  const place = item.type === "visit" || item.type === "meal" ? item.place : undefined;
  const booking = place && !item.paid ? bookingAt(place, language) : undefined;
  const notice = place?.bookDaysAhead;
  const isDue = booking && notice && today && daysBetween(today, item.start.slice(0, 10)) <= notice;
  return isDue ? { ...booking, text: itineraryWords[language].bookNow(notice) } : booking;
}

export function bookingAt(place: Place, language: Language): Booking | undefined {
  if (place.bookDaysAhead === undefined) return undefined;
  const url = place.url && webAddress(place.url);
  return {
    text: itineraryWords[language].bookAhead(place.bookDaysAhead),
    site: url ? { text: new URL(url).hostname.replace(/^www\./, ""), url } : undefined,
  };
}

function dietAdvice({ diet = [] }: Request, country: string | undefined, language: Language): string {
  const words = itineraryWords[language];
  // Whatever suits a vegan suits a vegetarian.
  const strictest = diet.filter((each) => each !== "vegetarian" || !diet.includes("vegan"));
  return dotted(
    ...strictest.map((each) => {
      const hidden = hiddenFrom(each, country)?.map((one) => words.hidden[one]);
      if (!hidden) return undefined;
      const advice = words.dietAdvice[each];
      return hidden.length > 0 ? words.andAskAbout(advice, formatList(hidden, language)) : advice;
    }),
  );
}

/** A meal at a place that the traveller has yet to find. */
const isOwnChoice = (item: Item) => isMainMeal(item) && !placeOf(item);

function warningOf(item: Item, { avoidFoods = [] }: Request, advice: string | false, language: Language) {
  const words = itineraryWords[language];
  if (item.type === "journey") {
    if (item.usual && item.mode === "car") return undefined;
    return item.usual ? words.usualJourney : item.estimated && !item.service ? words.estimatedJourney : undefined;
  }
  const warnings = dotted(
    "hoursUnknown" in item && item.hoursUnknown && words.hoursUnknown,
    advice,
    item.type === "meal" && avoidFoods.length > 0 && words.askAbout(formatList(avoidFoods, language)),
  );
  return warnings || undefined;
}

/** The stops of a drive, or the hotels of an area. */
function asideOf(item: Item, language: Language): string | undefined {
  const words = itineraryWords[language];
  if (item.type === "journey")
    return (
      item.via &&
      (item.mode === "car" ? words.via : words.along)(
        formatList(
          item.via.map((stop) => stop[language] ?? stop.en ?? ""),
          language,
        ),
      )
    );
  return item.type === "stay" && item.place.hotels ? words.suchAs(formatList(item.place.hotels, language)) : undefined;
}

/** On the first night of a stay that is not yet booked. */
function roomSearch(trip: Itinerary, night: ItemOf<"stay">, dayIndex: number, language: Language): Booking | undefined {
  const isFirst = !itemsOf(trip.plan.days.slice(0, dayIndex).slice(-1), "stay").some(
    ({ place }) => place.id === night.place.id,
  );
  if (!isFirst || night.paid || night.place.source === "traveller") return undefined;
  const url = roomSearchUrl(trip, night, dayIndex);
  return { text: itineraryWords[language].findRooms, site: { text: "booking.com", url } };
}

function withIdleTime(items: Item[], currency: string): Item[] {
  return items.flatMap((item, index): Item[] => {
    const start = items[index - 1]?.end;
    // The wait before a journey is for boarding.
    if (!start || item.type === "journey" || isOnTheWay(item) || minutesBetween(start, item.start) < IDLE_MINUTES)
      return [item];
    return [{ type: "free", start, end: item.start, cost: { minor: 0, currency } }, item];
  });
}

/** A day that passes wholly on a journey has no items of its own. */
function onBoard({ days, request }: Plan, dayIndex: number, language: Language): Entry[] {
  const date = days[dayIndex]?.date ?? "";
  const journey = itemsOf(days.slice(0, dayIndex), "journey").find(({ end }) => end >= date);
  if (!journey) return [];
  const words = itineraryWords[language];
  const start = `${date}T00:00:00${journey.end.slice(19)}`;
  return [
    {
      item: { type: "free", start, end: journey.end, cost: { minor: 0, currency: request.currency } },
      title: words.aside(words.onBoard, titleOf(journey, language)),
      details: words.arrives(formatTime(journey.end), daysBetween(date, journey.end.slice(0, 10))),
      rides: [],
      notes: [],
    },
  ];
}

export function timeline(trip: Itinerary, dayIndex: number, language: Language, units?: Units): Entry[] {
  const { days, request } = trip.plan;
  const items = withIdleTime(days[dayIndex]?.items ?? [], request.currency);
  if (items.length === 0) return onBoard(trip.plan, dayIndex, language);
  const leftAt = (item: Item) => (item.type === "journey" ? item.to : placeOf(item));
  const beginsAt = (item: Item) => (item.type === "journey" ? item.from : placeOf(item));
  let here = days[dayIndex - 1]?.items.map(leftAt).findLast(Boolean);
  let sights = 0;
  return items.map((item, index) => {
    const next = item.type === "transfer" && items.slice(index).map(beginsAt).find(Boolean);
    const { why, tip, notes = [] } = ((item.type === "visit" || item.type === "meal") && item.place) || {};
    here = leftAt(item) ?? here;
    const city = here ? cityAt(trip, here) : trip.cities.find(({ name }) => name === days[dayIndex]?.city);
    const advice = item === items.find(isOwnChoice) && dietAdvice(request, city?.country, language);
    return {
      item,
      number: item.type === "visit" ? ++sights : undefined,
      title: titleOf(
        item,
        language,
        items.slice(index + 1).find((each) => each.type !== "transfer" && !isOnTheWay(each) && !isAWait(each)),
      ),
      details: detailsOf(item, trip.plan.request, language, units),
      rides: rideLines(item, language),
      station: nearestStation(item, items.slice(0, index), language),
      why: why?.[language] ?? why?.en ?? asideOf(item, language),
      tip: tip?.[language] ?? tip?.en,
      warning:
        item.type === "transfer" ? transitWarning(item, city, language) : warningOf(item, request, advice, language),
      booking:
        item.type === "stay" ? roomSearch(trip, item, dayIndex, language) : bookingOf(item, language, trip.plannedOn),
      notes,
      directions: next
        ? directionsUrl(trip, next, item.mode, item.detour ? undefined : here && exitOf(here))
        : undefined,
    };
  });
}
