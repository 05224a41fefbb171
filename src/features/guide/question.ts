import { without } from "../../conversation/continue-reading.ts";
import type { Subject, Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { type GuideQuestion, Traveller } from "../../specialists/guide.ts";
import type { Reading } from "../../understand/reading.ts";
import { withFacts } from "../personal/facts.ts";
import { trustedFacts } from "../personal/memory.ts";

/** What the message says wins over the trip, and that over what is remembered. A group is told nothing remembered. */
export async function travellerOf(talk: Talk, turn: Turn, { trip }: Subject, reading?: Reading): Promise<Traveller> {
  const facts = trip || turn.conversation.isGroup ? [] : await trustedFacts(turn);
  const origin = trip?.plan.request.origin ?? (await talk.homeCity(turn));
  const remembered = Traveller.parse(withFacts({}, facts));
  return without({ ...remembered, origin, ...without(Traveller.parse(reading ?? {})) });
}

export function questionOf({ trip, ...subject }: Subject, reading: Reading, wholeTrip = false): GuideQuestion {
  const { destinations, day, startDate, endDate, days } = reading;
  const namesNothing = !destinations && day === undefined && !startDate;
  if (trip)
    return wholeTrip && namesNothing ? { city: subject.city, plan: trip.plan } : { ...subject, plan: trip.plan };
  // A date alone is one day of weather, but the start of a stay for all else.
  const isOpenEnded = reading.intents[0] !== "weather" && !endDate && !days;
  return { ...subject, days, endDate: isOpenEnded ? undefined : subject.endDate };
}
