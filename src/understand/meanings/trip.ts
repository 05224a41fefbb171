import type { Edit } from "../../actions/edit.ts";
import { stated, without } from "../../fields.ts";
import { citiesOf } from "../../trip/changes.ts";
import type { Request, Wish } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { fold } from "../../world/fold.ts";
import { hotelConfirmed } from "../confirmation.ts";
import { readFrom } from "../mentions.ts";
import { read } from "../read.ts";
import { detailsOf } from "../reading.ts";
import { headsNamed } from "../rules/companions.ts";
import { takeDates } from "../rules/dates.ts";
import { Scan } from "../rules/scan.ts";
import { takeNeeds } from "../rules/tastes.ts";
import { inAfternoon } from "../rules/times.ts";
import { FLIGHT, TRAIN, takeSleeper } from "../rules/transport.ts";
import { hotelsSupposed } from "../told/told.ts";
import { currencyIn } from "../values.ts";
import { budgetOf, otherHotel, spending, spendingOn } from "./money.ts";
import { counting, headCountOf, isBareCount } from "./party.ts";
import type { Utterance } from "./utterance.ts";
import { priceStepOf, unlistedName, wishing } from "./utterance.ts";

const RELATIVE = /\b(?:more|extra|another|add|longer|extend|fewer|less|shorter)\b|[加多少减]|延长/;
const TO_A_LENGTH =
  /\b(?:to|it) (?:just |only )?(?:a |\d|two|three|four|five|six|seven)|[到成至为][\d一二两三四五六七八九十]/;
export const EXCEPT = /\b(?:except|apart from|other than|but|besides)(?: for)?(?: the)? [§¶]|除了[§¶]/;

const townOf = ({ cities }: Utterance) => cities.findLast(({ isOnTrip }) => !isOnTrip)?.name;
const ownCityOf = ({ cities }: Utterance, trip: Trip) =>
  trip.plan.request.destinations.length > 1 ? cities.find(({ isOnTrip }) => isOnTrip)?.name : undefined;

function lengthOf(utterance: Utterance, trip: Trip): Edit | undefined {
  // The length that the trip has already is the one that is complained of.
  const { lengths, counts, reading } = utterance;
  const said = [...lengths, ...counts.map((count) => ({ count, nights: false }))];
  const { count: days = reading.days, nights } =
    said.find(({ count, nights }) => count + Number(nights) !== trip.plan.request.days) ?? said[0] ?? {};
  if (lengths.length > 2) utterance.guess(undefined);
  const city = ownCityOf(utterance, trip);
  if (!days || townOf(utterance)) return undefined;
  const others = trip.plan.request.destinations.filter((name) => name !== city);
  if (city && days === trip.plan.request.days && !others[1])
    return { type: "city", drop: utterance.cities.length > 1 ? city : others[0] };
  return city ? { type: "city", add: city, days } : { type: "length", days: days + Number(nights === true) };
}

const stretching =
  (step: 1 | -1) =>
  (utterance: Utterance, trip: Trip): Edit | undefined => {
    const { covered, lengths, counts } = utterance;
    if (TO_A_LENGTH.test(covered) && (lengths.at(-1)?.count ?? counts[0] ?? 0) > 1) return lengthOf(utterance, trip);
    const least = Math.min(
      ...lengths.map(({ count }) => count).filter((count) => count !== trip.plan.request.days || lengths.length === 1),
    );
    const byDays = step * (Number.isFinite(least) ? least : (counts[0] ?? 1));
    const city = ownCityOf(utterance, trip) ?? (step > 0 ? townOf(utterance) : undefined);
    if (city) return { type: "city", add: city, byDays };
    return {
      type: "length",
      byDays,
      atStart: /\b(?:start|beginning|front|before)\b|前面|开头|提前一天[到去]/.test(covered) || undefined,
    };
  };

export function newDatesOf({ covered, situation, guess }: Utterance, trip: Trip): Edit | undefined {
  // "The 5th" is the one nearest to the trip, and "Friday" the one in its week.
  const today = readFrom(covered, situation, /\d/.test(covered) ? 15 : 3);
  const dates = takeDates(new Scan(covered), today).flatMap(({ date }) => date ?? []);
  const { startDate, endDate, month, choices } = detailsOf(read(covered, { ...situation, today }));
  const { request } = trip.plan;
  if (
    startDate &&
    endDate &&
    startDate !== request.startDate &&
    (dates.length > 1 || /\d ?(?:-|to|到|至) ?\d/.test(covered))
  )
    return wishing({ startDate, endDate });
  const others = dates.filter((date) => date !== request.startDate);
  const date =
    (startDate !== request.startDate && startDate) ||
    (others.length > 1 ? guess(others.at(-1)) : others[0]) ||
    (choices && guess(choices[0]));
  if (date) return { type: "shift", date };
  return endDate && endDate !== request.endDate ? wishing({ endDate }) : wishing({ month });
}

const needsIn = ({ diet, avoidFoods, wheelchair, fewStairs, lessWalking }: Request): Request =>
  stated({ diet, avoidFoods, wheelchair, fewStairs, lessWalking });

const DENIAL =
  /\b(?:no longer|any ?more|(?:don'?t|doesn'?t|do not|won'?t) need|no need|not|isn'?t|aren'?t|drop|remove|forget|after all)\b|不用|不需要|不再|不是|取消|去掉|不(?=吃素|坐)/g;

/** The needs that some words take back. */
export const liftedIn = ({ covered }: Utterance): Request => needsIn(takeNeeds(new Scan(covered.replace(DENIAL, " "))));

function transportOf({
  reading: { intercity, legModes, local, lessWalking },
  covered,
  cities: [from, to],
}: Utterance): Edit | undefined {
  const mode = TRAIN.test(covered) === FLIGHT.test(covered) ? undefined : TRAIN.test(covered) ? "train" : "flight";
  const sleeper = takeSleeper(new Scan(covered));
  if (sleeper !== undefined) return wishing({ sleeper });
  // "Train to Osaka" reads as a search for tickets, which holds no wish.
  const leg = from && mode ? wishing({ legModes: [without({ from: from.name, to: to?.name, mode })] }) : undefined;
  return (
    leg ??
    wishing({ intercity, legModes, local, lessWalking }) ??
    wishing({ intercity: mode && !/\b(?:no|not|\w+n't|hate)\b|不|别|怕/.test(covered) ? [mode] : undefined })
  );
}

const modeOf = ({ covered }: Utterance) =>
  FLIGHT.test(covered) || /\b(?:land\w*|airport|pnr)\b|落地|起飞|机场/.test(covered)
    ? "flight"
    : TRAIN.test(covered)
      ? "train"
      : undefined;

const LANDS = /\b(?:land|arriv|gets? in)|落地|到达/;
const RETIMED = /\b(?:was\b.*\bnow|(?:moved|changed|rescheduled|pushed)\b.*\bto)\b|改[到成签]|推迟到|提前到/;
const DAYS_LATER = /\+ ?([12])(?![\d:])|\b(?:next|following) (?:day|morning)\b|次日|隔天/i;

function hotel(utterance: Utterance): Edit | undefined {
  const { text, covered, places, situation } = utterance;
  const confirmed = hotelConfirmed(text, situation.today);
  const { pins = [], include = [] } = read(text, situation);
  const ruled = [...pins.filter(({ type }) => type === "hotel"), ...include.filter(({ kind }) => kind === "stay")];
  const place =
    confirmed?.name ??
    ruled.flatMap((one) => ("name" in one ? one.name : []))[0] ??
    unlistedName({ ...utterance, places: [] }) ??
    places[0]?.said;
  const booked = /book|reserv|confirm|paid|[订定]/.test(covered) || undefined;
  // A famous hotel may be listed only as a sight.
  const listed = places.flatMap((one) => (one.said === place ? one.places : []))[0];
  const at =
    listed && listed.kind !== "stay" && /hotel|[饭酒]店|宾馆/i.test(place ?? "")
      ? { lat: listed.lat, lon: listed.lon }
      : undefined;
  return place
    ? without({ type: "hotel", place: place.slice(0, 100), booked, at, date: confirmed?.date, cost: confirmed?.cost })
    : undefined;
}

export function citySwapOf(utterance: Utterance, { plan: { request } }: Trip): Edit | undefined {
  const add = townOf(utterance);
  const drop =
    utterance.cities.find(({ isOnTrip }) => isOnTrip)?.name ??
    // In "Kyoto instead of Osaka" it is refused, and so no value.
    request.destinations.find((city) => utterance.covered.includes(fold(city))) ??
    (request.destinations[1] ? undefined : request.destinations[0]);
  return add && drop ? { type: "city", add, drop } : undefined;
}

export const TRIP_EDITS: Record<string, (utterance: Utterance, trip: Trip) => Edit[] | Edit | undefined> = {
  length: (utterance, trip) =>
    RELATIVE.test(utterance.covered) && !TO_A_LENGTH.test(utterance.covered)
      ? utterance.guess(lengthOf(utterance, trip))
      : lengthOf(utterance, trip),
  longer: stretching(1),
  shorter: stretching(-1),
  dates: newDatesOf,
  "end-date": ({ days }, { plan }) =>
    days[0] ? { type: "length", days: days.findLast((day) => day !== plan.request.days) ?? days[0] } : undefined,
  postpone: (utterance, trip) =>
    utterance.days.length > 0 && !utterance.lengths[0]
      ? newDatesOf(utterance, trip)
      : { type: "shift", byDays: utterance.lengths[0]?.count ?? utterance.guess(7) },
  "bring-forward": (utterance, trip) =>
    utterance.days.length > 0 && !utterance.lengths[0]
      ? newDatesOf(utterance, trip)
      : { type: "shift", byDays: -(utterance.lengths[0]?.count ?? utterance.guess(1)) },

  "add-city"(utterance) {
    const [add, outing] = [townOf(utterance), utterance.places[0]?.places[0]];
    return add
      ? { type: "city", add, byDays: utterance.lengths[0]?.count }
      : outing && { type: "add", place: outing.name, day: utterance.days[0] };
  },
  "drop-city"({ cities, places, covered, guess }) {
    const own = cities.filter(({ isOnTrip }) => isOnTrip);
    const stop = places[0]?.places[0]?.id;
    // In "just Rome, no Florence" the one to keep comes first.
    const keepsFirst = /^[^,]*\b(?:just|only|stay|stick|all)\b|^[^,]*[只都就]/.test(covered);
    const drop = (keepsFirst ? own[1] : own[0])?.name;
    if (own.length > 1 && !/[,;]/.test(covered)) guess(undefined);
    return drop ? { type: "city", drop } : stop ? { type: "drop", stop } : undefined;
  },
  "city-order"({ cities, covered }, { plan }) {
    const [visited, said] = [citiesOf(plan), cities.flatMap(({ name, isOnTrip }) => (isOnTrip ? name : []))];
    const others = visited.filter((city) => !said.includes(city));
    const startsWithLast =
      /^[^,]*?\b(?:end|finish)|最后(?!.*[先再])/.test(covered.slice(0, 16)) ||
      (said.length === 1 && /\b(?:last|end|finish)\b|最后|后面/.test(covered));
    const order =
      said.length === 0
        ? visited.toReversed()
        : startsWithLast || /\bafter\b/.test(covered)
          ? [...others, ...said.toReversed()]
          : said;
    return visited.length > 1 ? { type: "route", cities: order } : undefined;
  },
  origin(utterance) {
    const { cities, covered, reading } = utterance;
    const towns = cities.filter(({ isOnTrip }) => !isOnTrip);
    // In "from Leeds, not London" the last is the one that no longer holds.
    const isLastDenied = /\b(?:not|instead of|rather than)(?: from)? \S+(?: \S+)?\W*$|不是\S{2,4}$/.test(covered);
    return wishing({ origin: towns.at(isLastDenied ? 0 : -1)?.name ?? reading.origin });
  },

  party(utterance) {
    const { covered, reading, situation, guess } = utterance;
    const isOfPeople =
      reading.adults || reading.children || /\b(?:us|we|people|ppl|party|group|make)\b|[人个位俩仨]/.test(covered);
    // A child's age says nothing of how many go.
    if (reading.childAges && !reading.adults) guess(undefined);
    const goesOn = situation.last?.action.type === "edit" && isBareCount(utterance);
    return isOfPeople || goesOn ? headCountOf(utterance) : undefined;
  },
  joins: counting(1),
  leaves: counting(-1),

  budget: budgetOf,
  cheaper: spending(-1),
  dearer: spending(1),
  "no-budget": (utterance) => ({ type: "spend", on: spendingOn(utterance) }),
  currency: ({ covered }) => wishing({ currency: currencyIn(covered) }),

  need: ({ reading, covered, guess }) =>
    wishing({ ...needsIn(reading), elderly: reading.elderly }) ??
    (/walk|knee|leg|foot|feet|ankle|走|腿|膝|脚/.test(covered) ? guess(wishing({ lessWalking: true })) : undefined),
  "need-lifted": (utterance) => wishing({}, { lifted: liftedIn(utterance) }),
  taste({ reading: { interests, include, tastes, atMost, leanings }, text, guess }) {
    const kinds = include?.filter((wish) => "tag" in wish);
    return (
      wishing({ interests, include: kinds, tastes, atMost, leanings }) ??
      guess(wishing({ freeWishes: [text.slice(0, 200)] }))
    );
  },
  distaste({ reading: { avoid, exclude, interests, include, atMost, leanings }, covered, places, guess }) {
    const isKind = (wish: Wish) => "tag" in wish;
    const turned = wishing({ avoid: interests, exclude: include?.filter(isKind) });
    const refusal =
      wishing({ avoid: avoid?.filter((one) => one !== "food"), exclude: exclude?.filter(isKind), atMost, leanings }) ??
      (/too many|enough|(?:sick|tired) of|太多|腻/.test(covered) ? turned : guess(turned));
    const spared = EXCEPT.test(covered)
      ? places.map(({ places: [place] }): Edit => ({ type: "keep", stop: place?.id }))
      : [];
    return refusal && [refusal, ...spared];
  },
  transport: transportOf,

  hotel,
  "other-hotel": (utterance) =>
    (utterance.sums[0] && utterance.reading.stay?.maxPerPersonNight ? budgetOf(utterance) : undefined) ??
    otherHotel(utterance, priceStepOf(utterance)),
  arrival(utterance, trip) {
    const { times, days, cities, guess } = utterance;
    if (times.length > 1 && cities.filter(({ isOnTrip }) => isOnTrip).length > 1)
      return TRIP_EDITS.journey?.(utterance, trip);
    // Arriving at a sight is no arrival in the city.
    if (utterance.places.length > 0 && !modeOf(utterance)) return undefined;
    const [time, said] = [times.at(-1), days.at(-1)];
    // One date beside two times is that of leaving, and "+1" counts from it.
    const later = times.length > 1 && days.length === 1 ? DAYS_LATER.exec(utterance.text) : null;
    const day = said === undefined ? undefined : said + (later ? Number(later[1] ?? 1) : 0);
    // A day later than the second is more likely that of the way home.
    if (time && days.some((one) => one > 2)) guess(undefined);
    // "The flight" may be either.
    if (times.length === 2 && !days[0] && RETIMED.test(utterance.covered) && !LANDS.test(utterance.covered))
      guess(undefined);
    return time && { type: "arrival", time: inAfternoon(time, 5), day, mode: modeOf(utterance) };
  },
  departure(utterance, trip) {
    const { times, days, cities, covered, guess } = utterance;
    const isRetimed = times.length === 2 && RETIMED.test(covered) && !LANDS.test(covered);
    const [time, day] = isRetimed ? [times[1], days.at(-1)] : [times[0], days[0]];
    // "The flight" may be either.
    if (isRetimed && !day && !/\b(?:home|back|return)|[回返]/.test(covered)) guess(undefined);
    if (cities.filter(({ isOnTrip }) => isOnTrip).length > 1) return TRIP_EDITS.journey?.(utterance, trip);
    // What leaves on the first day, or before it, is the way there.
    if (day !== undefined && day <= 1 && trip.plan.request.days > 1)
      return utterance.times[1] ? TRIP_EDITS.arrival?.(utterance, trip) : undefined;
    const isOfASight = !modeOf(utterance) && !day && /^(?:and |then )*leave at\b/.test(utterance.covered.trim());
    if ((day && day < trip.plan.request.days) || isOfASight) guess(undefined);
    return time && { type: "departure", time: inAfternoon(time, 5), day, mode: modeOf(utterance) };
  },
  journey(utterance, trip) {
    const {
      times: [first, second],
      cities,
      days,
    } = utterance;
    const to = cities.findLast(({ name, isOnTrip }) => isOnTrip && name !== trip.plan.days[0]?.city)?.name;
    if (!first || trip.plan.request.destinations.length < 2 || townOf(utterance)) return undefined;
    return {
      type: "journey",
      to,
      day: days[0],
      time: inAfternoon(first, 5),
      until: second && inAfternoon(second, 5),
      mode: modeOf(utterance),
    };
  },
  delay(utterance, trip) {
    const { minutes, covered, guess } = utterance;
    if (!/delay|late|land|arriv|flight|train|behind|[晚误迟延]/.test(covered)) guess(undefined);
    return minutes ? { type: "delay", minutes } : TRIP_EDITS.arrival?.(utterance, trip);
  },
  buffer: ({ minutes, guess }) => ({ type: "buffer", minutes: minutes ?? guess(180) }),
};

/** The change that a question supposes, told by the values in it. */
export function supposed(utterance: Utterance, trip: Trip): Edit[] | Edit | undefined {
  const { covered, lengths, places, sums, counts, reading } = utterance;
  const [town, [place]] = [townOf(utterance), places];
  const edit = (meaning: string) => TRIP_EDITS[meaning]?.(utterance, trip);
  const [takesAway, adds] = [
    /\b(?:without|skip\w*|drop\w*|cut|fewer|less|shorter)\b|不[去来]|去掉|少/,
    /\b(?:add\w*|also|too|more|extra|another|longer|came|join\w*)\b|[加多再也]/,
  ].map((words) => words.test(covered.replace(/\bcost (?:more|less)\b|多少|多花|多多?少/g, "")));
  const { text, situation } = utterance;
  const isAtABed =
    /\b(?:stay\w*|slept|sleep) at\b/.test(covered) && places.every((one) => one.places[0]?.kind === "stay");
  const hotels = hotelsSupposed(text, trip, readFrom(covered, situation), situation.gazetteer, isAtABed);
  if (hotels.length > 0) return hotels;
  const [id, name] = [place?.places[0]?.id, place?.places[0]?.name];
  if (place?.isPlanned && /\b(?:longer|more time)\b|多[玩待逛留]/.test(covered))
    return { type: "linger", stop: id, byMinutes: utterance.minutes ?? 60 };
  if (place) return place.isPlanned ? { type: "drop", stop: id } : { type: "add", place: name };
  if (town && reading.origin === town) return edit("origin");
  if (town)
    return adds
      ? { type: "city", add: town, byDays: lengths[0]?.count ?? 2 }
      : (citySwapOf(utterance, trip) ?? wishing({ destinations: [town] }));
  if (/\b(?:later|earlier)\b|推迟|提前|[晚早]一/.test(covered) && lengths[0])
    return edit(/later|推迟|晚/.test(covered) ? "postpone" : "bring-forward");
  if (lengths[0]) return edit(adds ? "longer" : takesAway ? "shorter" : "length");
  if (sums[0]) return edit("budget");
  const people = headsNamed(new Scan(covered));
  return (
    edit("dates") ??
    edit("transport") ??
    (people.adults + people.children > 0 || (counts[0] && (adds || takesAway))
      ? edit(takesAway ? "leaves" : "joins")
      : edit("party")) ??
    (takesAway ? edit("drop-city") : undefined)
  );
}
