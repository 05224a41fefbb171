import type { Call, SpecialistFor } from "../../src/specialists/contract.ts";
import type { Flights } from "../../src/specialists/events.ts";
import type { findTickets, Shortlist } from "../../src/specialists/tickets.ts";
import type { EventBrief } from "./gather.ts";

/** The fares are for one person: sellers do not quote for a hundred. */
export async function findFlights(
  tickets: SpecialistFor<typeof findTickets>,
  { from, to, arrive, leave }: EventBrief,
  call: Call,
): Promise<Flights> {
  const search = { kind: "flight" as const, from: from.name, to: to.name, date: arrive, returnDate: leave };
  const answer = await tickets.run(search, { ...call, progress() {} });
  const searchUrl = answer.status === "needs_input" ? undefined : answer.searchUrl;
  if (answer.status !== "ok") {
    // The first line only repeats the search.
    return { offers: [], bothWays: false, notes: answer.message.split("\n").slice(1), searchUrl, credits: [] };
  }

  const best = (way: Shortlist["way"]) => {
    const { offers = [], recommended } = answer.lists.find((list) => list.way === way) ?? {};
    const real = offers.filter(({ sample }) => !sample);
    return real.find(({ id }) => id === recommended?.offerId) ?? real[0] ?? [];
  };
  const returns = [best("both")].flat();
  const offers = returns.length > 0 ? returns : [best("out"), best("back")].flat();
  const credits = offers.length > 0 ? answer.credits : [];
  return { offers, bothWays: returns.length > 0 || offers.length === 2, notes: answer.notes, searchUrl, credits };
}
