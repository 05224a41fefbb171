import { isAQuestion } from "../fragments.ts";
import { takeDaysApart, takeLeanings } from "../rules/leanings.ts";
import { re, Scan } from "../rules/scan.ts";
import { ofTrip, wishing } from "./utterance.ts";

const NOTHING_ELSE = re`^(?:[▪ ,.!?。']|\b(?:and|also|but|so|ok|oh|actually|please|i|we|us|me|d|re|m|are|am|would|can|could|you|let|s|like|love|want|prefer|rather|need|to|have|give|add|make|it|do|try|see|some|more|a|few|bit|the|really|just|thanks)\b|
  [我们想要去能不可以请吧啊呀了的还也就多加再给点些一]|希望|喜欢|安排|尽量|最好)+$`;

/** A clause that says only how the days should go. */
export const manner = ofTrip(({ covered, text }) => {
  const scan = new Scan(covered);
  const said = { ...takeLeanings(scan, true), ...takeDaysApart(scan, true) };
  const asksAFact = isAQuestion(text) || /^do we\b/.test(scan.text);
  return NOTHING_ELSE.test(scan.rest) && !asksAFact ? wishing(said) : undefined;
});
