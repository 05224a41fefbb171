import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { Difference, difference, restored } from "../../store/difference.ts";
import { documentKind } from "../../store/document.ts";
import { withoutBooking } from "../../trip/pins.ts";
import { Pin, type Request } from "../../trip/request.ts";
import { Trip } from "../../trip/trip.ts";
import { storedText } from "./trip-document.ts";

const MOST_UNDOS = 10;

const kept = { scope: "conversation", version: 1, keepSeconds: 30 * 24 * 3600 } as const;
/** The numbers of a trip's earlier versions, oldest first. Each is stored apart, so a change reads only the last. */
const stacks = documentKind({ ...kept, name: "undo", schema: z.array(z.int()) });
/** Each is its difference from the next, which is saved later and so outlasts it. Format 1 held the whole trip. */
const versions = documentKind({ ...kept, name: "earlier-trip", version: 2, schema: z.union([Difference, Trip]) });
const nameOf = (id: string, version: number | undefined) => `${id}-${version}`;

/** What has happened outside the plan, and so holds for every version up to `version` too. */
const Settled = z.object({
  version: z.int(),
  adults: z.int().optional(),
  cancelled: z.array(Pin).optional(),
  /** The seats are given up for good, so no later change may bring them back either. */
  isFinal: z.boolean().optional(),
});
const settlements = documentKind({ ...kept, name: "past-undoing", schema: z.array(Settled) });

const stackOf = async (turn: Turn, id: string) => (await turn.load(stacks, id)) ?? [];

export const canUndo = async (turn: Turn, id: string): Promise<boolean> => (await stackOf(turn, id)).length > 0;

/** Undefined for a version that has lapsed. */
async function textOf(turn: Turn, name: string, later: string): Promise<string | undefined> {
  const stored = await turn.load(versions, name);
  return stored && (Array.isArray(stored) ? restored(stored, later) : JSON.stringify(stored));
}

/** `text` is that of the stack's last version, which is stored against the trip itself. */
async function putOnTop(turn: Turn, id: string, stack: number[], text: string | undefined): Promise<void> {
  if (text) turn.save(versions, difference(text, await storedText(turn, id)), nameOf(id, stack.at(-1)));
  turn.save(stacks, stack, id);
}

/** Runs the saving of a trip, which its latest earlier version must follow. */
export async function keepingVersions(turn: Turn, id: string, save: () => void): Promise<void> {
  const stack = await stackOf(turn, id);
  const latest = stack.length > 0 && (await textOf(turn, nameOf(id, stack.at(-1)), await storedText(turn, id)));
  save();
  if (latest) await putOnTop(turn, id, stack, latest);
}

/** Keeps the trip as it is now stored, before a change is saved over it. */
export async function pushVersion(turn: Turn, { id, version }: Trip): Promise<void> {
  const stack = [...(await stackOf(turn, id)), version];
  for (const dropped of stack.slice(0, -MOST_UNDOS)) turn.remove(versions, nameOf(id, dropped));
  await putOnTop(turn, id, stack.slice(-MOST_UNDOS), await storedText(turn, id));
}

/** The version that Undo would bring back. */
export async function latestVersion(turn: Turn, id: string): Promise<Trip | undefined> {
  const stack = await stackOf(turn, id);
  const text = stack.length > 0 && (await textOf(turn, nameOf(id, stack.at(-1)), await storedText(turn, id)));
  return text ? Trip.safeParse(JSON.parse(text)).data : undefined;
}

export async function dropLatestVersion(turn: Turn, id: string): Promise<void> {
  const stack = await stackOf(turn, id);
  if (stack.length === 0) return;
  const latest = await textOf(turn, nameOf(id, stack.at(-1)), await storedText(turn, id));
  const next = stack.length > 1 ? await textOf(turn, nameOf(id, stack.at(-2)), latest ?? "") : undefined;
  turn.remove(versions, nameOf(id, stack.at(-1)));
  await putOnTop(turn, id, stack.slice(0, -1), next);
}

export async function dropVersions(turn: Turn, id: string): Promise<void> {
  for (const version of await stackOf(turn, id)) turn.remove(versions, nameOf(id, version));
  turn.remove(stacks, id);
  turn.remove(settlements, id);
}

/** Puts a cancelled booking or a group's head count beyond the reach of Undo. */
export async function settle(turn: Turn, { id, version }: Trip, fact: Omit<z.infer<typeof Settled>, "version">) {
  const oldest = (await stackOf(turn, id))[0] ?? version;
  const earlier = ((await turn.load(settlements, id)) ?? []).filter((one) => one.isFinal || one.version >= oldest);
  // A change that is under way becomes the next version without knowing of this.
  turn.save(settlements, [...earlier, { ...fact, version: version + 1 }], id);
}

/** An earlier version's request, with all that has been settled since. */
export async function requestToRestore(turn: Turn, { id, version, asked }: Trip): Promise<Request> {
  const since = ((await turn.load(settlements, id)) ?? []).filter((one) => one.version >= version);
  const gone = since.flatMap(({ cancelled = [] }) => cancelled);
  return {
    ...asked,
    adults: since.findLast(({ adults }) => adults)?.adults ?? asked.adults,
    pins: asked.pins && gone.reduce(withoutBooking, asked.pins),
  };
}

/** A request less any seats that have been given up, which an old button or proposal may still hold. */
export async function withoutCancelled(turn: Turn, { id }: Trip, request: Request): Promise<Request> {
  if (!request.pins?.some(({ seats }) => seats)) return request;
  const gone = ((await turn.load(settlements, id)) ?? []).flatMap(({ cancelled = [], isFinal }) =>
    isFinal ? cancelled : [],
  );
  return { ...request, pins: request.pins.flatMap((pin) => (pin.seats ? gone.reduce(withoutBooking, [pin]) : pin)) };
}
