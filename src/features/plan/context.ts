import type { Sources } from "../../sources/sources.ts";
import type { SpecialistFor } from "../../specialists/contract.ts";
import type { planTrip } from "../../specialists/plan-trip.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import type { Trips } from "../trips/card.ts";
export interface PlanningContext {
  gazetteer: Gazetteer;
  sources: Pick<Sources, "atlasCities" | "city" | "rates" | "places" | "awaitsSights" | "locate">;
  planTrip: SpecialistFor<typeof planTrip>;
  trips: Trips;
  /** Then only the atlas's cities can be planned. */
  isOffline(): boolean;
}
