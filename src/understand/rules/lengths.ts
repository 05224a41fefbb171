import { MONTH } from "./date-mentions.ts";
import { COUNT, numberOf, ORDINAL, ordinalOf } from "./numbers.ts";
import { byPosition, part, re, type Scan, type Span } from "./scan.ts";
import { standing, takeSecondThought } from "./second-thoughts.ts";

export interface Length extends Span {
  /** NaN where the traveller is unsure: "4 or 5 days". */
  count: number;
  nights?: boolean;
  /** Implied by a word such as "weekend", so that any stated length outweighs it. */
  weak?: boolean;
}

const TRIP_DAY = re`\bday ?(?<number>${COUNT})\b(?! ?(?:people|adults|of us|kids))(?<!(?:\d|one|a)[ -]day ?\w+)|\b(?:the )?(?<nth>${ORDINAL}) (?:day|night|morning|evening)\b(?<!(?<!(?:the|our|my|on) )last night)|
  第(?<zh>${COUNT})[天日晚]|(?<last>最后)一[天晚]`;

/** "Last day is July 20" dates the trip, and speaks of no day of the plan. */
const DATED = re`(?:(?:first|last|final) day|最后一天|第一天)#(?:is|will be|[:是])? ?(?:on )?(?:the )?(?:\d\d?(?:st|nd|rd|th|/\d| ${MONTH}\b)|${MONTH} \d|${COUNT}[月号]|(?<=is |是)(?:[a-z]+day|周.))|
  (?:(?:\d|\d[a-z]{2}|${MONTH}) (?:is|being|will be)(?: our| my)? |[\d日号]是 )(?:the )?(?:(?:last|final) day|最后一天)#`;

/** "Day 3"; the last day is -1. */
export const takeTripDays = (scan: Scan) =>
  scan.take(TRIP_DAY, (hit) => {
    const { number, nth, zh, last } = hit.groups;
    if (DATED.test(`${scan.lead(hit)} ${hit.text}#${scan.trail(hit)}`)) return undefined;
    const day = ordinalOf(number ?? nth ?? zh ?? last ?? "");
    return day ? { day } : undefined;
  });

const UNIT = part`days?\b|nights?\b|weeks?\b|[dn]\b|天(?!气)|日(?![元币本料出落])|晚(?:上(?!海))?|夜|宿(?![舍迁州务])|周(?![岁年边末])|星期|礼拜`;
const UNSURE = re`\bbetween ${COUNT} and ${COUNT} ${UNIT}|\ba (?:day|night|week) or two\b|
  ${COUNT} ?${UNIT} ?(?:or(?: maybe)?|或者?|还是) ?${COUNT}(?: ?${UNIT}|(?=$|[,.!\n]))|
  ${COUNT} ?(?:or|-|to|/|到|至|或者?|、) ?${COUNT}[ -]?个?${UNIT}|\b(?:a few|several|some) (?:days|nights)|十[几来多]天|几天`;
const LABELLED = re`(?<=天数:? ?|\b(?:days|duration|length): ?)(?<count>\d\d?)(?![\d-]| ?[a-z晚])天?`;
const BOTH = re`(?<days>${COUNT}) ?(?:d|days?|天|日)[ ,/&]{0,3}(?:and )?${COUNT} ?(?:n\b|nights?|晚|夜)|
  ${COUNT} ?(?:n|nights?|晚)[ /]?(?<after>${COUNT}) ?(?:d\b|days?|天)`;
const WEEKS_AND_DAYS = re`(?<weeks>${COUNT}|\ba) weeks? (?:and|plus|\+) (?<days>${COUNT}) days?\b(?! in)|(?<zhWeeks>${COUNT})个?(?:周|星期|礼拜)[零加](?<zhDays>${COUNT})天`;
const LENGTH = re`(?<![每第前后这哪]|(?<![罗瓦桑])那|顺便多[待呆玩留住]|(?<![度超不])过(?=两天))(?<count>${COUNT}|\ban?(?= )|\ba couple(?: of)?)(?:[ -](?:full|whole|more))?[ -]?[个整]?(?<unit>${UNIT})(?<half> and a half|半)?
  (?![ -](?:old|ago|before|ahead|in advance|out\b(?! of| in)|pass)|[以之]?前|往返的)`;
const NOT_THE_TRIP = re`(?:\b(?:per|times|twice|once|sights|stops|things|hours|meals|km|steps|every|other|spend|with|plus|and|keep|leave|include|within|want)|提前|其中|留|有|抽|花|多[待玩留])$`;
/** 只有一天空 is the whole trip, where 有一天想去海边 is one day of it. */
const ALL_THE_TIME = re`[只就仅]有#|有#的?(?:空|时间|自由)`;
/** Leave from work is the length of the trip only if no other is given. */
const TIME_OFF = re`^(?:off\b|of (?:annual )?(?:leave|pto|vacation|holiday)|的?年?假)`;
const IMPLIED: [RegExp, number, weak: boolean][] = [
  [re`\b(?:a )?fortnight\b`, 14, false],
  [re`半个月`, 15, false],
  [re`\b(?:a|one) month\b(?! (?:ago|from))|一个月(?![前后])`, 30, false],
  [re`\bweek-?long\b|\bfor the week\b`, 7, false],
  [re`\b(?:24|twenty-four) ?(?:hours|hrs|h) in\b`, 1, false],
  [re`\b48 ?(?:hours|hrs|h)\b|48小时`, 2, false],
  [re`\b72 ?(?:hours|hrs|h)\b|72小时`, 3, false],
  [re`(?<!\b(?:this|last|my|per|first|second|third) )\bweek(?= in )`, 7, true],
  [re`\blong weekend\b`, 3, true],
  [re`\bweekend\b|\bovernight(?:er)?\b(?! (?:train|bus|flight|ferry))|过个?周末|一个周末`, 2, true],
  [
    re`\b(?:a )?day[ -]?trip\b(?<!(?:with|plus|and|including|maybe|include) (?:a )?day[ -]?trip)|\bfor the day\b|\ba day out\b|\b(?:a half[ -]|half a )day(?= in )|(?<=有)大?半天(?=时间|空|的时间)|当[天日](?:往返|来回|回)`,
    1,
    true,
  ],
];

export function takeLengths(scan: Scan): Length[] {
  const labelled = scan.take(LABELLED, ({ groups }) => ({ count: numberOf(groups.count) }));
  const unsure = scan.take(UNSURE, (hit) =>
    /few|several|some|几/.test(hit.text) ? { count: Number.NaN, weak: true } : { count: Number.NaN },
  );
  const both = scan.take(BOTH, ({ groups }) => ({ count: numberOf(groups.days ?? groups.after) }));
  const summed = scan.take(WEEKS_AND_DAYS, ({ groups: { weeks, days, zhWeeks, zhDays } }) => ({
    count: 7 * numberOf(weeks ?? zhWeeks) + numberOf(days ?? zhDays),
  }));
  const plain = scan.take(LENGTH, (hit) => {
    const { count = "", unit = "", half } = hit.groups;
    const number = count.includes("couple") ? 2 : numberOf(count.replace(/^an$/, "a"));
    const isOne = /^(?:an?|one|一)$/.test(count);
    const isAllTheTime = isOne && ALL_THE_TIME.test(`${scan.lead(hit)}#${scan.trail(hit)}`);
    if (
      number < 1 ||
      (isOne &&
        !isAllTheTime &&
        /^(?:day|night|天|晚)/.test(unit) &&
        NOT_THE_TRIP.test(scan.lead(hit)) &&
        !scan.trail(hit).startsWith("in "))
    )
      return undefined;
    if (
      isOne &&
      /^(?:trip|train|market|bus|flight|life|tour|at |of |点|三餐|只?[去逛看]?[一两]+个[景地])/.test(scan.trail(hit)) &&
      count !== "one"
    )
      return undefined;
    const weeks = /week|周|星期|礼拜/.test(unit);
    const days = weeks ? number * 7 + (half ? 3 : 0) : number + (half ? 1 : 0);
    return {
      count: days,
      nights: /^n|[晚夜宿]/.test(unit),
      weak:
        (count === "a" && !weeks) ||
        (isAllTheTime && NOT_THE_TRIP.test(scan.lead(hit))) ||
        TIME_OFF.test(scan.trail(hit)),
    };
  });
  const implied = IMPLIED.flatMap(([pattern, count, weak]) =>
    scan.take(pattern, (hit) => ({ count, weak: weak || TIME_OFF.test(scan.trail(hit)) })),
  );
  const corrected = plain.flatMap((said) => {
    const again = takeSecondThought(scan, said);
    return again ? [{ ...again, nights: said.nights }] : [];
  });
  return [...corrected, ...labelled, ...unsure, ...both, ...summed, ...plain, ...implied].sort(byPosition);
}

const daysOf = ({ count, nights }: Length) => count + (nights ? 1 : 0);
const TOTAL_LEAD = re`(?:total(?: of)?|altogether|一共|总共|共|天数:?)[玩待呆]?$`;
const TOTAL_TRAIL = re`^(?:in total|total|altogether|in all|overall)`;
const BETWEEN = re`^[ :(]*(?:in|at|for|x|玩|待|呆|住|停留|游玩|的|在|去|各)?[ :]*$`;
const BARE_COUNT = re`(?<count>${COUNT})(?= in ▪)|(?<=▪ (?:for )?\(?)(?<after>\d\d?)(?=$|[,.)]| then| and)`;

/** "5 days, 2 of them at the beach" is five days long, but "5 days, 8 days" says nothing sure. */
function isDisputed(scan: Scan, first: Length, others: Length[]): boolean {
  const standsAlone = (other: Length) => scan.lead(other) === "" && scan.trail(other) === "";
  return others.some(
    (other) => other.count > 0 && other.count !== first.count && daysOf(other) !== daysOf(first) && standsAlone(other),
  );
}

type Stop = Span & { name: string };

/** "Rome and Florence: 3 nights in Rome…" gives the lengths where the cities are named again. */
function besideLengths(scan: Scan, lengths: Length[], stops: Stop[], mentions: Stop[]): Stop[] {
  const hasLength = (stop: Stop) =>
    lengths.some((length) => touches(scan, length, stop) || touches(scan, stop, length));
  const again = stops.map((stop) =>
    mentions.findLast((each) => each.name === stop.name && each.start > stop.start && hasLength(each)),
  );
  const isEachNamedAgain = new Set(stops.map(({ name }) => name)).size === again.filter(Boolean).length;
  return isEachNamedAgain ? stops.map((stop, at) => again[at] ?? stop) : stops;
}

const touches = (scan: Scan, a: Span, b: Span) =>
  a.end <= b.start && b.start - a.end < 9 && BETWEEN.test(scan.text.slice(a.end, b.start));

/** The length of the trip, and each city's share where every length stands beside a city. */
export function settleLength(scan: Scan, lengths: Length[], route: { stops: Stop[]; mentions: Stop[] }) {
  const stops = besideLengths(scan, lengths, route.stops, route.mentions);
  const stated = standing(scan, lengths.some(({ weak }) => !weak) ? lengths.filter(({ weak }) => !weak) : lengths);
  const total = stated.findLast((length) => TOTAL_LEAD.test(scan.lead(length)) || TOTAL_TRAIL.test(scan.trail(length)));
  const [first, ...others] = stated;
  if (!first) return {};
  const whole = daysOf(total ?? first) || undefined;
  if (stops.length < 2) {
    if (total || !isDisputed(scan, first, others)) return { days: whole };
    scan.doubts.push(...stated);
    return {};
  }

  // "3 nights in Rome, then 2 in Venice": the second number borrows the unit of the first.
  const elided = scan.take(BARE_COUNT, (hit) => {
    const count = numberOf(hit.groups.count ?? hit.groups.after);
    const isShare = stops.some(
      (stop) => stop.start === hit.end + 4 || (hit.groups.after && hit.start - stop.end < 7 && hit.start > stop.end),
    );
    return isShare && count > 0 ? { count, nights: first.nights } : undefined;
  });
  const shares: Length[] = [...lengths.filter(({ weak }) => weak), ...stated.filter(({ weak }) => !weak), ...elided]
    .filter((length) => length !== total && length.count > 0)
    .sort(byPosition);
  const each = /^(?:each|in each|apiece)\b/.test(scan.trail(first)) || /各[玩待呆住]?$/.test(scan.lead(first));
  const [ahead, behind] = [
    stops.map((stop) => shares.find((length) => touches(scan, length, stop))),
    stops.map((stop) => shares.find((length) => touches(scan, stop, length))),
  ];
  // "Rome, 3 days, then Florence, 2 days"
  const afterComma = stops.map((stop) =>
    shares.find(
      (length) => (length.start === stop.end + 2 && /^[,!]/.test(scan.after(stop))) || touches(scan, stop, length),
    ),
  );
  if (afterComma.every(Boolean)) behind.splice(0, stops.length, ...afterComma);
  const found = (list: unknown[]) => list.filter(Boolean).length;
  const [usual, other] = found(ahead) >= found(behind) ? [ahead, behind] : [behind, ahead];
  const paired = stops.map((_, at) =>
    each ? first : (usual[at] ?? (usual.includes(other[at]) ? undefined : other[at])),
  );
  const overall =
    total ??
    stated.find((length) => !paired.includes(length) && !paired.some((share) => share && share.count >= length.count));
  if (found(paired) < 2) return { days: overall ? daysOf(overall) || undefined : whole };
  const last = paired.length - 1;
  const stays = stops.flatMap(({ name }, at) => {
    const length = paired[at];
    return length ? [[name, at === last ? daysOf(length) : length.count] as const] : [];
  });
  // A city's days are those of the first stay in it.
  const isFirst = (at: number) => stops.findIndex(({ name }) => name === stops[at]?.name) === at;
  const firsts = stops.flatMap(({ name }, at) => (paired[at] && isFirst(at) ? [name] : []));
  const cityDays = Object.fromEntries(firsts.flatMap((city) => stays.filter(([name]) => name === city).slice(0, 1)));
  const sum = stays.reduce((total, [, days]) => total + days, 0);
  return { cityDays, days: overall ? daysOf(overall) || undefined : found(paired) === stops.length ? sum : undefined };
}
