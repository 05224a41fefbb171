import { without } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { City } from "../../trip/city.ts";
import { nameIn } from "../../trip/language.ts";
import type { Reading } from "../../understand/reading.ts";
import { destinationWords } from "../../wording/destinations.ts";
import { planningWords } from "../../wording/planning.ts";
import type { Region } from "../../world/gazetteer/gazetteer.ts";
import { offerKnownCities } from "./setbacks.ts";

const LEAST_DAYS_A_CITY = 2;
const MOST_ROUTES = 3;
const MOST_BASES = 5;

/** A country is not a place to stay, so its usual routes and bases are offered, each one press from a plan. */
export function offerRegion(desk: Desk, turn: Turn, reading: Reading, region: Region): Promise<void> {
  const { language } = turn;
  const words = destinationWords[language];
  const inAtlas = new Set(desk.sources.atlasCities().map(({ name }) => name));
  const canPlan = ({ name }: City) => !desk.isOffline() || inAtlas.has(name);
  const usable = region.bases.filter(canPlan);
  const [first] = region.bases;
  if (first && usable.length === 0) {
    const known = desk.sources.atlasCities().map((city) => nameIn(city, language));
    const { noData, knownCities } = planningWords[language];
    const message = `${noData(nameIn(region, language))}\n${knownCities(known)}`;
    return offerKnownCities(desk, turn, without(reading, "region"), { city: first.name, message });
  }
  const longest = reading.days ? Math.floor(reading.days / LEAST_DAYS_A_CITY) : undefined;
  const routes = region.routes
    .map((route) => route.filter(canPlan).slice(0, longest))
    .filter(({ length }) => length > 1);
  const label = (cities: City[]) => cities.map((city) => nameIn(city, language)).join(" → ");
  const distinct = [...new Map(routes.map((route) => [label(route), route])).values()].slice(0, MOST_ROUTES);
  const bases = usable.slice(0, MOST_BASES);

  const answers = [...distinct, ...bases.map((city) => [city])].map((cities) => ({
    label: label(cities),
    says: { destinations: [...(reading.destinations ?? []), ...cities.map(({ name }) => name)] },
  }));
  const pitches = bases.flatMap((city) => {
    const pitch = city.pitch?.[language];
    return pitch ? [[{ bold: nameIn(city, language) }, ` · ${pitch}`]] : [];
  });
  return pose(
    turn,
    { reading: without(reading, "asks", "choices") },
    {
      key: "destination",
      title: nameIn(region, language),
      lines: [distinct.length > 0 ? words.routeOrBase : words.whichBase, ...pitches],
      answers,
      standing: true,
    },
  );
}
