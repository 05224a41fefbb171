import type { City } from "../../trip/city.ts";
import type { Budget, Category, Request } from "../../trip/request.ts";
import { firstKey, hitsIn, part, re, type Scan, type Span } from "./scan.ts";
import { CORRECTION, isWithdrawn, standing } from "./second-thoughts.ts";
import { type Sum, takeBareSums, takeSignedSums } from "./sums.ts";

const SMALLEST_BARE_SUM = 20;

const HEAD = part`pp\b|p\.p\.?|p/p|ea\b|(?:for )?each(?: of us)?\b(?! (?:day|night|way|person))|(?:per|pro|por|an?|/|(?:for )?(?:each|every)) ?(?:person|head|adult|travell?er|people)\b|
  apiece|a pop\b|/[人位]|每个?人|每位|(?<! )一个?人(?=$|[ ,。;一每])`;
const DAY = part`(?:per|an?|each|/) ?day\b|daily|pd\b|/d\b|/天|每天|一天|每日`;
const NIGHT = part`(?:(?:per|an?|/) ?room,? ?)?(?:per|an?|each|/) ?night\b|nightly|pn\b|/晚|每晚|一晚上?`;
const MEAL = part`(?:per|an?|each|/) ?meal\b|每顿|一顿|每餐`;
const COUPLE = part`(?:per|a|/) ?couple\b`;
const RATE = part`${HEAD}|${COUPLE}|${DAY}|${NIGHT}|${MEAL}|pppd\b|pppn\b`;
const RATES_AFTER = re`^(?:,? (?:oh |and )*that(?:'?s| is)|,是)?(?: ?(?:左右|以内|以下|之内|max|or so|ish|budget)? ?\(?${RATE}){1,2}`;
const RATES_BEFORE = re`(?:(?:人均|每个?人|每位|单人|(?<![我己自])一个?人|\bpp|每天|一天|每日|日均|日(?=预算|花费)|每晚|一晚上?|每顿|一顿|每餐|daily|nightly|per[ -](?:person|head|day|night)|each(?: of us| person| day)?|we each|everyone(?:'s)?|各自?)
  (?:的|预算|吃饭|饭|花费|消费|价格|费用|大概|大约|约|最多|控制在|在|[不别]要?能?超过|就|是|合计|总共|一共|加起来|只有|头上|花销|支出|经费|用|最高|顶多|低于|少于|平均|准备|出|花|不超|上限|开销|控制|差不多|:| |
  budget|spend(?:ing)?|pay(?:ing|s)?|(?:put|chip)(?:ting|ping|s)? in|for (?:the (?:whole )?(?:group|family)|all of us|us all|everyone|both of us|us)|allowance|limit|cap|has|have|got|can|of|is|max|up to|under|about|around|roughly){0,12}){1,2}$`;

const MONEY_LEAD = re`(?:budget|spend|spending|afford|under|max|maximum|up to|no more than|less than|at most|within|cap|limit|total|ceiling|exceed|go over|below|saved(?: up)?|all in)
  (?: (?:of|is|to|at|about|around|roughly|be|should))*[ :-]*$|预算|人均|花费|开销|费用|经费|花销|超过|控制在|最多|总共|一共|每晚|每人|每天|封顶|上限|不超|(?:一天|一人|一晚|日均)(?:大概|大约|就)?$|\b(?:have|got)(?: about| around| only| just)?$(?<=\b(?:i|we|'ve|only) .{3,12})|加起来|拢共|手头|兜里|合计|(?:手里有|只有|准备了?|全程|每位|[算想多天]花|人出)$`;
const MONEY_TRAIL = re`^(?:budget|total|all in|max\b|to spend|between us|in total|for (?:everything|(?:the )?(?:two|2|both|all)\b(?! (?:day|night|week))|the (?:whole )?trip)|
  tops|altogether|overall|combined|at most|to (?:play|work) with|to (?:blow|burn)|saved|${RATE}|的?预算|以内|之内|以下|封顶|搞定|全包|够)`;
const ROOM = re`hotel|room|accommodation|hostel|airbnb|lodging|酒店|住宿|房|民宿|住的`;
const FOOD = re`\b(?:meals?|dinners?|lunch|restaurants?|food)\b|吃饭|餐|顿`;
const WHOLE = re`\b(?:including|incl|includes?|all in|total|excluding|everything)\b|含|包括|总|一共`;
/** A sum that leaves something out, or prices one thing, is not a cap on the whole trip. */
const PARTIAL = re`\b(?:paid|cost us|spent|earn|salary|(?:tickets?|flights?|fares?|trains?|visas?) (?:is|are|was|were|costs?))\b|门票|花了|付了|买了|工资|月薪|(?<![含括除算])[机车]票(?:大概|要|是)?$`;

const CEILING = re`(?:\b(?:max|at most|stretch to|up to|no more than)|最多|顶多|上限|不超过)$`;

const CATEGORIES: Record<Category, RegExp> = {
  local: re`\b(?:local transport|getting around|taxis)\b|市内交通|打车`,
  intercity: re`\b(?:flights?|airfares?|trains?|(?:plane|train) tickets|travel there|getting there)\b|[机车]票|高铁票?|[大往返来回城际]{1,2}交通|路费`,
  stays: re`\b(?:hotels?|accommodations?|lodging|hostels?|airbnb|rooms?)\b|酒店|住宿`,
  meals: re`\b(?:food|meals|eating out)\b|吃饭|餐饮|餐费`,
  sights: re`\b(?:(?:entry |entrance )?tickets|activities|attractions|entrance fees)\b|门票`,
};
const CATEGORY = re`${Object.values(CATEGORIES)
  .map(({ source }) => source)
  .join("|")}`;
const SOME_CATEGORIES = part`${CATEGORY.source}(?:(?:,? (?:and|or|&) (?:the )?|, |/|[、和及与]?)${CATEGORY.source}){0,3}`;
const LEFT_OUT = re`(?:\b(?:not (?:counting|incl\w*\.?)|(?:does|do)n'?t (?:include|count|cover)|excl\w*\.?|ex|(?<=▪,? \(?)(?:plus|without|before|after|\+)|on top of|apart from|besides|aside from) (?:the |our |my )?|
  (?:不[含算]|不包[括含]|除去|除了)(?:往返|来回)?的?)${SOME_CATEGORIES}|
  ${SOME_CATEGORIES}(?: (?:are |is )?(?:not included|excluded|aside|separate|extra|on top|already paid(?: for)?|paid for(?: already)?)\b|另算|另计|除外|不算)`;

/** No plan counts these, and leaving them out of a budget does not refuse them. */
const NEVER_COUNTED = re`\b(?:not (?:counting|including)|excluding) (?:shopping|souvenirs)\b|不(?:[含算]|包[括含])(?:购物|买东西)`;

/** "Not counting flights or the hotel". */
function takeLeftOut(scan: Scan): Category[] | undefined {
  scan.skip(NEVER_COUNTED);
  const said = scan.take(LEFT_OUT, ({ text }) => ({ text })).flatMap(({ text }) => hitsIn(text, CATEGORY));
  return said.length > 0 ? [...new Set(said.flatMap(({ text }) => firstKey(CATEGORIES, text) ?? []))] : undefined;
}

/** A sum for several things is nearest to a budget for the trip. */
const SEVERAL = re`(?:${CATEGORY.source}(?: and | & |[、和加]?)|\bwith (?:the )?)${CATEGORY.source}`;
const CAP_LEAD = re`${CATEGORY.source}(?: (?:budget|spend(?:ing)?|costs?|total|of|is|at|to|under|below|max|up to|no more than|about|around)|:|的|上|方面|总共?|一共|预算|花费|费用?|开销|控制在|最多|不要?超过|在)*$`;
const CAP_TRAIL = re`^(?:(?:max|total|in total|tops|budget) )?(?:for|on) (?:the |our )?${CATEGORY.source}`;

/** What a sum is the whole allowance for: "£300 for food", 住宿总共2000. A room's price is usually a night's. */
function cappedBy(scan: Scan, sum: PricedSum): Category | "trip" | undefined {
  const [lead, trail] = [
    scan.unreadLead(sum).replace(/[▪ ]+$/, ""),
    scan.rest.slice(sum.end, scan.clause(sum).end).replace(/^[▪ ]+/, ""),
  ];
  const subject = CAP_TRAIL.exec(trail)?.[0] ?? (/\binc|含|包括/.test(lead) ? "" : CAP_LEAD.exec(lead)?.[0]) ?? "";
  const category = firstKey(CATEGORIES, subject);
  const words = scan.around(sum);
  if (PER_NIGHT.test(words) || PER_MEAL.test(words) || /\b(?:paid|spent|cost us|were|was)\b|[花付买]了/.test(words))
    return undefined;
  if (SEVERAL.test(words.replace(LEFT_OUT, ""))) return "trip";
  const isTotal = /total|altogether|in all|whole|总|一共/.test(words);
  if (category === "stays") return isTotal ? category : undefined;
  if (category === "meals")
    return isTotal || PER_DAY.test(sum.rates) || (/food|预算/.test(subject) && !/人均/.test(words))
      ? category
      : undefined;
  return /budget|max|under|below|up to|more than|spend|预算|控制|最多|超过|以内/.test(words) ? category : undefined;
}

export interface PricedSum extends Sum {
  rates: string;
}

/** Takes the words of rate with the sum, so that "a day" is not read as a trip's length. */
function withRates(scan: Scan, sum: Sum): PricedSum {
  const before = RATES_BEFORE.exec(scan.lead(sum))?.[0] ?? "";
  const after = RATES_AFTER.exec(scan.after(sum))?.[0] ?? "";
  // In "一个人预算3000" and "玩一天预算1200" those words are the party and the length.
  const rate = before.replace(/一个?人(?=预算)|(?<!人均?)一天(?=预算)/, "");
  const from = scan.before(sum).trimEnd().length - scan.before(sum).length - rate.length;
  scan.mask({ start: rate ? sum.start + from : sum.start, end: sum.end + after.length });
  return { ...sum, rates: `${rate} ${after}` };
}

export const takePrices = (scan: Scan): PricedSum[] => takeSignedSums(scan).map((sum) => withRates(scan, sum));

const UNIT_AFTER = re`^(?:[-/.]\d|days?|nights?|weeks?|people|adults?|guests?|of us|[天晚人个位号日月周间张点])(?!均)`;

const ONE_PERSON_RATE = re`(?:一个?人[一每]天|[一每]天一个?人|单人预算|(?<![我就己])一人)(?:大概|大约|预算|最多|不超过|就)?#|#一个?人(?:$|[一每]天)`;

/** Sums with no sign, where the words around say that they are money. */
export function takeBarePrices(scan: Scan, only?: "with a rate"): PricedSum[] {
  let previous: Span | undefined;
  const replaces = (span: Span) =>
    previous && span.start - previous.end < 24 && (CORRECTION.test(scan.before(span)) || isWithdrawn(scan, previous));
  const isSum = (span: Span, amount: number) => {
    const trail = scan.trail(span);
    if (amount < SMALLEST_BARE_SUM || (UNIT_AFTER.test(trail) && !/^个?人均/.test(trail))) return false;
    if (only && !ONE_PERSON_RATE.test(`${scan.lead(span)}#${trail}`)) return false;
    const inThousands = /\d ?(?:k|w|千|万)|grand|lakh|^[一两二三四五六七八九][千万]/.test(
      scan.text.slice(span.start, span.end),
    );
    const lead = scan.lead(span).slice(-24);
    const isMoney =
      replaces(span) ||
      MONEY_TRAIL.test(trail) ||
      (MONEY_LEAD.test(lead) && !/\d{2}.{0,2}$/.test(lead)) ||
      (inThousands && !/run|race|步|^[别不多年米]/.test(trail));
    if (isMoney) previous = span;
    return isMoney;
  };
  return takeBareSums(scan, isSum).map((sum) => withRates(scan, sum));
}

const PER_COUPLE = re`${COUPLE}`;
const PER_HEAD = re`${HEAD}|${COUPLE}|ppp|人均|[一单]个?人|per[ -](?:person|head)|everyone|各`;
const PER_DAY = re`${DAY}|pppd|日均|日预算|日花费|per-day`;
const PER_NIGHT = re`${NIGHT}|pppn`;
const PER_MEAL = re`${MEAL}`;

function purposeOf(scan: Scan, sum: PricedSum): "trip" | "room" | "meal" | "other" {
  const lead = scan.lead(sum).replace(LEFT_OUT, "").slice(-30);
  const trail = scan.trail(sum).replace(LEFT_OUT, "").slice(0, 30);
  const subject = `${lead} ${/^(?:\S+ ){0,3}(?:for|on) (?:the |a )?\S+|^.{0,4}的\S{2}/.exec(trail)?.[0] ?? ""}`;
  if (PER_NIGHT.test(sum.rates) || (/每晚|nightly/.test(lead) && ROOM.test(lead))) return "room";
  if (PER_MEAL.test(sum.rates + lead)) return "meal";
  if (PARTIAL.test(lead)) return "other";
  if (WHOLE.test(`${lead} ${trail}`) || /(?:^|\W)(?:budget|预算)\W*$/.test(lead.replace(/(?<=hotel|food) /, "")))
    return "trip";
  if (ROOM.test(subject)) return PER_NIGHT.test(scan.around(sum)) || !/budget/.test(lead) ? "room" : "other";
  if (FOOD.test(subject)) return PER_DAY.test(sum.rates) ? "other" : "meal";
  return "trip";
}

function perOf({ rates }: PricedSum): Budget["per"] {
  if (PER_DAY.test(rates)) return PER_HEAD.test(rates) ? "person-day" : "day";
  return PER_HEAD.test(rates) ? "person" : "trip";
}

/** Of several sums for the whole trip, the one called a budget. Two that simply disagree give none. */
function budgetAmong(scan: Scan, sums: PricedSum[]): PricedSum | undefined {
  const held = standing(scan, sums);
  const named = held.filter((sum) => /budget|预算/.test(scan.lead(sum).slice(-16) + scan.trail(sum).slice(0, 8)));
  const [first, ...others] = named.length > 0 ? named : held;
  if (!first) return undefined;
  // "About 1,000 each, 1,200 at most": the ceiling is the budget.
  const ceiling = held.find(
    (sum) =>
      CEILING.test(scan.lead(sum)) && !sum.rates.trim() && sum.amount > first.amount && sum.amount < 2 * first.amount,
  );
  if (ceiling) return { ...first, amount: ceiling.amount };
  const rivals = others.filter(
    (sum) => sum.amount !== first.amount && perOf(sum) === perOf(first) && sum.currencies[0] === first.currencies[0],
  );
  if (rivals.length === 0) return first;
  scan.doubts.push(first, ...rivals);
  return undefined;
}

interface Setting {
  cities: City[];
  people: number;
  rooms?: number;
  days?: number;
}

export function readBudget(scan: Scan, sums: PricedSum[], { cities, people, rooms, days }: Setting): Request {
  const request: Request = {};
  const currencyOf = ({ currencies }: Sum) =>
    cities.find((city) => currencies.includes(city.currency))?.currency ??
    currencies[0] ??
    (scan.chinese ? "CNY" : undefined);
  const leftOut = sums.length > 0 ? takeLeftOut(scan) : undefined;
  const purposes = sums.map((sum) => ({ sum, purpose: cappedBy(scan, sum) ?? purposeOf(scan, sum) }));
  const sum = budgetAmong(
    scan,
    purposes.flatMap(({ sum, purpose }) => (purpose === "trip" ? [sum] : [])),
  );
  if (sum) {
    const currency = currencyOf(sum);
    const amount = PER_COUPLE.test(sum.rates) ? sum.amount / 2 : sum.amount;
    request.budget = { amount, ...(currency && { currency }), per: perOf(sum) };
    request.budgetLeavesOut = leftOut;
  }
  for (const { sum, purpose } of purposes.filter(({ purpose }) => purpose !== "trip")) {
    const currency = currencyOf(sum);
    // Caps are in the currency of the totals, and there is no rate here to convert them with.
    const totalsIn = request.budget ? request.budget.currency : (request.currency ?? currency);
    const times =
      (PER_HEAD.test(sum.rates) ? people : 1) * (PER_DAY.test(sum.rates) && purpose in CATEGORIES ? (days ?? 0) : 1);
    if (purpose === "other" || times === 0 || (sum.currencies.length > 0 && currency !== totalsIn)) {
      scan.doubts.push(sum);
      continue;
    }
    if (!request.budget && currency) request.currency = currency;
    const sharing = PER_HEAD.test(sum.rates) ? 1 : people / (rooms ?? Math.ceil(people / 2));
    if (purpose in CATEGORIES)
      for (const hit of scan.find(CATEGORY)) if (scan.clause(hit) === scan.clause(sum)) scan.mask(hit);
    if (purpose === "room") request.stay = { maxPerPersonNight: Math.ceil((100 * sum.amount) / sharing) / 100 };
    else if (purpose === "meal") request.maxMealPerPerson = sum.amount;
    else request.spendingCaps = { ...request.spendingCaps, [purpose]: sum.amount * times };
  }
  return request;
}
