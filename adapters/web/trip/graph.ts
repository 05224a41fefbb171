import { html } from "hono/html";
import { shorten } from "../../../src/chat/lines.ts";
import { dotted } from "../../../src/render/describe.ts";
import { type PlacedNode, treeLayout } from "../../../src/render/graph/tree-layout.ts";
import { type GraphNode, tripGraph } from "../../../src/render/graph/trip-graph.ts";
import { at, centreOf } from "../../../src/render/scene/scene.ts";
import { webWords } from "../../../src/wording/web.ts";
import type { Markup } from "../markup.ts";
import type { Shared } from "./view.ts";

const LEAVES: GraphNode["kind"][] = ["sight", "hotel", "cost"];
const NAME_LENGTH = 34;
const LEAF_INDENT = 26;

const isLeaf = ({ kind }: GraphNode) => LEAVES.includes(kind);
const nameOf = ({ label }: GraphNode) => shorten(label, NAME_LENGTH);
const leafText = (node: GraphNode) => dotted(nameOf(node), node.detail);

/** A generous guess, since the reader's font is not known. */
const widthOf = (text: string, size: number) =>
  [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? size : size * 0.6), 0);

const sizeOf = (node: GraphNode) =>
  isLeaf(node)
    ? { width: LEAF_INDENT + widthOf(leafText(node), 13.5), height: node.kind === "hotel" ? 38 : 25 }
    : { width: 26 + Math.max(widthOf(nameOf(node), 16), widthOf(node.detail ?? "", 12)), height: 52 };

function branch({ node, box, side, parent }: PlacedNode<GraphNode>): Markup | undefined {
  if (!parent) return undefined;
  const from = { x: centreOf(parent).x + (side * parent.width) / 2, y: centreOf(parent).y };
  const to = { x: centreOf(box).x - (side * box.width) / 2, y: centreOf(box).y };
  const x = (from.x + to.x) / 2;
  return html`<path d="M${at(from)}C${at({ x, y: from.y })} ${at({ x, y: to.y })} ${at(to)}" class="to-${node.kind}" stroke="${node.colour}"/>`;
}

function leaf({ node, box, side }: PlacedNode<GraphNode>): Markup {
  const { x, y } = centreOf(box);
  const edge = x - (side * box.width) / 2;
  return html`<g class="${node.kind}"><circle cx="${edge + side * 10}" cy="${y}" r="${node.number ? 10 : 7}" fill="${node.colour}"/>
    <text class="number" x="${edge + side * 10}" y="${y}">${node.number}</text>
    <text class="leaf" x="${edge + side * LEAF_INDENT}" y="${y}" text-anchor="${side < 0 ? "end" : "start"}">${leafText(node)}</text></g>`;
}

function fork({ node, box }: PlacedNode<GraphNode>): Markup {
  const { x, y } = centreOf(box);
  return html`<g class="${node.kind}"><rect x="${box.x}" y="${box.y + 2}" width="${box.width}" height="${box.height - 4}" rx="12" fill="${node.colour}"/>
    <text class="label" x="${x}" y="${y - 8}">${nameOf(node)}</text><text class="detail" x="${x}" y="${y + 11}">${node.detail}</text></g>`;
}

/** The same tree as a list that unfolds, for a phone and for a screen reader. */
function outline(node: GraphNode): Markup {
  const dot = html`<svg viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill="${node.colour}"/></svg>`;
  const name = html`${dot}${node.label} <span class="quiet">${node.detail}</span>`;
  if (node.children.length === 0) return html`<li class="${node.kind}">${name}</li>`;
  return html`<li class="${node.kind}"><details ${(node.kind === "trip" || node.kind === "city") && "open"}>
    <summary>${name}</summary><ul>${node.children.map(outline)}</ul></details></li>`;
}

export function graphPicture({ trip, language }: Shared): Markup {
  const root = tripGraph(trip, language);
  const { width, height, nodes } = treeLayout(root, sizeOf);
  return html`<ul class="outline">${outline(root)}</ul>
  <svg class="tree" role="img" aria-label="${webWords[language].page.graph}" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}">
    ${nodes.map(branch)}${nodes.map((placed) => (isLeaf(placed.node) ? leaf(placed) : fork(placed)))}
  </svg>`;
}
