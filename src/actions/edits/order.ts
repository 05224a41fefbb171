import { DateTime } from "luxon";
import { nameIn } from "../../trip/language.ts";
import { formatTime } from "../../wording/format.ts";
import { type Stop, stopsAt, stopsWithId, whenText } from "../stop.ts";
import { isShutOn } from "./candidates.ts";
import { type Draft, type Editors, note, withStop, wordsOf } from "./draft.ts";
import { put, slotOf } from "./holding.ts";

const lengthOf = ({ item }: Stop) => Date.parse(item.end) - Date.parse(item.start);
const isBefore = (one: Stop, other: Stop) => Date.parse(one.item.start) < Date.parse(other.item.start);

/** Each takes the other's day or meal. Two sights of one day are both given times, as nothing else keeps an order. */
export function exchange(draft: Draft, one: Stop, other: Stop): undefined {
  const [early, late] = isBefore(one, other) ? [one, other] : [other, one];
  const { day } = early;
  // Half an exchange would be another change than was asked for, so `put` is left to refuse the half that is shut.
  if (isShutOn(early.place, late.on)) return put(draft, early.place, { day: late.day });
  if (isShutOn(late.place, early.on)) return put(draft, late.place, { day });
  if (day !== late.day || (early.item.type === "meal" && late.item.type === "meal")) {
    const isAlike = early.item.type === late.item.type;
    put(draft, early.place, { ...slotOf(isAlike ? late : early), day: late.day });
    return put(draft, late.place, { ...slotOf(isAlike ? early : late), day });
  }
  const lateStart = DateTime.fromISO(late.item.end, { setZone: true }).minus(lengthOf(early));
  put(draft, early.place, { day, time: lateStart.toFormat("HH:mm") });
  return put(draft, late.place, { day, time: formatTime(early.item.start) });
}

export const ORDER_EDITORS: Editors<"order"> = {
  order: (draft, edit) =>
    withStop(draft, edit, (stop) => {
      const { trip, language } = draft;
      const [other] = edit.before ? stopsWithId(trip, edit.before) : stopsAt(trip, { day: stop.day });
      if (!other) return note(draft, wordsOf(draft).noSuchStop);
      if (!isBefore(other, stop)) {
        return note(draft, wordsOf(draft).alreadyFirst(nameIn(stop.place, language), whenText(stop, language)));
      }
      if (edit.before) return exchange(draft, stop, other);
      return put(draft, stop.place, { day: stop.day, time: formatTime(other.item.start) });
    }),
};
