import type { Intent, Reading } from "../reading.ts";
import type { Cues } from "./cues.ts";
import type { Facts } from "./facts.ts";
import { re, type Scan } from "./scan.ts";
import { substance } from "./unread.ts";

const CONTINUES = re`^\W*(?:(?:ok|okay|and) )?(?:and|what about|how about|what if|same (?:for|in)|or)\b|^那.{1,12}$|^.{1,10}呢\W*$|^(?:换成|改成)|\binstead\W*$`;
const QUESTION = re`^(?:who|what|why|how|when|which|is|are|did|does)\b|怎么|什么|几点|多少|为啥|[吗谁]`;
const OPEN_QUESTION = re`^(?:who|why|did|was|were|how (?:old|many|tall|big))\b|为什么|为啥|谁|哪年`;
/** Tastes that no key holds, but that are plainly about the trip. */
const TRAVEL_TASTE = re`\b(?:crowds|crowded|queues|touristy|tourist traps|walking|spicy|hidden gems|allergic)\b|人多|排队|小众|网红|走路|吃辣|过敏`;
/** Within a plan these are wishes, not questions of their own. */
const PART_OF_A_PLAN: Intent[] = ["food", "attraction", "stays", "notes", "photos"];

const namesPlace = ({ route }: Facts) => route.stops.length > 0 || Boolean(route.region ?? route.choices);

export const seeksDestination = (cues: Cues, { route }: Facts): boolean =>
  cues.seeking &&
  route.stops.length === 0 &&
  cues.lookUps.every((intent) => intent === "weather" || intent === "attraction");

function describesTrip(cues: Cues, facts: Facts): boolean {
  const { lookUps, modes, asksForOptions } = cues;
  const { pins, stay, pace, dayRules } = facts.fields;
  // A forecast, a packing list and a return ticket have a length too.
  const lengthIsTheirs = lookUps.includes("weather") || lookUps.includes("packing") || (asksForOptions && !cues.trip);
  // A flight that is booked, or that leads to a round of cities, is only part of the trip.
  const isPartOfIt = cues.asMeans || pins !== undefined || facts.route.stops.length > 2;
  const seeksTickets = modes.length > 0 && (!isPartOfIt || asksForOptions || cues.tickets);
  const isOfParty = facts.fields.adults !== undefined && !cues.tickets;
  const onlyWishes =
    !seeksTickets && lookUps.every((intent) => PART_OF_A_PLAN.includes(intent) || (intent === "concert" && isOfParty));
  const hasRange = onlyWishes && (facts.fields.days ?? 0) > 2;
  const hasLength = hasRange || facts.lengths.some(({ weak }) => !weak || lookUps.length + modes.length === 0);
  const hasDetails = Boolean(pins ?? stay ?? pace ?? dayRules) || cues.trip;
  // Whoever says when they land and leave, and asks what to see, wants those hours planned.
  const isBetweenRides = ["arrival", "departure"].every((way) => pins?.some(({ type }) => type === way));
  if (namesPlace(facts) && isBetweenRides && lookUps.join() === "attraction") return true;
  return (
    namesPlace(facts) && ((hasLength && !lengthIsTheirs) || (hasDetails && lookUps.length === 0 && !asksForOptions))
  );
}

/** "Is Dubai hot in June?" asks about the weather, where "Dubai, 3 days, is it hot?" is first of all a trip. */
function withTopics(cues: Cues, facts: Facts): Cues {
  const { adults, budget, origin } = facts.fields;
  const isTrip = facts.lengths.some(({ weak }) => !weak) || cues.trip || cues.seeking;
  const asksAlready = cues.lookUps.length + cues.modes.length > 0;
  if (!namesPlace(facts) || (!asksAlready && (adults ?? budget ?? origin))) return cues;
  const topics = cues.topics.filter((topic) => !isTrip || topic === "packing");
  return { ...cues, lookUps: [...new Set([...cues.lookUps, ...topics])] };
}

/** The requests that the words make outright. Empty where only the things named can tell. */
export function statedIntents(outright: Cues, facts: Facts): Intent[] {
  const cues = withTopics(outright, facts);
  const { lookUps, modes } = cues;
  const { guests, ordinal, pins, origin } = facts.fields;
  if (seeksDestination(cues, facts)) return ["plan"];
  if (lookUps.includes("event") || (guests && lookUps.length === 0)) {
    return ["event", ...lookUps.filter((intent) => intent === "weather")];
  }
  const isTicket =
    modes.length > 0 || lookUps.includes("concert") || cues.tickets || ordinal !== undefined || cues.ordersThat;
  if (cues.order && isTicket && !cues.plan && !facts.lengths.some(({ weak }) => !weak)) {
    return ["order", ...lookUps.filter((intent) => intent !== "concert")];
  }
  if (cues.plan || describesTrip(cues, facts)) {
    return [
      "plan",
      ...lookUps.filter((intent) => !PART_OF_A_PLAN.includes(intent)),
      ...(cues.asksForOptions ? modes : []),
    ];
  }
  if (cues.ticketsFor && !namesPlace(facts) && lookUps.length + modes.length === 0 && !pins && !origin)
    return ["concert"];
  if (lookUps.length + modes.length > 0 || pins || !namesPlace(facts)) return pins ? lookUps : [...lookUps, ...modes];
  if (cues.ticketTo || (origin && (cues.tickets || cues.directions))) return ["train"];
  return cues.tickets ? ["concert"] : [];
}

type Purpose = Pick<Reading, "intents" | "implied">;

/** Weighs what was read against what was not: a city in passing, or the word "plan", does not make a trip. */
export function purposeOf(
  scan: Scan,
  cues: Cues,
  facts: Facts,
  intents: Intent[],
  fields: Partial<Reading>,
): Purpose | undefined {
  const place = namesPlace(facts);
  const said = Object.keys(fields).length;
  const leftOver = substance(scan.rest);
  const seeks = seeksDestination(cues, facts);
  const aboutTravel =
    cues.travel || seeks || (place && (facts.lengths.length > 0 || facts.hasDate || Boolean(fields.adults)));
  const isTrip = cues.travel || seeks || (place && facts.lengths.some(({ count }) => count > 0));
  if (cues.offTopic && !isTrip && !(place && intents.length > 0)) return undefined;
  // A plan of some other kind: "a 30-day plan for learning words".
  if (!isTrip && !place && said === 1 && fields.days && leftOver > 0 && /plan\b|计划/.test(scan.text)) return undefined;
  const namesModeOnly = intents.length > 0 && intents.every((intent) => intent === "train" || intent === "flight");
  if (namesModeOnly && said === 0 && !cues.asksForOptions && !cues.tickets && leftOver > 1) return undefined;
  if (intents.some((intent) => intent !== "plan")) return { intents };

  if (intents.length > 0) {
    const isOtherPlan =
      !aboutTravel && !place && !/itinerar|行程|攻略/.test(scan.text) && leftOver > (fields.days ? 1 : 0);
    if (isOtherPlan) return undefined;
  } else if (!place && !cues.trip && (said === 0 || /^how are you/.test(scan.text))) {
    if (TRAVEL_TASTE.test(scan.text)) return { intents: [] };
    return cues.smallTalk && leftOver <= 2 ? { intents: [cues.smallTalk] } : undefined;
  } else {
    const isAboutThem = Boolean(
      fields.origin ??
        fields.diet ??
        fields.wheelchair ??
        fields.day ??
        fields.pins ??
        fields.include ??
        fields.exclude,
    );
    const asksOtherwise = QUESTION.test(scan.text) && !CONTINUES.test(scan.text) && said <= 1;
    // A city and a date in a question about something else: "is the Oslo stock exchange open today?"
    const asksOfPlace = place && OPEN_QUESTION.test(scan.text) && !CONTINUES.test(scan.text);
    if (asksOfPlace && !isTrip && !isAboutThem && said <= 2 && leftOver > 1) return undefined;
    const tolerated = asksOtherwise ? 0 : place ? said : 2 * said - 1;
    if (!aboutTravel && !isAboutThem && leftOver > tolerated) return undefined;
    const wantsTrip = (cues.trip && !fields.pins && !fields.day) || (fields.days !== undefined && said >= 3);
    if (!place && !wantsTrip) return { intents: [] };
  }
  if (cues.plan || seeks) return { intents: ["plan"] };
  return CONTINUES.test(scan.text) ? { intents: [] } : { intents: ["plan"], implied: !cues.travel || undefined };
}
