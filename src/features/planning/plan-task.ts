import { textCard } from "../../chat/card.ts";
import { without } from "../../conversation/continue-reading.ts";
import { type Desk, someFeature } from "../../conversation/desk.ts";
import { type Task, type Turn, task } from "../../conversation/turn.ts";
import type { Progress } from "../../specialists/contract.ts";
import { PlanAnswer } from "../../specialists/plan-trip.ts";
import type { Itinerary, Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import { phraseOf, rememberedIn } from "../personal/facts.ts";
import { showTrip } from "../trips/card.ts";
import { pushVersion } from "../trips/earlier-versions.ts";
import { hasRoom, makeRoom, saveTrip } from "../trips/lifecycle.ts";
import { loadTrip } from "../trips/store.ts";
import { startNextChange } from "./change.ts";
import { PlanJob, progressOf } from "./launch.ts";
import { explainSetback } from "./setbacks.ts";
import { succeed } from "./versions.ts";
import { endWork, putWork, workIn } from "./work.ts";

type Purpose<Type> = Extract<PlanJob["purpose"], { type: Type }>;

const saidBack = ({ unmatched }: Itinerary, unread: string[] = []) => [...new Set([...unmatched, ...unread])];

async function deliverNew(desk: Desk, turn: Turn, id: string, itinerary: Itinerary, purpose: Purpose<"new">) {
  if (!(await hasRoom(turn))) return undefined;
  await makeRoom(desk, turn);
  const { language } = turn;
  const trip: Trip = {
    ...itinerary,
    id,
    version: 1,
    owner: turn.user.id,
    language,
    unmatched: saidBack(itinerary, purpose.reading.unread),
    remembered: purpose.recalled.map((fact) => phraseOf(desk, fact, language)),
  };
  await saveTrip(desk, turn, trip);
  await showTrip(desk, turn, trip);
  return trip;
}

async function deliverChange(desk: Desk, turn: Turn, before: Trip, itinerary: Itinerary, purpose: Purpose<"change">) {
  const language = turn.conversation.isGroup ? before.language : turn.language;
  const { asked, assumed } = itinerary;
  const after: Trip = {
    ...before,
    ...itinerary,
    ...(purpose.heldStart && { asked: without(asked, "startDate"), assumed: ["startDate", ...assumed] }),
    language,
    unmatched: saidBack(itinerary, purpose.change.unread),
    remembered: rememberedIn(desk, before, asked).map((fact) => phraseOf(desk, fact, language)),
    story: undefined,
  };
  const { undoes } = purpose.change;
  if (!undoes) await pushVersion(turn, before);
  return succeed(desk, turn, { before, after, title: undoes ? "undone" : "changed" });
}

export function createPlanTask(desk: Desk): Task<PlanJob, PlanAnswer> {
  async function deliver(turn: Turn, job: PlanJob, answer: PlanAnswer | undefined, before?: Trip): Promise<void> {
    if (answer?.status !== "ok") return explainSetback(desk, turn, job, answer);
    const { plan } = answer.itinerary;
    if (before && (await someFeature(desk, (feature) => feature.breaksLimit?.(turn, before, plan, "change")))) {
      const { noPlanWithChange, tripUnchanged } = tripWords[turn.language];
      return turn.reply(textCard(noPlanWithChange, tripUnchanged));
    }
    const { purpose } = job;
    const trip =
      purpose.type === "new"
        ? await deliverNew(desk, turn, job.id, answer.itinerary, purpose)
        : before && (await deliverChange(desk, turn, before, answer.itinerary, purpose));
    if (!trip || !answer.unkeptLimits) return;
    for (const feature of desk.features) await feature.unkeptLimits?.(turn, answer.unkeptLimits, trip);
  }

  async function finish(turn: Turn, job: PlanJob, answer?: PlanAnswer): Promise<void> {
    const { id, purpose } = job;
    if (purpose.type === "new") {
      await endWork(turn, (work) => work.id === id);
      return deliver(turn, job, answer);
    }
    const { change, version } = purpose;
    const trip = await loadTrip(turn, change.tripId);
    if (trip && trip.version !== version) {
      // The trip moved on meanwhile, so the change is made again on what it is now.
      const owner = (await workIn(turn)).find((work) => work.id === id)?.owner ?? turn.user.id;
      await putWork(turn, { id, owner, change });
    } else {
      await endWork(turn, (work) => work.id === id);
      if (trip) await deliver(turn, job, answer, trip);
    }
    await startNextChange(desk, turn, change.tripId);
  }

  return task({
    name: "plan",
    input: PlanJob,
    output: PlanAnswer,
    run(job, call) {
      const reports: Progress[] = [];
      const progress = (report: Progress) => {
        reports.push(report);
        call.show(progressOf(job, reports, call.language));
      };
      return desk.planTrip.run(job.order, { ...call, progress });
    },
    done: (turn, answer, job) => finish(turn, job, answer),
    failed: (turn, job) => finish(turn, job),
  });
}
