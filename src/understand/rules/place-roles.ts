import { distanceKm } from "../../trip/geo.ts";
import { nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { namesLayover } from "./bookings.ts";
import { RELATION } from "./companions.ts";
import { takeGateways } from "./gateways.ts";
import { findPlaceMentions, type PlaceMention } from "./place-mentions.ts";
import { re, type Scan, type Span } from "./scan.ts";
import { CORRECTION, isWithdrawn } from "./second-thoughts.ts";

/** Of namesakes, one this near another city of the trip is the one meant. */
const NEIGHBOUR_KM = 700;

const ROLES = {
  /** A field of a form, which outweighs the prose around it. */
  labelledOrigin: re`(?:当前位置|出发地|出发城市|起点|\b(?:origin|from|home) ?:):? ?是?$`,
  labelledDestination: re`(?:目标位置|目的地|\b(?:destination|to) ?:):? ?是?$`,
  refused: re`\b(?:not|no|except|besides|instead of|rather than|other than|anywhere but|been to|done|did|seen|skip|skipping|forget|loved|liked|enjoyed|went to|(?:some\w+|city|place) like|similar to|scrap|scratch|ditch|cancel|sick of|tired of|bored of|(?<=(?:prefer|pick|picked|chose|recommend|recommended) \w+ )over|no longer going to|(?:just )?(?:got|came) back from|
    (?:don't|dont|do not) want (?:to go to|to visit))$|(?:不想?去|不要去?|别去|除了|去过|不考虑|而不是|放弃|取消|排除|不是)$`,
  outing: re`(?:(?:with|plus|and|including|include|maybe|do|also|want) (?:a |one )?(?:day|side)[ -]?trips? to|excursion to|一天去)$`,
  origin: re`(?:\b(?:from|leaving|departing|out of|ex|leave|depart|escape|(?:(?<!playing |performing |music )live|living|lives|based|located|stuck|studying) (?:in|near|outside|close to)|(?:home|origin|departure)(?: city| town|town| airport| base)? is|(?:somewhere|anywhere|ideas|getaways?)(?: \w+){0,3} (?:near|close to|around))|从|由|坐标|家在|家住|来自|常住|定居|base在?|逃离)$`,
  here: re`(?:\b(?:i'?m|i am|we'?re|we are)(?: currently| now)? in|currently in|\b(?:i|we) work in|(?:我们?|人|目前|现在|平时)(?:住|生活|工作)?在|我们?是|我们?住)$`,
  home: re`(?:\b(?:back|home|return|returning) to|回到?|返回)$`,
};
type Role = keyof typeof ROLES | "destination";

/** "Into Milan, out of Rome" visits both. */
const OPEN_JAW = re`\binto \w+(?: \w+)?,? (?:and )?(?:fly\w* )?(?:out of|(?:home|back) from) $|\b(?:fly\w*|flight|train|head\w*|com\w+) (?:home|back) (?:from|out of) $`;
/** Where a relative lives is not where the writer sets out from. */
const THEIR_CITY = re`\b(?:my|our) (?:\w+ )?${RELATION}(?:'s| is| are| lives?| works?| studies)(?: (?:living|studying|working|based))? (?:in|from)$(?<!\band .*)|老家[是在]?$|^我?的?${RELATION}在$`;
const LEAVES = re`^(?:市|[这那][边里儿])?(?:出发|过去|过来|起飞|周边|走(?![走一])|直飞|动身|启程|-based| based)|^(?:is home|based)\b`;
const DROPPED = re`^(?:的?太[贵远冷热挤]|人太多|(?:已经|上次|去年|之前|刚)?去过(?=$|[了啦的好很一两几三就不])|就?不去|去不[了成]|就?算了|玩腻|(?:is|was|'s) (?:too|out|off|cancell?ed)\b|fell through|last (?:year|time|summer|month)|no$)`;
/** After the city that one stays in, these words make another a day's outing from it. */
const DAY_OUT = re`\b(?:day|side)[ -]?trips? (?:out )?to$|顺[便道路]去一?[趟下]$`;
export const BEEN_THERE = re`\b(?:been to|done|did|seen|went to)\b|去过`;
/** A city that is only passed through, or is somebody else's. */
const ASIDE_LEAD = re`\b(?:(?:layover|connection|connecting|chang\w+ (?:planes|trains)|transfer|transit) (?:in|at|through)|transiting|(?:my|our|a) ${RELATION} (?:from|in|who lives in)|(?:change|changed|switch\w*|swap\w*|replace)(?: from)?|was going to|was in|visited)$`;
const ASIDE_TRAIL = re`^(?:转机|过关|中转|换乘|的${RELATION}(?:推荐|说))`;
const TOWARDS = re`^(?:[ ,]*(?:to|2)|(?:[^再然后天晚日接顺转,]{0,10}(?:到|去|回|飞往?|至|前往|开往)))$`;
const GOES_ELSEWHERE = re`\b(?:(?:some|any)where(?! to (?:eat|stay)| for)|where(?: \w+){1,3} (?:go|travel|head)\b(?! for)|get ?away|surprise)|去哪(?![家吃]|[里儿]吃)|周边|找个|近一?点|\b(?:closer|nearer)\b`;
const IN_MUST_SEES = re`\bmust[ -]see (?:[^.;!?]*(?:,|and) )?$`;
const THIS_TIME = re`\bthis time(?: it'?s| it is)?$|这次[想要]?[是去]$`;
const ARROW = /^ ?(?:>|-+) ?$/;

export type Placed = PlaceMention & { role: Role };

function roleOf(scan: Scan, mention: Span, isTicket: boolean): Role {
  const lead = scan.lead(mention);
  const trail = scan.trail(mention);
  if (DROPPED.test(trail) || /^\? ?(?:no|nah|nope)(?:$|[,.!])/.test(scan.after(mention))) return "refused";
  if (OPEN_JAW.test(scan.before(mention)) || THEIR_CITY.test(lead)) return "destination";
  const role = (Object.keys(ROLES) as (keyof typeof ROLES)[]).find((role) => ROLES[role].test(lead));
  if (role === "refused" && /never been to$|没有?去过$/.test(lead)) return "destination";
  // A ticket home is a ticket to there.
  if (role === "home" && isTicket) return "destination";
  // Whoever is stuck somewhere between flights wants to see it, and not to get away.
  if (role === "origin" && /\bstuck in$/.test(scan.lead(mention)) && namesLayover(scan)) return "destination";
  return role ?? (LEAVES.test(trail) ? "origin" : "destination");
}

export const between = (scan: Scan, a: Span, b: Span) =>
  b.start - a.end > 20 ? "…" : scan.text.slice(a.end, b.start).trimEnd();
export const nameOf = ({ cities, region }: PlaceMention) => region ?? cities[0]?.name ?? "";

/** "Not Rome or Paris", "we've done Rome, Paris and Nice". */
const goesOnRefusing = (scan: Scan, previous: Span, next: Span) =>
  /^(?: or| and|、|和)$/.test(between(scan, previous, next)) ||
  (between(scan, previous, next) === "," &&
    BEEN_THERE.test(scan.before(next)) &&
    /^(?:, \w+)* and \w+(?: \w+)?(?:$|[,.]| so| already)/.test(scan.after(next)));

const isAside = (scan: Scan, span: Span) =>
  ASIDE_LEAD.test(scan.lead(span)) || THEIR_CITY.test(scan.lead(span)) || ASIDE_TRAIL.test(scan.trail(span));

/** Rules out the cities that were given up or named in passing, as long as another is left to go to. */
function dropAsides(scan: Scan, placed: Placed[]): void {
  const open = placed.filter(({ role }) => role !== "refused");
  const dropped = open.filter((mention, at) => {
    const next = open[at + 1];
    const isReplaced = next?.role === mention.role && CORRECTION.test(scan.before(next));
    return isReplaced || isAside(scan, mention) || (mention.role !== "origin" && isWithdrawn(scan, mention, next));
  });
  // "I'm in Leeds and my sister lives in York" is a visit.
  const homes = dropped.some((mention) => THEIR_CITY.test(scan.lead(mention))) ? ["origin", "here"] : ["origin"];
  if (open.some((mention) => !homes.includes(mention.role) && !dropped.includes(mention)))
    for (const mention of dropped) mention.role = "refused";
}

export function originAmong(scan: Scan, placed: Placed[], isTicket: boolean): Placed | undefined {
  // In "Paris and Nice, flying from Paris to Nice" nobody lives in Paris.
  const isAStop = (mention: Placed) =>
    placed.some((other, at) => {
      const next = placed[at + 1];
      const isListed = next && next.end < mention.start && /^(?:,| and|[、和])?$/.test(between(scan, other, next));
      return isListed && nameOf(other) === nameOf(mention) && other.role === "destination";
    });
  const stated =
    placed.find(({ role }) => role === "labelledOrigin") ??
    placed.find((mention) => mention.role === "origin" && !mention.region && !isAStop(mention));
  const region = placed.find(({ role, region }) => role === "origin" && region);
  if (stated ?? region) return stated ?? region;
  const goals = placed.filter(({ role }) => role === "destination" || role === "labelledDestination");
  const elsewhere = (mention: Placed) =>
    goals.some((goal) => nameOf(goal) !== nameOf(mention)) || GOES_ELSEWHERE.test(scan.text);
  const here = placed.find(
    (mention) =>
      (mention.role === "here" || mention.role === "home") &&
      (elsewhere(mention) || /^我们?住在?.{2,5}$/.test(scan.text)),
  );
  if (here) return here;
  const [first, second, third] = goals;
  if (!first || !second || /(?:\b(?:to|in|visit)|[去到先玩])$/.test(scan.lead(first))) return undefined;
  const link = between(scan, first, second);
  const areCodes = !third && [first, second].every((goal) => /^[A-Z]{3}$/.test(scan.quote(goal)));
  const isChain = third && !scan.chinese && /^ (?:to|>)$/.test(between(scan, second, third));
  return (TOWARDS.test(link) && !isChain) || (((isTicket && !third) || areCodes) && (ARROW.test(link) || link === ""))
    ? first
    : undefined;
}

/** Picks among namesakes by the other cities of the message. */
function narrow(mention: Placed, all: Placed[]): void {
  if (mention.cities.length < 2) return;
  const settled = all.flatMap(({ cities }) => (cities.length === 1 ? cities : []));
  const near = mention.cities.filter((city) => settled.some((other) => distanceKm(city, other) < NEIGHBOUR_KM));
  if (near.length === 1) mention.cities = near;
}

/** "Barcelona again, this time it's Montserrat" names one of the city's day trips, and no other place to stay. */
function isThisTimesOuting(scan: Scan, mention: Placed, all: Placed[], gazetteer: Gazetteer): boolean {
  if (!THIS_TIME.test(scan.lead(mention))) return false;
  const towns = mention.region ? (gazetteer.region(mention.region)?.bases ?? []) : mention.cities;
  const name = nameKey(scan.quote(mention));
  const sights = all
    .filter((other) => other !== mention && (other.role === "destination" || mention.region))
    .flatMap(({ cities }) => cities.flatMap((city) => gazetteer.sightsOf(city)));
  return (
    towns.every((town) => gazetteer.sightsOf(town).length === 0) &&
    sights.some((sight) => [sight.name, ...(sight.aliases ?? [])].map(nameKey).includes(name))
  );
}

export interface Setting {
  isTicket: boolean;
  isTrip: boolean;
  /** Sights of an earlier visit were listed. */
  isReturn: boolean;
}

/** Every mention of a place, and those that stand by themselves with the part that each plays. */
export function placesIn(scan: Scan, gazetteer: Gazetteer, { isTicket, isTrip, isReturn }: Setting) {
  const found = findPlaceMentions(
    scan,
    gazetteer,
    (span) => /destination/i.test(roleOf(scan, span, isTicket)) && !isAside(scan, span) && !isWithdrawn(scan, span),
  );
  const goals = found.filter((mention) => /destination/i.test(roleOf(scan, mention, isTicket)));
  const cities = new Map(goals.flatMap(({ cities }) => cities).map((city) => [city.name, city]));
  const gateways = isTicket ? [] : takeGateways(scan, [...cities.values()], gazetteer);
  // Narita is no stop of the trip, and Kansai not the traveller's home.
  const mentions = found.filter(
    (mention) =>
      !gateways.some(
        ({ start, end, cities }) =>
          start < mention.end && mention.start < end && !(goals.includes(mention) && cities.includes(nameOf(mention))),
      ),
  );
  const placed: Placed[] = mentions
    .filter(({ embedded }) => !embedded)
    .map((mention) => ({ ...mention, role: roleOf(scan, mention, isTicket) }));
  placed.forEach((mention, at) => {
    const previous = placed[at - 1];
    narrow(mention, placed);
    if (!previous || mention.role !== "destination") return;
    if (previous.role === "destination" && IN_MUST_SEES.test(scan.before(mention))) mention.role = "outing";
    else if (
      previous.role === "destination" &&
      DAY_OUT.test(scan.lead(mention)) &&
      scan.clause(previous) !== scan.clause(mention)
    )
      mention.role = "outing";
    else if (isThisTimesOuting(scan, mention, placed, gazetteer)) mention.role = "outing";
    else if (previous.role === "refused" && goesOnRefusing(scan, previous, mention)) mention.role = "refused";
  });
  dropAsides(scan, placed);
  // Whoever has "been to Beijing", lists its sights and names no other city is going back.
  const visited = placed.find(({ role }) => role === "refused");
  const goesBack =
    isReturn ||
    (isTrip &&
      visited &&
      BEEN_THERE.test(scan.lead(visited)) &&
      /\b(?:skip|again|this time|twice|times)\b/.test(scan.text));
  if (goesBack && visited && !placed.some(({ role }) => role === "destination") && !GOES_ELSEWHERE.test(scan.text))
    visited.role = "destination";
  return { mentions, placed, gateways };
}
