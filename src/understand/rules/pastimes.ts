import { KINDS } from "../../world/kinds.ts";
import { A_TREAT, HOURS_SAID, isKnownTaste, KNOWN_TASTE, tasteIn } from "../../world/taste-words.ts";
import { isEveryday } from "./everyday.ts";
import { endsLikeAPlace, isName } from "./names.ts";
import { isRefused, refusals } from "./polarity.ts";
import { HAN, type Hit, hitsIn, part, re, type Scan, type Span } from "./scan.ts";
import { INDIFFERENT, INTERESTS } from "./tastes.ts";
import { noteLeftOut, PASTIME, substance } from "./unread.ts";
import type { Wished } from "./wishes.ts";

const A_JOB = re`^(?:teacher|instructor|coach|student|老师|教练|师)`;

/** Tastes whose words other rules would take for a way to travel, or for any market or cafe. */
const MISLEADING = re`\b(?:(?<=\b(?:loves?|likes?|into|about|obsessed with|fans? of) (?:\w+,? (?:and )?)?)(?:bullet |steam )?trains(?! (?:to|from|between|over|rather|more))|trains?(?=[ -](?:mad|crazy|obsessed|fans?|nuts?|lovers?)\b)|(?<=, )trains(?= and (?:${KNOWN_TASTE.source}))|
  (?:christmas|xmas) markets?|classical concerts?|hawker food|beer gardens?|night on a (?:boat|junk|houseboat)|street art|sound of music)\b|
  圣诞(?:集市|市[场集]|灯[饰光]?|树|气氛|氛围)|(?<=(?:孩子|儿子|女儿|娃|宝宝)[很最]?(?:喜欢|爱))火车`;

const BROADER = new RegExp(
  [...KINDS.map(({ said }) => said), ...Object.values(INTERESTS), /\b(?:trains?|cars?)\b|[火列]车/]
    .map(({ source }) => source)
    .join("|"),
);

/** A floating market is not any market, nor a cable car a way to travel. */
const isCompound = ({ text }: Hit) => {
  const broader = BROADER.exec(text)?.[0];
  return broader !== undefined && broader !== text && !INTERESTS.history.test(text) && !INTERESTS.art.test(text);
};

/** "A hotel with night views" sends nobody up a tower. */
const isFromARoom = (scan: Scan, hit: Hit) =>
  /view|skyline|景$/.test(hit.text) && /\b(?:hotel|room|apartment) with(?: an?)?$|酒店|房间|民宿/.test(scan.lead(hit));

/** Finer tastes than an interest, in the writer's words. The misleading ones are taken before all other wishes. */
export function takePastimes(scan: Scan, which: "misleading" | "compound" | "all"): string[] {
  const found = which === "misleading" ? hitsIn(scan.text, MISLEADING) : scan.find(PASTIME);
  const hits = which === "compound" ? found.filter(isCompound) : found;
  const refused = refusals(scan, hits);
  const wanted = hits.filter(
    (hit, at) =>
      !refused[at] && !INDIFFERENT.test(scan.lead(hit)) && !A_JOB.test(scan.trail(hit)) && !isFromARoom(scan, hit),
  );
  for (const hit of wanted) scan.mask(hit);
  noteLeftOut(scan, wanted);
  return wanted.map((hit) => scan.quote(hit));
}

const TREAT = re`\b${A_TREAT.english}\b|${A_TREAT.chinese}`;

/** Taken before its words can make the whole trip a luxury. */
export const takeTreats = (scan: Scan): Wished[] =>
  scan.take(TREAT, (hit) =>
    isRefused(scan, hit) ? undefined : { wish: { kind: "food" as const, tag: scan.quote(hit) }, refused: false },
  );

const isAPastime = (words: string) =>
  ["doing", "performance", "subject"].includes((isKnownTaste(words) && tasteIn(words)?.sort) || "");

/** "No elephant shows" is taken whole, before its words can rule out all shows or be read as a place's name. */
export function takeRefusedPastimes(scan: Scan): Wished[] {
  const hits = scan.find(KNOWN_TASTE);
  const refused = refusals(scan, hits);
  // "No wine museums" refuses less than its first word, and an interest is refused as one.
  const isWhole = (hit: Hit) =>
    /^(?:$|(?:or|and|nor|please|thanks|either|for|this)\b|[、和或之这的了也都不别就])/.test(scan.trail(hit)) &&
    BROADER.exec(hit.text)?.[0] !== hit.text &&
    !isInAName(scan, hit);
  const unwanted = hits.filter((hit, at) => refused[at] && isAPastime(hit.text) && isWhole(hit));
  for (const hit of unwanted) scan.mask(hit);
  noteLeftOut(scan, unwanted);
  return unwanted.map(({ start, end }) => ({
    start,
    end,
    wish: { kind: "sight", tag: scan.quote({ start, end }) },
    refused: true,
  }));
}

/** The 冰川 of 不去达古冰川, or the bazaar of "skip the Grand Bazaar". */
const isInAName = (scan: Scan, hit: Hit) =>
  scan.chinese
    ? !/(?:[不别要去看坐想欢厌爱玩做泡钻走逛进和或、]|^)$/.test(scan.lead(hit))
    : /[a-z] \p{Lu}\p{Ll}+ \p{Lu}$/u.test(scan.shown.slice(Math.max(0, hit.start - 20), hit.start + 1));

/** The words round an interest that say more than it does: "modern art", "Mughal history". They are taken. */
export function finerThan(scan: Scan, hit: Hit): Span | undefined {
  const from = scan.clause(hit).start;
  const known = hitsIn(scan.text.slice(from, scan.clause(hit).end), KNOWN_TASTE)
    .map(({ start, end }) => ({ start: from + start, end: from + end }))
    .find(
      ({ start, end }) =>
        start <= hit.start && hit.end <= end && (!INTERESTS.food.test(hit.text) || end - start > hit.end - hit.start),
    );
  const [proper = ""] =
    /(?<=[a-z,] )(?:(?:Latin|North|South|East|West|Middle|New) )?\p{Lu}\p{Ll}+ $/u.exec(
      scan.shown.slice(Math.max(0, hit.start - 30), hit.start),
    ) ?? [];
  const start = hit.start - proper.length;
  const isProper =
    substance(proper.toLowerCase()) > 0 && !isEveryday(proper.trim().toLowerCase()) && !scan.isRead(start);
  const span = known ?? (isProper && !isKnownTaste(proper.trim().toLowerCase()) ? { start, end: hit.end } : undefined);
  if (span) scan.mask(span);
  return span;
}

const AFTER = part`${Object.values(HOURS_SAID)
  .map(({ after }) => after)
  .join("|")}`;
const BEFORE = part`${Object.values(HOURS_SAID)
  .map(({ before }) => before)
  .join("|")}`;
const NO_PART_OF_IT = part`(?:and|or|to|see|seeing|visit|do|want|love|like|watch|catch|be|is|an?|the|at|in|on|with|for|we|i|out|up|home|back|not|no|only|must|arriv\w+|land\w*|leav\w+|walk\w*|go\w*|driv\w+|fly\w*|travel\w*)\b`;
const THING = part`(?!${NO_PART_OF_IT})[a-z][a-z'-]+(?: (?:the |of |de )?(?!${NO_PART_OF_IT})[a-z][a-z'-]+){0,3}`;
const ZH_THING = part`(?:(?![想要去看在到和再还的我们上一逛吃喝听个等欢爱拍])${HAN}|上(?=海)|一(?=棵)|(?<=颐)和){2,8}`;
const TIMED = re`\b${THING} ${AFTER}\b|\b${BEFORE} (?:the )?${THING}|${ZH_THING}${AFTER}|${BEFORE}个?${ZH_THING}`;

/** A place with its hour: "the Taj at sunrise", 夜游秦淮河. Nothing is blanked out, since the place may be a must-see too. */
export const findTimedTastes = (scan: Scan): Span[] =>
  scan.find(TIMED).filter((hit) => {
    const thing = hit.text.replace(new RegExp(`${AFTER}|${BEFORE}`), "").trim();
    const isBroad = BROADER.exec(thing)?.[0] === thing;
    // Samba and tapas have their own hours.
    const isNoPlace = ["performance", "dish", "fare"].includes((isKnownTaste(thing) && tasteIn(thing)?.sort) || "");
    const at = hit.start + hit.text.indexOf(thing);
    // "Quiet at night" is no place.
    const isAPlace =
      isName(scan.quote({ start: at, end: at + thing.length })) || endsLikeAPlace(thing) || KNOWN_TASTE.test(thing);
    return isAPlace && !isBroad && !isNoPlace && !isRefused(scan, hit);
  });
