import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { hasHan, nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { KINDS } from "../../world/kinds.ts";
import { KNOWN_TASTE } from "../../world/taste-words.ts";
import { spotPlaces } from "../place-spotting.ts";
import { RELATION } from "./companions.ts";
import { isEveryday } from "./everyday.ts";
import { endsLikeAPlace } from "./names.ts";
import { isInATaste } from "./place-names.ts";
import { refusals } from "./polarity.ts";
import type { Route } from "./route.ts";
import { READ, re, type Scan, type Span } from "./scan.ts";
import { INTERESTS } from "./tastes.ts";
import type { Wished } from "./wishes.ts";

/** The words of any kind, interest or taste, which are in many a name. */
const GENERAL = new RegExp(
  [KNOWN_TASTE, ...KINDS.map(({ said }) => said), ...Object.values(INTERESTS)].map(({ source }) => source).join("|"),
  "g",
);

/** Whether some words are one kind, interest or taste, which other rules read. */
export const isGeneral = (words: string): boolean => words.match(GENERAL)?.[0] === words;

/** Where one sleeps or has to be is no wish to see it, nor is a person or a dish that shares its name. */
const WHEREABOUTS_LEAD = re`\b(?:stay\w*|hotel|hostel|airbnb|apartment|condo|flat|villa|room|based|sleep\w*|conference|meeting|office|works?|lives?|land\w*|arriv\w+)\b(?:(?!\b(?:and|see|visit|want)\b).)*$|
  \b(?:near|close to|next to|from|view of|(?<!bother )with|my|our|name is|name's|i'm|called|${RELATION}|eat|drink|(?:cruise|ride|picnic|kayaking|sailing|rowing) (?:on|by|along|down))(?: the)?$|[吃喝买叫]$|(?:住|酒店|民宿|靠近|离)[^去看逛玩想]*$`;
const WHEREABOUTS_TRAIL = re`^(?:hotel|station|airport|area|fan|supporter|附近|旁边|周边|那边|一带|站|机场|的?酒店|开会|上班|[醋烤]?[鱼鸭鸡虾](?![山岛湖]))`;
/** "Khmer food" is not the Khmer Massage, nor 大唐文化 the museum whose name begins so. */
const A_SUBJECT = re`^(?: (?:food|cuisine)\b|文化|建筑)`;
const SEEN_LEAD = re`\b(?:saw|did|visited|went to|seen|done|been (?:to|up))\b|[去玩逛看]过`;
const SEEN_TRAIL = re`^(?:we|i)(?:'ve| have)? (?:already )?(?:did|saw|done|seen)\b|^(?:我们?|上次|之前|以前|已经|都|也)*[去玩逛看]过|(?:上次|之前|以前|已经)[都也]?[去玩逛看]了`;
const A_LIST_GOES_ON = /^(?:$|[,.)]| and )/;
const NOT_YET = re`\b(?:never|not|\w+n'?t|again)\b|[没未]|(?<!不想?)再去|还想`;

/** Spotting is slow, and a request of more characters than this is a pasted text. */
const MOST_READ = 1500;
/** Two characters may stand for a name of this many. */
const SHORT_NAME = 4;
const AN_ADJECTIVE = /(?:ese|ish|ic|an)$|^(?:thai|greek|dutch|swiss|czech|khmer)$/;

const namesOf = ({ name, names = {}, aliases = [] }: Place) => [name, ...Object.values(names), ...aliases].map(nameKey);

/** Whether some words can only be meant as this place, with no verb to say that they are a name. */
function isSure(said: string, place: Place): boolean {
  const words = nameKey(said);
  const own = words.replace(GENERAL, "").trim();
  const isWhole = namesOf(place).some((name) => name.replace(/^the /, "") === words);
  if (!own || (!isWhole && /^(?:on|by|at|of) /.test(words))) return false;
  if (hasHan(words)) {
    const begins = (name: string) => name.startsWith(words) && (endsLikeAPlace(words) || name.length <= SHORT_NAME);
    return isWhole || own.length > 2 || (own.length > 1 && namesOf(place).some(begins));
  }
  const isRare = (word: string) => !isEveryday(word) && !AN_ADJECTIVE.test(word);
  const capitals = said.match(/\b\p{Lu}/gu)?.length ?? 0;
  return own.split(/ +/).some(isRare) || capitals > 1 || (isWhole && (capitals > 0 || words.includes(" ")));
}

/** The 纪念馆 of 大屠杀纪念馆 is part of the name, and no word on museums. */
function toEndOfName(scan: Scan, span: Span, places: Place[]): Span {
  const endings = [3, 2, 1].map((length) => scan.rest.slice(span.end, span.end + length)).filter(hasHan);
  const ending = endings.find((words) => places.flatMap(namesOf).some((name) => name.endsWith(words))) ?? "";
  return { start: span.start, end: span.end + ending.length };
}

/**
 * The sights of the trip's cities that no rule has read, however they are spoken of: "Auschwitz is why we are going".
 * One that is only mentioned becomes a taste, which the plan may drop, and not a must-see.
 */
export function takeKnownSights(scan: Scan, { stops, region = "", ruledOut }: Route, gazetteer: Gazetteer) {
  const cities = [...stops.flatMap(({ city }) => city ?? []), ...(gazetteer.region(region)?.bases ?? [])];
  const sights = cities.flatMap((city) => gazetteer.sightsOf(city));
  const called = (name: string) => sights.filter((sight) => namesOf(sight).includes(nameKey(name)));
  const nameOf = (place: Place) => nameIn(place, scan.chinese ? "zh" : "en");
  const refusal = (places: Place[], span: Span) =>
    places.map((place): Wished => ({ ...span, wish: { kind: "sight", name: nameOf(place) }, refused: true }));
  const unread = scan.shown.replace(/./gs, (character, at: number) => (scan.isRead(at) ? READ : character));
  // No name runs on over a comma.
  const spotted = (sights.length > 0 ? scan.clauses.filter(({ end }) => end <= MOST_READ) : []).flatMap(
    ({ start, end }) =>
      spotPlaces(unread.slice(start, end), sights, new Set(), cities, () => false).map((words) => ({
        ...words,
        start: start + words.start,
        end: start + words.end,
      })),
  );
  const named = spotted.flatMap(({ start, end, places, isLoose }) => {
    const span = toEndOfName(scan, { start, end }, places);
    const sure = places.filter((place) => isSure(scan.quote(span), place));
    const isWhere = WHEREABOUTS_LEAD.test(scan.lead(span)) || WHEREABOUTS_TRAIL.test(scan.trail(span));
    const isOnlyItsSort = A_SUBJECT.test(scan.after(span)) && called(scan.quote(span)).length === 0;
    return isLoose || isWhere || isOnlyItsSort || isInATaste(scan, span) || sure.length === 0
      ? []
      : [{ ...span, places: sure }];
  });
  const refused = refusals(scan, named);
  const isSeen = (at: number): boolean => {
    const [span, previous] = [named[at], named[at - 1]];
    if (!span || NOT_YET.test(scan.around(span))) return false;
    const isListed =
      previous && scan.text.slice(previous.end, span.start) === ", " && A_LIST_GOES_ON.test(scan.after(span));
    return SEEN_LEAD.test(scan.lead(span)) || SEEN_TRAIL.test(scan.trail(span)) || (!!isListed && isSeen(at - 1));
  };
  // "Naples, but not Capri": the town was read as a city, and is one of the day trips.
  const towns = refusal(ruledOut.flatMap(called), { start: 0, end: 0 });
  const found = { liked: [] as string[], unwanted: towns, seen: [] as string[] };
  for (const [at, { places, ...span }] of named.entries()) {
    // 长城 is every stretch of it.
    const said = nameKey(scan.quote(span));
    const alike = hasHan(said)
      ? sights.filter((sight) => namesOf(sight).some((name) => name.endsWith(said)))
      : called(said);
    const all = [...new Set([...places, ...alike])];
    if (isSeen(at)) found.seen.push(...all.map(nameOf));
    else if (refused[at]) found.unwanted.push(...refusal(all, span));
    else found.liked.push(...places.slice(0, 1).map(nameOf));
  }
  for (const span of named) scan.mask(span);
  return found;
}
