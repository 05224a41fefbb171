import { z } from "zod";
import type { TravelTable } from "../../trip/facts.ts";
import { distanceKm } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import { DAY_SECONDS, type Service } from "../http/call.ts";
import type { Outside } from "../outside.ts";

const OSRM: Service = { name: "OSRM", rate: { requests: 1, seconds: 1 } };
const MOST_PLACES = 100;
/** A point that had to move this far to find a road is deep in a park or off the server's map, and is left out. */
const FARTHEST_ROAD_KM = 0.5;

const tableOf = (size: number) =>
  z.object({
    code: z.literal("Ok"),
    durations: z.array(z.array(z.number().min(0).nullable()).length(size)).length(size),
    sources: z.array(z.object({ location: z.tuple([z.number(), z.number()]) })).length(size),
  });

export async function osrmTable({ config, http }: Outside, mode: "walk" | "drive", all: Place[]): Promise<TravelTable> {
  const places = all.slice(0, MOST_PLACES);
  const points = places.map(({ lat, lon }) => `${lon.toFixed(5)},${lat.toFixed(5)}`).join(";");
  // The server's data decides the mode, whatever the path says.
  const url = `${mode === "walk" ? config.OSRM_FOOT_URL : config.OSRM_CAR_URL}/table/v1/driving/${points}`;
  const call = {
    service: OSRM,
    url,
    query: { annotations: "duration" },
    freshSeconds: 14 * DAY_SECONDS,
    staleSeconds: 14 * DAY_SECONDS,
  };
  const { durations, sources } = await http.json(call, tableOf(places.length).parse);
  const isOnRoad = sources.map(
    ({ location: [lon, lat] }, at) => distanceKm({ lat, lon }, places[at] ?? { lat, lon }) <= FARTHEST_ROAD_KM,
  );
  const onRoad = <Item>(items: Item[]) => items.filter((_, at) => isOnRoad[at]);
  return {
    mode,
    placeIds: onRoad(places).map(({ id }) => id),
    minutes: onRoad(durations).map((row) => onRoad(row).map((seconds) => seconds && Math.ceil(seconds / 60))),
  };
}
