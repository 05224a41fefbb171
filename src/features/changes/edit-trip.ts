import { continued, requestIn, without } from "../../conversation/continue-reading.ts";
import { breakdown } from "../../trip/breakdown.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import { amountOf, convert, money } from "../../trip/money.ts";
import { itemsOf } from "../../trip/plan.ts";
import { BudgetLevel, type Pin, partySize, type Request, type Wish } from "../../trip/request.ts";
import { addDays, daysBetween } from "../../trip/time.ts";
import { formatMoney, formatTime } from "../../wording/format.ts";
import { placeCalled } from "./candidates.ts";
import { type Draft, datesOf, type Editors, lacksDay, note, wordsOf } from "./draft.ts";
import { loosen } from "./edit-days.ts";
import { STOP_EDITORS } from "./edit-stops.ts";
import { exclude, hold, placesOf, release, slotOf } from "./holding.ts";
import { dayTripCalled, stopsOf } from "./stops.ts";

const DAYS_FOR_A_CITY = 2;
const SUBURB_KM = 30;
/** What "cheaper" leaves of the cost. */
const THRIFT = 0.85;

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
    if (pin.type !== "stop") return [pin];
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

const isAmong = (wishes: Wish[] = [], wish: Wish) =>
  wishes.some((other) => JSON.stringify(other) === JSON.stringify(wish));

export const TRIP_EDITORS: Editors<
  "length" | "shift" | "dropDay" | "swapDays" | "city" | "party" | "spend" | "delay" | "wishes"
> = {
  length(draft, { days, by = 0, atStart }) {
    const now = datesOf(draft);
    if (!atStart) return redate(draft, { days: days ?? now.days + by });
    return redate(draft, { startDate: addDays(now.startDate, -by), days: now.days + by }, (day) =>
      day + by > 0 ? day + by : undefined,
    );
  },

  shift: (draft, { by = 0, to }) => redate(draft, { startDate: to ?? addDays(datesOf(draft).startDate, by) }),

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

  swapDays(draft, { days: [one, other] }) {
    if (lacksDay(draft, one) || lacksDay(draft, other)) return;
    for (const stop of stopsOf(draft.trip)) {
      const day = stop.day === one ? other : stop.day === other ? one : undefined;
      if (day && stop.item.type === "visit" && !stop.item.paid) hold(draft, stop.place, { ...slotOf(stop), day });
    }
  },

  city(draft, edit) {
    const { request, trip } = draft;
    const { add, drop, days, by, longer } = edit;
    const words = wordsOf(draft);
    const cities = request.destinations ?? trip.plan.request.destinations;
    const now = datesOf(draft).days;
    const shares = Object.fromEntries(
      cities.map((city) => [city, trip.plan.days.filter((day) => day.city === city).length]),
    );
    const town = add ? draft.findCity(add) : undefined;
    const townName = nameIn(town ?? { name: add ?? "" }, draft.language);
    // Versailles is a town, but from Paris it is a sight.
    const isSuburb =
      town &&
      trip.cities.some((city) => distanceKm(city, town) < SUBURB_KM) &&
      placeCalled(trip, town.name, placesOf(draft));
    if (add && !drop && !days && (by ?? 1) === 1 && (isSuburb || dayTripCalled(trip, add)) && !cities.includes(add)) {
      if (by) redate(draft, { days: now + by });
      return STOP_EDITORS.add(draft, { type: "add", name: add });
    }
    if (drop) {
      if (!add && cities.length === 1) return note(draft, words.lastCity);
      for (const { place, on } of stopsOf(trip)) if (on.city === drop) release(draft, place);
      request.destinations = [...new Set(cities.flatMap((city) => (city === drop ? (add ?? []) : city)))];
      request.cityDays = undefined;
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
        edits: [{ ...edit, by: extra }],
      }));
      return { lines: [words.howToAdd(townName)], options: [...more, ...within] };
    }
    if (share !== undefined && share < 1) return TRIP_EDITORS.city(draft, { type: "city", drop: add });
    const all = { ...shares, ...request.cityDays, [add]: share ?? 0 };
    redate(draft, { days: share === undefined ? now : Object.values(all).reduce((sum, each) => sum + each) });
    return void Object.assign(request, {
      destinations: [...new Set([...cities, add])],
      cityDays: share === undefined ? undefined : all,
    });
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

  spend(draft, { on, step, by }) {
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

  delay(draft, { minutes }) {
    const { request, trip } = draft;
    const pinned = request.pins?.find((pin) => pin.type === "arrival");
    const journey = trip.plan.request.origin ? itemsOf(trip.plan.days, "journey")[0] : undefined;
    const was =
      pinned?.type === "arrival"
        ? `${pinned.date ?? datesOf(draft).startDate}T${pinned.time}`
        : journey?.end.slice(0, 16);
    if (!was) return note(draft, wordsOf(draft).noArrival);
    const now = new Date(Date.parse(`${was}Z`) + minutes * 60_000).toISOString();
    const date = now.startsWith(was.slice(0, 10)) && pinned ? {} : { date: now.slice(0, 10) };
    const pin = { mode: journey?.mode, ...pinned, type: "arrival" as const, time: formatTime(now), ...date };
    request.pins = [...(request.pins ?? []).filter((other) => other !== pinned), without(pin)];
    return undefined;
  },

  wishes(draft, { wishes: said, lifted = {}, perRoom }) {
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
    request.include &&= request.include.filter((wish) => !isAmong(wishes.exclude, wish));
    request.exclude &&= request.exclude.filter((wish) => !isAmong(wishes.include, wish));
    for (const wish of wishes.exclude ?? []) if ("name" in wish) release(draft, wish);
    // "No more temples" outweighs a temple that was added before, though not one with a ticket.
    for (const { place, item } of stopsOf(draft.trip)) {
      if (!item.paid && wishes.avoid?.some((tag) => place.tags.includes(tag))) release(draft, place);
    }
    request.diet &&= request.diet.filter((diet) => !lifted.diet?.includes(diet));
    if (lifted.wheelchair) request.wheelchair = undefined;
    if (wishes.pace) request.dayRules &&= request.dayRules.map((rule) => without(rule, "pace", "mostSights"));
    if (wishes.stay?.style) request.pins &&= request.pins.filter((pin) => pin.type !== "hotel" || pin.booked);
    const adults =
      wishes.children && !wishes.adults ? { adults: request.adults ?? draft.trip.plan.request.adults } : {};
    draft.request = requestIn(continued({ ...request, ...adults, intents: ["plan"] }, wishes));
  },
};
