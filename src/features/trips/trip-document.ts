import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Trip } from "../../trip/trip.ts";

/** Save one only by `storeTrip`, since its earlier versions are stored against it. */
export const trips = documentKind({ name: "trip", scope: "conversation", version: 1, schema: Trip });

const unparsed = documentKind({ ...trips, schema: z.unknown() });

/** A trip's JSON as it was saved, which no later change to the schema alters. */
export const storedText = async (turn: Pick<Turn, "load">, id: string): Promise<string> =>
  JSON.stringify((await turn.load(unparsed, id)) ?? null);

/** Leaves out what only the planner and the food guide read of a city. Both look the city up afresh. */
export const toStore = (trip: Trip): Trip => ({
  ...trip,
  cities: trip.cities.map(({ waters, circuits, approaches, links, dishes, ...city }) => city),
});
