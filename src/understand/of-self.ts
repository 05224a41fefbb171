import type { Action } from "../actions/action.ts";
import type { Fact } from "../actions/fact.ts";
import { factsIn, isNeed } from "../actions/fact.ts";
import { has, without } from "../fields.ts";
import type { Request } from "../trip/request.ts";
import { fold } from "../world/fold.ts";
import type { ReadingContext } from "./read.ts";
import { read } from "./read.ts";
import { RELATION } from "./rules/companions.ts";
import { re, Scan } from "./rules/scan.ts";

const SAYS_HOME =
  /\b(?:live|living|based) (?:in|near)\b|\bmy home\b|\bhome (?:is|city|town)\b|我们?家?住在|我家在|常住|家住/;
const NOT_ALWAYS = /\b(?:this time|this trip|for once|today|tonight|on day|that day)\b|这次|这趟|今天|第.天/;
const SOMEONE_ELSE = re`(?<![a-z])(?:${RELATION}|s?he|her|his|they|their|one of us|someone|[他她]|有人|有个)(?![a-z])`;
const WITH_THE_WRITER =
  /\b(?:me and|and i|and me|both of us|all of us|we(?:'re| are)? (?:both|all))\b|我们[俩都]|我[和跟].{1,4}都/;
const THE_WRITER =
  /^\W*(?:(?:and|but|also|oh|btw|remember|that) )*(?:i|i'?m|im|we|we'?re)\b|^\W*(?:记住)?我(?:们|自己|本人)?(?!的?[爸妈老儿女姐妹哥弟朋家])/;
const RETRACTIONS = [
  /^(?:i'?m|i am|we'?re|we are|i|we) (?:not|don'?t|no longer) (.{1,80}?) any ?more\W*$/i,
  /^(?:i'?m|i am|we'?re|we are|i|we) no longer (.{1,80})$/i,
  /^(?:actually,? )?(?:(?:i'?m|i am) )?not ((?:an? )?(?:vegetarian|vegan))(?:\W*$|,)/i,
  /^(?:please )?forget (?:that |about )?(.{1,80})$/i,
  /^我们?(?:现在|已经)?不再?(.{1,20})了[。!！]?$/,
];

/**
 * What a message tells of its writer for good. Where anyone else is spoken of, only a clause with the writer as its
 * subject counts. Setting out from a city does not make it home.
 */
export function factsOfSelf(message: string, context: ReadingContext): Fact[] {
  const scan = new Scan(message);
  if (NOT_ALWAYS.test(scan.text)) return [];
  const isOwn = (clause: string) =>
    WITH_THE_WRITER.test(clause) || (THE_WRITER.test(clause) && !SOMEONE_ELSE.test(clause));
  const clauses = scan.clauses.map((clause) => scan.quote(clause));
  const own = SOMEONE_ELSE.test(scan.text) ? clauses.filter((clause) => isOwn(fold(clause))).join(", ") : message;
  return factsIn(read(own, context)).filter(
    // Children come on some trips and not on others.
    ({ kind, value }) => !(kind === "like" && value === "kids") && (kind !== "home" || SAYS_HOME.test(scan.text)),
  );
}

/** What a message says is no longer true of its writer. */
export function factsTakenBack(message: string, context: ReadingContext): Fact[] {
  const [, untrue] = RETRACTIONS.map((pattern) => pattern.exec(message.trim())).find(Boolean) ?? [];
  return untrue ? factsIn(read(untrue, context)) : [];
}

/** What to remember or forget of the writer, beside the Actions that their message asks for. */
export function learnedFrom(message: string, actions: Action[], context: ReadingContext): Action[] {
  const wished = actions.flatMap((action): Request[] => {
    if (action.type === "plan") return [action.details];
    return action.type === "edit" ? action.edits.flatMap((edit) => (edit.type === "wishes" ? edit.wishes : [])) : [];
  });
  if (wished.length === 0) return [];
  const untrue = factsTakenBack(message, context);
  if (untrue.length > 0) return [{ type: "unremember", facts: untrue, quiet: true }];
  const isNew = actions.some(({ type }) => type === "plan");
  // "No museums" about one trip is no taste for life, where "I hate museums" is.
  const isOfSelf = isNew || /\b(?:i|we|im)\b|我/i.test(message);
  const facts = factsOfSelf(message, context).filter(
    (fact) => has(wished.flatMap(factsIn), fact) && (isOfSelf || isNeed(fact)),
  );
  const origin = isNew ? wished[0]?.origin : undefined;
  return facts.length > 0 || origin ? [without({ type: "remember", facts, origin, quiet: true })] : [];
}
