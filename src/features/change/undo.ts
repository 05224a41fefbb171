import { isDeepStrictEqual } from "node:util";
import type { ActionOf } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { closeSubject, dialogueOf, noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer, withdrawOffer } from "../../conversation/offers.ts";
import type { QueueEntry } from "../../conversation/queue.ts";
import { cancelQueued, queueOf } from "../../conversation/queue.ts";
import type { Turn } from "../../conversation/turn.ts";
import { stated } from "../../fields.ts";
import { dayAt, sharesPast } from "../../trip/progress.ts";
import { changeWords } from "../../wording/changes.ts";
import { todayWords } from "../../wording/today.ts";
import { tripWords } from "../../wording/trips.ts";
import { breaksPrivateLimit } from "../group/secrets.ts";
import type { PlanningContext } from "../plan/context.ts";
import { groupIn, organises } from "../trips/access.ts";
import { dropLatestVersion, latestVersion, requestToRestore } from "../trips/earlier-versions.ts";
import { actionButton, tripOf } from "../trips/store.ts";
import { succeed, takeBack } from "./versions.ts";
/** Cancel and Undo, which see the chat's whole queue. */
export function createUndoing({ trips, gazetteer }: PlanningContext): Feature {
  const isOwn = (turn: Turn) => (entry: QueueEntry) => entry.owner === turn.user.id;

  async function stop(turn: Turn, ends: (entry: QueueEntry) => boolean): Promise<void> {
    await cancelQueued(turn, ends);
    await noteDialogue(turn, { awaiting: undefined, question: undefined, offer: undefined, lookedAt: undefined });
    await closeSubject(turn);
    await offer(turn, { card: textCard(tripWords[turn.language].cancelled), choices: [] });
  }

  async function cancel(turn: Turn): Promise<void> {
    const { awaiting, question, offer } = await dialogueOf(turn);
    const isBusy = awaiting || question || offer || (await queueOf(turn)).some(isOwn(turn));
    if (!isBusy) return turn.reply(textCard(tripWords[turn.language].nothingToCancel));
    await withdrawOffer(turn, offer);
    await stop(turn, isOwn(turn));
  }

  async function undo(turn: Turn, { trip: id, version, corrected }: ActionOf<"undo">): Promise<void> {
    const words = tripWords[turn.language];
    const own = version === undefined ? (await queueOf(turn)).filter(isOwn(turn)) : [];
    const unfinished = own.findLast(({ action }) => ["edit", "hear", "today"].includes(action.type));
    if (unfinished) return stop(turn, ({ taskId }) => taskId === unfinished.taskId);

    const trip = await tripOf(turn, id);
    if (!trip) return;
    if ((version ?? trip.version) !== trip.version) return turn.whisper(textCard(words.changedSince));
    if (!(await organises(turn, trip))) return turn.whisper(textCard(words.organiserOnly));
    const after = await latestVersion(turn, trip.id);
    const nowMs = turn.now.getTime();
    if (after && dayAt(trip, nowMs) !== undefined && !sharesPast(trip.plan, after.plan, nowMs))
      return turn.reply(textCard(todayWords[turn.language].pastUndo));
    await dropLatestVersion(turn, trip.id);
    const group = after ? undefined : await groupIn(turn);
    if (group?.tripId === trip.id && group.previous) return turn.submit({ type: "group", step: "restore" });
    if (!after) return turn.reply(textCard(words.nothingToUndo));
    const request = stated(await requestToRestore(turn, after));
    const isOutdated = after.lapsed !== undefined || !isDeepStrictEqual(request, stated(after.asked));
    if (isOutdated && isDeepStrictEqual(request, stated(trip.asked)))
      return turn.reply(textCard(changeWords[turn.language].staysSo));
    if (!isOutdated && !(await breaksPrivateLimit(turn, trip, after.plan, gazetteer, false))) {
      if (corrected) return takeBack(trips, turn, trip, after);
      return void (await succeed(trips, turn, { before: trip, after, title: "undone" }));
    }
    // A version from before a private limit, a cancellation or a new head count is planned again, with it.
    const again = editing(trip.id, { type: "patch", base: trip.asked, request });
    turn.submit({ ...again, approved: true, undoes: true });
  }

  const { en, zh } = tripWords;
  return {
    actions: { cancel, undo },
    commands: [
      {
        name: "undo",
        description: { en: en.undoCommand, zh: zh.undoCommand },
        response: "public",
        handle: (turn) => turn.submit({ type: "undo" }),
      },
      {
        name: "cancel",
        description: { en: en.cancelCommand, zh: zh.cancelCommand },
        response: "public",
        handle: (turn) => turn.submit({ type: "cancel" }),
      },
    ],
    buttons: [
      {
        name: "cancel",
        response: "update",
        async handle(turn, { args: [key] }) {
          const words = tripWords[turn.language];
          const entry = (await queueOf(turn)).find((other) => key && other.key === key);
          // A progress card whose sending was never confirmed cannot be found again, except by this press.
          if (!entry) return turn.replace(textCard(words.nothingToCancel));
          if (entry.owner !== turn.user.id && !turn.user.isAdmin) return turn.whisper(textCard(words.notYourPlan));
          await stop(turn, (other) => other.key === key);
        },
      },
      actionButton("undo", "update", (trip, [version]) => ({ type: "undo", trip, version: Number(version) || 0 })),
    ],
  };
}
