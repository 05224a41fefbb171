import { z } from "zod";
import { distanceKm, Point } from "../../trip/geo.ts";
import type { LineMode, Station, TransitLine } from "../../trip/transit.ts";
import { knownTexts, withoutBlanks } from "../blanks.ts";
import { tidyName } from "../places/listing.ts";
import type { Tags } from "../places/osm.ts";
import { linesFrom, stretchesOf } from "./lines.ts";

const Element = Point.partial().extend({
  type: z.string(),
  id: z.number(),
  tags: z.record(z.string(), z.string()).default({}),
  members: z.array(z.object({ type: z.string(), ref: z.number(), role: z.string() })).default([]),
});
type Element = z.infer<typeof Element>;
const Reply = z.object({ elements: z.array(Element) });

const SAME_STOP_KM = 0.15;

/** Only what a visitor can turn up for: no intercity train, no ferry without a stated interval, no museum tram. */
function modeOf({ route, service = "", interval, state, access }: Tags): LineMode | undefined {
  if (/touris|heritage|night|event/.test(service) || /proposed|construction/.test(state ?? "") || access === "private")
    return undefined;
  if (route === "subway" || route === "monorail" || route === "light_rail") return "metro";
  if (route === "tram") return "tram";
  if (route === "train") return /commuter|urban/.test(service) ? "rail" : undefined;
  return route === "ferry" && interval ? "ferry" : undefined;
}

/** Minutes, or `HH:MM` with or without seconds. */
function intervalOf(text = ""): number | undefined {
  const [, hours = 0, minutes, seconds = 0] = /^(?:(\d\d?):)?(\d{1,3})(?::(\d\d))?$/.exec(text) ?? [];
  return 60 * Number(hours) + Number(minutes) + Number(seconds) / 60 || undefined;
}

const namesFrom = (tags: Tags) => knownTexts({ zh: tidyName(tags["name:zh-Hans"] ?? tags["name:zh"]) });

function stationFrom({ lat, lon, tags }: Element): Station | undefined {
  const name = tidyName(tags["name:en"] ?? tags.name);
  const at = Point.safeParse({ lat, lon }).data;
  return name && at ? withoutBlanks({ name, names: namesFrom(tags), ...at }) : undefined;
}

/** A route lists where the vehicle stops, or the platforms, or both, and either may go unnamed. */
function stationsOf({ members }: Element, nodes: Map<number, Element>): (Station | undefined)[] {
  const inRole = (role: RegExp) =>
    members.filter((member) => member.type === "node" && role.test(member.role)).map(({ ref }) => nodes.get(ref));
  const [stops, platforms] = [inRole(/stop/), inRole(/platform/)];
  const named = [...stops, ...platforms].flatMap((node) => (node && stationFrom(node)) ?? []);
  return (stops.length >= platforms.length ? stops : platforms).map((node) => {
    const at = Point.safeParse(node).data;
    return (node && stationFrom(node)) ?? (at && named.find((other) => distanceKm(at, other) < SAME_STOP_KM));
  });
}

/** From the route relations of an Overpass reply, with their nodes. No line is ridden across a stop that the reply lacks. */
export function linesFromOverpass(body: unknown): TransitLine[] {
  const { elements } = Reply.parse(body);
  const nodes = new Map(elements.filter(({ type }) => type === "node").map((node) => [node.id, node]));
  const services = elements.flatMap((route) => {
    const { tags } = route;
    const mode = route.type === "relation" && modeOf(tags);
    // A route's name goes on to give its direction: "Circle Line: Edgware Road → Hammersmith".
    const name = tidyName(tags.ref ?? (tags["name:en"] ?? tags.name)?.split(/[:：(（]/)[0]);
    // The older scheme lists stops in no dependable order.
    if (!mode || !name || tags["public_transport:version"] === "1") return [];
    const everyMinutes = intervalOf(tags.interval);
    return stretchesOf(stationsOf(route, nodes)).map((stations) =>
      withoutBlanks({ name, mode, stations, everyMinutes }),
    );
  });
  return linesFrom(services);
}
