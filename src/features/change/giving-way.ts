import type { Action, ActionOf } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import { type Stop, stopLabel, stopsOf } from "../../actions/stop.ts";
import { textCard } from "../../chat/card.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { isIcon, rankOf } from "../../planner/appeal.ts";
import { hasAny, matches, suits } from "../../planner/wishes.ts";
import { dotted } from "../../render/describe.ts";
import { changes } from "../../trip/changes.ts";
import { nameIn } from "../../trip/language.ts";
import type { Plan } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatList } from "../../wording/format.ts";
import { tripWords } from "../../wording/trips.ts";

/** Edits that leave other days alone, so that letting those change may save a stop. */
const OF_ONE_DAY: Edit["type"][] = [
  "add",
  "swap",
  "move",
  "order",
  "linger",
  "start",
  "end",
  "indoors",
  "arrival",
  "departure",
  "delay",
];

/** Why a stop would be missed, if it would. */
function worthOf({ place, item }: Stop, { request }: Plan) {
  if (item.pinned) return "pinned";
  if (request.include?.some((wish) => "name" in wish && matches(wish, place))) return "wished";
  if (place.bookDaysAhead !== undefined) return "bookAhead";
  return item.type === "visit" && isIcon(place) ? "icon" : undefined;
}

/** Whether the change itself was to be rid of the stop, by its name, its kind, its city or a need. */
function wasMeant({ place, on }: Stop, { request }: Plan, edits: Edit[]): boolean {
  const { exclude, avoid, seenBefore, destinations, wheelchair = false, diet = [] } = request;
  return Boolean(
    edits.some((edit) => (edit.type === "drop" || edit.type === "swap") && edit.stop === place.id) ||
      exclude?.some((wish) => matches(wish, place)) ||
      seenBefore?.includes(place.name) ||
      hasAny(place, avoid) ||
      !destinations.includes(on.city) ||
      !suits(place, { wheelchair, diets: diet }),
  );
}

/** The stops that a change drops without that being its point. */
export function lostBy(trip: Trip, after: Plan, edits: Edit[]): Stop[] {
  const dropped = new Set(changes(trip.plan, after).dropped.map(({ place }) => place.id));
  return stopsOf(trip).filter((stop) => dropped.has(stop.place.id) && !wasMeant(stop, after, edits));
}

/** One sight for another, or a sight at its hour: neither sounds as if it would cost a further one. */
const seemsFree = (edit: Edit) => edit.type === "swap" || (edit.type === "add" && Boolean(edit.booked && edit.time));

/** The rank from which a sight is worth more than a lie-in or an early night. */
const WELL_KNOWN = 0.7;

/** A later start or an earlier end sounds as if times would only slide, unless it clears half of the day. */
const trimsTheDay = (edit: Edit) =>
  (edit.type === "start" && (edit.time ?? "") < "12:00") || (edit.type === "end" && (edit.time ?? "24:00") > "14:00");

/** Asks before a change costs a stop that would be missed. False if there is nothing to ask. */
export async function asksBeforeLosing(
  turn: Turn,
  trip: Trip,
  after: Plan,
  action: ActionOf<"edit">,
): Promise<boolean> {
  const { edits, mayLose = [], approved, afresh, reshuffle } = action;
  // These were agreed to as a whole, or follow from a ticket.
  const isTicket =
    edits.every(({ type }) => type === "patch") || edits.some(({ type }) => type === "commit" || type === "uncommit");
  if (approved || afresh || isTicket) return false;
  const lost = lostBy(trip, after, edits);
  const isAnyMissed = edits.every((edit) => seemsFree(edit) || edit.type === "keep");
  const isUnforeseen = ({ item, place }: Stop) =>
    item.type === "visit" && (isAnyMissed || (edits.some(trimsTheDay) && rankOf(place) >= WELL_KNOWN));
  const missed = lost.flatMap((stop) => {
    const worth = worthOf(stop, trip.plan) ?? (isUnforeseen(stop) ? "noRoom" : undefined);
    return worth ? [{ ...stop, worth } as const] : [];
  });
  if (missed.every(({ place }) => mayLose.includes(place.id))) return false;

  const { language } = turn;
  const words = changeWords[language].givingWay;
  const names = (stops: Stop[]) =>
    formatList(
      stops.map(({ place }) => nameIn(place, language)),
      language,
    );
  const lesser = lost.filter((stop) => stop.item.type === "visit" && !isUnforeseen(stop) && !worthOf(stop, trip.plan));
  const keeping = missed.map(({ place }): Edit => ({ type: "keep", stop: place.id }));
  const choice = (label: string, chosen: Action) => ({ label, actions: [chosen] });
  const mayReshuffle = !reshuffle && trip.plan.days.length > 1 && edits.some(({ type }) => OF_ONE_DAY.includes(type));
  await offer(turn, {
    undecided: edits,
    card: textCard(
      words.intro,
      ...missed.map((stop) => `• ${dotted(stopLabel(stop, language), words.why[stop.worth])}`),
      ...(lesser.length > 0 ? [words.besides(names(lesser))] : []),
    ),
    choices: [
      choice(words.goAhead, { ...action, mayLose: missed.map(({ place }) => place.id) }),
      choice(words.keep(names(missed)), { ...action, edits: [...edits, ...keeping] }),
      ...(mayReshuffle ? [choice(words.reshuffle, { ...action, reshuffle: true })] : []),
      choice(words.leave, { type: "card", card: textCard(tripWords[language].tripUnchanged) }),
    ],
  });
  return true;
}
