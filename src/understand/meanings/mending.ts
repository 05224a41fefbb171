import { isDeepStrictEqual } from "node:util";
import { Edit, type EditOf } from "../../actions/edit.ts";
import { without } from "../../fields.ts";
import { addDays, minutesOf } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { dayStepIn } from "../fragments.ts";
import { re } from "../rules/scan.ts";
import { inAfternoon } from "../rules/times.ts";
import { currencyIn } from "../values.ts";
import { freeDays } from "./days.ts";
import { budgetOf } from "./money.ts";
import { headCountOf } from "./party.ts";
import { newDatesOf, TRIP_EDITS } from "./trip.ts";
import { type Utterance, wishing } from "./utterance.ts";

const NOT_THAT_WAY = /(?:\bnot |不是)[^,。]*/g;
const LESS = re`\b(?:earlier|sooner|less|fewer|shorter)\b|提前|早一?[点些]|少`;
const MORE = re`\b(?:later|more|longer|extra)\b|推迟|晚一?[点些]|多`;
const EVERY_DAY = re`\b(?:every|each) (?:day|morning|evening)\b|\ball (?:the )?days\b|每天`;
const IN_ALL = re`\b(?:adults?|of us|in all|total|we(?:'re| are))\b|大人|成人|一共|总共`;

const wanted = ({ covered }: Utterance) => covered.replace(NOT_THAT_WAY, "");

/** Of two values, the last, unless the words end by turning one down. */
const meant = <Value>({ covered }: Utterance, values: Value[]) =>
  /\bnot\b[^,]*$/.test(covered) && !/^\W*(?:no,? )?not\b/.test(covered) ? values[0] : values.at(-1);

/** A step with the size and the direction that are said, and otherwise its own. */
function stepOf(utterance: Utterance, old: number, size = Math.abs(old)): number {
  const said = wanted(utterance);
  return size * (LESS.test(said) ? -1 : MORE.test(said) ? 1 : Math.sign(old));
}

function mendedWishes({ wishes }: EditOf<"wishes">, utterance: Utterance, trip: Trip): Edit | undefined {
  const { budget, adults, startDate, month, origin, busy, diet } = wishes;
  const { sums, covered, days, times, reading } = utterance;
  if (budget) {
    const said = budgetOf(
      sums[0] ? utterance : { ...utterance, sums: [{ start: 0, end: 0, amount: budget.amount, currencies: [] }] },
    );
    const next = said?.type === "wishes" ? said.wishes.budget : undefined;
    const keepsRate = next?.per === "trip" && !/total|all|together|总|一共/.test(covered);
    const currency = currencyIn(covered) ?? budget.currency;
    return next && wishing({ budget: without({ ...next, per: keepsRate ? budget.per : next.per, currency }) });
  }
  if (busy) {
    const [hours, others] = busy;
    const dates = days.map((day) => addDays(trip.plan.request.startDate, day - 1));
    return hours && !others && dates[0] && !times[0]
      ? wishing({ busy: [{ from: hours.from, to: hours.to, dates }] })
      : undefined;
  }
  if (adults) return headCountOf(utterance);
  if (startDate || month) return newDatesOf(utterance, trip);
  if (diet) return wishing({ diet: reading.diet?.filter((one) => !diet.includes(one)) });
  return origin ? (TRIP_EDITS.origin?.(utterance, trip) as Edit) : undefined;
}

function mendedParty(edit: EditOf<"party">, utterance: Utterance): Edit | undefined {
  const count = meant(utterance, utterance.counts);
  if (!edit.adults || !count || utterance.reading.children || IN_ALL.test(utterance.covered))
    return headCountOf(utterance);
  // After "two friends are joining", a number is more likely theirs than everyone's.
  return utterance.guess({ ...edit, adults: Math.sign(edit.adults) * count });
}

function mendedSwap(edit: EditOf<"swapDays">, { days: [day, other], refusedDays, guess }: Utterance): Edit | undefined {
  if (!day) return undefined;
  if (other) return { type: "swapDays", day, withDay: other };
  if (refusedDays.includes(edit.day)) return { type: "swapDays", day, withDay: edit.withDay };
  if (!refusedDays.includes(edit.withDay)) guess(undefined);
  return { type: "swapDays", day: edit.day, withDay: day };
}

const timeOf = (edit: Edit) => ("time" in edit ? edit.time : undefined);
const dayOf = (edit: Edit) => ("day" in edit ? edit.day : undefined);

function dayBeside(edit: Edit, { covered }: Utterance): number | undefined {
  const [day, step] = [dayOf(edit), dayStepIn(covered)];
  return day && step ? day + step : undefined;
}

/** The hour that is said, in the half of the day that the edit's own is in. */
function hourFor(edit: Edit, utterance: Utterance): string | undefined {
  const [time, count] = [meant(utterance, utterance.times), meant(utterance, utterance.counts)];
  const isLate = edit.type === "end" || (timeOf(edit) ?? "") >= "13:00";
  if (time) return inAfternoon(time, isLate ? 11 : 4);
  return timeOf(edit) && count && count < 24
    ? `${String(isLate && count < 12 ? count + 12 : count).padStart(2, "0")}:00`
    : undefined;
}

/** Of an edit about a stop or a day: the place, the moment and the length. */
function mendedTerms(edit: Edit, utterance: Utterance): Edit | undefined {
  const { places, days, part, minutes } = utterance;
  const old = "stop" in edit ? edit.stop : undefined;
  const place = places
    .map((one) => one.places[0])
    .find((one) => one?.id !== old && one?.name !== ("place" in edit && edit.place));
  const target =
    place && (old && (edit.type !== "swap" || places[0]?.isPlanned) ? { stop: place.id } : { place: place.name });
  const time = hourFor(edit, utterance);
  const by = "byMinutes" in edit ? edit.byMinutes : undefined;
  return Edit.safeParse(
    without({
      ...edit,
      ...target,
      ...without({ day: meant(utterance, days) ?? dayBeside(edit, utterance), time, part: time ? undefined : part }),
      ...(!days[0] && EVERY_DAY.test(wanted(utterance)) && { day: undefined }),
      ...(part && !time && (edit.type === "add" || edit.type === "move") && { time: undefined }),
      ...(minutes && "minutes" in edit && { minutes }),
      ...(by && { byMinutes: time ? undefined : stepOf(utterance, by, minutes) }),
    }),
  ).data;
}

function mended(edit: Edit, utterance: Utterance, trip: Trip): Edit | undefined {
  const length = meant(utterance, utterance.lengths)?.count;
  switch (edit.type) {
    case "wishes":
      return mendedWishes(edit, utterance, trip);
    case "party":
      return mendedParty(edit, utterance);
    case "swapDays":
      return mendedSwap(edit, utterance);
    case "pace": {
      const days = utterance.days[0] || !edit.day ? utterance.days : [edit.day];
      return edit.mostSights === 0 && utterance.part
        ? freeDays({ ...utterance, days })[0]
        : mendedTerms(edit, utterance);
    }
    case "shift":
      return edit.byDays && (length || !utterance.masked.includes("<"))
        ? { ...edit, byDays: stepOf(utterance, edit.byDays, length) }
        : newDatesOf(utterance, trip);
    case "length": {
      const days = length ?? meant(utterance, utterance.counts);
      if (edit.byDays) return { ...edit, byDays: stepOf(utterance, edit.byDays, days) };
      return days ? { ...edit, days } : undefined;
    }
    case "city": {
      const city = meant(utterance, utterance.cities)?.name;
      return city ? { ...edit, [edit.add ? "add" : "drop"]: city } : undefined;
    }
    default:
      return mendedTerms(edit, utterance);
  }
}

/**
 * The edits that an utterance gives other values to, each with what it becomes. A day is that of all the edits which
 * shared one, and an hour is that of the edit whose own is nearest.
 */
export function mendsOf(edits: Edit[], utterance: Utterance, trip: Trip): Map<Edit, Edit> {
  const all = edits.flatMap((edit): [Edit, Edit][] => {
    const next = mended(edit, utterance, trip);
    return next && !isDeepStrictEqual(next, edit) ? [[edit, next]] : [];
  });
  const refused = all.filter(([edit]) => utterance.refusedDays.includes(dayOf(edit) ?? 0));
  const mends = refused.length > 0 ? refused : all;
  const gapOf = ([edit, next]: [Edit, Edit]) =>
    Math.abs(minutesOf(timeOf(edit) ?? "00:00") - minutesOf(timeOf(next) ?? "00:00"));
  const [nearest] = mends
    .filter((mend) => timeOf(mend[0]) && gapOf(mend) > 0)
    .sort((one, other) => gapOf(one) - gapOf(other));
  const chosen = nearest ?? mends.at(-1);
  if (!chosen) return new Map();
  const [was, day] = chosen.map(dayOf);
  const beside = mends.flatMap(([edit]): [Edit, Edit][] =>
    was && was !== day && "day" in edit && edit.day === was
      ? [[edit, Edit.safeParse(without({ ...edit, day })).data ?? edit]]
      : [],
  );
  return new Map([...beside, chosen]);
}
