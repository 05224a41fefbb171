import type { IntercityMode } from "./journey.ts";
import type { Place } from "./place.ts";
import type { Pin, Request } from "./request.ts";

export const EDGES = ["arrival", "departure"] as const;
export type Edge = (typeof EDGES)[number];
export type EdgePin = Extract<Pin, { type: Edge }>;

export const edgePin = ({ pins = [] }: Request, type: Edge): EdgePin | undefined =>
  pins.find((pin): pin is EdgePin => pin.type === type);

/** The airport or station that the traveller named for one end of the trip. */
export const stationNamedFor = (request: Request, type: Edge): string | undefined =>
  edgePin(request, type)?.station ?? (type === "arrival" ? request.arrivesAt : request.leavesFrom);

/** Part of a name is enough. */
export const isStationCalled = ({ name, names = {}, aliases = [] }: Place, called: string | undefined): boolean =>
  called !== undefined &&
  [name, ...Object.values(names), ...aliases].some((each) => each.toLowerCase().includes(called.toLowerCase()));

export const modeAt = ({ tags }: Place): IntercityMode =>
  (["flight", "ferry", "bus"] as const).find((mode) => tags.includes(mode)) ?? "train";
