import { IntercityMode, type LocalMode } from "../../trip/journey.ts";
import type { Request } from "../../trip/request.ts";
import { isRefused } from "./polarity.ts";
import type { Route } from "./route.ts";
import { re, type Scan, type Span } from "./scan.ts";

export const TRAIN = re`\b(?:trains?|rail|railway|eurostar|shinkansen|amtrak|tgv|sleeper|renfe|sncf|trenitalia|italo|frecciarossa|thalys|deutsche bahn|ktx|acela|hsr|lner)\b(?! (?:station|street|museum|driver|set|wreck|my|a|your|for (?:a|the))\b)|(?:火车|高铁|动车|列车|台铁|城际|新干线|绿皮车?)(?!站)|车次|[几哪][趟班]车|班次|[一二]等座|商务座|[硬软]卧|卧铺|硬座|🚄|🚆`;
export const FLIGHT = re`\b(?:flights?|fly|flying|planes?|airfares?|airlines?|by air|non[ -]?stop(?= to| from)|red[ -]?eye)\b(?! (?:attendant|mode|simulator|fishing))|飞机|航班|机票|直飞|班机|廉航|飞(?=[到往去▪]|过去)|[经头商公][济等务]舱|✈`;

const INTERCITY: Record<IntercityMode, RegExp> = {
  train: TRAIN,
  flight: FLIGHT,
  bus: re`\b(?:by (?:bus|coach)|coach|flixbus)\b|大巴|长途汽?车`,
  car: re`\b(?:by car|driv(?:e|ing)|road ?trip)\b|自驾|开车`,
  ferry: re`(?<!\b(?:love|enjoy) )\bferr(?:y|(?<=\b(?:by|no|avoid|take|taking|use|using|only|or)(?: the)? ferr)ies|ies(?= between| to| from| only))\b(?! to the ▪)(?! (?:rides?|trips?|across|around|to the \w+ (?:side|shore|bank))\b)|轮渡(?<!^坐轮渡|[,、想欢]坐轮渡)|轮渡(?=[去到回往])|坐船去`,
};
const LOCAL: Record<LocalMode, RegExp> = {
  transit: re`\b(?:public trans\w+|metro|subway|the tube|transit|trams?)\b(?! station)|地铁(?!站|口)|公交车?|公共交通`,
  taxi: re`\b(?:taxis?|cabs?|ubers?|(?:private|a) driver|(?<=\bus(?:e|ing) )(?:grab|lyft|bolt|didi))\b|打车|出租车|打的|网约车|包车|滴滴`,
  car: re`\b(?:rent(?:al|ing)?|hir(?:e|ing)) (?:an? )?(?:car|(?:mini)?van|suv)\b|(?<=\b(?:no|without|without a|have a) )car\b(?! (?:seat|sick|park))|(?<!出)租车`,
  walk: re`\b(?:on foot|walk everywhere|walking only|only walk\w*)\b|(?:全程|只)(?:走路|步行)|(?:走路|步行)(?=为主|[和加+、])`,
};

/** "£500 not including flights" does not refuse to fly. */
const ABOUT_THE_BUDGET = re`\b(?:(?:in|ex)cl(?:uding|udes?)?\.?|plus|counting)(?: the)?$|(?:含|包括|不算|除了?)(?:往返|来回)?的?$`;

type Said<Mode> = Span & { mode: Mode; refused: boolean };

function takeModes<Mode extends string>(scan: Scan, patterns: Record<Mode, RegExp>): Said<Mode>[] {
  const said = (Object.keys(patterns) as Mode[]).flatMap((mode) =>
    scan
      .find(patterns[mode])
      .filter((hit) => !ABOUT_THE_BUDGET.test(scan.lead(hit)))
      .map((hit) => ({ ...hit, mode, refused: isRefused(scan, hit) })),
  );
  for (const hit of said) scan.mask(hit);
  return said;
}

/** The modes asked for, or else all but those refused. */
function allowedBy<Mode extends string>(said: Said<Mode>[], modes: Mode[]): { wanted: Mode[]; allowed?: Mode[] } {
  const refused = new Set(said.filter((hit) => hit.refused).map((hit) => hit.mode));
  const wanted = modes.filter((mode) => !refused.has(mode) && said.some((hit) => hit.mode === mode));
  if (wanted.length > 0) return { wanted, allowed: wanted };
  return { wanted, allowed: refused.size > 0 ? modes.filter((mode) => !refused.has(mode)) : undefined };
}

/** Each is tried on the words around a mode, which stands as #. */
const WAY_OUT = re`# ?(?:there|out|over)\b(?! (?:of|from|and back))|\b(?:outbound|(?:go|going|get|getting) (?:there|out))(?: \w+){0,2} ?#|(?:去程|去的时候|去时)[^#回返]{0,5}#|^去[坐乘]?#`;
/** 坐火车去 is said of the whole trip, unless the way back follows. */
const THEN_BACK = re`^去[, ]?[坐乘]?.{0,2}[回返]`;
const WAY_BACK = re`# ?(?:back|home)\b|\b(?:back|home|return(?:ing)?(?: journey| trip| leg)?) (?:by|on the|on a) ?#|(?:回程|返程|回来|回去)[^#]{0,5}#|^回[坐乘]?#|#[回返]`;
const EVERY_LEG = re`\b(?:both ways|round[ -]?trip|everywhere|throughout|all the way)\b|往返|来回|全程`;
const BETWEEN_STOPS = re`\b(?:between(?! ?@)|in between|to get around|once (?:we're )?there)\b|之间|中间`;
const FROM_THERE = re`# ?(?:in |out |over )?(?:from|out of) ?@|\bfrom ?@ ?by ?#|@(?:出发)?[坐乘搭]?#`;
const TO_THERE = re`# ?(?:\w+ )?(?:to|into) ?@|\bto ?@ ?by ?#|#[去到往]?@|[去到]@[坐乘搭]#`;
const A_PAIR = re`@ ?(?:to|and(?<=between ?@ ?and)|[>-]|到|至|去) ?@|@[坐乘搭]?#[去到往]?@`;
const MOST_LEGS = 20;

/** The clause of a mode, with the mode as # and each city as @. */
function outline(scan: Scan, hit: Span, cities: Span[]): string {
  const { start, end } = scan.clause(hit);
  const marks = [{ ...hit, mark: "#" }, ...cities.map((city) => ({ ...city, mark: "@" }))];
  return marks
    .sort((a, b) => b.start - a.start)
    .reduce(
      (text, span) => text.slice(0, span.start - start) + span.mark + text.slice(span.end - start),
      scan.text.slice(start, end),
    )
    .trim();
}

type Leg = Omit<NonNullable<Request["legModes"]>[number], "mode">;

/** The legs that a mode is said of, which may be none that Caravan plans. Undefined where it is said of the whole trip. */
function legsOf(scan: Scan, hit: Said<IntercityMode>, { origin, stops, mentions, region }: Route): Leg[] | undefined {
  const cities = mentions.filter((city) => scan.clause(city) === scan.clause(hit));
  const said = outline(scan, hit, cities);
  const names = [origin, ...stops, origin].map((city) => city?.name);
  const leg = (from?: string, to?: string, oneWay?: true) =>
    from && to ? [{ from, to, ...(oneWay && { oneWay }) }] : [];
  const cityIn = (pattern: RegExp) => {
    const match = pattern.exec(said);
    const at = match ? said.slice(0, match.index).split("@").length - 1 : cities.length;
    return cities.slice(at).map(({ name }) => name);
  };
  if (EVERY_LEG.test(said) && !(hit.mode === "flight" && stops.length > 1 && /round|往返|来回/.test(said)))
    return undefined;
  if (WAY_BACK.test(said)) return leg(names.at(-2), origin?.name, true);
  if (WAY_OUT.test(said) || THEN_BACK.test(scan.after(hit))) return leg(origin?.name, names[1], true);
  if (stops.length < 2 && !(region && hit.mode === "flight")) return undefined;
  if (BETWEEN_STOPS.test(said) && cities.length !== 2)
    return origin && stops.flatMap((from, at) => stops.slice(at + 1).flatMap((to) => leg(from.name, to.name)));
  const [[a, b], [from], [to]] = [cityIn(A_PAIR), cityIn(FROM_THERE), cityIn(TO_THERE)];
  const isAlone = hit.mode === "flight" || cities.length <= 2;
  if (a && isAlone) return a === origin?.name && hit.mode === "flight" ? [{ from: a }] : leg(a, b);
  if (from && isAlone) return from === origin?.name ? [{ from }] : leg(from, names[names.indexOf(from) + 1]);
  if (to && (isAlone || /then|再|然后/.test(said))) return leg(names[names.indexOf(to, 1) - 1], to);
  // Whoever flies to a tour of several cities does not mean to fly between them.
  if (hit.mode === "flight") return origin ? [{ from: origin.name }] : [];
  return undefined;
}

const SLEEPER = re`\b(?:sleepers?(?<!(?:light|heavy|late|bad|good|poor) sleepers?)(?: trains?)?|(?:over)?night trains?)\b(?! (?:bus|sofa))|[硬软]卧|卧铺(?:火车)?|夜[间班]?(?:火车|列车)`;

/** "No night trains" refuses no other train, and one sleeper on a long tour says nothing of its other legs. */
export function takeSleeper(scan: Scan, cities = 1): boolean | undefined {
  const [hit] = scan.find(SLEEPER);
  if (!hit) return undefined;
  const isWanted = !isRefused(scan, hit);
  if (!isWanted || cities > 2) scan.mask(hit);
  return isWanted;
}

export function takeTransport(scan: Scan, route: Route): Request {
  const sleeper = takeSleeper(scan, route.stops.length);
  const said = takeModes(scan, INTERCITY).map((hit) => ({
    ...hit,
    legs: hit.refused ? undefined : legsOf(scan, hit, route),
  }));
  const intercity = allowedBy(
    said.filter(({ legs }) => !legs),
    IntercityMode.options,
  );
  const local = allowedBy(takeModes(scan, LOCAL), Object.keys(LOCAL) as LocalMode[]);
  const driving = local.wanted.includes("car");
  const around = local.allowed?.filter((mode) => mode !== "car" || driving);
  const tooFarToWalk = local.wanted.length === 0 && around && !around.includes("walk");
  if (tooFarToWalk)
    scan.doubts.push(...scan.clauses.filter((clause) => LOCAL.walk.test(scan.text.slice(clause.start, clause.end))));
  return {
    sleeper,
    intercity: intercity.allowed,
    legModes: said.flatMap(({ legs = [], mode }) => legs.map((leg) => ({ ...leg, mode }))).slice(0, MOST_LEGS),
    local: around && !tooFarToWalk ? [...new Set([...around, "walk" as const])] : undefined,
  };
}
