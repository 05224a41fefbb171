import type { Action } from "../../actions/action.ts";
import { addDays } from "../../trip/time.ts";
import { fold } from "../../world/fold.ts";
import { coverPlaces, mentionsIn } from "../mentions.ts";
import { normalise } from "../rules/normalise.ts";
import { re } from "../rules/scan.ts";
import { inAfternoon } from "../rules/times.ts";
import type { Situation } from "../situation.ts";

const OWN_TRAVEL = re`\bi(?:'?m| am|'ll(?: be)?| will(?: be)?)?(?: (?:have|need|got) to| must| can only| only| won'?t| don'?t)? (?:leav(?:e|ing)|arriv\w+|land\w*|fly\w*|get(?:ting)? (?:in|there)|(?:go|head)\w* (?:home|back))\b|
  \bmy (?:flight|train)\b|我(?!们)[^,。]{0,14}(?:先[走回]|提前[走回]|就得?[走回]|才能?到|晚.天到)`;
const ARRIVES = re`\b(?:arriv\w+|land\w*|get(?:s|ting)? (?:in|there)|fly(?:ing)? in)\b|到`;
const LEAVES = re`\b(?:leav(?:e|es|ing)|home|back|fly(?:ing)? out)\b|[走回]`;
const UNSURE = re`[?]|\b(?:if|might|maybe|not)\b|如果|要是|可能|吗`;

export const tellsOwnTravel = (text: string): boolean => OWN_TRAVEL.test(fold(normalise(text)));

/** Whether the speaker is one among several, so that "I" is not the whole party. */
export const isOneOfSeveral = ({ group, payers }: Situation): boolean =>
  group === "planned" && Boolean(payers?.people.some(({ id }) => id !== payers.self));

/** One member's own arrival or departure, on a day of the trip. */
export function ownJourneyIn(text: string, situation: Situation): Action | undefined {
  const { trip } = situation;
  if (!trip || !isOneOfSeveral(situation) || !tellsOwnTravel(text)) return undefined;
  const { covered, meant } = coverPlaces(text, situation);
  const said = mentionsIn(covered, meant, situation);
  const [arrives, leaves] = [ARRIVES.test(said.covered), LEAVES.test(said.covered)];
  if (arrives === leaves || UNSURE.test(said.covered) || said.places[0] || said.days[1] || said.times[1])
    return undefined;
  const { startDate, days } = trip.plan.request;
  const time = said.times[0] && inAfternoon(said.times[0], said.part === "evening" ? 11 : 5);
  const day = said.days[0] ?? (time && (arrives ? 1 : days));
  if (!day || day < 1 || day > days) return undefined;
  return {
    type: "ownJourney",
    edge: arrives ? "arrival" : "departure",
    when: { date: addDays(startDate, day - 1), time },
  };
}
