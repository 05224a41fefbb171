import type { ActionOf } from "../../actions/action.ts";
import { editing } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import { applyEdits } from "../../actions/edits/apply.ts";
import { called, labelOf, type Naming } from "../../actions/label.ts";
import { textCard } from "../../chat/card.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import type { Begun } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { totalChange } from "../../render/cards/change-lines.ts";
import { tripSubtitle, tripTitle } from "../../render/describe.ts";
import { changes, type PlannedStop } from "../../trip/changes.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Plan } from "../../trip/plan.ts";
import { itemsOf } from "../../trip/plan.ts";
import { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { changeWords } from "../../wording/changes.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { formatDuration, formatList } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { tripWords } from "../../wording/trips.ts";
import { pollButton } from "../group/polls.ts";
import type { PlanningContext } from "../plan/context.ts";
import { groundFor, offerEdits } from "./ground.ts";
import { changesNothing, createPricing, inMoneyOf, type Priced, type Supposition } from "./pricing.ts";

const MOST_COMPARED = 4;
const MOST_NAMED = 5;

const minutesOnTheMove = ({ days }: Plan) =>
  itemsOf(days, "journey", "transfer").reduce(
    (sum, { start, end }) => sum + (Date.parse(end) - Date.parse(start)) / 60_000,
    0,
  );

/** The sights that would come and go. */
export function sightLines(before: Plan, after: Plan, language: Language): string[] {
  const { added, dropped } = changes(before, after);
  const line = (icon: string, stops: PlannedStop[]) => {
    const names = stops
      .flatMap(({ place }) => (place.kind === "food" ? [] : place))
      .sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0))
      .map((place) => nameIn(place, language));
    const more = names.length > MOST_NAMED ? [itineraryWords[language].more(names.length - MOST_NAMED)] : [];
    return names.length > 0 ? [`${icon} ${formatList([...names.slice(0, MOST_NAMED), ...more], language)}`] : [];
  };
  return [...line("➕", added), ...line("➖", dropped)];
}

function differences(before: Plan, after: Plan, language: Language): string[] {
  const { whatIf } = changeWords[language];
  const both = (text: (plan: Plan) => string) => [...new Set([before, after].map(text))].join(" → ");
  return [
    `💰 ${totalChange(before, inMoneyOf(before, after), language)[0] ?? whatIf.sameCost}`,
    whatIf.travel(both((plan) => formatDuration(minutesOnTheMove(plan), language))),
    whatIf.sights(both(({ days }) => String(itemsOf(days, "visit").length))),
    ...sightLines(before, after, language),
  ];
}

async function show(turn: Turn, trip: Trip, priced: Priced[]): Promise<void> {
  const { language } = turn;
  const { whatIf } = changeWords[language];
  const { tripUnchanged } = tripWords[language];
  const isAsPlanned = (one: Priced) =>
    "itinerary" in one && JSON.stringify(one.itinerary.plan.days) === JSON.stringify(trip.plan.days);
  const linesOf = (one: Priced) =>
    "refusal" in one
      ? one.refusal.split("\n")
      : isAsPlanned(one)
        ? [whatIf.asPlanned]
        : differences(trip.plan, one.itinerary.plan, language);
  const [only, second] = priced;
  const choices = priced
    .filter((one) => "itinerary" in one && !isAsPlanned(one))
    .map(({ label, edits }) => ({ label: second ? label : whatIf.take, actions: [editing(trip.id, ...edits)] }));
  if (only && !second) {
    const planned = "itinerary" in only ? only.itinerary : undefined;
    const lines = [...(planned ? [tripSubtitle(planned, language)] : []), ...linesOf(only), tripUnchanged];
    return offer(turn, {
      card: { title: planned && whatIf.title(tripTitle(planned, language)), ...textCard(...lines) },
      choices,
    });
  }
  const sections = [...priced.map((one) => ({ heading: one.label, lines: linesOf(one) })), { lines: [tripUnchanged] }];
  const options = priced.flatMap((one) =>
    "itinerary" in one ? { name: one.label, edits: isAsPlanned(one) ? [] : one.edits } : [],
  );
  const buttons = turn.conversation.isGroup && options[1] ? [[await pollButton(turn, trip, options)]] : undefined;
  return offer(turn, { card: { title: whatIf.compared, sections, buttons }, choices });
}

/** Of "this place or that", each option is called by the place that it keeps. */
function optionLabel(edits: Edit[], naming: Naming): string {
  const kept = edits.find((edit) => edit.type === "keep");
  return kept && edits.every((edit) => edit === kept || edit.type === "drop")
    ? called(naming, kept.stop)
    : labelOf([{ type: "edit", edits }], naming);
}

/** Plans some edits, or each of several, without keeping them, and offers to take them. */
export function createWhatIf(context: PlanningContext) {
  const { pricing, price } = createPricing(context, "what-ifs", show);

  async function whatIf(turn: Turn, trip: Trip, asked: ActionOf<"whatIf">): Promise<Begun> {
    const { language } = turn;
    const action = { ...asked, trip: trip.id };
    await noteDialogue(turn, { last: { action, trip: trip.id, version: trip.version } });
    const either = action.either?.length ? action.either.slice(0, MOST_COMPARED) : [[]];
    const ground = await groundFor(context, turn, trip, [...action.edits, ...either.flat()]);
    const naming = { language, gazetteer: context.gazetteer, trip, places: ground.known };
    const supposed: Supposition[] = [];
    for (const own of either) {
      const edits = [...action.edits, ...own];
      const outcome = applyEdits(edits, ground);
      if ("options" in outcome) return offerEdits(turn, { ...action, either: undefined }, outcome);
      const { request, notes } = outcome;
      if (!Request.safeParse(request).success) return turn.reply(textCard(conversationWords[language].tooMuch));
      const isIdle = changesNothing(trip, { request, edits });
      if (isIdle && either.length === 1) return turn.reply(textCard(notes[0] ?? changeWords[language].nothingToChange));
      // What could not be supposed must not be shown as costing the same.
      if (isIdle && notes[0] && !edits.every(({ type }) => type === "keep")) turn.reply(textCard(notes[0]));
      else supposed.push({ label: optionLabel(own, naming), edits, request });
    }
    return supposed.length > 0 ? price(turn, trip, supposed) : undefined;
  }

  return { pricing, whatIf };
}
