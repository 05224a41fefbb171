import type { Clock } from "../../src/clock.ts";
import type { Log } from "../../src/log/log.ts";
import type { Sourced, Sources } from "../../src/sources/sources.ts";
import type { Call } from "../../src/specialists/contract.ts";
import type { RedisCheckpointer } from "../../src/store/checkpointer.ts";
import type { Brief, Outcome } from "../../src/trip/brief.ts";
import type { City } from "../../src/trip/city.ts";
import type { Departure } from "../../src/trip/journey.ts";
import type { Place } from "../../src/trip/place.ts";
import type { SettledRequest } from "../../src/trip/request.ts";

/** A journey that the trip may make, on any of these local dates. */
export interface Leg {
  from: City;
  to: City;
  dates: string[];
}

/** Those whom the planning graph calls on. An optional one that fails leaves a gap, and the plan goes on. */
export interface PlanningTeam {
  sources: Sources;
  clock: Clock;
  /** Then only the atlas's cities can be planned. */
  isOffline?(): boolean;
  log: Log;
  schedule(brief: Brief, signal: AbortSignal): Outcome | Promise<Outcome>;
  journeys(legs: Leg[], request: SettledRequest, call: Call, hurried?: boolean): Promise<Sourced<Departure[]>>;
  /** Scores places by id, from -1 to 1, against wishes in free text, and names the wishes that no place serves. */
  curate?(
    request: SettledRequest,
    places: Place[],
    call: Call,
  ): Promise<{ scores: Record<string, number>; unserved: string[] } | undefined>;
  /** Further sights for a city with few, each located by a map source. */
  findMorePlaces?(city: City, known: Place[], call: Call): Promise<Place[]>;
  /** The city's places with what travellers' notes add to them. */
  annotate?(city: City, places: Place[], call: Call): Promise<Place[]>;
  checkpointer?: RedisCheckpointer;
}
