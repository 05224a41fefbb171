export interface Spot {
  x: number;
  y: number;
}

export interface Box extends Spot {
  width: number;
  height: number;
}

interface Paint {
  fill?: string;
  stroke?: string;
  lineWidth?: number;
  dash?: [on: number, off: number];
  opacity?: number;
}

export interface TextStyle {
  size: number;
  bold?: boolean;
}

/** `d` is an SVG path. A text starts at `x`, and its capitals are centred on `y`. */
export type Shape =
  | ({ kind: "path"; d: string } & Paint)
  | ({ kind: "text"; text: string; fill: string; halo?: string } & Spot & TextStyle)
  | ({ kind: "image"; png: Uint8Array } & Box)
  | { kind: "clip"; d: string; shapes: Shape[] }
  | ({ kind: "shift"; shapes: Shape[] } & Spot);

/** A picture as plain data, which becomes a PNG or vectors in a PDF. */
export interface Scene {
  width: number;
  height: number;
  shapes: Shape[];
}

export const path = (d: string, paint: Paint): Shape => ({ kind: "path", d, ...paint });

/** PDFKit's path parser reads no exponents. */
export const at = ({ x, y }: Spot): string => `${x.toFixed(2)} ${y.toFixed(2)}`;

export function circle({ x, y }: Spot, radius: number): string {
  const arc = `A${at({ x: radius, y: radius })} 0 1 0`;
  return `M${at({ x: x - radius, y })}${arc} ${at({ x: x + radius, y })}${arc} ${at({ x: x - radius, y })}Z`;
}

export const line = (...spots: Spot[]): string => `M${spots.map(at).join("L")}`;

export function rectangle({ x, y, width, height }: Box, radius = 0): string {
  const [right, bottom] = [x + width, y + height];
  if (!radius) return `${line({ x, y }, { x: right, y }, { x: right, y: bottom }, { x, y: bottom })}Z`;
  const corner = (to: Spot) => `A${at({ x: radius, y: radius })} 0 0 1 ${at(to)}`;
  return [
    `M${at({ x: x + radius, y })}`,
    `L${at({ x: right - radius, y })}${corner({ x: right, y: y + radius })}`,
    `L${at({ x: right, y: bottom - radius })}${corner({ x: right - radius, y: bottom })}`,
    `L${at({ x: x + radius, y: bottom })}${corner({ x, y: bottom - radius })}`,
    `L${at({ x, y: y + radius })}${corner({ x: x + radius, y })}Z`,
  ].join("");
}

export const centreOf = ({ x, y, width, height }: Box): Spot => ({ x: x + width / 2, y: y + height / 2 });

export const inset = ({ x, y, width, height }: Box, across: number, down = across): Box => ({
  x: x + across,
  y: y + down,
  width: width - 2 * across,
  height: height - 2 * down,
});

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
