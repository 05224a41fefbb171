import type { Language } from "../../trip/language.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { sightsOf } from "../describe.ts";
import { type Sheet, sheetOf } from "../map/sheet.ts";

const COVER_SHAPE = 0.72;

/** The guide's maps. A day with no sights has none, and a busy day leaves its map less of the page. */
export function guideSheets(trip: Itinerary, language: Language): { cover: Sheet; days: (Sheet | undefined)[] } {
  return {
    cover: sheetOf(trip, language, undefined, COVER_SHAPE),
    days: trip.plan.days.map((day, index) => {
      const shape = Math.max(0.3, Math.min(0.6, 1.16 - day.items.length * 0.048));
      return sightsOf([day]).length > 0 ? sheetOf(trip, language, index, shape) : undefined;
    }),
  };
}
