import { withoutRuns } from "../../fields.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { EDGES } from "../../trip/stations.ts";
import { nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { findHub, findReturn } from "./coming-back.ts";
import type { PlaceMention } from "./place-mentions.ts";
import { BEEN_THERE, between, nameOf, originAmong, type Placed, placesIn, type Setting } from "./place-roles.ts";
import { isFurtherStop, MOST_REGIONS, regionMeant, tourOf } from "./regions.ts";
import { byPosition, re, type Scan, type Span } from "./scan.ts";
import { landmarkStay, takeUnlistedOrigin, takeUnlistedStop } from "./unlisted-places.ts";

/** A lesser place this near a destination is one of its districts or sights. */
const DISTRICT_KM = 30;
const NOWHERE = -100;
/** A small town this near the first city, and named as a wish, is one of its sights: 成都4天，想去都江堰. */
const SIDE_TRIP_KM = 80;
const SMALL_TOWN = 50_000;
const WISHED = re`(?<![再后还])(?:[想要必]去|想看|游览|参观|打卡|包[括含])|\b(?:must|want to) see\b`;
/** Enough for a town that the atlas has as one of the first city's day trips. */
const DROPS_IN = re`^去$|\b(?:see|maybe)$`;
const DAY_THERE_LEAD = re`\b(?:(?:a|one) day (?:out |down |up |over )?(?:in|to|at)|(?:get|pop|head) (?:out|over) to)$|[一半]天去$`;
const DAY_THERE_TRAIL = re`^(?:for (?:a|the|half a) day|(?:\w+ )?day(?: trip)?\b(?! \d)|一日游|玩[一半]天|当天[往来]|有(?:时间|空)就去)`;
const NEXT_STOP = re`^,? ?(?:>|\+|(?:and )?then|[、和加]|(?:再|然后)去?)$`;
const EITHER = re`^好?[,?]? ?(?:maybe|perhaps|or(?: (?:maybe|perhaps|possibly|even|else|to|in))*|versus|/|vs\.?|或者?是?|还是)去? ?$`;
/** With these words, two cities joined by "and" are still a choice. */
const UNDECIDED = re`\b(?:torn|decid\w+|choos\w+|choice|pick|toss[ -]up|debating) between\b|\bone of (?:the two|them|these)\b|[二三]选一|选一个|挑一个|纠结|哪个(?:好|更)`;
const BEGINS_IN = re`\b(?:start|begin)\w*(?: off)? in$|\bafter$|先[去到]$`;
const ENDS_IN = re`\b(?:end|finish)\w*(?: up)? in$|最后[去到]$`;
/** The ways in and out of a trip that ends elsewhere than it began: "into Milan, out of Rome", 昆明进丽江出. */
const WAY_IN = re`\binto #|#进(?![去行出])`;
const WAY_OUT = re`\b(?:out of|(?:home|back) from) #|#出(?![发差门行游去来租海站])`;
const IN_ORDER = re`\b(?:then|first(?! (?:time|trip|visit|week|class|holiday))|after that|followed by|(?:end|finish|start|begin)\w* in)\b|>|先|再|然后|最后`;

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
  /** The airports or stations at which the trip begins and ends. */
  arrivesAt?: string;
  leavesFrom?: string;
}

const isNear = ({ cities: [a] }: PlaceMention, { cities: [b] }: PlaceMention) =>
  a && b && a.name !== b.name && distanceKm(a, b) < SIDE_TRIP_KM;

const settled = ({ start, end, cities: [city, rival] }: PlaceMention) =>
  city && !rival ? { start, end, name: city.name, city } : undefined;

/** The stops, from one that the way in serves to one that the way out serves, which may mean coming back to it. */
function betweenGateways(
  stops: Route["stops"],
  entries: string[] | undefined,
  exits: string[] | undefined,
  isOrdered: boolean,
): Route["stops"] {
  const first = stops.find(({ name }) => entries?.includes(name)) ?? (isOrdered ? stops[0] : undefined);
  const served = stops.filter(({ name }) => exits?.includes(name));
  const last = served.findLast((stop) => stop !== first) ?? served[0];
  const others = stops.filter((stop) => stop !== first && stop !== last);
  // The stay at the end has no words of its own, and so no days.
  const end = last && last === first ? { ...last, start: NOWHERE, end: NOWHERE } : last;
  return withoutRuns([first ?? [], others, end ?? []].flat(), ({ name }) => name);
}

const withReturn = (stops: Route["stops"], again: Route["stops"][number]): Route["stops"] =>
  withoutRuns([...stops, again].sort(byPosition), ({ name }) => name);

export function takeRoute(scan: Scan, gazetteer: Gazetteer, setting: Setting): Route {
  const { isTicket, isTrip } = setting;
  const { mentions, placed, gateways } = placesIn(scan, gazetteer, setting);
  const comesBack = isTicket ? undefined : findReturn(scan, placed);
  const hub = isTicket ? undefined : findHub(scan, placed);
  for (const mention of [comesBack, hub]) if (mention) mention.role = "destination";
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
  const [base] = goals[0]?.cities ?? [];
  const isADayTrip = (name: string) =>
    base && gazetteer.sightsOf(base).some(({ aliases }) => aliases?.map(nameKey).includes(nameKey(name)));
  const isATag = (name: string) => base && gazetteer.specialitiesOf(base).includes(nameKey(name));
  // Seville's Triana is no slip for Tirana, nor New York's Williamsburg the one in Virginia.
  const isInTown = (name: string) =>
    base &&
    gazetteer
      .sightsOf(base)
      .filter(({ dayTrip }) => !dayTrip)
      .some((sight) => [sight.name, ...(sight.aliases ?? [])].map(nameKey).includes(nameKey(name)));
  const isSideTrip = (mention: PlaceMention) => {
    if (mention.region) return isADayTrip(scan.quote(mention)) || isATag(scan.quote(mention));
    if (mention !== goals[0] && isInTown(scan.quote(mention))) return true;
    const [town] = mention.cities;
    const isSmall = town && mention !== goals[0] && (town.population ?? 0) < SMALL_TOWN;
    if (!base || !town || gazetteer.sightsOf(town).length > 0) return false;
    const lead = scan.lead(mention);
    const isClose = isSmall && distanceKm(base, town) < SIDE_TRIP_KM;
    const isForADay = DROPS_IN.test(lead) || DAY_THERE_LEAD.test(lead) || DAY_THERE_TRAIL.test(scan.trail(mention));
    return (isClose && WISHED.test(lead)) || (isADayTrip(town.name) && (WISHED.test(lead) || isForADay));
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
  const [wayIn, wayOut] = EDGES.map((end) => gateways.find(({ ends }) => ends.includes(end)));
  const route: Route = {
    arrivesAt: wayIn?.station,
    leavesFrom: wayOut?.station,
    origin: origin ? settled(origin) : takeUnlistedOrigin(scan, gazetteer),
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

  const [entry, exit] = [WAY_IN, WAY_OUT].map((way) =>
    inCities.find((goal) => way.test(`${scan.lead(goal)} #${scan.trail(goal)}`)),
  );
  const gates = entry && exit && nameOf(entry) !== nameOf(exit) ? [entry, exit].map(nameOf) : [];
  const turn = (goal: PlaceMention) =>
    gates.length > 0
      ? Number(nameOf(goal) === gates[1]) - Number(nameOf(goal) === gates[0])
      : Number(ENDS_IN.test(scan.lead(goal))) - Number(BEGINS_IN.test(scan.lead(goal)));
  route.stops = unique.toSorted((a, b) => turn(a) - turn(b)).flatMap((goal) => settled(goal) ?? []);
  const sameWay = hub ?? (entry && exit && gates.length === 0 ? entry : undefined);
  const [entries, exits] = sameWay ? [[nameOf(sameWay)], [nameOf(sameWay)]] : [wayIn?.cities, wayOut?.cities];
  const isOrdered = gates.length > 0 || IN_ORDER.test(scan.text);
  const again = comesBack && route.stops.some(({ name }) => name === nameOf(comesBack)) && settled(comesBack);
  route.stops = again
    ? withReturn(
        unique.flatMap((goal) => settled(goal) ?? []),
        again,
      )
    : betweenGateways(route.stops, entries, exits, isOrdered);
  if (shared) return { ...route, choices: names(shared.cities) };
  const regions = goals.filter(({ region }) => region);
  if (route.stops.length > 0) {
    scan.doubts.push(
      ...regions.slice(0, MOST_REGIONS).filter((region) => isFurtherStop(scan, region, route.stops, gazetteer)),
    );
    return { ...route, fixedOrder: (route.stops.length > 1 && isOrdered) || undefined };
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
  const stop = takeUnlistedStop(scan, gazetteer, isTrip);
  return { ...route, stops: stop ? [stop] : [] };
}
