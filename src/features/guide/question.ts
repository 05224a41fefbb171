import type { ActionOf } from "../../actions/action.ts";
import type { Details } from "../../actions/details.ts";
import { withFacts } from "../../actions/fact.ts";
import type { Turn } from "../../conversation/turn.ts";
import { without } from "../../fields.ts";
import { type GuideQuestion, Traveller } from "../../specialists/guide.ts";
import { homeCity, trustedFacts } from "../personal/memory.ts";
import type { Subject } from "../trips/subject.ts";

/** What the message says wins over the trip, and that over what is remembered. A group is told nothing remembered. */
export async function travellerOf(turn: Turn, { trip }: Subject, details: Details): Promise<Traveller> {
  const facts = trip || turn.conversation.isGroup ? [] : await trustedFacts(turn);
  const origin = trip?.plan.request.origin ?? (await homeCity(turn));
  const remembered = Traveller.parse(withFacts({}, facts));
  return without({ ...remembered, origin, ...without(Traveller.parse(details)) });
}

export function questionOf(
  { trip, ...subject }: Subject,
  { topic, details }: ActionOf<"lookUp">,
  wholeTrip = false,
): GuideQuestion {
  const { destinations, day, startDate, endDate, days } = details;
  const namesNothing = !destinations && day === undefined && !startDate;
  if (trip)
    return wholeTrip && namesNothing ? { city: subject.city, plan: trip.plan } : { ...subject, plan: trip.plan };
  // A date alone is one day of weather, but the start of a stay for all else.
  const isOpenEnded = topic !== "weather" && !endDate && !days;
  return { ...subject, days, endDate: isOpenEnded ? undefined : subject.endDate };
}
