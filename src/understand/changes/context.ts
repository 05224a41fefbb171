import type { Edit, StopRef, When } from "./edit.ts";

const HOTEL = /\b(?:hotel|hostel|inn|apartment)\b/i;

const isIt = (stop: StopRef) => Object.keys(stop).length === 0;
const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Gives "it" the stop that the message named before, and an edit the day that another clause gave. */
function inContext(edits: Edit[], { day, part }: When, everyDay: boolean): Edit[] {
  let last: StopRef | undefined;
  let lastDay = day;
  return edits.map((edit): Edit => {
    if (edit.type === "add" && HOTEL.test(edit.name ?? "") && !edit.when) return { type: "hotel", name: edit.name };
    if (edit.type === "add") {
      last = edit.name ? { name: edit.name } : last;
      const meal = part === "lunch" || part === "dinner" ? { part } : {};
      return day ? { ...edit, when: { day, ...meal, ...edit.when } } : edit;
    }
    if ("stop" in edit) {
      const stop = isIt(edit.stop) ? (last ?? edit.stop) : edit.stop;
      last = stop;
      return { ...edit, stop: day && !stop.name && !isIt(stop) ? { day, ...stop } : stop };
    }
    if (edit.type !== "start" && edit.type !== "end" && edit.type !== "pace" && edit.type !== "indoors") return edit;
    lastDay = edit.day ?? lastDay;
    return lastDay && !everyDay ? { ...edit, day: lastDay } : edit;
  });
}

/** The one edit that two neighbours make together, such as "drop Gion, add Pontocho instead". */
function joined(first: Edit | undefined, second: Edit, text: string): Edit | undefined {
  if (first?.type === "add" && second.type === "move" && first.name === second.stop.name) {
    return { ...first, when: { ...first.when, ...second.when } };
  }
  if (first?.type === "wishes" && second.type === "wishes" && first.wishes.local && second.wishes.local) {
    const local = [...new Set([...first.wishes.local, ...second.wishes.local])];
    return { ...first, wishes: { ...first.wishes, ...second.wishes, local } };
  }
  if (second.type !== "add" || !second.name || second.when) return undefined;
  if (first?.type === "order" && !first.before && /再去/.test(text)) return { ...first, before: { name: second.name } };
  if (first?.type === "pin" && first.stop.part && !first.stop.name) return { ...second, when: first.stop };
  const isSwap =
    (first?.type === "drop" && /\binstead\b|改去|换成/.test(text)) ||
    (first?.type === "swap" && !first.name && !first.stop.hotel);
  return isSwap ? { type: "swap", stop: first.stop, name: second.name } : undefined;
}

/** Whether another edit of the message says the same more exactly, as in "start later, not before ten". */
function isOutdone(edit: Edit, other: Edit, otherIsLater: boolean): boolean {
  if (isSame(edit, other)) return otherIsLater;
  if (edit.type === "drop" && other.type === "swap")
    return isSame(edit.stop, other.stop) && (otherIsLater || other.name !== undefined);
  if (edit.type === "swap" && !edit.name) {
    if (edit.stop.hotel && other.type === "hotel") return true;
    return "stop" in other && isSame(edit.stop, other.stop) && otherIsLater;
  }
  if (edit.type === "add" && !edit.name) return other.type === "add" && other.name !== undefined;
  if (edit.type === "spend") {
    return other.type === "wishes" && ["budget", "stay", "maxMealPerPerson"].some((key) => key in other.wishes);
  }
  if (edit.type === "pace" && other.type === "indoors") return edit.step !== undefined;
  if (edit.type !== other.type) return false;
  const isSameDay = ("day" in edit && edit.day) === ("day" in other && other.day);
  if (edit.type === "indoors") return !otherIsLater && isSameDay;
  if (!("byMinutes" in edit || (edit.type === "pace" && edit.step))) return false;
  return isSameDay && ("time" in other || "mostSights" in other || otherIsLater);
}

/** A head count is everyone, whoever else was said to join, and what is kept is an exception to what is dropped. */
const comesLast = (edit: Edit) =>
  Number(edit.type === "party" && edit.total !== undefined) + Number(edit.type === "pin" && edit.loose === true);

const EVERY_DAY = /\b(?:every|each|per|a|all) (?:day|morning|evening)s?\b|\bdaily\b|\bwhole trip\b|每天|整个/;

/** The edits of a message's clauses as the one request that they make. `context` is a moment that was said apart. */
export function takenTogether(edits: Edit[], context: When, text: string): Edit[] {
  const merged: Edit[] = [];
  for (const edit of inContext(edits, context, EVERY_DAY.test(text))) {
    const both = joined(merged.at(-1), edit, text);
    merged.splice(both ? -1 : merged.length, 1, both ?? edit);
  }
  return merged
    .filter((edit, at) => !merged.some((other, place) => place !== at && isOutdone(edit, other, place > at)))
    .toSorted((a, b) => comesLast(a) - comesLast(b));
}
