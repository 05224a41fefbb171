import { textCard } from "../../chat/card.ts";
import { type Desk, someFeature } from "../../conversation/desk.ts";
import { dialogueOf, noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { withdrawOffer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import { organises } from "../trips/access.ts";
import { popVersion } from "../trips/earlier-versions.ts";
import { currentTrip } from "../trips/store.ts";
import { sayNoTrip, tripAction } from "../trips/views.ts";
import { replan, stopWork } from "./change.ts";
import { succeed } from "./versions.ts";
import { workIn } from "./work.ts";

/** Cancel and Undo. */
export function createStopping(desk: Desk): Feature {
  const ownWork = async (turn: Turn) => (await workIn(turn)).filter(({ owner }) => owner === turn.user.id);

  async function stop(turn: Turn, ids: string[]): Promise<void> {
    await stopWork(desk, turn, ids);
    await noteDialogue(turn, { awaiting: undefined, offer: undefined, topic: undefined, city: undefined });
    turn.reply(textCard(tripWords[turn.language].cancelled));
  }

  async function cancelAll(turn: Turn): Promise<void> {
    const ids = (await ownWork(turn)).map(({ id }) => id);
    const { awaiting, offer } = await dialogueOf(turn);
    if (ids.length === 0 && !awaiting && !offer) return turn.reply(textCard(tripWords[turn.language].nothingToCancel));
    await withdrawOffer(turn, offer);
    await stop(turn, ids);
  }

  async function undo(turn: Turn, trip: Trip): Promise<void> {
    const words = tripWords[turn.language];
    if (!(await organises(desk, turn, trip))) return turn.whisper(textCard(words.organiserOnly));
    const after = await popVersion(turn, trip.id);
    if (!after) return turn.reply(textCard(words.nothingToUndo));
    // A version that was planned before a member set a limit is planned again, with the limit.
    if (await someFeature(desk, (feature) => feature.breaksLimit?.(turn, trip, after.plan, "undo"))) {
      return replan(desk, turn, trip, after.asked, { approved: true, undoes: true });
    }
    await succeed(desk, turn, { before: trip, after, title: "undone" });
  }

  async function undoLatest(turn: Turn): Promise<void> {
    const unfinished = (await ownWork(turn)).findLast(({ change }) => change);
    if (unfinished) return stop(turn, [unfinished.id]);
    const trip = await currentTrip(turn);
    await (trip ? undo(turn, trip) : sayNoTrip(turn));
  }

  const { en, zh } = tripWords;
  return {
    commands: [
      {
        name: "undo",
        spoken:
          /^(?:undo|revert)(?: that| it| the last change)?$|^(?:撤销|撤回)(?:修改|刚才的修改)?$|^(?:put|change) it back$|^(?:还是)?(?:改|换)回[去来]吧?$|^恢复原样$/,
        description: { en: en.undoCommand, zh: zh.undoCommand },
        response: "public",
        handle: undoLatest,
      },
      {
        name: "cancel",
        spoken: /^(?:cancel|stop|never ?mind|forget it|取消|算了|不用了|停止?)(?: that| it)?[吧了]?$/,
        description: { en: en.cancelCommand, zh: zh.cancelCommand },
        response: "public",
        handle: cancelAll,
      },
    ],
    actions: [
      {
        name: "cancel",
        response: "update",
        async handle(turn, { args: [id] }) {
          const words = tripWords[turn.language];
          const work = (await workIn(turn)).find((other) => other.id === id);
          if (!work) return turn.whisper(textCard(words.nothingToCancel));
          if (work.owner !== turn.user.id && !turn.user.isAdmin) return turn.whisper(textCard(words.notYourPlan));
          await stop(turn, [work.id]);
        },
      },
      tripAction("undo", "update", async (turn, trip, [version]) => {
        if (version === String(trip.version)) await undo(turn, trip);
        else turn.whisper(textCard(tripWords[turn.language].changedSince));
      }),
    ],
    async forget(turn) {
      const ids = (await ownWork(turn)).map(({ id }) => id);
      await stopWork(desk, turn, ids);
      return [];
    },
  };
}
