import { addDays } from "../../trip/time.ts";
import { stated } from "../rules/facts.ts";
import { part, re } from "../rules/scan.ts";
import { INTERESTS } from "../rules/tastes.ts";
import type { Edit, StopRef } from "./edit.ts";
import { cityIn, daysIn, hotelIn, minutesIn, momentIn, nameIn, stopIn, stopsIn } from "./mentions.ts";
import { match, NAMED, type Phrase, type Setting } from "./phrase.ts";
import { isBareDay, isKind, isStop, NOTHING, type Rule } from "./rule.ts";

const MOVE_VERB = part`mov(?:e|ing)|shift|push|bump|reschedule|postpone|bring`;
const MOVES = [
  re`^(?:can|could) (?<old>.+?) be (?<next>(?:on|in|at) .+)$`,
  re`^${MOVE_VERB} (?<old>.+?)(?: from (?<from>.+?))? (?:to|until|till|into|onto) (?<next>.+)$`,
  re`^(?:${MOVE_VERB}|do|visit|see|have|make|put) (?<old>.+?) (?:a (?:bit|little) |an hour )?(?<next>(?:a day )?(?:earlier|later|sooner))(?: in the day)?$`,
  re`^[把将]?(?<old>.*?)(?:从(?<from>.+?))?(?:挪|移动?|改|换|调整?|放|推迟?|提前)(?:[到至在]|(?<=[放挪改])(?=第.{1,3}天|最后一天))(?<next>.+)$`,
  re`^[把将]?(?<old>.*${NAMED}.*?|.*[午晚][饭餐])(?<next>[早晚]一?[点些]|提前|推后|往[前后]挪)去?吃?$`,
  re`^(?<old>(?:lunch|dinner)(?: on .+?)?) (?:a (?:bit|little) )?(?<next>earlier|later)$`,
  re`^${MOVE_VERB} (?<old>.*${NAMED}.*|it)$`,
];

export function moved(old: Phrase, next: Phrase, setting: Setting, from = NOTHING): Edit[] | undefined {
  const { when } = momentIn(
    /^\d\d?$/.test(next.text) ? { text: `at ${next.text}`, shown: `at ${next.text}` } : next,
    setting,
  );
  const stops = stopsIn(old, setting).map((stop) => ({ ...momentIn(from, setting).when, ...stop }));
  const isOutside =
    when.day !== undefined && (when.day < 1 || when.day > setting.days) && !/day ?\d|第/.test(next.text);
  const isWhole =
    /\b(?:trip|everything|dates|holiday)\b|行程|出发|日期|时间/.test(old.text) && !old.text.includes(NAMED);
  if (isWhole || (isOutside && stops.every((stop) => Object.keys(stop).length === 0))) {
    return when.day === undefined || /[号日\d](?:到|至|-)\d|\d (?:to|until) \d/.test(next.text)
      ? undefined
      : [{ type: "shift", to: addDays(setting.startDate, when.day - 1) }];
  }
  if (!stops.every((stop) => isStop(stop, old))) return undefined;
  const step = /earlier|sooner|day before|previous|^早一?[点些]|前/.test(next.text)
    ? -1
    : /later|next day|day after|^晚一?[点些]|后/.test(next.text)
      ? 1
      : undefined;
  const hasMoment = Object.keys(when).length > 0;
  if (!hasMoment && !step && next.text && !/another|different|other|别的|其他/.test(next.text)) return undefined;
  return stops.map((stop): Edit => {
    if (isBareDay(stop) && stop.day && when.day) return { type: "swapDays", days: [stop.day, when.day] };
    if (step && /day|天/.test(next.text) && !hasMoment) return { type: "move", stop, step, when: {} };
    return { type: "move", stop, ...(hasMoment ? { when } : stated({ step })) };
  });
}

const move: Rule = (clause, setting) => {
  const { old, next = NOTHING, from } = match(clause, ...MOVES) ?? {};
  return old && moved(old, next, setting, from);
};

const GO = part`(?:(?:do|visit|see|go to|put|move) )?`;
const ORDERS = [
  re`^${GO}(?<one>.+?)(?: first)? (?:before|ahead of|(?<=first )(?:and )?then) ${GO}(?<other>.+)$`,
  re`^${GO}(?<other>.+?) after (?<one>.+)$`,
  re`^先[去逛看玩](?<one>.+?)(?:然后再?|再|后)[去逛看玩]?(?<other>.+)$`,
  re`^[把将]?(?<one>.+?)[放排挪][在到](?<other>.+?)(?:之?前|前面)$`,
  re`^[把将]?(?<other>.+?)[放排挪][在到](?<one>.+?)(?:之?后|后面)$`,
  re`^(?:do|visit|see|go to|put) (?<one>.+) first$`,
  re`^先[去逛看](?<one>.+)$`,
];

const order: Rule = (clause, setting) => {
  const { one, other } = match(clause, ...ORDERS) ?? {};
  const stopOf = (words: Phrase) => {
    const stop = stopIn(words, setting);
    const isNamed = stop.name && (words.text.includes(NAMED) || !cityIn(stop.name, setting));
    return (isNamed || stop.nth || words.text === "it") && isStop(stop, words) ? stop : undefined;
  };
  const [stop, before] = [one && stopOf(one), other && stopOf(other)];
  const isPlain = clause.text.includes(NAMED) || /^(?:do|visit|see|go to) |^先/.test(clause.text);
  const isOtherChange = /^(?:add|drop|remove|skip|swap|replace|no|don'?t)\b/.test(clause.text);
  if (!stop || (other && !before) || !isPlain || isOtherChange) return undefined;
  return [{ type: "order", stop, ...stated({ before }) }];
};

const UNPINS = [
  re`^(?:unpin|unlock|release) (?<old>.+)$`,
  re`^(?:取消固定|解锁)(?<old>.*)$`,
  re`^(?<old>.+?)(?:取消|不用)固定了?$`,
];
const PINS = [
  re`^(?:pin|lock(?: in)?|fix) (?<old>.+)$`,
  re`^keep (?<old>(?:the )?${NAMED}+.*|it (?:there|where it is|on .+))$`,
  re`^(?:except|apart from|other than) (?:for )?(?<old>.+)$`,
  re`^除了(?<old>${NAMED}+)(?:[以之]外)?$`,
  re`^(?:固定|锁定|保留)(?<old>.+)$`,
  re`^[把将]?(?<old>.*?(?:固定|锁定).*|${NAMED}+保留)$`,
];

const pin: Rule = (clause, setting) => {
  const loose = match(clause, ...UNPINS)?.old;
  if (loose) return stopsIn(loose, setting).map((stop) => ({ type: "unpin", stop }));
  const { old } = match(clause, ...PINS) ?? {};
  if (!old) return undefined;
  const words = { ...old, text: old.text.replace(/固定|锁定/, "在在"), shown: old.shown.replace(/固定|锁定/, "在在") };
  const stops = stopsIn(words, setting);
  if (!stops.every((stop) => isStop(stop, old))) return undefined;
  const isLoose =
    /^(?:keep|except|apart|other|除了)|保留/.test(clause.text) && !/\b(?:where|there|as is)\b/.test(clause.text);
  if (isLoose && stops.every(({ day, time }) => !day && !time))
    return stops.map((stop) => ({ type: "pin", stop, loose: true }));
  return stops.map(({ day, time, part, ...stop }) =>
    stop.name || !(stop.nth || part === "lunch" || part === "dinner")
      ? { type: "pin", stop: stop.name === "where it is" ? {} : stop, when: stated({ day, time, part }) }
      : { type: "pin", stop: stated({ ...stop, day, part }), when: stated({ time }) },
  );
};

/** For a clause that refuses a change: the stop that it names stays in the plan, and for "don't move" where it is. */
export const keep: Rule = (clause) => {
  const name = clause.text.includes(NAMED) && nameIn(clause);
  const isOfLosing = /miss|skip|drop|remove|cancel|swap|replace|去掉|删|错过|换|取消/.test(clause.text);
  const isOfMoving = /(?:move|touch) (?:the )?§+$|动/.test(clause.text);
  return name && (isOfLosing || isOfMoving) ? [{ type: "pin", stop: { name }, loose: isOfLosing }] : undefined;
};

const LINGERS = [
  re`\b(?:(?<more>more time|longer)|(?<less>less time)|hours?|minutes) (?:at|in|for) (?<old>.+)$`,
  re`^在?(?<old>.*?)(?:(?<more>多)|(?<less>少))?[待玩逛留呆](?:久一?点|一?会儿?|一?点时间|.{1,4}(?:小时|分钟))$`,
];

const linger: Rule = (clause, setting) => {
  const { old, more, less } = match(clause, ...LINGERS) ?? {};
  if (!old || (!old.text.includes(NAMED) && !/^(?:spend|stay|more|less|longer)\b|[待呆]/.test(clause.text)))
    return undefined;
  const stop = stopIn(old, setting);
  if (stop.hotel || isBareDay(stop) || cityIn(stop.name, setting)) return undefined;
  const minutes = minutesIn(clause);
  const step = less ? -1 : more || !minutes || /\b(?:more|another|extra)\b/.test(clause.text) ? 1 : undefined;
  return [{ type: "linger", stop, ...stated({ minutes, step }) }];
};

const ADDS = [
  re`^(?:add(?:ing)?(?: in)?|include|squeeze(?: in)?|fit(?: in)?|put(?: in)?|bring back|throw in) (?<next>.+)$`,
  re`^(?:(?:i|we) (?:must|want|need|'d like) )?(?:(?:also )?(?:visit(?:ing)?|see|go to)|eat at|(?:have |do )?(?=(?:lunch|dinner)\b.* at \D)|(?:a )?day trip to|(?:have|eat|want) (?=.* for (?:lunch|dinner))) ?(?<next>.+)$`,
  re`\b(?:add|include|book|do|go with|arrange|schedule|visit to|eat at|try)(?: us)? (?:the )?(?<next>${NAMED}.*)$`,
  re`^(?<next>(?:the )?${NAMED}+ (?:on|at|in the|for|first thing) .+|[a-z ]{3,20} for (?:lunch|dinner)\b.*)$`,
  re`^[把将]?(?<next>.*?)(?:加上|加进[去来]?|加回[去来]|也?安排上|排进去|也想?要?去)$`,
  re`^(?<next>.{2,12}?)(?<at>(?:第.{1,3}天|周.)?(?:上午|下午|晚上)|第.{1,3}天)再?去$`,
  re`^[把将](?<next>.+?)(?:加[到在进入]|安排[在到进])(?<at>.+)$`,
  re`^(?<at>(?:第.{1,3}天|最后一天|[周星].{1,2}|[明后今]天|.{1,5}[日号])?的?(?:上午|下午|晚上|中午|[午晚][饭餐])?(?:.{1,3}点半?)?)(?:我们?)?(?:[再还也]|顺便)?[想要]?(?:加上(?!海)|加入|增加|添加|加|安排|去|(?<![好不])吃)(?<next>.+)$`,
];

const isPastime = (name: string) =>
  Object.values(INTERESTS).some((said) => said.exec(name)?.[0] === name) && !/food|吃|美食/.test(name);
const MORE_OF = [
  re`^(?:(?:add|see|want) )?(?:some )?more (?<kind>.+)$`,
  re`^多(?:去|看|逛|安排|加|来)(?:几个|一?[点些])?(?<kind>.+)$`,
];

const add: Rule = (clause, setting) => {
  const more = match(clause, ...MORE_OF)?.kind;
  const wanted = more && stopIn(more, setting);
  if (wanted?.name && isPastime(wanted.name)) {
    return [{ type: "add", name: wanted.name, when: stated({ day: wanted.day }) }];
  }
  const { next, at = NOTHING } = match(clause, ...ADDS) ?? {};
  if (!next || /^(?:don'?t|do not|never|avoid)\b/.test(clause.text)) return undefined;
  const isFirm = /^(?:also|add|include|squeeze|fit|put|throw)|day trip|加|一日游/.test(clause.text);
  const stops = stopsIn(next, setting).map((stop) => ({ ...momentIn(at, setting).when, ...stop }));
  const isPlain = (stop: StopRef) =>
    isStop(stop, next) && !stop.hotel && (stop.day || !isKind(stop.name)) && !/^(?:more|less|fewer)\b/.test(next.text);
  if (!stops.every(isPlain)) return undefined;
  const edits = stops.map(({ name, day, time, part }): Edit | undefined => {
    const city = cityIn(name, setting);
    if (city && !day && !/day trip|一日游/.test(clause.text))
      return isFirm || /[还也再]|顺便/.test(clause.text) ? { type: "city", add: city } : undefined;
    const when = stated({
      day,
      time,
      part: part ?? (/吃/.test(clause.text) && /晚上/.test(at.text) ? "dinner" : undefined),
    });
    if (/吃/.test(clause.text) && when.part === "evening") when.part = "dinner";

    if (!name && /^(?:it|that|them)\b|它|^$/.test(next.text)) return { type: "move", stop: {}, when };
    if (!name && !isFirm && daysIn(clause, setting).length === 0) return undefined;
    return { type: "add", ...stated({ name, when }) };
  });
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
};

const STAYS = [
  re`^(?:stay|sleep) at (?<next>.+)$`,
  re`^(?:book|use) (?:something like )?(?<next>.+)$`,
  re`^(?:改|换)?住在?(?<next>.{2,}(?:酒店|宾馆|民宿|客栈|饭店|旅馆))$`,
];

const stay: Rule = (clause) => {
  const { next } = match(clause, ...STAYS) ?? {};
  const isOtherBooking =
    /^(?:book|use)/.test(clause.text) && !/\b(?:hotel|inn|apartment|hostel|resort)\b/i.test(clause.shown);
  if (!next || isOtherBooking || /^an? |星级|便宜|经济|豪华/.test(next.text)) return undefined;
  return [{ type: "hotel", name: hotelIn(next) }];
};

export const PLACING_RULES = [order, pin, linger, move, stay, add] as const;
