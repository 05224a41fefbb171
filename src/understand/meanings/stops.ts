import { editing } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import { isCalled, stopsAt, stopsWithId } from "../../actions/stop.ts";
import { distinct, without } from "../../fields.ts";
import type { Place } from "../../trip/place.ts";
import { partySize } from "../../trip/request.ts";
import { fold } from "../../world/fold.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import { describedPlace } from "../place-spotting.ts";
import { Scan } from "../rules/scan.ts";
import { costOf, takePrices } from "../told/values.ts";
import { avoidingBadMoments } from "./bad-moments.ts";
import { EXCEPT, TRIP_EDITS } from "./trip.ts";
import type { Builder, Utterance } from "./utterance.ts";
import { kindOf, ofTrip, placeSpokenOf, priceStepOf, unlistedName, whenOf } from "./utterance.ts";

const HOUR = 60;
const SHORTEST_VISIT = 15;
const EARLIER = /\b(?:earlier|sooner|before|forward|previous)\b|早一?[点些]|提前|往前|前一天/;
const LATER = /\b(?:later|after|next|back)\b|晚一?[点些]|推[迟后]|往后|后一天/;
const BY_A_DAY = /\bday\b|天/;

/** A place that is only hinted at gives way to one that is named. */
const named = ({ places }: Utterance, isPlanned: boolean) =>
  distinct(
    places.flatMap((one) =>
      one.isPlanned === isPlanned && (!one.isLoose || places.every(({ isLoose }) => isLoose))
        ? (one.places[0] ?? [])
        : [],
    ),
  );

/** Each stop that it names, else the one that it points at. With none, the traveller is asked which. */
const onStops = (edit: (stop: string | undefined, utterance: Utterance) => Edit) =>
  ofTrip((utterance, trip) => {
    const stops = named(utterance, true);
    const meant = stops.length > 0 ? stops : [placeSpokenOf(utterance, trip) ?? utterance.guess(undefined)];
    // "The Louvre was great but skip Orsay" names two, and lists none.
    if (
      meant.length > 1 &&
      !/^[^§]*§(?:(?:,| |the|and|or|&|\+|和|跟|与|、|还有|以及)+§)+[^§]*$/.test(utterance.covered)
    )
      utterance.guess(undefined);
    return meant.map((place) => edit(place?.id, utterance));
  });

const add = ofTrip((utterance, trip) => {
  const when = whenOf(utterance);
  const outside = named(utterance, false);
  const places = outside.length > 0 ? outside : named(utterance, true).slice(0, 1);
  // Beside a place that is named, "lunch" is only the hour to go there.
  const at = (place: Place) =>
    place.kind !== "food" && (when.part === "lunch" || when.part === "dinner") ? without(when, "part") : when;
  if (places.length > 0) return places.map((place) => ({ type: "add", place: place.name, ...at(place) }));
  // "Only one museum" sounds like one more.
  if (utterance.reading.atMost) return utterance.guess(TRIP_EDITS.distaste?.(utterance, trip));
  const town = utterance.cities.find(({ isOnTrip }) => !isOnTrip);
  if (town) return { type: "city", add: town.name };
  const { situation, covered, earlier, guess } = utterance;
  const others = situation.places.filter(({ id, kind }) => kind === "sight" && stopsWithId(trip, id).length === 0);
  const [unlisted, kind] = [unlistedName(utterance), kindOf(utterance)];
  const described = kind && !unlisted ? undefined : describedPlace(covered, others);
  const pointedAt = unlisted || kind ? undefined : earlier.place && placeSpokenOf({ ...utterance, days: [] }, trip);
  const place =
    (described && (!pointedAt || stopsWithId(trip, pointedAt.id)[0]) ? guess(described) : pointedAt)?.name ??
    unlisted ??
    kind;
  return { type: "add", place: place ?? (/\badd\b|加/.test(covered) ? undefined : guess(undefined)), ...when };
});

const dropKind = ofTrip((utterance, trip) => TRIP_EDITS.distaste?.(utterance, trip));

const drop: Builder = (utterance) => {
  const { trip } = utterance.situation;
  const { places, days, part, nth, times, cities } = utterance;
  const [city] = cities;
  if (EXCEPT.test(utterance.covered)) return dropKind(utterance);
  // "Not the Louvre on Wednesday" does not drop it from Monday.
  const planned = trip ? named(utterance, true).flatMap(({ id }) => stopsWithId(trip, id)) : [];
  if (
    days.length > 0 &&
    planned.length > 0 &&
    !planned.some(({ day }) => days.includes(day)) &&
    /不要|别|\bavoid|n't\b/.test(utterance.covered)
  )
    utterance.guess(undefined);
  if (!trip || places.length > 0 || nth || times.length > 0 || part === "lunch" || part === "dinner") {
    return onStops((stop) => ({ type: "drop", stop }))(utterance);
  }
  if (city?.isOnTrip && trip.plan.request.destinations.length > 1)
    return editing(trip.id, { type: "city", drop: city.name });
  const kind = kindOf(utterance);
  const stops = stopsAt(trip, { day: days[0], part }).map(({ place }) => place);
  const meant = kind ? placesOfKind(kind, stops) : part && days[0] ? stops : [];
  if (meant.length === 0) return onStops((stop) => ({ type: "drop", stop }))(utterance);
  if (!days[0] && meant.length > 1) utterance.guess(undefined);
  return editing(trip.id, ...meant.map(({ id }): Edit => ({ type: "drop", stop: id })));
};

/** Without such a word, a place that is sold out on one day may still be wanted on another. */
const SAYS_DROP =
  /\b(?:drop|skip|remove|cut|forget|cancel|scrap|ditch|lose|take \S+ (?:out|off))\b|不去|去掉|删|算了|取消/;

const REPLACES = /\breplace (?:the )?§ (?:with|by)\b|§[换改]成§/;

const swap = ofTrip((utterance, trip) => {
  const { places } = utterance;
  const [first, second] = named(utterance, true);
  const outside =
    named(utterance, false)[0] ?? (second ? undefined : places.find(({ isPlanned }) => !isPlanned)?.places[0]);
  const stop =
    first ?? placeSpokenOf({ ...utterance, places: [], text: utterance.covered }, trip) ?? utterance.guess(undefined);
  // A sight that is replaced goes, even where the other is in the plan already.
  const [replaced] = first && second && !outside && REPLACES.test(utterance.covered) ? stopsWithId(trip, first.id) : [];
  if (replaced?.item.type === "visit" && second?.kind === "sight") {
    return [
      { type: "drop", stop: replaced.place.id },
      { type: "move", stop: second.id, day: replaced.day },
    ];
  }
  // Two stops of the plan are named together far more often than they are exchanged.
  if (second && !outside && !/swap|switch|exchange|trade|flip|round|instead|[换调]/.test(utterance.covered))
    utterance.guess(undefined);
  const place =
    (outside ?? second)?.name ??
    unlistedName({
      ...utterance,
      places: [],
      text: places.reduce((rest, { said }) => rest.replace(said, "it"), utterance.text),
    }) ??
    kindOf(utterance);
  return { type: "swap", stop: stop?.id, place, step: place ? undefined : priceStepOf(utterance) };
});

const move = onStops((stop, utterance) => {
  const { covered, minutes, places, days } = utterance;
  const { trip } = utterance.situation;
  const when = whenOf(utterance, 7, trip && stopsWithId(trip, stop)[0]?.day);
  const place = places[0]?.places[0] ?? (stop === utterance.earlier.place?.id ? utterance.earlier.place : undefined);
  // In "move lunch on day 2 to 1pm", the meal and the day say which stop it is.
  if (!place && (when.part === "lunch" || when.part === "dinner"))
    Object.assign(when, { part: undefined, day: days[1] });
  if (place && place.kind !== "food" && (when.part === "lunch" || when.part === "dinner")) when.part = undefined;
  if (place && trip && stopsWithId(trip, place.id).length === 0) return { type: "add", place: place.name, ...when };
  if (when.day || when.time || when.part) return { type: "move", stop, ...when };
  const step = EARLIER.test(covered) ? -1 : LATER.test(covered) ? 1 : 0;
  if (step === 0) return { type: "move", stop };
  return BY_A_DAY.test(covered.replace("in the day", "")) && place
    ? { type: "move", stop, byDays: step }
    : { type: "move", stop, byMinutes: step * (minutes ?? HOUR) };
});

const ordering = (isReversed: boolean) =>
  ofTrip((utterance, trip) => {
    const [first = placeSpokenOf(utterance, trip), second] = named(utterance, true);
    const [stop, before] = isReversed ? [second, first] : [first, second];
    return stop && { type: "order", stop: stop.id, before: before?.id };
  });

const SHOW = /[§¶] (concert|musical|recital|gig|ballet|play|tribute)\b/;

/** A Mozart concert is not at Mozart's house. */
function showNamed({ covered, places: [first] }: Utterance): string | undefined {
  const kind = SHOW.exec(covered)?.[1];
  const place = first?.places[0];
  if (!kind || !first || !place || first.said.includes(" ")) return undefined;
  return isCalled(place, first.said) || fold(place.name).includes(kind) ? undefined : `${first.said} ${kind}`;
}

export const STOP_MEANINGS: Record<string, Builder> = {
  add: avoidingBadMoments(add),
  drop: (utterance) => (SAYS_DROP.test(utterance.covered) ? drop : avoidingBadMoments(drop))(utterance),
  swap,
  move: avoidingBadMoments(move),
  keep: onStops((stop) => ({ type: "keep", stop })),
  pin: avoidingBadMoments(
    onStops((stop, utterance) => {
      const when = utterance.places.length > 0 ? whenOf(utterance) : {};
      return when.day || when.time ? { type: "move", stop, ...when } : { type: "pin", stop };
    }),
  ),
  unpin: onStops((stop) => ({ type: "unpin", stop })),
  before: ordering(false),
  after: ordering(true),
  linger: onStops((stop, { minutes, covered }) =>
    minutes && !/\b(?:more|another|extra|longer)\b|[多再加]/.test(covered)
      ? { type: "linger", stop, minutes }
      : { type: "linger", stop, byMinutes: minutes ?? HOUR },
  ),
  hurry: onStops((stop, { minutes, covered, guess }) =>
    minutes && minutes >= SHORTEST_VISIT && !/\b(?:by|off|less)\b|少|减/.test(covered)
      ? { type: "linger", stop, minutes }
      : {
          type: "linger",
          stop,
          byMinutes: -(minutes && minutes < SHORTEST_VISIT ? guess(HOUR / 2) : (minutes ?? HOUR / 2)),
        },
  ),

  ticket: avoidingBadMoments(
    ofTrip((utterance, trip) => {
      const { places, days, times, part } = utterance;
      const place =
        showNamed(utterance) ??
        places[0]?.places[0]?.name ??
        unlistedName(utterance) ??
        placeSpokenOf({ ...utterance, days: [] }, trip)?.name;
      const when = whenOf(
        { ...utterance, days: days.slice(0, 1), times: times.slice(0, 1) },
        /table|reserv|show|concert|座|位|演/.test(utterance.covered) ? 9 : 7,
      );
      if (new Set(days).size > 1 && utterance.places.length < 2) utterance.guess(undefined);
      const isMeal = part === "lunch" || part === "dinner";
      const setting = { cities: trip.cities, people: partySize(trip.plan.request) };
      const cost = costOf(takePrices(new Scan(utterance.covered))[0], setting);
      return place && (when.day || when.time)
        ? { type: "add", place, ...when, part: when.time && !isMeal ? undefined : part, booked: true, cost }
        : undefined;
    }),
  ),
};
