import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import { Details, requestIn } from "../../actions/details.ts";
import { Fact, phraseOf, withFacts } from "../../actions/fact.ts";
import { textCard } from "../../chat/card.ts";
import { noteSaid } from "../../conversation/dialogue.ts";
import type { UnderWay } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import { cancelQueued } from "../../conversation/queue.ts";
import type { Turn } from "../../conversation/turn.ts";
import { task } from "../../conversation/turn.ts";
import { tripTitle } from "../../render/describe.ts";
import { PlanAnswer } from "../../specialists/plan-trip.ts";
import { clockIn, dayAt } from "../../trip/progress.ts";
import type { Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import { cityCalled } from "../../world/gazetteer/gazetteer.ts";
import { homeCity } from "../personal/memory.ts";
import { homeLeftOut, recall } from "../personal/recall.ts";
import { settingsOf } from "../personal/settings.ts";
import { hasRoom, makeRoom } from "../trips/lifecycle.ts";
import { todayFor } from "../trips/subject.ts";
import type { PlanningContext } from "./context.ts";
import { PlanJob, runJob, saidBack, startJob, tellUnkept } from "./job.ts";
import { asksForLaterDates } from "./past-dates.ts";
import { explainSetback } from "./setbacks.ts";
/** `details` are the traveller's own, before memory and settings added to them. */
export const NewTripJob = PlanJob.extend({
  details: Details,
  recalled: z.array(Fact),
  replaces: z.string().optional(),
});
export type NewTripJob = z.infer<typeof NewTripJob>;

/** Plans a new trip, in place of any that the user is waiting for. */
export function createNewTrips(context: PlanningContext) {
  const { gazetteer, trips } = context;

  /** A home that is too far for the trip's length is left out, which the traveller might not expect. */
  async function offerWayFromHome(turn: Turn, trip: Trip): Promise<void> {
    const home = await homeLeftOut(turn, trip.asked, gazetteer);
    if (!home) return;
    const words = tripWords[turn.language];
    const name = cityCalled(gazetteer, home, turn.language);
    const actions = [editing(trip.id, { type: "wishes", wishes: { origin: home } })];
    await offer(turn, {
      card: textCard(words.homeLeftOut(name)),
      choices: [{ label: words.addWayFrom(name), actions }],
    });
  }

  const planning = task({
    name: "plan-trip",
    input: NewTripJob,
    output: PlanAnswer,
    run: (job, call) => runJob(context, job, call),
    async done(turn, answer, job) {
      if (answer.status !== "ok") return explainSetback(context, turn, job, answer);
      const { details, recalled, replaces } = job;
      if (!(await hasRoom(turn, { type: "plan", details, recalled, replaces }))) return;
      await makeRoom(trips, turn, replaces);
      const { language } = turn;
      const trip: Trip = {
        ...answer.itinerary,
        ...{ id: job.key, version: 1, owner: turn.user.id, language },
        unmatched: saidBack(answer.itinerary, job.details.unread),
        remembered: job.recalled.map((fact) => phraseOf(fact, language, gazetteer)),
      };
      await trips.save(turn, trip);
      await trips.show(turn, trip);
      await noteSaid(turn, "assistant", `(planned) ${tripTitle(trip, language)}`);
      await tellUnkept(turn, trip, answer.unkeptLimits);
      await offerWayFromHome(turn, trip);
      if (trip.plan.days.length === 1 && dayAt(trip, turn.now.getTime()) === 0)
        turn.submit({ type: "today", trip: trip.id });
    },
    failed: (turn, job) => explainSetback(context, turn, job, undefined),
  });

  async function start(turn: Turn, action: ActionOf<"plan">): Promise<UnderWay | undefined> {
    const { details } = action;
    const stated = requestIn(details);
    // Someone who sets out from the city itself is there already, whatever the date is at home.
    const there =
      stated.origin && stated.origin === stated.destinations?.[0] ? gazetteer.find(stated.origin) : undefined;
    const today = there
      ? clockIn(there, turn.now.getTime()).date
      : await todayFor(turn, gazetteer, stated.origin ?? stated.destinations?.[0]);
    if ((await asksForLaterDates(turn, stated, action, today)) || !(await hasRoom(turn, action))) return undefined;
    await cancelQueued(turn, ({ owner, action }) => owner === turn.user.id && ["plan", "hear"].includes(action.type));

    const recalled = action.recalled ?? (await recall(turn, stated, gazetteer));
    // A bare amount is in the money that people hold.
    const home = stated.budget && !stated.origin ? await homeCity(turn) : undefined;
    const currency = (await settingsOf(turn)).currency ?? (home && gazetteer.find(home)?.currency);
    const request = { ...(currency && { currency }), ...withFacts(stated, recalled) };
    return startJob(context, turn, planning, {
      order: { request, today },
      own: { details, recalled, ...(action.replaces && { replaces: action.replaces }) },
    });
  }

  return { planning, start };
}
