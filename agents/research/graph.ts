import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { AsyncLocalStorageProviderSingleton as context } from "@langchain/core/singletons";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph/web";
import { URGENCY } from "../../src/sources/http/call.ts";
import { inBackground } from "../../src/sources/http/http.ts";
import { SourceError } from "../../src/sources/http/source-error.ts";
import { canBePlanned } from "../../src/sources/research/dossiers.ts";
import { PARTS, type Part } from "../../src/sources/research/parts.ts";
import type { ResearchOrder } from "../../src/sources/research/research.ts";
import { type ResearchTeam, STEPS } from "./steps.ts";

const State = Annotation.Root({
  failed: Annotation<Part[]>({ reducer: (all, more) => [...new Set([...all, ...more])], default: () => [] }),
});

/** A step goes on longer while a traveller has nothing. Whatever is still missing then is left to the job's next attempt. */
const TRIES = { usual: 3, waiting: 6 };
/** Renewing what can be planned already comes after every new city. */
const RENEWAL = 5;
const PAUSE_MS = { first: 1000, most: 15_000, rest: 130_000 };

export interface ResearchRun extends ResearchOrder {
  team: ResearchTeam;
  signal: AbortSignal;
  /** The city can be planned without it, from an atlas. */
  isKnown: boolean;
  /** Someone waits for all of it. */
  isAttended?: boolean;
  /** Fetches what is still fresh too. */
  afresh?: boolean;
  onPart?(part: Part, state: "done" | "failed"): void;
}

function stepsOf({ team, city, signal, afresh, isKnown, isAttended, onPart }: ResearchRun) {
  const { dossiers, log } = team;
  let isBare = !isKnown;

  /** False if the part could not be had. What is saved and fresh is skipped, which is how a job resumes. */
  return async function research(part: Part): Promise<boolean> {
    const { find, urgency, bringsSights } = STEPS[part];
    const standing = await dossiers.standing(city);
    isBare &&= !canBePlanned(standing);
    if (!afresh && !dossiers.isDue(standing, part)) return true;
    const isAwaited = () => isAttended || (isBare && bringsSights);
    const isRenewal = isKnown || standing.notes[part].foundMs !== undefined;
    const usual = isRenewal ? urgency + RENEWAL : urgency;
    const http = inBackground(team.http, () => (isAwaited() ? URGENCY.waiting : usual));
    for (let tries = 1; ; tries++) {
      try {
        const findings = await find({ ...team, http }, city, signal);
        await dossiers.keep(city, part, findings);
        isBare &&= !canBePlanned(await dossiers.standing(city));
        onPart?.(part, "done");
        return true;
      } catch (err) {
        signal.throwIfAborted();
        if (!(err instanceof SourceError)) log.error({ err, part }, "A step of research broke");
        await dossiers.noteFailure(city, part);
        const pauseMs = Math.min(PAUSE_MS.first * 2 ** tries, PAUSE_MS.most);
        const { mayPass = false, retryAfterMs = 0 } = err instanceof SourceError ? err : {};
        if (mayPass && retryAfterMs <= PAUSE_MS.rest && tries < TRIES[isAwaited() ? "waiting" : "usual"]) {
          await sleep(Math.max(pauseMs, retryAfterMs), undefined, { signal });
          continue;
        }
        onPart?.(part, "failed");
        return false;
      }
    }
  };
}

/**
 * A part, and then side by side the parts that follow it. Each branch is a graph of its own, because the steps of one
 * graph move in lockstep, and the guide would wait for the map.
 */
async function runBranch(
  part: Part | undefined,
  run: ResearchRun,
  research: (part: Part) => Promise<boolean>,
): Promise<typeof State.State> {
  const next = run.parts.filter((each) => PARTS[each].after === part);
  const graph = new StateGraph(State)
    .addNode<string>("find", async () => ({ failed: !part || (await research(part)) ? [] : [part] }))
    .addEdge(START, "find");
  for (const each of next) graph.addNode(each, () => runBranch(each, run, research));
  const goesOn = ({ failed }: typeof State.State) => next.length > 0 && !(part && failed.includes(part));
  graph.addConditionalEdges("find", (state) => (goesOn(state) ? next : END), [...next, END]);
  // The saved parts are its checkpoints.
  // Run from within another graph, it would become a part of that one, and end when a plan is cancelled.
  return context.getInstance().run(undefined, () => graph.compile().invoke({}, { signal: run.signal }));
}

/** Builds a city from the guide, the map, fame, transit and the climate. Returns the parts that are still due. */
export async function researchCity(run: ResearchRun): Promise<Part[]> {
  const { team, city, parts, signal } = run;
  setMaxListeners(0, signal);
  const { failed } = await runBranch(undefined, run, stepsOf(run));
  await team.dossiers.noteEnd(city);
  const standing = await team.dossiers.standing(city);
  return parts.filter((part) => failed.includes(part) || team.dossiers.isDue(standing, part));
}
