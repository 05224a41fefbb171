import { addDays } from "../../trip/time.ts";
import { stated } from "../rules/facts.ts";
import { part, re, Scan } from "../rules/scan.ts";
import { takeInterests, takeNeeds } from "../rules/tastes.ts";
import type { Edit, StopRef } from "./edit.ts";
import { cityIn, daysIn, minutesIn, momentIn, nameIn, stopIn, stopsIn } from "./mentions.ts";
import { match, NAMED, type Phrase, type Setting } from "./phrase.ts";

/** Reads one clause, or leaves it to the next rule. */
export type Rule = (clause: Phrase, setting: Setting) => Edit[] | undefined;

const NOTHING: Phrase = { text: "", shown: "" };
const CHEAPER = re`\b(?:cheaper|less expensive|more affordable|budget[ -]friendly)\b|便宜|实惠`;
const BETTER = re`\b(?:nicer|better|fancier|posher|more (?:luxurious|upscale|comfortable)|upgrade)\b|好一?[点些]|更好|高档|高级|升级`;
const priceIn = ({ text }: Phrase) => (CHEAPER.test(text) ? -1 : BETTER.test(text) ? 1 : undefined);
const isBareDay = ({ day, ...rest }: StopRef) => day !== undefined && Object.keys(rest).length === 0;
/** Words for the trip itself or for its terms, which other rules read. */
const NO_STOP = re`\b(?:days?|nights?|weeks?|dates?|budget|pace|plan|people|persons?|adults?|kids?|child(?:ren)?|rooms|trains?|flights?|taxis?|requirements?|everything|whole|time|buffer|gap|booking|ticket|calendar|map|pdf|reminders?|we|i|you)\b|
  [天晚]$|预算|日期|节奏|个?人$|孩子|高铁|火车|飞机|航班|打车|[辣票]|订单|日历|提醒|^\d+$`;
const isStop = ({ name = "" }: StopRef, { text }: Phrase) =>
  text.includes(NAMED) ||
  !(NO_STOP.test(name.toLowerCase()) || name.split(" ").length > 7 || takeNeeds(new Scan(name)).diet);

/** "Museums" or 寺庙, as against "the museum". */
function isKind(name = ""): boolean {
  const scan = new Scan(name);
  return (
    takeInterests(scan).hits.length > 0 &&
    /^(?:all |the |所有|[▪的 ])*$/.test(scan.rest) &&
    /s$|ing$|life$|^all|所有|[庙物]$/.test(scan.text)
  );
}

const SWAP_VERB = part`swap(?:ping)?|replac(?:e|ing)|switch(?:ing)?|chang(?:e|ing)|exchange|trade|substitute`;
const SWAPS = [
  re`^${SWAP_VERB}(?: out)?(?<old> .+?)??(?: out)? (?:for|with|to|by|into|in(?= an? ))(?<next> .+)$`,
  re`^(?:swap|switch|exchange) (?<old>.+?) and (?<next>.+?)(?: a?round)?$`,
  re`^instead of (?<old>.+?) (?:(?:can we |let'?s )?(?:do|go to|visit|see|add)) (?<next>.+)$`,
  re`^(?:do|go to|visit|see|add|put|have|eat at)?(?<next>.+?) (?:instead of|in place of|rather than) (?<old>.+)$`,
  re`^[把将]?(?<old>.+?)[和跟与](?<next>.+?)(?:对调|互换|调换|交换|换)$`,
  re`^[把将]?(?<old>.*?)(?:换成|换为|替换[成为]?|改成|改为|改去|改吃|改住|换去|换(?=一?[个家].))(?<next>.+)$`,
  re`^不去(?<old>.+?)了?改?去(?<next>.+)$`,
  re`^用(?<next>.+?)(?:代替|替换|替代)(?<old>.+)$`,
  re`^${SWAP_VERB}(?: out)?(?<old> .+?)?(?: out)?$`,
  re`^(?:(?:find|suggest|pick|give|show|get|want|is there|are there|any)(?: me| us)? )?(?:an? |some )?(?:similar|alternatives?|substitute|replacement|something (?:else|similar|different)|somewhere (?:else|cheaper|nicer))\b(?:.*?\b(?:to|for|than) (?<old>.+))?`,
  re`^(?:(?:find|get|pick|want|is there|i want|we want)(?: me| us)? )?(?:an? )?(?:different|another|cheaper|nicer|better|fancier|upgrade (?:the|our)) (?<old>(?:hotel|restaurant|lunch|dinner|place (?:for|to stay)).*)$`,
  re`^(?:make )?(?<old>(?:the )?(?:hotel|lunch|dinner).*?) (?:is |looks )?(?:cheaper|nicer|too (?:expensive|pricey))$`,
  re`^[把将]?(?<old>.*?)(?:换掉|换一?[个家]?|太贵了?)$`,
  re`^(?:住|找)?(?:个|一?家)?(?:便宜|好)一?[点些]的?(?<old>酒店)$`,
  re`^(?<old>酒店|住宿|住的?)(?:再|要)?(?:便宜|好)一?[点些]的?$`,
];
const VAGUE = re`\b(?:similar|else|same (?:type|kind)|alternatives?|substitute|different|another)\b|别的|其[他它]|类似`;

const swap: Rule = (clause, setting) => {
  const { old = NOTHING, next = NOTHING } = match(clause, ...SWAPS) ?? { old: undefined };
  if (!match(clause, ...SWAPS)) return undefined;
  const price = /too (?:expensive|pricey)|太贵/.test(clause.text) ? -1 : priceIn(clause);
  const [from, to] = [stopIn(old, setting), stopIn(next, setting)];
  const isNamed = next.text.includes(NAMED) || !(price || VAGUE.test(next.text));
  const name = isNamed ? to.name : undefined;
  const isHotel = to.hotel || /place to stay|改住/.test(clause.text) || (!old.text && /hotel|酒店/.test(next.text));
  const stop = isHotel ? { hotel: true } : name ? stated({ day: to.day, ...from }) : from;
  if (isBareDay(from) && isBareDay(to) && from.day && to.day) return [{ type: "swapDays", days: [from.day, to.day] }];
  if (!isStop(stop, old) || (name && !isStop(to, next))) return undefined;
  const isMoment =
    !to.name && !to.nth && (to.day !== undefined || to.time || to.part) && !VAGUE.test(next.text) && !price;
  if (isMoment) return moved(old, next, setting);
  const [drop, add] = [cityIn(from.name, setting), cityIn(name, setting)];
  if (add && drop && setting.cities.includes(drop)) return [{ type: "city", drop, add }];
  // "Change to Lyon" is another trip, and a bare "too expensive" is about this one.
  if (Object.keys(stop).length === 0 && (add || (!old.text && /^太贵/.test(clause.text)))) return undefined;
  if (stop.hotel && name) return /star|星/.test(name) ? undefined : [{ type: "hotel", name }];
  return [{ type: "swap", stop, ...stated({ name, price }) }];
};

const GONE = [
  re`^(?:.*?\b(?:looks like|seems(?: that| like)?|saw that|noticed that|heard(?: that)?|found out(?: that)?) )?(?<old>.+?) (?:is|are|will be) (?:\w+ )?(?:closed|shut|sold out|booked out|(?<=(?:fully|completely) )booked)\b`,
  re`\bno tickets left for (?<old>.+?)(?: on that day)?$`,
  re`^(?<old>.+?)(?:那天|当天)?(?:闭馆|关门了|不开放?|没票|约满|订满|约不上|在维修)了?$`,
];

const gone: Rule = (clause, setting) => {
  const { old } = match(clause, ...GONE) ?? {};
  return old && [{ type: "swap", stop: stopIn(old, setting) }];
};

const DROPS = [
  re`^(?:drop(?:ping)?|remov(?:e|ing)|skip(?:ping)?|delete|cut(?: out)?|cancel|ditch|scrap|lose|exclude|get rid of|take out|leave out|forget(?: about)?) (?<old>.+)$`,
  re`^(?:take|leave|cross) (?<old>.+?) (?:out|off)\b`,
  re`^(?:(?:i|we)(?:'m|'re| am| are)? )?(?:(?:don'?t|do not) (?:really )?(?:want|need|like|fancy|care (?:about|for))|not (?:interested in|keen on|going to)|no need (?:to|for)|(?:'ve| ?have)? ?(?:already )?(?:been to|seen|visited)) (?<old>.+?)(?: already| before)?$`,
  re`^(?:no|not|without) (?<old>(?:the )?${NAMED}+.*|\w+s on .+)$`,
  re`^[把将]?(?<old>.*?)(?:去掉|删掉|删除|删了|取消掉?|拿掉|划掉|就?不想?去了?|不要了|就算了|跳过|我?们?去过了?)$`,
  re`^(?<at>.{0,8}?)(?:去掉|删掉|删除|取消|跳过|不想?去|别去|不要去?|别安排|不用去|不看|不逛)(?<old>.+?)了?$`,
];

const drop: Rule = (clause, setting) => {
  const { old, at = NOTHING } = match(clause, ...DROPS) ?? {};
  if (
    !old ||
    (/^不要|want|like|need/.test(clause.text) &&
      !old.text.includes(NAMED) &&
      !/^(?:to (?:go|see|visit)|the |it$)/.test(old.text))
  )
    return undefined;
  const { when } = momentIn(at, setting);
  const stops = stopsIn(old, setting).map((stop) => ({ ...when, ...stop }));
  if (stops.some((stop) => !isStop(stop, old) || (isKind(stop.name) && !stop.day))) return undefined;
  return stops.map((stop): Edit => {
    const city = cityIn(stop.name, setting);
    if (city && setting.cities.includes(city)) return { type: "city", drop: city };
    if (isBareDay(stop) && stop.day && !/\b(?:it|that)\b/.test(old.text)) return { type: "dropDay", day: stop.day };
    const all = isKind(stop.name) || (!stop.name && !stop.nth && /morning|afternoon|evening/.test(stop.part ?? ""));
    return { type: "drop", stop: all ? { ...stop, all } : stop };
  });
};

const MOVE_VERB = part`mov(?:e|ing)|shift|push|reschedule|postpone|bring`;
const MOVES = [
  re`^${MOVE_VERB} (?<old>.+?)(?: from (?<from>.+?))? (?:to|until|till|into|onto) (?<next>.+)$`,
  re`^(?:${MOVE_VERB}|do|visit|see|have|make|put) (?<old>.+?) (?:a (?:bit|little) |an hour )?(?<next>(?:a day )?(?:earlier|later|sooner))(?: in the day)?$`,
  re`^[把将]?(?<old>.*?)(?:从(?<from>.+?))?(?:挪|移动?|改|换|调整?|放|推迟?|提前)[到至在](?<next>.+)$`,
  re`^[把将]?(?<old>.*${NAMED}.*?|.*[午晚][饭餐])(?<next>[早晚]一?[点些]|提前|推后|往[前后]挪)去?吃?$`,
  re`^${MOVE_VERB} (?<old>.*${NAMED}.*|it)$`,
];

function moved(old: Phrase, next: Phrase, setting: Setting, from = NOTHING): Edit[] | undefined {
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
    return when.day === undefined ? undefined : [{ type: "shift", to: addDays(setting.startDate, when.day - 1) }];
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

const UNPINS = [
  re`^(?:unpin|unlock|release) (?<old>.+)$`,
  re`^(?:取消固定|解锁)(?<old>.*)$`,
  re`^(?<old>.+?)(?:取消|不用)固定了?$`,
];
const PINS = [
  re`^(?:pin|lock(?: in)?|fix) (?<old>.+)$`,
  re`^keep (?<old>(?:the )?${NAMED}+.*|it (?:there|where it is|on .+))$`,
  re`^(?:don'?t|do not) (?:move|touch|drop|remove|change) (?<old>(?:the )?${NAMED}+|it)$`,
  re`^(?:固定|锁定|保留)(?<old>.+)$`,
  re`^[把将]?(?<old>.*?(?:固定|锁定).*|${NAMED}+(?:不要动|别动|保留))$`,
];

const pin: Rule = (clause, setting) => {
  const loose = match(clause, ...UNPINS)?.old;
  if (loose) return stopsIn(loose, setting).map((stop) => ({ type: "unpin", stop }));
  const { old } = match(clause, ...PINS) ?? {};
  if (!old) return undefined;
  const words = { ...old, text: old.text.replace(/固定|锁定/, "在在"), shown: old.shown.replace(/固定|锁定/, "在在") };
  const stops = stopsIn(words, setting);
  if (!stops.every((stop) => isStop(stop, old))) return undefined;
  return stops.map(({ day, time, part, ...stop }) =>
    stop.name || !(stop.nth || part === "lunch" || part === "dinner")
      ? { type: "pin", stop: stop.name === "where it is" ? {} : stop, when: stated({ day, time, part }) }
      : { type: "pin", stop: stated({ ...stop, day, part }), when: stated({ time }) },
  );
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
  re`^(?:(?:i|we) (?:must|want|need|'d like) )?(?:visit(?:ing)?|see|go to|eat at|(?:have |do )?(?=(?:lunch|dinner)\b.* at \D)|(?:a )?day trip to|(?:have|eat|want) (?=.* for (?:lunch|dinner))) ?(?<next>.+)$`,
  re`\b(?:add|include|book|do|go with|arrange|schedule|visit to|eat at|try)(?: us)? (?<next>${NAMED}.*)$`,
  re`^(?<next>(?:the )?${NAMED}+ (?:on|at|in the|for) .+|[a-z ]{3,20} for (?:lunch|dinner)\b.*)$`,
  re`^[把将]?(?<next>.+?)(?:加上|加进[去来]?|加回[去来]|也?安排上|排进去|也想?要?去)$`,
  re`^[把将](?<next>.+?)(?:加[到在进入]|安排[在到进])(?<at>.+)$`,
  re`^(?<at>(?:第.{1,3}天|最后一天|[周星].{1,2}|[明后今]天|.{1,5}[日号])?的?(?:上午|下午|晚上|中午|[午晚][饭餐])?(?:.{1,3}点半?)?)(?:我们?)?[再还也]?[想要]?(?:加上|加入|增加|添加|加|安排|去|(?<![好不])吃)(?<next>.+)$`,
];

const add: Rule = (clause, setting) => {
  const { next, at = NOTHING } = match(clause, ...ADDS) ?? {};
  if (!next || /^(?:don'?t|do not|never|avoid)\b/.test(clause.text)) return undefined;
  const isFirm = /^(?:add|include|squeeze|fit|put|throw)|day trip|加|一日游/.test(clause.text);
  const stops = stopsIn(next, setting).map((stop) => ({ ...momentIn(at, setting).when, ...stop }));
  const isPlain = (stop: StopRef) =>
    isStop(stop, next) && !stop.hotel && (stop.day || !isKind(stop.name)) && !/^(?:more|less|fewer)\b/.test(next.text);
  if (!stops.every(isPlain)) return undefined;
  const edits = stops.map(({ name, day, time, part }): Edit | undefined => {
    const city = cityIn(name, setting);
    if (city && !day && !/day trip|一日游/.test(clause.text))
      return isFirm || /[还也再]/.test(clause.text) ? { type: "city", add: city } : undefined;
    const when = stated({
      day,
      time,
      part: part ?? (/吃/.test(clause.text) && /晚上/.test(at.text) ? "dinner" : undefined),
    });
    if (/吃/.test(clause.text) && when.part === "evening") when.part = "dinner";
    if (!name && /^(?:it|that|them)\b|它/.test(next.text)) return { type: "move", stop: {}, when };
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
  return [{ type: "hotel", name: nameIn(next) }];
};

export const STOP_RULES: Rule[] = [pin, linger, move, gone, swap, drop, stay, add];
