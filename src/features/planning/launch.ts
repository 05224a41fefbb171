import { z } from "zod";
import type { Card } from "../../chat/card.ts";
import { cityName, type Desk } from "../../conversation/desk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { progressCard } from "../../render/cards/progress-card.ts";
import type { Progress } from "../../specialists/contract.ts";
import { type PlanOrder, planTrip } from "../../specialists/plan-trip.ts";
import type { Language } from "../../trip/language.ts";
import type { Trip } from "../../trip/trip.ts";
import { Reading } from "../../understand/reading.ts";
import { tripWords } from "../../wording/trips.ts";
import { Fact } from "../personal/facts.ts";
import { Change, putWork } from "./work.ts";

const Purpose = z.discriminatedUnion("type", [
  /** `reading` is the traveller's own request, before memory and settings added to it. */
  z.object({ type: z.literal("new"), reading: Reading, recalled: z.array(Fact) }),
  /** `heldStart`: the order states a start that the traveller never did, so that it does not drift. */
  z.object({ type: z.literal("change"), change: Change, version: z.int(), heldStart: z.boolean() }),
]);

export const PlanJob = z.object({ id: z.string(), title: z.string(), order: planTrip.input, purpose: Purpose });
export type PlanJob = z.infer<typeof PlanJob>;

export const progressOf = ({ id, title }: PlanJob, reports: Progress[], language: Language): Card => ({
  ...progressCard(title, reports, language),
  buttons: [[{ label: tripWords[language].cancel, action: "cancel", args: [id] }]],
});

interface Launch extends Pick<PlanJob, "id" | "purpose"> {
  owner: string;
  order: PlanOrder;
  trip?: Trip;
}

export async function launch(desk: Desk, turn: Turn, { id, owner, purpose, trip, order }: Launch): Promise<void> {
  const { language } = turn;
  let shaped = order;
  for (const feature of desk.features) shaped = (await feature.shapeOrder?.(turn, shaped, trip)) ?? shaped;
  const places = (order.request.destinations ?? []).slice(0, 4).map((name) => cityName(desk, name, language));
  const job = { id, purpose, order: shaped, title: tripWords[language][trip ? "replanning" : "planning"](places) };
  const taskId = turn.start(desk.planTask(), job, { progress: progressOf(job, [], language) });
  const change = purpose.type === "change" ? purpose.change : undefined;
  await putWork(turn, { id, owner, taskId, startedMs: turn.now.getTime(), change });
}
