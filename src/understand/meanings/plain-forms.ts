import { stopsWithId } from "../../actions/stop.ts";
import { stated } from "../../fields.ts";
import { partySize } from "../../trip/request.ts";
import { SIGHT_KIND_WORDS, sightKindNamed } from "../../world/kinds.ts";
import { correctionOf } from "../corrections.ts";
import { EXCEPTING } from "../rules/exceptions.ts";
import { part, re } from "../rules/scan.ts";
import { HOTEL } from "../told/stays.ts";
import { comingBack } from "./coming-back.ts";
import { engagement, mealElsewhere } from "./engagements.ts";
import { manner } from "./manner.ts";
import { type Builder, ofTrip, type Utterance } from "./utterance.ts";

const OPENING = part`^(?:(?:and|but|so|ok|oh|hm+|wait|actually|sorry|please|also)\b,? )*`;
/** The rest of one clause. */
const WORDS = part`[^,.;!?。]*`;
const END = part`[ ?!.。]*$`;

const asking = ({ situation: { trip } }: Utterance, about: "lastChange" | "dayCosts" | "journeys") =>
  trip && { type: "ask" as const, trip: trip.id, about };

const CHANGED = part`\b(?:(?:drop|skip|swap)(?:ped)?|(?:remove|delete|move|replace|change)d?|add(?:ed)?|cut|put|(?:taken?|took)(?= .{0,20}\b(?:out|off)\b))\b`;
const ASKS_WHAT_WAS_DONE = re`${OPENING}(?:(?:why|how come)(?:'d| did| have| has| was| were)|how come you|who (?:said|asked|told you)|(?:did|have) you)\b${WORDS}${CHANGED}${WORDS}${END}|
  ^你?(?:为什么|为啥|怎么|干嘛)[^,。不]*(?:去掉|删|取消|换|挪|改|加)[^,。]*了[呢啊]?${END}`;
const ASKS_WHAT_CHANGED = re`${OPENING}what(?:'s| has| have| did| was)?(?: you)?(?: just)? (?:changed?|different)(?: now)?${END}|
  ^你?(?:刚才?)?都?(?:改了|变了|改动了?)(?:什么|啥|哪些|哪里)[呢啊]?${END}|^有什么(?:变化|改动)${END}`;

const ASKS_WHAT_IT_COST = re`${OPENING}(?:what|how much) did that (?:cost|save)(?: us| me)?${END}|^这[样么]?一?改(?:贵|省|便宜|多花)了多少钱?${END}`;

/** "Did you drop it?" has all the words of dropping it. */
const whatWasDone: Builder = (utterance) => {
  const { covered, places, situation } = utterance;
  const asksItsCost = situation.last?.undo && ASKS_WHAT_IT_COST.test(covered);
  if (!situation.trip || !(ASKS_WHAT_WAS_DONE.test(covered) || ASKS_WHAT_CHANGED.test(covered) || asksItsCost))
    return undefined;
  const place = places[0]?.places[0]?.id;
  return place ? { type: "ask", trip: situation.trip.id, about: "whyNot", place } : asking(utterance, "lastChange");
};

const WHICH_DAY_COSTS = re`${OPENING}(?:which|what)(?:'s| is)? (?=${WORDS}\bday\b)${WORDS}\b(?:most expensive|priciest|dearest|cheapest|costs? (?:the )?(?:most|least))${WORDS}${END}|
  ^哪一?天[^,。]{0,4}(?:最贵|最便宜|最省|(?:花|钱|费)得?最[多少])[呢啊]?${END}`;

const WAY_TO_THE_PLANE = re`${OPENING}how (?:do|can|should|will) (?:i|we) (?:get|go)\b${WORDS}\b(?:from|to) the airport\b${WORDS}${END}|
  ^(?=${WORDS}机场)${WORDS}怎么(?:[走去到]|从)${WORDS}${END}`;

const OUTDOORS = part`(?:time )?(?:outdoors|outside|in the open)|outdoor (?:time|things|stuff|activities)|在?[户室]外的?(?:活动|时间|行程)?`;
const KIND = part`(?:(?<outdoors>${OUTDOORS})|(?<kind>${Object.values(SIGHT_KIND_WORDS).join("|")}))`;
const WHEN = part`(?: (?:on |in the |for )?(?:<day>|mornings?|afternoons?|evenings?))*`;
const WANTING = part`(?:(?:can|could) we (?:have|do|spend|see)|(?:i|we)(?:'d| would)? (?:like|want|prefer)(?: to (?:spend|see|have))?|let'?s (?:have|do|spend)|there(?:'s| is| are)|that's) `;
const FEWER = [
  re`${OPENING}(?:${WANTING})?(?:a (?:bit|little) |way |far )?(?:fewer|less|too (?:many|much)|not (?:so|as) (?:many|much)) (?:time (?:in|at) )?${KIND}${WHEN}(?:,? (?:please|(?:${WANTING})?(?:fewer|less)))*${END}`,
  re`^(?:<day> ?)?(?:[上下]午)?(?:我们?)?(?:想|能不能|可以)?(?:少(?:去|逛|看|安排|排)?一?[点些]?|减少一?[点些]?) ?${KIND}[吧吗]?${END}`,
  re`^(?:<day> ?)?(?:[上下]午)?${KIND}(?:能不能|可以)?(?:少(?:去|逛|看|安排|排)?一?[点些]|有点多|太多了?)[吧吗]?${END}`,
];

const spaced = (masked: string) =>
  masked
    .replace(/\s+/g, " ")
    .replace(/ (?=[,?])/g, "")
    .trim();

/** Fewer is not none, and is not fewer of everything. */
const fewerOfAKind = ofTrip(({ masked, days: [day], part }) => {
  const said = FEWER.map((form) => form.exec(spaced(masked))?.groups).find(Boolean);
  const kind = said?.outdoors ? "outdoor-sights" : sightKindNamed(said?.kind ?? "");
  return kind && { type: "fewer", kind, day, part };
});

const ONLY_VALUES = re`^(?:<\w+>|[ ,.!。-]|\b(?:no|actually|make|it|it'?s|we|we'?re|are|is|there|will|be|going|go|for|from|starting|on|the|to|and|with|of|us|days?|nights?|adults?|people|please)\b|[从是的玩去天晚个人位共]|我们|一共|出发|开始|大人)+$`;

/** Dates, a length and a head count with no place are this trip's. Each alone is left to its own meaning. */
const tripTerms = ofTrip(({ masked, lengths, reading: { startDate, endDate, days, adults, asks } }) => {
  const said = [startDate, lengths[0] && days, adults].filter(Boolean);
  if (said.length < 2 || asks === "startDate" || !ONLY_VALUES.test(masked) || /<(?!day|date|length|count)/.test(masked))
    return undefined;
  return [
    { type: "wishes", wishes: stated({ startDate, endDate, days }) },
    ...(adults ? [{ type: "party" as const, total: adults }] : []),
  ];
});

const BOOKED_FOR = re`\b(?:tickets?|table|booking|reservation) (?:is|are) (?:actually |now |really )?(?:for|at) (\d\d?)(?: on \w+day)?${END}`;
const HOURS = { first: 7, last: 22 };

/** "For 11" could be a head count, so it is only offered as the hour. */
const bookedHour = ofTrip(({ covered, places: [named], days, guess }, trip) => {
  const hour = Number(BOOKED_FOR.exec(covered)?.[1]);
  const [stop] = stopsWithId(trip, named?.places[0]?.id);
  if (!named || !stop || !(hour >= HOURS.first && hour <= HOURS.last) || hour === partySize(trip.plan.request))
    return undefined;
  const time = `${String(stop.item.type === "meal" && hour < 11 ? hour + 12 : hour).padStart(2, "0")}:00`;
  return guess({ type: "add", place: stop.place.name, day: days[0] ?? stop.day, time, booked: true });
});

const STAYS_AT =
  /^(?:(?:we|i)(?:['’]re|['’]m| are| am) staying at (?:the )?|我们?住在?的?是?)([^,，.。?？吗\d]{2,40})[.。]?$/i;
const NAMES_A_HOTEL = re`${HOTEL}`;

/** A hotel is often named after the sight or the city beside it, which would then seem to be the subject. */
const hotelNamedAfterAPlace = ofTrip(({ text, places, cities }) => {
  const place = STAYS_AT.exec(text.trim())?.[1];
  const isHotel =
    place && NAMES_A_HOTEL.test(place.toLowerCase()) && !/\b(?:an?|in|near|for|and)\b|附近|的/.test(place);
  const isNamedAfter = cities.length > 0 || places.some((one) => one.places[0]?.kind !== "stay");
  return isHotel && isNamedAfter ? { type: "hotel", place, booked: true } : undefined;
});

const ONLY_AN_EXCEPTION = re`${OPENING}(?:${EXCEPTING}(?: +(?:on|for|the|and))* *<day>(?: *(?:and|和|,) *<day>)*|<day> *除外)${END}`;

/** "Except Friday" takes that day out of the last change. */
const onlyAnException: Builder = (utterance) =>
  ONLY_AN_EXCEPTION.test(spaced(utterance.masked)) ? correctionOf(utterance) : undefined;

/** Sentences whose form settles their meaning, while their words alone would suggest another. */
export const PLAIN_FORMS: Builder[] = [
  whatWasDone,
  (utterance) => (WHICH_DAY_COSTS.test(utterance.covered) ? asking(utterance, "dayCosts") : undefined),
  (utterance) =>
    WAY_TO_THE_PLANE.test(utterance.covered) && !utterance.places[0] ? asking(utterance, "journeys") : undefined,
  fewerOfAKind,
  manner,
  comingBack,
  engagement,
  mealElsewhere,
  onlyAnException,
  tripTerms,
  bookedHour,
  hotelNamedAfterAPlace,
];
