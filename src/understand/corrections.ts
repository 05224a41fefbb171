import type { Action } from "../actions/action.ts";
import type { Edit, EditOf } from "../actions/edit.ts";
import { aimsOf } from "./aims.ts";
import { daysLeftBy } from "./meanings/exceptions.ts";
import { mendsOf } from "./meanings/mending.ts";
import type { Utterance } from "./meanings/utterance.ts";
import { part, re } from "./rules/scan.ts";
import type { Situation } from "./situation.ts";

export const OWNS_UP = part`no(?:pe| no)?|wh?oops(?![^§¶]*[§¶])|oops(?![^§¶]*[§¶])|my (?:bad|mistake)|correction|wrong \w+|[啊哦]?(?:不对|不是|[说打写搞弄记]?错了|更正)`;
const CORRECTS = re`^\W*?(?:sorry,? )?${OWNS_UP}[,.!:。]|\bi meant\b(?! to\b)|我是说|我说的是|[说打写搞弄]错了|^(?:sorry,? )?not |^不是|, ?(?:not |而?不是)`;
const ADDS = re`\b(?:also|too|as well|forgot)\b(?! (?:early|late|much|many))|也|忘了`;
const APPROVES = re`\b(?:is|are|was|'s) (?:fine|ok|okay|good|great|perfect)\b|没问题|挺好|不用[改动]`;

export const corrects = (covered: string, { last }: Situation): boolean =>
  last?.action.type === "edit" && CORRECTS.test(covered) && !ADDS.test(covered);

/** Takes the last change back, if it was made, and makes these edits in its place. */
function inPlaceOfLast({ trip, last }: Situation, edits: Edit[]): Action[] {
  if (!last || !("edits" in last.action)) return [];
  const undo = last.undo?.type === "undo" ? [{ ...last.undo, corrected: true }] : [];
  // What the traveller has agreed to lose is not asked about again.
  const agreed = last.action.type === "edit" && last.action.mayLose && { mayLose: last.action.mayLose };
  return [...undo, { type: last.action.type, trip: trip?.id, edits, ...agreed }];
}

const isForEveryDay = (edit: Edit): edit is EditOf<"start" | "end" | "pace" | "indoors"> =>
  ["start", "end", "pace", "indoors"].includes(edit.type) && !("day" in edit && edit.day);

/** The last change or what-if, with the values that an utterance gives in place of its own. */
export function correctionOf(utterance: Utterance): Action[] | undefined {
  const { situation, covered, guess } = utterance;
  const { trip, last } = situation;
  if (!trip || !last || !("edits" in last.action)) return undefined;
  if (APPROVES.test(covered)) guess(undefined);
  const left = daysLeftBy(utterance);
  if (left) {
    const edits = last.action.edits.flatMap((edit): Edit[] | Edit =>
      isForEveryDay(edit) ? left.map((day) => ({ ...edit, day })) : edit,
    );
    return last.action.edits.some(isForEveryDay) ? inPlaceOfLast(situation, edits) : undefined;
  }
  const mends = mendsOf(last.action.edits, utterance, trip);
  const edits = last.action.edits.map((edit) => mends.get(edit) ?? edit);
  return mends.size > 0 ? inPlaceOfLast(situation, edits) : undefined;
}

const aimsOfEdit = (edit: Edit) => aimsOf([{ type: "edit", edits: [edit] }]);

const isOfAKind = (one: Edit, other: Edit) =>
  one.type === "wishes" || other.type === "wishes"
    ? aimsOfEdit(one).some((aim) => aimsOfEdit(other).includes(aim))
    : one.type === other.type;

/** From these hours on, a start is a late one and an end is no early one. */
const LATE = { start: "09:30", end: "21:00" };

/** Whether an edit that is said again leaves nothing of the old one's hour: it goes the other way, or is another stop's on another day. */
function standsAlone(said: Edit, old: Edit, { minutes, days, places }: Utterance): boolean {
  if ((said.type === "start" || said.type === "end") && old.type === said.type)
    return Boolean(
      said.byMinutes &&
        old.time &&
        said.day !== old.day &&
        (minutes || said.byMinutes > 0 !== old.time >= LATE[said.type]),
    );
  return days.length > 0 && places.length > 0 && !aimsOfEdit(said).some((aim) => aimsOfEdit(old).includes(aim));
}

/** "No, start later on day 3" says the last change again with another value, and so corrects it. */
export function asCorrection(actions: Action[], utterance: Utterance): Action[] {
  const { covered, situation } = utterance;
  const [action, another] = actions;
  const before = situation.last?.action;
  if (another || action?.type !== "edit" || before?.type !== "edit" || !corrects(covered, situation)) return actions;
  if (!action.edits.every((said) => before.edits.some((old) => isOfAKind(said, old)))) return actions;
  const [[said, more], [old, other]] = [action.edits, before.edits];
  if (said && old && !more && !other && standsAlone(said, old, utterance)) return inPlaceOfLast(situation, [said]);
  return correctionOf(utterance) ?? actions;
}
