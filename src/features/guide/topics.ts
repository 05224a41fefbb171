import type { Turn } from "../../conversation/turn.ts";
import type { Answers, Topic } from "../../specialists/guide-set.ts";
import type { Intent } from "../../understand/reading.ts";
import { offerChecklist } from "./checklist.ts";
import { offerAdditions, offerPhotos, offerRainPlan, offerStays } from "./offers.ts";
import type { Shown } from "./shown.ts";

interface Way<Answer> {
  intent: Intent;
  /** Whole sentences that mean the bare command, besides those that are read as its intent. */
  spoken: RegExp;
  /** It covers all the cities of a trip at once. The others have a button for each further city. */
  wholeTrip?: boolean;
  /** Replies with the card and what can be done with the answer. */
  show?(turn: Turn, shown: Shown<Answer>): void | Promise<void>;
}

/** In the order of their buttons. */
export const TOPICS: { [Name in Topic]: Way<Answers[Name]> } = {
  attractions: { intent: "attraction", spoken: /^(?:things to do|activities|景点(?:玩法)?)$/, show: offerAdditions },
  weather: { intent: "weather", spoken: /^(?:weather|天气)$/, wholeTrip: true, show: offerRainPlan },
  food: { intent: "food", spoken: /^(?:food(?: (?:and|&) customs)?|美食(?:与习俗)?)$/ },
  packing: { intent: "packing", spoken: /^(?:packing(?: list)?|行李清单)$/, wholeTrip: true, show: offerChecklist },
  stays: { intent: "stays", spoken: /^(?:stays|hotels|(?:other|another) hotels?|住宿|酒店)$/, show: offerStays },
  bookahead: { intent: "book_ahead", spoken: /^(?:reservations|提前预约)$/, wholeTrip: true },
  notes: { intent: "notes", spoken: /^(?:tips|notes|(?:避坑)?贴士)$/ },
  photos: { intent: "photos", spoken: /^(?:photos|pictures|照片|图片)$/, show: offerPhotos },
  links: { intent: "links", spoken: /^(?:useful links|实用链接)$/ },
};
