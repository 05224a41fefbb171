import type { ResearchTeam } from "../../agents/research/steps.ts";
import type { Atlas } from "../../src/sources/atlas/load.ts";
import { dossierKey } from "../../src/sources/research/dossiers.ts";
import { hasSights, type ResearchOrder, type StartResearch } from "../../src/sources/research/research.ts";

type Team = ResearchTeam & { atlas: Atlas };

/** Throws while something is missing, so that the job is tried again later. */
export async function runResearch(team: Team, order: ResearchOrder, signal: AbortSignal): Promise<void> {
  const { researchCity } = await import("../../agents/research/graph.ts");
  const due = await researchCity({ ...order, team, signal, isKnown: hasSights(team.atlas, order.city) });
  if (due.length > 0) throw new Error(`The research on a city still lacks ${due.join(", ")}`);
}

/** For a command that has no workers. What it finds before it ends is saved, and the next one goes on from there. */
export function researchInProcess(team: Team, closed: AbortSignal): StartResearch {
  const running = new Set<string>();
  return async (order) => {
    const key = dossierKey(order.city);
    if (running.has(key)) return;
    running.add(key);
    runResearch(team, order, closed)
      .catch((err) => team.log.debug({ err }, "Research stopped short"))
      .finally(() => running.delete(key));
  };
}
