import type { Card } from "../../chat/card.ts";
import { inRows, textCard } from "../../chat/card.ts";
import { platformOf } from "../../chat/event.ts";
import { cardText } from "../../chat/lines.ts";
import { noteSaid } from "../../conversation/dialogue.ts";
import type { Turn } from "../../conversation/turn.ts";
import { matches } from "../../planner/wishes.ts";
import { changeLines } from "../../render/cards/change-lines.ts";
import { changes, type PlannedStop } from "../../trip/changes.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { tripWords } from "../../wording/trips.ts";
import type { Trips } from "../trips/card.ts";
import { canUndo } from "../trips/earlier-versions.ts";
import { keepTrip } from "../trips/store.ts";

interface Succession {
  before: Trip;
  after: Trip;
  title: "changed" | "undone";
  remarks?: string[];
}

const MOST_FILLS_OFFERED = 2;

/** The days that lost a sight by the traveller's wish, and gained none. */
function daysFreed({ plan: before }: Trip, { plan: after }: Trip): number[] {
  const { added, dropped, moved, dates } = changes(before, after);
  const isRuledOut = ({ place }: PlannedStop) => after.request.exclude?.some((wish) => matches(wish, place));
  const left = [...dropped.filter(isRuledOut), ...moved.map(({ from }) => from)];
  const came = [...added, ...moved.map(({ to }) => to)];
  const daysOf = (stops: PlannedStop[]) => stops.flatMap(({ place, day }) => (place.kind === "sight" ? day : []));
  const isKeptLight = (day: number) =>
    after.request.dayRules?.some((rule) => (rule.day ?? day) === day && rule.mostSights !== undefined);
  return dates ? [] : [...new Set(daysOf(left))].filter((day) => !daysOf(came).includes(day) && !isKeptLight(day));
}

async function saveNext(trips: Trips, turn: Turn, before: Trip, after: Trip): Promise<Trip> {
  const trip = { ...after, version: before.version + 1, owner: before.owner };
  await trips.save(turn, trip);
  // Someone has put work into it.
  await keepTrip(turn, trip.id);
  return trip;
}

/** A chat app scrolls to its newest message, so there a new card would push the change and its Undo off a phone. */
const redraws = ({ conversation }: Turn) =>
  conversation.isGroup || ["discord", "telegram"].includes(platformOf(conversation.id));

/** Goes back to an earlier version in one line, since the corrected change follows with its own card. */
export async function takeBack(trips: Trips, turn: Turn, before: Trip, earlier: Trip): Promise<void> {
  await saveNext(trips, turn, before, earlier);
  if (redraws(turn)) await trips.redraw(turn, before.id);
  turn.post(textCard(changeWords[turn.language].takenBack));
}

/** Saves a trip's next version, and says first what moved. */
export async function succeed(
  trips: Trips,
  turn: Turn,
  { before, after, title, remarks = [] }: Succession,
): Promise<Trip> {
  const trip = await saveNext(trips, turn, before, after);
  const { id, version } = trip;
  const isRedrawn = redraws(turn);
  const words = tripWords[turn.language];
  const { freeTime, fillDay } = changeWords[turn.language];
  const freed = title === "changed" ? daysFreed(before, trip).slice(0, MOST_FILLS_OFFERED) : [];
  const buttons = [
    ...((await canUndo(turn, id)) ? [{ label: words.undo, action: "undo", args: [id, String(version)] }] : []),
    ...freed.map((day) => ({ label: fillDay(day), action: "fill", args: [id, String(day)] })),
    ...(isRedrawn ? [{ label: words.showTrip, action: "trip", args: [id] }] : []),
  ];
  const lines = [
    ...remarks,
    ...changeLines(before.plan, trip.plan, turn.language, trip.cities),
    ...freed.map(freeTime),
  ];
  const note: Card = {
    title: words[title],
    sections: [{ lines }],
    buttons: buttons.length > 0 ? inRows(buttons, 3) : undefined,
  };
  if (isRedrawn) await trips.redraw(turn, id);
  turn.post(note);
  if (!isRedrawn) await trips.show(turn, trip);
  await noteSaid(turn, "assistant", cardText(note));
  return trip;
}
