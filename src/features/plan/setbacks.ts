import type { Action } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import type { Fact } from "../../actions/fact.ts";
import { factsIn, isNeed, keyOfFact, withoutFacts } from "../../actions/fact.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { has, without } from "../../fields.ts";
import type { PlanAnswer } from "../../specialists/plan-trip.ts";
import type { Conflict } from "../../trip/brief.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import { tripWords } from "../../wording/trips.ts";
import type { PlanningContext } from "./context.ts";
import { offerAgain, remedyFor } from "./job.ts";
import type { NewTripJob } from "./new-trip.ts";

const NEAREST_SHOWN = 3;

function remedied({ order, details, recalled: before }: NewTripJob, conflict: Conflict): Action | undefined {
  const request = remedyFor(order.request, conflict);
  if (!request) return undefined;
  const recalled = factsIn(request).filter((fact) => has(before, fact));
  return { type: "plan", details: { ...withoutFacts(request, recalled), unread: details.unread }, recalled };
}

/** What is asked now outranks what is remembered. Journeys from home weigh on every wish; a need is never dropped unasked. */
const unclashing = (facts: Fact[], { clashes }: Conflict): Fact[] =>
  facts.filter((fact) => fact.kind !== "home" && (isNeed(fact) || !clashes.some(({ key }) => key === keyOfFact(fact))));

export function offerKnownCities(
  context: PlanningContext,
  turn: Turn,
  details: Details,
  { city, message }: { city: string; message: string },
) {
  const lost = context.gazetteer.find(city);
  const others = (details.destinations ?? []).filter(
    (name) => name !== city && (!lost || context.gazetteer.find(name)?.name !== lost.name),
  );
  const nearest = (lost ? context.sources.atlasCities() : [])
    .filter(({ name }) => name !== lost?.name && !others.includes(name))
    .toSorted((a, b) => (lost ? distanceKm(a, lost) - distanceKm(b, lost) : 0))
    .slice(0, NEAREST_SHOWN);
  const words = tripWords[turn.language];
  const answers = [
    // A source that was slow may answer next time.
    ...(lost && !context.isOffline() ? [{ label: words.retry, says: { destinations: details.destinations } }] : []),
    ...(others.length > 0 ? [{ label: words.leaveItOut, says: { destinations: others } }] : []),
    ...nearest.map((known) => ({
      label: nameIn(known, turn.language),
      says: { destinations: [...others, known.name] },
    })),
  ];
  const rest = without({ ...details, destinations: others.length > 0 ? others : undefined }, "cityDays");
  const lines = [...message.split("\n"), ...(nearest.length > 0 ? [words.nearestKnown] : [])];
  return pose(turn, { type: "plan", details: rest }, { about: "destination", lines, answers });
}

/** Says why there is no plan, and offers the way on. Without an answer, the task itself failed. */
export async function explainSetback(
  context: PlanningContext,
  turn: Turn,
  job: NewTripJob,
  answer: Exclude<PlanAnswer, { status: "ok" }> | undefined,
): Promise<void> {
  const words = tripWords[turn.language];
  const { details, recalled } = job;
  if (!answer) return offerAgain(turn, [words.planFailed], words.retry, { type: "plan", details, recalled });
  const lines = answer.message.split("\n");
  if (answer.status === "infeasible") {
    const kept = unclashing(recalled, answer.conflict);
    if (kept.length < recalled.length) return turn.submit({ type: "plan", details, recalled: kept });
    return offerAgain(turn, lines, words.applyRemedy, remedied(job, answer.conflict));
  }
  if (answer.status === "error") return offerAgain(turn, lines, words.retry, undefined);
  if (answer.status === "no_data") return offerKnownCities(context, turn, details, answer);
  const isOfOrigin = answer.asks === "origin";
  const answers = isOfOrigin ? [{ label: words.noJourney, says: {} }] : [];
  const action = { type: "plan" as const, details: isOfOrigin ? without(details, "origin") : details };
  await pose(turn, action, { about: answer.asks, lines, answers });
}
