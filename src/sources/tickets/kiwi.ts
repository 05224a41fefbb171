import { DateTime } from "luxon";
import type { Config } from "../../config.ts";
import type { Offer, Ride } from "../../specialists/tickets.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { money } from "../../trip/money.ts";
import type { Atlas } from "../atlas/load.ts";
import { instant } from "../atlas/timetable.ts";
import type { Mcp } from "../mcp/client.ts";
import { type Direction, readFlights } from "./kiwi-reply.ts";
import { offerId, type Provider, type TicketQuery, webLink } from "./provider.ts";
import { stationOf } from "./stations.ts";

const NAME = "Kiwi.com";
/** Its other tool sends free text to Kiwi. */
const TOOL = "search-flight";
const FRESH_SECONDS = 15 * 60;
const MOST_PASSENGERS = 9;
/** Kiwi finds cities by name, so an airport further away than this belongs to a namesake. */
const FURTHEST_AIRPORT_KM = 200;
const CABINS = { economy: "M", business: "C", first: "F" };

const dayFirst = (date: string) => date.split("-").reverse().join("/");
const cabinOf = ({ seatClass }: TicketQuery) =>
  seatClass === "business" || seatClass === "first" ? seatClass : "economy";

function rideOf(atlas: Atlas, direction: Direction, from: City, to: City): Ride {
  return {
    service: direction.numbers.join(" + ") || undefined,
    fromCity: from.name,
    toCity: to.name,
    from: stationOf(atlas, from, direction.from, NAME),
    to: stationOf(atlas, to, direction.to, NAME),
    start: instant(DateTime.fromISO(direction.leaves, { zone: from.timezone })),
    end: instant(DateTime.fromISO(direction.arrives, { zone: to.timezone })),
    changes: direction.changes,
  };
}

export const kiwi = ({ config, mcp, atlas }: { config: Config; mcp: Mcp; atlas: Atlas }): Provider => ({
  credit: { text: NAME, url: "https://www.kiwi.com/" },
  live: true,
  roundTrips: true,
  covers: ({ kind, people }) => kind === "flight" && people <= MOST_PASSENGERS,
  async find(question, signal) {
    const { from, to, date, returnDate, people, currency } = question;
    const cabin = cabinOf(question);
    const journey = {
      flyFrom: from.name,
      flyTo: to.name,
      departureDate: dayFirst(date),
      ...(returnDate && { returnDate: dayFirst(returnDate) }),
      cabinClass: CABINS[cabin],
    };
    const args = { ...journey, adults: people, currency };
    const olderArgs = { ...journey, passengers: { adults: people }, curr: currency };
    const flights = await mcp.call(
      {
        server: { name: NAME, url: config.KIWI_MCP_URL, tools: [TOOL], timeoutMs: 20_000, callsPerMinute: 30 },
        tool: TOOL,
        args,
        adapt: (parameters) => (parameters.includes("adults") ? args : olderArgs),
        freshSeconds: FRESH_SECONDS,
        signal,
      },
      (reply) => readFlights(reply, currency),
    );
    return flights.flatMap((flight): Offer[] => {
      const ride = rideOf(atlas, flight.outbound, from, to);
      const back = flight.inbound ? rideOf(atlas, flight.inbound, to, from) : undefined;
      if (Math.max(distanceKm(ride.from, from), distanceKm(ride.to, to)) > FURTHEST_AIRPORT_KM) return [];
      const legs = [ride, back].flatMap((way) => [way?.service, way?.from.id, way?.to.id, way?.start, way?.end]);
      return [
        {
          id: offerId(NAME, cabin, ...legs),
          kind: "flight",
          ride,
          back,
          class: cabin,
          price: money(flight.price / people, flight.currency),
          url: webLink(flight.bookingUrl),
          source: NAME,
          standing: "live",
        },
      ];
    });
  },
});
