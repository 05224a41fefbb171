import { isDeepStrictEqual } from "node:util";
import { textCard } from "../../chat/card.ts";
import { continued, requestIn, without } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { askAll } from "../../conversation/questions.ts";
import { todayFor } from "../../conversation/read-message.ts";
import { shortId } from "../../conversation/short-id.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Request } from "../../trip/request.ts";
import { addDays } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Reading } from "../../understand/reading.ts";
import { tripWords } from "../../wording/trips.ts";
import { organises } from "../trips/access.ts";
import { loadTrip } from "../trips/store.ts";
import { launch } from "./launch.ts";
import { asksForLaterDates } from "./past-dates.ts";
import { checked, rebase } from "./rebase.ts";
import { type Change, cancelWork, endWork, isRunning, putWork, withWaitingChanges, workIn } from "./work.ts";

const MOST_WAITING = 50;

/** An assumed start is worked out from today and from pins, so left alone it would move with every change. */
function startToHold({ plan, asked }: Trip, request: Request): string | undefined {
  const { startDate, endDate } = plan.request;
  if (request.startDate || request.endDate || request.month !== asked.month) return undefined;
  const dates = (request.pins ?? []).flatMap((pin) =>
    pin.type === "journey" ? pin.departure.start.slice(0, 10) : ("date" in pin && pin.date) || [],
  );
  return dates.every((date) => date >= startDate && date <= endDate) ? startDate : undefined;
}

/** Less an end date that only repeats the start and the length. */
function plainly(request: Request): Request {
  const { startDate, endDate, days } = request;
  const repeats = startDate && days && endDate === addDays(startDate, days - 1);
  return repeats ? without(request, "endDate") : without(request);
}

/** Starts the oldest waiting change of a trip, unless one is running. */
export async function startNextChange(desk: Desk, turn: Turn, tripId: string): Promise<void> {
  const [next] = (await workIn(turn)).filter(({ change }) => change?.tripId === tripId);
  if (!next?.change || isRunning(next, turn)) return;
  if (next.taskId) turn.cancel(next.taskId);
  const { id, owner, change } = next;
  const trip = await loadTrip(turn, tripId);
  const request = trip && checked(rebase(change.base, change.request, trip.asked));
  if (!request) {
    if (trip) turn.post(textCard(tripWords[change.language].tooMuch));
    await endWork(turn, (work) => work.id === id);
    return startNextChange(desk, turn, tripId);
  }
  const startDate = startToHold(trip, request);
  const today = await todayFor(desk, turn, request.destinations?.[0]);
  const order = { request: startDate ? { ...request, startDate } : request, previous: trip.plan, today };
  const purpose = { type: "change" as const, change, version: trip.version, heldStart: startDate !== undefined };
  const spoken = turn.language;
  turn.language = change.language;
  await launch(desk, turn, { id, owner, purpose, order, trip });
  turn.language = spoken;
}

/** Stops work, and lets the changes that waited behind it go on. */
export async function stopWork(desk: Desk, turn: Turn, ids: string[]): Promise<void> {
  const stopped = await cancelWork(turn, ({ id }) => ids.includes(id));
  for (const { change } of stopped) if (change) await startNextChange(desk, turn, change.tripId);
}

export async function replan(
  desk: Desk,
  turn: Turn,
  trip: Trip,
  request: Request,
  { approved, unread, undoes }: { approved?: boolean } & Pick<Change, "unread" | "undoes"> = {},
): Promise<void> {
  const words = tripWords[turn.language];
  if (!checked(request)) return turn.reply(textCard(words.tooMuch));
  // Planning the same request again would show a group what a private limit alone had changed.
  const isSame = isDeepStrictEqual(plainly(request), plainly(trip.asked));
  if (isSame && turn.conversation.isGroup && !approved) return turn.reply(textCard(words.alreadySo));
  if (request.startDate && request.startDate !== trip.plan.request.startDate) {
    const pending = { reading: { ...changedIn(trip.asked, request), intents: ["plan" as const] }, tripId: trip.id };
    if (await asksForLaterDates(turn, request, pending, await todayFor(desk, turn))) return;
  }
  const proposer = desk.features.find((feature) => feature.propose);
  if (proposer && !approved && !(await organises(desk, turn, trip))) return proposer.propose?.(turn, trip, request);

  const all = await workIn(turn);
  if (all.length >= MOST_WAITING) return turn.reply(textCard(words.tooManyChanges));
  const change: Change = { tripId: trip.id, base: trip.asked, request, language: turn.language, unread, undoes };
  await putWork(turn, { id: shortId(turn.id, all.length), owner: turn.user.id, change });
  await startNextChange(desk, turn, trip.id);
}

const changedIn = (before: Request, after: Request): Request =>
  Object.fromEntries(
    Object.entries(after).filter(([key, value]) => !isDeepStrictEqual(value, before[key as keyof Request])),
  );

/** The plainest change: what the reading states replaces, or adds to, what was asked. */
export async function changeByReading(desk: Desk, turn: Turn, stored: Trip, reading: Reading): Promise<void> {
  if (reading.asks && reading.choices?.length) {
    return askAll(
      turn,
      { reading: { ...reading, intents: ["plan"] }, tripId: stored.id },
      reading.asks,
      reading.choices,
    );
  }
  const trip = await withWaitingChanges(turn, stored);
  const request = requestIn(continued({ ...trip.asked, intents: ["plan"] }, reading));
  if (reading.currency && request.budget && !trip.asked.budget?.currency && !reading.budget?.currency) {
    request.budget = { ...request.budget, currency: reading.currency };
  }
  await replan(desk, turn, trip, request, { unread: reading.unread });
}
