import type { Edit } from "../../actions/edit.ts";
import { stated, without } from "../../fields.ts";
import { hasHan } from "../../world/fold.ts";
import type { Utterance } from "./utterance.ts";
import { wishing } from "./utterance.ts";

const PER_HEAD = /\b(?:per person|a person|each|pp|per head|apiece)\b|人均|每人|一个?人/;
const PER_DAY = /\b(?:per|a|each) day\b|daily|每天/;

export function budgetOf({ reading, sums, covered, part, guess }: Utterance): Edit | undefined {
  const sum = sums.at(-1);
  if (!sum) return undefined;
  // A bare number is in the trip's currency, though one in Chinese is in yuan.
  const currency =
    reading.budget?.currency ?? reading.currency ?? sum.currencies[0] ?? (hasHan(covered) ? "CNY" : undefined);
  const { stay, maxMealPerPerson, budgetLeavesOut, spendingCaps } = reading;
  if (stay?.maxPerPersonNight || maxMealPerPerson || spendingCaps) {
    const perRoom = stay?.maxPerPersonNight !== undefined && !PER_HEAD.test(covered) && !reading.adults;
    return wishing(
      { budget: reading.budget, stay, maxMealPerPerson, spendingCaps, currency },
      stated({ perRoom: perRoom || undefined }),
    );
  }
  // A sum for dinner is not the whole trip's.
  if (part === "lunch" || part === "dinner") return guess(wishing({ maxMealPerPerson: sum.amount, currency }));
  const per = PER_HEAD.test(covered)
    ? PER_DAY.test(covered)
      ? "person-day"
      : "person"
    : PER_DAY.test(covered)
      ? "day"
      : "trip";
  const budget =
    sums.length === 1 && reading.budget ? reading.budget : { amount: sum.amount, per: reading.budget?.per ?? per };
  return wishing({ budget: without({ ...budget, currency }), budgetLeavesOut });
}

export const spendingOn = ({ covered }: Utterance) =>
  /\b(?:meals?|food|restaurants?|eat\w*)\b|吃|餐/.test(covered)
    ? "meals"
    : /\b(?:hotel|room)|酒店|住/.test(covered)
      ? "stay"
      : undefined;

/** A class of hotel that is named leaves nothing to choose. */
export const otherHotel = ({ reading: { stay } }: Utterance, step?: 1 | -1): Edit =>
  stay?.style === (step === 1 ? "luxury" : "hostel") ? { type: "wishes", wishes: { stay } } : { type: "hotel", step };

export const spending =
  (step: 1 | -1) =>
  (utterance: Utterance): Edit | undefined => {
    const { sums, covered } = utterance;
    const on = spendingOn(utterance);
    const isBy =
      /\bby\b|\d \w* ?(?:cheaper|less|more|off)|\b(?:shave|knock|save|extra|another)\b|[加减少多省]个?[\d一二两三四五六七八九]/.test(
        covered,
      );
    if (sums[0] && isBy) return { type: "spend", step, amount: sums[0].amount };
    if (sums[0] && /\b(?:to|under|below|within|max)\b|以内|以下|[到过]/.test(covered)) return budgetOf(utterance);
    if (on === "stay") return otherHotel(utterance, step);
    return { type: "spend", step, on: on ?? (/budget|预算/.test(covered) ? "trip" : undefined) };
  };
