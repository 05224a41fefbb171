import { DateTime } from "luxon";
import { nameIn } from "../../trip/language.ts";
import { formatTime } from "../../wording/format.ts";
import { isShutOn } from "./candidates.ts";
import { type Draft, type Editors, note, withStop, wordsOf } from "./draft.ts";
import { put, slotOf } from "./holding.ts";
import { refTo, type Stop, stopsOf, whenText } from "./stops.ts";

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
    withStop(
      draft,
      edit.stop,
      (stop) => ({ edits: [{ ...edit, stop }] }),
      (stop) => {
        const opening = stopsOf(draft.trip).find(({ day, item }) => day === stop.day && item.type === "visit") ?? stop;
        return withStop(
          draft,
          edit.before ?? refTo(opening),
          (before) => ({ edits: [{ ...edit, stop: refTo(stop), before }] }),
          (other) => {
            draft.focus = stop.place.id;
            if (isBefore(other, stop)) {
              if (edit.before) return exchange(draft, stop, other);
              return put(draft, stop.place, { day: stop.day, time: formatTime(other.item.start) });
            }
            const { language } = draft;
            return note(draft, wordsOf(draft).alreadyFirst(nameIn(stop.place, language), whenText(stop, language)));
          },
        );
      },
    ),
};
