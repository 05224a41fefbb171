import { stated } from "../../fields.ts";
import { MOST_TASTES, type Pin } from "../../trip/request.ts";
import { fold, nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { wordsOf } from "../../world/match-wishes.ts";
import type { Reading } from "../reading.ts";
import { takeAmounts, wantedOnce } from "./amounts.ts";
import { inClause, layoverDays, namesLayover, readTimes, takeBookings, takeLayover, takeOwnBed } from "./bookings.ts";
import { readBudget, takeBarePrices, takePrices } from "./budget.ts";
import type { Cues } from "./cues.ts";
import { settleDates, takeDates, takeMonth, withEndInLastWeek } from "./dates.ts";
import { takeOrdinal } from "./extras.ts";
import { takeKnownSights } from "./known-sights.ts";
import { takeDaysApart, takeLeanings } from "./leanings.ts";
import { settleLength, takeLengths, takeTripDays } from "./lengths.ts";
import { takeLooseEnds } from "./loose-ends.ts";
import { IN_COMPANY, takeParty } from "./party.ts";
import { findTimedTastes, finerThan, takePastimes, takeRefusedPastimes, takeTreats } from "./pastimes.ts";
import { takeRoute } from "./route.ts";
import { byPosition, firstKey, hitsIn, type Scan, type Span } from "./scan.ts";
import { takeSeen } from "./seen.ts";
import { takeSpecialities } from "./specialities.ts";
import { takeCondition, takeDailyLimit } from "./stamina.ts";
import { takeBetterStay, takeStay, wantsRoomEach } from "./stay.ts";
import { takeStyle } from "./style.ts";
import { INTERESTS, takeInterests, takeNap, takeNeeds, takePaces, takeRefusedKinds } from "./tastes.ts";
import { takeBareHours, takeTimes } from "./times.ts";
import { takeTransport } from "./transport.ts";
import { noteLeftOut, PASTIME } from "./unread.ts";
import { takeSeason, withoutVague } from "./vague-dates.ts";
import { findKindWishes, takeNamedWishes, takeQuoted, type Wished, wishLists } from "./wishes.ts";

const MOST_RULES = 30;
const STUDENTS =
  /(?<!\b(?:not|no longer|teach|my|our) )\bstudents?\b(?! (?:budget|areas?|bars?|quarter|town))|大学生|学生[党证票]|穷学生/;

/** A pace in the same clause as "day 2" is that day's alone. */
function paces(scan: Scan, tripDays: (Span & { day: number })[]) {
  const said = takePaces(scan)
    .slice(0, MOST_RULES)
    .flatMap(({ pace, ...span }) => (pace ? [{ pace, day: inClause(scan, span, tripDays)?.day }] : []));
  return { pace: said.find(({ day }) => !day)?.pace, ofDays: said.filter(({ day = 0 }) => day > 0) };
}

/** Runs the rules that need no intent. Their order matters: each takes words that would mislead the next. */
export function takeFacts(scan: Scan, cues: Cues, today: string, gazetteer: Gazetteer) {
  const isCity = (name: string) => gazetteer.meaning(nameKey(name)) !== undefined;
  const quoted = takeQuoted(scan, isCity);
  const seen = takeSeen(scan, isCity);
  const manner = { ...takeLeanings(scan, seen.length > 0), ...takeDaysApart(scan) };
  const ownBed = takeOwnBed(scan);
  const clockTimes = takeTimes(scan);
  const signedPrices = takePrices(scan);
  const ordinal = takeOrdinal(scan);
  const tripDays = takeTripDays(scan);
  const everyDate = takeDates(scan, today);
  const { month: namedMonth, partOfMonth } = takeMonth(scan, today);
  const { dates, looseWeekends } = withoutVague(scan, everyDate, namedMonth);
  const needs = { ...takeNeeds(scan), ...takeCondition(scan) };
  const dailyLimit = takeDailyLimit(scan);
  const hasRoomEach = wantsRoomEach(scan);
  const stay = takeStay(scan);
  // In 一人一天三百 nobody is counted.
  const ratedPrices = takeBarePrices(scan, "with a rate");
  const party = takeParty(scan, cues.lookUps.includes("event"));
  if (hasRoomEach) stay.rooms ??= party.adults;
  const prices = [...signedPrices, ...ratedPrices, ...takeBarePrices(scan)].sort(byPosition);
  const lengths = [...takeLengths(scan), ...looseWeekends];
  const times = [...clockTimes, ...takeBareHours(scan)].sort(byPosition);
  const route = takeRoute(scan, gazetteer, {
    isTicket:
      !cues.plan &&
      !namesLayover(scan) &&
      (cues.tickets || cues.asksForOptions || (cues.modes.length > 0 && lengths.length === 0)),
    isReturn: seen.length > 0,
    isTrip:
      tripDays.length === 0 &&
      (lengths.length > 0 ||
        namedMonth !== undefined ||
        party.guests !== undefined ||
        cues.lookUps.includes("packing") ||
        dates.some(({ kind }) => kind === "season")),
  });
  const isLayover = takeLayover(scan, route.stops);
  const { days, cityDays } = settleLength(scan, lengths, route);
  const moments = { times, dates: withEndInLastWeek(dates, days), tripDays };
  const bookings = [...takeBookings(scan, moments), ...ownBed];
  const { pins, dayRules, arriveBy } = readTimes(scan, moments);

  const cities = [...route.stops.map(({ city }) => city), route.origin?.city].flatMap((city) => city ?? []);
  const month = namedMonth ?? (moments.dates.length === 0 ? takeSeason(scan, route.stops[0]?.city) : undefined);
  const people = (party.adults ?? (IN_COMPANY.test(scan.text) ? 2 : 1)) + (party.children ?? 0);
  const timing = settleDates(moments.dates, days ?? (isLayover ? layoverDays(pins) : undefined), month);
  const money = readBudget(scan, prices, { cities, people, rooms: stay.rooms, days: timing.days });
  const ends = pins.length < 2 ? takeLooseEnds(scan, pins, timing.days) : [];
  const treats = takeTreats(scan);
  // "Spending as little as we can" is no pace.
  const { budgetLevel, tripType = party.tripType } = takeStyle(scan);
  stay.style ??= takeBetterStay(scan, budgetLevel === "budget" || Boolean(money.budget ?? money.stay));
  const { pace, ofDays } = paces(scan, tripDays);
  const [{ day = 0 } = {}] = tripDays;
  const fields = stated({
    origin: route.origin?.name,
    destinations: route.stops.map(({ name }) => name),
    region: route.region,
    fixedOrder: route.fixedOrder,
    arrivesAt: route.arrivesAt,
    leavesFrom: route.leavesFrom,
    cityDays,
    ...timing,
    partOfMonth: timing.month === month ? partOfMonth : undefined,
    weekend:
      (!timing.startDate &&
        !timing.endDate &&
        lengths.some((span) => /weekend|周末/.test(scan.text.slice(span.start, span.end)))) ||
      undefined,
    ...party,
    ...money,
    ...needs,
    ...manner,
    students: STUDENTS.test(scan.text) || undefined,
    seenBefore: [...seen, ...route.seen].slice(0, MOST_RULES),
    budgetLevel,
    tripType,
    pace,
    stay: stated({ ...stay, ...money.stay }),
    pins: [...pins, ...bookings],
    dayRules: [...dayRules, ...ofDays, ...ends, ...dailyLimit],
    arriveBy,
    ordinal,
    day: day && dayRules.length + ofDays.length + ends.length + pins.length + bookings.length === 0 ? day : undefined,
  });
  return { fields, route, quoted, treats, lengths, tripDays, hasDate: moments.dates.length > 0 || month !== undefined };
}

export type Facts = ReturnType<typeof takeFacts>;

/** Of a clause that names both meals, it is not known which is where. */
const MEAL_AT = {
  dinner: /^(?!.*(?:lunch|午[饭餐]|中午)).*(?:\b(?:dinner|supper)\b|晚[饭餐])/,
  lunch: /^(?!.*(?:dinner|supper|晚)).*(?:\blunch\b|午[饭餐])/,
};

const A_NIGHT_OUT = /cocktail|pubs|鸡尾酒/;
const AN_ART_MUSEUM = /\bart museum|\bgaller|美术馆/;

const isMeal = ({ wish, refused }: Wished) =>
  wish.kind === "food" && !refused && "tag" in wish && !/酒|pub/.test(wish.tag);

/** What only a plan, or a fragment of one, can hold. */
export function takeWishes(
  scan: Scan,
  { route, quoted, treats, fields, tripDays }: Facts,
  gazetteer: Gazetteer,
): Partial<Reading> {
  const outings = route.outings.map(
    (span): Wished => ({ ...span, wish: { kind: "sight", name: scan.quote(span) }, refused: false }),
  );
  const isTrip = Boolean(fields.destinations ?? route.region);
  const atMost = takeAmounts(scan, isTrip ? fields : undefined);
  const timed = isTrip ? findTimedTastes(scan) : [];
  const misleading = takePastimes(scan, "misleading");
  const nap = isTrip ? takeNap(scan) : {};
  const unwanted = [...takeRefusedKinds(scan), ...(isTrip ? takeRefusedPastimes(scan) : [])];
  const named = takeNamedWishes(scan);
  for (const span of timed) scan.mask(span);
  const specialities = takeSpecialities(scan, route, gazetteer);
  const known = takeKnownSights(scan, route, gazetteer);
  const compounds = takePastimes(scan, "compound");
  const transport = takeTransport(scan, route);
  const kinds = findKindWishes(scan);
  const { interests = [], avoid, hits } = takeInterests(scan);
  for (const kind of kinds) scan.mask(kind);
  // Techno is nightlife, and more exact than that.
  const finer = hits
    .filter(({ interest }) => interests.includes(interest))
    .flatMap((hit) => finerThan(scan, hit) ?? []);
  const tastes = [
    ...new Set([
      ...known.liked,
      ...specialities,
      ...misleading,
      ...compounds,
      ...[...timed, ...finer].map((span) => scan.quote(span)),
      ...takePastimes(scan, "all"),
    ]),
  ].slice(0, MOST_TASTES);
  noteLeftOut(scan, [...hits, ...hitsIn(scan.text, PASTIME)]);
  const implied = [
    // Where there are no outlets, whoever asked for them still likes shops.
    ...(["shopping", "beach"] as const).filter((wider) =>
      compounds.some((taste) => INTERESTS[wider].test(fold(taste))),
    ),
    ...(compounds.some((taste) => A_NIGHT_OUT.test(fold(taste))) ? (["nightlife"] as const) : []),
    ...(atMost.museums && AN_ART_MUSEUM.test(scan.text) ? (["art"] as const) : []),
    ...([...kinds, ...named].some(isMeal) ? (["food"] as const) : []),
  ];
  const onDays = named.flatMap(({ wish, refused, ...span }): Pin[] => {
    const day = inClause(scan, span, tripDays)?.day ?? 0;
    const part = wish.kind === "food" ? firstKey(MEAL_AT, scan.around(span)) : undefined;
    return (day > 0 || (part && isTrip)) && !refused && "name" in wish && wish.kind !== "stay"
      ? [{ type: "stop", name: wish.name, ...stated({ day: day > 0 ? day : undefined, part }) }]
      : [];
  });
  const asked = [...named, ...kinds].flatMap(({ wish, refused }) => (refused ? [] : wordsOf(wish)));
  return stated({
    ...transport,
    ...nap,
    // The mode of one booked journey says nothing of the others.
    ...(fields.pins?.some((pin) => "mode" in pin) && { intercity: undefined }),
    interests: [...new Set([...interests, ...implied])],
    tastes,
    seenBefore: [...(fields.seenBefore ?? []), ...known.seen].slice(0, MOST_RULES),
    atMost: {
      ...atMost,
      ...Object.fromEntries(treats.map(({ wish }) => [wordsOf(wish), 1])),
      ...(isTrip && wantedOnce(scan, [...tastes, ...asked])),
    },
    avoid,
    pins: [...(fields.pins ?? []), ...onDays.slice(0, MOST_RULES)],
    ...wishLists([...quoted, ...treats, ...outings, ...named, ...kinds, ...unwanted, ...known.unwanted]),
  });
}
