import type { Language } from "../../trip/language.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { dotted, tripSubtitle, tripTitle } from "../describe.ts";
import { pinShapes } from "../map/pins.ts";
import { COLOURS } from "../palette.ts";
import { toPng } from "../scene/png.ts";
import { poster } from "../scene/poster.ts";
import { at, centreOf, inset, path, rectangle, type Shape } from "../scene/scene.ts";
import { fitted, text, widthOf } from "../scene/type.ts";
import { type PlacedNode, treeLayout } from "./tree-layout.ts";
import { type GraphNode, tripGraph } from "./trip-graph.ts";

const HEADING_SIZES: Partial<Record<GraphNode["kind"], number>> = { trip: 22, city: 21, day: 16, budget: 16 };
const LEAF = { size: 15 };
const DETAIL = { size: 12.5 };
const PIN_RADIUS = 10;
const LEAF_INDENT = 2 * PIN_RADIUS + 8;
const NARROWEST = 720;

const leafText = ({ label, detail }: GraphNode) => dotted(fitted(label, LEAF, 270), detail);

function headingOf({ kind, label, detail = "" }: GraphNode) {
  const size = HEADING_SIZES[kind];
  if (!size) return undefined;
  const style = { size, bold: true };
  return { style, label: fitted(label, style, 190), detail: fitted(detail, DETAIL, 190) };
}

function sizeOf(node: GraphNode) {
  const heading = headingOf(node);
  if (!heading) return { width: LEAF_INDENT + widthOf(leafText(node), LEAF), height: node.kind === "hotel" ? 40 : 26 };
  const width = Math.max(widthOf(heading.label, heading.style), widthOf(heading.detail, DETAIL));
  return { width: width + 28, height: heading.style.size * 2 + 20 };
}

function branch({ node, box, side, parent }: PlacedNode<GraphNode>): Shape[] {
  if (!parent) return [];
  const from = { x: centreOf(parent).x + side * (parent.width / 2 - 4), y: centreOf(parent).y };
  const to = { x: centreOf(box).x - side * (box.width / 2 - 2), y: centreOf(box).y };
  const x = (from.x + to.x) / 2;
  const curve = `M${at(from)}C${at({ x, y: from.y })} ${at({ x, y: to.y })} ${at(to)}`;
  return [path(curve, { stroke: node.colour, lineWidth: headingOf(node) ? 2.6 : 1.5, opacity: 0.6 })];
}

function nodeShapes({ node, box, side }: PlacedNode<GraphNode>): Shape[] {
  const { x, y } = centreOf(box);
  const heading = headingOf(node);
  if (heading) {
    const white = { fill: COLOURS.white, anchor: 0.5 };
    return [
      path(rectangle(inset(box, 0, 2), 12), { fill: node.colour }),
      text(heading.label, { x, y: y - 8 }, { ...heading.style, ...white }),
      text(heading.detail, { x, y: y + heading.style.size * 0.7 }, { ...DETAIL, ...white }),
    ];
  }
  const edge = x - (side * box.width) / 2;
  const pin = { x: edge + side * PIN_RADIUS, y, radius: node.kind === "cost" ? 7 : PIN_RADIUS + 1 };
  return [
    ...pinShapes({ ...node, kind: node.kind === "hotel" ? "hotel" : "sight" }, pin),
    text(leafText(node), { x: edge + side * LEAF_INDENT, y }, { ...LEAF, fill: COLOURS.ink, anchor: side < 0 ? 1 : 0 }),
  ];
}

/** The knowledge graph as a PNG. */
export function drawGraph(trip: Itinerary, language: Language): Promise<Uint8Array> {
  const tree = treeLayout(tripGraph(trip, language), sizeOf);
  const width = Math.max(NARROWEST, tree.width + 24);
  const shapes = [...tree.nodes.flatMap(branch), ...tree.nodes.flatMap(nodeShapes)];
  const scene = poster(
    { width, height: tree.height + 28, shapes: [{ kind: "shift", x: (width - tree.width) / 2, y: 16, shapes }] },
    { title: tripTitle(trip, language), subtitle: tripSubtitle(trip, language), note: "" },
  );
  return toPng(scene, Math.max(1, Math.min(1.5, 1600 / Math.max(scene.width, scene.height))));
}
