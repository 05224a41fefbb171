import type { Action } from "../../actions/action.ts";
import { dialogueOf } from "../../conversation/dialogue.ts";
import { queueOf } from "../../conversation/queue.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Sources } from "../../sources/sources.ts";
import { dayAt } from "../../trip/progress.ts";
import type { Trip } from "../../trip/trip.ts";
import { tellsOwnTravel } from "../../understand/group/own-journey.ts";
import { read } from "../../understand/read.ts";
import type { Situation } from "../../understand/situation.ts";
import { tripMeant } from "../../understand/trip-meant.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { groupIn, ledgers } from "../trips/access.ts";
import { placesAtHand } from "../trips/places.ts";
import { eventsIn } from "../trips/saved-events.ts";
import { currentTrip, loadTrip, shelfOf } from "../trips/store.ts";
import { todayFor } from "../trips/subject.ts";
export interface HearingContext {
  gazetteer: Gazetteer;
  sources: Pick<Sources, "atlasCities" | "places">;
}

/** The Action that takes the user's last change back, whether it is through or still under way. */
async function undoOf(turn: Turn, trip: Trip, version: number): Promise<Action | undefined> {
  const isUnderWay = (await queueOf(turn)).some(
    ({ owner, action }) => owner === turn.user.id && action.type === "edit",
  );
  if (isUnderWay) return { type: "undo", trip: trip.id };
  return trip.version === version + 1 ? { type: "undo", trip: trip.id, version: trip.version } : undefined;
}

/** What a message is to be read against: the trip that it speaks of, and what was last said. */
export async function situationFor(
  { gazetteer, sources }: HearingContext,
  turn: Turn,
  text: string,
): Promise<Situation> {
  const [{ subject, last, question }, { entries }, current, group] = await Promise.all([
    dialogueOf(turn),
    shelfOf(turn),
    currentTrip(turn),
    groupIn(turn),
  ]);
  // One's own journey is to the group's trip, whichever side plan was last looked at.
  const meant = (tellsOwnTravel(text) && group?.tripId) || tripMeant(text, entries, current?.id);
  const trip = (await loadTrip(turn, meant)) ?? current;
  const { origin, destinations } = read(text, { today: await todayFor(turn, gazetteer), gazetteer });
  const event = (await eventsIn(turn)).at(-1);
  const paid = (group && (await turn.load(ledgers))?.entries.filter(({ deleted }) => !deleted)) ?? [];
  const dayUnderWay = trip && dayAt(trip, turn.now.getTime());
  const isOfTrip = trip && last?.trip === trip.id;
  return {
    ...{ gazetteer, trip, subject, question },
    event: event && {
      id: event.id,
      occasion: event.plan.occasion,
      venues: event.plan.venues.venues.map(({ name }) => name),
    },
    today: await todayFor(turn, gazetteer, origin ?? destinations?.[0]),
    dayUnderWay,
    places: trip ? await placesAtHand(sources, trip) : [],
    last: isOfTrip
      ? { action: last.action, undo: last.action.type === "edit" ? await undoOf(turn, trip, last.version) : undefined }
      : undefined,
    group: turn.conversation.isGroup ? (!group ? "none" : group.tripId ? "planned" : "deciding") : undefined,
    entries: paid.map(({ number, note }) => ({ number, note })),
    payers: group && {
      people: group.members,
      everyone: group.members.map(({ id }) => id),
      self: turn.user.id,
      inUse: [...new Set(paid.map(({ sum }) => sum.currency))],
      isSpending: paid.length > 0 || dayUnderWay !== undefined,
    },
  };
}
