import { type Box, centreOf, inset, overlap, type Spot, type TextStyle } from "../scene/scene.ts";
import { balanced, widthOf } from "../scene/type.ts";

export interface Pin extends Spot {
  radius: number;
}

export interface Label<Owner extends Pin> {
  pin: Owner;
  lines: string[];
  box: Box;
  /** It stands off from its pin, and needs a line to it. */
  apart: boolean;
}

const ROUNDS = 60;
const GOLDEN_ANGLE = 2.4;
const POINTER_ROOM = 10;
const LABEL_WIDTH = 150;
export const LINE_HEIGHT = 1.2;
/** Sides first, then above and below, then the corners. */
const BEARINGS = [0, 180, 90, 270, 35, 325, 145, 215, 65, 295, 115, 245].map((degrees) => (degrees * Math.PI) / 180);
const STANDOFFS = [3, 20, 40];
/** No label begins further from the middle of its pin. */
const REACH = 60;

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export const nearestIn = (box: Box, { x, y }: Spot): Spot => ({
  x: clamp(x, box.x, box.x + box.width),
  y: clamp(y, box.y, box.y + box.height),
});

/** Where the line from the box's centre to a spot outside it leaves the box. */
export function onEdge(spot: Spot, box: Box): Spot {
  const centre = centreOf(box);
  const [dx, dy] = [spot.x - centre.x, spot.y - centre.y];
  const share = Math.min(1, box.width / 2 / Math.abs(dx), box.height / 2 / Math.abs(dy));
  return { x: centre.x + dx * share, y: centre.y + dy * share };
}

/** Moves a pin off something fixed in a corner, towards the middle. */
function stepOff(pin: Pin, taken: Box, within: Box): boolean {
  const room = pin.radius + POINTER_ROOM;
  if (gapBetween(taken, pin) > room - 1) return false;
  pin.y = taken.y < centreOf(within).y ? taken.y + taken.height + room : taken.y - room;
  return true;
}

/** Nudges pins until none covers another, or anything that is taken. */
export function spread(pins: Pin[], within: Box, taken: Box[]): void {
  for (let round = 0, moved = true; moved && round < ROUNDS; round++) {
    moved = false;
    for (const [index, a] of pins.entries()) {
      if (taken.some((box) => stepOff(a, box, within))) moved = true;
      for (const b of pins.slice(0, index)) {
        const distance = Math.hypot(a.x - b.x, a.y - b.y);
        const push = (a.radius + b.radius + 2 - distance) / 2;
        if (push < 0.25) continue;
        const angle = distance > 0.5 ? Math.atan2(a.y - b.y, a.x - b.x) : index * GOLDEN_ANGLE;
        const [dx, dy] = [Math.cos(angle) * push, Math.sin(angle) * push];
        Object.assign(a, nearestIn(within, { x: a.x + dx, y: a.y + dy }));
        Object.assign(b, nearestIn(within, { x: b.x - dx, y: b.y - dy }));
        moved = true;
      }
    }
  }
}

const holds = (outer: Box, inner: Box) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width &&
  inner.y + inner.height <= outer.y + outer.height;

function gapBetween({ x, y, width, height }: Box, spot: Spot): number {
  const across = Math.max(0, x - spot.x, spot.x - x - width);
  const down = Math.max(0, y - spot.y, spot.y - y - height);
  return Math.sqrt(across * across + down * down);
}

interface Surroundings {
  within: Box;
  pins: Pin[];
  /** The scale bar and the like. */
  taken: Box[];
  /** Points along the routes, which a label had better not cover. */
  traffic: Spot[];
}

/** In the order given, each label takes the best free place by its pin. One that has none is left out. */
export function placeLabels<Owner extends Pin>(
  wanted: { pin: Owner; text: string }[],
  style: TextStyle,
  around: Surroundings,
): Label<Owner>[] {
  const taken = [...around.taken];
  return wanted.flatMap(({ pin, text }) => {
    const others = around.pins.filter((other) => other !== pin);
    const lines = balanced(text, style, LABEL_WIDTH);
    const width = Math.max(...lines.map((line) => widthOf(line, style)));
    const height = lines.length * style.size * LINE_HEIGHT;
    const traffic = around.traffic.filter(
      ({ x, y }) => Math.abs(x - pin.x) < width + REACH && Math.abs(y - pin.y) < height + REACH,
    );
    const choices = STANDOFFS.flatMap((standoff) =>
      BEARINGS.flatMap((bearing, preference) => {
        const [dx, dy] = [Math.cos(bearing), Math.sin(bearing)];
        const anchor = { x: pin.x + dx * (pin.radius + standoff + 1), y: pin.y + dy * (pin.radius + standoff) };
        const box = {
          x: anchor.x - (width * (1 - Math.sign(Math.round(dx * 10)))) / 2,
          y: anchor.y - (height * (1 - clamp(dy * 1.5, -1, 1))) / 2,
          width,
          height,
        };
        if (!holds(around.within, box) || taken.some((other) => overlap(other, box))) return [];
        const clearance = Math.min(...others.map((other) => gapBetween(box, other) - other.radius));
        const middle = { x: (anchor.x + pin.x + dx * pin.radius) / 2, y: (anchor.y + pin.y + dy * pin.radius) / 2 };
        const apart = standoff > 10;
        const leaderBlocked =
          apart &&
          (others.some((other) => Math.hypot(other.x - middle.x, other.y - middle.y) < other.radius + 2) ||
            taken.some((other) => gapBetween(other, middle) === 0));
        if (clearance < (apart ? 9 : 2) || leaderBlocked) return [];
        const crossings = traffic.filter((spot) => gapBetween(box, spot) < 2).length;
        // A label that touches another pin could be read as that pin's.
        const cost = standoff + preference * 0.6 + crossings * 3 + Math.max(0, 10 - clearance) * 2;
        return [{ cost, label: { pin, lines, box, apart } }];
      }),
    );
    const best = choices.sort((a, b) => a.cost - b.cost)[0]?.label;
    if (!best) return [];
    taken.push(inset(best.box, -4, -1));
    return [best];
  });
}
