import { DateTime } from "luxon";
import type { Edit, StopRef, When } from "../../language/changes/edit.ts";
import { formatDate, formatDistance, formatMoney, formatTime } from "../../language/format.ts";
import { placesOfKind } from "../../language/match-wishes.ts";
import { itineraryWords } from "../../language/wording/itinerary.ts";
import { wishFor } from "../../planner/wishes.ts";
import { dotted } from "../../render/describe.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Pin } from "../../trip/request.ts";
import { addDays } from "../../trip/time.ts";
import { without } from "../continue-reading.ts";
import { additions, alternatives, isShutOn, isWithinReach, placeCalled } from "./candidates.ts";
import { type Ask, type Draft, datesOf, dayLabel, type Editors, lacksDay, note, withStop, wordsOf } from "./draft.ts";
import { cityOf, dayTripCalled, isCalled, refTo, type Stop, stopsMeant, stopsOf, whenText } from "./stops.ts";

type StopPin = Extract<Pin, { type: "stop" }>;

const STEP_MINUTES = 60;
const SHORTEST_VISIT_MINUTES = 20;

const pinOf = ({ request }: Draft, { name }: Place) =>
  request.pins?.find((pin): pin is StopPin => pin.type === "stop" && pin.name === name);

/** Takes back all that was asked about a place, so that the new word is the only one. */
export function release({ request }: Draft, { name }: { name: string }): void {
  const isOther = (said: object) => !("name" in said && said.name === name);
  request.include &&= request.include.filter(isOther);
  request.exclude &&= request.exclude.filter(isOther);
  request.pins &&= request.pins.filter(isOther);
}

export function exclude(draft: Draft, place: Place): void {
  release(draft, place);
  // A show that the traveller brought along is in no list that it could come back from.
  if (place.source === "traveller") return;
  const wish = place.kind === "stay" ? { kind: place.kind, name: place.name } : wishFor(place);
  draft.request.exclude = [...(draft.request.exclude ?? []), wish];
}

/** Has the plan include a place, at that moment if one is given. A ticket is for a date, and a wish for a day. */
export function hold(draft: Draft, place: Place, when: When, terms: Partial<StopPin> = {}): void {
  const { request } = draft;
  const { booked, cost, at, minutes } = { ...pinOf(draft, place), ...terms };
  release(draft, place);
  draft.focus = place.id;
  const date = booked && when.day ? { date: addDays(datesOf(draft).startDate, when.day - 1), day: undefined } : {};
  const pin = without({ ...when, booked, cost, at, minutes, ...date });
  const isRival = (other: Pin) =>
    other.type === "stop" &&
    !other.booked &&
    other.day === when.day &&
    other.part === when.part &&
    /lunch|dinner/.test(when.part ?? "");
  if (Object.keys(pin).length === 0) request.include = [...(request.include ?? []), wishFor(place)];
  else
    request.pins = [
      ...(request.pins ?? []).filter((other) => !isRival(other)),
      { type: "stop", name: place.name, ...pin },
    ];
}

/** The stop's day, and its meal if it is one. */
export const slotOf = ({ day, item }: Stop): When =>
  item.type === "meal" && item.meal !== "breakfast" ? { day, part: item.meal } : { day };

/** As `hold`, unless the day is none of the trip's or the place is shut on it. */
function put(draft: Draft, place: Place, when: When, terms?: Partial<StopPin>): undefined {
  if (lacksDay(draft, when.day)) return;
  const day = when.day
    ? draft.trip.plan.days.find(({ date }) => date === addDays(datesOf(draft).startDate, (when.day ?? 1) - 1))
    : undefined;
  if (day && isShutOn(place, day) && !terms?.booked) {
    return note(draft, wordsOf(draft).closedThen(nameIn(place, draft.language), formatDate(day.date, draft.language)));
  }
  hold(draft, place, when, terms);
}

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
  const lines = places.map((place) => {
    const sum = place.price && (place.price.minor === 0 ? words.noCharge : formatMoney(place.price, language));
    const price =
      sum && place.price?.minor && (place.standing === "estimated" || place.priceEstimated) ? words.about(sum) : sum;
    const facts = dotted(
      from && formatDistance(distanceKm(from, place), language),
      price ?? words.priceUnknown,
      place.why?.[language],
    );
    return [{ bold: nameIn(place, language) }, ` · ${facts}`];
  });
  return {
    lines: [heading, ...lines],
    options: places.map((place) => ({ label: nameIn(place, language), edits: editsFor(place.name) })),
  };
}

const placesOf = ({ trip, known }: Draft) => [...stopsOf(trip).map(({ place }) => place), ...known];
const forStop = (draft: Draft, edit: Extract<Edit, { stop: StopRef }>, act: Parameters<typeof withStop>[3]) =>
  withStop(draft, edit.stop, (stop) => ({ edits: [{ ...edit, stop }] }), act);

/** "Move X to day 2" of a place that is not in the plan adds it. */
const outsider = ({ trip, known }: Draft, stop: StopRef) =>
  stop.name && stopsMeant(trip, stop).length === 0 ? placeCalled(trip, stop.name, known) : undefined;

function swapFor(draft: Draft, old: Stop, place: Place): undefined {
  const other = stopsOf(draft.trip).find((stop) => stop.place.id === place.id);
  if (other && other.day !== old.day) {
    put(draft, old.place, slotOf(other));
    return put(draft, place, slotOf(old));
  }
  if (other && other.place.id !== old.place.id) {
    const [first, second] = old.item.start < other.item.start ? [old, other] : [other, old];
    const isMeal = second.item.type === "meal";
    hold(draft, first.place, isMeal ? slotOf(second) : { day: old.day });
    return put(draft, second.place, isMeal ? slotOf(first) : { day: old.day, time: formatTime(first.item.start) });
  }
  exclude(draft, old.place);
  draft.swapped.push({ dropped: old.place, chosen: place });
  const fitsTheDay = isWithinReach(draft.trip, place, old.on) && !isShutOn(place, old.on);
  hold(draft, place, !fitsTheDay ? {} : place.kind === old.place.kind ? slotOf(old) : { day: old.day });
}

function stayAt(draft: Draft, pin: Extract<Pin, { type: "hotel" }>, where: { lat: number; lon: number }): undefined {
  const { request, trip } = draft;
  const cities = trip.cities.filter(({ name }) => trip.plan.request.destinations.includes(name));
  const cityAt = (point: typeof where) =>
    cities.toSorted((a, b) => distanceKm(a, point) - distanceKm(b, point))[0]?.name;
  const old = stopsMeant(trip, { hotel: true }).filter(({ place }) => cityAt(place) === cityAt(where));
  for (const { place } of old) release(draft, place);
  release(draft, pin);
  request.pins = (request.pins ?? []).filter(
    (other) => other.type !== "hotel" || (cities.length > 1 && other.city !== cityAt(where)),
  );
  request.pins.push({ ...without(pin), city: cityAt(where) });
  // A hotel that is named outweighs what was said of hotels before.
  request.include &&= request.include.filter(({ kind }) => kind !== "stay");
  request.stay &&= without(request.stay, "maxPerPersonNight", "beds");
}

export const STOP_EDITORS: Editors<"add" | "drop" | "swap" | "move" | "pin" | "unpin" | "linger" | "choose" | "hotel"> =
  {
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
      if (place) return put(draft, place, when, booked ? { booked } : {});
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
      if (name && places.length === 0)
        return note(
          draft,
          placesOfKind(name, placesOf(draft)).length > 0 ? words.nothingElse : words.noSuchPlace(name),
        );
      return choiceOf(draft, words.couldAdd, places, (chosen) => [{ type: "add", name: chosen, when }]);
    },

    drop(draft, edit) {
      const drop = ({ place }: Stop) => {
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
      stops.forEach(drop);
      return undefined;
    },

    swap: (draft, edit) =>
      forStop(draft, edit, (old) => {
        const { trip, known, language } = draft;
        const words = wordsOf(draft);
        const { name, price } = edit;
        const isHotel = old.place.kind === "stay";
        if (name && isHotel) return STOP_EDITORS.hotel(draft, { type: "hotel", name });
        const place = name && placeCalled(trip, name, placesOf(draft), old.place.kind === "food" ? "food" : undefined);
        if (place) return swapFor(draft, old, place);
        const places = name ? additions(trip, known, { day: old.day }, name) : alternatives(trip, old, known, price);
        if (name && places.length === 0)
          return note(
            draft,
            placesOfKind(name, placesOf(draft)).length > 0 ? words.nothingElse : words.noSuchPlace(name),
          );
        const stop = refTo(old);
        const ask = choiceOf(
          draft,
          words.insteadOf(nameIn(old.place, language)),
          places,
          (chosen) => [{ type: "swap", stop, name: chosen }],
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
        if (edit.when && Object.keys(edit.when).length > 0) return put(draft, place, { ...slotOf(stop), ...edit.when });
        const time = formatTime(item.start);
        hold(draft, place, { day: stop.day, time });
        return note(
          draft,
          wordsOf(draft).pinned(nameIn(place, draft.language), dotted(dayLabel(draft, stop.day), time)),
        );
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

    hotel(draft, { name = wordsOf(draft).yourHotel, booked, at }) {
      const words = wordsOf(draft);
      if (datesOf(draft).days === 1) return note(draft, words.noHotel);
      if (at) return stayAt(draft, { type: "hotel", name, booked, at }, at);
      const place = placeCalled(draft.trip, name, placesOf(draft), "stay");
      // A booked hotel is one building, not the district that it is named after.
      const isOnlyNear = place?.tags.includes("area") && booked && !isCalled(place, name);
      if (place)
        return stayAt(
          draft,
          isOnlyNear
            ? { type: "hotel", name, booked, at: { lat: place.lat, lon: place.lon } }
            : { type: "hotel", name: place.name, booked },
          place,
        );
      const areas = [
        ...new Map(
          placesOf(draft)
            .filter(({ tags }) => tags.includes("area"))
            .map((area) => [area.id, area]),
        ).values(),
      ];
      const options = areas.map(({ lat, lon, ...area }) => ({
        label: areaName(nameIn(area, draft.language)),
        edits: [{ type: "hotel" as const, name, booked, at: { lat, lon } }],
      }));
      return options.length > 0
        ? {
            lines: [words.whereIsHotel(name)],
            options: options.filter((one, place) => options.findIndex(({ label }) => label === one.label) === place),
          }
        : note(draft, words.noSuchPlace(name));
    },
  };

/** "Mid-range hotel in Gion" is in Gion. */
const areaName = (name: string) =>
  name.replace(
    /^.*? (?:in|near|at|by|on|around) (?:the )?|(?:附近)?(?:中档|经济型?|豪华|高级|高档|精品|青年|舒适).*$/,
    "",
  ) || name;
