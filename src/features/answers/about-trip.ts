import type { ActionOf } from "../../actions/action.ts";
import { wordsOf } from "../../actions/edits/draft.ts";
import { destinationsOf, hotelsOf } from "../../actions/stop.ts";
import { totalLines } from "../../render/cards/budget-card.ts";
import { changeLines } from "../../render/cards/change-lines.ts";
import { dayTotals } from "../../render/cards/day-card.ts";
import { approximateNote, bookAheadLines } from "../../render/cards/notices.ts";
import { dayTitle, dotted, sumText, tripSubtitle, tripTitle } from "../../render/describe.ts";
import { headed } from "../../render/guide/parts.ts";
import type { Entry } from "../../render/timeline.ts";
import { breakdown } from "../../trip/breakdown.ts";
import type { City } from "../../trip/city.ts";
import { nameIn } from "../../trip/language.ts";
import { type Item, itemsOf, type Plan } from "../../trip/plan.ts";
import { customsWords } from "../../wording/customs.ts";
import { formatDate, formatDateRange, formatDistance } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { customsOf } from "../../world/customs.ts";
import type { Asking, PlanFacts } from "./asking.ts";
import { entriesOf, entryLine, inCurrency, said } from "./asking.ts";

/** The entries of some days that pass a test, each under its day. */
function listed(asking: Asking, day: number | undefined, passes: (item: Entry["item"]) => boolean): string[] {
  const days = day ? [day] : asking.trip.plan.days.map((_, at) => at + 1);
  return days.flatMap((one) =>
    entriesOf(asking, one).flatMap((entry) =>
      passes(entry.item) ? [dotted(itineraryWords[asking.language].day(one), entryLine(entry), entry.warning)] : [],
    ),
  );
}

/** Each journey, arrival and departure, with the ride between it and the town. */
function journeyItems({ days }: Plan): Set<Item> {
  const isJourney = (item?: Item) =>
    item?.type === "journey" || (item?.type === "free" && (item.purpose === "arrival" || item.purpose === "departure"));
  return new Set(
    days.flatMap((day) => {
      const items = day.items.filter((item) => item.type !== "free" || item.purpose);
      const isBeside = (at: number) => isJourney(items[at - 1]) || isJourney(items[at + 1]);
      return items.filter((item, at) => isJourney(item) || (item.type === "transfer" && isBeside(at)));
    }),
  );
}

export function sleep(asking: Asking, day: number | undefined): PlanFacts {
  const { trip, language } = asking;
  const words = itineraryWords[language];
  const night = day && itemsOf(trip.plan.days.slice(day - 1, day), "stay")[0];
  const stays = hotelsOf(trip).filter(({ place }) => !night || night.place.id === place.id);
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

function walking(asking: Asking, day: number | undefined): PlanFacts {
  const { trip, language, units } = asking;
  const words = wordsOf(asking);
  const days = trip.plan.days.map((on, at) => ({
    label: dotted(itineraryWords[language].day(at + 1), formatDate(on.date, language)),
    km: itemsOf([on], "transfer").reduce((sum, { mode, km }) => sum + (mode === "walk" ? km : 0), 0),
  }));
  const [most] = days.toSorted((a, b) => b.km - a.km);
  const lines = (day ? days.slice(day - 1, day) : days).map(({ label, km }) =>
    dotted(label, `🚶 ${formatDistance(km, language, units)}`),
  );
  return said(!day && days.length > 1 && most && words.mostWalking(most.label), ...lines, words.walkingNote);
}

function customs(asking: Asking, topic: string): PlanFacts {
  const { trip, language } = asking;
  const lines = destinationsOf(trip).flatMap((city) =>
    customsOf(city, language)
      .filter((custom) => custom.topic === topic || (topic === "safety" && custom.topic === "emergency"))
      .map((custom) => headed(nameIn(city, language), customsWords[language].topic(custom.topic), custom.text)),
  );
  return lines.length > 0 ? said(...lines, wordsOf(asking).approximate) : said(wordsOf(asking).noCustom);
}

function cost(asking: Asking, { day, currency }: ActionOf<"ask">): PlanFacts {
  const { trip, language, units } = asking;
  const one = day ? trip.plan.days[day - 1] : undefined;
  const days = one ? [one] : trip.plan.days;
  const sums = breakdown({ ...trip.plan, days });
  const lines = one
    ? [[{ bold: dayTitle(trip, one, language) }], dayTotals(trip, one, language, units)]
    : totalLines(sums, language);
  return said(...lines, inCurrency(asking, sums.total, currency), ...approximateNote(days, language));
}

function dayCosts(asking: Asking): PlanFacts {
  const { trip, language } = asking;
  const days = trip.plan.days.map((on, at) => ({
    label: itineraryWords[language].day(at + 1),
    date: formatDate(on.date, language),
    total: breakdown({ ...trip.plan, days: [on] }).total,
  }));
  const ranked = days.toSorted((a, b) => b.total.minor - a.total.minor);
  const [most, least] = [ranked[0], ranked.at(-1)];
  return said(
    most && least && most !== least && wordsOf(asking).dearestDay(most.label, least.label),
    ...days.map(({ label, date, total }) => dotted(label, date, sumText(total, language))),
    ...approximateNote(trip.plan.days, language),
  );
}

function daysIn(asking: Asking, city: City): PlanFacts {
  const { trip, language } = asking;
  const dates = trip.plan.days.filter((day) => day.city === city.name).map(({ date }) => date);
  const [first = "", last = first] = [dates[0], dates.at(-1)];
  const span = dotted(formatDateRange(first, last, language), itineraryWords[language].days(dates.length));
  return said(wordsOf(asking).inCity(nameIn(city, language), span));
}

/** What the plan as a whole, one of its cities or one day can tell. Undefined where the question needs a stop. */
export function aboutTrip(asking: Asking, question: ActionOf<"ask">, city?: City): PlanFacts | undefined {
  const { trip, language } = asking;
  const { about, day } = question;
  const words = wordsOf(asking);
  switch (about) {
    case "sleep":
      return sleep(asking, day);
    case "eat": {
      const meal = { lunch: "lunch", afternoon: "lunch", dinner: "dinner", evening: "dinner", morning: "breakfast" };
      const isMeant = (name: string) => (question.part ? name === meal[question.part] : name !== "breakfast");
      const meals = listed(asking, day, (item) => item.type === "meal" && isMeant(item.meal));
      return said(...(meals.length > 0 ? meals : [words.noMeals]), ...approximateNote(trip.plan.days, language));
    }
    case "way":
    case "journeys": {
      const ways = journeyItems(trip.plan);
      const legs = listed(
        asking,
        day,
        (item) => ways.has(item) || (about === "way" && day !== undefined && item.type === "transfer"),
      );
      return said(...(legs.length > 0 ? legs : [words.noJourneys]));
    }
    case "dayCosts":
      return dayCosts(asking);
    case "lastChange":
      return asking.before
        ? said(...changeLines(asking.before, trip.plan, language, trip.cities))
        : said(words.noChangeYet);
    case "walking":
      return walking(asking, day);
    case "tipping":
    case "safety":
    case "dress":
      return customs(asking, about);
    case "cost":
      return cost(asking, question);
    case "booking": {
      const lines = bookAheadLines(trip, language);
      return said(...(lines.length > 0 ? lines : [words.nothingToBook]));
    }
    case "length":
    case "when":
      return city && destinationsOf(trip).includes(city)
        ? daysIn(asking, city)
        : said(tripTitle(trip, language), tripSubtitle(trip, language));
    default:
      return undefined;
  }
}
