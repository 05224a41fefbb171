import type { Action } from "../actions/action.ts";
import { editing } from "../actions/action.ts";
import { type Details, namesAPlace } from "../actions/details.ts";
import type { Edit } from "../actions/edit.ts";
import { distinct, has } from "../fields.ts";
import { isInOtherScript } from "../wording/language-of.ts";
import { fold, hasHan } from "../world/fold.ts";
import { type Classify, shippedClassifier } from "./classifier.ts";
import { isConfirmation } from "./confirmation.ts";
import { asSupposed, isConditional, retracts } from "./denials.ts";
import { continuation, isAQuestion, statesWishes } from "./fragments.ts";
import { afterJoining, forOneAlone, heardOfMember } from "./group/member.ts";
import type { Interpretation } from "./interpretations.ts";
import { clausesOf } from "./interpretations.ts";
import { readFrom } from "./mentions.ts";
import { withNamedGateways } from "./named-gateways.ts";
import { factsOfSelf, factsTakenBack } from "./of-self.ts";
import { outingIn, reportIn } from "./on-the-road.ts";
import { isRemark, ranked } from "./parts.ts";
import { aboutEntries } from "./payment/entries.ts";
import { tellsOfPayment } from "./payment/told.ts";
import { read } from "./read.ts";
import type { Reading } from "./reading.ts";
import { detailsOf } from "./reading.ts";
import { requestOf, requestsOf } from "./requests.ts";
import { takeOwnBed } from "./rules/bookings.ts";
import { normalise } from "./rules/normalise.ts";
import { Scan } from "./rules/scan.ts";
import type { Heard, Situation } from "./situation.ts";
import { ALL_DAY } from "./told/busy.ts";
import { editsTold, hoursKeptFree } from "./told/told.ts";
import { ASKS } from "./told/values.ts";
import { typedAnswer } from "./typed-answer.ts";

/** The chance from which the reader makes a change, answers anything else, or offers a button. */
const SURE = { toChange: 0.62, toAnswer: 0.3, toOffer: 0.03, toOfferBeside: 0.1 };
const MOST_OPTIONS = 3;
const USUAL_DAYS_IN_A_CITY = 2;

/** Some edits begin by asking, so nothing is lost if they were not meant. */
const asksFirst = (edit: Edit) =>
  (edit.type === "city" && !edit.drop && !edit.days && !edit.byDays) ||
  ((edit.type === "hotel" || edit.type === "swap") && !edit.place);

/** Whether being wrong about it would cost the traveller anything. */
const changes = ({ actions }: Interpretation, { trip }: Situation) =>
  actions.some((action) =>
    action.type === "edit"
      ? !action.edits.every(asksFirst)
      : ["undo", "share", "remind", "remember", "unremember", "book"].includes(action.type) ||
        (action.type === "plan" && trip),
  );

const isSure = (one: Interpretation, situation: Situation) =>
  changes(one, situation) ? one.chance >= SURE.toChange && !one.isGuess : one.chance >= SURE.toAnswer;

/** A button does the whole of what it says, so it settles what the edit would go on to ask. */
const whole = (action: Action): Action =>
  action.type === "edit"
    ? {
        ...action,
        edits: action.edits.map((edit) =>
          edit.type === "city" && asksFirst(edit) ? { ...edit, byDays: USUAL_DAYS_IN_A_CITY } : edit,
        ),
      }
    : action;

/** Acts on what it is sure of, and otherwise offers what is likeliest. */
function decide(likely: Interpretation[], situation: Situation): Heard {
  const [top, ...others] = likely;
  const options = (some: Interpretation[], least: number) =>
    distinct(
      some.filter((one) => !isRemark(one) && one.chance >= least).map(({ actions }) => actions.map(whole)),
    ).slice(0, MOST_OPTIONS);
  // Where it is surely a question, the likeliest answer is better than a choice of questions.
  const harmless = likely.reduce((sum, one) => sum + (changes(one, situation) ? 0 : one.chance), 0);
  if (top && (isSure(top, situation) || (top.actions[0]?.type === "ask" && harmless > 0.5))) {
    const isSettled = top.actions.some(({ type }) => type === "edit" || type === "delete") || changes(top, situation);
    const besides = isSettled ? [] : others.filter((one) => isRemark(top) || changes(one, situation));
    return { actions: top.actions, options: options(besides, SURE.toOfferBeside) };
  }
  const offered = options(likely, SURE.toOffer);
  const remark = likely.find((one) => isRemark(one) && one.chance > 0.15);
  if (offered.length > 0 && !(remark && remark === top && options(likely, SURE.toOfferBeside).length === 0))
    return { actions: [], options: offered };
  return { actions: remark?.actions ?? [{ type: "remark", kind: "unclear" }], options: [] };
}

const hasTripTerms = ({ pace, budget, adults, seenBefore }: Details) => Boolean(pace || budget || adults || seenBefore);

/** With no trip there is nothing to spoil, so what the rules find is done unless the message is surely something else. */
function withoutTrip(text: string, reading: Reading, situation: Situation, heard: Heard, top?: Interpretation): Heard {
  const untrue = situation.group ? [] : factsTakenBack(text, situation);
  if (untrue.length > 0) return { actions: [{ type: "unremember", facts: untrue }], options: [] };
  const details = detailsOf(reading);
  const requests = requestsOf(text, situation, reading);
  const facts = situation.group || namesAPlace(details) || requests.length > 0 ? [] : factsOfSelf(text, situation);
  if (facts.length > 0 && /\b(?:i|we|im|remember)\b|我|记住/i.test(text) && !isAQuestion(text))
    return { actions: [{ type: "remember", facts }], options: [] };
  const wishes = reading.intents.length === 0 && (namesAPlace(details) || statesWishes(text, details));
  const ruled = wishes ? [requestOf("plan", text, situation, reading)] : requests;
  if (ruled.length === 0) return heard;
  const isOther =
    top &&
    top.chance > 0.8 &&
    top.actions.every((action) => !("details" in action)) &&
    !(isRemark(top) && (details.days || (namesAPlace(details) && hasTripTerms(details))));
  if (isOther && (!isRemark(top) || reading.implied || wishes))
    return { actions: top.actions, options: isRemark(top) ? [ruled] : [] };
  return { actions: ruled, options: [] };
}

/** A bed that is no hotel. */
const ownBedIn = (text: string): Edit[] =>
  takeOwnBed(new Scan(text)).flatMap((pin) =>
    "name" in pin ? { type: "hotel" as const, place: pin.name, booked: true } : [],
  );

const BOOKINGS: Edit["type"][] = ["hotel", "arrival", "departure", "journey"];
const editsIn = (actions: Action[]) => actions.flatMap((action) => (action.type === "edit" ? action.edits : []));

/**
 * The rules know a booking's dates and cities better than the classifier, which would take busy hours for those of a
 * day's start or end. What they find is done only where the classifier is sure of a booking too, and is otherwise offered.
 */
function withBookings(text: string, situation: Situation, heard: Heard, hear: (text: string) => Heard): Heard {
  const { trip, gazetteer } = situation;
  const isOther = heard.actions.some(({ type }) => ["whatIf", "plan", "book"].includes(type));
  const today = readFrom(fold(text), situation);
  const told = trip && !isOther ? editsTold(text, trip, today, gazetteer, heard.actions.length === 0) : undefined;
  const edits = told?.edits ?? (isOther ? [] : ownBedIn(text));
  const isRide = editsIn(heard.actions).some(({ type }) => BOOKINGS.includes(type) && type !== "hotel");
  // A question about a ride is no ticket for it.
  if (edits.length === 0) return isRide && ASKS.test(fold(text)) ? { actions: [], options: [heard.actions] } : heard;
  const isOnlyBusy = edits.every(({ type }) => type === "wishes");
  // With no hours named, a day that is kept free leaves no doubt about which they are.
  if (
    isOnlyBusy &&
    editsIn(heard.actions).some((edit) => edit.type === "pace" && edit.mostSights === 0) &&
    ALL_DAY.test(fold(text))
  )
    return heard;
  // Another change counts if it is heard both with the booking's words and without them.
  const others = editsIn(heard.actions).filter(
    (edit) => !BOOKINGS.includes(edit.type) && !("wishes" in edit && edit.wishes.budget),
  );
  const besides = told && others.length > 0 ? editsIn(hear(told.rest).actions).filter((edit) => has(others, edit)) : [];
  // The way home leaves from wherever a return to a city has put the end.
  const returns = others.filter((edit) => edit.type === "route" && new Set(edit.cities).size < edit.cities.length);
  const actions = [editing(trip?.id, ...distinct([...returns, ...edits, ...besides]))];
  const isSure =
    told && !told.isGuess && !isOnlyBusy && editsIn(heard.actions).some(({ type }) => BOOKINGS.includes(type));
  return isSure
    ? { actions, options: [] }
    : { actions: [], options: told ? [actions] : [actions, ...heard.options.slice(0, 1)] };
}

const OF_AN_HOUR: Edit["type"][] = ["start", "end", "arrival", "departure"];

/** Hours from one time to another are more likely taken than the day's start or end, or a landing. */
function withTakenHours(text: string, situation: Situation, heard: Heard): Heard {
  const { trip, gazetteer } = situation;
  const isVague = heard.actions.every(
    (action) =>
      action.type === "remark" ||
      (action.type === "edit" && action.edits.every(({ type }) => OF_AN_HOUR.includes(type))),
  );
  const edit = trip && isVague && !heard.place && hoursKeptFree(text, trip, readFrom(fold(text), situation), gazetteer);
  if (!edit || editsIn(heard.options.flat()).some((other) => "wishes" in other && other.wishes.busy)) return heard;
  const others = editsIn(heard.actions).length > 0 ? [heard.actions] : heard.options.slice(0, 1);
  return { actions: [], options: [[editing(trip.id, edit)], ...others] };
}

/** "Lisbon 600 EUR" is a trip and its budget, and "Uffizi 25 EUR" may be what a stop costs. */
function paymentTold(text: string, situation: Situation) {
  const tells = situation.payers && tellsOfPayment(text, situation.payers);
  if (tells !== "unlessPlace") return tells;
  const details = detailsOf(read(text, situation));
  if (namesAPlace(details) || details.days) return undefined;
  const words = fold(text)
    .split(/[^\p{L}]+/u)
    .filter((word) => word.length > 3 || hasHan(word));
  return situation.places.some(({ name }) => words.some((word) => fold(name).includes(word))) ? "may" : "does";
}

/** Reads a message with no model. */
export function understand(text: string, situation: Situation, classify = shippedClassifier()): Heard {
  const rest = afterJoining(text, situation);
  if (rest) {
    const heard = understand(rest, situation, classify);
    const besides = heard.actions.filter(({ type }) => type !== "remark");
    return { ...heard, actions: [{ type: "group", step: "join" }, ...besides] };
  }
  const ofEntries = aboutEntries(text, situation.entries ?? []);
  if (ofEntries.length === 1) return { actions: ofEntries, options: [] };
  if (ofEntries.length > 1) return { actions: [], options: ofEntries.slice(0, MOST_OPTIONS).map((one) => [one]) };
  const tells = paymentTold(text, situation);
  const payment: Action[] = [{ type: "tell", topic: "paid", text }];
  if (tells === "does" || (tells === "ofBooking" && !situation.trip)) return { actions: payment, options: [] };
  const heard = understandAsOfTrips(text, situation, classify);
  if (!tells) return heard;
  // A group that is spending seldom means a wish or a new trip by a sum alone.
  const isOnlySum = (action: Action) =>
    situation.payers?.isSpending &&
    ((action.type === "tell" && action.topic === "wish") || (action.type === "plan" && !namesAPlace(action.details)));
  const isIdle = heard.actions.every((action) => action.type === "remark" || isOnlySum(action));
  const isNews = [...heard.actions, ...(heard.options[0] ?? [])].some(
    ({ type }) => type === "edit" || type === "confirmation",
  );
  if (tells === "ofBooking" && !isNews) return { actions: payment, options: [] };
  if (tells === "may" && !isIdle) return heard;
  const meant = isIdle && heard.actions.some(isOnlySum) ? [heard.actions] : [];
  return {
    ...heard,
    actions: isIdle ? [] : heard.actions,
    options: [payment, ...meant, ...heard.options].slice(0, MOST_OPTIONS),
  };
}

function understandAsOfTrips(text: string, situation: Situation, classify: Classify): Heard {
  const reading = read(text, situation);
  const answered = typedAnswer(text, reading, situation);
  const ofMember = answered ? undefined : heardOfMember(text, reading, situation);
  if (ofMember) return ofMember;

  // Its figures alone would be read, and offered as any change that has figures.
  if (!answered && situation.trip && isInOtherScript(text))
    return { actions: [{ type: "remark", kind: "unclear" }], options: [] };

  const onTheRoad = answered ? undefined : (reportIn(text, situation) ?? outingIn(text, situation));
  if (onTheRoad) return { actions: [onTheRoad], options: [] };

  const clauses = clausesOf(text, situation, classify);
  const plain = fold(normalise(text));
  const interpretations = ranked(clauses, isConfirmation(text)).map((one) => ({
    ...one,
    actions: asSupposed(plain, one.actions),
    isGuess: one.isGuess || retracts(plain) || isConditional(plain),
  }));
  const [top] = interpretations;
  // An aside may hold a date or a city, and is still no answer.
  const isAside = top && isRemark(top) && top.chance > 0.8 && text.length > 30;
  // A sure what-if is about the trip, whatever was looked up just before.
  const isWhatIf = top?.actions[0]?.type === "whatIf" && top.chance > 0.8;
  const continued = () => (isWhatIf ? [] : [continuation(text, reading, situation) ?? []].flat());
  const followsOn = isAside ? undefined : (answered ?? continued());
  if (followsOn?.length) return { actions: followsOn, options: [] };
  const heard = decide(interpretations, situation);
  if (!situation.trip) return withoutTrip(text, reading, situation, heard, top);
  const hear = (rest: string) => decide(ranked(clausesOf(rest, situation, classify), false), situation);
  const booked = { ...withBookings(text, situation, heard, hear), place: clauses.place };
  return forOneAlone(text, situation, withTakenHours(text, situation, withNamedGateways(text, situation, booked)));
}
