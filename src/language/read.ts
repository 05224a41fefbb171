import type { Gazetteer } from "../sources/gazetteer/gazetteer.ts";
import { nameKey } from "./fold.ts";
import type { Intent, Reading } from "./reading.ts";
import { readTimes, takeBookings } from "./rules/bookings.ts";
import { readBudget, takeBarePrices, takePrices } from "./rules/budget.ts";
import { settleDates, takeDates, takeMonth } from "./rules/dates.ts";
import { occasionOf, takeArtist, takeMusic, takeOrdinal, takeSeeking, ticketDetails } from "./rules/extras.ts";
import { type Cues, cuesIn, SEEKING, statedIntents } from "./rules/intents.ts";
import { settleLength, takeLengths, takeTripDays } from "./rules/lengths.ts";
import { takeParty } from "./rules/party.ts";
import { takeRoute } from "./rules/route.ts";
import { byPosition, re, Scan } from "./rules/scan.ts";
import { takeStay } from "./rules/stay.ts";
import { takeInterests, takeNeeds, takePaces, takeStyle } from "./rules/tastes.ts";
import { takeBareHours, takeTimes } from "./rules/times.ts";
import { takeTransport } from "./rules/transport.ts";
import { substance, unreadClauses } from "./rules/unread.ts";
import { findKindWishes, takeNamedWishes, takeQuoted, type Wished, wishLists } from "./rules/wishes.ts";

export interface ReadingContext {
  /** In the traveller's time zone. */
  today: string;
  gazetteer: Gazetteer;
}

const CONTINUES = re`^\W*(?:(?:ok|okay|and) )?(?:and|what about|how about|what if|same (?:for|in)|or)\b|^那.{1,12}$|^.{1,10}呢\W*$|^(?:换成|改成)|\binstead\W*$`;
const NEEDS_A_CITY: Intent[] = [
  "plan",
  "weather",
  "train",
  "flight",
  "concert",
  "attraction",
  "packing",
  "food",
  "event",
  "stays",
];

const isEmpty = (value: unknown) =>
  value === undefined || (typeof value === "object" && value !== null && Object.keys(value).length === 0);

const stated = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as Partial<Fields>;

/** Runs the rules that need no intent. Their order matters: each takes words that would mislead the next. */
function takeFacts(scan: Scan, cues: Cues, { today, gazetteer }: ReadingContext) {
  const quoted = takeQuoted(scan, (name) => gazetteer.meaning(nameKey(name)) !== undefined);
  const clockTimes = takeTimes(scan);
  const signedPrices = takePrices(scan);
  const ordinal = takeOrdinal(scan);
  const tripDays = takeTripDays(scan);
  const dates = takeDates(scan, today);
  const month = takeMonth(scan, today);
  const needs = takeNeeds(scan);
  const stay = takeStay(scan);
  const party = takeParty(scan, cues.lookUps.includes("event"));
  const prices = [...signedPrices, ...takeBarePrices(scan)].sort(byPosition);
  const lengths = takeLengths(scan);
  const moments = { times: [...clockTimes, ...takeBareHours(scan)].sort(byPosition), dates, tripDays };
  const route = takeRoute(scan, gazetteer, !cues.plan && (cues.modes.length > 0 || cues.tickets));
  const length = settleLength(scan, lengths, route.stops);
  const bookings = takeBookings(scan, moments);
  const { pins, dayRules, arriveBy } = readTimes(scan, moments);

  const cities = [route.origin, ...route.stops.map(({ city }) => city)].flatMap((city) => city ?? []);
  const people = (party.adults ?? 1) + (party.children ?? 0);
  const money = readBudget(scan, prices, { cities: cities.toReversed(), people, rooms: stay.rooms });
  const paces = takePaces(scan).map(({ pace, ...span }) => ({
    pace,
    day: tripDays.find((day) => scan.clause(day) === scan.clause(span))?.day,
  }));
  const dayPaces = paces.filter(({ pace, day = 0 }) => pace && day > 0).slice(0, 30);
  const style = takeStyle(scan);
  const timing = settleDates(dates, length.days, month);
  const facts = stated({
    origin: route.origin?.name,
    destinations: route.stops.map(({ name }) => name),
    region: route.region,
    fixedOrder: route.fixedOrder,
    cityDays: length.cityDays,
    ...timing,
    ...party,
    ...money,
    ...needs,
    budgetLevel: style.budgetLevel,
    tripType: style.tripType ?? party.tripType,
    pace: paces.find(({ pace, day }) => pace && !day)?.pace,
    stay: stated({ ...stay, ...money.stay }),
    pins: [...pins, ...bookings],
    dayRules: [...dayRules, ...dayPaces],
    arriveBy,
    ordinal,
    day: dayRules.length + dayPaces.length === 0 && (tripDays[0]?.day ?? 0) > 0 ? tripDays[0]?.day : undefined,
  });
  return {
    facts,
    route,
    quoted,
    hasLength:
      lengths.some(({ weak }) => !weak) || (lengths.length > 0 && cues.lookUps.length + cues.modes.length === 0),
    hasDate: dates.length > 0,
  };
}

type Facts = ReturnType<typeof takeFacts>;

/** What only a plan, or a fragment of one, can hold. */
function takeWishes(scan: Scan, { route, quoted, facts }: Facts): Partial<Reading> {
  const transport = takeTransport(scan);
  const outings = route.outings.map(
    (name): Wished => ({ start: 0, end: 0, wish: { kind: "sight", name }, refused: false }),
  );
  const named = takeNamedWishes(scan);
  const kinds = findKindWishes(scan);
  const tastes = takeInterests(scan);
  for (const kind of kinds) scan.mask(kind);
  const eats = kinds.some(
    ({ wish, refused }) => wish.kind === "food" && !refused && !/酒|pub/.test(JSON.stringify(wish)),
  );
  const interests = eats ? [...new Set([...(tastes.interests ?? []), "food" as const])] : tastes.interests;
  // The mode of a booked journey says nothing of the others.
  const intercity = facts.pins?.some((pin) => "mode" in pin) ? undefined : transport.intercity;
  return { ...transport, intercity, ...tastes, interests, ...wishLists([...quoted, ...outings, ...named, ...kinds]) };
}

function lookUpDetails(scan: Scan, intents: Intent[], cues: Cues, { facts }: Facts): Partial<Reading> {
  const has = (...some: Intent[]) => some.some((intent) => intents.includes(intent));
  const ticket = cues.lookUps.includes("concert")
    ? "concert"
    : cues.modes.find((mode) => mode === "train" || mode === "flight");
  const music = has("event", "concert") ? takeMusic(scan) : undefined;
  return {
    ...(has("train", "flight", "order") && {
      ...ticketDetails(scan),
      returnDate: facts.endDate === facts.startDate ? undefined : facts.endDate,
    }),
    ticket: has("order") ? ticket : undefined,
    artist: has("concert") || (has("order") && ticket === "concert") ? takeArtist(scan) : undefined,
    occasion: has("event") ? occasionOf(scan) : undefined,
    music,
    ...(has("attraction") && !has("plan") && withoutFood(takeInterests(scan))),
  };
}

const withoutFood = ({ interests, avoid }: Partial<Reading>) => ({
  interests: interests?.filter((interest) => interest !== "food"),
  avoid,
});

function question(reading: Reading, { route }: Facts): Pick<Reading, "asks" | "choices"> {
  const { intents, destinations, origin, ordinal, day, artist } = reading;
  const refersBack = ordinal !== undefined || day !== undefined;
  const travels =
    intents.some((intent) => intent === "train" || intent === "flight") ||
    (intents.includes("order") && reading.ticket !== "concert");
  const needsCity = (travels || intents.some((intent) => NEEDS_A_CITY.includes(intent))) && !refersBack && !artist;
  if (route.choices || (!destinations && (needsCity || route.region)))
    return { asks: "destination", choices: route.choices };
  if (route.originChoices || (travels && !origin && !refersBack))
    return { asks: "origin", choices: route.originChoices };
  return { asks: reading.asks, choices: reading.choices };
}

/** Reads a message by rule. The result holds only what the message said. */
export function read(message: string, context: ReadingContext): Reading {
  const scan = new Scan(message);
  const cues = cuesIn(scan);
  const taken = takeFacts(scan, cues, context);
  const { facts, route, hasLength, hasDate } = taken;
  const place = route.stops.length > 0 || route.region !== undefined || route.choices !== undefined;
  const seeks =
    route.stops.length === 0 &&
    SEEKING.test(scan.text) &&
    cues.lookUps.every((intent) => intent === "weather" || intent === "attraction");
  const tripDetails = Boolean(
    facts.pins ||
      facts.stay ||
      facts.pace ||
      facts.tripType === "honeymoon" ||
      (cues.travel && !cues.tickets && /玩|旅|trip|holiday|vacation/.test(scan.text.replace(/round[ -]?trip/, ""))),
  );
  let intents: Intent[] = seeks
    ? ["plan"]
    : statedIntents(cues, {
        place,
        length: hasLength,
        tripDetails,
        guests: facts.guests !== undefined,
        ordinal: facts.ordinal !== undefined,
      });
  if (intents.length === 0 && cues.tickets && place && !facts.pins) intents = [route.origin ? "train" : "concert"];

  const seeking = seeks ? takeSeeking(scan) : undefined;
  const wishes = intents.length === 0 || intents.includes("plan") ? stated(takeWishes(scan, taken)) : {};
  const said = Object.keys({ ...facts, ...wishes }).length;
  const leftOver = substance(scan.rest);
  const onlyPlan = intents.length === 1 && intents[0] === "plan";
  const aboutTravel = cues.travel || seeks || (place && (hasLength || hasDate));
  if (cues.offTopic && !aboutTravel && !(place && intents.length > 0)) return { intents: ["out_of_scope"] };
  if (onlyPlan && !aboutTravel && !place && !/itinerar|行程|攻略/.test(scan.text) && leftOver > (facts.days ? 1 : 0))
    return { intents: ["out_of_scope"] };

  let implied = onlyPlan && !cues.plan && !cues.travel && !seeks;
  if (intents.length === 0) {
    const isPassing =
      !aboutTravel &&
      !facts.origin &&
      !facts.diet &&
      !facts.wheelchair &&
      !facts.day &&
      leftOver > (place ? said : 2 * said);
    if (!place && said === 0 && !(cues.travel && leftOver <= 1))
      return { intents: cues.smallTalk.length > 0 && leftOver <= 2 ? cues.smallTalk.slice(0, 1) : ["out_of_scope"] };
    if (isPassing) return { intents: ["out_of_scope"] };
    if (
      place ||
      (cues.travel &&
        !facts.pins &&
        !facts.day &&
        !wishes.include &&
        /trip|travel|holiday|vacation|getaway|honeymoon|旅|度假|出去玩/.test(scan.text)) ||
      (facts.days && said >= 3)
    )
      intents = ["plan"];
    implied = intents.length > 0 && !cues.travel;
  }
  if (CONTINUES.test(scan.text) && !cues.plan && !seeks && intents.every((intent) => intent === "plan"))
    [intents, implied] = [[], false];

  const reading: Reading = { intents, ...facts, ...wishes, ...stated(lookUpDetails(scan, intents, cues, taken)) };
  const unread = intents.length === 0 || intents.includes("plan") ? unreadClauses(scan) : undefined;
  return {
    ...stated({ ...reading, ...question(reading, taken), implied: implied || undefined, unread }),
    intents,
    ...(seeking && { seeking }),
  };
}
