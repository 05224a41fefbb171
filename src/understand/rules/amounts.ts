import type { SightKind } from "../../trip/amounts.ts";
import { fold } from "../../world/fold.ts";
import { KINDS, SIGHT_KIND_WORDS, sightKindNamed } from "../../world/kinds.ts";
import { tasteIn } from "../../world/taste-words.ts";
import { numberOf } from "./numbers.ts";
import { type Hit, hitsIn, part, re, type Scan } from "./scan.ts";

const KIND = part`${Object.values(SIGHT_KIND_WORDS).join("|")}`;
const A_KIND = re`${KIND}(?![a-z])`;
const KINDS_LISTED = part`(?<kinds>${KIND}(?:(?:,| or| and|/) ?${KIND}|[、和或]?${KIND}){0,3})`;
const FEW = part`\d|one|two|three|four|five|six`;
const COUNTED = part`(?:(?:${FEW})(?: or | to |-))?(?<count>${FEW}|a single|a couple(?: of)?)`;
const ZH_COUNTED = part`[一两二三1-4]?[到至-]?(?<count>[一两二三四五1-5])[个座家处间]`;
const PRAISE = part`(?:(?:really|great|good|big|nice|famous|major|top|best|art|of the) ){0,3}`;
const LIMIT = part`only|just|max(?:imum)?(?: of)?|at most|no more than|not more than|up to|limit(?:ed)? (?:it )?to`;
const ZH_SEE = part`(?:[去看逛挑选]|安排|参观)`;
const ZH_ENOUGH = part`就?(?:够了?|行了?|好了?|可以了?|足够了?|即可)`;

/** "One museum or two" comes before "one museum". */
const EXACT = [
  re`${KINDS_LISTED}(?:最多|顶多|只)?${ZH_SEE}?${ZH_COUNTED}(?:[经典有名代表性最好]{2,4}的)?(?:${ZH_ENOUGH})?`,
  re`(?:最多|顶多|只)?[想要]?${ZH_SEE}?(?<![第这那每上下])${ZH_COUNTED}${KINDS_LISTED}(?:${ZH_ENOUGH})?`,
  re`\b(?:an?|one) ${KINDS_LISTED} or (?<count>two)\b`,
  re`\b(?:${LIMIT}) (?<count>an?) ${PRAISE}${KINDS_LISTED}\b`,
  re`\b(?:(?:${LIMIT}) )?${COUNTED} ${PRAISE}${KINDS_LISTED}(?: (?:max|at most|tops|only|(?:is|are|will be) (?:enough|plenty)|will do))?\b`,
];
const VAGUE = [
  re`\bas few ${KINDS_LISTED} as (?<count>possible)`,
  re`\b(?:(?:not|without|(?:don'?t|do not) (?:want|need)(?: to (?:see|do|visit))?) (?:too many|loads of|lots of|a lot of|endless)|(?:go )?(?:easy|light) on(?: the)?|(?:only|just) a few|(?<!\bas? )few|fewer|minimal|only (?:take|stand|do|handle) so many|(?:rather )?not (?:spend(?:ing)? )?(?:all day|every day|the whole (?:time|trip)) (?:in|at)) ${KINDS_LISTED}\b`,
  re`\b(?:(?:a few|some) )?${KINDS_LISTED}(?: (?:is|are) (?:fine|ok|okay))?,? but not (?:too many|all day|every day)\b`,
  re`(?:(?<![多不至])少(?:${ZH_SEE}|一?[点些])一?[点些]?|(?:不[想要用]|别)${ZH_SEE}?(?:太|那么)多的?)${KINDS_LISTED}`,
  re`${KINDS_LISTED}(?:少${ZH_SEE}?一?[点些]|(?:不[想要用]|别)${ZH_SEE}?太多)`,
];
/** A daily ration, a least number, or a word on what to add or drop. */
const NO_CAP_BEFORE = re`(?:\b(?:at least|more than|add|another|drop|remove|skip|swap|replace|which|of)|至少|起码|每天|一天|[再多]|加|换)$`;
const NO_CAP_AFTER = re`^(?:(?:a|per|each|every) day|or more|at least|on day|以上)`;

const A_LIMIT = re`\b(?:${LIMIT}|tops|enough|plenty)\b|最多|顶多|只|${ZH_ENOUGH}`;

const FOOD = part`${KINDS.flatMap(({ kind, said }) => (kind === "food" ? said.source : [])).join("|")}`;
const ONCE = re`(?<=一[次顿回](?:正宗|地道)?的?|\bone )${FOOD}|${FOOD}(?= (?:just |only )?once\b|吃?一[次顿回])`;

const ONE = re`(?<!at least |至少.{0,3})(?:\b(?:an?|one)(?: (?!few|lot|bit|couple|fan)[a-z]+)?|一[次场回个])$`;
const ONCE_AFTER = re`^(?:(?:just |only )?once\b|一[次场回])`;

/** "A hammam", 泡一次温泉: each of these tastes that is something to do or watch, and is wanted once. */
export function wantedOnce(scan: Scan, tastes: string[]): Record<string, number> {
  const once = tastes.filter((taste) => {
    const start = scan.shown.indexOf(taste);
    const span = { start, end: start + taste.length };
    const isAnOuting = ["doing", "performance"].includes(tasteIn(fold(taste))?.sort ?? "");
    const isSingle = ONE.test(scan.lead(span)) || ONCE_AFTER.test(scan.trail(span));
    return isAnOuting && isSingle && !/\b(?:a|per|each|every) (?:day|night)|or two|每天/.test(scan.around(span));
  });
  return Object.fromEntries(once.map((taste) => [taste, 1]));
}

/** What "not too many" comes to on a trip of so many days. A museum takes much of a day, and a church does not. */
const few = (kind: SightKind, days = 3) =>
  kind === "museums" ? Math.max(1, Math.round(days / 3)) : Math.max(2, 1 + Math.floor(days / 2));

const countOf = (words: string) => (/couple/.test(words) ? 2 : /^an?\b|possible/.test(words) ? 1 : numberOf(words));

/**
 * "One great museum", "not too many churches", 吃一次烤鸭. Of a trip that is already planned, "one museum" asks for
 * one and "fewer museums" is a dislike, so there only a plain limit is a cap.
 */
export function takeAmounts(scan: Scan, trip: { days?: number } | undefined): Record<string, number> {
  const isCap = (hit: Hit) =>
    (trip !== undefined || A_LIMIT.test(hit.text)) &&
    !NO_CAP_BEFORE.test(scan.lead(hit)) &&
    !NO_CAP_AFTER.test(scan.trail(hit));
  const patterns = [...EXACT, ...(trip ? VAGUE : [])];
  const caps = patterns.flatMap((pattern) =>
    scan.take(pattern, (hit) => {
      const { count, kinds = "" } = hit.groups;
      return isCap(hit) ? { kinds, most: count ? countOf(count) : undefined } : undefined;
    }),
  );
  const sights = caps.flatMap(({ kinds, most }) =>
    hitsIn(kinds, A_KIND).flatMap(({ text }) => {
      const kind = sightKindNamed(text);
      return kind ? [[kind, most ?? few(kind, trip?.days)] as const] : [];
    }),
  );
  const dishes = scan.find(ONCE).filter((hit) => !/(?:at least(?: one)?|至少.{0,4})$/.test(scan.lead(hit)));
  return Object.fromEntries([...sights, ...dishes.map((hit) => [scan.quote(hit), 1] as const)]);
}
