import { Action } from "../actions/action.ts";
import { stopsOf, stopsWithId } from "../actions/stop.ts";
import type { Place } from "../trip/place.ts";
import { aimsOf } from "./aims.ts";
import { bonded } from "./bonds.ts";
import type { Classify } from "./classifier.ts";
import { asCorrection } from "./corrections.ts";
import { withoutDenied } from "./denials.ts";
import { MEANINGS } from "./meanings/all.ts";
import { PLAIN_FORMS } from "./meanings/plain-forms.ts";
import type { Builder, Utterance } from "./meanings/utterance.ts";
import type { Mentions } from "./mentions.ts";
import { countPlaces, coverPlaces, mentionsIn, withReferent } from "./mentions.ts";
import { part } from "./rules/scan.ts";
import { signsOf } from "./signs.ts";
import type { Situation } from "./situation.ts";
/** One thing that some clauses may ask for. */
export interface Interpretation {
  actions: Action[];
  /** The places that its clauses name, and whether they hold any value at all. */
  places: Place[];
  hasValues: boolean;
  /** Its clauses end by asking for a fact. */
  asks: boolean;
  chance: number;
  /** Something in it was supplied rather than read. */
  isGuess: boolean;
}

/** Meanings with less of a chance are not built. */
const LEAST_CHANCE = 0.015;
/** The chance that "it" is the place last spoken of. */
const REFERS = 0.6;
/** Words that are this clear alone point at nothing. */
const CLEAR = 0.8;
const GOES_ON = 3;
/** "When do we finish?" has the words of a change, and is hardly ever one. */
const ASKED_DISCOUNT = 0.05;
const UNBUILT_DISCOUNT = 0.5;
const MOST_BUILT = 8;
const MOST_CLAUSES = 24;

const JOINT = new RegExp(
  part`(?<=[;!?\n。])|(?<=\.)(?<!\b(?:st|mt|dr|no|approx|[ap]\.m)\.)(?= |$)|(?<=,)(?!\d)|(?<=\D,)| [-+] |—|(?:^| )1[).] (?=.* 2[).] )|(?<=(?:^| )1[).] .*) [2-9][).] |(?<=[\u4e00-\u9fff§¶]) (?=[\u4e00-\u9fff§¶])|
    (?= (?:and|but|also|plus|then|so)\b)|(?=(?<=[\u4e00-\u9fff§¶]{2})(?:然后|另外|还有|顺便|并且|而且|再[把加多]))`,
  "i",
);

/** It joins a clause to the last, and would read as "and the same for…". */
const LINK = /^ (?:and|plus) (?=\w+ (?:the )?\S+)(?!the |[§¶])/i;

const ASKS_A_FACT =
  /(?:^|[,.!] ?)(?:(?:so|and|but) )?(?:when|where|which|what time|how (?:long|much|many|far|late|early)|what(?:'?s| is| are| do))\b(?! (?:we|i|means|is why)\b)[^,.!]*\?\s*$|(?:几点|多久|多少钱|什么时候|哪天)[^,。!都也]{0,8}[?呢啊]?\s*$/i;

/** A dropped stop leaves free time anyway, and these words would read as keeping it. */
const NO_REPLACEMENT =
  /[,.;] ?(?:and |but )?(?:don['’]?t|do not|no need to) (?:replace (?:it|them)|fill the gap)|[,，]不[用要](?:再?补|替换)(?:别的)?了?(?=$|[。,，])/i;

/** A message in clauses, and a way to read any run of them. */
export function clausesOf(message: string, situation: Situation, classify: Classify) {
  const { covered, meant } = coverPlaces(message.replace(NO_REPLACEMENT, ""), situation);
  const worded = covered.split(JOINT).filter((piece) => /[\p{L}\p{N}§¶]/u.test(piece));
  const pieces = bonded(worded, situation);
  const clauses = [...pieces.slice(0, MOST_CLAUSES - 1), pieces.slice(MOST_CLAUSES - 1).join(" ")].filter(Boolean);
  const placesBefore = (clause: number) => countPlaces(clauses.slice(0, clause).join(""));
  const all = [...situation.places, ...(situation.trip ? stopsOf(situation.trip).map(({ place }) => place) : [])];
  const focus = focusOf(situation, all);

  const read = new Map<string, { mentions: Mentions; interpretations?: Interpretation[] }>();
  function mentionsOf(from: number, to: number) {
    const text =
      to - from === clauses.length
        ? covered
        : clauses
            .slice(from, to)
            .join(" ")
            .replace(from > 0 ? LINK : "", "");
    const known = read.get(`${from} ${to}`) ?? {
      mentions: mentionsIn(text.trim(), meant.slice(placesBefore(from), placesBefore(to)), situation),
    };
    read.set(`${from} ${to}`, known);
    return known;
  }

  /** What the clauses from `from` up to `to` may ask for, the likeliest first. */
  function interpretationsOf(from: number, to: number): Interpretation[] {
    const run = mentionsOf(from, to);
    const before = Array.from({ length: from }, (_, at) => mentionsOf(at, at + 1).mentions);
    const earlier = {
      place: meant[placesBefore(from) - 1]?.places[0] ?? focus.place,
      day: before.flatMap(({ days }) => days).at(-1) ?? focus.day,
    };
    run.interpretations ??= built(run.mentions, { situation, earlier }, classify);
    return run.interpretations;
  }

  return { count: clauses.length, interpretationsOf, place: meant.findLast(({ isLoose }) => !isLoose)?.places[0] };
}

export type Clauses = ReturnType<typeof clausesOf>;

/** The place and the day of the last change or question. */
function focusOf({ last }: Situation, places: Place[]): Utterance["earlier"] {
  const about = last && ("edits" in last.action ? last.action.edits.at(-1) : last.action);
  if (!about) return {};
  const called = ("place" in about && about.place) || ("stop" in about && about.stop);
  const place =
    places.find(({ id, name }) => id === called || name === called) ??
    places.find(({ dayTrip }) => dayTrip === (called || "?"));
  return { place, day: "day" in about && !place ? about.day : undefined };
}

/** Where a place was just spoken of, "cut it" is weighed also as if it named that place. */
function meaningsOf(
  mentions: Mentions,
  { situation: { trip }, earlier: { place, day } }: Pick<Utterance, "situation" | "earlier">,
  classify: Classify,
) {
  const plain = classify(signsOf(mentions));
  const kind = place ? (trip && stopsWithId(trip, place.id)[0] ? "stop" : "place") : day && "day";
  const named = kind && withReferent(mentions, kind);
  if (!named || (plain[0]?.chance ?? 0) > CLEAR) return plain;
  const chances = new Map(classify(signsOf(named)).map(({ meaning, chance }) => [meaning, chance]));
  return plain
    .map(({ meaning, chance }) => ({ meaning, chance: (1 - REFERS) * chance + REFERS * (chances.get(meaning) ?? 0) }))
    .sort((a, b) => b.chance - a.chance);
}

/** The same whatever the order of the keys. */
const keyOf = (actions: Action[]) =>
  JSON.stringify(actions, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

function builtBy(build: Builder | undefined, said: Omit<Utterance, "guess">): { actions: Action[]; isGuess: boolean } {
  let isGuess = false;
  const guess = <Value>(value: Value) => {
    isGuess = true;
    return value;
  };
  const utterance = { ...said, guess };
  const actions = asCorrection([build?.(utterance) ?? []].flat(), utterance);
  const isValid = actions.every((action) => "details" in action || Action.safeParse(action).success);
  return { actions: isValid ? actions : [], isGuess };
}

/** Meanings that come to the same Actions share their chances. Words that fit several places split theirs. */
function built(
  mentions: Mentions,
  context: Pick<Utterance, "situation" | "earlier">,
  classify: Classify,
): Interpretation[] {
  const unclear = mentions.places.find(({ places }) => places.length > 1);
  const readings = unclear
    ? unclear.places.map((place) => mentions.places.map((one) => (one === unclear ? { ...one, places: [place] } : one)))
    : [mentions.places];
  const found = new Map<string, Interpretation>();
  const builtMeanings = new Set<string>();
  const about = {
    places: mentions.places.flatMap(({ isLoose, places }) => (isLoose ? [] : (places[0] ?? []))),
    hasValues: mentions.masked.includes("<"),
    asks: ASKS_A_FACT.test(mentions.covered),
  };
  for (const form of PLAIN_FORMS) {
    const plain = builtBy(form, { ...mentions, ...context });
    if (plain.actions.length > 0) return [{ ...about, ...plain, chance: 1 }];
  }
  const likely = withoutDenied(meaningsOf(mentions, context, classify), mentions).filter(
    ({ chance }) => chance >= LEAST_CHANCE,
  );
  for (const { meaning, chance } of likely.slice(0, MOST_BUILT)) {
    for (const [at, places] of readings.entries()) {
      let { actions, isGuess } = builtBy(MEANINGS[meaning], { ...mentions, ...context, places });
      if (actions.length === 0) continue;
      const key = keyOf(actions);
      isGuess ||= places.some(
        ({ isLoose, places: [place] }) => isLoose && place && (key.includes(place.id) || key.includes(place.name)),
      );
      const same = found.get(key);
      builtMeanings.add(meaning);
      // The better known of several places stays ahead.
      const share = chance * (1 / readings.length + 0.001 * ((readings.length - 1) / 2 - at));
      found.set(key, { ...about, actions, chance: (same?.chance ?? 0) + share, isGuess: same?.isGuess ?? isGuess });
    }
  }
  // People go on about what they last changed, and a meaning that cannot be built here is less likely the one.
  const { last } = context.situation;
  const lastAims = last?.action.type === "edit" ? [...aimsOf([last.action]), ...(last.undo ? ["undo"] : [])] : [];
  const weighed = [...found.values()].map((one) => ({
    ...one,
    chance:
      one.chance *
      (aimsOf(one.actions).some((aim) => lastAims.includes(aim)) ? GOES_ON : 1) *
      (one.asks && one.actions.some(({ type }) => type === "edit") ? ASKED_DISCOUNT : 1),
  }));
  const sum = (some: { chance: number }[]) => some.reduce((all, { chance }) => all + chance, 0);
  const unbuilt = sum(likely.slice(0, MOST_BUILT).filter(({ meaning }) => !builtMeanings.has(meaning)));
  const total = 1 - sum([...found.values()]) + sum(weighed) - UNBUILT_DISCOUNT * unbuilt;
  return weighed.map((one) => ({ ...one, chance: one.chance / total })).sort((a, b) => b.chance - a.chance);
}
