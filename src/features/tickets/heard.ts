import { TicketKind } from "../../specialists/tickets.ts";
import type { Reading } from "../../understand/reading.ts";

export const ASKS_FOR_BOOKINGS =
  /^(?:show(?: me)? |list |cancel )?my (?:bookings?|tickets?|orders?)$|^(?:查看|取消)?我的(?:订单|预订|票)$|^取消(?:订单|预订)$|^退票$/i;

export const kindIn = ({ ticket, intents }: Reading) =>
  ticket ?? TicketKind.options.find((kind) => intents.includes(kind));

export const peopleIn = ({ adults, children }: Reading) =>
  adults || children ? (adults ?? 1) + (children ?? 0) : undefined;

/** "Rome to Florence" reads as two destinations. */
export function routeIn({ origin, destinations: [first, second] = [] }: Reading) {
  return origin || !second ? { from: origin, to: first } : { from: first, to: second };
}
