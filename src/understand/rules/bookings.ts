import type { DayRule, Pin, Request } from "../../trip/request.ts";
import type { Dated } from "./dates.ts";
import { isName, listAt, nameAt } from "./names.ts";
import { COUNT } from "./numbers.ts";
import { firstKey, HAN, re, type Scan, type Span } from "./scan.ts";
import { inAfternoon, type TimeMention } from "./times.ts";
import { FLIGHT, TRAIN } from "./transport.ts";

const MOST_PINS = 20;

export interface Moments {
  times: TimeMention[];
  dates: Dated[];
  tripDays: (Span & { day: number })[];
}

/** The nearest of the items that share a clause with `span`. */
export function inClause<Item extends Span>(scan: Scan, span: Span, items: Item[]): Item | undefined {
  const gap = (item: Span) => Math.max(item.start - span.end, span.start - item.end);
  return items.filter((item) => scan.clause(item) === scan.clause(span)).sort((a, b) => gap(a) - gap(b))[0];
}

const BOOKED_HOTEL = re`\b(?:staying|(?<!(?:dinner|lunch|table)(?: is)? )booked(?: in| a room)?|checking in|we'?re|we are) (?:at|into) |\b(?:our |my )?hotel(?: is| name:|:) ?(?! ?(?:in|near|by|close to|next to|around) | ?booked)|\bbooked (?=(?:the )?(?:[\w']+ ){0,4}(?:hotel|hostel|inn|hilton|hyatt|marriott)\b)|
  (?:酒店|住宿)(?:已经?[订定]好?了?|[订定][了好的]了?是?|:)|(?:已经?[订定]好?了?|[订定]好?了)(?=[^,。]{2,20}(?:酒店|宾馆|民宿|客栈))`;
const BOOKED_STOP = re`\b(?:(?:have|got|'ve|bought|booked|with)(?: got)? (?:\w+ )?(?:tickets?|a table|a reservation|reservations|a booking|a tour)|reservation|(?:dinner|lunch|table) (?:is )?(?:booked|reserved)) (?:for|to|at|of) |
  \b(?:booked|reserved) (?!for|at|in|a |an |flights?|our|my)|(?:已经?(?:预?[订定约]|买)好?了?|(?:预?[订定约]|买)好?了)(?:▪+的?)*`;
/** 故宫约了周六上午. */
const BOOKED_FIRST = re`(?<=^|[ ,。])(?<name>${HAN}{2,10}?)(?:的?门?票)?(?:已经?)?(?:预?[订约]|买)(?:好了?|了|的是?)(?=▪)`;
const TICKETS_FOR = re`(?<=^|[,.;!\n] ?|\b(?:have|got|and) )(?=[a-z' ]{3,40}? (?:tickets? (?:(?:are |is )?booked|for ▪|on ▪|at ▪|▪+ (?:at )?▪)|(?:is |are )?booked (?:for|on|at) ▪))[a-z]`;

/** Hotels and tickets that the traveller already holds. Their dates and times are removed from `moments`. */
export function takeBookings(scan: Scan, moments: Moments): Pin[] {
  const named = (start: number, length?: number) => {
    const [span] = length ? [{ start, end: start + length }] : listAt(scan, start);
    if (!span || /^(?:[上中下]午|[早晚]上)[的场]?$/.test(scan.quote(span))) return undefined;
    const end = span.end - (/的?(?:门票|票|位子|座位)$/.exec(scan.text.slice(span.start, span.end))?.[0].length ?? 0);
    if (!isName(scan.quote({ start: span.start, end }))) return undefined;
    scan.mask(span);
    return nameAt(scan, { start: span.start, end });
  };
  const hotels = scan.take(BOOKED_HOTEL, (hit) => {
    const name = /\b(?:used to|like|prefer|love|rather)\b/.test(scan.lead(hit)) ? undefined : named(hit.end);
    return name ? { pin: { type: "hotel", name, booked: true } satisfies Pin } : undefined;
  });
  const claim = <Item extends Span>(span: Span, items: Item[]) => {
    const item = inClause(scan, span, items);
    if (item) items.splice(items.indexOf(item), 1);
    return item;
  };
  const stop = (span: Span, start: number, length?: number) => {
    const name = named(start, length);
    if (!name) return undefined;
    const [time, dated, day] = [
      claim(span, moments.times),
      claim(span, moments.dates),
      claim(span, moments.tripDays)?.day,
    ];
    const when = {
      ...(dated?.date && { date: dated.date }),
      ...(day && day > 0 && { day }),
      ...(time && { time: inAfternoon(time, 7) }),
    };
    return { pin: { type: "stop", name, ...when, booked: true } satisfies Pin };
  };
  const stops = [
    ...scan.take(BOOKED_FIRST, (hit) => stop(hit, hit.start, hit.groups.name?.length)),
    ...scan.take(BOOKED_STOP, (hit) => stop(hit, hit.end)),
    ...(/ticket|booked/.test(scan.rest) ? scan.take(TICKETS_FOR, (hit) => stop(hit, hit.start)) : []),
  ];
  return [...hotels, ...stops].slice(0, MOST_PINS).map(({ pin }) => pin);
}

const OWN_BEDS = re`(?<rental>\b(?:booked|rented|got|have|staying (?:at|in)) (?:an?|our) (?:airbnb|vrbo)\b)|
  \b(?:staying|crashing) (?:with|at) (?:my |our |an? |some )?(?:relatives?|family|friends?|parents|in-laws|sister|brother|aunt|uncle|cousins?|grandparents)(?:'s?)?(?: (?:place|flat|house|apartment))?(?![a-z -]*hotel)\b|
  住在?(?<zh>(?:亲戚|朋友|父母|同学)家)`;

/** A bed that no list has: a rented flat, or someone's home. */
export const takeOwnBed = (scan: Scan): Pin[] =>
  scan
    .take(OWN_BEDS, (hit) => {
      if (/\b(?:not|no|if|never)\b|n't\b|[不没]/.test(scan.lead(hit))) return undefined;
      const rental = hit.groups.rental && (hit.text.endsWith("vrbo") ? "Vrbo" : "Airbnb");
      return { pin: { type: "hotel", name: rental ?? hit.groups.zh ?? "Host's home", booked: true } satisfies Pin };
    })
    .slice(0, 1)
    .map(({ pin }) => pin);

const LAYOVER = re`\b(?:(?:\d\d?|${COUNT})[ -]?(?:hours?|hrs?|h) )?(?:lay|stop)[ -]?over\b|\b(?:\d\d?|${COUNT})[ -]?(?:hours?|hrs?|h) (?:connection|transit)\b|
  (?<anywhere>\bbetween (?:two |my |our )?(?:flights|planes|trains)\b)|(?:转机|中转)(?:停留)?(?:${COUNT}个?小时)?`;

export const namesLayover = ({ text }: Scan): boolean => LAYOVER.test(text);

/** Whether the trip's one city is named as a layover. One on the way to somewhere else is not the trip. */
export function takeLayover(scan: Scan, [city, another]: Span[]): boolean {
  if (!city || another) return false;
  const isBeside = (hit: Span) => Math.max(city.start - hit.end, hit.start - city.end) <= " in ".length;
  return scan.take(LAYOVER, (hit) => (isBeside(hit) || hit.groups.anywhere ? {} : undefined)).length > 0;
}

/** A layover lasts from landing to leaving, which may be the next morning. */
export function layoverDays(pins: Pin[]): number | undefined {
  const [lands, leaves] = ["arrival", "departure"].map((type) => pins.find((pin) => pin.type === type));
  if (lands?.type !== "arrival" || leaves?.type !== "departure" || (leaves.date && leaves.date !== lands.date))
    return undefined;
  return leaves.time > lands.time ? 1 : 2;
}

const LEADS = {
  arriveBy: re`\b(?:arriv\w+|get(?:ting)? (?:there|in)|be there|land\w*)\b.{0,20}\b(?:by|before|no later than)$`,
  startAt: re`\b(?:nothing|not|no \w+|never|don'?t \w+(?: \w+){0,2}) (?:before|until|till|earlier than)$|\bno earlier than$|\b(?:nobody|no one|not|\w+n'?t)\b.{0,16}\b(?:up|out of bed|surface) (?:before|until|till)$|\b(?:out (?:of )?the (?:door|hotel)|(?:like|want) to be out) (?:at|by)$|\b(?:get going|set off) by$|\b(?:start|starts|starting|begin|head out|sleep(?: in)?(?= (?:until|till)$)|sleep in)(?: \w+){0,4} (?:at|after|from|until|till|around)$`,
  endBy: re`\b(?:back|done|finish\w*|end|ends|home|bed|wrap up)(?: \w+){0,4} (?:by|before)$|\b(?:nothing|not) (?:after|later than)$|\b(?:end|finish)(?: \w+){0,3} (?:at|around)$`,
  arrival: re`\b(?:land|lands|landing|arrive|arrives|arriving|arrival|arr|eta|dock(?:s|ing)?|(?:get|pull|fly)(?:s|t?ing)? in(?:to)?|(?:flight|plane|train) gets to|touch down)\b(?:(?!\b(?:leav|depart|fly|and out\b))[^;]){0,45}$|^in at$|(?:落地|到达|抵达)(?:时间)?[^,]{0,8}$`,
  departure: re`\b(?:leav\w+|depart\w*|dep|(?:fly|flying|flight|train|plane|bus|coach|ferry)(?: (?:out|home|back))?|takes? off|and out(?= on| at))\b.{0,45}$|^out at$|^back on (?:the )?\w+ at$|(?:返程|回程|起飞|离开)[^,]{0,12}$`,
};
const TRAILS = {
  arriveBy: re`^[之以]?前(?:要|能|必须)?(?:到|抵达|赶到)`,
  startAt: re`^(?:左右|[之以]?后|[再才就能]|可以){0,3}(?:出门|出去|开始|起床)|^[之以]?前(?:不要?|别|起不来)`,
  endBy: re`^[之以]?前[要得]?(?:回|结束)|^[之以]?后就?(?:不要?|别)再?(?:安排|出门)|^(?:左右)?[要得就]?回(?:酒店|住处|民宿)`,
  arrival: re`^(?:左右|多)?(?:[的坐]?(?:飞机|航班|高铁|火车|动车))?[才就]?能?(?:落地|到达|抵达|飞[抵到]|到(?![\d晚]|[上中下]午)|到(?=.{2,8}点半?(?:走|离开|回)))|^(?:arrival|landing)`,
  departure: re`^(?:左右|多)?(?:[^,。的]{2,8}的(?=飞机|航班|高铁|火车|动车)|的)?(?:飞机|航班|高铁|火车|动车|起飞|(?:从.{2,6})?飞走?$|走$|返程|回程|离开)|^(?:flight|train|departure)`,
};
const HOMEWARD = re`\b(?:home|back|out|return\w*|last day|check[ -]?out)\b|回|返|走|离开|最后一天`;
/** A wish about a departure that is yet to be chosen, not a booking. */
const HOPED = re`\b(?:between|ideally|prefer\w*|should|would like|'d like|(?:after|before)(?! (?:an?|our|the) )|any|find)\b|之间|希望|最好|尽量|帮我|[之以][前后]`;
const SEARCH = re`^(?:flights|trains) (?:from|to)\b`;
const SERVICE = /\b(?:[A-Z]{2}|[A-Z]\d|[GDCZTK]) ?\d{2,4}\b/;
const LATE_START = re`\b(?:no early (?:mornings?|starts?)|late starts?|sleep(?:ing)? (?:in|late)|late risers?|mornings (?:are not|aren'?t) (?:our|my) thing|(?:don'?t|do not) do (?:early )?mornings|lie[ -]ins?|not (?:a )?morning (?:person|people)|start late|hate early \w+|not (?:an? )?early (?:birds?|risers?)|(?:hate|don'?t like) (?:getting|waking) up early)\b|(?:不[想要能用]{0,2}|别)(?:太?早起|起[得的]?太早|太早出[门发])|起不来|睡懒觉|晚起|早上想?多睡一?会儿?|中午才起床?|睡到中午(?:再出门)?|睡到(?=自然醒)|晚点出门`;
/** Enough of a name to tell one of a city's stations from another. */
const ZH_STATION = re`[东南西北]站|虹桥|浦东|大兴|天府|双流|成田|羽田|戴高乐`;
const AT_DAWN = re`\b(?:(?:happy|willing|glad) to )?(?:get )?up (?:at dawn|with the (?:sun|larks?))(?: to (?:avoid|beat) (?:the )?crowds)?\b`;
const EARLY_START = re`\b(?:(?<!no )early (?:starts?|risers?|birds?)|start early)\b|(?<![不没]太?)(?:能|可以|习惯|喜欢)早起|(?<![不没])起得早`;
const BY_NOON = re`\barriv\w+ (?:in the morning|before lunch)|(?:早上|上午|中午[之以]?前)(?:到达|抵达|到(?!\d|晚|下))`;

function useOf(scan: Scan, time: Span) {
  const [lead, trail] = [scan.lead(time), scan.trail(time)];
  // Only "every day" tells setting out from the hotel from setting out on the trip.
  if (lead.endsWith("每天") && trail.startsWith("出发")) return "startAt";
  return firstKey(TRAILS, trail) ?? firstKey(LEADS, lead);
}

/** What each time of day is for: a landing, the way home, or the hours of a day. */
export function readTimes(
  scan: Scan,
  { times, dates, tripDays }: Moments,
): Required<Pick<Request, "pins" | "dayRules">> & Request {
  const pins: Pin[] = [];
  const dayRules: DayRule[] = [];
  let arriveBy = scan.skip(BY_NOON) ? "12:00" : undefined;
  const uses = times.slice(0, MOST_PINS).map((time) => ({ time, use: useOf(scan, time) }));
  const ruleAt = (span: Span, rule: DayRule) => {
    const day = inClause(scan, span, tripDays)?.day;
    if (day === -1) scan.doubts.push(span);
    else dayRules.push({ ...(day && { day }), ...rule });
  };
  let homeward = false;
  for (const { time, use } of uses) {
    const around = scan.around(time);
    if (use === "arriveBy") arriveBy = inAfternoon(time, 6);
    else if (use === "startAt") ruleAt(time, { startAt: inAfternoon(time, 3) });
    else if (use === "endBy") ruleAt(time, { endBy: inAfternoon(time, 11) });
    else if (!use || HOPED.test(around) || SEARCH.test(scan.text)) {
      if (!/check[ -]?(?:in|out)|入住|退房/.test(around)) scan.doubts.push(time);
    } else {
      const arrived = pins.some(({ type }) => type === "arrival");
      homeward ||=
        use === "departure" &&
        (arrived ||
          (inClause(scan, time, tripDays)?.day ?? 1) > 1 ||
          HOMEWARD.test(around) ||
          /check[ -]?out|return|返程|回程/.test(scan.before(time)));
      // Of a pasted booking, the start of the way out and the end of the way home lie outside the trip.
      if (use === "departure" ? !homeward : homeward && arrived) {
        if (use === "departure" && !uses.some((other) => other.use === "arrival")) scan.doubts.push(time);
        continue;
      }
      const near = { start: Math.max(0, time.start - 90), end: scan.clause(time).end };
      const service =
        SERVICE.exec(scan.quote(scan.clause(time)).slice(0, 200))?.[0] ??
        (arrived ? undefined : SERVICE.exec(scan.quote(near).slice(0, 200))?.[0]);
      const modeIn = (text: string) =>
        TRAIN.test(text)
          ? "train"
          : FLIGHT.test(text) || /\bland|落地|起飞|机场|airport/.test(text)
            ? "flight"
            : /\b(?:dock\w*|cruise ship|ferry)\b/.test(text)
              ? "ferry"
              : undefined;
      const mode = modeIn(around) ?? modeIn(scan.text.slice(near.start, time.start));
      const date = inClause(scan, time, dates)?.date;
      const station = ZH_STATION.exec(scan.quote(scan.clause(time)))?.[0];
      pins.push({
        type: use,
        ...(station && { station }),
        time: inAfternoon(time, 4),
        ...(date && { date }),
        ...(mode && { mode }),
        ...(service && { service }),
        booked: true,
      });
    }
  }
  const habits: [RegExp, DayRule][] = [
    [LATE_START, { startAt: "10:30" }],
    [AT_DAWN, { startAt: "06:30" }],
    [EARLY_START, { startAt: "08:00" }],
  ];
  for (const [pattern, rule] of habits) {
    const [hit] = scan.take(pattern, () => ({}));
    if (hit && !dayRules.some((other) => Object.keys(rule).some((key) => key in other))) ruleAt(hit, rule);
  }
  return { pins, dayRules, arriveBy };
}
