import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { without } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { offer } from "../../conversation/offers.ts";
import { pose } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { PlanAnswer } from "../../specialists/plan-trip.ts";
import type { Conflict } from "../../trip/brief.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import { Request } from "../../trip/request.ts";
import { Reading } from "../../understand/reading.ts";
import { tripWords } from "../../wording/trips.ts";
import { Fact, factsIn, isAmong, KEY_OF_FACT, withoutFacts } from "../personal/facts.ts";
import { loadTrip, pressedTrip } from "../trips/store.ts";
import { replan } from "./change.ts";
import type { PlanJob } from "./launch.ts";
import { planReading } from "./start.ts";

export const AGAIN = "plan-again";
const NEAREST_SHOWN = 3;

/** What a Retry, or a remedy, would ask for. */
const Again = z.union([
  z.object({ tripId: z.string(), base: Request, request: Request }),
  z.object({ reading: Reading, recalled: z.array(Fact) }),
]);
type Again = z.infer<typeof Again>;

export async function planAgain(desk: Desk, turn: Turn, value: string): Promise<void> {
  const again = Again.parse(JSON.parse(value));
  if ("reading" in again) return planReading(desk, turn, again.reading, again.recalled);
  const trip = await pressedTrip(turn, again.tripId);
  if (trip) await replan(desk, turn, { ...trip, asked: again.base }, again.request);
}

const offerAgain = (turn: Turn, lines: string[], label: string, again: Again | undefined) =>
  offer(turn, {
    name: AGAIN,
    card: textCard(...lines),
    choices: again ? [{ label, value: JSON.stringify(again) }] : [],
    // A change that waited its turn may be another member's.
    standing: turn.conversation.isGroup,
  });

/** A remedy has every gap filled. Where it only raises the budget, what was assumed can stay an assumption. */
function eased(asked: Request, { remedy, clashes }: Conflict): Request | undefined {
  const amount = remedy?.budget?.amount;
  const onlyRaises = clashes.every(({ key }) => key === "budget") && amount && amount !== asked.budget?.amount;
  return onlyRaises && asked.budget ? { ...asked, budget: { ...asked.budget, amount } } : remedy;
}

async function remedied({ purpose, order }: PlanJob, conflict: Conflict, turn: Turn): Promise<Again | undefined> {
  if (purpose.type === "change") {
    const trip = await loadTrip(turn, purpose.change.tripId);
    const request = eased(purpose.heldStart ? without(order.request, "startDate") : order.request, conflict);
    return trip && request && { tripId: trip.id, base: trip.asked, request };
  }
  const request = eased(order.request, conflict);
  if (!request) return undefined;
  const recalled = factsIn(request).filter((fact) => isAmong(purpose.recalled, fact));
  return {
    reading: { ...withoutFacts(request, recalled), intents: ["plan"], unread: purpose.reading.unread },
    recalled,
  };
}

/** What is asked now outranks what is remembered, so a clash is first tried without the facts that are part of it. */
async function triesWithLessMemory(desk: Desk, turn: Turn, { purpose }: PlanJob, { clashes }: Conflict) {
  if (purpose.type !== "new") return false;
  // Journeys from home weigh on every other wish. A diet or access need is never dropped unasked.
  const gives = (kind: keyof typeof KEY_OF_FACT) =>
    kind === "home" || (kind !== "diet" && kind !== "access" && clashes.some(({ key }) => key === KEY_OF_FACT[kind]));
  const kept = purpose.recalled.filter(({ kind }) => !gives(kind));
  if (kept.length === purpose.recalled.length) return false;
  await planReading(desk, turn, purpose.reading, kept);
  return true;
}

export function offerKnownCities(
  desk: Desk,
  turn: Turn,
  reading: Reading,
  { city, message }: { city: string; message: string },
) {
  const lost = desk.gazetteer.find(city);
  const others = (reading.destinations ?? []).filter(
    (name) => name !== city && (!lost || desk.gazetteer.find(name)?.name !== lost.name),
  );
  const nearest = (lost ? desk.sources.atlasCities() : [])
    .filter(({ name }) => name !== lost?.name && !others.includes(name))
    .toSorted((a, b) => (lost ? distanceKm(a, lost) - distanceKm(b, lost) : 0))
    .slice(0, NEAREST_SHOWN);
  const words = tripWords[turn.language];
  const answers = [
    // A source that was slow may answer next time.
    ...(lost && !desk.isOffline() ? [{ label: words.retry, says: { destinations: reading.destinations } }] : []),
    ...(others.length > 0 ? [{ label: words.leaveItOut, says: { destinations: others } }] : []),
    ...nearest.map((known) => ({
      label: nameIn(known, turn.language),
      says: { destinations: [...others, known.name] },
    })),
  ];
  const rest = without({ ...reading, destinations: others.length > 0 ? others : undefined }, "cityDays");
  const lines = [...message.split("\n"), ...(nearest.length > 0 ? [words.nearestKnown] : [])];
  return pose(turn, { reading: rest }, { key: "destination", lines, answers });
}

/** Says why there is no plan, and offers the way on. Without an answer, the task itself failed. */
export async function explainSetback(
  desk: Desk,
  turn: Turn,
  job: PlanJob,
  answer: Exclude<PlanAnswer, { status: "ok" }> | undefined,
): Promise<void> {
  const words = tripWords[turn.language];
  const { purpose } = job;
  const asked = purpose.type === "new" ? { reading: purpose.reading, recalled: purpose.recalled } : purpose.change;
  const kept = purpose.type === "new" ? [] : [words.tripUnchanged];
  if (!answer) return offerAgain(turn, [words.planFailed, ...kept], words.retry, asked);

  const lines = [...answer.message.split("\n"), ...kept];
  if (answer.status === "infeasible") {
    if (await triesWithLessMemory(desk, turn, job, answer.conflict)) return;
    return offerAgain(turn, lines, words.applyRemedy, await remedied(job, answer.conflict, turn));
  }
  if (purpose.type === "change" || answer.status === "error") return turn.reply(textCard(...lines));
  if (answer.status === "no_data") return offerKnownCities(desk, turn, purpose.reading, answer);
  const reading = answer.asks === "origin" ? without(purpose.reading, "origin") : purpose.reading;
  const answers = answer.asks === "origin" ? [{ label: words.noJourney, says: {} }] : [];
  await pose(turn, { reading }, { key: answer.asks, lines, answers });
}
