import { without } from "../../fields.ts";
import type { Money } from "../../trip/money.ts";
import { TRIP_LIMITS } from "../../trip/request.ts";
import { addDays, daysBetween } from "../../trip/time.ts";
import { nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { takeDates } from "../rules/dates.ts";
import { takeTripDays } from "../rules/lengths.ts";
import { isName } from "../rules/names.ts";
import { COUNT, numberOf } from "../rules/numbers.ts";
import { byPosition, hitsIn, part, re, type Scan, type Span } from "../rules/scan.ts";
import { takeTimes } from "../rules/times.ts";
import {
  across,
  adjoins,
  costOf,
  type DaySaid,
  dateOf,
  lastOf,
  ONLY_A_PRICE,
  type Price,
  type Setting,
  takePrices,
  UNSURE,
  within,
} from "./values.ts";

const MOST_STAYS = 8;

/** Some nights by their number, at one end of the trip or after the stay before. */
interface Nights extends Span {
  count: number;
  edge?: "first" | "last";
}

export interface Stay {
  name: string;
  city?: string;
  /** Each day, with the part that it plays. */
  days: { day: DaySaid; as: "from" | "until" | "night" }[];
  nights?: Nights;
  price?: Price;
  span: Span;
  said: string;
}

export const HOTEL = part`\b(?:hotel|hostel|inn|resort|ryokan|guest ?house|suites|lodge|motel|b&b|airbnb|vrbo|hilton|hyatt|marriott|sheraton|ibis|novotel|westin|radisson|intercontinental)\b|酒店|宾馆|民宿|客栈|旅馆|旅舍|希尔顿|万豪|凯悦|全季|汉庭|亚朵|如家|喜来登`;
const HOSTS = re`\b(?:with|at) (?:my |our |an? |some )?(?:relatives?|family|friends?|parents|in-laws|sister|brother|aunt|uncle|cousins?|grandparents)(?:'s?)?\b|(?:亲戚|朋友|父母|同学)家`;
const LODGES = re`${HOTEL}|\b(?:stay(?:s|ing)?|sleep(?:ing)?|crashing|check(?:ing)?[ -]?in(?:to)?|nights (?:at|with))\b|住`;
/** This says where one sleeps only beside a run of days. */
const IS_AT = re`\bwe(?:'re| are|'ll be) at\b`;
const LEADS_IN = re`\b(?:(?:we|i)(?:'\w+| are| am| have| will)?|(?:our|my) hotel|stay\w*|sleep\w*|crashing|check\w*|booked|mov\w+|switch\w*|chang\w+|at|with)\b|入住|改住|[住换搬订定]`;
const FILLER = re`^(?:[^a-z\u4e00-\u9fff]|\b(?:on|from|for|until|the|nights?|of|and)\b|我们|[从到起是那晚和]|开始|已经?)*$`;
const NIGHTS = re`\b(?:(?:for )?(?:the|our|my) )?(?:(?<end>first|last|final) (?:(?<count>${COUNT}|couple of) nights|night)|(?<plain>${COUNT}|(?<=for )a) (?:more )?nights?)\b|
  (?<zhEnd>前|头|最后|后)面?(?<zh>${COUNT})个?(?:晚上?|天)|(?<zhFirst>第一晚)|(?<![第每])(?<zhPlain>${COUNT})个?晚(?:上(?!\d))?(?![上饭餐])`;
const JOINT = re`[,;。\n!]|\.(?!\w)|\b(?:and then|then|and|but)\b(?! (?:suites|spa|resort|breakfast))|然后|之后|接着|再(?=[住换搬])`;
const NAME = part`(?!(?:for|from|on|until|till?|in|at|to|is|and|we|i)\b)(?<name>[\p{L}][\p{L}\d'&.-]*(?: (?!(?:for|from|on|until|till?|in|at|to|through|between|is|are|was|booked|instead|after|that|which|we|i|starting|check\w*|near|with|because|so|as|since|under|please)\b)[\p{L}\d'&-]+){0,6})`;
const NAMED = [
  part`\b(?:at|into|(?:mov\w+|switch\w*|chang\w+)(?: hotels?| over)? to|booked(?: in)?|got|have|(?:stay\w*|we're|we are) in|hotel is) (?:the |an? )?${NAME}`,
  part`^[ ▪:]*(?:(?:from|on|until|for|it's) [ ▪:]*)*(?:the |an? )?${NAME}`,
].map((pattern) => new RegExp(pattern, "u"));
const NAMED_IN_CHINESE = [
  re`(?:入住|改住|换[到成去住]|搬[到去]|[订定](?:好了|了|的是?)|住的是|住在?)(?:▪+的?)?(?<name>(?:(?![住到从]▪|[一总]?共|花了)[^▪,。 住]){2,24})`,
  re`^[▪ 是]*(?<name>[^▪,。 住]{2,20}(?:酒店|宾馆|民宿|客栈))`,
];
const UNTIL = re`(?:\b(?:until|till?|to|through|out(?: on|:)?)|-|[到至])(?: the)?$`;
const FROM = re`\b(?:from|starting|check\w*[ -]in\w*|mov\w+|switch\w*|chang\w+)\b|[从起换搬改]|开始|入住`;
const CHECK_OUT = re`^[ ▪]*(?:check\w*[ -]?(?:in|out)(?: on)?(?: the)?|until(?: the)?|for|从|住到?)?[ ▪:]*(?:入住|退房|离店)?$`;

function nameIn(scan: Scan, part: Span, isCity: (name: string) => boolean): (Span & { name: string }) | undefined {
  const text = scan.rest.slice(part.start, part.end);
  const [host] = hitsIn(text, HOSTS);
  const at = (start: number, words: string) => ({ start: part.start + start, end: part.start + start + words.length });
  if (host) return { ...at(host.start, host.text), name: scan.chinese ? host.text : "Host's home" };
  for (const pattern of scan.chinese ? NAMED_IN_CHINESE : NAMED) {
    const match = pattern.exec(text);
    const words = match?.groups?.name;
    if (!match || !words) continue;
    const span = at(match.index + match[0].lastIndexOf(words), words);
    const name = /^airbnb$/.test(words) ? "Airbnb" : scan.quote(span).replace(/[吧了啊.]+$/, "");
    const isKind = /\b(?:an?|another|some) $/.test(text.slice(0, span.start - part.start)) && name !== "Airbnb";
    const isOwn = name === "Airbnb" || isName(name) || /^[Hh]otel \p{Lu}/u.test(name);
    return isOwn && !isKind && !isCity(name) ? { ...span, name } : undefined;
  }
  return undefined;
}

/** The beds that a message names, in order, each with whatever it says of their nights and price. */
export function staysIn(scan: Scan, today: string, gazetteer: Gazetteer): Stay[] {
  if (!LODGES.test(scan.text) && !IS_AT.test(scan.text)) return [];
  const times = takeTimes(scan);
  const prices = takePrices(scan).filter(({ isPaid }) => isPaid);
  const counted = scan.take(NIGHTS, ({ groups: { end, count, plain, zhEnd, zh, zhFirst, zhPlain }, start }) => {
    const said = count ?? plain ?? zh ?? zhPlain ?? "1";
    const which = end ?? zhEnd ?? zhFirst;
    const edge = which ? (/first|[前头第]/.test(which) ? ("first" as const) : ("last" as const)) : undefined;
    const isRate = !which && said === "一" && (scan.isRead(start - 1) || scan.isRead(start + 2));
    return isRate ? undefined : { count: said === "couple of" ? 2 : numberOf(said), edge };
  });
  const days: DaySaid[] = [...takeTripDays(scan), ...takeDates(scan, today)].sort(byPosition);
  const isCity = (name: string) => /famous|major/.test(gazetteer.meaning(nameKey(name))?.standing ?? "");
  const daysIn = (part: Span): Stay["days"] => {
    const own = within(part, days);
    const opens = FROM.test(scan.text.slice(part.start, part.end));
    return own.map((day, at) => {
      const isEnd = UNTIL.test(scan.lead(day)) || /^(?:退房|离店)/.test(scan.trail(day));
      const isStart =
        opens || UNTIL.test(scan.lead(own[at + 1] ?? { start: 0, end: 0 })) || ("last" in day && day.last);
      return { day, as: isEnd ? "until" : isStart ? "from" : "night" };
    });
  };

  const stays: Stay[] = [];
  // "The 12th and the 13th" is one list of nights.
  const joints = scan
    .find(JOINT)
    .filter(
      ({ text, start, end }) =>
        text !== "and" ||
        !/^[ the]*▪+ (?:at|in|we)\b/.test(scan.rest.slice(end)) ||
        !scan.isRead(start - 2) ||
        within({ start: end, end: end + 6 }, counted).length > 0,
    );
  let [start, lastEnd] = [0, 0];
  let waiting: Span | undefined;
  for (const joint of [...joints, { start: scan.text.length, end: 0 }]) {
    const part = { start, end: joint.start };
    start = joint.end;
    const said = scan.text.slice(part.start, part.end + 1);
    const rest = scan.rest.slice(part.start, part.end);
    const previous = stays.at(-1);
    const follows = previous && adjoins(scan, lastEnd, part.start);
    if (!rest.trim()) continue;
    const isTimed = within(part, times).length > 0 && !/check|入住|退房/.test(said);
    const named = UNSURE.test(said) || isTimed || CHECK_OUT.test(rest) ? undefined : nameIn(scan, part, isCity);
    // In "Rome 12-15 April staying at the Hassler" the city and the dates are the trip's.
    const opening = named && Math.min(named.start, part.start + (LEADS_IN.exec(rest)?.index ?? rest.length));
    const own =
      opening && !FILLER.test(scan.rest.slice(part.start, opening).replace(/\ban? $/, ""))
        ? { ...part, start: opening }
        : part;
    const values = { days: daysIn(own), nights: within(own, counted)[0], price: within(own, prices)[0] };
    const isRun = values.days.length > 1 || values.days.some(({ as }) => as !== "night") || values.nights;
    const hasValues = values.days.length > 0 || values.nights || values.price;
    const takesTheRest = follows && !hasValues && /then|the rest|[后着]/.test(scan.text.slice(lastEnd, part.end));
    if (named && (LODGES.test(said) || takesTheRest || (isRun && (follows || IS_AT.test(said))))) {
      const inCity = /^ in ([a-z]+(?: [a-z]+)?)/.exec(scan.rest.slice(named.end, part.end))?.[1];
      const city = inCity && [inCity, inCity.split(" ")[0] ?? ""].find(isCity);
      const lead = waiting && !hasValues ? { days: daysIn(waiting), nights: within(waiting, counted)[0] } : undefined;
      const { end } = across([named, values.nights, values.price, ...values.days.map(({ day }) => day)]);
      const isAll = FILLER.test(scan.rest.slice(end, part.end).replace(/\b(?:a|per|rest|in \w+)\b/g, ""));
      const span = { start: lead && waiting ? waiting.start : own.start, end: isAll ? part.end : end };
      lastEnd = part.end;
      stays.push({
        name: named.name,
        city: city && gazetteer.find(city)?.name,
        ...values,
        ...lead,
        span,
        said: scan.quote(span),
      });
    } else if (previous && follows && hasValues && (CHECK_OUT.test(rest) || ONLY_A_PRICE.test(rest))) {
      previous.days.push(...values.days);
      previous.nights ??= values.nights;
      previous.price ??= values.price;
      previous.span.end = part.end;
      lastEnd = part.end;
    }
    waiting = values.nights?.edge && /^[ ▪]*$/.test(rest) && lastEnd !== part.end ? part : undefined;
  }
  return stays.slice(0, MOST_STAYS);
}

export interface Lodging {
  name: string;
  city?: string;
  date?: string;
  checkOut?: string;
  cost?: Money;
}

/** Any day will do to count nights from. */
const SOME_START = "2000-01-01";

/** The stays of a trip with no dates, by its days. Undefined if one names a date, or needs a length that is not known. */
export function lodgingsByDay(stays: Stay[], setting: Setting, days?: number) {
  if (stays.some((stay) => stay.days.some(({ day }) => !("day" in day)))) return undefined;
  const endDate = days ? addDays(SOME_START, days - 1) : undefined;
  const lodgings = lodgingsOf(stays, { ...setting, startDate: SOME_START, endDate })?.map(
    ({ date, checkOut = endDate, ...rest }) => {
      const [from, until] = [date ?? SOME_START, checkOut ?? SOME_START];
      const nights = { fromDay: daysBetween(SOME_START, from) + 1, count: daysBetween(from, until) };
      return date || checkOut !== endDate ? { ...rest, nights } : rest;
    },
  );
  const isInTrip = ({ fromDay, count }: { fromDay: number; count: number }) =>
    fromDay > 0 && count > 0 && fromDay + count <= (days ?? TRIP_LIMITS.days);
  return lodgings?.every((one) => !("nights" in one) || isInTrip(one.nights)) ? lodgings : undefined;
}

/** The stays on the calendar. Undefined if one is told by the trip's dates, and those are not known. */
export function lodgingsOf(stays: Stay[], setting: Setting): Lodging[] | undefined {
  const { startDate, endDate } = setting;
  const lodgings: Lodging[] = [];
  for (const { name, city, days, nights, price } of stays) {
    const on = (as: string) => days.filter((one) => one.as === as).map(({ day }) => day);
    // The last day has no night of its own.
    const nightOf = (day?: DaySaid) => dateOf(day, { ...setting, endDate: endDate && addDays(endDate, -1) });
    const listed = on("night").flatMap((day) => nightOf(day) ?? []);
    const [from] = on("from");
    let date = nightOf(from) ?? listed[0];
    const [until] = on("until");
    const onward = date && until && "kind" in until ? { ...setting, startDate: addDays(date, 1) } : setting;
    let checkOut = dateOf(until, onward) ?? (from && date && lastOf(from, date));
    if (days.length > 0 && !date && !checkOut) return undefined;
    if (nights?.edge === "last" && !date) {
      if (!endDate) return undefined;
      [date, checkOut] = [addDays(endDate, -nights.count), endDate];
    } else if (nights && !checkOut && (date || nights.edge || stays.length > 1)) {
      date ??= (nights.edge ? undefined : lodgings.at(-1)?.checkOut) ?? startDate;
      if (!date) return undefined;
      checkOut = addDays(date, nights.count);
    } else if (listed.length > 0) checkOut ??= addDays(listed.at(-1) ?? "", 1);
    const count = date && checkOut ? daysBetween(date, checkOut) : nights?.count;
    if (count !== undefined && !(count > 0)) return undefined;
    lodgings.push(without({ name, city, date, checkOut, cost: costOf(price, setting, count) }));
  }
  return lodgings;
}
