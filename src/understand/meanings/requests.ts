import { Action, filled, GuideTopic } from "../../actions/action.ts";
import { namesAPlace, saysSomething } from "../../actions/details.ts";
import { factsIn } from "../../actions/fact.ts";
import { distinct, without } from "../../fields.ts";
import { formatsIn } from "../files.ts";
import { planLike } from "../fragments.ts";
import { readFrom } from "../mentions.ts";
import { factsOfSelf, factsTakenBack } from "../of-self.ts";
import { read } from "../read.ts";
import type { RequestKind } from "../requests.ts";
import { requestOf, requestsOf } from "../requests.ts";
import { FLIGHT, TRAIN } from "../rules/transport.ts";
import { citySwapOf, liftedIn } from "./trip.ts";
import type { Builder } from "./utterance.ts";
import { ofTrip } from "./utterance.ts";

const kindOfRequest = (action: Action) =>
  action.type === "lookUp" ? action.topic : action.type === "book" ? "tickets" : action.type;

/** Where the rules find this request among several, the others come with it. */
const request =
  (kind: RequestKind): Builder =>
  ({ text, situation, days, covered }) => {
    const isOfTrip = kind !== "plan" && kind !== "event" && situation.trip;
    const near = isOfTrip ? { ...situation, today: readFrom(covered, situation) } : situation;
    const elsewhere = read(text, near).destinations?.some(
      (city) => !situation.trip?.plan.request.destinations.includes(city),
    );
    const context = elsewhere || days.length === 0 ? situation : near;
    const reading = read(text, context);
    const all = requestsOf(text, context, reading);
    return !reading.implied && all.some((action) => kindOfRequest(action) === kind)
      ? all
      : requestOf(kind, text, context, reading);
  };

const plan: Builder = (utterance) => {
  const actions = [request("plan")(utterance) ?? []].flat();
  const [first] = actions;
  const { trip } = utterance.situation;
  if (!trip || !first || !("details" in first)) return actions;
  const { destinations = [], days, startDate } = first.details;
  // Naming the trip's own city, and no more, is no reason to start again.
  const isThisTrip =
    destinations.length > 0 &&
    destinations.every((city) => trip.plan.request.destinations.includes(city)) &&
    !(days && startDate);
  return isThisTrip || (!namesAPlace(first.details) && saysSomething(first.details))
    ? utterance.guess(actions)
    : actions;
};

const onTheTrip =
  (type: "show" | "delete" | "share" | "remind", terms: object = {}): Builder =>
  ({ situation: { trip }, cities, guess }) => {
    const action = Action.parse({ type, trip: trip?.id, ...terms });
    return cities.every(({ isOnTrip }) => isOnTrip) ? action : guess(action);
  };

const DELETES_A_THING =
  /\b(?:delete|remove) (?:the|that|my|our) (?!.*\b(?:trip|plan|itinerary|holiday|vacation|weekend|one|whole|lot|draft)s?\b)/;

const saying =
  (action: Action): Builder =>
  () =>
    action;

export const REQUEST_MEANINGS: Record<string, Builder> = {
  plan,
  "swap-city"(utterance) {
    const { trip, gazetteer } = utterance.situation;
    const town = utterance.cities.findLast(({ isOnTrip }) => !isOnTrip)?.name;
    if (!trip || !town) return undefined;
    return trip.plan.request.destinations.length > 1
      ? ofTrip(citySwapOf)(utterance)
      : planLike(trip, { destinations: [town] }, gazetteer);
  },
  ...Object.fromEntries(
    [...GuideTopic.exclude(["bookahead"]).options, "tickets" as const, "event" as const].map((kind) => [
      kind,
      request(kind),
    ]),
  ),
  book(utterance) {
    const { text, situation, counts } = utterance;
    const { details } = requestOf("tickets", text, situation);
    const { subject } = situation;
    // Without a ticket in sight or in the words, "the second one" is no booking.
    const isOfTickets =
      subject?.type === "book" ||
      subject?.type === "tickets" ||
      details.ticket ||
      /book|ticket|seat|[订买票]/.test(utterance.covered);
    if (!isOfTickets) return undefined;
    if (subject?.type === "book" && !details.ordinal && !details.destinations)
      return filled(subject, { ...without(details, "asks"), adults: details.adults ?? counts.at(-1) });
    return { type: "book", details };
  },
  packed: ({ situation: { trip }, text }) => trip && { type: "packed", trip: trip.id, things: text.slice(0, 200) },
  bookings: saying({ type: "bookings" }),
  unbook: ({ covered }) =>
    without({
      type: "bookings",
      cancel: true,
      ticket: TRAIN.test(covered) ? "train" : FLIGHT.test(covered) ? "flight" : undefined,
    }),

  show: onTheTrip("show"),
  trips: saying({ type: "trips" }),
  delete: (utterance) =>
    DELETES_A_THING.test(utterance.covered) && !utterance.cities[0] ? undefined : onTheTrip("delete")(utterance),
  export: ({ situation: { trip }, covered, days: [day] }) => {
    const formats = formatsIn(covered);
    return (formats.length > 0 ? formats : [undefined]).map((format) =>
      without({ type: "export", trip: trip?.id, format, day }),
    );
  },
  share: onTheTrip("share"),
  unshare: onTheTrip("share", { off: true }),
  remind: onTheTrip("remind", { on: true }),
  unremind: onTheTrip("remind", { on: false }),

  remember({ text, situation }) {
    const facts = factsOfSelf(text, situation);
    return facts.length > 0 ? { type: "remember", facts } : undefined;
  },
  unremember(utterance) {
    const facts = distinct([
      ...factsIn(utterance.reading),
      ...factsIn(liftedIn(utterance)),
      ...factsTakenBack(utterance.text, utterance.situation),
    ]);
    return facts.length > 0 ? { type: "unremember", facts } : undefined;
  },
  memory: saying({ type: "memory" }),
  forget: saying({ type: "forget" }),
  help: saying({ type: "help" }),
  greeting: saying({ type: "remark", kind: "greeting" }),
  thanks: saying({ type: "remark", kind: "thanks" }),
  remark: saying({ type: "remark", kind: "aside" }),
  "off-topic": saying({ type: "remark", kind: "offTopic" }),
};
