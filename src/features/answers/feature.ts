import type { ActionOf, PlanTopic } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import { wordsOf } from "../../actions/edits/draft.ts";
import { isCalled, stopLabel, stopsAt, stopsWithId } from "../../actions/stop.ts";
import { textCard } from "../../chat/card.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Sources } from "../../sources/sources.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatDate } from "../../wording/format.ts";
import { settingsOf } from "../personal/settings.ts";
import { latestVersion } from "../trips/earlier-versions.ts";
import { placesAtHand } from "../trips/places.ts";
import { onTrip } from "../trips/store.ts";
import { aboutTrip } from "./about-trip.ts";
import type { Asking, PlanFacts } from "./asking.ts";
import { placeMeant, said } from "./asking.ts";
import { aboutPlace } from "./from-plan.ts";

const OF_ONE_PLACE: PlanTopic[] = ["hours", "way", "length", "when", "whyNot", "cost", "booking", "place"];
const MOST_STOPS_OFFERED = 20;

function answer(asking: Asking, question: ActionOf<"ask">): PlanFacts | undefined {
  const { trip } = asking;
  const { about, place: called } = question;
  const city = trip.cities.find((one) => called && isCalled(one, called));
  if (!called || city || !OF_ONE_PLACE.includes(about)) return aboutTrip(asking, question, city);
  const place = placeMeant(asking, called);
  return place
    ? aboutPlace(asking, question, place, stopsWithId(trip, place.id)[0])
    : said(wordsOf(asking).unknownPlace(called));
}

/** Questions that the plan, and what Caravan holds of its cities, can answer. */
export function createAnswers(sources: Pick<Sources, "places">): Feature {
  async function ask(turn: Turn, trip: Trip, asked: ActionOf<"ask">): Promise<void> {
    const { language, now } = turn;
    const action = { ...asked, trip: trip.id };
    const { days, request } = trip.plan;
    const words = changeWords[language];
    if (action.day !== undefined && !days[action.day - 1] && action.about !== "hours") {
      return turn.reply(textCard(words.noSuchDay(formatDate(request.startDate, language), days.length)));
    }
    await noteDialogue(turn, { last: { action, trip: trip.id, version: trip.version } });
    const known = action.place ? await placesAtHand(sources, trip) : [];
    const before = action.about === "lastChange" ? (await latestVersion(turn, trip.id))?.plan : undefined;
    const found = answer({ trip, known, language, now, before, units: (await settingsOf(turn)).units }, action);
    const choices = found
      ? found.options.map(({ label, edits }) => ({ label, actions: [editing(trip.id, ...edits)] }))
      : stopsAt(trip, { day: action.day })
          .slice(0, MOST_STOPS_OFFERED)
          .map((stop) => ({ label: stopLabel(stop, language), actions: [{ ...action, place: stop.place.id }] }));
    await offer(turn, { card: textCard(...(found?.lines ?? [words.whichStop])), choices });
  }

  return { actions: { ask: onTrip(ask) } };
}
