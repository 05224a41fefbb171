import type { Action, Detailed } from "../actions/action.ts";
import { filled } from "../actions/action.ts";
import type { Details } from "../actions/details.ts";
import { continued, namesAPlace, requestIn, saysSomething } from "../actions/details.ts";
import { rememberedIn, withoutFacts } from "../actions/fact.ts";
import { dayTripCalled } from "../actions/stop.ts";
import { without } from "../fields.ts";
import { addDays } from "../trip/time.ts";
import type { Trip } from "../trip/trip.ts";
import { fold } from "../world/fold.ts";
import type { Reading } from "./reading.ts";
import { detailsOf, requestsIn } from "./reading.ts";
import { eventDetailsIn } from "./requests.ts";
import type { Situation } from "./situation.ts";

const CARRIES_ON = /^\s*(?:and|what about|how about|what if)\b|呢[?？]?\s*$/i;
const IS_A_QUESTION = /[?？]\s*$|^\s*(?:is|are|does|do|when|where|why|how|what|which)\b|吗|什么|怎么|几点|多少|有没有/i;
const IS_A_REQUEST = /^\s*(?:can|could|would|will) (?:you|we)\b|能不能|可不可以|可以改/i;
/** "One more day" is not a trip of one day. */
const IS_RELATIVE =
  /\b(?:more|less|fewer|extra|another|add|drop|remove|cut|extend|shorten|earlier|later|longer|shorter|by|join\w*)\b|再|[加减多少]|提前|推迟|延长|缩短/i;
/** "Let's go to Lyon instead" is no look-up of Lyon. */
const SAYS_GO = /\b(?:go|going|visit|trip|instead|rather|let'?s)\b|[去改换]/i;
const NEXT_DAY = /\b(?:day after|next day|following day)\W*$|后一天|下一天/i;
const PREVIOUS_DAY = /\b(?:day before|previous day)\W*$|前一天|上一天/i;
const WHAT_ABOUT = /^\s*(?:(?:ok,? |and )?(?:what|how) about [^,]{2,30}|那.{2,8}呢)\W*$/i;
/** A longer message stands on its own. */
const LONGEST_FRAGMENT = 60;

export const isAQuestion = (text: string): boolean =>
  IS_A_QUESTION.test(text) && !CARRIES_ON.test(text) && !IS_A_REQUEST.test(text);

export const isAboutStops = (details: Details): boolean =>
  !namesAPlace(details) && Boolean(details.include || details.exclude || details.pins || details.day);

/** Whether what the message says can be put into a request as it stands. */
export function statesWishes(text: string, details: Details): boolean {
  const { days, adults, children, budget, startDate, endDate } = details;
  const hasFigures = [days, adults, children, budget, startDate, endDate].some((figure) => figure !== undefined);
  if (isAQuestion(text) || details.day !== undefined || (hasFigures && IS_RELATIVE.test(text))) return false;
  return Object.keys(requestIn(details)).length > 0 || details.asks === "startDate";
}

/** 1 for "the day after", -1 for "the day before", and otherwise 0. */
export const dayStepIn = (text: string): number => (NEXT_DAY.test(text) ? 1 : PREVIOUS_DAY.test(text) ? -1 : 0);

function dayBeside(text: string, { day, startDate, endDate = startDate }: Details): Details | undefined {
  const step = dayStepIn(text);
  const from = step > 0 ? endDate : startDate;
  if (step === 0) return undefined;
  return day ? { day: day + step } : from ? { startDate: addDays(from, step) } : undefined;
}

function continuedSubject(subject: Detailed, text: string, reading: Reading, situation: Situation): Action | undefined {
  const details = detailsOf(reading);
  const hasTrip = situation.trip !== undefined;
  const requests = reading.implied ? [] : requestsIn(reading);
  if (subject.type === "event") {
    // "Make it 80 guests" reads like a new event, and "rock instead" like nothing at all.
    const isOfIt = !namesAPlace(details) && !isAQuestion(text) && requests.every((intent) => intent === "event");
    const said = isOfIt ? without({ ...eventDetailsIn(text, situation), origin: details.origin }) : {};
    if (saysSomething(said)) return filled(subject, said);
  }
  if (requests.length > 0) return undefined;
  if (subject.type === "plan") {
    const isWhole = reading.implied && details.days;
    const isForTrip = hasTrip && !subject.details.destinations && isAboutStops(details);
    const adds = namesAPlace(details) || statesWishes(text, details);
    return !isWhole && !isForTrip && adds ? filled(without(subject, "recalled"), details) : undefined;
  }
  const beside = reading.implied || (hasTrip && !CARRIES_ON.test(text)) ? undefined : dayBeside(text, subject.details);
  if (beside) return filled(subject, beside);
  if (!saysSomething(details) || text.length > LONGEST_FRAGMENT) return undefined;
  const isBareCity = Object.keys(requestIn(details)).join() === "destinations" && reading.implied;
  const picks = details.ordinal && (subject.type === "tickets" || subject.type === "book");
  if (hasTrip && namesAPlace(details) && SAYS_GO.test(text) && !CARRIES_ON.test(text)) return undefined;
  if (hasTrip && isAboutStops(details) && !details.day) return undefined;
  return CARRIES_ON.test(text) || picks || isBareCity || (!hasTrip && !reading.implied)
    ? filled(subject, details)
    : undefined;
}

const TURNS_DOWN = /\b(?:not|no|\w+n't|too|without)\b|[不别太]/i;

/** What goes back to a saved event, whatever was asked in between. Beside a trip, it must name the occasion or guests. */
function backToEvent(text: string, reading: Reading, situation: Situation): Action | undefined {
  const { event, subject, trip } = situation;
  if (!event || subject?.type === "plan" || (subject?.type === "event" && !subject.id) || isAQuestion(text))
    return undefined;
  const [venue, another] = event.venues.filter((name) => fold(text).includes(fold(name)));
  if (venue && !another && !TURNS_DOWN.test(text)) return { type: "event", id: event.id, details: {}, venue };
  if (namesAPlace(detailsOf(reading)) || (!reading.implied && requestsIn(reading).some((intent) => intent !== "event")))
    return undefined;
  const { music, budget, occasion = event.occasion } = eventDetailsIn(text, situation);
  const details = without({ guests: reading.guests, music, budget });
  const isOfIt = occasion === event.occasion && (!trip || reading.occasion || reading.guests);
  return isOfIt && saysSomething(details) && !reading.startDate && !reading.origin
    ? { type: "event", id: event.id, details }
    : undefined;
}

/** A new trip, asked for as this one was but for the details. This one stays among the traveller's trips. */
export function planLike(trip: Trip, details: Details, gazetteer: Situation["gazetteer"]): Action {
  const own = withoutFacts(trip.asked, rememberedIn(trip, trip.asked, gazetteer));
  return { type: "plan", details: continued(own, details) };
}

/** What a message asks for if it only goes on from what came before, as "and tomorrow?" and "what about Lyon" do. */
export function continuation(text: string, reading: Reading, situation: Situation): Action | undefined {
  const { subject, trip, gazetteer } = situation;
  const next =
    backToEvent(text, reading, situation) ??
    (subject && "details" in subject ? continuedSubject(subject, text, reading, situation) : undefined);
  const [city] = reading.destinations ?? [];
  if (next || !trip || !city || !WHAT_ABOUT.test(text) || requestsIn(reading).length > 0) return next;
  if (dayTripCalled(trip, city) || trip.plan.request.destinations.includes(city)) return undefined;
  return planLike(trip, detailsOf(reading), gazetteer);
}
