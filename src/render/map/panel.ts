import { distanceKm } from "../../trip/geo.ts";
import type { Language } from "../../trip/language.ts";
import { formatDistance } from "../../wording/format.ts";
import { dotted } from "../describe.ts";
import { COLOURS, darker } from "../palette.ts";
import {
  at,
  type Box,
  centreOf,
  circle,
  inset,
  line,
  path,
  rectangle,
  type Scene,
  type Shape,
  type Spot,
} from "../scene/scene.ts";
import { fitted, text } from "../scene/type.ts";
import type { Marker } from "./areas.ts";
import { fixtures, grid, streets } from "./backdrop.ts";
import { PIN_RADIUS, pinShapes, pointer } from "./pins.ts";
import { type Label, LINE_HEIGHT, nearestIn, onEdge, type Pin, placeLabels, spread } from "./placement.ts";
import type { Panel, Sheet } from "./sheet.ts";
import { project, type Tiles } from "./view.ts";

interface Placed extends Pin {
  marker: Marker;
  /** Where the place really is, which a far or crowded pin is not. */
  truly: Spot;
}

const CORNER = 14;
const BEND = 0.14;
const CROWDED = 16;

function placePins({ area, view }: Panel, shrink: number, taken: Box[]): Placed[] {
  const edge = inset(view.box, 34, 30);
  const pins = area.markers.map((marker) => {
    const truly = project(marker, view);
    return { marker, truly, radius: PIN_RADIUS[marker.kind] * shrink, ...(marker.far ? onEdge(truly, edge) : truly) };
  });
  spread(pins, inset(view.box, 26), taken);
  return pins;
}

/** Each leg bows to its right, so that the way out and the way back do not lie on each other. */
function legsOf({ area }: Panel, pins: Placed[]) {
  return area.routes.flatMap(({ colour, markerIds }) => {
    const stops = markerIds.flatMap((id) => pins.find(({ marker }) => marker.id === id) ?? []);
    return stops.flatMap((to, index) => {
      const from = stops[index - 1];
      if (!from || from === to) return [];
      const bow = { x: (from.x + to.x) / 2 - (to.y - from.y) * BEND, y: (from.y + to.y) / 2 + (to.x - from.x) * BEND };
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 12);
      const along = Array.from({ length: steps }, (_, step) => {
        const [t, u] = [step / steps, 1 - step / steps];
        return {
          x: u * u * from.x + 2 * u * t * bow.x + t * t * to.x,
          y: u * u * from.y + 2 * u * t * bow.y + t * t * to.y,
        };
      });
      // As a cubic, since PDFKit draws a quadratic curve wrongly.
      const handle = (end: Spot) => at({ x: (end.x + 2 * bow.x) / 3, y: (end.y + 2 * bow.y) / 3 });
      const commute = [from, to].some(({ marker }) => marker.kind === "hotel" || marker.kind === "station");
      return [{ colour, commute, along, d: `M${at(from)}C${handle(from)} ${handle(to)} ${at(to)}` }];
    });
  });
}

/** A day trip that is off the map is named once, and anything off it says how far it is. */
function wantedLabels(pins: Placed[], language: Language) {
  const near = pins.filter(({ marker }) => !marker.far);
  const origin = (near.find(({ marker }) => marker.kind === "hotel") ?? near[0])?.marker;
  const leads = (pin: Placed) => pins.find(({ marker }) => marker.far && marker.outing === pin.marker.outing) === pin;
  const priority = ({ marker }: Placed) => marker.weight + (marker.far ? 2 : 0);
  return pins
    .filter((pin) => !pin.marker.far || !pin.marker.outing || leads(pin))
    .sort((a, b) => priority(b) - priority(a))
    .map((pin) => {
      const { far, outing, label } = pin.marker;
      const distance = far && origin && formatDistance(distanceKm(origin, pin.marker), language).replace(" ", "\u00a0");
      return { pin, text: far ? dotted(outing ?? label, distance) : label };
    });
}

function labelShapes({ pin, lines, box, apart }: Label<Placed>, size: number): Shape[] {
  const side = Math.sign(Math.round(pin.x - centreOf(box).x));
  const anchor = (side + 1) / 2;
  const style = { size, bold: true, fill: darker(pin.marker.colour), halo: COLOURS.land, anchor };
  return [
    ...(apart ? [path(line(pin, nearestIn(inset(box, -2, 0), pin)), { stroke: COLOURS.muted, lineWidth: 0.9 })] : []),
    ...lines.map((part, row) =>
      text(part, { x: box.x + anchor * box.width, y: box.y + (row + 0.5) * size * LINE_HEIGHT }, style),
    ),
  ];
}

function legendShapes({ area, legend }: Panel): Shape[] {
  const style = { size: 14, fill: COLOURS.ink };
  return area.routes.flatMap(({ colour, label }, index) => {
    const box = legend[index];
    if (!box) return [];
    const { y } = centreOf(box);
    return [
      path(circle({ x: box.x + 10, y }, 6), { fill: colour }),
      text(fitted(label, style, box.width - 26), { x: box.x + 22, y }, style),
    ];
  });
}

function panelShapes(panel: Panel, language: Language, tiles: Tiles, titled: boolean): Shape[] {
  const { area, view } = panel;
  const crowded = area.markers.length > CROWDED;
  const size = crowded ? 13 : 14.5;
  const ground = streets(view, tiles);
  const fixed = fixtures(view, language, { title: titled ? area.title : undefined, streets: ground !== undefined });
  const taken = fixed.map(({ box }) => box);
  const pins = placePins(panel, crowded ? 0.85 : 1, taken);
  const legs = legsOf(panel, pins);
  const labels = placeLabels(
    wantedLabels(pins, language),
    { size, bold: true },
    {
      within: inset(view.box, 8),
      pins,
      taken,
      traffic: legs.flatMap(({ along, commute }) => (commute && area.routes.length > 1 ? [] : along)),
    },
  );
  const near = pins.filter(({ marker }) => !marker.far);
  const glows = area.routes.flatMap(({ colour, markerIds }) => {
    const stops = near.filter(({ marker }) => marker.number && markerIds.includes(marker.id));
    return [46, 28].map((radius) =>
      path(stops.map((pin) => circle(pin, radius)).join(""), { fill: colour, opacity: 0.07 }),
    );
  });
  const shapes = [
    ...(ground ?? [...grid(view), ...glows.filter((glow) => glow.kind === "path" && glow.d)]),
    ...legs
      .filter((leg) => leg.commute)
      .map(({ d, colour }) => path(d, { stroke: colour, lineWidth: 1.8, dash: [1, 6], opacity: 0.75 })),
    ...legs
      .filter((leg) => !leg.commute)
      .flatMap(({ d, colour }) => [
        path(d, { stroke: COLOURS.white, lineWidth: 6 }),
        path(d, { stroke: colour, lineWidth: 3 }),
      ]),
    ...near
      .filter((pin) => Math.hypot(pin.x - pin.truly.x, pin.y - pin.truly.y) > pin.radius)
      .map((pin) => path(line(pin, pin.truly) + circle(pin.truly, 1.2), { stroke: pin.marker.colour })),
    ...labels.flatMap((label) => labelShapes(label, size)),
    ...fixed.flatMap((fixture) => fixture.shapes),
    ...pins.filter(({ marker }) => marker.far).map((pin) => pointer(pin, pin.truly, pin.marker.colour)),
    ...pins.flatMap((pin) => pinShapes(pin.marker, pin)),
  ];
  const outline = rectangle(view.box, CORNER);
  return [{ kind: "clip", d: outline, shapes }, path(outline, { stroke: COLOURS.rule }), ...legendShapes(panel)];
}

export function mapScene({ width, height, panels }: Sheet, language: Language, tiles: Tiles): Scene {
  return { width, height, shapes: panels.flatMap((panel) => panelShapes(panel, language, tiles, panels.length > 1)) };
}
