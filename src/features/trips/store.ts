import { z } from "zod";
import type { Action } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { dialogueOf, noteDialogue } from "../../conversation/dialogue.ts";
import type { ButtonHandler } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { memberOf } from "../../group/group.ts";
import { documentKind } from "../../store/document.ts";
import { Translations } from "../../trip/language.ts";
import { IsoDate } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { tripWords } from "../../wording/trips.ts";
import { groupIn } from "./access.ts";
import { keepingVersions } from "./earlier-versions.ts";
import { toStore, trips } from "./trip-document.ts";

export const MOST_TRIPS = 20;
/** How long "it" goes on meaning the plan that someone has just seen. */
export const ATTENTION_MS = 15 * 60_000;

const Entry = z.object({
  id: z.string(),
  owner: z.string(),
  cities: z.array(Translations),
  startDate: IsoDate,
  endDate: IsoDate,
  timezone: z.string().optional(),
  /** The traveller's own. It is no part of a version, so Undo leaves it alone. */
  name: z.string().optional(),
  /** From 2, where an earlier trip has the same cities and dates. */
  copy: z.int().optional(),
  /** Never dropped to make room for a new trip. */
  kept: z.boolean().optional(),
});
export type TripEntry = z.infer<typeof Entry>;

/** A conversation's trips, oldest first. */
const Shelf = z.object({ current: z.string().optional(), entries: z.array(Entry) });
type Shelf = z.infer<typeof Shelf>;

const shelves = documentKind({ name: "trips", scope: "conversation", version: 1, schema: Shelf });

export const shelfOf = async (turn: Pick<Turn, "load">): Promise<Shelf> =>
  (await turn.load(shelves)) ?? { entries: [] };

export const loadTrip = async (turn: Pick<Turn, "load">, id: string | undefined): Promise<Trip | undefined> =>
  id ? turn.load(trips, id) : undefined;

/** Far cheaper to load than the trip itself. */
export async function currentEntry(turn: Turn): Promise<TripEntry | undefined> {
  const { current, entries } = await shelfOf(turn);
  return entries.find(({ id }) => id === current);
}

/** The trip that the user is looking at, or else the chat's. Someone who is not in a group's trip means their own. */
export async function currentTrip(turn: Turn): Promise<Trip | undefined> {
  const [{ current, entries }, group, { lookedAt }] = await Promise.all([
    shelfOf(turn),
    groupIn(turn),
    dialogueOf(turn),
  ]);
  const isLooking = lookedAt && turn.now.getTime() < (lookedAt.untilMs ?? Number.POSITIVE_INFINITY);
  const isVisitor = group && !memberOf(group, turn.user.id);
  const own = isVisitor ? entries.findLast(({ owner }) => owner === turn.user.id) : undefined;
  return (isLooking && (await loadTrip(turn, lookedAt.trip))) || loadTrip(turn, own?.id ?? current);
}

/** In a group this lapses, since the talk soon returns to the trip that all are in. */
export function lookAt(turn: Turn, trip: string): Promise<void> {
  const untilMs = turn.conversation.isGroup ? turn.now.getTime() + ATTENTION_MS : undefined;
  return noteDialogue(turn, { lookedAt: { trip, untilMs } });
}

/** The trip that an Action or a button is about. If there is none, the user has been told. */
export async function tripOf(turn: Turn, id: string | undefined): Promise<Trip | undefined> {
  const trip = await (id === undefined ? currentTrip(turn) : loadTrip(turn, id));
  if (trip) return trip;
  const { gone, none, noneAtAll } = tripWords[turn.language];
  const plan = { label: conversationWords[turn.language].planATrip, action: "plan", primary: true };
  if (id !== undefined) turn.whisper(textCard(gone));
  else turn.reply({ ...textCard((await shelfOf(turn)).entries.length > 0 ? none : noneAtAll), buttons: [[plan]] });
  return undefined;
}

/** The handler of an Action that needs its trip. */
export const onTrip =
  <Asked extends { trip?: string }, Outcome>(handle: (turn: Turn, trip: Trip, action: Asked) => Outcome) =>
  async (turn: Turn, action: Asked): Promise<Awaited<Outcome> | undefined> => {
    const trip = await tripOf(turn, action.trip);
    return trip ? await handle(turn, trip, action) : undefined;
  };

/** A button whose first argument is a trip's id, and which stands for an Action. */
export const actionButton = (
  name: string,
  response: ButtonHandler["response"],
  asks: (trip: string, rest: string[]) => Action,
): ButtonHandler => ({ name, response, handle: (turn, { args: [id = "", ...rest] }) => turn.submit(asks(id, rest)) });

/** A button whose first argument is a trip's id, and which only confirms or pages. */
export const tripButton = (
  name: string,
  response: ButtonHandler["response"],
  handle: (turn: Turn, trip: Trip, rest: string[]) => void | Promise<void>,
): ButtonHandler => ({
  name,
  response,
  async handle(turn, { args: [id = "", ...rest] }) {
    const trip = await tripOf(turn, id);
    if (trip) await handle(turn, trip, rest);
  },
});

/** Saves a trip as it is, such as with its story. A change to the plan is an `edit`. */
export async function storeTrip(turn: Turn, trip: Trip): Promise<void> {
  await keepingVersions(turn, trip.id, () => turn.save(trips, toStore(trip), trip.id));
  const shelf = await shelfOf(turn);
  const { startDate, endDate, destinations } = trip.plan.request;
  const cities = trip.cities
    .slice(0, new Set(destinations).size)
    .map(({ name, names }) => ({ en: name, zh: names.zh }));
  const at = shelf.entries.findIndex(({ id }) => id === trip.id);
  const twins = shelf.entries.filter(
    (other) =>
      other.startDate === startDate &&
      other.endDate === endDate &&
      other.cities.map(({ en }) => en).join() === cities.map(({ en }) => en).join(),
  );
  const entry = {
    ...(shelf.entries[at] ?? (twins.length > 0 && { copy: 1 + Math.max(...twins.map(({ copy = 1 }) => copy)) })),
    id: trip.id,
    owner: trip.owner,
    cities,
    startDate,
    endDate,
    timezone: trip.cities[0]?.timezone,
  };
  turn.save(shelves, { ...shelf, entries: at < 0 ? [...shelf.entries, entry] : shelf.entries.with(at, entry) });
}

/** In a group, a side plan becomes current for the user alone. */
export async function makeCurrent(turn: Turn, id: string): Promise<void> {
  const group = await groupIn(turn);
  const isChats = !group || group.tripId === id;
  if (group && !(isChats && memberOf(group, turn.user.id))) await lookAt(turn, id);
  else await noteDialogue(turn, { lookedAt: undefined });
  if (isChats) turn.save(shelves, { ...(await shelfOf(turn)), current: id });
}

/** For a trip that something depends on, such as a booking or a group's accounts. */
export async function keepTrip(turn: Turn, id: string, kept = true): Promise<void> {
  const shelf = await shelfOf(turn);
  turn.save(shelves, {
    ...shelf,
    entries: shelf.entries.map((entry) => (entry.id === id ? { ...entry, kept } : entry)),
  });
}

export async function nameTrip(turn: Turn, id: string, name: string): Promise<void> {
  const shelf = await shelfOf(turn);
  const entries = shelf.entries.map((entry) => (entry.id === id ? { ...entry, name, kept: true } : entry));
  turn.save(shelves, { ...shelf, entries });
}

export async function eraseTrip(turn: Turn, id: string): Promise<void> {
  const { current, entries } = await shelfOf(turn);
  const left = entries.filter((entry) => entry.id !== id);
  turn.save(shelves, { current: current === id ? undefined : current, entries: left });
  turn.remove(trips, id);
}
