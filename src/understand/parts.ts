import { isDeepStrictEqual } from "node:util";
import { mergeEdits } from "../actions/action.ts";
import type { Edit } from "../actions/edit.ts";
import type { Clauses, Interpretation } from "./interpretations.ts";

/** One request within a longer message spans no more clauses than this. */
const LONGEST_PART = 4;
/** A run of clauses with less of a chance is no request of its own. */
const LEAST_CHANCE = 0.4;

export const isRemark = ({ actions }: Interpretation): boolean => actions.every(({ type }) => type === "remark");

const editsOf = ({ actions }: Interpretation) =>
  actions.flatMap((action) => (action.type === "edit" ? action.edits : []));

const AIM_OF: Partial<Record<Edit["type"], string>> = {
  spend: "budget",
  party: "adults",
  shift: "startDate",
  length: "days",
};
/** What a booking's own price, date, head count and reference would seem to ask for. */
const PART_OF_A_BOOKING = ["budget", "adults", "startDate", "days", "stay", "bookings", "tickets", "book", "lookUp"];

/** What it is about, for telling whether two runs say one thing twice, as in "too dear, make it cheaper". */
function aimsOf({ actions }: Interpretation): string[] {
  return actions.flatMap((action) => {
    if (action.type !== "edit") return action.type;
    return action.edits.flatMap((edit) => {
      if (edit.type === "wishes") return Object.keys(edit.wishes);
      if (edit.type === "hotel") return ["hotel", ...(edit.step ? ["budget"] : [])];
      const places = ["stop" in edit && edit.stop, "place" in edit && edit.place].filter(
        (one) => typeof one === "string",
      );
      return AIM_OF[edit.type] ?? (places.length > 0 ? places : `${edit.type} ${"day" in edit && edit.day}`);
    });
  });
}

const isBooking = (one: Interpretation) =>
  editsOf(one).some(
    (edit) => ("booked" in edit && edit.booked) || ["arrival", "departure", "journey"].includes(edit.type),
  );

const covers = (one: Interpretation, other: Interpretation) =>
  aimsOf(other).some(
    (aim) => aimsOf(one).includes(aim) || (isBooking(one) && !isBooking(other) && PART_OF_A_BOOKING.includes(aim)),
  );

/** The cut of a message into requests that explains it best. Clauses that ask nothing lie between them. */
function bestParts({ count, interpretationsOf }: Clauses): Interpretation[] {
  const best: { worth: number; parts: Interpretation[] }[] = [{ worth: 0, parts: [] }];
  for (let to = 1; to <= count; to++) {
    let chosen = best[to - 1] ?? { worth: 0, parts: [] };
    for (let from = Math.max(0, to - LONGEST_PART); from < to; from++) {
      const [before, [top]] = [best[from], interpretationsOf(from, to)];
      if (
        !before ||
        !top ||
        isRemark(top) ||
        top.chance < LEAST_CHANCE ||
        top.actions.some(({ type }) => type === "plan")
      )
        continue;
      if (before.parts.some((part) => covers(part, top) || covers(top, part))) continue;
      // Of two cuts that are as likely, the one that leaves fewer words over.
      const worth = before.worth + top.chance - LEAST_CHANCE + 0.03 * (to - from);
      if (worth > chosen.worth) chosen = { worth, parts: [...before.parts, top] };
    }
    best.push(chosen);
  }
  return best.at(-1)?.parts ?? [];
}

/** Beside a change, a question that is less than sure is more likely its reason. */
const withoutReasons = (parts: Interpretation[]) =>
  parts.some((part) => editsOf(part).length > 0)
    ? parts.filter((part) => editsOf(part).length > 0 || part.chance > 0.8)
    : parts;

/** What a message may ask for, the likeliest first: read whole, and in parts where that finds what the whole does not. */
export function ranked(clauses: Clauses, isPasted: boolean): Interpretation[] {
  const whole = clauses.interpretationsOf(0, clauses.count);
  const [top] = whole;
  const isOneThing =
    top &&
    top.chance > 0.5 &&
    (isPasted || top.actions.some((action) => "details" in action && action.type !== "lookUp"));
  if (clauses.count < 2 || isOneThing) return whole;

  const parts = withoutReasons(bestParts(clauses));
  const chanceInWhole = (part: Interpretation) =>
    whole.find((one) => isDeepStrictEqual(one.actions, part.actions))?.chance ?? 0;
  // A message that as a whole only remarks or asks is not taken apart for changes.
  const idle = whole.reduce(
    (sum, one) => sum + (editsOf(one).length > 0 || parts.some((part) => covers(one, part)) ? 0 : one.chance),
    0,
  );
  const chance =
    parts.length > 1
      ? Math.min(...parts.map((part) => part.chance), 1.15 - idle)
      : parts.reduce((_, part) => (part.chance + chanceInWhole(part)) / 2, 0);
  const all = {
    actions: mergeEdits(parts.flatMap(({ actions }) => actions)),
    chance,
    isGuess: parts.some(({ isGuess }) => isGuess),
  };
  if (parts.length === 0) return whole;
  // What leaves a likely part out does not account for the message, however sure it is.
  const others = whole.map((one) =>
    parts.length > 1 && editsOf(one).length > 0 ? { ...one, chance: Math.min(one.chance, chance - 0.01) } : one,
  );
  const likely = [all, ...others].sort((a, b) => b.chance - a.chance);
  return likely.filter((one, at) => likely.findIndex((other) => isDeepStrictEqual(one.actions, other.actions)) === at);
}
