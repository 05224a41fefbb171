import type { Clock } from "../../src/clock.ts";
import { LATE, WAIT_MS, within } from "../../src/sources/deadline.ts";
import type { Sources } from "../../src/sources/sources.ts";
import type { Provider, TicketQuery } from "../../src/sources/tickets/provider.ts";
import { isUnplaced } from "../../src/sources/tickets/stations.ts";
import { departuresOf } from "../../src/specialists/ticket-offer.ts";
import { distanceKm } from "../../src/trip/geo.ts";
import type { Departure } from "../../src/trip/journey.ts";
import { modesBetween, partySize, type SettledRequest } from "../../src/trip/request.ts";
import type { Leg, PlanningTeam } from "../planning/team.ts";
import { fits, oneClassEach } from "./fitting.ts";

/** Outside services allow few calls a minute. */
const MOST_LIVE_SEARCHES = 6;
const WORTH_ASKING_KM = { trainsUpTo: 1400, flightsFrom: 450 };

interface Enquiry {
  provider: Provider;
  question: TicketQuery;
}

/** An outside service is asked a day at a time, and the operator's seats for all the days at once. */
function enquiriesFor({ from, to, dates }: Leg, request: SettledRequest, providers: Provider[]): Enquiry[] {
  const km = distanceKm(from, to);
  const usual = {
    train: km < WORTH_ASKING_KM.trainsUpTo,
    flight: km > WORTH_ASKING_KM.flightsFrom || from.landmass !== to.landmass,
  };
  const terms = { from, to, people: partySize(request), currency: request.currency };
  const modes = modesBetween(request, from.name, to.name);
  const kinds = (["train", "flight"] as const).filter((kind) => (modes?.length ? modes.includes(kind) : usual[kind]));
  return providers
    .flatMap((provider) =>
      (provider.live ? dates : dates.slice(0, 1)).flatMap((date) => {
        const untilDate = provider.live ? date : (dates.at(-1) ?? date);
        return kinds.map((kind) => ({ provider, question: { ...terms, kind, date, untilDate } }));
      }),
    )
    .filter(({ provider, question }) => provider.covers(question));
}

/** Legs with the fewest dates come first: the way out and the way home. A leg gets all its live searches or none. */
function withinAllowance(byLeg: Enquiry[][]): Enquiry[] {
  const liveAmong = (enquiries: Enquiry[]) => enquiries.filter(({ provider }) => provider.live).length;
  let allowance = MOST_LIVE_SEARCHES;
  return byLeg
    .toSorted((a, b) => liveAmong(a) - liveAmong(b))
    .flatMap((enquiries) => {
      if (liveAmong(enquiries) > allowance) return enquiries.filter(({ provider }) => !provider.live);
      allowance -= liveAmong(enquiries);
      return enquiries;
    });
}

/** The way to a station that nobody can place is a guess, so a plan takes such a train only if there is no other. */
function placed(departures: Departure[]): Departure[] {
  const known = departures.filter(({ from, to }) => !isUnplaced(from) && !isUnplaced(to));
  return known.length > 0 ? known : departures;
}

/** Gives plans their journeys: the timetable's, and for legs that it lacks, whatever the providers say in time. */
export function createJourneys(
  { sources, clock }: { sources: Sources; clock: Clock },
  providers: Provider[],
): PlanningTeam["journeys"] {
  /** Undefined if the provider failed. A late reply still fills the cache for the next plan. */
  async function consult({ provider, question }: Enquiry, waitMs: number, signal: AbortSignal) {
    const offers = await within(provider.find(question, signal), waitMs).catch(() => undefined);
    signal.throwIfAborted();
    if (!offers || offers === LATE) return offers;
    return placed(oneClassEach(offers.filter((offer) => fits(offer, question, clock()))).flatMap(departuresOf));
  }

  return async (legs, request, { signal }, hurried) => {
    const timetabled = legs.map(({ from, to, dates }) => dates.flatMap((date) => sources.timetable(from, to, date)));
    const today = clock().toISOString().slice(0, 10);
    const lacking = providers.length > 0 ? legs.filter((_, at) => !timetabled[at]?.length) : [];
    const enquiries = withinAllowance(
      lacking.map((leg) =>
        enquiriesFor({ ...leg, dates: leg.dates.filter((date) => date >= today) }, request, providers),
      ),
    );
    const waitMs = hurried ? WAIT_MS.knownCity : WAIT_MS.tickets;
    const replies = await Promise.all(
      enquiries.map(async (enquiry) => ({
        credit: enquiry.provider.credit,
        found: await consult(enquiry, waitMs, signal),
      })),
    );
    const answered = replies.flatMap(({ credit, found }) => (Array.isArray(found) ? [{ credit, found }] : []));
    const silent = new Map(
      replies.flatMap(({ credit, found }) => (Array.isArray(found) ? [] : [[credit.text, found]])),
    );
    return {
      value: [...timetabled.flat(), ...answered.flatMap(({ found }) => found)],
      credits: [...new Set(answered.flatMap(({ credit, found }) => (found.length > 0 ? credit : [])))],
      gaps: [...silent].map(([source, why]) => ({
        subject: "transport",
        source,
        ...(hurried && why === LATE && { pending: true }),
      })),
    };
  };
}
