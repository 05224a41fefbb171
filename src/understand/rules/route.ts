import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameKey } from "../../world/fold.ts";
import { countryName } from "../../world/gazetteer/areas.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { landmarks } from "../../world/gazetteer/landmarks.ts";
import { namesLayover } from "./bookings.ts";
import { RELATION } from "./companions.ts";
import { findPlaceMentions, type PlaceMention } from "./place-mentions.ts";
import { re, type Scan, type Span } from "./scan.ts";
import { CORRECTION, isWithdrawn } from "./second-thoughts.ts";

/** A lesser place this near a destination is one of its districts or sights. */
const DISTRICT_KM = 30;
/** A small town this near the first city, and named as a wish, is one of its sights: 成都4天，想去都江堰. */
const SIDE_TRIP_KM = 80;
const SMALL_TOWN = 50_000;
const WISHED = re`(?<![再后还])(?:[想要必]去|想看|游览|参观|打卡|包[括含])|\b(?:must|want to) see\b`;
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
const OPEN_JAW = re`\binto \w+(?: \w+)?,? (?:and )?(?:fly\w* )?out of $|\b(?:fly\w*|flight|train|head\w*|com\w+) (?:home|back) (?:from|out of) $`;
/** Where a relative lives is not where the writer sets out from. */
const THEIR_CITY = re`\b(?:my|our) (?:\w+ )?${RELATION}(?:'s| is| are| lives?| works?| studies)(?: (?:living|studying|working|based))? (?:in|from)$(?<!\band .*)|老家[是在]?$|^我?的?${RELATION}在$`;
const LEAVES = re`^(?:市|[这那][边里儿])?(?:出发|过去|过来|起飞|周边|走(?![走一])|直飞|动身|启程|-based| based)|^(?:is home|based)\b`;
const DROPPED = re`^(?:的?太[贵远冷热挤]|人太多|(?:已经|上次|去年|之前|刚)?去过(?=$|[了啦的好很一两几三就不])|就?不去|去不[了成]|就?算了|玩腻|(?:is|was|'s) (?:too|out|off|cancell?ed)\b|fell through|last (?:year|time|summer|month))`;
const BEEN_THERE = re`\b(?:been to|done|did|seen|went to)\b|去过`;
/** A city that is only passed through, or is somebody else's. */
const ASIDE_LEAD = re`\b(?:(?:layover|connection|connecting|chang\w+ (?:planes|trains)|transfer|transit) (?:in|at|through)|transiting|(?:my|our|a) ${RELATION} (?:from|in|who lives in)|(?:change|changed|switch\w*|swap\w*|replace)(?: from)?|was going to|was in|visited)$`;
const ASIDE_TRAIL = re`^(?:转机|过关|中转|换乘|的${RELATION}(?:推荐|说))`;
const TOWARDS = re`^(?:[ ,]*(?:to|2)|(?:[^再然后天晚日接顺转,]{0,10}(?:到|去|回|飞往?|至|前往|开往)))$`;
const GOES_ELSEWHERE = re`\b(?:(?:some|any)where(?! to (?:eat|stay)| for)|where(?: \w+){1,3} (?:go|travel|head)\b(?! for)|get ?away|surprise)|去哪(?![家吃]|[里儿]吃)|周边|找个|近一?点|\b(?:closer|nearer)\b`;
const IN_MUST_SEES = re`\bmust[ -]see (?:[^.;!?]*(?:,|and) )?$`;
const NEXT_STOP = re`^,? ?(?:>|\+|(?:and )?then|[、和加]|(?:再|然后)去?)$`;
const ARROW = /^ ?(?:>|-+) ?$/;
const EITHER = re`^好?[,?]? ?(?:maybe|perhaps|or(?: (?:maybe|perhaps|possibly|even|else|to|in))*|versus|/|vs\.?|或者?是?|还是)去? ?$`;
/** With these words, two cities joined by "and" are still a choice. */
const UNDECIDED = re`\b(?:torn|decid\w+|choos\w+|choice|pick|toss[ -]up|debating) between\b|\bone of (?:the two|them|these)\b|[二三]选一|选一个|挑一个|纠结|哪个(?:好|更)`;
const BEGINS_IN = re`\b(?:start|begin)\w*(?: off)? in$|\bafter$|先[去到]$`;
const ENDS_IN = re`\b(?:end|finish)\w*(?: up)? in$|最后[去到]$`;
const IN_ORDER = re`\b(?:then|first(?! (?:time|trip|visit|week|class|holiday))|after that|followed by|(?:end|finish|start|begin)\w* in)\b|>|先|再|然后|最后`;

/** A name that no list holds, which a geocoder may yet know. */
const UNKNOWN_CITY = re`(?<=\b(?:days?|nights?|weekend|week) in |\b(?:trip|going|travel|travelling|traveling|itinerary|weather) (?:to|for|in) )(?!The\b)\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}+){0,2}|
  (?<=去|^)(?!.{0,5}(?:哪|那|这|什么|个|地方|海边|山里|国外|国内|周边|附近|外面|外地|一起|我|你|想|出|多|少|再|只|就|好|要|能|可))(?!去)[\u4e00-\u9fff]{2,6}?(?=玩[\d一两二三四五六七八九十]|旅[游行]|[\d一两二三四五六七八九十]+日游)`;
const UNKNOWN_CITY_AS_SHOWN = new RegExp(UNKNOWN_CITY, "u");

/** 想去婺源 names a town only in a message that sets out a trip; by itself it may as well name a sight. */
const GOES_TO = /(?<=去)(?!.{0,3}[哪那这什个玩看吃逛边的了山])[\u4e00-\u9fff]{2,4}?(?=$|[ ,。!▪]|需?要)/;

const UNKNOWN_ORIGIN =
  /(?<=(?:^|, |\p{Lu}\p{Ll}+ |\b(?:days|nights|fly|flying|coming|leaving|driving|travell?ing|am|are|trains?|flights?) |'m |'re )[Ff]rom )(?!The\b)\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}+){0,2}|(?<=从)(?![家这那哪酒机])[\u4e00-\u9fff]{2,5}?(?=出发)/u;

export interface Route {
  origin?: { name: string; city?: City };
  ruledOut: string[];
  stops: (Span & { name: string; city?: City })[];
  /** Every mention of the origin or a stop, in the order written. */
  mentions: (Span & { name: string })[];
  /** Day trips, which are wishes rather than stops. */
  outings: Span[];
  /** Towns near a stop that were seen on an earlier visit. */
  seen: string[];
  region?: string;
  choices?: string[];
  originChoices?: string[];
  fixedOrder?: boolean;
}

type Placed = PlaceMention & { role: Role };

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

const between = (scan: Scan, a: Span, b: Span) =>
  b.start - a.end > 20 ? "…" : scan.text.slice(a.end, b.start).trimEnd();
const nameOf = ({ cities, region }: PlaceMention) => region ?? cities[0]?.name ?? "";

const isNear = ({ cities: [a] }: PlaceMention, { cities: [b] }: PlaceMention) =>
  a && b && a.name !== b.name && distanceKm(a, b) < SIDE_TRIP_KM;

const settled = ({ start, end, cities: [city, rival] }: PlaceMention) =>
  city && !rival ? { start, end, name: city.name, city } : undefined;

function takeUnknown(scan: Scan, gazetteer: Gazetteer, match: RegExpExecArray | null) {
  const span = match && { start: match.index, end: match.index + match[0].length };
  if (!span || scan.rest.slice(span.start, span.end).includes("▪")) return undefined;
  scan.mask(span);
  const [city] = gazetteer.misspelt(nameKey(scan.quote(span)))?.cities ?? [];
  return { ...span, name: city?.name ?? scan.quote(span), city };
}

const BEFORE_A_TRIP = /[\u4e00-\u9fff]{2,4}(?= ?(?:[\d一两三四五六七八九十]+[天日]|玩|旅[游行]|[攻功]略|天气))/;

/** 哈尔宾4天: the wrong character for the right sound, where only a city could stand. */
function takeHomophone(scan: Scan, gazetteer: Gazetteer) {
  const match = BEFORE_A_TRIP.exec(scan.text);
  const end = match ? match.index + match[0].length : 0;
  for (let start = match?.index ?? end; start < end - 1; start++) {
    const [city] = gazetteer.misspelt(scan.rest.slice(start, end))?.cities ?? [];
    if (!city) continue;
    scan.mask({ start, end });
    return { start, end, name: city.name, city };
  }
  return undefined;
}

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

function originAmong(scan: Scan, placed: Placed[], isTicket: boolean): Placed | undefined {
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

const MOST_REGIONS = 4;
const REGION_KM = 120;

/** "Kyoto, Japan" adds nothing to Kyoto, but the Algarve of "Lisbon and the Algarve" must not be lost in silence. */
function isFurtherStop(scan: Scan, mention: PlaceMention, { stops }: Route, gazetteer: Gazetteer): boolean {
  const { country, bases = [] } = gazetteer.region(mention.region ?? "") ?? {};
  const cities = stops.flatMap(({ city }) => city ?? []);
  if (cities.some((city) => bases.some((base) => distanceKm(base, city) < REGION_KM))) return false;
  const isAdded = /(?:\band|\bthen|[&+和再])(?: the|去)?$/.test(scan.lead(mention));
  return isAdded || (country !== undefined && cities.every((city) => city.country !== country));
}

/** "The ring road in Iceland" is about the road. Of "Spain and Portugal" the second is a wish, which a route may leave out. */
function regionMeant(scan: Scan, regions: PlaceMention[], gazetteer: Gazetteer) {
  const distinct = regions.filter((one, at) => regions.findIndex(({ region }) => region === one.region) === at);
  const countryOf = ({ region = "" }: PlaceMention) => {
    const code = gazetteer.region(region)?.country;
    return code && gazetteer.region(countryName(code, "en"))?.name;
  };
  const [first, second] = distinct;
  const isPart =
    distinct.length === 2 &&
    first &&
    second &&
    first.region === countryOf(second) &&
    !/\band\b|[和加]/.test(between(scan, first, second));
  const chief = isPart ? second : first;
  const others = distinct.filter((one) => chief && one !== chief && one.region !== countryOf(chief));
  return { chief, others: others.slice(0, MOST_REGIONS).map(({ start, end }) => ({ start, end })) };
}

const ALONG = re`\b(?:down|up|along|via|on|taking|driving)(?: the)?$|(?:沿着?|走|自驾)$`;
const WAY_IN = re`\b(?:(?:fly\w*|flights?|land\w*|arriv\w+) (?:in ?to|in|at|to)|(?:start|begin)\w* in)$|(?:飞到?|落地)$`;
const GATEWAY = re`${WAY_IN.source}|\b(?:(?:end|finish)\w* in|out of|(?:home|back) from)$`;
/** As in "Tokyo, Japan". */
const isBeside = (city: Span, region: Span) => region.start > city.end && region.start - city.end <= 4;
const INCLUDING = re`\b(?:including|incl\.?|(?:must|to|should) include)(?: the)?$|包[括含]$`;

/** "Italy, including Amalfi" and "Monterey to LA down Highway 1" ask for a route through the region, by way of those places. */
function tourOf(scan: Scan, goals: PlaceMention[], origin: PlaceMention | undefined, gazetteer: Gazetteer) {
  const whole = goals.find(({ region }) => region);
  const region = gazetteer.region(whole?.region ?? "");
  if (!whole || !region?.usualRoutes.length) return undefined;
  const others = goals.filter((goal) => goal !== whole);
  const isOnIt = (mention: PlaceMention) =>
    region.usualRoutes.some(({ stops }) => stops.some(({ city }) => city.name === nameOf(mention)));
  const isRoad = region.usualRoutes.every(({ isDriven }) => isDriven) && ALONG.test(scan.lead(whole));
  const isListed = goals[0] === whole && others[0] && INCLUDING.test(scan.lead(others[0]));
  // Whoever has two weeks for Japan and flies into Tokyo does not mean to stay there.
  const isGateway =
    others.length > 0 &&
    others.every((goal) => isOnIt(goal) && GATEWAY.test(scan.lead(goal)) && !isBeside(goal, whole));
  if (!isListed && !isGateway && !(isRoad && others.every(isOnIt))) return undefined;
  const startsOnIt = isRoad && origin !== undefined && isOnIt(origin);
  const entersAtFirst = isGateway && others.slice(0, 1).some((goal) => WAY_IN.test(scan.lead(goal)));
  return { region: region.name, startsOnIt, entersAtFirst, places: startsOnIt ? [origin, ...others] : others };
}

const STAYS_AT = re`\b(?:days|nights|weeks?|weekend|trip) (?:at|in|to|around|near)(?: the)?$`;
const ZH_STAYS = re`^(?:[玩待住]?[2-9两三四五六七八九十][天日晚]|旅[游行])`;

/** "3 days at Mt Fuji": the towns where people stay for it. */
function landmarkStay(scan: Scan, gazetteer: Gazetteer) {
  for (const { names, bases } of landmarks()) {
    for (const name of names) {
      const start = scan.text.indexOf(name);
      const span = { start, end: start + name.length };
      if (start < 0 || /^[a-z]/.test(scan.after(span))) continue;
      if (STAYS_AT.test(scan.lead(span)) || ZH_STAYS.test(scan.after(span)))
        return { span, cities: bases.flatMap((base) => gazetteer.find(base) ?? []) };
    }
  }
  return undefined;
}

export function takeRoute(
  scan: Scan,
  gazetteer: Gazetteer,
  { isTicket, isTrip, isReturn }: { isTicket: boolean; isTrip: boolean; isReturn: boolean },
): Route {
  const mentions = findPlaceMentions(
    scan,
    gazetteer,
    (span) => /destination/i.test(roleOf(scan, span, isTicket)) && !isAside(scan, span) && !isWithdrawn(scan, span),
  );
  const placed: Placed[] = mentions
    .filter(({ embedded }) => !embedded)
    .map((mention) => ({ ...mention, role: roleOf(scan, mention, isTicket) }));
  placed.forEach((mention, at) => {
    const previous = placed[at - 1];
    narrow(mention, placed);
    if (!previous || mention.role !== "destination") return;
    if (previous.role === "destination" && IN_MUST_SEES.test(scan.before(mention))) mention.role = "outing";
    else if (previous.role === "refused" && goesOnRefusing(scan, previous, mention)) mention.role = "refused";
  });
  dropAsides(scan, placed);
  // Whoever has "been to Beijing", lists its sights and names no other city is going back.
  const visited = placed.find(({ role }) => role === "refused");
  const goesBack =
    isReturn ||
    (isTrip && visited && BEEN_THERE.test(scan.lead(visited)) && /\b(?:skip|again|this time)\b/.test(scan.text));
  if (goesBack && visited && !placed.some(({ role }) => role === "destination") && !GOES_ELSEWHERE.test(scan.text))
    visited.role = "destination";

  const origin = originAmong(scan, placed, isTicket);
  const labelled = placed.some(({ role }) => role === "labelledDestination");
  const mayBeGoal = ({ role }: Placed) => (labelled ? role !== "origin" : true) && /destination|here|home/i.test(role);
  const away = (mention: PlaceMention) => !origin || nameOf(mention) !== nameOf(origin);
  let goals: PlaceMention[] = placed.filter((mention) => mayBeGoal(mention) && away(mention));
  if (!goals.some(({ region }) => !region)) {
    const implied = mentions.filter(
      (mention) => mention.embedded && mention.standing === "famous" && !mention.region && away(mention),
    );
    if (implied.length > 0) goals = implied;
  }
  const isNextStop = (mention: PlaceMention) =>
    goals.some(
      (goal) => goal.end <= mention.start && NEXT_STOP.test(between(scan, goal, mention)) && goal.standing === "famous",
    );
  const isDistrict = (mention: PlaceMention) =>
    !mention.standing.startsWith("famous") &&
    !(mention.standing === "major" && isNextStop(mention)) &&
    goals.some(
      ({ cities: [city], standing }) =>
        standing.startsWith("famous") && city && mention.cities.some((own) => distanceKm(own, city) < DISTRICT_KM),
    );
  const isSideTrip = (mention: PlaceMention) => {
    const [[base], [town]] = [goals[0]?.cities ?? [], mention.cities];
    const isSmall = town && mention !== goals[0] && (town.population ?? 0) < SMALL_TOWN;
    return base && isSmall && distanceKm(base, town) < SIDE_TRIP_KM && WISHED.test(scan.lead(mention));
  };
  const districts = isTicket ? [] : goals.filter((goal) => isDistrict(goal) || isSideTrip(goal));
  const outings = placed.filter(({ role }) => role === "outing");
  for (const mention of placed) if (!districts.includes(mention)) scan.mask(mention);

  const inCities = goals.filter((mention) => !mention.region && !districts.includes(mention));
  const unique = [...new Map(inCities.toReversed().map((goal) => [nameOf(goal), goal])).values()].sort(
    (a, b) => a.start - b.start,
  );
  const shared = unique.find(({ cities }) => cities.length > 1);
  const either = goals.filter((goal, at) =>
    [goals[at - 1], goals[at + 1]].some(
      (other, side) => other && EITHER.test(side ? between(scan, goal, other) : between(scan, other, goal)),
    ),
  );
  const names = (cities: City[]) => cities.slice(0, 5).map(({ name }) => name);
  const route: Route = {
    origin: origin ? settled(origin) : takeUnknown(scan, gazetteer, UNKNOWN_ORIGIN.exec(scan.shown)),
    ruledOut: placed.filter(({ role, region }) => role === "refused" && !region).map(nameOf),
    originChoices: origin && origin.cities.length > 1 ? names(origin.cities) : undefined,
    outings: outings.map(({ start, end }) => ({ start, end })),
    seen: placed
      .filter(
        (one) =>
          one.role === "refused" && BEEN_THERE.test(scan.around(one)) && unique.some((goal) => isNear(goal, one)),
      )
      .map((one) => scan.quote(one)),
    stops: [],
    mentions: placed
      .filter((one) => !away(one) || inCities.some((goal) => nameOf(goal) === nameOf(one)))
      .flatMap((one) => settled(one) ?? []),
  };
  const tour = tourOf(scan, goals, origin, gazetteer);
  if (tour) {
    const places = tour.places.map(({ start, end }) => ({ start, end }));
    const home = tour.startsOnIt ? undefined : route.origin;
    return {
      ...route,
      origin: home,
      region: tour.region,
      fixedOrder: tour.entersAtFirst || undefined,
      outings: [...places, ...route.outings],
      mentions: [],
    };
  }
  // Three cities between slashes are a route.
  const isChoice =
    either.length > 1 &&
    (either.length === 2 || either.some((goal) => /^,? ?(?:or\b|vs\b|或|还是)/.test(scan.after(goal))));
  if (isChoice || (unique.length > 1 && UNDECIDED.test(scan.text)))
    return { ...route, choices: [...new Set(goals.map(nameOf))] };

  const turn = (goal: Span) => Number(ENDS_IN.test(scan.lead(goal))) - Number(BEGINS_IN.test(scan.lead(goal)));
  route.stops = unique.toSorted((a, b) => turn(a) - turn(b)).flatMap((goal) => settled(goal) ?? []);
  if (shared) return { ...route, choices: names(shared.cities) };
  const regions = goals.filter(({ region }) => region);
  if (route.stops.length > 0) {
    scan.doubts.push(
      ...regions.slice(0, MOST_REGIONS).filter((region) => isFurtherStop(scan, region, route, gazetteer)),
    );
    return { ...route, fixedOrder: (route.stops.length > 1 && IN_ORDER.test(scan.text)) || undefined };
  }
  const { chief, others } = regionMeant(scan, regions, gazetteer);
  if (chief) {
    const { name, bases = [], namesake } = gazetteer.region(chief.region ?? "") ?? {};
    const isShared = namesake && nameKey(scan.quote(chief)) === nameKey(name ?? "") && !/country/.test(scan.text);
    return isShared
      ? { ...route, choices: names([...bases.slice(0, 1), namesake]) }
      : { ...route, region: chief.region, outings: [...route.outings, ...others] };
  }
  const { span, cities = [] } = landmarkStay(scan, gazetteer) ?? {};
  if (span && cities[0]) {
    scan.mask(span);
    const there = { ...route, outings: [span, ...route.outings] };
    return cities[1]
      ? { ...there, choices: names(cities) }
      : { ...there, stops: [{ ...span, name: cities[0].name, city: cities[0] }] };
  }
  const unknown = UNKNOWN_CITY_AS_SHOWN.exec(scan.shown) ?? (isTrip ? GOES_TO.exec(scan.rest) : null);
  const stop = takeUnknown(scan, gazetteer, unknown) ?? takeHomophone(scan, gazetteer);
  return { ...route, stops: stop ? [stop] : [] };
}
