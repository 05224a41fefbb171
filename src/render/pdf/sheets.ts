import type { Language } from "../../trip/language.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { sightsOf } from "../describe.ts";
import { type Sheet, sheetOf } from "../map/sheet.ts";
import { type Entry, timeline } from "../timeline.ts";

const COVER_SHAPE = 0.72;
/** What a day's map and its timetable share, in points. */
const ROOM = { width: 507, height: 655 };

function likelyHeight({ item, why, warning, booking }: Entry): number {
  if (item.type === "transfer") return 16.5;
  return 19.5 + 12.5 * [why, warning, booking, item.type === "journey"].filter(Boolean).length;
}

/** The guide's maps. A day with no sights has none, and a busy day leaves its map less of the page. */
export function guideSheets(trip: Itinerary, language: Language): { cover: Sheet; days: (Sheet | undefined)[] } {
  return {
    cover: sheetOf(trip, language, undefined, { shape: COVER_SHAPE }),
    days: trip.plan.days.map((day, index) => {
      const listed = timeline(trip, index, language).reduce((sum, entry) => sum + likelyHeight(entry), 0);
      const shape = Math.max(0.3, Math.min(0.62, (ROOM.height - listed) / ROOM.width));
      return sightsOf([day]).length > 0 ? sheetOf(trip, language, index, { shape, dayWidth: 880 }) : undefined;
    }),
  };
}
