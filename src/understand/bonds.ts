import { fold } from "../world/fold.ts";
import { corrects, OWNS_UP } from "./corrections.ts";
import { WEEKDAY } from "./rules/date-mentions.ts";
import { EXCEPTING } from "./rules/exceptions.ts";
import { part, re } from "./rules/scan.ts";
import type { Situation } from "./situation.ts";

const A_DAY = part`\b(?:${WEEKDAY}|days?|first|last|\d+(?:st|nd|rd|th))\b|[天号日]|周|星期`;
const AN_EXCEPTION = re`^ ?${EXCEPTING}.{0,16}${A_DAY}|${A_DAY}.?(?:除外|[以之]外)|^ ?but the (?:first|last)\b|^(?:every|each) day ?$`;
const A_STEP_BACK = re`^\W*?(?:${OWNS_UP}|sorry)[,.!:。 ]*$|^ ?(?:not |而?不是)`;
/** How one clause ends and the next begins, where both are about one thing: a day's two ends, or an old hour and its new one. */
const PAIRS = [
  [
    re`\b(?:start|begin|set o(?:ff|ut)|head out) (?:at|around) \S+ ?$`,
    re`^ ?and (?:finish|end|stop|be (?:back|done)|wrap up) (?:at|by|around)\b`,
  ],
  [re`\bwas (?:at|for) \S+ ?$`, re`^ ?(?:but |and )?(?:now it|it(?:'s| is) now)\b`],
] as const;

/**
 * Joins the clauses that would mislead alone to the one that they belong to: an exception, the second of a pair,
 * and in a correction "no," and "not Monday".
 */
export function bonded(clauses: string[], situation: Situation): string[] {
  const isCorrection = corrects(fold(clauses.join("")), situation);
  const leans = (clause: string) => AN_EXCEPTION.test(clause) || (isCorrection && A_STEP_BACK.test(clause));
  const joined: string[] = [];
  let isOpening = true;
  for (const clause of clauses) {
    const [plain, before] = [fold(clause), fold(joined.at(-1) ?? "")];
    const goesBack = isOpening || leans(plain) || PAIRS.some(([end, start]) => end.test(before) && start.test(plain));
    isOpening &&= leans(plain);
    joined.push(`${goesBack ? (joined.pop() ?? "") : ""}${clause}`);
  }
  return joined;
}
