import type { Action } from "../actions/action.ts";
import type { Classify } from "./classifier.ts";
import type { Mentions } from "./mentions.ts";
import { re } from "./rules/scan.ts";

const denying = (english: string, chinese: string) =>
  re`\b(?:don'?t|do not|never|not|no need to|won'?t|wouldn'?t)(?: (?:really|want|wanna|need|mean|going|saying|asking|trying|you|to|we should))* (?:${english})|
    (?:别|不要|不用|不想|不必|不能|不是要|没让你|没说要?)(?:把[^,]{1,6}|[再给帮我]{0,3})(?:${chinese})`;

/** One word turns a request round, which weights that only add up cannot learn. */
const DENIALS: [RegExp, string[]][] = [
  [
    denying("drop|remov|cut|skip|miss|delet|cancel|los[ei]", "去掉|删|砍|取消|错过|漏|拿掉"),
    ["drop", "swap", "drop-day", "drop-city", "delete", "unbook"],
  ],
  [
    denying("mov|shift|chang|swap|replac|touch|postpon|reschedul", "挪|移|改|换|调|动|推迟|提前"),
    ["move", "swap", "dates", "postpone", "bring-forward", "swap-days", "swap-city", "city-order", "other-hotel"],
  ],
  [
    denying("add|extend|stay (?:longer|an)|(?:an extra|another|one more) (?:day|night)", "加|多[玩待住留]|延长"),
    ["add", "add-city", "longer", "linger", "joins", "length"],
  ],
  [
    denying("chang|touch|make (?:it|any)", "改|动|变"),
    ["no-budget", "cheaper", "dearer", "length", "need-lifted", "end-date", "lighter", "fuller", "longer", "shorter"],
  ],
  [denying("shorten|cut", "缩短|少[玩待住]"), ["shorter", "hurry"]],
  [denying("stay(?:ing)? at", "住在"), ["hotel"]],
];

const RETRACTION = re`\b(?:keeping (?:it|them|that)|as (?:it is|they are|is|planned)|not (?:asking|saying|telling)|(?:were|was) going to [^.!]* but|
  (?:said|says|told us|reckons|thinks|suggested)\b[^.!]* but)\b|不改了|不用[改动换]|别改|保持原样|照原|本来想[^。!]*[但后]|(?:说|建议)[^。!]*(?:但|不过|可我|我才不)`;
const OF_THE_REST = re`\b(?:the rest|everything else|the others?)\b|其[他它余]|别的|剩下`;

/** Whether a message tells of a change only to turn it down, as in "he said skip it, but we're keeping it". */
export const retracts = (text: string): boolean => RETRACTION.test(text) && !OF_THE_REST.test(text);

const CONDITION = re`\b(?:only if|unless|if (?:not|so))\b(?! (?:possible|too))|(?:如果|要是|万一)(?!可以|方便|能|行)[^。]*就|(?:不值得?|不好玩|太[贵远]|下雨)(?:的话)?就`;

/** Whether a change hangs on something that only the traveller can judge, as in "drop it only if it rains". */
export const isConditional = (text: string): boolean => CONDITION.test(text);

const SUPPOSITION = re`^(?:(?:and|but|so|ok|hm+),? )*(?:what if|suppose|supposing)\b|^那?(?:如果|要是|假如|假设).*(?:呢|怎么?样|\?)$`;

/** A change that is only supposed is priced, and not made. */
export const asSupposed = (text: string, actions: Action[]): Action[] =>
  actions.map((action) =>
    action.type === "edit" && SUPPOSITION.test(text)
      ? { type: "whatIf", trip: action.trip, edits: action.edits }
      : action,
  );

/** The examples mostly name a place that is outside the plan to have it put in, whatever the verb. */
const DROP_ORDER = re`^(?:(?:please|pls|just|ok|and|also|actually|let'?s),? )*(?:drop|skip|remove|cut|delete|ditch|scrap|cancel) (?!by|in\b|off)|^(?:请|帮我)?(?:去掉|删掉|删除|取消|砍掉)`;
const PUTTING_IN = ["keep", "add", "pin", "ask-why-not"];

/**
 * Gives the chance of what is denied to keeping the stop that is named, or else to asking nothing. An order to drop
 * a place denies putting it in.
 */
export function withoutDenied(chances: ReturnType<Classify>, { covered, places }: Mentions): ReturnType<Classify> {
  const dropsOutsider = DROP_ORDER.test(covered) && places.length === 1 && !places[0]?.isPlanned;
  const denied = dropsOutsider
    ? PUTTING_IN
    : DENIALS.flatMap(([words, meanings]) => (words.test(covered) ? meanings : []));
  if (denied.length === 0) return chances;
  const heir = dropsOutsider ? "drop" : denied.includes("drop") && places.length === 1 ? "keep" : "remark";
  const freed = chances.reduce((sum, { meaning, chance }) => sum + (denied.includes(meaning) ? chance : 0), 0);
  return chances
    .filter(({ meaning }) => !denied.includes(meaning))
    .map(({ meaning, chance }) => ({ meaning, chance: meaning === heir ? chance + freed : chance }))
    .sort((a, b) => b.chance - a.chance);
}
