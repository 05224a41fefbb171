import { COLOURS } from "../palette.ts";
import { circle, line, path, rectangle, type Shape, type Spot } from "../scene/scene.ts";
import { text } from "../scene/type.ts";
import type { Marker } from "./areas.ts";
import type { Pin } from "./placement.ts";

type Outline = [x: number, y: number][];

/** Strokes on a square from -1 to 1. */
const GLYPHS: Partial<Record<Marker["kind"], Outline[]>> = {
  // biome-ignore format: one stroke a line
  hotel: [
    [[-1, -0.65], [-1, 0.7]],
    [[-1, 0.3], [1, 0.3]],
    [[1, 0.7], [1, -0.05], [0.75, -0.25], [-0.15, -0.25], [-0.15, 0.3]],
    [[-0.6, -0.15], [-0.55, -0.15]],
  ],
  // biome-ignore format: one stroke a line
  meal: [
    [[-0.85, -0.9], [-0.85, -0.3], [-0.45, 0], [-0.05, -0.3], [-0.05, -0.9]],
    [[-0.45, 0], [-0.45, 0.95]],
    [[0.75, 0.95], [0.75, -0.9], [0.45, -0.4], [0.45, 0.15], [0.75, 0.15]],
  ],
  // biome-ignore format: one stroke a line
  station: [
    [[-0.9, -0.35], [0.9, -0.35], [0.9, 0.8], [-0.9, 0.8], [-0.9, -0.35]],
    [[-0.35, -0.35], [-0.35, -0.85], [0.35, -0.85], [0.35, -0.35]],
  ],
};

export const PIN_RADIUS = { sight: 13, hotel: 14, meal: 11, station: 12, city: 15 };

export function pinShapes({ kind, colour, number }: Pick<Marker, "kind" | "colour" | "number">, pin: Pin): Shape[] {
  const { x, y, radius } = pin;
  const hollow = kind === "meal" || kind === "station";
  const outline = (down: number) =>
    kind === "hotel"
      ? rectangle({ x: x - radius, y: y - radius + down, width: 2 * radius, height: 2 * radius }, radius / 2)
      : circle({ x, y: y + down }, radius);
  const strokes = (GLYPHS[kind] ?? []).map((stroke) =>
    line(...stroke.map(([across, down]) => ({ x: x + across * radius * 0.52, y: y + down * radius * 0.52 }))),
  );
  const [body, mark] = hollow ? [COLOURS.white, colour] : [colour, COLOURS.white];
  return [
    path(outline(radius / 6), { fill: COLOURS.ink, opacity: 0.2 }),
    path(outline(0), { fill: body, stroke: mark, lineWidth: radius / 7 }),
    ...strokes.map((stroke) => path(stroke, { stroke: mark, lineWidth: radius / 7.5 })),
    ...(number ? [text(String(number), pin, { size: radius * 1.12, bold: true, fill: mark, anchor: 0.5 })] : []),
  ];
}

/** An arrowhead on the side of the pin that faces where the place really is. */
export function pointer(pin: Pin, towards: Spot, colour: string): Shape {
  const angle = Math.atan2(towards.y - pin.y, towards.x - pin.x);
  const corner = (turn: number, reach: number) => ({
    x: pin.x + Math.cos(angle + turn) * (pin.radius + reach),
    y: pin.y + Math.sin(angle + turn) * (pin.radius + reach),
  });
  return path(`${line(corner(-0.4, 4), corner(0, 12), corner(0.4, 4))}Z`, { fill: colour });
}
