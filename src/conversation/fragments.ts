import { addDays } from "../trip/time.ts";
import type { Intent, Reading } from "../understand/reading.ts";
import { continued, requestIn, saysSomething } from "./continue-reading.ts";
import { errandsIn } from "./dispatch.ts";
import type { Message } from "./feature.ts";

const CARRIES_ON = /^\s*(?:and|what about|how about|what if)\b|呢[?？]?\s*$/i;
const IS_A_QUESTION = /[?？]\s*$|^\s*(?:is|are|does|do|when|where|why|how|what|which)\b|吗|什么|怎么|几点|多少|有没有/i;
const IS_A_REQUEST = /^\s*(?:can|could|would|will) (?:you|we)\b|能不能|可不可以|可以改/i;
/** "One more day" is not a trip of one day. */
const IS_RELATIVE =
  /\b(?:more|less|fewer|extra|another|add|drop|remove|cut|extend|shorten|earlier|later|longer|shorter|by|join\w*)\b|再|[加减多少]|提前|推迟|延长|缩短/i;
/** "Let's go to Lyon instead" is no look-up of Lyon. */
const SAYS_GO = /\b(?:go|going|visit|trip|instead|rather|let'?s)\b|[去改换]/i;
const LISTS_OFFERS: Intent[] = ["train", "flight", "concert", "order"];
const NEXT_DAY = /\b(?:day after|next day|following day)\W*$|后一天|下一天/i;
const PREVIOUS_DAY = /\b(?:day before|previous day)\W*$|前一天|上一天/i;

export const isAQuestion = (text: string): boolean =>
  IS_A_QUESTION.test(text) && !CARRIES_ON.test(text) && !IS_A_REQUEST.test(text);

export const namesAPlace = ({ destinations, region, seeking, asks, choices }: Reading): boolean =>
  Boolean(destinations || region || seeking || (asks === "destination" && choices));

export const isAboutStops = (reading: Reading): boolean =>
  !namesAPlace(reading) && Boolean(reading.include || reading.exclude || reading.pins || reading.day);

/** Whether what the message says can be put into a request as it stands. */
export function statesWishes({ text, reading }: Message): boolean {
  const { days, adults, children, budget, startDate, endDate } = reading;
  const hasFigures = [days, adults, children, budget, startDate, endDate].some((figure) => figure !== undefined);
  if (isAQuestion(text) || reading.day !== undefined || (hasFigures && IS_RELATIVE.test(text))) return false;
  return Object.keys(requestIn(reading)).length > 0 || reading.asks === "startDate";
}

function dayBeside(text: string, { day, startDate, endDate = startDate }: Reading): Partial<Reading> | undefined {
  const step = NEXT_DAY.test(text) ? 1 : PREVIOUS_DAY.test(text) ? -1 : 0;
  const from = step > 0 ? endDate : startDate;
  if (step === 0) return undefined;
  return day ? { day: day + step } : from ? { startDate: addDays(from, step) } : undefined;
}

/** The topic as a message continues it, if it does. With a trip open, a fragment may as well be a change to that. */
export function continuation(message: Message, topic: Reading | undefined, hasTrip: boolean): Reading | undefined {
  const { text, reading } = message;
  if (!topic || (errandsIn(reading).length > 0 && !reading.implied)) return undefined;
  if (topic.intents.includes("plan")) {
    const isWhole = reading.implied && reading.days;
    const isForTrip = hasTrip && !topic.destinations && isAboutStops(reading);
    return !isWhole && !isForTrip && (namesAPlace(reading) || statesWishes(message))
      ? continued(topic, reading)
      : undefined;
  }
  const beside = reading.implied || (hasTrip && !CARRIES_ON.test(text)) ? undefined : dayBeside(text, topic);
  if (beside) return continued(topic, beside);
  if (!saysSomething(reading)) return undefined;
  const isBareCity = Object.keys(requestIn(reading)).join() === "destinations" && reading.implied;
  const picks = reading.ordinal && topic.intents.some((intent) => LISTS_OFFERS.includes(intent));
  if (hasTrip && namesAPlace(reading) && SAYS_GO.test(text) && !CARRIES_ON.test(text)) return undefined;
  const carriesOn = CARRIES_ON.test(text) || picks || isBareCity || (!hasTrip && !reading.implied);
  return carriesOn ? continued(topic, reading) : undefined;
}
