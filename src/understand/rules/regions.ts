import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { countryName } from "../../world/gazetteer/areas.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import type { PlaceMention } from "./place-mentions.ts";
import { between, nameOf } from "./place-roles.ts";
import { re, type Scan, type Span } from "./scan.ts";

export const MOST_REGIONS = 4;
const REGION_KM = 120;

/** "Kyoto, Japan" adds nothing to Kyoto, but the Algarve of "Lisbon and the Algarve" must not be lost in silence. */
export function isFurtherStop(
  scan: Scan,
  mention: PlaceMention,
  stops: { city?: City }[],
  gazetteer: Gazetteer,
): boolean {
  const { country, bases = [] } = gazetteer.region(mention.region ?? "") ?? {};
  const cities = stops.flatMap(({ city }) => city ?? []);
  if (cities.some((city) => bases.some((base) => distanceKm(base, city) < REGION_KM))) return false;
  const isAdded = /(?:\band|\bthen|[&+和再])(?: the|去)?$/.test(scan.lead(mention));
  return isAdded || (country !== undefined && cities.every((city) => city.country !== country));
}

/** "The ring road in Iceland" is about the road. Of "Spain and Portugal" the second is a wish, which a route may leave out. */
export function regionMeant(scan: Scan, regions: PlaceMention[], gazetteer: Gazetteer) {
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
const INCLUDING = re`\b(?:including|incl\.?|(?:must|to|should) include|some|a bit of|partly)(?: the)?$|包[括含]$`;

/** "Italy, including Amalfi" and "Monterey to LA down Highway 1" ask for a route through the region, by way of those places. */
export function tourOf(scan: Scan, goals: PlaceMention[], origin: PlaceMention | undefined, gazetteer: Gazetteer) {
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
