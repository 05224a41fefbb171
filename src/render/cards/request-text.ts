import type { Language } from "../../trip/language.ts";
import { money } from "../../trip/money.ts";
import { type BusyHours, Category, type Pin, type Request, type Wish } from "../../trip/request.ts";
import { addDays } from "../../trip/time.ts";

import { formatDate, formatDateRange, formatList, formatMoney, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { wishWords } from "../../wording/wishes.ts";
import { partyText } from "../describe.ts";

/** A request holds places and cities by their English names. This gives the reader's, where one is known. */
export type Translate = (name: string) => string;
const untranslated: Translate = (name) => name;

export const wishName = (wish: Wish, language: Language, translate = untranslated): string =>
  "name" in wish ? translate(wish.name) : wishWords[language].tag(wish.tag);

const spaced = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(" ");

export function busyText({ from, to, weekdays = [], dates = [] }: BusyHours, language: Language): string {
  const days = dates.map((date) => formatDate(date, language));
  return wishWords[language].busy(`${from}–${to}`, weekdays, days);
}

/** A hotel's dates, as far as they are known. */
export function nightsText({ date, checkOut }: { date?: string; checkOut?: string }, language: Language) {
  const words = wishWords[language];
  if (date) return checkOut ? formatDateRange(date, checkOut, language) : words.nightsFrom(formatDate(date, language));
  return checkOut && words.nightsUntil(formatDate(checkOut, language));
}

export function pinText(pin: Pin, language: Language, translate = untranslated): string {
  const words = wishWords[language];
  const { aside, day, mode } = itineraryWords[language];
  if (pin.type === "hotel") {
    const [stay, nights] = [words.include.stay(translate(pin.name)), nightsText(pin, language)];
    return nights ? aside(stay, nights) : stay;
  }
  if (pin.type === "journey") {
    const { service, start } = pin.departure;
    return aside(spaced(mode[pin.departure.mode], service), spaced(formatDate(start, language), formatTime(start)));
  }
  const numbered = pin.type === "stop" && pin.day ? day(pin.day) : undefined;
  const when = spaced(pin.date ? formatDate(pin.date, language) : numbered, pin.time);
  const what = pin.type === "stop" ? translate(pin.name) : words[pin.type];
  return when ? aside(what, when) : what;
}

/** The wishes under each key of a request, one phrase each. */
export function wishTexts(
  request: Request,
  language: Language,
  translate: Translate,
): Partial<Record<keyof Request, string[]>> {
  const words = wishWords[language];
  const common = itineraryWords[language];
  const { budget, stay, startDate, endDate } = request;
  const sum = (amount: number, currency = request.currency) =>
    currency ? formatMoney(money(amount, currency), language) : String(amount);
  const one = <Value>(value: Value | undefined, text: (value: Value) => string) => (value ? [text(value)] : []);
  const listed = (texts: string[] | undefined, text: (list: string) => string) =>
    texts?.length ? [text(formatList(texts, language))] : [];
  const dates = one(startDate, (first) =>
    formatDateRange(first, endDate ?? addDays(first, (request.days ?? 1) - 1), language),
  );
  const party = one(partyText(request, language), String);
  return {
    origin: one(request.origin, (city) => common.from(translate(city))),
    destinations: request.destinations?.map(translate),
    fixedOrder: one(request.fixedOrder, () => words.fixedOrder),
    cityDays: Object.entries(request.cityDays ?? {}).map(([city, days]) =>
      common.aside(translate(city), common.days(days)),
    ),
    days: one(request.days, common.days),
    startDate: dates,
    endDate: dates,
    adults: party,
    children: party,
    elderly: one(request.elderly, () => words.elderly),
    budget: one(budget, ({ amount, currency, per }) => words.budget(sum(amount, currency)) + words.per[per]),
    budgetLeavesOut: listed(
      request.budgetLeavesOut?.map((category) => words.category[category]),
      words.notCounting,
    ),
    spendingCaps: Category.options.flatMap((category) =>
      one(request.spendingCaps?.[category], (cap) => words.cap(words.category[category], sum(cap))),
    ),
    tastes: listed(request.tastes, words.taste),
    atMost: Object.entries(request.atMost ?? {}).map(([kind, most]) => words.atMost(words.tag(kind), most)),
    seenBefore: listed(request.seenBefore?.map(translate), words.seenBefore),
    avoidFoods: listed(request.avoidFoods, words.exclude),
    nap: one(request.nap, () => words.nap),
    leanings: listed(
      request.leanings?.map((leaning) => words.leaning[leaning]),
      String,
    ),
    dayTrips: one(request.dayTrips, words.dayTrips),
    freeDays: one(request.freeDays, words.freeDays),
    freeAfternoons: one(request.freeAfternoons, words.freeAfternoons),
    fewStairs: one(request.fewStairs, () => words.fewStairs),
    legModes: request.legModes?.map(({ from, to, mode }) =>
      words.leg(common.mode[mode], translate(from), to && translate(to)),
    ),
    pace: one(request.pace, (pace) => words.pace[pace]),
    budgetLevel: one(request.budgetLevel, (level) => words.budgetLevel[level]),
    avoid: listed(request.avoid?.map(words.tag), words.exclude),
    diet: listed(request.diet?.map(words.tag), words.diet),
    lessWalking: one(request.lessWalking, () => words.lessWalking),
    wheelchair: one(request.wheelchair, () => words.wheelchair),
    include: request.include?.map((wish) =>
      words["name" in wish ? "include" : "includeTag"][wish.kind](wishName(wish, language, translate)),
    ),
    exclude: request.exclude?.map((wish) => words.exclude(wishName(wish, language, translate))),
    stay: [
      ...one(stay?.rooms, common.rooms),
      ...one(stay?.beds, words.beds),
      ...one(stay?.maxPerPersonNight, (cap) => words.stayCap(sum(cap))),
      ...one(stay?.style, words.includeTag.stay),
    ],
    maxMealPerPerson: one(request.maxMealPerPerson, (cap) => words.mealCap(sum(cap))),
    intercity: listed(
      request.intercity?.map((mode) => common.mode[mode]),
      words.onlyModes,
    ),
    local: listed(
      request.local?.map((mode) => common.mode[mode]),
      words.onlyModes,
    ),
    arriveBy: one(request.arriveBy, words.arriveBy),
    pins: request.pins?.map((pin) => pinText(pin, language, translate)),
    busy: request.busy?.map((hours) => busyText(hours, language)),
    dayRules: request.dayRules?.flatMap(({ day, startAt, endBy, pace }) =>
      [...one(startAt, words.startAt), ...one(endBy, words.endBy), ...one(pace, (kind) => words.pace[kind])].map(
        (text) => (day ? common.aside(text, common.day(day)) : text),
      ),
    ),
  };
}
