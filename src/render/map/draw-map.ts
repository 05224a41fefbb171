import type { Language } from "../../trip/language.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { exportWords } from "../../wording/exports.ts";
import { formatList } from "../../wording/format.ts";
import { dayTitle, dotted, tripSubtitle, tripTitle } from "../describe.ts";
import { toPng } from "../scene/png.ts";
import { poster } from "../scene/poster.ts";
import { mapScene } from "./panel.ts";
import { sheetOf } from "./sheet.ts";
import type { Tiles } from "./view.ts";

/** The trip's map, or one day's, as a PNG. */
export function drawMap(trip: Itinerary, language: Language, tiles: Tiles, dayIndex?: number): Promise<Uint8Array> {
  const day = dayIndex === undefined ? undefined : trip.plan.days[dayIndex];
  const credits = formatList(
    trip.credits.map(({ text }) => text).filter((text) => text.includes("OpenStreetMap")),
    language,
  );
  const scene = poster(mapScene(sheetOf(trip, language, dayIndex), language, tiles), {
    title: day ? dayTitle(trip, day, language) : tripTitle(trip, language),
    subtitle: day ? tripTitle(trip, language) : tripSubtitle(trip, language),
    note: dotted(exportWords[language].straightLines, credits),
  });
  return toPng(scene, Math.max(1, Math.min(1.5, 1280 / scene.width)));
}
