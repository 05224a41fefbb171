import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { Action, editing } from "../../actions/action.ts";
import { applyEdits, unknownNames } from "../../actions/edits/apply.ts";
import { phraseOf, rememberedIn } from "../../actions/fact.ts";
import { destinationsOf } from "../../actions/stop.ts";
import { textCard } from "../../chat/card.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import type { Begun } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { task } from "../../conversation/turn.ts";
import { stated, without } from "../../fields.ts";
import { PlanAnswer } from "../../specialists/plan-trip.ts";
import { changes } from "../../trip/changes.ts";
import { City } from "../../trip/city.ts";
import { Place } from "../../trip/place.ts";
import { dayAt } from "../../trip/progress.ts";
import { Request } from "../../trip/request.ts";
import { addDays } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { tripWords } from "../../wording/trips.ts";
import { propose } from "../group/proposals.ts";
import { breaksPrivateLimit } from "../group/secrets.ts";
import type { PlanningContext } from "../plan/context.ts";
import { offerAgain, PlanJob, remedyFor, runJob, saidBack, startJob, tellUnkept } from "../plan/job.ts";
import { asksForLaterDates } from "../plan/past-dates.ts";
import { organises } from "../trips/access.ts";
import { pushVersion, withoutCancelled } from "../trips/earlier-versions.ts";
import { placesAtHand } from "../trips/places.ts";
import { loadTrip } from "../trips/store.ts";
import { todayFor } from "../trips/subject.ts";
import { asksBeforeLosing } from "./giving-way.ts";
import { daysToFill, groundFor, offerEdits, orderFor } from "./ground.ts";
import { remarksOn } from "./remarks.ts";
import { statesTaste, tasteOutcome } from "./tastes.ts";
import { succeed } from "./versions.ts";

const MOST_LOCATED = 3;

const EditAction = Action.options[1];

/** `heldStart`: the order states a start that the traveller never did, so that it does not drift. */
const ChangeJob = PlanJob.extend({ action: EditAction, trip: z.string(), version: z.int(), heldStart: z.boolean() });
type ChangeJob = z.infer<typeof ChangeJob>;

/** Less an end date that only repeats the start and the length. */
function plainly(request: Request): Request {
  const { startDate, endDate, days } = request;
  const repeats = startDate && days && endDate === addDays(startDate, days - 1);
  return stated(repeats ? without(request, "endDate") : request);
}

/** Makes an Action's edits on the trip as it then stands, plans it again, and shows what changed. */
export function createEditing(context: PlanningContext) {
  const { gazetteer, sources, trips } = context;

  const locating = task({
    name: "locate-places",
    input: z.object({
      action: EditAction,
      cities: z.array(City),
      wanted: z.array(z.object({ name: z.string(), kind: z.literal("stay").optional() })),
    }),
    output: z.array(Place),
    async run({ cities, wanted }, { signal }) {
      const found = wanted.map(async ({ name, kind }) => {
        const place = (await Promise.all(cities.map((city) => sources.locate(name, city, signal)))).find(Boolean);
        return place ? [{ ...place, kind: kind ?? place.kind, aliases: [...(place.aliases ?? []), name] }] : [];
      });
      return (await Promise.all(found)).flat();
    },
    done: (turn, located, { action }) => turn.submit({ ...action, located }),
    failed: (turn) => turn.reply(textCard(changeWords[turn.language].lookUpFailed)),
  });

  async function deliver(
    turn: Turn,
    before: Trip,
    { itinerary, unkeptLimits }: PlanAnswer & { status: "ok" },
    job: ChangeJob,
  ) {
    const language = turn.conversation.isGroup ? before.language : turn.language;
    const { asked, assumed } = itinerary;
    const { action } = job;
    const known = statesTaste(before, itinerary) && !action.undoes ? await placesAtHand(sources, before) : undefined;
    const taste = known && tasteOutcome(before, itinerary, known, turn.language);
    const plan = taste?.isInVain ? { ...before.plan, request: itinerary.plan.request } : itinerary.plan;
    if (
      action.edits.length > 0 &&
      action.edits.every(({ type }) => type === "fill") &&
      changes(before.plan, plan).added.length === 0
    ) {
      return turn.reply(textCard(changeWords[turn.language].nothingFills));
    }
    if (await asksBeforeLosing(turn, before, plan, action)) return;
    const after: Trip = {
      ...before,
      ...itinerary,
      plan,
      ...(job.heldStart && { asked: without(asked, "startDate"), assumed: ["startDate", ...assumed] }),
      language,
      unmatched: saidBack(itinerary, action.unread),
      remembered: rememberedIn(before, asked, gazetteer).map((fact) => phraseOf(fact, language, gazetteer)),
      story: undefined,
      lapsed: undefined,
    };
    if (!action.undoes) await pushVersion(turn, before);
    const trip = await succeed(trips, turn, {
      before,
      after,
      title: action.undoes ? "undone" : "changed",
      remarks: [...(taste?.lines ?? []), ...(await remarksOn(turn, before, after, action, gazetteer))],
    });
    await tellUnkept(turn, trip, unkeptLimits);
  }

  const changing = task({
    name: "change-trip",
    input: ChangeJob,
    output: PlanAnswer,
    run: (job, call) => runJob(context, job, call),
    async done(turn, answer, job) {
      const words = tripWords[turn.language];
      const trip = await loadTrip(turn, job.trip);
      if (!trip) return;
      // Someone undid a change meanwhile, so this one is made again on what the trip is now.
      if (trip.version !== job.version) return turn.submit(job.action);
      if (answer.status === "ok") {
        const isHeldBack = await breaksPrivateLimit(turn, trip, answer.itinerary.plan, gazetteer, true);
        return isHeldBack
          ? turn.reply(textCard(words.noPlanWithChange, words.tripUnchanged))
          : deliver(turn, trip, answer, job);
      }
      const asked = job.heldStart ? without(job.order.request, "startDate") : job.order.request;
      const request = answer.status === "infeasible" ? remedyFor(asked, answer.conflict) : undefined;
      const remedy = request && editing(trip.id, { type: "patch", base: trip.asked, request });
      await offerAgain(turn, [...answer.message.split("\n"), words.tripUnchanged], words.applyRemedy, remedy);
    },
    failed(turn, { action }) {
      const words = tripWords[turn.language];
      return offerAgain(turn, [words.planFailed, words.tripUnchanged], words.retry, action);
    },
  });

  async function edit(turn: Turn, trip: Trip, asked: ActionOf<"edit">): Promise<Begun> {
    const action: ActionOf<"edit"> = { ...asked, trip: trip.id };
    const { edits, located, approved, afresh, reshuffle, unread = [] } = action;
    const words = changeWords[turn.language];
    const ground = await groundFor(context, turn, trip, edits, located);
    const wanted = located || context.isOffline() ? [] : unknownNames(edits, ground).slice(0, MOST_LOCATED);
    if (wanted.length > 0) return { taskId: turn.start(locating, { action, cities: destinationsOf(trip), wanted }) };

    await noteDialogue(turn, { last: { action, trip: trip.id, version: trip.version } });
    const outcome = applyEdits(edits, ground);
    if ("options" in outcome) return offerEdits(turn, action, outcome);
    const [request, notes] = [await withoutCancelled(turn, trip, outcome.request), outcome.notes];
    if (!Request.safeParse(request).success) return turn.reply(textCard(conversationWords[turn.language].tooMuch));
    // Planning the same request again would show a group what a private limit alone had changed.
    const isAsAsked = isDeepStrictEqual(plainly(request), plainly(trip.asked));
    const isSame = isAsAsked && !approved && !afresh && daysToFill(trip, edits).length === 0;
    if (isSame && unread.length > 0) notes.push(words.notUnderstood(unread));
    if (isSame && notes.length === 0) notes.push(words.nothingToChange);
    if (notes.length > 0) await offer(turn, { card: textCard(...notes), choices: [] });
    if (isSame) return;

    const today = await todayFor(turn, gazetteer, request.destinations?.[0]);
    const isMoved = request.startDate && request.startDate !== trip.plan.request.startDate;
    if (isMoved && (await asksForLaterDates(turn, request, action, today))) return;
    if (!approved && !(await organises(turn, trip))) {
      // A proposal is a change to the request, which filling a day is not.
      return isAsAsked
        ? turn.reply(textCard(tripWords[turn.language].organiserOnly))
        : propose(turn, trip, request, ground.known);
    }
    const { order, heldStart } = orderFor(trip, request, today, edits);
    // The group's own decisions are no turn of anyone's, so they speak the group's language.
    if (approved && turn.conversation.isGroup) turn.language = trip.language;
    return startJob(context, turn, changing, {
      order:
        afresh && dayAt(trip, turn.now.getTime()) === undefined ? without(order, "previous") : { ...order, reshuffle },
      trip,
      own: { action, trip: trip.id, version: trip.version, heldStart },
    });
  }

  return { tasks: [locating, changing], edit };
}
