import { createTripPlanner } from "../../agents/planning/graph.ts";
import type { PlanningTeam } from "../../agents/planning/team.ts";
import type { Connection } from "../../src/store/connection.ts";
import { createBase, type Surroundings } from "./base.ts";
import { wireGuide, wireNotes } from "./guide.ts";
import { wirePlanningAgents } from "./model.ts";
import { remoteAgents } from "./remote.ts";
import { wireJourneys } from "./tickets.ts";

/** All that works without Redis. */
export function createCore(
  surroundings: Surroundings & Pick<PlanningTeam, "schedule" | "checkpointer"> & { redis?: Connection },
) {
  const base = createBase(surroundings);
  const { sources, clock, log } = base;
  const planTrip = createTripPlanner({
    sources,
    clock,
    log,
    schedule: surroundings.schedule,
    checkpointer: surroundings.checkpointer,
    ...wirePlanningAgents(base),
    annotate: wireNotes(base),
    journeys: wireJourneys(base, surroundings.redis),
  });
  const guide = wireGuide(base);
  return { ...base, planTrip, guide: { ...guide, weather: remoteAgents(base).weather ?? guide.weather } };
}

export type Core = ReturnType<typeof createCore>;
