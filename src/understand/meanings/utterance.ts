import type { Action } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import type { Edit, EditOf, When } from "../../actions/edit.ts";
import { stopsAt } from "../../actions/stop.ts";
import { stated, without } from "../../fields.ts";
import type { Place } from "../../trip/place.ts";
import type { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { fold, hasHan } from "../../world/fold.ts";
import { KINDS } from "../../world/kinds.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import type { Mentions } from "../mentions.ts";
import { describedPlace } from "../place-spotting.ts";
import { read } from "../read.ts";
import { MONTH } from "../rules/date-mentions.ts";
import { isEveryday } from "../rules/everyday.ts";
import { exceptsADay } from "../rules/exceptions.ts";
import { isName } from "../rules/names.ts";
import { INTERESTS } from "../rules/tastes.ts";
import { inAfternoon } from "../rules/times.ts";
import type { Situation } from "../situation.ts";
import { readDate } from "../values.ts";
/** Some clauses of a message, as the builder of one meaning sees them. */
export interface Utterance extends Mentions {
  situation: Situation;
  /** What "it" and "that day" would be: from earlier in the message, else from the last turn. */
  earlier: { place?: Place; day?: number };
  /** Says that a value was supplied rather than read, so that the Action is only offered. */
  guess<Value>(value: Value): Value;
}

export type Builder = (utterance: Utterance) => Action[] | Action | undefined;

/** A builder of edits, which only a trip can have. */
export const ofTrip =
  (build: (utterance: Utterance, trip: Trip) => Edit[] | Edit | undefined): Builder =>
  (utterance) => {
    const { trip } = utterance.situation;
    const edits = trip ? [build(utterance, trip) ?? []].flat().map((edit) => without(edit)) : [];
    return edits.length > 0 ? editing(trip?.id, ...edits) : undefined;
  };

const THAT_DAY = /\b(?:that|this|same) (?:day|morning|afternoon|evening|night)\b|[那这当]一?天|那晚/;
const EVERY_DAY =
  /\b(?:every|each|per|a|all|any) (?:day|morning|evening|night)\b|\b(?:days|mornings|evenings|daily|whole|overall|trip)\b|每天|每晚|天天|整个|整体|全程|这几天/;
const IT = /\b(?:it|thats?|this|there|them|one)\b|[它那这]/;

/** The days that it is about. None means the whole trip. */
export function daysOf({ days, covered, earlier, guess }: Utterance): number[] {
  const [, first, second] = /\bdays? ?(\d\d?) ?(?:and|&|,) ?(\d\d?)\b/.exec(covered) ?? [];
  if (first) return [Number(first), Number(second)];
  if (days.length > 0 || !earlier.day || EVERY_DAY.test(covered)) return [...new Set(days)];
  return [THAT_DAY.test(covered) || IT.test(covered) ? earlier.day : guess(earlier.day)];
}

/** A loose hour up to `latest` is in the afternoon. */
export function whenOf(
  { days: named, times, part, covered, masked, earlier, guess }: Utterance,
  latest = 7,
  from?: number,
): When {
  const isLate = part === "dinner" || part === "evening";
  // "Any day but Monday" names no day to go on.
  const said = exceptsADay(masked) ? [] : named;
  // Of two days, the one that the stop is on already is where it comes from.
  const days = new Set(said).size > 1 ? said.filter((day) => day !== from) : said;
  if (new Set(days).size > 1) guess(undefined);
  const time = /\bfrom\b|从/.test(covered) ? times.at(-1) : times[0];
  const day = days[0] ?? (THAT_DAY.test(covered) ? earlier.day : undefined);
  return without({ day, time: time && inAfternoon(time, isLate ? 11 : latest), part });
}

const AFTER_A_VERB =
  /(?:加[上入个]*|添加|增加|安排上?|想去|要去|换成|改[成去]|去掉|删掉|不去|订了|约了)(?:一?[个趟下])?([^\s,。!?§¶吧了呗啊的]{2,12})/;
const NAME = /(?<![\p{L}'])\p{Lu}[\p{L}'’-]+(?: (?:(?:of|de|la|the|&) )?\p{Lu}[\p{L}'’-]+)*/gu;

/** The name of a place that no list has, for a geocoder to find. */
export function unlistedName({ text, covered, places, situation }: Utterance): string | undefined {
  if (places.length > 0) return undefined;
  const { include = [], pins = [] } = read(text, situation);
  const ruled = [...pins, ...include].flatMap((one) => ("name" in one ? one.name : []))[0];
  if (ruled || hasHan(covered)) {
    const name = ruled ?? AFTER_A_VERB.exec(text)?.[1];
    return name && (ruled || isName(name)) ? name : undefined;
  }
  const isOwnWord = (word: string) =>
    !isEveryday(word) && !readDate(word, situation.today) && !new RegExp(`^${MONTH}$`).test(word);
  const capitals = [...text.matchAll(NAME)].map(([name]) =>
    name.replace(/^(?:Add|Please|Visit|Include|Drop|Skip|Swap|The) /, ""),
  );
  const afterVerb =
    /\b(?:add|include|visit|see|in|for|with|to) (?:the )?((?:[a-z'-]{3,} ?){1,3}?)(?= (?:on|to|at|in|for|please|too|instead|somewhere)\b|[,.!?]|$)/.exec(
      covered,
    )?.[1];
  const name =
    capitals.find((name) => name.includes(" ") || (!name.includes("'") && isOwnWord(fold(name)))) ??
    (afterVerb && isName(afterVerb) ? afterVerb : undefined);
  return name && !readDate(name, situation.today) ? name : undefined;
}

/** The place that it speaks of: by name, by its moment or number in a day, or as "it". */
export function placeSpokenOf(utterance: Utterance, trip: Trip, byMoment = true): Place | undefined {
  const { places, days, part, nth, covered, earlier, guess } = utterance;
  const named =
    places.find(({ isPlanned, isLoose }) => isPlanned && !isLoose) ??
    places.find(({ isLoose }) => !isLoose) ??
    places[0];
  if (named) return named.places[0];
  const [day = earlier.day] = days;
  const isMeal = part === "lunch" || part === "dinner";
  if (day && (nth || isMeal || (byMoment && utterance.times.length > 0))) {
    const stops = stopsAt(trip, nth ? { day } : isMeal ? { day, part } : { day, time: whenOf(utterance).time });
    const stop = stops.at(nth && nth > 0 ? nth - 1 : (nth ?? 0));
    if (stop) return stop.place;
  }
  const stops = stopsAt(trip, {}).map(({ place }) => place);
  if (!earlier.place || unlistedName(utterance) || !(IT.test(covered) || hasHan(covered))) {
    const described = describedPlace(covered, stops);
    if (described || !earlier.place || unlistedName(utterance)) return described && guess(described);
  }
  return IT.test(covered) || hasHan(covered) ? earlier.place : guess(earlier.place);
}

/** The words for a kind of place, such as "museums" or 火锅, if the trip's cities have any of it. */
export function kindOf({ covered, situation }: Utterance): string | undefined {
  const patterns = [
    ...KINDS.filter(({ kind }) => kind !== "stay").map(({ said }) => said),
    ...Object.values(INTERESTS),
  ];
  const found = patterns.flatMap((pattern) => pattern.exec(covered)?.[0] ?? []);
  return found.find((words) => placesOfKind(words, situation.places).length > 0);
}

const LESS_MONEY =
  /\b(?:cheap\w*|less expensive|affordable|budget|(?:too|so|very) (?:expensive|pricey|dear|much)|pric(?:e?y|ier)|save|tight|hostel)\b|便宜|实惠|贵|省|经济/;
const MORE_MONEY =
  /\b(?:nicer|better|fanc\w+|posh\w*|luxur\w+|upscale|upgrade|splurge|star)\b|好一?[点些]|更好|高[档级]|升级|豪华|星级/;

export const priceStepOf = ({ covered }: Utterance): 1 | -1 | undefined =>
  LESS_MONEY.test(covered) ? -1 : MORE_MONEY.test(covered) ? 1 : undefined;

export const wishing = (wishes: Request, rest: Omit<EditOf<"wishes">, "type" | "wishes"> = {}): Edit | undefined =>
  Object.keys(stated({ ...wishes, ...rest.lifted })).length > 0
    ? { type: "wishes", wishes: stated(wishes), ...rest }
    : undefined;
