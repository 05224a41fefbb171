import { createTripPlanner } from "../../agents/planning/graph.ts";
import type { PlanningTeam } from "../../agents/planning/team.ts";
import { createBase, type Surroundings } from "./base.ts";

/** All that works without Redis. */
export function createCore(surroundings: Surroundings & Pick<PlanningTeam, "schedule" | "checkpointer">) {
  const base = createBase(surroundings);
  const { sources, clock, log } = base;
  const planTrip = createTripPlanner({
    sources,
    clock,
    log,
    schedule: surroundings.schedule,
    checkpointer: surroundings.checkpointer,
    journeys: async (legs) => ({
      value: legs.flatMap(({ from, to, dates }) => dates.flatMap((date) => sources.timetable(from, to, date))),
      credits: [],
      gaps: [],
    }),
  });
  return { ...base, planTrip };
}

export type Core = ReturnType<typeof createCore>;
