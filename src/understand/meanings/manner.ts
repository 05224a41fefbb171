import { stated } from "../../fields.ts";
import type { Request } from "../../trip/request.ts";
import { isAQuestion } from "../fragments.ts";
import { takeDaysApart, takeLeanings } from "../rules/leanings.ts";
import { re, Scan } from "../rules/scan.ts";
import { ofTrip, wishing } from "./utterance.ts";

const NOTHING_ELSE = re`^(?:[▪ ,.!?。']|\b(?:and|also|but|so|ok|oh|actually|please|i|we|us|me|d|re|m|are|am|would|can|could|you|let|s|like|love|want|prefer|rather|need|to|have|give|add|make|it|do|try|see|some|more|a|few|bit|the|really|just|thanks|after all|any)\b|
  [我们想要去能不可以请吧啊呀了的还也就多加再给点些一]|希望|喜欢|安排|尽量|最好)+$`;
const TAKES_BACK = re`\b(?:forget(?: about)?|scrap|drop|cancel|never mind|no (?:more|need for)|no longer (?:want|need)|(?:don'?t|do not) (?:want|need))\b|不用|不需要|取消|不要`;

/** What a clause says of how the days should go, if it says nothing else. */
function mannerIn(words: string): Request | undefined {
  const scan = new Scan(words);
  const said = { ...takeLeanings(scan, true), ...takeDaysApart(scan, true) };
  return NOTHING_ELSE.test(scan.rest) && Object.keys(said).length > 0 ? said : undefined;
}

/** A wish about how the days should go, or the taking back of one. */
export const manner = ofTrip(({ covered, text }, { plan: { request } }) => {
  if (isAQuestion(text) || /^do we\b/.test(covered)) return undefined;
  const said = mannerIn(covered);
  if (said) return wishing(said);
  const unsaid =
    TAKES_BACK.test(covered) &&
    mannerIn(
      covered
        .replace(TAKES_BACK, " ")
        .replace(/ any ?more\b/, "")
        .replace(/\bthe\b/, "a"),
    );
  if (!unsaid) return undefined;
  const lifted = stated({
    leanings: unsaid.leanings,
    freeDays: unsaid.freeDays && (request.freeDays ?? 1),
    freeAfternoons: unsaid.freeAfternoons && (request.freeAfternoons ?? 1),
  });
  return wishing({}, { lifted });
});
