import { z } from "zod";
import { editing } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { tripTitle } from "../../render/describe.ts";
import { documentKind } from "../../store/document.ts";
import { Gap } from "../../trip/facts.ts";
import { Gain, gainsOver } from "../../trip/gains.ts";
import { Plan } from "../../trip/plan.ts";
import { Request } from "../../trip/request.ts";
import type { Itinerary, Trip } from "../../trip/trip.ts";
import { formatList } from "../../wording/format.ts";
import type { PlanningContext } from "../plan/context.ts";
import { organises } from "../trips/access.ts";
import { loadTrip, storeTrip, tripButton } from "../trips/store.ts";
import { betterPlanWords } from "./wording.ts";

/** Each look comes this long after the one before: about half an hour in all. */
const LOOK_AFTER_SECONDS = [5, 15, 30, 60, 120, 240, 480, 900];

/** The task that is watching a trip, so that it has only one. */
const watches = documentKind({
  name: "better-plan",
  scope: "conversation",
  version: 1,
  schema: z.string(),
  keepSeconds: 3600,
});

const Look = z.object({ tripId: z.string(), request: Request, plan: Plan, isEdited: z.boolean(), round: z.int() });

const awaitsFacts = ({ gaps }: Pick<Itinerary, "gaps">) => gaps.some(({ pending }) => pending);

/**
 * A plan that was made before all its facts had come is made again in silence as they do. If that gives a better one, it
 * is offered. The trial knows no member's wishes or limits; the plan that a press brings does.
 */
export function createBetterPlans({ planTrip, trips }: PlanningContext): Feature {
  function watch(turn: Turn, { id, asked, plan, version }: Trip, round: number): void {
    const request = { ...asked, startDate: plan.request.startDate };
    const at = new Date(turn.now.getTime() + 1000 * (LOOK_AFTER_SECONDS[round] ?? 0));
    turn.save(watches, turn.start(looking, { tripId: id, request, plan, isEdited: version > 1, round }, { at }), id);
  }

  const looking = task({
    name: "better-plan",
    input: Look,
    output: z.object({ gains: z.array(Gain), gaps: z.array(Gap).optional() }),
    async run({ request, plan, isEdited }, call) {
      const answer = await planTrip.run({ request, hurried: true }, { ...call, progress() {} });
      if (answer.status !== "ok") return { gains: [] };
      // The traveller's own changes also make the sights differ.
      const gains = gainsOver(plan, answer.itinerary.plan).filter((gain) => gain !== "choice" || !isEdited);
      return { gains, gaps: answer.itinerary.gaps };
    },
    async done(turn, { gains, gaps }, { tripId, round }, taskId) {
      const trip = await loadTrip(turn, tripId);
      if (!trip || (await turn.load(watches, tripId)) !== taskId) return;
      const goesOn = gaps && awaitsFacts({ gaps }) && round + 1 < LOOK_AFTER_SECONDS.length;
      if (gains.length === 0 && goesOn) return watch(turn, trip, round + 1);
      turn.remove(watches, tripId);
      if (gains.length > 0) return offerBetter(turn, trip, gains);
      // Nothing more is being looked up, and the card should not say so.
      const left = (gaps ?? trip.gaps).map(({ pending, ...gap }) => gap);
      await storeTrip(turn, { ...trip, gaps: left });
      await trips.redraw(turn, tripId);
    },
    // Nobody asked for it, and the plan stands without it.
    failed() {},
  });

  function offerBetter(turn: Turn, trip: Trip, gains: Gain[]): void {
    const language = turn.conversation.isGroup ? trip.language : turn.language;
    const words = betterPlanWords[language];
    const what = formatList(
      gains.map((gain) => words.gain[gain]),
      language,
    );
    turn.post({
      ...textCard(words.offer(tripTitle(trip, language), what)),
      buttons: [[{ label: words.take, action: "better", args: [trip.id] }]],
    });
  }

  trips.extend({
    async saved(turn, trip) {
      // A change meanwhile must not lose the offer, so the watch starts again on the plan as it now is.
      const running = await turn.load(watches, trip.id);
      if (running) turn.cancel(running);
      if (running || awaitsFacts(trip)) watch(turn, trip, 0);
    },
    async removed(turn, tripId) {
      const running = await turn.load(watches, tripId);
      if (running) turn.cancel(running);
      turn.remove(watches, tripId);
    },
  });

  async function take(turn: Turn, trip: Trip): Promise<void> {
    const words = betterPlanWords[turn.language];
    if (!(await organises(turn, trip))) return turn.whisper(textCard(words.organiserOnly));
    turn.replace(textCard(`✓ ${words.take}`));
    turn.submit({ ...editing(trip.id), afresh: true });
  }

  return { tasks: [looking], buttons: [tripButton("better", "update", take)] };
}
