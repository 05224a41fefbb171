import { When } from "../actions/edit.ts";
import { destinationsOf, namesOf, stopsOf } from "../actions/stop.ts";
import { distinct } from "../fields.ts";
import type { Place } from "../trip/place.ts";
import { addDays, daysBetween } from "../trip/time.ts";
import { fold, hasHan, nameKey } from "../world/fold.ts";
import { spotPlaces } from "./place-spotting.ts";
import { read } from "./read.ts";
import type { Reading } from "./reading.ts";
import { MONTH } from "./rules/date-mentions.ts";
import { takeDates } from "./rules/dates.ts";
import type { Length } from "./rules/lengths.ts";
import { takeTripDays } from "./rules/lengths.ts";
import { normalise } from "./rules/normalise.ts";
import { COUNT, numberOf, ORDINAL, ordinalOf } from "./rules/numbers.ts";
import { findPlaceMentions } from "./rules/place-mentions.ts";
import type { Span } from "./rules/scan.ts";
import { byPosition, hitsIn, part, re, Scan } from "./rules/scan.ts";
import type { Sum } from "./rules/sums.ts";
import { takeBareSums, takeSignedSums } from "./rules/sums.ts";
import type { TimeMention } from "./rules/times.ts";
import { takeBareHours, takeTimes } from "./rules/times.ts";
import type { Situation } from "./situation.ts";

/** Stand for a place of the plan, and for one outside it, so that no rule takes a name apart. */
const [STOP, PLACE] = ["§", "¶"];
const COVER = /[§¶]/g;

export interface PlaceMeant {
  /** The words as they were typed. */
  said: string;
  places: Place[];
  isPlanned: boolean;
  isLoose: boolean;
}

/** What some clauses of a message speak of. */
export interface Mentions {
  /** As typed. */
  text: string;
  /** Folded, with each place covered by one mark. */
  covered: string;
  /** `covered` with each value as a mark of its kind, which is what the classifier sees. */
  masked: string;
  places: PlaceMeant[];
  cities: { name: string; isOnTrip: boolean }[];
  /** From 1, by number, weekday or date. They may lie outside the trip. */
  days: number[];
  /** Those that it turns down, as in "Friday, not Thursday". */
  refusedDays: number[];
  times: TimeMention[];
  part?: When["part"];
  /** A stop's number within its day. */
  nth?: number;
  sums: Sum[];
  lengths: Length[];
  minutes?: number;
  /** Numbers that are nothing else. */
  counts: number[];
  /** What the rules for a new request make of `covered`. */
  reading: Reading;
}

const PARTS = {
  lunch: re`(?<!after )\blunch(?:time)?\b|午[饭餐]|中饭|中午`,
  dinner: re`\b(?:dinner|supper)\b|晚[饭餐]|晚上[^,]{0,6}吃`,
  morning: re`\bmornings?\b|\bfirst thing\b|\bsunrise\b|上午|早上|一早|早晨`,
  afternoon: re`\b(?:afternoons?|arvo|after lunch)\b|下午|午后`,
  evening: re`\b(?:evenings?|tonight|at night|sunset|after dark)\b|(?<=day )night\b|晚上|傍晚|今晚|夜景`,
};
const SOME = part`${COUNT}|\b(?:an?(?:other| extra)?|a couple(?: of)?)\b`;
const DURATION = re`(?<half>\bhalf an hour|半个?(?:小时|钟头))|(?<count>\d\.\d|${SOME})[ -]?个?(?<andHalf>半)?(?:more |extra )?(?:(?<hours>hours?\b|hrs?\b|h\b|小时|钟头)|min(?:ute)?s?\b|分钟)(?<plusHalf> and a half)?`;
const SPAN_OF_DAYS = re`(?<count>${SOME})[ -]?个?(?:more |extra |fewer |less |full |whole )?(?:(?<weeks>weeks?\b|周(?![一二三四五六日末])|星期|礼拜)|(?<nights>nights?\b|晚(?![上饭餐点]))|days?\b|天)`;
const NTH = re`\b(?<word>${ORDINAL}) (?:stop|sight|one|place|thing|attraction|visit)\b|(?:\b(?:stop|sight|number) |#)(?<count>\d\d?)|第(?<zh>${COUNT})(?:个|站|项)|(?<last>最后)一(?:个|站|项)`;
const BARE_COUNT = re`(?<![a-z])(?!one\b|一(?![个位]?[人大]))${COUNT}`;
const FROM_TODAY = re`\b(?:today|tonight|tomorrow|next (?:week|month|year)|in \w+ (?:days|weeks))\b|[今明后][天晚年]|下个?(?:周|星期|月)`;
const HAS_MONTH = re`\b${MONTH}\b|[月节]|\d/\d|\d[.-]\d\d?[.-]\d`;

const HALF_A_YEAR = 183;

const howMany = (words: string) => (/couple/.test(words) ? 2 : /^a/.test(words) ? 1 : numberOf(words));

/** Leads up to a value that is not wanted: "Wednesday not Thursday", "rather than 9", 不从南京走. */
const NOT_THIS =
  /(?:\b(?:not|(?:rather|better) than|instead of|than|not waiting (?:till|until))(?: (?:on|at|in|the|from|mid|after))* |不是|不[从在]|而不是|等不到)$/;

/** "Quarter past twelve", "half ten" and "10.30" as a clock shows them. */
const inFigures = (text: string) =>
  text
    .replace(
      /\b(half|quarter)(?: (past|to))? (\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b(?! (?:days?|hours?))/gi,
      (_, size: string, way: string | undefined, hour: string) =>
        way === "to"
          ? `${numberOf(hour.toLowerCase()) - 1 || 12}:45`
          : `${numberOf(hour.toLowerCase())}:${/half/i.test(size) ? 30 : 15}`,
    )
    .replace(/(?<![\d.,€$£¥])([01]?\d|2[0-3])\.([0-5][05])(?![\d.]| ?(?:[€$£¥]|eur|dollar|pound|usd|gbp))/gi, "$1:$2");

/** The date from which to read "Tuesday" or "the 13th", which are the trip's rather than this week's. */
export function readFrom(text: string, { today, trip }: Situation, daysBefore = 1): string {
  const near = trip ? addDays(trip.plan.request.startDate, -daysBefore) : today;
  // A date with no year is the one nearest to the trip, which may be over a year away.
  const from = HAS_MONTH.test(text) ? addDays(near, -HALF_A_YEAR) : near;
  return FROM_TODAY.test(text) || from < today ? today : from;
}

/** A message with its places covered. Each day trip counts as a place, under its own id. */
export function coverPlaces(
  message: string,
  { trip, places, gazetteer }: Situation,
): { covered: string; meant: PlaceMeant[] } {
  const shown = normalise(message).replace(COVER, " ");
  if (!trip) return { covered: shown, meant: [] };
  const stops = stopsOf(trip).map(({ place }) => place);
  const outings = destinationsOf(trip).flatMap(({ dayTrips = [], lat, lon }) =>
    dayTrips.map(
      ({ id, name, names }): Place => ({
        id,
        name,
        names,
        lat,
        lon,
        kind: "sight",
        rank: 1,
        tags: [],
        source: "",
        standing: "guide",
      }),
    ),
  );
  const planned = new Set(stops.flatMap(({ id, dayTrip }) => [id, dayTrip ?? id]));
  const all = [...stops, ...places.filter(({ id }) => !planned.has(id)), ...outings];
  const spotted = spotPlaces(
    shown,
    all.filter(({ kind }) => kind !== "station" && kind !== "stay"),
    planned,
    trip.cities,
    (words) => gazetteer.meaning(nameKey(words))?.standing === "famous",
  );
  const meant = spotted.map(({ start, end, places, isLoose }) => ({
    said: shown.slice(start, end),
    places,
    isLoose,
    isPlanned: planned.has(places[0]?.id ?? ""),
  }));
  const covered = spotted.reduceRight(
    (text, { start, end }, at) => text.slice(0, start) + (meant[at]?.isPlanned ? STOP : PLACE) + text.slice(end),
    shown,
  );
  return { covered, meant };
}

const PRONOUN = /\b(?:(?<!make )it|that one|that day|that|there|this one|them)\b|那天|那[个里儿边]|这[个里]|它/;

/** As the clauses would be if they named the place or the day that they point at. Chinese may leave it out altogether. */
export function withReferent(mentions: Mentions, kind: "stop" | "place" | "day"): Mentions | undefined {
  const { masked, places } = mentions;
  const mark = ` <${kind}> `;
  if (places.length > 0 || masked.includes(mark)) return undefined;
  if (PRONOUN.test(masked)) return { ...mentions, masked: masked.replace(PRONOUN, mark) };
  return hasHan(masked) ? { ...mentions, masked: masked.replace(/^(?:[^,]{1,4},)?那?/, `$&${mark}`) } : undefined;
}

export const countPlaces = (covered: string): number => covered.match(COVER)?.length ?? 0;

/** Finds the values in some covered clauses. `places` are those that their marks stand for. */
export function mentionsIn(clauses: string, places: PlaceMeant[], situation: Situation): Mentions {
  const { trip, gazetteer } = situation;
  const scan = new Scan(inFigures(clauses));
  const marks: (Span & { mark: string })[] = [];
  const marked = <Found extends Span>(found: Found[], mark: string | ((one: Found) => string)) => {
    marks.push(
      ...found.map((one) => ({ start: one.start, end: one.end, mark: typeof mark === "string" ? mark : mark(one) })),
    );
    return found;
  };

  const { startDate = situation.today, days: length = 0 } = trip?.plan.request ?? {};
  const clock = marked(takeTimes(scan), "time");
  const signed = marked(takeSignedSums(scan), "sum");
  const numbered = marked(takeTripDays(scan), "day").map((one) => ({ ...one, day: one.day < 0 ? length : one.day }));
  const [nth] = marked(
    scan.take(NTH, ({ groups }) => ({ nth: ordinalOf(Object.values(groups).find(Boolean) ?? "") })),
    "nth",
  );
  const from = readFrom(scan.text, situation);
  const dates = takeDates(scan, from).map((one) => ({
    ...one,
    day: one.date ? daysBetween(startDate, one.date) + 1 : undefined,
  }));
  marked(dates, ({ day = 0, kind }) => (day >= 1 && day <= length ? "day" : kind === "weekday" ? "weekday" : "date"));
  const [duration] = marked(
    scan.take(DURATION, ({ groups: { count, hours, andHalf, plusHalf } }) => ({
      minutes: count ? Math.round(howMany(count) * (hours ? 60 : 1) + (andHalf || plusHalf ? 30 : 0)) : 30,
    })),
    "minutes",
  );
  const lengths = scan.take(SPAN_OF_DAYS, ({ groups: { count = "", weeks, nights } }) => ({
    count: howMany(count) * (weeks ? 7 : 1),
    nights: Boolean(nights),
  }));
  // Only the number is hidden, since "more" and "fewer" lie within the words.
  marked(
    lengths.map(({ start, end }) => ({
      start,
      end:
        start +
        (hitsIn(scan.text.slice(start, end), /^(?:\d+|[^ ]+(?= )|[^\x20-\x7e]+?(?=[个天晚周星礼]))/)[0]?.end ?? 0),
    })),
    "length",
  );
  const hours = marked(takeBareHours(scan), "time");
  const bare = marked(
    takeBareSums(scan, (_, amount) => amount >= 100),
    "sum",
  );
  const named = findPlaceMentions(scan, gazetteer, () => false).filter(({ embedded }) => !embedded);
  const own = (trip ? destinationsOf(trip) : []).flatMap((city) =>
    namesOf(city).flatMap((name) => {
      const start = scan.rest.indexOf(fold(name));
      return start < 0 || (name.length < 4 && !hasHan(name))
        ? []
        : [{ start, end: start + name.length, cities: [city] }];
    }),
  );
  const isOnTrip = (name?: string) => trip?.plan.request.destinations.includes(name ?? "") ?? false;
  const cities = [
    ...own,
    ...named.filter(({ start, end }) => !own.some((one) => one.start < end && start < one.end)),
  ].sort(byPosition);
  marked(cities, ({ cities: [city] }) => (isOnTrip(city?.name) ? "city" : "town"));
  const counts = marked(
    scan.take(BARE_COUNT, ({ text }) => ({ count: numberOf(text) })),
    "count",
  );

  const apart = marks.sort(byPosition).filter((one, at) => one.start >= (marks[at - 1]?.end ?? 0));
  const masked = apart.reduceRight(
    (text, { start, end, mark }) => `${text.slice(0, start)} <${mark}> ${text.slice(end)}`,
    scan.text,
  );
  const wanted = <Found extends Span>(found: Found[]) => {
    const kept = found.filter((one) => !NOT_THIS.test(scan.before(one)));
    return (kept.length > 0 ? kept : found).sort(byPosition);
  };
  const parts = Object.entries(PARTS).flatMap(([part, words]) =>
    hitsIn(scan.text, words).map((hit) => ({ ...hit, part: When.shape.part.parse(part) })),
  );
  let place = 0;
  return {
    text: clauses.replace(COVER, () => places[place++]?.said ?? ""),
    covered: scan.text,
    masked: masked.replaceAll(STOP, " <stop> ").replaceAll(PLACE, " <place> "),
    places,
    cities: distinct(
      wanted(cities).flatMap(({ cities: [city] }) => (city ? { name: city.name, isOnTrip: isOnTrip(city.name) } : [])),
    ),
    days: wanted([...numbered, ...dates]).flatMap(({ day }) => day ?? []),
    refusedDays: [...numbered, ...dates].flatMap((one) => (NOT_THIS.test(scan.before(one)) && one.day) || []),
    times: wanted([...clock, ...hours]),
    part: (wanted(parts).find(({ part }) => part === "dinner") ?? wanted(parts)[0])?.part,
    nth: nth?.nth || undefined,
    sums: wanted([...signed, ...bare]),
    lengths: wanted(lengths).filter(({ count }) => count > 0),
    minutes: duration?.minutes || undefined,
    counts: wanted(counts).flatMap(({ count }) => (count > 0 ? count : [])),
    reading: read(clauses.replace(COVER, scan.chinese ? "那里" : "it"), { today: from, gazetteer }),
  };
}
