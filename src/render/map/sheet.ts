import type { Language } from "../../trip/language.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { type Box, inset } from "../scene/scene.ts";
import { type Area, areasOf, overviewOf } from "./areas.ts";
import { tilesOf, type View, viewOf } from "./view.ts";

export interface Panel {
  area: Area;
  view: View;
  /** Where each of the area's routes is named. Empty where there is only one. */
  legend: Box[];
}

/** The panels of a map in a grid. It needs no font, so the tiles can be fetched before any drawing starts. */
export interface Sheet {
  width: number;
  height: number;
  panels: Panel[];
}

const GAP = 14;
const LEGEND = { width: 172, height: 25, above: 8 };

/** A far place is brought into view after all where the rest keep this much of their size. */
const TOLERABLE_SHRINK = 0.78;

function framed(area: Area, box: Box): Pick<Panel, "area" | "view"> {
  const room = inset(box, box.width * 0.12, Math.min(58, box.height * 0.14));
  const shown = area.markers.filter(({ far }) => !far);
  const smallest = viewOf(shown, box, room).scale * TOLERABLE_SHRINK;
  for (const marker of area.markers.filter(({ far }) => far)) {
    if (viewOf([...shown, marker], box, room).scale >= smallest) shown.push(marker);
  }
  const markers = area.markers.map((marker) => ({ ...marker, far: !shown.includes(marker) }));
  return { area: { ...area, markers }, view: viewOf(shown, box, room) };
}

/** `shape` is the height of a lone panel over its width. On a wider sheet, pins and labels come out smaller. */
export function sheetOf(
  trip: Itinerary,
  language: Language,
  dayIndex?: number,
  { shape = 0.75, dayWidth = 760 } = {},
): Sheet {
  const cities = areasOf(trip, language, dayIndex);
  const isTrip = dayIndex === undefined;
  const columns = Math.min(cities.length, cities.length > 4 ? 3 : 2);
  const overview = cities.length % columns ? overviewOf(trip, language) : undefined;
  const areas = overview ? [overview, ...cities] : cities;
  const width = isTrip ? ([760, 1120][columns - 1] ?? 1440) : dayWidth;
  const panelWidth = (width - GAP * (columns - 1)) / columns;
  const panelHeight = Math.round(
    columns === 1 || !isTrip ? width * shape : panelWidth * (areas.length === 2 ? 1.1 : 0.86),
  );
  const perRow = Math.floor(panelWidth / LEGEND.width);

  const panels: Panel[] = [];
  let [top, bottom] = [0, -GAP];
  for (const [index, area] of areas.entries()) {
    if (index % columns === 0) top = bottom + GAP;
    // The overview has no legend, and takes the room of its neighbour's.
    const spare =
      area === overview ? LEGEND.above + Math.ceil((areas[1]?.routes.length ?? 0) / perRow) * LEGEND.height : 0;
    const box = { x: (index % columns) * (panelWidth + GAP), y: top, width: panelWidth, height: panelHeight + spare };
    const legend = (isTrip && area !== overview ? area.routes : []).map((_, at) => ({
      x: box.x + ((at % perRow) * panelWidth) / perRow,
      y: top + panelHeight + LEGEND.above + Math.floor(at / perRow) * LEGEND.height,
      width: panelWidth / perRow,
      height: LEGEND.height,
    }));
    panels.push({ ...framed(area, box), legend });
    bottom = Math.max(bottom, ...[box, ...legend].map(({ y, height }) => y + height));
  }
  return { width, height: bottom, panels };
}

/** The tiles of each panel, which is drawn on them only if it has them all. */
export const tilesNeeded = (sheets: Sheet[]): string[][] =>
  sheets.flatMap(({ panels }) => panels.map(({ view }) => tilesOf(view).map(({ key }) => key)));
