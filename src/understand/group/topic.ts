import type { Action, GroupTopic } from "../../actions/action.ts";
import { without } from "../../fields.ts";
import { fold } from "../../world/fold.ts";
import type { ReadingContext } from "../read.ts";
import { read } from "../read.ts";
import type { Reading } from "../reading.ts";
import { requestsIn } from "../reading.ts";
import { normalise } from "../rules/normalise.ts";
import { re } from "../rules/scan.ts";
import type { Situation } from "../situation.ts";
import { readBallot } from "./ballot.ts";
import { readCities } from "./cities.ts";
import { readFreeDates } from "./free-dates.ts";
import { readLimit } from "./limit.ts";
import { isOneOfSeveral } from "./own-journey.ts";

const SAYS_PLAN = /plan|itinerary|规划|安排|行程|攻略/i;
const OWN_DATES = re`\bi(?:['’]?m| am)? (?:also |actually |really |just )?(?:(?:can['’]?t|cannot|can|could|won['’]?t be able to)(?: also)? (?:do|make|come|join)|(?:not |no longer )?(?:free|available|around)|busy|away|working)\b(?! (?:the )?(?:museum|hik|walk|tour))|(?:\b(?:works?|are out)|(?:\bis|['’]s) (?:out|fine|bad|no good)|n['’]t (?:good|possible)) for me\b|我.{0,14}(?:没空|有空|没时间|有事|不行|[去来]不了|不方便|[上加]班)`;
const ASKS = /[?？]/;

export const clearsWishes = (text: string): boolean => /^\s*(?:clear|reset|清空|清除|重来)\s*$/i.test(text);

/** "#3 45 EUR" corrects entry 3. */
export function entryNumberIn(typed: string): { number?: string; text: string } {
  const [, number, text = typed] = /^\s*[#＃](\d+)(.*)$/s.exec(typed) ?? [];
  return { number, text };
}

/** Whether a reply to one of the group's questions is about something else. Only a question mark tells a look-up from a wish. */
export const isOtherRequest = (topic: GroupTopic, text: string, context: ReadingContext): boolean =>
  requestsIn(read(text, context)).some((intent) => intent !== "plan") && (topic !== "wish" || ASKS.test(text));

/** Whether someone says which days they themselves can or cannot make, which asks for no change to a plan. */
export const tellsOwnDates = (text: string, today: string): boolean =>
  OWN_DATES.test(text.toLowerCase()) && !ASKS.test(text) && "free" in readFreeDates(text, today);

const OWN_CEILING = re`\bi (?:really |just )?(?:(?:can'?t|cannot) (?:spend|afford|pay|go) (?:any )?(?:more than|over|above)|can only (?:spend|afford))\b|
  \bmy (?:own budget|personal budget|limit|ceiling|max(?:imum)?) is\b|我(?:个人|自己)?(?:最多只?能|只能)[花出]|我(?:个人|自己)的?预算`;
const OF_ONE_THING = re`\b(?:on|for) (?!(?:the|this) (?:whole )?trip)|\b(?:hotel|room|dinner|lunch|meal|ticket|flight)s?\b|酒店|[饭餐票]`;

/** Whether someone says the most that they themselves can spend on the trip, which is no budget for the group. */
export function tellsOwnCeiling(text: string, context: Situation): boolean {
  const plain = fold(normalise(text));
  const isOwn = OWN_CEILING.test(plain) || (isOneOfSeveral(context) && /\bmy budget\b|我的预算/.test(plain));
  if (!isOwn || OF_ONE_THING.test(plain) || ASKS.test(text)) return false;
  const { limit, amount } = readLimit(text, (part) => read(part, context));
  return limit.ceiling !== undefined || amount !== undefined;
}

const OWN_HOME =
  /^(?<home>i(?:['’]?m| am|['’]ll(?: be)?| will(?: be)?)? (?:fly|com|travel|driv|leav|start|set)\w* (?:in |out |off |over )?from [^,;.]+?)(?:(?:[,;.] ?(?:and )?| and )(?<rest>.*))?$/i;
const STRIKES_DAYS = /^\W*(?:(?:actually|sorry|oh),? )*(?:scratch|strike|cross (?:out|off)|rule out)\b/i;

const SUITS = /\s*(?:\b(?:works?|suits?|(?:is|are) (?:fine|good|ok))(?: for)?(?: me)?|都(?:行|可以))[.!。！]?$/i;
const CALLS_A_VOTE =
  /^(?:(?:let['’]?s|can we|shall we|we should) (?:have a )?vote(?: on| between)?|(?:大家|我们)?投[个一]?[票下]+吧?)[\s:,：，]+(.+)$/i;

/** What a message tells a group that is still deciding: a vote, a home town, days taken back, or one plain topic. */
export function toldWhileDeciding(text: string, reading: Reading, situation: Situation): Action[] {
  const { today } = situation;
  const tell = (topic: GroupTopic, said = text): Action => ({ type: "tell", topic, text: said });
  const { home, rest } = OWN_HOME.exec(text.trim())?.groups ?? {};
  const { origin, destinations, startDate } = home ? read(home, situation) : ({} as Partial<Reading>);
  if (origin && !destinations && !startDate && (!rest || tellsOwnDates(rest, today)))
    return [tell("from", home), ...(rest ? [tell("free", rest)] : [])];
  const options = CALLS_A_VOTE.exec(text.trim())?.[1];
  if (options && readCities(options, situation).cities.length > 1) return [tell("suggest", options)];
  const days = text.replace(SUITS, "");
  if (days !== text && !reading.destinations && "free" in readFreeDates(days, today)) return [tell("free", days)];
  const ballot = ASKS.test(text) ? undefined : readBallot(text, situation);
  if (ballot) return [tell("suggest")];
  if (STRIKES_DAYS.test(text) && "free" in readFreeDates(text, today)) return [tell("free")];
  const topic = topicOf(text, reading, situation);
  return topic ? [tell(topic)] : [];
}

/** The one thing that a message plainly tells, if it tells nothing else. */
function topicOf(text: string, reading: Reading, { today, subject }: Situation): GroupTopic | undefined {
  // "And Lisbon?" after a question about the weather suggests nothing.
  if (subject && (ASKS.test(text) || /^and\b/i.test(text))) return undefined;
  if (/\brather not\b/i.test(text)) return undefined;
  const said = Object.keys(without(reading, "intents", "implied", "asks", "choices"));
  const saysOnly = (...keys: (keyof Reading)[]) =>
    said.length > 0 && said.every((key) => (keys as string[]).includes(key));
  // "Let's go to Rome" is a suggestion, and "plan Rome" is not.
  const offersSeveral = said.length === 0 && reading.choices && /\bor\b|或|还是/i.test(text);
  if (
    (saysOnly("destinations") || offersSeveral) &&
    reading.intents.every((intent) => intent === "plan") &&
    !SAYS_PLAN.test(text)
  )
    return "suggest";
  if (requestsIn(reading).length > 0 && !reading.implied) return undefined;
  if (saysOnly("origin")) return "from";
  if (saysOnly("include", "exclude", "interests", "avoid", "budget", "diet", "wheelchair")) return "wish";
  const isOfDates = saysOnly("startDate", "endDate", "days", "month", "holiday", "unread");
  return isOfDates && (reading.holiday || "free" in readFreeDates(text, today)) ? "free" : undefined;
}
