import { type Box, centreOf } from "../scene/scene.ts";

interface Size {
  width: number;
  height: number;
}

export interface PlacedNode<Node> {
  node: Node;
  box: Box;
  /** -1 left of the root, 1 right of it. */
  side: number;
  parent?: Box;
}

const LEVEL_GAP = 44;
const BRANCH_GAP = 14;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** A tree growing both ways from its root, its branches in reading order: down the left, then down the right. */
export function treeLayout<Node extends { children: Node[] }>(
  root: Node,
  sizeOf: (node: Node) => Size,
): Size & { nodes: PlacedNode<Node>[] } {
  const heightOf = (node: Node): number =>
    Math.max(sizeOf(node).height, sum(node.children.map(heightOf))) + (node.children.length ? BRANCH_GAP : 0);

  function place(siblings: Node[], parent: Box, side: number): PlacedNode<Node>[] {
    const edge = centreOf(parent).x + side * (parent.width / 2 + LEVEL_GAP);
    // Branches share a width, so that the nodes beyond them line up.
    const widest = Math.max(...siblings.filter(({ children }) => children.length).map((node) => sizeOf(node).width));
    let top = centreOf(parent).y - sum(siblings.map(heightOf)) / 2;
    return siblings.flatMap((node) => {
      const { height, width: own } = sizeOf(node);
      const width = node.children.length ? widest : own;
      const box = { x: side > 0 ? edge : edge - width, y: top + (heightOf(node) - height) / 2, width, height };
      top += heightOf(node);
      return [{ node, box, side, parent }, ...place(node.children, box, side)];
    });
  }

  const heights = root.children.map(heightOf);
  const tallerSide = (split: number) => Math.max(sum(heights.slice(0, split)), sum(heights.slice(split)));
  const [split] = [...heights.keys()].sort((a, b) => tallerSide(a) - tallerSide(b));
  const box = { x: 0, y: 0, ...sizeOf(root) };
  const nodes = [
    { node: root, box, side: 0 },
    ...place(root.children.slice(0, split), box, -1),
    ...place(root.children.slice(split), box, 1),
  ];
  const boxes = nodes.map((placed) => placed.box);
  const [left, top] = [Math.min(...boxes.map(({ x }) => x)), Math.min(...boxes.map(({ y }) => y))];
  for (const moved of boxes) Object.assign(moved, { x: moved.x - left, y: moved.y - top });
  return {
    nodes,
    width: Math.max(...boxes.map(({ x, width }) => x + width)),
    height: Math.max(...boxes.map(({ y, height }) => y + height)),
  };
}
