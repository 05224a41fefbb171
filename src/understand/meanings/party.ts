import type { Edit } from "../../actions/edit.ts";
import { stated } from "../../fields.ts";
import { aimsOf } from "../aims.ts";
import { headsNamed } from "../rules/companions.ts";
import { COUNT, numberOf } from "../rules/numbers.ts";
import { hitsIn, re, Scan } from "../rules/scan.ts";
import type { Utterance } from "./utterance.ts";
import { wishing } from "./utterance.ts";

/** "Sorry, 3" may be how many go, and "dinner was 66" is not. */
export const isBareCount = ({ covered, part, places }: Utterance): boolean =>
  !part &&
  places.length === 0 &&
  !/\b(?:was|were|cost|paid|tickets?)\b|[花付块元]/.test(covered.replace(/\b(?:it|i|we) (?:was|were)\b/, ""));

export function headCountOf({
  reading: { adults, children, childAges, elderly },
  counts,
  covered,
  situation: { last },
}: Utterance): Edit | undefined {
  const isOnly = /\b(?:just|only|alone|solo)\b|就|只/.test(covered) || undefined;
  if (isOnly && counts.length === 1 && /adult|大人|成人/.test(covered))
    return { type: "party", total: counts[0], adultsOnly: true };
  if (children || (adults && /adult|大人|成人/.test(covered))) return wishing({ adults, children, childAges, elderly });
  const total = (counts.length > 1 && /\bfrom\b|从/.test(covered) ? undefined : adults) ?? counts.at(-1);
  // "Make it 4" is of days, unless people were the last thing changed.
  const isBare = /^\W*(?:\w+ )?make (?:it|that) \w+\W*$/.test(covered);
  if (isBare && total && !(last?.action.type === "edit" && aimsOf([last.action]).includes("adults")))
    return { type: "length", days: total };
  return total ? { type: "party", total, adultsOnly: isOnly } : undefined;
}

const IN_ALL = re`(?:\b(?:we'?re|we are|we'll be|makes?(?: it| us)?|that's|so|now|down to|up to|back to|just|only) (?:now |just |only )?(?:the |us )?|一共|总共|变成?|就剩|只剩|剩下?|共|现在是?)(?<count>${COUNT})(?! ?(?:more|less|fewer|days?|nights?|天|晚|岁|years?))`;
const PEOPLE = re`(?<count>${COUNT})? ?(?:more |extra |other |fewer |less )?(?:people|persons?|adults?|of us|travell?ers?|guys?|[个位名]?(?:大人|成人)|[个位名]人?)`;

const SOME_OF_US = re`\b(?<count>${COUNT}) of (?:the|us|our) ${COUNT}\b`;
/** People are spoken of far more often than they join or leave. */
const COMES =
  /\b(?:join\w*|com(?:e|es|ing)|along|add\w*|plus|tag\w*|with us|invit\w+|extra|more|another|count|includ\w+|(?:is|are|'s|'re) in|(?:bring|tak)(?:ing|e)? (?:my|our|the)|go(?:ing)? too)\b|\+|[来加带多]|一起|也[要想]?去|同行|跟|算上/;
const GOES =
  /\b(?:\w+n'?t|not|cannot|out|drop\w*|cancel\w*|bail\w*|flak\w+|no longer|less|fewer|minus|stay\w*|without|remove|lost|down|off)\b|-\d|[不退少减]|去掉|没法|取消|留在|鸽/;

export const counting =
  (step: 1 | -1) =>
  (utterance: Utterance): Edit[] | Edit | undefined => {
    const { covered, reading, guess } = utterance;
    const total = numberOf(hitsIn(covered, IN_ALL)[0]?.groups.count);
    const ages = reading.childAges ?? [];
    const { adults, children, elderly, isUnsure } = headsNamed(new Scan(covered));
    if (reading.adults && reading.children && /[^个]大.{1,2}小/.test(covered)) return headCountOf(utterance);
    if (total > 1 && /\b(?:just|only)\b.*\badults\b/.test(covered)) return { type: "party", total, adultsOnly: true };
    if (total > 1 && children + ages.length === 0)
      return /adult|大人/.test(covered) ? wishing({ adults: total }) : { type: "party", total };
    const share = numberOf(hitsIn(covered, SOME_OF_US)[0]?.groups.count);
    if (share > 0 && step < 0 && children === 0 && GOES.test(covered)) return { type: "party", adults: -share };
    const young = Math.max(children, ages.length);
    const grown =
      adults ||
      (young > 0
        ? 0
        : numberOf(hitsIn(covered, PEOPLE).find(({ groups }) => groups.count)?.groups.count) ||
          utterance.counts[0] ||
          1);
    if (!(step > 0 ? COMES : GOES).test(covered)) return undefined;
    if (isUnsure || (adults + young === 0 && !PEOPLE.test(covered) && !/\bone\b/.test(covered))) guess(undefined);
    const party: Edit = {
      type: "party",
      ...stated({ adults: step * grown || undefined, children: step * young || undefined, ages: step > 0 ? ages : [] }),
    };
    return elderly && step > 0 ? [party, { type: "wishes", wishes: { elderly } }] : party;
  };
