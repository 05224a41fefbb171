import type { Details } from "../../actions/details.ts";
import type { Line } from "../../chat/card.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import type { City } from "../../trip/city.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { planningWords } from "../../wording/planning.ts";
import type { Region } from "../../world/gazetteer/gazetteer.ts";
import { type RouteOffer, routesThrough } from "../../world/routes.ts";
import type { PlanningContext } from "./context.ts";
import { type NamedPlace, namedPlaces } from "./named-places.ts";
import { offerKnownCities } from "./setbacks.ts";
import { destinationWords } from "./wording.ts";

const MOST_BASES = 5;

/** "Iceland by car" is about getting around, where no road leads there from home. */
function drivenThere({ gazetteer }: PlanningContext, details: Details, base: City | undefined): Details {
  const home = details.origin ? gazetteer.find(details.origin) : undefined;
  if (details.intercity?.join() !== "car" || (home && home.landmass === base?.landmass)) return details;
  return { ...without(details, "intercity"), local: details.local ?? ["walk", "car"] };
}

function routeLine({ stops, request, leftOut }: RouteOffer, named: NamedPlace[], language: Language): Line {
  const words = destinationWords[language];
  const stays = stops.map(({ city, nights }) => `${nameIn(city, language)} ${itineraryWords[language].nights(nights)}`);
  const missed = named.filter(({ base }) => leftOut.includes(base)).map(({ label }) => label);
  const notes = [
    ...(request.legModes?.some(({ mode }) => mode === "car") ? [words.byCar] : []),
    ...(missed.length > 0 ? [words.leavesOut(missed)] : []),
  ];
  return [stays.join(" → "), ...notes].join(" · ");
}

/** A country is not a place to stay, so its usual routes and bases are offered, each one press from a plan. */
export async function offerRegion(context: PlanningContext, turn: Turn, asked: Details, region: Region): Promise<void> {
  const { language } = turn;
  const words = destinationWords[language];
  const inAtlas = new Set(context.sources.atlasCities().map(({ name }) => name));
  const canPlan = ({ name }: City) => !context.isOffline() || inAtlas.has(name);
  const bases = region.bases.filter(canPlan).slice(0, MOST_BASES);
  const [first] = region.bases;
  if (first && bases.length === 0) {
    const { noData, knownCities } = planningWords[language];
    const message = `${noData(nameIn(region, language))}\n${knownCities(inAtlas.size)}`;
    return offerKnownCities(context, turn, without(asked, "region"), { city: first.name, message });
  }
  const named = await namedPlaces(context, region, asked, language);
  const include = asked.include?.filter((wish) => !named.some((place) => place.wish === wish));
  const details = without({ ...drivenThere(context, asked, first), include: include?.length ? include : undefined });
  const routes = routesThrough(region, { ...details, destinations: named.map(({ base }) => base) }, canPlan);

  const label = (cities: City[]) => cities.map((city) => nameIn(city, language)).join(" → ");
  const answers = [
    ...routes.map(({ stops, request }) => ({ label: label(stops.map(({ city }) => city)), says: request })),
    ...bases.map((city) => ({
      label: label([city]),
      says: { destinations: [...(details.destinations ?? []), city.name] },
    })),
  ];
  const unrouted = named.filter(({ base, wish }) => wish && !bases.some(({ name }) => name === base));
  const lead =
    routes.length > 0
      ? [words.routeOrBase, ...routes.map((route) => routeLine(route, named, language))]
      : [words.whichBase, ...(unrouted.length > 0 ? [words.leavesOut(unrouted.map(({ label }) => label))] : [])];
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
