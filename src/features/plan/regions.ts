import type { Details } from "../../actions/details.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import type { City } from "../../trip/city.ts";
import { nameIn } from "../../trip/language.ts";
import { planningWords } from "../../wording/planning.ts";
import type { Region } from "../../world/gazetteer/gazetteer.ts";
import type { PlanningContext } from "./context.ts";
import { offerKnownCities } from "./setbacks.ts";
import { destinationWords } from "./wording.ts";

const LEAST_DAYS_A_CITY = 2;
const MOST_ROUTES = 3;
const MOST_BASES = 5;

/** A country is not a place to stay, so its usual routes and bases are offered, each one press from a plan. */
export function offerRegion(context: PlanningContext, turn: Turn, details: Details, region: Region): Promise<void> {
  const { language } = turn;
  const words = destinationWords[language];
  const inAtlas = new Set(context.sources.atlasCities().map(({ name }) => name));
  const canPlan = ({ name }: City) => !context.isOffline() || inAtlas.has(name);
  const usable = region.bases.filter(canPlan);
  const [first] = region.bases;
  if (first && usable.length === 0) {
    const known = context.sources.atlasCities().map((city) => nameIn(city, language));
    const { noData, knownCities } = planningWords[language];
    const message = `${noData(nameIn(region, language))}\n${knownCities(known)}`;
    return offerKnownCities(context, turn, without(details, "region"), { city: first.name, message });
  }
  const longest = details.days ? Math.floor(details.days / LEAST_DAYS_A_CITY) : undefined;
  const routes = region.routes
    .map((route) => route.filter(canPlan).slice(0, longest))
    .filter(({ length }) => length > 1);
  const label = (cities: City[]) => cities.map((city) => nameIn(city, language)).join(" → ");
  const distinct = [...new Map(routes.map((route) => [label(route), route])).values()].slice(0, MOST_ROUTES);
  const bases = usable.slice(0, MOST_BASES);

  const answers = [...distinct, ...bases.map((city) => [city])].map((cities) => ({
    label: label(cities),
    says: { destinations: [...(details.destinations ?? []), ...cities.map(({ name }) => name)] },
  }));
  const pitches = bases.flatMap((city) => {
    const pitch = city.pitch?.[language];
    return pitch ? [[{ bold: nameIn(city, language) }, ` · ${pitch}`]] : [];
  });
  return pose(
    turn,
    { type: "plan", details: without(details, "asks", "choices") },
    {
      about: "destination",
      title: nameIn(region, language),
      lines: [distinct.length > 0 ? words.routeOrBase : words.whichBase, ...pitches],
      answers,
      standing: true,
    },
  );
}
