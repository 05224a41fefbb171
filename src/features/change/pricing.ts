import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { Edit } from "../../actions/edit.ts";
import type { UnderWay } from "../../conversation/feature.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { stated } from "../../fields.ts";
import { PlanAnswer } from "../../specialists/plan-trip.ts";
import { convert } from "../../trip/money.ts";
import type { Plan } from "../../trip/plan.ts";
import { Request } from "../../trip/request.ts";
import type { Itinerary, Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import { breaksPrivateLimit } from "../group/secrets.ts";
import type { PlanningContext } from "../plan/context.ts";
import { PlanJob, runJob, startJob } from "../plan/job.ts";
import { loadTrip } from "../trips/store.ts";
import { todayFor } from "../trips/subject.ts";
import { daysToFill, orderFor } from "./ground.ts";

/** `mostSaved` is the most that it is likely to take off the total, in minor units, where that is the question. */
const Supposition = z.object({
  label: z.string(),
  edits: z.array(Edit),
  request: Request,
  mostSaved: z.number().optional(),
});
export type Supposition = z.infer<typeof Supposition>;

/** With the plan that it would give, or else why there is none. */
export type Priced = Supposition & ({ itinerary: Itinerary } | { refusal: string });

export const changesNothing = (trip: Trip, { request, edits }: Omit<Supposition, "label">): boolean =>
  isDeepStrictEqual(request, stated(trip.asked)) && daysToFill(trip, edits).length === 0;

/** A plan with its total in another's currency, so that the two can be compared. */
export const inMoneyOf = (other: Plan, plan: Plan): Plan => ({
  ...plan,
  total: { ...plan.total, ...convert(plan.total, other.total.currency, plan.rates) },
});

/** Plans the suppositions in order, all or only the first ones. */
export type Planning = (
  supposed: Supposition[],
  plan: (at: number) => Promise<PlanAnswer>,
  present: Plan | undefined,
) => Promise<PlanAnswer[]>;

const planAll: Planning = (supposed, plan) => Promise.all(supposed.map((_, at) => plan(at)));

/** A task that plans some suppositions and keeps none. */
export function createPricing(
  context: PlanningContext,
  name: string,
  show: (turn: Turn, trip: Trip, priced: Priced[]) => Promise<void>,
  planSome = planAll,
) {
  const { gazetteer } = context;
  const pricing = task({
    name,
    input: PlanJob.extend({
      trip: z.string(),
      supposed: z.array(Supposition.extend({ fill: z.array(z.int()) })),
    }),
    output: z.array(PlanAnswer),
    run(job, call) {
      const plan = (at: number) => {
        const { request = job.order.request, fill = [] } = job.supposed[at] ?? {};
        // Each has checkpoints of its own, and the first speaks for all.
        return runJob(
          context,
          { ...job, order: { ...job.order, request, fill: fill.length > 0 ? fill : undefined } },
          { ...call, id: `${call.id}-${at}`, show: at === 0 ? call.show : () => {} },
        );
      };
      return planSome(job.supposed, plan, job.order.previous);
    },
    async done(turn, answers, { trip: id, supposed }) {
      const trip = await loadTrip(turn, id);
      if (!trip) return;
      const priced: Priced[] = [];
      for (const [at, one] of supposed.slice(0, answers.length).entries()) {
        const answer = answers[at];
        const refusal = tripWords[turn.language].noPlanWithChange;
        if (answer?.status !== "ok") priced.push({ ...one, refusal: answer?.message ?? refusal });
        else if (await breaksPrivateLimit(turn, trip, answer.itinerary.plan, gazetteer, false))
          priced.push({ ...one, refusal });
        else priced.push({ ...one, itinerary: answer.itinerary });
      }
      await show(turn, trip, priced);
    },
  });

  async function price(turn: Turn, trip: Trip, suppositions: Supposition[]): Promise<UnderWay> {
    const today = await todayFor(turn, gazetteer, trip.plan.request.destinations[0]);
    const supposed = suppositions.map((one) => {
      const { request, fill = [] } = orderFor(trip, one.request, today, one.edits).order;
      return { ...one, request, fill };
    });
    const { order } = orderFor(trip, supposed[0]?.request ?? trip.asked, today, []);
    return startJob(context, turn, pricing, { order, trip, own: { trip: trip.id, supposed } });
  }

  return { pricing, price };
}
