import type { PlanJob } from "../features/planning/launch.ts";
import type { Sources } from "../sources/sources.ts";
import type { SpecialistFor } from "../specialists/contract.ts";
import type { PlanAnswer, planTrip } from "../specialists/plan-trip.ts";
import { distanceKm, type Point } from "../trip/geo.ts";
import { type Language, nameIn } from "../trip/language.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import type { Feature } from "./feature.ts";
import type { Task } from "./turn.ts";

export interface ConversationDependencies {
  gazetteer: Gazetteer;
  sources: Pick<Sources, "atlasCities" | "city" | "rates">;
  /** Then only the atlas's cities can be planned. */
  isOffline(): boolean;
  planTrip: SpecialistFor<typeof planTrip>;
}

/** What the layer's own parts work with. Other features get `Talk`. */
export interface Desk extends ConversationDependencies {
  features: Feature[];
  /** A function, because the task's outcome may start the task again. */
  planTask(): Task<PlanJob, PlanAnswer>;
}

/** The handler that some feature keeps under a name, which may have come from the client. */
export function handlerOf<Table extends "intents" | "answers" | "choices" | "links">(
  { features }: Desk,
  table: Table,
  name: string,
) {
  type Handler = NonNullable<Feature[Table]>[keyof NonNullable<Feature[Table]>];
  const entries = features.flatMap((feature) => Object.entries(feature[table] ?? {}) as [string, Handler][]);
  return entries.find(([key]) => key === name)?.[1];
}

export function cityName({ gazetteer }: Desk, name: string, language: Language): string {
  const city = language === "en" ? undefined : gazetteer.find(name);
  return city ? nameIn(city, language) : name;
}

const CITY_RADIUS_KM = 40;

/** The name of the atlas's city that a shared location lies in. */
export const cityAt = ({ sources }: Desk, point: Point): string | undefined =>
  sources
    .atlasCities()
    .filter((city) => distanceKm(city, point) < CITY_RADIUS_KM)
    .sort((a, b) => distanceKm(a, point) - distanceKm(b, point))[0]?.name;

/** Asks each feature in turn, until one says yes. */
export async function someFeature(
  { features }: Desk,
  says: (feature: Feature) => Promise<boolean> | undefined,
): Promise<boolean> {
  for (const feature of features) if (await says(feature)) return true;
  return false;
}
