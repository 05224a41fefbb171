import { z } from "zod";
import { Currency } from "../../trip/money.ts";
import { SourceError } from "../http/source-error.ts";
import type { ToolReply } from "../mcp/call.ts";

/** What the airport's clock shows. The older shape may add a `Z` that does not belong there. */
const WallClock = z
  .string()
  .transform((text) => text.slice(0, 16))
  .pipe(z.iso.datetime({ local: true, precision: -1 }));

const Direction = z
  .object({
    from: z.string(),
    to: z.string(),
    departureTime: WallClock,
    arrivalTime: WallClock,
    stops: z.int().nullish(),
    segments: z.array(z.object({ flightNumber: z.string().nullish() })).default([]),
  })
  .transform(({ from, to, departureTime, arrivalTime, stops, segments }) => ({
    from,
    to,
    leaves: departureTime,
    arrives: arrivalTime,
    changes: stops ?? Math.max(0, segments.length - 1),
    numbers: segments.flatMap(({ flightNumber }) => flightNumber ?? []),
  }));
export type Direction = z.infer<typeof Direction>;

const Itinerary = z.object({
  price: z.number().positive(),
  bookingUrl: z.string().nullish(),
  outbound: Direction,
  inbound: Direction.nullish(),
});

const Current = z.object({
  currency: Currency.nullish(),
  itineraries: z.array(Itinerary),
});

const OlderDirection = z.object({
  flyFrom: z.string().optional(),
  flyTo: z.string().optional(),
  departure: z.object({ local: WallClock }),
  arrival: z.object({ local: WallClock }),
  layovers: z.array(z.unknown()).nullish(),
});

const Older = z.array(
  OlderDirection.required({ flyFrom: true, flyTo: true }).extend({
    price: z.number().positive(),
    currency: Currency,
    deepLink: z.string().nullish(),
    return: OlderDirection.nullish(),
  }),
);

const directionOf = (older: z.infer<typeof OlderDirection>, from: string, to: string): Direction => ({
  from: older.flyFrom ?? from,
  to: older.flyTo ?? to,
  leaves: older.departure.local,
  arrives: older.arrival.local,
  changes: older.layovers?.length ?? 0,
  numbers: [],
});

/** Kiwi changed its reply in 2026, and either shape may come. Prices are for the whole party. */
export function readFlights({ text, structured }: ToolReply, currency: string) {
  const body: unknown = structured ?? JSON.parse(text);
  const refusal = z.object({ error: z.string().min(1) }).safeParse(body);
  if (refusal.success) throw new SourceError("rejected", `Kiwi.com said: ${refusal.data.error}`);
  if (!Array.isArray(body)) {
    const reply = Current.parse(body);
    return reply.itineraries.map((flight) => ({ ...flight, currency: reply.currency ?? currency }));
  }
  return Older.parse(body).map((flight) => ({
    price: flight.price,
    currency: flight.currency,
    bookingUrl: flight.deepLink,
    outbound: directionOf(flight, flight.flyFrom, flight.flyTo),
    inbound: flight.return && directionOf(flight.return, flight.flyTo, flight.flyFrom),
  }));
}
