import type { Turn } from "../../conversation/turn.ts";
import type { Answers, Topic } from "../../specialists/guide-set.ts";
import { offerChecklist } from "./checklist.ts";
import { offerAdditions, offerPhotos, offerRainPlan, offerStays } from "./offers.ts";
import type { Shown } from "./shown.ts";

interface Way<Answer> {
  /** It covers all the cities of a trip at once. The others have a button for each further city. */
  wholeTrip?: boolean;
  /** Replies with the card and what can be done with the answer. */
  show?(turn: Turn, shown: Shown<Answer>): void | Promise<void>;
}

/** In the order of their buttons. */
export const TOPICS: { [Name in Topic]: Way<Answers[Name]> } = {
  attractions: { show: offerAdditions },
  weather: { wholeTrip: true, show: offerRainPlan },
  food: {},
  packing: { wholeTrip: true, show: offerChecklist },
  stays: { show: offerStays },
  bookahead: { wholeTrip: true },
  notes: {},
  photos: { show: offerPhotos },
  links: {},
};
