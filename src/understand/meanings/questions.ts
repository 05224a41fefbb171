import type { PlanTopic } from "../../actions/action.ts";
import { hotelsOf } from "../../actions/stop.ts";
import { stated, without } from "../../fields.ts";
import { requestOf } from "../requests.ts";
import { currencyIn } from "../values.ts";
import type { Builder } from "./utterance.ts";
import { daysOf, placeSpokenOf, unlistedName } from "./utterance.ts";

const NOW = /\b(?:right now|now|still|at the moment|currently)\b|现在|这会儿?|还(?=开)/;
const THE_WHOLE =
  /\b(?:trip|total|all|altogether|overall|everything|whole|each|per person|anything|what needs)\b|一共|总共|总|整个|全程|这一?趟|人均|哪些|什么要/;

/** A question that may be about a place. With `mayBeWhole`, "it" is a stop only where nothing speaks of the trip. */
const ofPlace =
  (about: PlanTopic, mayBeWhole = false): Builder =>
  (utterance) => {
    const { situation, places, cities, covered, days } = utterance;
    const { trip } = situation;
    if (!trip || cities.some(({ isOnTrip }) => !isOnTrip && about !== "way" && about !== "whyNot")) return undefined;
    const isWhole =
      mayBeWhole &&
      places.length === 0 &&
      (THE_WHOLE.test(covered) || (days.length > 0 && !utterance.part && !utterance.nth));
    const isReversed = about === "way" && /[§¶].* from (?:the )?[§¶]/.test(covered);
    const [first, second] = places.map((one) => one.places[0]?.id);
    const [from, goal] = about === "way" && second ? (isReversed ? [second, first] : [first, second]) : [];
    const hotel =
      about === "way" && first && /\b(?:from|far is) (?:the|our|my) hotel\b|从?酒店[到去离]|离酒店/.test(covered)
        ? hotelsOf(trip)[0]?.place.id
        : undefined;
    const found = isWhole
      ? undefined
      : (goal ??
        first ??
        (cities[0] && days.length === 0 ? cities.at(-1)?.name : undefined) ??
        placeSpokenOf({ ...utterance, guess: (value) => value }, trip)?.id ??
        (mayBeWhole ? undefined : unlistedName(utterance)));
    const currency = about === "cost" ? currencyIn(covered) : undefined;
    return without({
      type: "ask",
      trip: trip.id,
      about,
      place: found,
      from: from ?? hotel,
      day: days[0],
      currency,
      now: (about === "hours" && NOW.test(covered)) || undefined,
    });
  };

const ofTheTrip =
  (about: PlanTopic): Builder =>
  ({ situation: { trip }, days: [day], part, cities }) =>
    trip && cities.every(({ isOnTrip }) => isOnTrip || about === "journeys")
      ? without({ type: "ask", trip: trip.id, about, day, part })
      : undefined;

/** The guide's card on food has the customs of any city. */
const ofCustoms =
  (about: PlanTopic): Builder =>
  (utterance) =>
    ofTheTrip(about)({ ...utterance, days: [] }) ?? {
      type: "lookUp",
      topic: "food",
      details: stated({ destinations: utterance.reading.destinations, region: utterance.reading.region }),
    };

export const QUESTION_MEANINGS: Record<string, Builder> = {
  "ask-hours": ofPlace("hours"),
  "ask-way": ofPlace("way"),
  "ask-length": ofPlace("length", true),
  "ask-when": ofPlace("when"),
  "ask-why-not": ofPlace("whyNot"),
  "ask-cost": ofPlace("cost", true),
  "ask-booking": (utterance) =>
    utterance.places.length === 0 &&
    /\b(?:what|which|anything)\b.*\b(?:ahead|advance)\b|提前.*(?:什么|哪些)|(?:什么|哪些).*提前/.test(utterance.covered)
      ? requestOf("bookahead", utterance.text, utterance.situation)
      : ofPlace("booking", true)(utterance),
  "ask-place": ofPlace("place"),
  "ask-journeys": ofTheTrip("journeys"),
  "ask-sleep": ofTheTrip("sleep"),
  "ask-eat": ofTheTrip("eat"),
  "ask-walking": ofTheTrip("walking"),
  "ask-tipping": ofCustoms("tipping"),
  "ask-safety": ofCustoms("safety"),
  "ask-dress": ofCustoms("dress"),
  "ask-savings": ({ situation: { trip } }) => trip && { type: "savings", trip: trip.id },
  "ask-day": (utterance) => {
    const { trip } = utterance.situation;
    return trip && { type: "show", trip: trip.id, day: daysOf(utterance)[0] };
  },
  "ask-other": (utterance) =>
    (utterance.places[0] && ofPlace("place")(utterance)) ?? { type: "remark", kind: "question" },
};
