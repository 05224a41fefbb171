import type { Feature } from "../../conversation/feature.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { SpecialistFor } from "../../specialists/contract.ts";
import type { orderTickets } from "../../specialists/orders.ts";
import type { findTickets } from "../../specialists/tickets.ts";
import { createBooking } from "./booking.ts";
import { createPins } from "./pins.ts";
import { createSearching } from "./searching.ts";

/** The chat knows the two specialists by their contracts alone, so either may be a remote agent. */
export function ticketFeatures(
  talk: Talk,
  { tickets, orders }: { tickets: SpecialistFor<typeof findTickets>; orders: SpecialistFor<typeof orderTickets> },
): Feature[] {
  const pins = createPins(talk);
  const booking = createBooking(talk, orders, pins);
  return [createSearching(talk, tickets, booking, pins), booking.feature, { tasks: pins.tasks }];
}
