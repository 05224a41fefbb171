import { COUNT, numberOf } from "./numbers.ts";
import { part, re, type Scan, type Span } from "./scan.ts";

const FILLER = part`(?: (?:be|do|go|going|to|stay|for|of|on|in|from|at|with|my|a|the|said|had|have|did|was|were|it|we|i|about|budget|planned|booked))*`;

const MOVED = part`(?:mov|push|chang|switch|postpon|reschedul|shift)\w+(?: it)?(?: back)? from`;
/** "Moved from 4 May to 9 May" is no range. */
export const MOVED_FROM = re`\b${MOVED}$`;

/** Leads a value that no longer holds: "it was going to be 4 of us". */
export const FORMERLY = re`\b(?:(?:was|were) (?:going to|gonna|meant to|supposed to)|originally|initially|at first|used to be|last (?:time|year|trip)|instead of|rather than|not|
  (?:can'?t|cannot|couldn'?t) (?:do|make|afford|manage)|(?:don'?t|do not) have|scrap|forget|never ?mind|${MOVED})${FILLER}$|
  (?:本来|原本|原来|原先|原计划|原定|以前|之前(?!先)|上次|上个月|去年|不是|(?<=^|[ 我们])[玩去请待]不了)[^\d先再]{0,4}$`;
/** The same, but only if the sentence then turns: "I was thinking 5 days" may well stand. */
const PERHAPS_FORMERLY = re`\b(?:was|were|wanted|planned|said|thinking|planning|hoping|hoped|(?:'d|would) (?:love|like))${FILLER}$|(?:想|打算|计划)[去玩待]?$`;
const TURN = re`\b(?:but(?! (?:also|then|first))|now|settled on|going with|(?:we'?re|i'?m) doing)\b|但是?|可是|现在|结果|最后[定还决]`;

/** Follows a value that was given up: "two weeks is too long", 半个月去不了. */
const GIVEN_UP = re`^(?:(?:in|for) (?:[a-z]+ ){1,2})?(?:(?:is|was|are|'s|seems|feels|would be|got) (?:a bit |way |just )?(?:too|out|off(?! (?:to|on|for)\b)|no good|not (?:possible|happening|doable|enough)|cancell?ed|sold out|fully booked)\b|
  (?:does|did|wo|is|ca)(?:n'?t| ?not) (?:work|possible|enough|happen|suit|come|make it)|fell through|bailed|(?:dropped|pulled|backed) out|(?:is|are) staying (?:home|behind))|
  ^(?:的话|出发|可能|估计|肯定|实在|有点|[我他她]们?)?(?:[去走玩来]不[了成开]|不行|不够(?!的话)|泡汤|不去了|不现实|没空|没票|请不[下了到]|来不及|太[长久多贵远短少高]|有点[长久多贵高]|就?算了|取消|下次再)`;

/** Leads the value that takes the place of the one before. */
export const CORRECTION = re`(?:\b(?:sorry|no wait|wait no|wait|or rather|actually|i meant?|make (?:it|that)|scratch that|oops|correction|more like|this time|
  (?:mov(?:e|ed)|push(?:ed)?|chang(?:e|ed)|switch(?:ed)?|postponed?|rescheduled?|shift(?:ed)?|cut|lowered|raised|bumped|upped|reduced|shortened|extended)(?: (?:it|that|this|them|the \w+))?(?: back| down| up)? to|
  (?:it'?s|we'?re|we are) (?:now|down to)|(?<=but |, ?)now(?: it'?s| it is| we'?re| we are)?|(?:can|could) only (?:do|manage|afford))\b(?:[ ,]+(?:no|make (?:it|that)|i meant?|only|just|from|it'?s))?|
  (?:,|\bor|\boh|\bum+|\bah) no,|, (?:no|well)(?= $)|不对|哦不|啊不|说错了|打错了|[改换变][成为到去]|改|(?:推迟|延期?|挪|缩短|延长|[降砍减涨])[到至成]|现在(?:是|只有|只?剩下?)|(?<=[ ,])现在|只能|实际上?[只就]?|最后[定选]了)[ ,:.!-]*[就只]?[是玩去]?$`;

const OR = re`^[ ,]*(?:or(?: (?:maybe|perhaps|possibly|else|on|from))*|或者?是?|还是) ?$`;
const REACH = 80;

const gapOf = (scan: Scan, a: Span, b: Span) => (b.start - a.end > REACH ? "…" : scan.text.slice(a.end, b.start));

export const areAlternatives = (scan: Scan, a: Span, b: Span): boolean => OR.test(gapOf(scan, a, b));

/** Whether the words around a value take it back. `next` is the following value of its kind. */
export function isWithdrawn(scan: Scan, value: Span, next?: Span): boolean {
  const lead = scan.lead(value);
  if (FORMERLY.test(lead) || GIVEN_UP.test(scan.trail(value))) return true;
  return next !== undefined && PERHAPS_FORMERLY.test(lead) && TURN.test(gapOf(scan, value, next));
}

/** Of the values given for one field, in order, those that still stand. A lone value always does. */
export function standing<Value extends Span>(scan: Scan, values: Value[]): Value[] {
  const held = values.filter((value, at) => {
    const next = values[at + 1];
    return !isWithdrawn(scan, value, next) && !(next && CORRECTION.test(scan.before(next)));
  });
  return held.length > 0 ? held : values.slice(-1);
}

const BARE_AFTER = re`^(?<gap>\D{2,32}?)(?<count>${COUNT})个?(?=$|[,.!\n。]| [▪\u4e00-\u9fff\d])`;
const OTHER_COUNT = re`${COUNT}`;
const ONLY = re`(?:\b(?:only|just|so|say|now)|[就是]) ?$`;

/** The 4 of "3 days, no wait 4", which borrows the unit of `value`. */
export function takeSecondThought(scan: Scan, value: Span): (Span & { count: number }) | undefined {
  const match = BARE_AFTER.exec(scan.after(value));
  const { gap = "", count = "" } = match?.groups ?? {};
  const span = { start: value.end + gap.length, end: value.end + (match?.[0].length ?? 0) };
  if (!match || OTHER_COUNT.test(gap) || scan.rest.slice(value.end, span.end).includes("▪")) return undefined;
  if (!CORRECTION.test(gap) && !(ONLY.test(gap) && isWithdrawn(scan, value))) return undefined;
  scan.mask({ start: value.end, end: span.end });
  return { ...span, count: numberOf(count) };
}
