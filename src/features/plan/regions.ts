import type { Details } from "../../actions/details.ts";

import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import type { City } from "../../trip/city.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { formatMonth } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { planningWords } from "../../wording/planning.ts";
import { countryName } from "../../world/gazetteer/areas.ts";
import type { Region } from "../../world/gazetteer/gazetteer.ts";
import { type Hindrance, hindranceTo, type RouteOffer, routesThrough } from "../../world/routes.ts";
import type { PlanningContext } from "./context.ts";
import { type NamedPlace, namedPlaces } from "./named-places.ts";
import { offerKnownCities } from "./setbacks.ts";
import { destinationWords } from "./wording.ts";

const MOST_BASES = 5;

type Known = Pick<PlanningContext, "gazetteer" | "sources" | "isOffline">;

/** "Iceland by car" is about getting around, where no road leads there from home. */
function drivenThere({ gazetteer }: Known, details: Details, base: City | undefined): Details {
  const home = details.origin ? gazetteer.find(details.origin) : undefined;
  if (details.intercity?.join() !== "car" || (home && home.landmass === base?.landmass)) return details;
  return { ...without(details, "intercity"), local: details.local ?? ["walk", "car"] };
}

function routeText({ stops, request, leftOut, unknown }: RouteOffer, named: NamedPlace[], language: Language): string {
  const words = destinationWords[language];
  const stays = stops.map(({ city, nights }) => `${nameIn(city, language)} ${itineraryWords[language].nights(nights)}`);
  const missed = named.filter(({ base }) => leftOut.includes(base)).map(({ label }) => label);
  missed.push(...unknown.map((city) => nameIn(city, language)).filter((name) => !missed.includes(name)));
  const notes = [
    ...(request.legModes?.some(({ mode }) => mode === "car") ? [words.byCar] : []),
    ...(missed.length > 0 ? [words.leavesOut(missed)] : []),
  ];
  return [stays.join(" → "), ...notes].join(" · ");
}

function hindranceText(hindrance: Hindrance, region: Region, language: Language): string {
  const words = destinationWords[language];
  const name = nameIn(region, language);
  if ("unknown" in hindrance)
    return words.unknownStops(
      name,
      hindrance.unknown.map((city) => nameIn(city, language)),
    );
  return "month" in hindrance
    ? words.routeOutOfSeason(name, formatMonth(hindrance.month, language))
    : words.routeTooLong(name, hindrance.fewestDays);
}

/** For a road that does not fit, its country's routes that keep to a part of it. */
function partsOf({ gazetteer }: Known, region: Region): Region {
  const whole = region.country ? gazetteer.region(countryName(region.country, "en")) : undefined;
  const onIt = new Set(region.usualRoutes.flatMap(({ stops }) => stops.map(({ city }) => city.name)));
  const usualRoutes = whole?.usualRoutes.filter(({ stops }) => stops.every(({ city }) => onIt.has(city.name))) ?? [];
  return { ...region, usualRoutes };
}

/** The routes and the single bases that fit a request for a region, and what else the request holds. */
export async function waysThrough(known: Known, asked: Details, region: Region, language: Language) {
  const inAtlas = new Set(known.sources.atlasCities().map(({ name }) => name));
  const canPlan = ({ name }: City) => !known.isOffline() || inAtlas.has(name);
  const named = await namedPlaces(known, region, asked, language);
  const include = asked.include?.filter((wish) => !named.some((place) => place.wish === wish));
  const there = drivenThere(known, asked, region.bases[0]);
  const details = without({ ...there, include: include?.length ? include : undefined });
  const through = (area: Region) =>
    routesThrough(area, { ...details, destinations: named.map(({ base }) => base) }, canPlan);
  const usual = through(region);
  const routes = usual.length > 0 ? usual : through(partsOf(known, region));
  const hindrance = usual.length > 0 ? undefined : hindranceTo(region, details, canPlan);
  const bases = region.bases.filter(canPlan).slice(0, MOST_BASES);
  const unrouted = named.filter(
    ({ base, wish }) => wish && routes.length === 0 && !bases.some(({ name }) => name === base),
  );
  return {
    details,
    caveats: [
      ...(hindrance ? [hindranceText(hindrance, region, language)] : []),
      ...(unrouted.length > 0 ? [destinationWords[language].leavesOut(unrouted.map(({ label }) => label))] : []),
    ],
    bases,
    routes: routes.map((route) => ({ ...route, text: routeText(route, named, language) })),
  };
}

/** A country is not a place to stay, so its usual routes and bases are offered, each one press from a plan. */
export async function offerRegion(context: PlanningContext, turn: Turn, asked: Details, region: Region): Promise<void> {
  const { language } = turn;
  const words = destinationWords[language];
  const { details, caveats, bases, routes } = await waysThrough(context, asked, region, language);
  const [first] = region.bases;
  if (first && bases.length === 0) {
    const { noData, knownCities } = planningWords[language];
    const message = `${noData(nameIn(region, language))}\n${knownCities(context.sources.atlasCities().length)}`;
    return offerKnownCities(context, turn, without(asked, "region"), { city: first.name, message });
  }

  const label = (cities: City[]) => cities.map((city) => nameIn(city, language)).join(" → ");
  const answers = [
    ...routes.map(({ stops, request }) => ({ label: label(stops.map(({ city }) => city)), says: request })),
    ...bases.map((city) => ({
      label: label([city]),
      says: { destinations: [...(details.destinations ?? []), city.name] },
    })),
  ];
  const lead = [...caveats, routes.length > 0 ? words.routeOrBase : words.whichBase, ...routes.map(({ text }) => text)];
  const pitches = bases.flatMap((city) => {
    const pitch = city.pitch?.[language];
    return pitch ? [[{ bold: nameIn(city, language) }, ` · ${pitch}`]] : [];
  });
  return pose(
    turn,
    { type: "plan", details: without(details, "asks", "choices") },
    { about: "destination", title: nameIn(region, language), lines: [...lead, ...pitches], answers, standing: true },
  );
}
