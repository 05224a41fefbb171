import { matches } from "../../planner/wishes.ts";
import { nameIn } from "../../trip/language.ts";
import { addDays } from "../../trip/time.ts";
import { formatDate, formatList } from "../../wording/format.ts";
import { type Stop, stopsOf } from "../stop.ts";
import { isShutOn } from "./candidates.ts";
import { type Draft, datesOf, type Editors, lacksDay, wordsOf } from "./draft.ts";
import { exclude, hold, pinOf, slotOf } from "./holding.ts";

/** Whether another edit of the same Action has dropped the stop, or given it a day. */
const isSeenTo = (draft: Draft, { place, day }: Stop) =>
  draft.request.exclude?.some((wish) => matches(wish, place)) || (pinOf(draft, place)?.day ?? day) !== day;

export const SWAP_DAYS_EDITOR: Editors<"swapDays"> = {
  swapDays(draft, edit) {
    const { trip, language } = draft;
    if (lacksDay(draft, edit.day) || lacksDay(draft, edit.withDay)) return undefined;
    const moving = stopsOf(trip).flatMap((stop) => {
      const to = stop.day === edit.day ? edit.withDay : stop.day === edit.withDay ? edit.day : undefined;
      if (!to || stop.item.type !== "visit" || stop.item.paid || isSeenTo(draft, stop)) return [];
      const date = addDays(datesOf(draft).startDate, to - 1);
      const day = trip.plan.days.find((one) => one.date === date);
      return [{ stop, to, date, isShut: day !== undefined && isShutOn(stop.place, day) }];
    });

    const shut = moving.filter(({ isShut }) => isShut);
    if (shut.length > 0 && !edit.closed) {
      const words = wordsOf(draft).swapDays;
      const nameOf = ({ stop }: { stop: Stop }) => nameIn(stop.place, language);
      return {
        lines: shut.map((one) => words.closed(nameOf(one), formatDate(one.date, language))),
        options: (["move", "drop"] as const).map((closed) => ({
          label: words[closed](shut[1] ? words.those : formatList(shut.map(nameOf), language)),
          edits: [{ ...edit, closed }],
        })),
      };
    }
    for (const { stop, to, isShut } of moving) {
      if (isShut && edit.closed === "drop") exclude(draft, stop.place);
      else hold(draft, stop.place, isShut ? {} : { ...slotOf(stop), day: to });
    }
    return undefined;
  },
};
