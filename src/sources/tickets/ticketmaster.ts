import { DateTime } from "luxon";
import { z } from "zod";
import type { Config } from "../../config.ts";
import type { Offer } from "../../specialists/tickets.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm, Point } from "../../trip/geo.ts";
import { Currency, money } from "../../trip/money.ts";
import { addDays, IsoDate } from "../../trip/time.ts";
import { instant } from "../atlas/timetable.ts";
import { HOUR_SECONDS } from "../http/call.ts";
import type { Http } from "../http/http.ts";
import { offerId, type Provider, webLink } from "./provider.ts";

const NAME = "Ticketmaster";
const RADIUS_KM = 30;
const NOT_ON_SALE = ["canceled", "cancelled", "postponed", "offsale"];

const Venue = z.object({
  name: z.string().optional(),
  location: z
    .object({ latitude: z.coerce.number(), longitude: z.coerce.number() })
    .transform(({ latitude, longitude }) => ({ lat: latitude, lon: longitude }))
    .pipe(Point)
    .optional()
    .catch(undefined),
});
const Event = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string().optional(),
  dates: z.object({
    start: z.object({ localDate: IsoDate, localTime: z.iso.time().optional(), timeTBA: z.boolean().optional() }),
    status: z.object({ code: z.string() }).optional(),
  }),
  priceRanges: z.array(z.object({ currency: Currency, min: z.number(), max: z.number().optional() })).catch([]),
  _embedded: z.object({ venues: z.array(Venue).optional() }).optional(),
});
/** With no match there is no `_embedded`. An event that has no date yet is left out. */
const Reply = z.object({
  page: z.object({}),
  _embedded: z.object({ events: z.array(Event.optional().catch(undefined)) }).optional(),
});

/** Six characters place a point within a kilometre. */
function geohash({ lat, lon }: Point): string {
  const cells = [(lon + 180) / 360, (lat + 90) / 180].map((share) =>
    Math.min(Math.floor(share * 2 ** 15), 2 ** 15 - 1),
  );
  let code = 0;
  for (let bit = 14; bit >= 0; bit--) for (const cell of cells) code = code * 2 + ((cell >> bit) & 1);
  return [25, 20, 15, 10, 5, 0].map((shift) => "0123456789bcdefghjkmnpqrstuvwxyz"[(code >> shift) & 31]).join("");
}

/** Ticketmaster refuses milliseconds and offsets. */
const midnightOf = (date: string, { timezone }: City) =>
  DateTime.fromISO(date, { zone: timezone }).toUTC().toISO({ suppressMilliseconds: true }) ?? undefined;

function offerOf(event: z.infer<typeof Event>, city: City): Offer {
  const { localDate, localTime, timeTBA } = event.dates.start;
  const venue = event._embedded?.venues?.[0];
  // A price of 0 stands for one that is not published.
  const [range] = event.priceRanges.filter(({ min }) => min > 0).toSorted((a, b) => a.min - b.min);
  const start =
    localTime && !timeTBA ? DateTime.fromISO(`${localDate}T${localTime}`, { zone: city.timezone }) : undefined;
  return {
    id: offerId(NAME, event.id),
    kind: "concert",
    title: event.name,
    city: city.name,
    venue: venue?.name,
    // Venues that it cannot place lie at 0, 0.
    at: venue?.location && distanceKm(venue.location, city) < 2 * RADIUS_KM ? venue.location : undefined,
    date: localDate,
    start: start && instant(start),
    price: range && money(range.min, range.currency),
    priceVaries: range && range.max !== range.min,
    url: webLink(event.url),
    source: NAME,
    standing: "live",
  };
}

export const ticketmaster = ({ config, http }: { config: Config; http: Http }): Provider => ({
  credit: { text: NAME, url: "https://www.ticketmaster.com/" },
  live: true,
  covers: ({ kind, to }) => kind === "concert" && to.country !== "CN" && Boolean(config.TICKETMASTER_KEY),
  async find({ to: city, date, untilDate, artist }, signal) {
    const query = {
      apikey: config.TICKETMASTER_KEY,
      classificationName: "music",
      keyword: artist,
      geoPoint: geohash(city),
      radius: RADIUS_KM,
      unit: "km",
      startDateTime: midnightOf(date, city),
      endDateTime: midnightOf(addDays(untilDate, 1), city),
      sort: "date,asc",
      size: 50,
      locale: "*",
    };
    const service = {
      name: NAME,
      key: query.apikey,
      rate: { requests: 2, seconds: 1 },
      dailyCap: config.TICKETMASTER_DAILY_CAP,
    };
    const url = `${config.TICKETMASTER_URL}/discovery/v2/events.json`;
    const reply = await http.json({ service, url, query, freshSeconds: HOUR_SECONDS / 2, signal }, Reply.parse);
    return (reply._embedded?.events ?? []).flatMap((event) =>
      event && !NOT_ON_SALE.includes(event.dates.status?.code ?? "") ? offerOf(event, city) : [],
    );
  },
});
