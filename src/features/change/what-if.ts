import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import { Edit } from "../../actions/edit.ts";
import { applyEdits } from "../../actions/edits/apply.ts";
import { textCard } from "../../chat/card.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import type { Begun } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { task } from "../../conversation/turn.ts";
import { stated } from "../../fields.ts";
import { totalChange } from "../../render/cards/change-lines.ts";
import { tripSubtitle, tripTitle } from "../../render/describe.ts";
import { PlanAnswer } from "../../specialists/plan-trip.ts";
import type { Language } from "../../trip/language.ts";
import { convert } from "../../trip/money.ts";
import type { Plan } from "../../trip/plan.ts";
import { itemsOf } from "../../trip/plan.ts";
import { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatDuration } from "../../wording/format.ts";
import { tripWords } from "../../wording/trips.ts";
import { breaksPrivateLimit } from "../group/limits.ts";
import type { PlanningContext } from "../plan/context.ts";
import { PlanJob, runJob, startJob } from "../plan/job.ts";
import { loadTrip } from "../trips/store.ts";
import { todayFor } from "../trips/subject.ts";
import { groundFor, offerEdits, orderFor } from "./ground.ts";

const WhatIfJob = PlanJob.extend({ trip: z.string(), edits: z.array(Edit) });

const minutesOnTheMove = ({ days }: Plan) =>
  itemsOf(days, "journey", "transfer").reduce(
    (sum, { start, end }) => sum + (Date.parse(end) - Date.parse(start)) / 60_000,
    0,
  );

function differences(before: Plan, after: Plan, language: Language): string[] {
  const { whatIf } = changeWords[language];
  const both = (text: (plan: Plan) => string) => [...new Set([before, after].map(text))].join(" → ");
  const total = convert(after.total, before.total.currency, after.rates);
  return [
    `💰 ${totalChange(before, { ...after, total: { ...after.total, ...total } }, language)[0] ?? whatIf.sameCost}`,
    whatIf.sights(both(({ days }) => String(itemsOf(days, "visit").length))),
    whatIf.travel(both((plan) => formatDuration(minutesOnTheMove(plan), language))),
  ];
}

/** Plans some edits without keeping them, and offers to take them. */
export function createWhatIf(context: PlanningContext) {
  const { gazetteer } = context;

  const pricing = task({
    name: "what-if",
    input: WhatIfJob,
    output: PlanAnswer,
    run: (job, call) => runJob(context, job, call),
    async done(turn, answer, { trip: id, edits }) {
      const { language } = turn;
      const words = tripWords[language];
      const trip = await loadTrip(turn, id);
      if (!trip) return;
      if (answer.status !== "ok") return turn.reply(textCard(...answer.message.split("\n"), words.tripUnchanged));
      const { itinerary } = answer;
      if (await breaksPrivateLimit(turn, trip, itinerary.plan, gazetteer, false)) {
        return turn.reply(textCard(words.noPlanWithChange, words.tripUnchanged));
      }
      const { whatIf } = changeWords[language];
      const lines = [
        tripSubtitle(itinerary, language),
        ...differences(trip.plan, itinerary.plan, language),
        words.tripUnchanged,
      ];
      const card = { title: whatIf.title(tripTitle(itinerary, language)), ...textCard(...lines) };
      await offer(turn, { card, choices: [{ label: whatIf.take, actions: [editing(id, ...edits)] }] });
    },
  });

  async function whatIf(turn: Turn, trip: Trip, asked: ActionOf<"whatIf">): Promise<Begun> {
    const action = { ...asked, trip: trip.id };
    await noteDialogue(turn, { last: { action, trip: trip.id, version: trip.version } });
    const outcome = applyEdits(action.edits, await groundFor(context, turn, trip, action.edits));
    if ("options" in outcome) return offerEdits(turn, action, outcome);
    const { request, notes } = outcome;
    if (isDeepStrictEqual(request, stated(trip.asked)) || !Request.safeParse(request).success) {
      return turn.reply(textCard(notes[0] ?? changeWords[turn.language].nothingToChange));
    }
    const { order } = orderFor(trip, request, await todayFor(turn, gazetteer, request.destinations?.[0]), action.edits);
    return startJob(context, turn, pricing, { order, trip, own: { trip: trip.id, edits: action.edits } });
  }

  return { pricing, whatIf };
}
