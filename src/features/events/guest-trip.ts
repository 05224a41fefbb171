import type { EventPlan, Occasion } from "../../specialists/events.ts";
import type { Language } from "../../trip/language.ts";
import type { Request } from "../../trip/request.ts";
import { eventWords } from "../../wording/events.ts";

const EVENING = { time: "18:00", minutes: 270 };
const USUAL_HOURS: Record<Occasion, { time: string; minutes: number }> = {
  wedding: { time: "15:00", minutes: 450 },
  birthday: EVENING,
  party: EVENING,
  offsite: { time: "09:30", minutes: 450 },
};

/** A guest's trip with the event pinned in it, and a note on what that assumes. */
export function guestTrip(plan: EventPlan, language: Language): { visit: Request; note: string } {
  const { occasion, origin, destination, date, arrive, leave, flights, venues, centre, estimate } = plan;
  const words = eventWords[language];
  const [venue] = venues.venues;
  const hours = USUAL_HOURS[occasion];
  const event = {
    type: "stop" as const,
    name: words.occasion[occasion],
    date,
    ...hours,
    at: venue?.at ?? centre,
    // The host pays.
    cost: { minor: 0, currency: estimate.total.currency },
  };
  return {
    visit: { origin: flights && origin, destinations: [destination], startDate: arrive, endDate: leave, pins: [event] },
    note: words.assumed(hours.time, venue?.name),
  };
}
