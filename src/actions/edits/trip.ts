import { isDeepStrictEqual } from "node:util";
import { has, without, withoutRuns } from "../../fields.ts";
import { builtInRates } from "../../sources/prices/estimates.ts";
import { breakdown } from "../../trip/breakdown.ts";
import { citiesInTurn, citiesOf } from "../../trip/changes.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import { amountOf, convert, money } from "../../trip/money.ts";
import { itemsOf } from "../../trip/plan.ts";
import { BudgetLevel, type Pin, partySize, type Request } from "../../trip/request.ts";
import { addDays, daysBetween } from "../../trip/time.ts";
import { formatMoney } from "../../wording/format.ts";
import { continued, requestIn } from "../details.ts";
import { dayTripCalled, stopsOf } from "../stop.ts";
import { placeCalled } from "./candidates.ts";
import { loosen } from "./days.ts";
import { type Draft, datesOf, type Editors, lacksDay, note, wordsOf } from "./draft.ts";
import { exclude, knownPlaces, release } from "./holding.ts";
import { rebase } from "./rebase.ts";
import { STOP_EDITORS } from "./stops.ts";

const DAYS_FOR_A_CITY = 2;
const SUBURB_KM = 30;
/** What "cheaper" leaves of the cost. */
const THRIFT = 0.85;

/** A booking that took its dates from the trip's. Where those were only assumed, it moves with them. */
function onItsDates({ trip }: Draft, pin: Exclude<Pin, { type: "stop" }>): Pin {
  const { request, days } = trip.plan;
  const isOld = trip.asked.pins?.includes(pin) && pin.booked && !trip.assumed.includes("startDate");
  if (pin.type === "hotel" && pin.nights && isOld) return without(pin, "nights");
  if (pin.type === "journey" || pin.date || !isOld) return pin;
  if (pin.type === "arrival") return { ...pin, date: request.startDate };
  if (pin.type !== "hotel") return trip.assumed.includes("days") ? pin : { ...pin, date: request.endDate };
  // A price is for certain nights, and a friend's flat is not.
  const nights = days.filter((day) => itemsOf([day], "stay").some(({ place }) => place.name === pin.name));
  const [first, last] = [nights[0]?.date, nights.at(-1)?.date];
  return pin.cost && last ? { ...pin, date: first, checkOut: pin.checkOut ?? addDays(last, 1) } : pin;
}

/** Sets the dates. `renumber` says what each day becomes, if anything; what was booked keeps its date. */
function redate(
  draft: Draft,
  next: { startDate?: string; days?: number },
  renumber = (day: number): number | undefined => day,
): undefined {
  const { request } = draft;
  const { startDate, days } = { ...datesOf(draft), ...next };
  if (days < 1) return note(draft, wordsOf(draft).tooShort);
  const before = datesOf(draft);
  const moved = <Dated extends { day?: number }>(item: Dated): Dated[] => {
    const day = item.day && renumber(item.day);
    return item.day === undefined ? [item] : day && day <= days ? [{ ...item, day }] : [];
  };
  request.pins &&= request.pins.flatMap((pin): Pin[] => {
    if (pin.type !== "stop") return [onItsDates(draft, pin)];
    return pin.booked && pin.day
      ? [{ ...without(pin, "day"), date: addDays(before.startDate, pin.day - 1) }]
      : moved(pin);
  });
  request.dayRules &&= request.dayRules.flatMap(moved);
  if (next.startDate || request.endDate) Object.assign(request, { startDate, month: undefined });
  if (days !== before.days) request.cityDays = undefined;
  Object.assign(request, { endDate: undefined, days: next.days ?? (request.endDate ? days : request.days) });
}

function setBudget(draft: Draft, amount: number): undefined {
  const { request, trip, language } = draft;
  const { currency } = trip.plan.request;
  const total = Number(amount.toPrecision(2));
  if (!(total > 0)) return note(draft, wordsOf(draft).noLimit);
  request.budget = { amount: total, currency, per: "trip" };
  note(draft, wordsOf(draft).aimingFor(formatMoney(money(total, currency), language)));
}

/** A sum of money in a wish is made the plan's currency's, so that the caps beside it keep their meaning. */
function inTripTerms({ trip: { plan }, request }: Draft, wishes: Request, perRoom = false): Request {
  const { currency } = plan.request;
  const isCap = wishes.maxMealPerPerson ?? wishes.stay?.maxPerPersonNight;
  const converted = (amount: number) => {
    const sum = convert(money(amount, wishes.currency ?? currency), currency, plan.rates);
    return sum && amountOf(sum);
  };
  const people = partySize(plan.request);
  const sharing = perRoom ? people / (request.stay?.rooms ?? Math.ceil(people / 2)) : 1;
  const scaled = (amount: number | undefined, by = 1) => amount && (converted(amount) ?? amount) / by;
  return without({
    ...wishes,
    budget: wishes.budget && { currency, ...wishes.budget },
    currency:
      isCap && converted(1) !== undefined
        ? undefined
        : wishes.budget?.currency && request.currency
          ? wishes.budget.currency
          : wishes.currency,
    maxMealPerPerson: scaled(wishes.maxMealPerPerson),
    stay: wishes.stay && without({ ...wishes.stay, maxPerPersonNight: scaled(wishes.stay.maxPerPersonNight, sharing) }),
  });
}

export const TRIP_EDITORS: Editors<
  "length" | "shift" | "dropDay" | "city" | "route" | "party" | "spend" | "wishes" | "patch"
> = {
  length(draft, { days, byDays: by = 0, atStart }) {
    const now = datesOf(draft);
    if (!atStart) return redate(draft, { days: days ?? now.days + by });
    return redate(draft, { startDate: addDays(now.startDate, -by), days: now.days + by }, (day) =>
      day + by > 0 ? day + by : undefined,
    );
  },

  shift: (draft, { byDays = 0, date }) =>
    redate(draft, { startDate: date ?? addDays(datesOf(draft).startDate, byDays) }),

  dropDay(draft, { day }) {
    const { startDate, days } = datesOf(draft);
    if (lacksDay(draft, day)) return;
    if (days > 1)
      for (const stop of stopsOf(draft.trip))
        if (stop.day === day && stop.item.type === "visit") exclude(draft, stop.place);
    const start = day === 1 ? { startDate: addDays(startDate, 1) } : {};
    redate(draft, { ...start, days: days - 1 }, (other) =>
      other === day ? undefined : other > day ? other - 1 : other,
    );
  },

  city(draft, edit) {
    const { request, trip } = draft;
    const { add, drop, days, byDays: by, longer } = edit;
    const words = wordsOf(draft);
    // The plan may have stays that were not asked for, on the way to one that was.
    const planned = trip.plan.request.destinations;
    const asked = request.destinations ?? planned;
    const hasMore = isDeepStrictEqual(asked, trip.asked.destinations) && planned.length > asked.length;
    const cities = hasMore ? planned : asked;
    const order = hasMore && { fixedOrder: true };
    const now = datesOf(draft).days;
    const firstStayIn = (city: string) => {
      const from = trip.plan.days.findIndex((day) => day.city === city);
      const until = trip.plan.days.findIndex((day, at) => at > from && day.city !== city);
      return from < 0 ? 0 : (until < 0 ? trip.plan.days.length : until) - from;
    };
    const shares = Object.fromEntries(citiesOf(trip.plan).map((city) => [city, firstStayIn(city)]));
    const daysBack = trip.plan.days.length - Object.values(shares).reduce((sum, each) => sum + each, 0);
    const town = add ? draft.findCity(add) : undefined;
    const townName = nameIn(town ?? { name: add ?? "" }, draft.language);
    // Versailles is a town, but from Paris it is a sight.
    const isSuburb =
      town &&
      trip.cities.some((city) => distanceKm(city, town) < SUBURB_KM) &&
      placeCalled(trip, town.name, knownPlaces(draft));
    if (add && !drop && !days && (by ?? 1) === 1 && (isSuburb || dayTripCalled(trip, add)) && !cities.includes(add)) {
      if (by) redate(draft, { days: now + by });
      return STOP_EDITORS.add(draft, { type: "add", place: add });
    }
    if (drop) {
      if (!add && new Set(cities).size === 1) return note(draft, words.lastCity);
      for (const { place, on } of stopsOf(trip)) if (on.city === drop) release(draft, place);
      request.destinations = withoutRuns(
        cities.flatMap((city) => (city !== drop ? city : add && !cities.includes(add) ? add : [])),
      );
      Object.assign(request, order, { cityDays: undefined });
      return redate(draft, { days: now });
    }
    if (!add) return undefined;
    const share = days ?? (by && (shares[add] ?? 0) + by);
    if (share === undefined && cities.includes(add)) return note(draft, words.hasCity(townName));
    if (share === undefined && longer === undefined) {
      const within =
        now > cities.length ? [{ label: words.option.within(now), edits: [{ ...edit, longer: false }] }] : [];
      const more = [1, DAYS_FOR_A_CITY, 3].map((extra) => ({
        label: words.option.addDays(extra),
        edits: [{ ...edit, byDays: extra }],
      }));
      return { lines: [words.howToAdd(townName)], options: [...more, ...within] };
    }
    if (share !== undefined && share < 1) return TRIP_EDITORS.city(draft, { type: "city", drop: add });
    const all = { ...shares, ...request.cityDays, [add]: share ?? 0 };
    redate(draft, { days: share === undefined ? now : Object.values(all).reduce((sum, each) => sum + each, daysBack) });
    // A new city comes before the last night back in one that was seen.
    const isBackAtEnd = cities.slice(0, -1).includes(cities.at(-1) ?? "");
    return void Object.assign(request, order, {
      destinations: cities.includes(add) ? cities : cities.toSpliced(cities.length - Number(isBackAtEnd), 0, add),
      cityDays: share === undefined ? undefined : all,
    });
  },

  route(draft, { cities }) {
    const { request, trip } = draft;
    const visited = citiesOf(trip.plan);
    const named = withoutRuns(cities.filter((city) => visited.includes(city)));
    const order = [...named, ...visited.filter((city) => !named.includes(city))];
    const before = citiesInTurn(trip.plan);
    if (isDeepStrictEqual(order, before)) return;
    // A stay that comes or goes changes every city's share of the days.
    if (order.length !== before.length) {
      request.cityDays = undefined;
      redate(draft, { days: datesOf(draft).days });
    }
    // What was held to a day was held there for the city that the day was in.
    request.pins &&= request.pins.map((pin) => (pin.type === "stop" && !pin.booked ? without(pin, "day") : pin));
    Object.assign(request, { destinations: order, fixedOrder: true });
  },

  party(draft, { adults = 0, children = 0, ages = [], total, adultsOnly }) {
    const { request, trip } = draft;
    const now = { adults: request.adults ?? trip.plan.request.adults, children: request.children ?? 0 };
    const young = adultsOnly
      ? 0
      : Math.max(0, Math.min(now.children + children, (total ?? Number.POSITIVE_INFINITY) - 1));
    const grown = total ? total - young : now.adults + adults;
    if (grown < 1) return note(draft, wordsOf(draft).tooFew);
    const childAges = [...(request.childAges ?? []), ...ages].slice(0, young);
    Object.assign(request, {
      adults: grown,
      children: young || undefined,
      childAges: childAges.length > 0 ? childAges : undefined,
    });
    request.stay &&= without(request.stay, "rooms");
    return undefined;
  },

  spend(draft, { on, step, amount: by }) {
    const { request, trip } = draft;
    const { plan } = trip;
    if (!step) {
      // "That new cap" is whichever there is.
      const lifted = on ?? (request.budget ? "trip" : request.maxMealPerPerson ? "meals" : "stay");
      const limit = { trip: request.budget, meals: request.maxMealPerPerson, stay: request.stay?.maxPerPersonNight }[
        lifted
      ];
      if (!limit) return note(draft, wordsOf(draft).noLimit);
      if (lifted === "stay") request.stay &&= without(request.stay, "maxPerPersonNight");
      else request[lifted === "trip" ? "budget" : "maxMealPerPerson"] = undefined;
    } else if (by && request.budget) {
      if (request.budget.amount + step * by > 0)
        request.budget = { ...request.budget, amount: request.budget.amount + step * by };
    } else if (by) setBudget(draft, amountOf(plan.total) + step * by);
    else if (step > 0) {
      const levels = BudgetLevel.options;
      if (on !== "trip" || !request.budget)
        request.budgetLevel = levels[levels.indexOf(request.budgetLevel ?? "mid") + 1] ?? "luxury";
      request.budget &&= { ...request.budget, amount: Number((request.budget.amount * 1.25).toPrecision(2)) };
    } else if (on === "meals") {
      const meals = breakdown(plan).categories.find(({ category }) => category === "meals")?.sum;
      const count = itemsOf(plan.days, "meal").length * partySize(plan.request);
      if (meals?.minor) request.maxMealPerPerson = Number(((THRIFT * amountOf(meals)) / count).toPrecision(2));
    } else setBudget(draft, THRIFT * amountOf(plan.total));
    return undefined;
  },

  patch(draft, { base, request }) {
    draft.request = rebase(base, request, draft.request);
  },

  wishes(draft, { wishes: said, lifted = {}, perRoom }) {
    const { budget } = draft.request;
    // Where the currency was only assumed, it was the budget's that was asked about.
    if (budget && said.currency && !said.budget) {
      const isAssumed = draft.trip.assumed.includes("currency");
      const sum = money(budget.amount, budget.currency ?? draft.trip.plan.request.currency);
      const converted = isAssumed ? undefined : convert(sum, said.currency, builtInRates());
      const isCap = said.maxMealPerPerson ?? said.stay ?? said.spendingCaps;
      if (!isCap)
        draft.request.budget = {
          ...budget,
          amount: converted ? Math.round(amountOf(converted)) : budget.amount,
          currency: said.currency,
        };
    }
    const { startDate, endDate, days, ...wishes } = inTripTerms(draft, said, perRoom);
    const start = startDate ?? datesOf(draft).startDate;
    if (startDate || endDate || days) {
      const length = endDate ? daysBetween(start, endDate) + 1 : days;
      redate(draft, without({ startDate: startDate ?? (endDate && start), days: length }));
    }
    const { request } = draft;
    if (wishes.month) redate(draft, { days: datesOf(draft).days });
    request.pins &&= request.pins.filter(({ type }) => !wishes.pins?.some((pin) => pin.type === type));
    for (const { type } of wishes.pins ?? []) {
      if (type === "arrival" || type === "departure")
        loosen(draft, type === "arrival" ? 1 : datesOf(draft).days, () => true);
    }
    request.include &&= request.include.filter((wish) => !has(wishes.exclude, wish));
    request.exclude &&= request.exclude.filter((wish) => !has(wishes.include, wish));
    for (const wish of wishes.exclude ?? []) if ("name" in wish) release(draft, wish);
    // "No more temples" outweighs a temple that was added before, though not one with a ticket.
    for (const { place, item } of stopsOf(draft.trip)) {
      if (!item.paid && wishes.avoid?.some((tag) => place.tags.includes(tag))) release(draft, place);
    }

    for (const { place, item } of stopsOf(draft.trip)) {
      if (item.paid || !place.dayTrip || !wishes.leanings?.includes("no-day-trips")) continue;
      release(draft, place);
      const trip = draft.trip.cities.flatMap(({ dayTrips = [] }) => dayTrips).find(({ id }) => id === place.dayTrip);
      if (trip) release(draft, trip);
      request.dayTrips = undefined;
    }

    request.leanings &&= request.leanings.filter((leaning) => !lifted.leanings?.includes(leaning));
    if (wishes.dayTrips) request.leanings &&= request.leanings.filter((leaning) => leaning !== "no-day-trips");
    for (const days of ["freeDays", "freeAfternoons"] as const) if (lifted[days]) request[days] = undefined;
    request.diet &&= request.diet.filter((diet) => !lifted.diet?.includes(diet));
    request.avoidFoods &&= request.avoidFoods.filter((food) => !lifted.avoidFoods?.includes(food));
    for (const need of ["wheelchair", "fewStairs", "lessWalking"] as const) if (lifted[need]) request[need] = undefined;
    // The latest word on transport is the only one.
    if (wishes.intercity) request.legModes = undefined;
    request.legModes &&= request.legModes.filter((old) => !wishes.legModes?.some(({ from }) => from === old.from));
    if (wishes.pace) request.dayRules &&= request.dayRules.map((rule) => without(rule, "pace", "mostSights"));
    if (wishes.stay?.style) request.pins &&= request.pins.filter((pin) => pin.type !== "hotel" || pin.booked);
    const adults =
      wishes.children && !wishes.adults ? { adults: request.adults ?? draft.trip.plan.request.adults } : {};
    draft.request = requestIn(continued({ ...request, ...adults }, wishes));
  },
};
