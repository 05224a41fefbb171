import { DateTime } from "luxon";
import { without } from "../../conversation/continue-reading.ts";
import { dotted } from "../../render/describe.ts";
import { headed, priceText } from "../../render/guide/parts.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Edit, StopRef } from "../../understand/changes/edit.ts";
import { formatDistance, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import { additions, alternatives, isShutOn, isWithinReach, placeCalled, sightsOfOuting } from "./candidates.ts";
import { type Ask, type Draft, dayLabel, type Editors, lacksDay, note, withStop, wordsOf } from "./draft.ts";
import { HOTEL_EDITORS, stayAt } from "./edit-hotel.ts";
import { exchange } from "./edit-order.ts";
import { exclude, hold, pinOf, placesOf, put, release, slotOf } from "./holding.ts";
import { cityOf, dayTripCalled, refTo, type Stop, stopsMeant, stopsOf, whenText } from "./stops.ts";

const STEP_MINUTES = 60;
const SHORTEST_VISIT_MINUTES = 20;

function choiceOf(
  draft: Draft,
  heading: string,
  places: Place[],
  editsFor: (name: string) => Edit[],
  from?: Place,
): Ask | undefined {
  const { language } = draft;
  const words = itineraryWords[language];
  if (places.length === 0) return note(draft, wordsOf(draft).nothingElse);
  const [only, second] = places;
  if (only && !second && !from) {
    for (const edit of editsFor(only.name)) if (edit.type === "add") put(draft, only, edit.when ?? {});
    return undefined;
  }
  const lines = places.map((place) => {
    const price = place.price?.minor === 0 ? words.noCharge : (priceText(place, language) ?? words.priceUnknown);
    const distance = from && formatDistance(distanceKm(from, place), language);
    return headed(nameIn(place, language), distance, price, place.why?.[language]);
  });
  return {
    lines: [heading, ...lines],
    options: places.map((place) => ({ label: nameIn(place, language), edits: editsFor(place.name) })),
  };
}

function noneOf(draft: Draft, name: string): undefined {
  const { nothingElse, noSuchPlace } = wordsOf(draft);
  return note(draft, placesOfKind(name, placesOf(draft)).length > 0 ? nothingElse : noSuchPlace(name));
}

const forStop = (draft: Draft, edit: Extract<Edit, { stop: StopRef }>, act: Parameters<typeof withStop>[3]) =>
  withStop(draft, edit.stop, (stop) => ({ edits: [{ ...edit, stop }] }), act);

/** "Move X to day 2" of a place that is not in the plan adds it, and so does "add it back". */
function outsider({ trip, known, focus }: Draft, stop: StopRef): Place | undefined {
  if (stop.name) return stopsMeant(trip, stop).length === 0 ? placeCalled(trip, stop.name, known) : undefined;
  const isIt = Object.keys(stop).length === 0 && stopsMeant(trip, { id: focus ?? "?" }).length === 0;
  return isIt ? known.find(({ id, kind }) => id === focus && kind !== "stay") : undefined;
}

function swapFor(draft: Draft, old: Stop, place: Place): undefined {
  const other = stopsOf(draft.trip).find((stop) => stop.place.id === place.id);
  if (other?.place.id === old.place.id) return undefined;
  if (other) return exchange(draft, old, other);
  exclude(draft, old.place);
  draft.swapped.push({ dropped: old.place, chosen: place });
  const fitsTheDay = isWithinReach(draft.trip, place, old.on) && !isShutOn(place, old.on);
  hold(draft, place, !fitsTheDay ? {} : place.kind === old.place.kind ? slotOf(old) : { day: old.day });
}

export const STOP_EDITORS: Editors<"add" | "drop" | "swap" | "move" | "pin" | "unpin" | "linger" | "choose"> = {
  add(draft, { name, when = {}, booked }) {
    const { trip, known, language } = draft;
    const words = wordsOf(draft);
    if (lacksDay(draft, when.day)) return undefined;
    const place = name ? placeCalled(trip, name, placesOf(draft)) : undefined;
    const planned = stopsOf(trip).find((stop) => stop.place.id === place?.id);
    const isThere = planned && !booked && !when.time && !when.part && planned.day === (when.day ?? planned.day);
    if (isThere && !draft.request.exclude?.some((wish) => "name" in wish && wish.name === planned.place.name)) {
      draft.focus = planned.place.id;
      return note(draft, words.already(nameIn(planned.place, language), whenText(planned, language)));
    }
    if (name && dayTripCalled(trip, name)) {
      for (const sight of sightsOfOuting(trip, name, known)) put(draft, sight, when);
    }
    if (place) return put(draft, place, planned ? { day: planned.day, ...when } : when, booked ? { booked } : {});
    const centre = cityOf(trip, trip.plan.days[(when.day ?? 1) - 1]);
    if (name && centre && (booked || (when.time && placesOfKind(name, known).length === 0))) {
      note(draft, words.unplaced(name));
      const at = { lat: centre.lat, lon: centre.lon };
      return hold(
        draft,
        { ...at, id: `own-sight-${name}`, kind: "sight", name, tags: [], source: "traveller", standing: "guide" },
        when,
        { booked, at },
      );
    }
    const places = additions(trip, known, when, name);
    if (name && places.length === 0) return noneOf(draft, name);
    return choiceOf(draft, words.couldAdd, places, (chosen) => [{ type: "add", name: chosen, when }]);
  },

  drop(draft, edit) {
    const drop = ({ place }: Stop): undefined => {
      exclude(draft, place);
      draft.swapped.push({ dropped: place });
    };
    const { all, name } = edit.stop;
    const outing = name && dayTripCalled(draft.trip, name);
    const stops = all || outing ? stopsMeant(draft.trip, edit.stop) : [];
    if (stops.length === 0) return forStop(draft, edit, drop);
    // Without its other sights too, the outing would only be made to those.
    for (const place of outing ? placesOf(draft).filter(({ dayTrip }) => dayTrip === outing.id) : [])
      exclude(draft, place);
    // Nor should another of the kind fill the gap.
    const planned = stopsOf(draft.trip).map(({ place }) => place.id);
    for (const place of all && name ? placesOfKind(name, draft.known) : [])
      if (!planned.includes(place.id)) exclude(draft, place);
    stops.forEach(drop);
    return undefined;
  },

  swap: (draft, edit) =>
    forStop(draft, edit, (old) => {
      const { trip, known, language } = draft;
      const words = wordsOf(draft);
      const { name, price } = edit;
      const isHotel = old.place.kind === "stay";
      if (name && isHotel) return HOTEL_EDITORS.hotel(draft, { type: "hotel", name });
      const place = name && placeCalled(trip, name, placesOf(draft), old.place.kind === "food" ? "food" : undefined);
      if (place) return swapFor(draft, old, place);
      const places = name ? additions(trip, known, { day: old.day }, name) : alternatives(trip, old, known, price);
      if (name && places.length === 0) return noneOf(draft, name);
      const [only, second] = places;
      if (name && only && !second) return swapFor(draft, old, only);
      const stop = refTo(old);
      const ask = choiceOf(
        draft,
        words.insteadOf(nameIn(old.place, language)),
        places,
        (chosen) => [isHotel ? { type: "hotel", name: chosen } : { type: "swap", stop, name: chosen }],
        old.place,
      );
      if (old.item.type === "visit") ask?.options.push({ label: words.option.drop, edits: [{ type: "drop", stop }] });
      return ask;
    }),

  move(draft, edit) {
    const { when, step } = edit;
    const added = outsider(draft, edit.stop);
    if (added) return put(draft, added, when ?? {});
    const outing = edit.stop.name && dayTripCalled(draft.trip, edit.stop.name) && stopsMeant(draft.trip, edit.stop);
    if (outing && when?.day && outing.length > 1)
      return void outing.map((stop) => put(draft, stop.place, { ...slotOf(stop), day: when.day }));
    return forStop(draft, edit, (stop) => {
      const { trip, language } = draft;
      const { place, day, item } = stop;
      if (when?.day === day && !when.time && !when.part) {
        return note(draft, wordsOf(draft).already(nameIn(place, language), whenText(stop, language)));
      }
      if (step && when) return put(draft, place, { ...slotOf(stop), day: day + step });
      if (step) {
        const time = DateTime.fromISO(item.start, { setZone: true }).plus({ minutes: step * STEP_MINUTES });
        return put(draft, place, { day, time: time.toFormat("HH:mm") });
      }
      if (when && Object.keys(when).length > 0)
        return put(draft, place, { ...(when.time ? { day } : slotOf(stop)), ...when });
      const days = trip.plan.days.flatMap((other, at) =>
        at + 1 !== day && other.city === stop.on.city && !isShutOn(place, other) ? [at + 1] : [],
      );
      if (days.length === 0) return note(draft, wordsOf(draft).noOtherDay(nameIn(place, language)));
      const options = days.map((to) => ({
        label: dayLabel(draft, to),
        edits: [{ ...edit, stop: refTo(stop), when: { day: to } }],
      }));
      return { lines: [wordsOf(draft).whichDayFor(nameIn(place, language))], options };
    });
  },

  pin(draft, edit) {
    const added = outsider(draft, edit.stop);
    if (added) return put(draft, added, edit.when ?? {});
    return forStop(draft, edit, (stop) => {
      const { place, item } = stop;
      if (place.kind === "stay") return stayAt(draft, { type: "hotel", name: place.name }, place);
      if (edit.loose) return pinOf(draft, place) ? undefined : hold(draft, place, {});
      if (edit.when && Object.keys(edit.when).length > 0) return put(draft, place, { ...slotOf(stop), ...edit.when });
      const time = formatTime(item.start);
      hold(draft, place, { day: stop.day, time });
      return note(draft, wordsOf(draft).pinned(nameIn(place, draft.language), dotted(dayLabel(draft, stop.day), time)));
    });
  },

  unpin: (draft, edit) =>
    forStop(draft, edit, ({ place }) => {
      const name = nameIn(place, draft.language);
      const isPinned = draft.request.pins?.some((pin) => "name" in pin && pin.name === place.name);
      if (isPinned) release(draft, place);
      return note(draft, wordsOf(draft)[isPinned ? "unpinned" : "notPinned"](name));
    }),

  linger: (draft, edit) =>
    forStop(draft, edit, (stop) => {
      const { start, end } = stop.item;
      const now = (Date.parse(end) - Date.parse(start)) / 60_000;
      const minutes = edit.step
        ? now + edit.step * (edit.minutes ?? Math.min(STEP_MINUTES, now / 2))
        : (edit.minutes ?? now);
      const when = without({ ...slotOf(stop), time: pinOf(draft, stop.place)?.time });
      hold(draft, stop.place, when, { minutes: Math.max(SHORTEST_VISIT_MINUTES, Math.round(minutes / 5) * 5) });
    }),

  choose: (draft, edit) =>
    forStop(draft, edit, (stop) => {
      const words = wordsOf(draft);
      const types = ["drop", "swap", "move", stop.item.pinned ? "unpin" : "pin"] as const;
      const options = types.map((type) => ({ label: words.option[type], edits: [{ type, stop: refTo(stop) }] }));
      return { lines: [words.whatOfStop(nameIn(stop.place, draft.language))], options };
    }),
};
