import { DateTime } from "luxon";
import { z } from "zod";
import type { Config } from "../../config.ts";
import type { Offer } from "../../specialists/tickets.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm, Point } from "../../trip/geo.ts";
import type { Atlas } from "../atlas/load.ts";
import { instant } from "../atlas/timetable.ts";
import { HOUR_SECONDS, type Service } from "../http/call.ts";
import type { Http } from "../http/http.ts";
import { offerId, type Provider, type TicketQuery, webLink } from "./provider.ts";
import { stationOf } from "./stations.ts";

const NAME = "Transitous";
/** It allows 20 plans a minute. */
const SERVICE: Service = { name: NAME, rate: { requests: 18, seconds: 62 }, timeoutMs: 25_000, maxBytes: 8_000_000 };
/** A search's time grows with its window, so a day is asked for in three. They serve every question about that day. */
const HOURS = [
  [4, 11],
  [11, 17],
  [17, 24],
] as const;
const LONGEST_KM = 2000;
/** A ride on the metro that stays this near the centre is the way to the station, not a part of the journey. */
const IN_TOWN_KM = 15;
const LOCAL_MODES = ["SUBWAY", "METRO", "SUBURBAN", "TRAM", "BUS"];

const Stop = Point.extend({ name: z.string() });
const Moment = z.iso.datetime({ offset: true });
const Leg = z.object({
  mode: z.string(),
  from: Stop,
  to: Stop,
  scheduledStartTime: Moment,
  scheduledEndTime: Moment,
  displayName: z.string().optional(),
  routeShortName: z.string().optional(),
  cancelled: z.boolean().optional(),
  /** The feed has ended, and the server repeats its last week. */
  loopedCalendarSince: z.string().optional(),
  ticketUrls: z.object({ web: z.string().optional() }).optional(),
  agencyUrl: z.string().optional(),
});
type Leg = z.infer<typeof Leg>;
const Reply = z.object({ itineraries: z.array(z.object({ legs: z.array(Leg) })) });

const isInTown = (leg: Leg, city: City) =>
  LOCAL_MODES.includes(leg.mode) && [leg.from, leg.to].every((stop) => distanceKm(stop, city) < IN_TOWN_KM);

function offerOf(atlas: Atlas, { from, to }: TicketQuery, legs: Leg[]): Offer[] {
  const rides = legs.filter(({ mode }) => mode !== "WALK");
  const trains = rides.slice(
    Math.max(
      0,
      rides.findIndex((leg) => !isInTown(leg, from)),
    ),
    rides.findLastIndex((leg) => !isInTown(leg, to)) + 1 || undefined,
  );
  const [first, last] = [trains[0], trains.at(-1)];
  if (!first || !last || trains.some(({ cancelled }) => cancelled)) return [];
  const numbers = trains.flatMap((leg) => (leg.displayName ?? leg.routeShortName)?.trim() || []);
  const ride = {
    service: numbers.join(" + ") || undefined,
    fromCity: from.name,
    toCity: to.name,
    from: stationOf(atlas, from, first.from.name, NAME, first.from),
    to: stationOf(atlas, to, last.to.name, NAME, last.to),
    start: instant(DateTime.fromISO(first.scheduledStartTime, { zone: from.timezone })),
    end: instant(DateTime.fromISO(last.scheduledEndTime, { zone: to.timezone })),
    changes: trains.length - 1,
  };
  return [
    {
      id: offerId(NAME, ride.service, ride.start, ride.end),
      kind: "train",
      ride,
      url: webLink(first.ticketUrls?.web) ?? webLink(first.agencyUrl),
      source: NAME,
      standing: trains.some((leg) => leg.loopedCalendarSince) ? "estimated" : "live",
    },
  ];
}

/** Train times from open timetables. It has no fares, and nothing for mainland China. */
export const transitous = ({ config, http, atlas }: { config: Config; http: Http; atlas: Atlas }): Provider => ({
  credit: { text: "Transitous, © OpenStreetMap contributors", url: "https://transitous.org/sources/" },
  live: true,
  covers: ({ kind, from, to }) =>
    kind === "train" &&
    from.country !== "CN" &&
    to.country !== "CN" &&
    (!from.landmass || !to.landmass || from.landmass === to.landmass) &&
    distanceKm(from, to) < LONGEST_KM,
  async find(question, signal) {
    const { from, to, date } = question;
    const query = {
      fromPlace: `${from.lat},${from.lon}`,
      toPlace: `${to.lat},${to.lon}`,
      transitModes: "RAIL",
      maxPreTransitTime: 1800,
      maxPostTransitTime: 1800,
      detailedLegs: "false",
    };
    const url = `${config.TRANSITOUS_URL}/api/v6/plan`;
    const replies = await Promise.all(
      HOURS.map(([hour, until]) => {
        const time = instant(DateTime.fromISO(date, { zone: from.timezone }).set({ hour }));
        // Without numItineraries the server would widen a window that has fewer than five.
        const window = { time, searchWindow: (until - hour) * HOUR_SECONDS, numItineraries: 1 };
        const call = { service: SERVICE, url, query: { ...query, ...window }, freshSeconds: HOUR_SECONDS, signal };
        return http.json(call, Reply.parse);
      }),
    );
    const offers = replies.flatMap(({ itineraries }) =>
      itineraries.flatMap(({ legs }) => offerOf(atlas, question, legs)),
    );
    return [...new Map(offers.map((offer) => [offer.id, offer])).values()];
  },
});
