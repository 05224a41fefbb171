import type { Brief, Clash, Outcome } from "../../trip/brief.ts";
import type { Place } from "../../trip/place.ts";
import { type Day, type Item, itemsOf, type Plan } from "../../trip/plan.ts";
import { isHeld, isOuting, type Underway } from "../../trip/progress.ts";
import { budgetCeiling, type DayRule, type Pin, type SettledRequest } from "../../trip/request.ts";
import { minutesOf } from "../../trip/time.ts";
import { planOf } from "../attempt.ts";
import { instantOf } from "../clock.ts";
import type { Context } from "../context.ts";
import { fairnessOf } from "../fairness.ts";
import { habitOf } from "../habit.ts";
import { accountOf } from "../omissions.ts";
import { partyOf, rhythmOf } from "../party.ts";
import { createPurse } from "../purse.ts";
import { pinnedDay } from "../route.ts";
import { createTown, type Town } from "../town.ts";
import { matches } from "../wishes.ts";
import { type Present, presentOf } from "./present.ts";
import { restOfDay } from "./rest-of-day.ts";

/** Each repair makes money weigh this much more, since only a budget can fail a day that was timed here. */
const THRIFT_A_REPAIR = 30;
/** The scheduler sets out from the hotel, so it is given time to reach the next stop from there. */
const HEAD_START_MINUTES = 60;

const refused = (...clashes: Clash[]): Outcome => ({ status: "infeasible", conflict: { clashes } });

const placesIn = (items: Item[]): Place[] => items.filter(isOuting).flatMap(({ place }) => place ?? []);

/** The brief as the scheduler is to see it: what has happened is out of the world, and its hours are closed. */
function whatIsLeft(
  brief: Brief,
  previous: Plan,
  { day }: Underway,
  present: Present,
  context: Context,
  town: Town,
): Brief {
  const past = [...previous.days.slice(0, day).flatMap(({ items }) => items), ...present.behind];
  const seen = placesIn(past);
  const isSeen = (name: string) => seen.some((place) => place.name === name);
  const next = present.ahead.find(isOuting);
  const from = Math.min(present.ready, next ? instantOf(next.start) - HEAD_START_MINUTES : present.ready);
  const startAt = town.clock.dayOf(from) > day ? "23:59" : town.clock.iso(from).slice(11, 16);
  const closed: DayRule[] = [
    ...previous.days.slice(0, day).map((_, at) => ({ day: at + 1, mostSights: 0 })),
    ...(minutesOf(startAt) > rhythmOf(brief.request, context.party, day).startAt ? [{ day: day + 1, startAt }] : []),
  ];
  const tickets = context.purse.covers("sights") ? past.filter(({ type }) => type === "visit") : [];
  const spent = tickets.reduce((sum, { cost }) => sum + (context.purse.count(cost) ?? 0), 0);
  const left = (request: SettledRequest): SettledRequest => ({
    ...request,
    include: request.include?.filter((wish) => !seen.some((place) => matches(wish, place))),
    pins: request.pins?.filter((pin) => pin.type !== "stop" || !isSeen(pin.name)),
    dayRules: [...(request.dayRules ?? []), ...closed],
    budget: request.budget && {
      ...request.budget,
      amount:
        request.budget.amount * Math.max(0.01, 1 - spent / context.purse.minor(budgetCeiling(request.budget, request))),
    },
  });
  const isAhead = (item: Item) => !isOuting(item) || !item.place || !isSeen(item.place.name);
  return {
    ...brief,
    underway: undefined,
    daysBegun: day + 1,
    request: left(brief.request),
    cities: brief.cities.map((facts) => ({
      ...facts,
      places: facts.places.filter(({ id }) => !seen.some((place) => place.id === id)),
    })),
    previous: {
      ...previous,
      request: left(previous.request),
      days: previous.days.map((one) => ({ ...one, items: one.items.filter(isAhead) })),
    },
  };
}

/** Of the scheduler's version of today, what has not happened yet. */
function stillToCome(planned: Item[], { behind, soonest }: Present): Item[] {
  const had = (item: Item) =>
    behind.some((other) => other.type === "meal" && item.type === "meal" && other.meal === item.meal);
  if (behind.some(({ type }) => type === "stay")) return [];
  const lastDone = planned.findLastIndex((item) => item.type === "journey" && instantOf(item.start) < soonest);
  const bagsDone = behind.filter((item) => item.type === "free" && item.purpose === "bags").length;
  const bags = planned.filter((item) => item.type === "free" && item.purpose === "bags");
  return planned.filter((item, at) => {
    if (at <= lastDone || had(item)) return false;
    if (bags.includes(item)) return bags.indexOf(item) >= bagsDone;
    return isOuting(item) || item.type === "stay" || instantOf(item.start) >= soonest || item.type === "transfer";
  });
}

/** A night that is not over lasts until the next day begins. */
const withNights = (days: Day[], nowMs: number): Day[] =>
  days.map((day, at) => {
    const wakes = days[at + 1]?.items[0]?.start;
    const mended = (item: Item) =>
      item.type === "stay" && wakes && Date.parse(item.end) > nowMs && Date.parse(wakes) < Date.parse(item.end)
        ? { ...item, end: wakes }
        : item;
    return { ...day, items: day.items.map(mended) };
  });

/**
 * Changes a trip that has begun, and leaves what has happened as it was. A report concerns only the rest of today.
 * Any other change is planned by `schedule` for what is left, and joined to the past.
 */
export function replan(brief: Brief, previous: Plan, underway: Underway, schedule: (brief: Brief) => Outcome): Outcome {
  const { request } = brief;
  const { day, nowMs, report } = underway;
  const [party, purse] = [partyOf(brief), createPurse(brief)];
  const towns = brief.cities.map((facts) => createTown(facts, brief, party, purse));
  const town = towns.find(({ city }) => city.name === previous.days[day]?.city);
  if (!town || request.days <= day) return refused({ key: town ? "days" : "destinations", cause: "past" });
  const context: Context = {
    ...{ brief, request, party, purse, habit: habitOf(brief, purse), effort: 1 },
    fairness: fairnessOf(brief, party, towns, { lift: 0, alone: new Map() }),
    thrift: 1 + THRIFT_A_REPAIR * (brief.attempt ?? 0),
  };
  let present = presentOf(previous, underway, town);
  let plan = previous;

  if (!report) {
    const seen = placesIn([...previous.days.slice(0, day).flatMap(({ items }) => items), ...present.behind]);
    const isNew = (pin: Pin) => !previous.request.pins?.some((old) => JSON.stringify(old) === JSON.stringify(pin));
    const isPast = (pin: Pin) => {
      if (pin.type !== "stop") return false;
      const on = pinnedDay(pin, request) ?? Number.POSITIVE_INFINITY;
      const isGone = on === day && pin.time !== undefined && pin.time < town.clock.iso(present.soonest).slice(11, 16);
      return on < day || isGone || seen.some(({ name }) => name === pin.name);
    };
    const pin = request.pins?.find((one) => isNew(one) && isPast(one));
    if (pin) return refused({ key: "pins", pin, cause: "past" });
    const outcome = schedule(whatIsLeft(brief, previous, underway, present, context, town));
    // A remedy would be for the request as the scheduler saw it.
    if (outcome.status !== "ok") return refused(...outcome.conflict.clashes);
    plan = { ...outcome.plan, days: outcome.plan.days.map((one, at) => (at < day ? (previous.days[at] ?? one) : one)) };
    present = { ...present, ahead: stillToCome(plan.days[day]?.items ?? [], present) };
  }

  const items = restOfDay(context, towns, town, plan, present, underway);
  if (!items) {
    const booking = present.ahead.filter(isOuting).find((item) => isHeld(item, plan));
    const pin = request.pins?.find((one) =>
      booking ? one.type === "stop" && one.name === booking.place?.name : one.type === "departure",
    );
    return refused({ key: "pins", pin, cause: "out-of-reach" });
  }
  const days = plan.days.map((one, at): Day => {
    if (at !== day) return one;
    const { dayTrip: _, ...today } = { ...one, items };
    const dayTrip = itemsOf([today], "visit").find(({ place }) => place.dayTrip)?.place.dayTrip;
    return { ...today, ...(dayTrip && { dayTrip }) };
  });
  const whole = planOf(context, withNights(days, nowMs));
  return { status: "ok", plan: { ...whole, ...accountOf(whole, brief), outstayed: previous.outstayed } };
}
