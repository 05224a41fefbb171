import type { Language } from "../../trip/language.ts";
import { exportWords } from "../../wording/exports.ts";
import { formatDistance } from "../../wording/format.ts";
import { COLOURS } from "../palette.ts";
import { type Box, centreOf, line, path, rectangle, type Shape } from "../scene/scene.ts";
import { fitted, text, widthOf } from "../scene/type.ts";
import { type Tiles, tilesOf, unitsPerKm, type View } from "./view.ts";

const TILE_CREDIT = "© OpenStreetMap contributors";
const LONGEST_SCALE_BAR = 110;
const MARGIN = 12;

/** Something fixed to the panel's edge, which labels keep clear of. */
interface Fixture {
  box: Box;
  shapes: Shape[];
}

/** The longest round distance that fits the scale bar. */
function scaleStep(view: View): { km: number; length: number } {
  const most = LONGEST_SCALE_BAR / unitsPerKm(view);
  const power = 10 ** Math.floor(Math.log10(most));
  const km = power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
  return { km, length: km * unitsPerKm(view) };
}

/** The streets, paled so that the route stands out; undefined if any tile is missing. */
export function streets(view: View, tiles: Tiles): Shape[] | undefined {
  const needed = tilesOf(view);
  const images = needed.flatMap(({ key, box }): Shape[] =>
    tiles[key] ? [{ kind: "image", png: tiles[key], ...box }] : [],
  );
  if (images.length < needed.length) return undefined;
  return [...images, path(rectangle(view.box), { fill: COLOURS.paper, opacity: 0.45 })];
}

/** Squared paper, each square as wide as the scale bar. */
export function grid(view: View): Shape[] {
  const { x, y, width, height } = view.box;
  const centre = centreOf(view.box);
  const rules = (step: number) => {
    const offsets = (span: number) => {
      const each = Math.floor(span / 2 / step);
      return Array.from({ length: 2 * each + 1 }, (_, index) => (index - each) * step);
    };
    return [
      ...offsets(width).map((by) => line({ x: centre.x + by, y }, { x: centre.x + by, y: y + height })),
      ...offsets(height).map((by) => line({ x, y: centre.y + by }, { x: x + width, y: centre.y + by })),
    ];
  };
  return [
    path(rectangle(view.box), { fill: COLOURS.land }),
    ...rules(scaleStep(view).length).map((rule) => path(rule, { stroke: "#e9e1cf", lineWidth: 0.66 })),
  ];
}

function scaleBar(view: View, language: Language): Fixture {
  const { km, length } = scaleStep(view);
  const [x, y] = [view.box.x + MARGIN + 4, view.box.y + view.box.height - MARGIN - 2];
  const bar = line({ x, y: y - 5 }, { x, y }, { x: x + length, y }, { x: x + length, y: y - 5 });
  const style = { size: 12, fill: COLOURS.ink, halo: COLOURS.land, anchor: 0.5 };
  return {
    box: { x: x - 6, y: y - 22, width: length + 12, height: 28 },
    shapes: [
      path(bar, { stroke: COLOURS.ink, lineWidth: 1.4 }),
      text(formatDistance(km, language), { x: x + length / 2, y: y - 11 }, style),
    ],
  };
}

function compass({ box }: View, language: Language): Fixture {
  const [x, y] = [box.x + box.width - MARGIN - 10, box.y + MARGIN + 6];
  const needle = line({ x, y: y + 9 }, { x: x + 6, y: y + 27 }, { x, y: y + 22 }, { x: x - 6, y: y + 27 });
  return {
    box: { x: x - 12, y: y - 10, width: 24, height: 42 },
    shapes: [
      text(exportWords[language].north, { x, y }, { size: 11, bold: true, fill: COLOURS.muted, anchor: 0.5 }),
      path(`${needle}Z`, { fill: COLOURS.muted }),
    ],
  };
}

function nameplate({ box }: View, title: string): Fixture {
  const style = { size: 17, bold: true, fill: COLOURS.white };
  const name = fitted(title, style, box.width / 2);
  const plate = { x: box.x + MARGIN, y: box.y + MARGIN, width: widthOf(name, style) + 24, height: 30 };
  return {
    box: plate,
    shapes: [
      path(rectangle(plate, 8), { fill: COLOURS.brand }),
      text(name, centreOf(plate), { ...style, anchor: 0.5 }),
    ],
  };
}

function credit({ box }: View): Fixture {
  const style = { size: 10.5, fill: COLOURS.ink };
  const width = widthOf(TILE_CREDIT, style) + 16;
  const plate = { x: box.x + box.width - width, y: box.y + box.height - 18, width, height: 18 };
  return {
    box: plate,
    shapes: [
      path(rectangle(plate), { fill: COLOURS.white, opacity: 0.8 }),
      text(TILE_CREDIT, { x: plate.x + 6, y: plate.y + 9 }, style),
    ],
  };
}

export function fixtures(view: View, language: Language, has: { title?: string; streets: boolean }): Fixture[] {
  return [
    scaleBar(view, language),
    compass(view, language),
    ...(has.title ? [nameplate(view, has.title)] : []),
    ...(has.streets ? [credit(view)] : []),
  ];
}
