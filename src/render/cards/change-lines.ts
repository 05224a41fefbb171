import { changes, citiesInTurn, type PlannedStop } from "../../trip/changes.ts";
import type { City } from "../../trip/city.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { type ItemOf, itemsOf, type Plan } from "../../trip/plan.ts";
import { formatDate, formatDateRange, formatList, formatMoney, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { wishWords } from "../../wording/wishes.ts";
import { cityName, partyText, sumText } from "../describe.ts";
import { journeyName } from "../timeline.ts";

const MOST_LISTED = 6;

export function totalChange({ total: before }: Plan, { total: after }: Plan, language: Language): string[] {
  const [from, to] = [sumText(before, language), sumText(after, language)];
  if (from === to) return [];
  const rise = after.minor - before.minor;
  if (before.currency !== after.currency || before.unknown || after.unknown) return [`${from} → ${to}`];
  const difference = `${rise > 0 ? "+" : "−"}${formatMoney({ ...after, minor: Math.abs(rise) }, language)}`;
  return [itineraryWords[language].aside(`${from} → ${to}`, difference)];
}

/** Meals that lost their restaurant, which would otherwise read as if they were gone. */
function mealsNowNearby(before: Plan, after: Plan, language: Language): string[] {
  const words = itineraryWords[language];
  return after.days.flatMap((day, at) => {
    const earlier = itemsOf(
      before.days.filter(({ date }) => date === day.date),
      "meal",
    );
    return itemsOf([day], "meal")
      .filter(({ meal, place }) => !place && earlier.some((one) => one.meal === meal && one.place?.kind === "food"))
      .map(({ meal }) => words.aside(words.meal[meal], words.day(at + 1)));
  });
}

/** What a change did. Every dropped stop is named, however many there are. `cities` gives their names in `language`. */
export function changeLines(before: Plan, after: Plan, language: Language, cities: City[] = []): string[] {
  const { aside, day, labelled, more } = itineraryWords[language];
  const { change: label, unchanged } = wishWords[language];
  const change = changes(before, after);
  const name = ({ place }: PlannedStop) => nameIn(place, language);
  const names = (places: Place[]) =>
    formatList(
      places.map((place) => nameIn(place, language)),
      language,
    );
  const journey = (leg: ItemOf<"journey">) =>
    aside(journeyName(leg, language), `${formatDate(leg.start, language)} ${formatTime(leg.start)}`);
  const few = (texts: string[]) =>
    texts.length > MOST_LISTED + 1 ? [...texts.slice(0, MOST_LISTED), more(texts.length - MOST_LISTED)] : texts;
  const both = (changed: boolean, text: (plan: Plan) => string) =>
    changed ? [`${text(before)} → ${text(after)}`] : [];
  const stays = [names(change.stays.dropped), names(change.stays.added)];

  const topics: [icon: string, label: string, texts: string[]][] = [
    [
      "📅",
      label.dates,
      both(change.dates, ({ request }) => formatDateRange(request.startDate, request.endDate, language)),
    ],
    ["👥", label.party, both(change.party, ({ request }) => partyText(request, language))],
    ["📍", label.cities, change.cities ? citiesInTurn(after).map((city) => cityName({ cities }, city, language)) : []],
    ["➕", label.added, few(change.added.map((stop) => aside(name(stop), day(stop.day))))],
    ["➖", label.dropped, [...change.dropped.map(name), ...(stays[0] && !stays[1] ? [stays[0]] : [])]],
    ["🍽️", label.nearby, few(mealsNowNearby(before, after, language))],
    ["🔀", label.moved, few(change.moved.map(({ from, to }) => aside(name(to), `${day(from.day)} → ${day(to.day)}`)))],
    ["🕒", label.retimed, few(change.retimed.map(({ to }) => `${name(to)} ${formatTime(to.start)}`))],
    ["🛏️", label.stay, stays[1] ? [stays.filter(Boolean).join(" → ")] : []],
    ["🧳", label.journey, change.journeys.added.map(journey)],
    ["🧳", label.journeyDropped, change.journeys.dropped.map(journey)],
    ["💰", label.total, totalChange(before, after, language)],
  ];
  const lines = topics.flatMap(([icon, topic, texts]) =>
    texts.length > 0 ? [`${icon} ${labelled(topic, formatList(texts, language))}`] : [],
  );
  return lines.length > 0 ? lines : [unchanged];
}
