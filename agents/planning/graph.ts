import { setMaxListeners } from "node:events";
import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph/web";
import type { SpecialistFor } from "../../src/specialists/contract.ts";
import { planTrip } from "../../src/specialists/plan-trip.ts";
import { draftPlan, verifyDraft } from "./draft.ts";
import { curate, gatherPlaces, gatherRates, gatherTransport, gatherWeather } from "./gather.ts";
import { findStays, findWishedPlaces, matchNames } from "./match.ts";
import { resolve } from "./resolve.ts";
import { PlanningState, type Run, type State, type Update } from "./state.ts";
import type { PlanningTeam } from "./team.ts";
import { gatherTravel, routeLegs } from "./travel.ts";

const Context = Annotation.Root({ run: Annotation<Run> });

const node =
  <Input>(step: (input: Input, run: Run) => Update | Promise<Update>) =>
  (input: Input, { context, signal }: { context?: { run: Run }; signal?: AbortSignal }) => {
    // LangGraph makes a signal of its own for each step, and every parallel node listens to it.
    if (signal) setMaxListeners(0, signal);
    if (!context) throw new Error("The planning graph was invoked without its context");
    return step(input, context.run);
  };

/** A plan whose steps are all quicker than this is begun again sooner than it could be saved and read back. */
const WORTH_SAVING_MS = 500;

/** A step that may wait for a source or a model. Once one has, the plan is checkpointed. */
const gathering = <Input>(step: (input: Input, run: Run) => Update | Promise<Update>) =>
  node(async (input: Input, run) => {
    const startedMs = performance.now();
    const update = await step(input, run);
    if (performance.now() - startedMs > WORTH_SAVING_MS) await run.team.checkpointer?.release(run.call.id);
    return update;
  });

const unlessAnswered =
  <Next>(next: (state: State) => Next) =>
  (state: State) =>
    state.answer ? END : next(state);

const fanOut = ({ cities, request, order: { hurried } }: State) => [
  ...cities.flatMap((city) => ["findPlaces", "findWeather"].map((step) => new Send(step, { city, request, hurried }))),
  "findTransport",
  "findRates",
];

const steps = () =>
  new StateGraph(PlanningState, Context)
    .addNode("resolve", gathering(resolve))
    .addNode("findPlaces", gathering(gatherPlaces))
    .addNode("findWeather", gathering(gatherWeather))
    .addNode("findTransport", gathering(gatherTransport))
    .addNode("findRates", gathering(gatherRates))
    .addNode("findStays", gathering(findStays))
    .addNode("findWishes", gathering(findWishedPlaces))
    .addNode("findTravelTimes", gathering(gatherTravel))
    .addNode("curator", gathering(curate))
    .addNode("match", gathering(matchNames))
    .addNode("scheduler", node(draftPlan))
    .addNode("router", gathering(routeLegs))
    .addNode("verifier", node(verifyDraft))
    .addEdge(START, "resolve")
    .addConditionalEdges("resolve", unlessAnswered(fanOut))
    .addEdge("findPlaces", "findStays")
    .addEdge("findPlaces", "findWishes")
    .addEdge("findPlaces", "findTravelTimes")
    .addEdge("findPlaces", "curator")
    .addEdge(["findStays", "findWishes", "findTravelTimes", "curator"], "match")
    .addConditionalEdges(
      "match",
      unlessAnswered(() => "scheduler"),
    )
    .addConditionalEdges(
      "scheduler",
      unlessAnswered(({ routed }) => (routed ? "verifier" : "router")),
    )
    .addConditionalEdges("router", ({ routed }) => (routed === "longer" ? "scheduler" : "verifier"))
    .addConditionalEdges(
      "verifier",
      unlessAnswered(() => "scheduler"),
    );

export function createTripPlanner(team: PlanningTeam): SpecialistFor<typeof planTrip> {
  const { checkpointer } = team;
  const graph = steps().compile({ checkpointer });
  return {
    ...planTrip,
    async run(order, call) {
      // Every source of every city listens for the same abort.
      setMaxListeners(0, call.signal);
      const thread = { configurable: { thread_id: call.id } };
      // A retried job carries on from its last finished step.
      const saved = await checkpointer?.getTuple(thread);
      // A stalled worker may have gone on saving after the thread was deleted, which leaves steps with no beginning.
      const resumes = saved?.checkpoint.channel_values.order !== undefined;
      if (saved && !resumes) await checkpointer?.deleteThread(call.id);
      const context = { run: { team, call, startedMs: performance.now() } };
      const options = { ...thread, context, signal: call.signal, durability: "sync" as const };
      const discard = resumes ? undefined : checkpointer?.hold(call.id);
      try {
        const { answer } = await graph.invoke(resumes ? null : { order }, options);
        await checkpointer?.deleteThread(call.id);
        if (!answer) throw new Error("The planning graph ended without an answer");
        return answer;
      } catch (error) {
        if (!call.signal.aborted) await checkpointer?.release(call.id);
        throw error;
      } finally {
        discard?.();
      }
    },
  };
}
