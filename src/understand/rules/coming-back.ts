import { distanceKm } from "../../trip/geo.ts";
import { IN_AND_OUT } from "./gateways.ts";
import { between, nameOf, type Placed } from "./place-roles.ts";
import { re, type Scan } from "./scan.ts";

const HUB_KM = 300;
/** What joins two stops of a list, where "to" would make the first one home. */
const NEXT_IN_LIST = re`^(?:,| ?(?:,? ?(?:and )?then|,? and|[、和+])|,?(?:再|然后)去?)$`;
const CHAINED = re`^,? ?(?:>|(?:and )?then|再去?|然后去?)$`;
const STAYS_LEAD = re`\b(?:nights?|days?|start\w*|begin\w*|land\w*|arriv\w+) in$|\binto$|[先去]$`;
const STAYS_TRAIL = re`^(?:for (?:\w+ ){0,3}(?:nights?|days?|evening)\b|\(?\d\d? ?(?:nights?|days?)|to (?:fly|catch)|for (?:the|our|my) flight|again\b|[住玩待呆]|\d\d?[天晚])`;
const A_STAY_AGAIN = re`\b(?:nights?|days|day back)(?: back)? in$|\b(?:end|finish)\w*(?: up)?(?: back)? in$|最后一?[晚天]?住在?$`;

/**
 * The mention by which a trip comes back to a city that it has stayed in: "Tokyo, Kyoto, back to Tokyo for the last
 * night". "London to Paris and back to London" only comes home.
 */
export function findReturn(scan: Scan, placed: Placed[]): Placed | undefined {
  const cities = placed.filter(({ role, region }) => !region && role !== "refused" && role !== "outing");
  return cities.findLast((again, at) => {
    const firstAt = cities.findIndex((other) => nameOf(other) === nameOf(again));
    const [first, second, previous] = [cities[firstAt], cities[firstAt + 1], cities[at - 1]];
    if (!first || !second || !previous || firstAt >= at - 1 || first.role !== "destination") return false;
    if (nameOf(previous) === nameOf(again)) return false;
    const link = between(scan, first, second);
    const isStay = NEXT_IN_LIST.test(link) || STAYS_LEAD.test(scan.lead(first)) || STAYS_TRAIL.test(scan.trail(first));
    if (again.role === "home") return isStay || STAYS_TRAIL.test(scan.trail(again));
    if (again.role !== "destination") return false;
    const isNamedOnce = (city: Placed) => cities.filter((other) => nameOf(other) === nameOf(city)).length === 1;
    // "Rome and Florence: 3 nights in Rome, 2 nights in Florence" names every city twice.
    if (!cities.slice(firstAt + 1, at).every(isNamedOnce)) return false;
    const isChain = CHAINED.test(between(scan, previous, again)) && (isStay || CHAINED.test(link));
    const isLastOfAll = /\b(?:last|final|back|then|one more)\b|最后/.test(scan.lead(again));
    return isChain || (isLastOfAll && A_STAY_AGAIN.test(scan.lead(again)));
  });
}

/** The city of "fly in and out of Rome". One far from the others is where the traveller lives. */
export function findHub(scan: Scan, placed: Placed[]): Placed | undefined {
  const isOnTheTrip = (mention: Placed) => {
    const [hub] = mention.cities;
    const goals = placed.flatMap((other) => (other !== mention && other.role === "destination" ? other.cities : []));
    return hub && goals.some((goal) => goal.country === hub.country && distanceKm(goal, hub) < HUB_KM);
  };
  return placed.find(
    (mention) => IN_AND_OUT.test(`${scan.lead(mention)} #${scan.trail(mention)}`) && isOnTheTrip(mention),
  );
}
