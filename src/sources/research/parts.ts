import type { Climate } from "../../trip/city.ts";
import type { TransitLine } from "../../trip/transit.ts";
import { OPEN_METEO, OPENSTREETMAP, WIKIDATA, WIKIPEDIA, WIKIVOYAGE } from "../credits.ts";
import type { Provider } from "../outside.ts";
import type { Listing } from "../places/listing.ts";
import type { Fame } from "../places/wikidata.ts";

/** What one part of the research on a city brought. */
export interface Findings {
  listings?: Listing[];
  fame?: [string, Fame][];
  lines?: TransitLine[];
  climate?: Climate;
  /** The source gave up halfway. This is kept, and the part is asked for again. */
  isPartial?: boolean;
}

export const PART_NAMES = [
  "guide",
  "guideFame",
  "guideZh",
  "sights",
  "sightsFame",
  "food",
  "transit",
  "moreSights",
  "moreFame",
  "climate",
  "proposals",
] as const;
export type Part = (typeof PART_NAMES)[number];

interface About {
  title: string;
  provider: Provider;
  /** The part that has to be found first. */
  after?: Part;
  /** After this long it is renewed. */
  days: number;
}

export const PARTS: Record<Part, About> = {
  guide: { title: "the guide", provider: WIKIVOYAGE, days: 30 },
  guideFame: { title: "fame of the guide's sights", provider: WIKIDATA, after: "guide", days: 90 },
  guideZh: {
    title: "the Chinese guide",
    provider: { ...WIKIVOYAGE, name: "Wikivoyage (zh)" },
    after: "guide",
    days: 60,
  },
  sights: { title: "sights on the map", provider: OPENSTREETMAP, days: 30 },
  sightsFame: { title: "fame of the map's sights", provider: WIKIDATA, after: "sights", days: 90 },
  food: { title: "restaurants and hotels", provider: OPENSTREETMAP, after: "sights", days: 30 },
  transit: { title: "metro and tram lines", provider: OPENSTREETMAP, after: "food", days: 90 },
  moreSights: { title: "parks, markets and places of worship", provider: OPENSTREETMAP, after: "food", days: 90 },
  moreFame: { title: "fame of those", provider: WIKIDATA, after: "moreSights", days: 90 },
  climate: { title: "the climate", provider: OPEN_METEO, days: 365 },
  proposals: { title: "the model's choice of sights", provider: WIKIPEDIA, days: 180 },
};
