import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { recentMessages } from "../../conversation/dialogue.ts";
import { errandsIn } from "../../conversation/dispatch.ts";
import type { Feature, Message } from "../../conversation/feature.ts";
import type { Talk } from "../../conversation/talk.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import type { Sources } from "../../sources/sources.ts";
import { documentKind } from "../../store/document.ts";
import { distanceKm } from "../../trip/geo.ts";
import { Place } from "../../trip/place.ts";
import { Trip } from "../../trip/trip.ts";
import { Question, type Revision } from "../../understand/changes/edit.ts";
import type { Setting } from "../../understand/changes/phrase.ts";
import { readChange, readFragment } from "../../understand/changes/read-change.ts";
import { changeWords } from "../../wording/changes.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import { withWaitingChanges } from "../planning/work.ts";
import { pressedTrip } from "../trips/store.ts";
import { tripAction } from "../trips/views.ts";
import { namesIn, needsPlaces, placeCalled, placesFor } from "./candidates.ts";
import { dayMenu, tripMenu } from "./menus.ts";
import { CHOICE, createReviser, Errand, focusOf, forgetFocus, present } from "./revise.ts";
import { dayTripCalled, isCalled, namesOf, stopsMeant, stopsOf } from "./stops.ts";

const MOST_LOCATED = 3;
/** A shared location further than this from every city of the trip is not its hotel. */
const HOTEL_WITHIN_KM = 50;

/** What "and day 3?" asks again, so long as the message that asked it is the person's last. */
const lastQuestions = documentKind({
  name: "plan-question",
  scope: "conversation",
  version: 1,
  schema: z.object({ question: Question, text: z.string() }),
  keepSeconds: 24 * 3600,
});

/** A person's revisions that wait for places to be found, so that their next one does not overtake them. */
const waitingErrands = documentKind({
  name: "waiting-errands",
  scope: "conversation",
  version: 1,
  schema: z.array(Errand),
  keepSeconds: 600,
});

interface ChangeDependencies {
  gazetteer: Gazetteer;
  sources: Pick<Sources, "places" | "locate">;
}

const destinationsOf = ({ cities, plan }: Trip) =>
  cities.filter(({ name }) => plan.request.destinations.includes(name));

function settingOf(trip: Trip, today: string, gazetteer: Gazetteer): Setting {
  const { startDate, days, destinations } = { ...trip.plan.request, ...trip.asked };
  const names = stopsOf(trip).flatMap(({ place }) => namesOf(place));
  return {
    today,
    gazetteer,
    startDate: startDate ?? today,
    days: days ?? 1,
    cities: destinations ?? [],
    names,
    hasDeparture: trip.asked.pins?.some(({ type }) => type === "departure"),
  };
}

/** "How much is a ticket to Lyon?" has the form of a question about the plan, and is for another to answer. */
function isOfPlan({ about, stop }: Question, trip: Trip, { text, reading }: Message): boolean {
  const name = stop?.name;
  if (!name || stopsMeant(trip, { name }).length > 0 || dayTripCalled(trip, name)) return true;
  const isOmitted = trip.plan.omitted.some(({ wish, names }) => "name" in wish && isCalled({ ...wish, names }, name));
  const isOnTheWay = trip.cities.some((city) => isCalled(city, name)) || /^(?:home|back)$/.test(name);
  const isErrand = !reading.implied && errandsIn(reading).length > 0;
  if (!isErrand && (about === "place" || (about === "way" && /\b(?:to|far)\b|[远去走]/i.test(text)))) return true;
  return (
    isOmitted || about === "hours" || about === "whyNot" || (isOnTheWay && (about === "way" || about === "length"))
  );
}

/** "Sintra?" on a trip to Lisbon asks about the day trip, and for no new plan. */
function outingAskedOf(trip: Trip, text: string): Question | undefined {
  const name = text.replace(/^(?:what about|how about|and) |^那|呢?[?？]*$/gi, "");
  return dayTripCalled(trip, name) && { about: "when", stop: { name } };
}

/** Changes to a trip and questions about it, by sentence and by button. */
export function createChanges(talk: Talk, { gazetteer, sources }: ChangeDependencies): Feature {
  const revise = createReviser(talk, gazetteer);
  const latest = async (turn: Turn, tripId: string) => {
    const trip = await pressedTrip(turn, tripId);
    return trip && withWaitingChanges(turn, trip);
  };

  const findPlaces = task({
    name: "find-places",
    input: z.object({ errand: Errand, trip: Trip, focus: z.string().optional() }),
    output: z.array(Place),
    async run({ errand, trip, focus }, { signal }) {
      const cities = destinationsOf(trip);
      const listed = (await Promise.all(cities.map((city) => sources.places(city, signal)))).flatMap(
        ({ value }) => value,
      );
      const missing = namesIn(errand, trip).filter(
        ({ name, kind }) =>
          !placeCalled(trip, name, listed, kind) && placesOfKind(name, listed).length === 0 && !gazetteer.find(name),
      );
      const located = await Promise.all(
        missing.slice(0, MOST_LOCATED).map(async ({ name, kind }) => {
          const place = (await Promise.all(cities.map((city) => sources.locate(name, city, signal)))).find(Boolean);
          return place ? [{ ...place, kind: kind ?? place.kind, aliases: [...(place.aliases ?? []), name] }] : [];
        }),
      );
      return placesFor(errand, trip, [...listed, ...located.flat()], focus);
    },
    async done(turn, places, { errand }) {
      const trip = await latest(turn, errand.tripId);
      if (trip) await revise(turn, trip, errand, places);
      await goOn(turn);
    },
    async failed(turn) {
      turn.reply(textCard(changeWords[turn.language].lookUpFailed));
      await goOn(turn);
    },
  });

  async function goOn(turn: Turn): Promise<void> {
    const waiting = (await turn.load(waitingErrands, turn.user.id)) ?? [];
    turn.remove(waitingErrands, turn.user.id);
    for (const errand of waiting) await resume(turn, errand);
  }

  async function resume(turn: Turn, errand: Errand): Promise<void> {
    const trip = await latest(turn, errand.tripId);
    if (trip) await handle(turn, trip, errand);
  }

  async function handle(turn: Turn, trip: Trip, revision: Revision): Promise<void> {
    const errand = { ...revision, tripId: trip.id };
    const waiting = await turn.load(waitingErrands, turn.user.id);
    if (waiting) return turn.save(waitingErrands, [...waiting, errand], turn.user.id);
    if (!needsPlaces(revision, trip)) return revise(turn, trip, revision);
    turn.save(waitingErrands, [], turn.user.id);
    turn.start(findPlaces, { errand, trip, focus: (await focusOf(turn))?.id });
  }

  return {
    tasks: [findPlaces],
    actions: [
      tripAction("change", "public", (turn, trip, [day]) => {
        const isDay = trip.plan.days[Number(day) - 1] !== undefined;
        forgetFocus(turn);
        return present(turn, trip, isDay ? dayMenu(trip, Number(day), turn.language) : tripMenu(trip, turn.language));
      }),
    ],
    choices: { [CHOICE]: (turn, value) => resume(turn, Errand.parse(JSON.parse(value))) },
    tripButtons: (trip, { language }) => [
      { label: changeWords[language].changeButton, action: "change", args: [trip.id] },
    ],
    dayButtons: (trip, day, { language }) => [
      { label: changeWords[language].changeDayButton, action: "change", args: [trip.id, String(day)] },
    ],

    async claim(turn, message, trip) {
      const { text, today, reading } = message;
      // "Somewhere warm in March" looks for another trip, and moves no dates of this one.
      if (reading.seeking && reading.asks === "destination") return false;
      const setting = settingOf(trip, today, gazetteer);
      const last = await turn.load(lastQuestions, turn.user.id);
      const follows = last && last.text === (await recentMessages(turn)).at(-2);
      const again = (follows && readFragment(text, last.question, setting)) || outingAskedOf(trip, text);
      const read = again ? { edits: [], questions: [again], unread: [], lookUps: [] } : readChange(text, setting);
      const questions = read?.questions.filter((question) => isOfPlan(question, trip, message)) ?? [];
      const isOthers = read && read.questions.length > 0 && read.edits.length + questions.length === 0;
      if (!read || isOthers) return false;
      const question = questions.at(-1);
      if (question)
        turn.save(lastQuestions, { question, text: (await recentMessages(turn)).at(-1) ?? "" }, turn.user.id);
      await handle(turn, trip, { edits: read.edits, questions, unread: read.unread });
      for (const { text, intent } of read.lookUps) await talk.hear(turn, text, intent);
      return true;
    },

    async locate(turn, { lat, lon, name }, trip) {
      const at = { lat, lon };
      if (trip.plan.days.length < 2 || destinationsOf(trip).every((city) => distanceKm(city, at) > HOTEL_WITHIN_KM))
        return false;
      const { isThisYourHotel, option } = changeWords[turn.language];
      const edits = [{ type: "hotel" as const, name: name?.slice(0, 100) || undefined, booked: true, at }];
      await present(turn, trip, { lines: [isThisYourHotel], options: [{ label: option.myHotel, edits }] });
      return true;
    },

    async forget(turn) {
      turn.remove(lastQuestions, turn.user.id);
      turn.remove(waitingErrands, turn.user.id);
      forgetFocus(turn);
      return [];
    },
  };
}
