import { isDeepStrictEqual } from "node:util";
import { mergeEdits } from "../actions/action.ts";
import { aimsOf } from "./aims.ts";
import type { Clauses, Interpretation } from "./interpretations.ts";

/** One request within a longer message spans no more clauses than this. */
const LONGEST_PART = 4;
/** The chance from which a run of clauses is a request of its own. One that names a place needs less to be asked about. */
const LEAST_CHANCE = { withPlace: 0.25, withValue: 0.45, bare: 0.75, inReasons: 0.85 };
/** What a booking's own price, date, head count and reference would seem to ask for. */
const PART_OF_A_BOOKING = ["budget", "adults", "startDate", "days", "stay", "bookings", "tickets", "book", "lookUp"];

export const isRemark = ({ actions }: Interpretation): boolean => actions.every(({ type }) => type === "remark");

const editsOf = ({ actions }: Interpretation) =>
  actions.flatMap((action) => (action.type === "edit" ? action.edits : []));

const isBooking = (one: Interpretation) =>
  editsOf(one).some(
    (edit) => ("booked" in edit && edit.booked) || ["arrival", "departure", "journey"].includes(edit.type),
  );

const covers = (one: Interpretation, other: Interpretation) =>
  aimsOf(other.actions).some(
    (aim) =>
      aimsOf(one.actions).includes(aim) || (isBooking(one) && !isBooking(other) && PART_OF_A_BOOKING.includes(aim)),
  );

const isSame = (one: Interpretation, other: Interpretation) => isDeepStrictEqual(one.actions, other.actions);

/** The places that its clauses name and that it does nothing about. */
const passedOver = ({ places, actions }: Interpretation) =>
  places.filter(({ id, name }) => ![id, name].some((called) => JSON.stringify(actions).includes(called)));

function leastFor(part: Interpretation): number {
  const aims = aimsOf(part.actions);
  // People, money, crowds and taxis are mentioned in most reasons.
  if (aims.some((aim) => ["adults", "budget", "packed", "local"].includes(aim)) && !part.hasValues)
    return LEAST_CHANCE.inReasons;
  if (part.places.length > 0) return LEAST_CHANCE.withPlace;
  return part.hasValues || editsOf(part).some(({ type }) => type === "wishes")
    ? LEAST_CHANCE.withValue
    : LEAST_CHANCE.bare;
}

/** `rivals` are as likely, as when its words fit several places. */
type Part = Interpretation & { rivals: Interpretation[] };

/** The cut of a message into requests that explains it best. Clauses that ask nothing lie between them. */
function bestParts({ count, interpretationsOf }: Clauses): Part[] {
  const best: { worth: number; parts: Part[] }[] = [{ worth: 0, parts: [] }];
  for (let to = 1; to <= count; to++) {
    let chosen = best[to - 1] ?? { worth: 0, parts: [] };
    for (let from = Math.max(0, to - LONGEST_PART); from < to; from++) {
      const [before, [top, ...others]] = [best[from], interpretationsOf(from, to)];
      if (
        !before ||
        !top ||
        isRemark(top) ||
        top.chance < leastFor(top) ||
        top.actions.some(({ type }) => type === "plan")
      )
        continue;
      if (before.parts.some((part) => covers(part, top) || covers(top, part))) continue;
      // Of two cuts that are as likely, the one that leaves fewer words and places over.
      const worth =
        before.worth +
        top.chance -
        (top.isGuess ? 0.6 : 0.4) +
        0.04 * (to - from) +
        0.25 * (top.places.length - 2 * passedOver(top).length);
      const rivals = others.filter(({ chance }) => chance > 0.8 * top.chance);
      if (worth > chosen.worth) chosen = { worth, parts: [...before.parts, { ...top, rivals }] };
    }
    best.push(chosen);
  }
  const parts = best.at(-1)?.parts ?? [];
  // Beside a change, a question that is less than sure is more likely its reason.
  return parts.some((part) => editsOf(part).length > 0)
    ? parts.filter(
        (part) =>
          editsOf(part).length > 0 ||
          (part.chance > 0.8 && (part.asks || !parts.some((other) => other !== part && isBooking(other)))),
      )
    : parts;
}

/** What a message may ask for, the likeliest first: read whole, and in parts where that finds what the whole does not. */
export function ranked(clauses: Clauses, isPasted: boolean): Interpretation[] {
  const whole = clauses.interpretationsOf(0, clauses.count);
  const [top] = whole;
  const isOneThing =
    top &&
    top.chance > 0.5 &&
    (isPasted ||
      top.actions.some((action) => "details" in action && action.type !== "lookUp") ||
      (top.chance > 0.75 && aimsOf(top.actions).join() === "undo"));
  const parts = clauses.count < 2 || isOneThing ? [] : bestParts(clauses);
  const [first, second] = parts;
  if (!first) return whole;

  const weakest = Math.min(...parts.map(({ chance }) => chance));
  // A message that as a whole only remarks or asks is not taken apart for changes.
  const idle = whole.reduce(
    (sum, one) => sum + (editsOf(one).length > 0 || parts.some((part) => covers(one, part)) ? 0 : one.chance),
    0,
  );
  const chance = second
    ? Math.min(weakest, 1.15 - idle)
    : (weakest + (whole.find((one) => isSame(one, first))?.chance ?? 0)) / 2;
  const all = {
    ...first,
    actions: mergeEdits(parts.flatMap(({ actions }) => actions)),
    chance,
    isGuess: parts.some(({ isGuess }) => isGuess),
  };
  const variants = parts.flatMap((part) =>
    part.rivals.map((rival) => ({
      ...all,
      actions: mergeEdits(parts.flatMap((one) => (one === part ? rival : one).actions)),
    })),
  );
  const saysMore = (one: Interpretation) => aimsOf(all.actions).every((aim) => aimsOf(one.actions).includes(aim));
  // What leaves a part out does not account for the message, unless it is a surer reading of the same words.
  const usesAll = (one: Interpretation) =>
    one.chance > (all.isGuess ? 0.7 : saysMore(one) ? 0.85 : Math.max(0.85, weakest)) &&
    passedOver(one).length === 0 &&
    !parts.some((part) => isSame(one, part));
  const others = whole.map((one) =>
    second && editsOf(one).length > 0 && !usesAll(one) ? { ...one, chance: Math.min(one.chance, chance - 0.01) } : one,
  );
  const likely = [all, ...variants, ...others].sort((a, b) => b.chance - a.chance);
  return likely.filter((one, at) => likely.findIndex((other) => isSame(one, other)) === at);
}
