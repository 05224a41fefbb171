import { URGENCY } from "../../src/sources/http/call.ts";
import type { Outside } from "../../src/sources/outside.ts";
import { askOverpass, type MapPart } from "../../src/sources/places/overpass.ts";
import { fameOf } from "../../src/sources/places/wikidata.ts";
import type { Dossiers } from "../../src/sources/research/dossiers.ts";
import type { Findings, Part } from "../../src/sources/research/parts.ts";
import { archiveClimate } from "../../src/sources/weather/open-meteo.ts";
import { listingsFromWikitext } from "../../src/sources/wikivoyage/listings.ts";
import { cityAndDistrictGuides } from "../../src/sources/wikivoyage/pages.ts";
import type { City } from "../../src/trip/city.ts";
import type { Language } from "../../src/trip/language.ts";
import type { Model } from "../model/model.ts";
import { proposeSights } from "./researcher.ts";

export type ResearchTeam = Outside & { dossiers: Dossiers; model: Model };

interface Step {
  find(team: ResearchTeam, city: City, signal: AbortSignal): Promise<Findings>;
  /** Its place in a service's line, once the city can be planned. Until then, a step that brings sights goes first. */
  urgency: number;
  bringsSights?: boolean;
}

const guide = (language: Language) => async (team: ResearchTeam, city: City) => {
  const pages = await cityAndDistrictGuides(team, city, language);
  return { listings: pages.flatMap(({ wikitext }) => listingsFromWikitext(wikitext, language, city.currency)) };
};

const map = (part: MapPart) => (team: ResearchTeam, city: City) => askOverpass(team, city, part);

/** Wikidata is not asked twice about one place. */
const fame = (of: Part, own: Part) => async (team: ResearchTeam, city: City) => {
  const others = (["guideFame", "sightsFame", "moreFame"] as const).filter((part) => part !== own);
  const [found, ...rest] = await team.dossiers.findings(city, [of, ...others]);
  const known = new Set(rest.flatMap(({ fame = [] }) => fame.map(([id]) => id)));
  return {
    fame: await fameOf(
      team,
      (found?.listings ?? []).filter(({ place }) => !known.has(place.wikidata ?? "")),
    ),
  };
};

const { usual, later } = URGENCY;

export const STEPS: Record<Part, Step> = {
  guide: { find: guide("en"), urgency: usual, bringsSights: true },
  sights: { find: map("sights"), urgency: usual, bringsSights: true },
  proposals: {
    find: async (team, city, signal) => ({ listings: await proposeSights(team, city, signal) }),
    urgency: usual,
    bringsSights: true,
  },
  climate: { find: async (team, city) => ({ climate: await archiveClimate(team, city) }), urgency: usual },
  guideFame: { find: fame("guide", "guideFame"), urgency: later },
  sightsFame: { find: fame("sights", "sightsFame"), urgency: later },
  food: { find: map("food"), urgency: later },
  guideZh: { find: guide("zh"), urgency: later + 1, bringsSights: true },
  transit: { find: map("transit"), urgency: later + 1 },
  moreSights: { find: map("moreSights"), urgency: later + 2, bringsSights: true },
  moreFame: { find: fame("moreSights", "moreFame"), urgency: later + 2 },
};
