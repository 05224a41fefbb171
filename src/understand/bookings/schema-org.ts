import { DomUtils, parseDocument } from "htmlparser2";
import { jsonrepair } from "jsonrepair";
import microdata from "microdata-node";
import { z } from "zod";
import type { Spot } from "../../trip/commitment.ts";
import { Point } from "../../trip/geo.ts";
import { Currency, money } from "../../trip/money.ts";
import type { Found } from "./found.ts";

/** Senders wrap values in lists and get types wrong. One bad property must not cost the booking. */
const lenient = <Value>(schema: z.ZodType<Value>) =>
  z
    .preprocess((value) => (Array.isArray(value) ? value[0] : value), schema.optional())
    .catch(undefined)
    .optional();

const Scalar = z.union([z.string(), z.number()]).transform((value) => String(value).trim() || undefined);
const Text = lenient(z.union([Scalar, z.object({ "@value": Scalar }).transform((value) => value["@value"])]));
/** A thing may be given by its name alone. */
const thing = <Shape extends z.ZodRawShape>(shape: Shape) =>
  lenient(z.preprocess((value) => (typeof value === "string" ? { name: value } : value), z.object(shape)));

const placeFields = {
  name: Text,
  iataCode: Text,
  address: thing({ name: Text, addressLocality: Text, addressRegion: Text, addressCountry: Text }),
  geo: thing({ latitude: Text, longitude: Text }),
};
const Place = thing(placeFields);
const each = <const Key extends string, Value>(keys: Key[], value: Value) =>
  Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>;

const subjectFields = {
  ...placeFields,
  ...each(["departureTime", "arrivalTime", "startDate", "endDate"], Text),
  ...each(["flightNumber", "trainNumber", "busNumber"], Text),
  ...each(["airline", "location", "departureAirport", "arrivalAirport", "departureStation", "arrivalStation"], Place),
  ...each(["departureBusStop", "arrivalBusStop", "departureBoatTerminal", "arrivalBoatTerminal"], Place),
};

const Reservation = z.object({
  ...each(["@type", "reservationNumber", "reservationStatus", "totalPrice", "price", "priceCurrency"], Text),
  ...each(["checkinTime", "checkinDate", "checkoutTime", "checkoutDate", "startTime", "endTime"], Text),
  reservationFor: thing(subjectFields),
});
type Reservation = z.infer<typeof Reservation>;

const RIDES = {
  Flight: ["flight", "Airport"],
  Train: ["train", "Station"],
  Bus: ["bus", "BusStop"],
  Boat: ["ferry", "BoatTerminal"],
} as const;

function spotOf(place: z.infer<typeof Place>): Spot | undefined {
  const { iataCode: code, name = code, address, geo } = place ?? {};
  const at = Point.safeParse({ lat: Number(geo?.latitude), lon: Number(geo?.longitude) }).data;
  const { addressLocality, addressRegion, addressCountry } = address ?? {};
  const city = address?.name ?? [addressLocality, addressRegion, addressCountry].filter(Boolean).join(", ");
  return name ? { name, code, city: city || undefined, at: at?.lat || at?.lon ? at : undefined } : undefined;
}

/** The standard asks for a full stop as the decimal point. Any other sum is left unknown. */
function costOf({ totalPrice, price, priceCurrency }: Reservation) {
  const [amount = "", currency] = [totalPrice ?? price, Currency.safeParse(priceCurrency).data];
  return currency && /^\d{1,9}(\.\d{1,2})?$/.test(amount) ? money(Number(amount), currency) : undefined;
}

function bookingIn(reservation: Reservation): Found {
  const { reservationFor: what = {}, reservationStatus = "" } = reservation;
  if (/cancell?ed/i.test(reservationStatus)) return "cancelled";
  const type = /(\w+)Reservation$/.exec(reservation["@type"] ?? "")?.[1];
  const ride = Object.entries(RIDES).find(([name]) => name === type)?.[1];
  if (ride) {
    const [kind, stop] = ride;
    const [from, to] = [spotOf(what[`departure${stop}`]), spotOf(what[`arrival${stop}`])];
    const number = what.flightNumber ?? what.trainNumber ?? what.busNumber;
    const service = number && /^\d+$/.test(number) ? `${what.airline?.iataCode ?? ""}${number}` : number;
    const { departureTime: start, arrivalTime: end } = what;
    return from && to && start ? { kind, from, to, start, end, service } : "incomplete";
  }
  const { checkinTime, checkinDate, checkoutTime, checkoutDate, startTime, endTime } = reservation;
  const start = checkinTime ?? checkinDate ?? startTime ?? what.startDate;
  const end = checkoutTime ?? checkoutDate ?? endTime ?? what.endDate;
  if (!what.name || !start || !["Lodging", "Event", "FoodEstablishment"].includes(type ?? "")) return "incomplete";
  const place = spotOf(type === "Event" ? what.location : what);
  return { kind: type === "Lodging" ? "hotel" : "event", name: what.name, place, start, end };
}

/** Reservations may lie in a list, a graph, a package or a message. */
function reservationsIn(node: unknown): Reservation[] {
  if (typeof node !== "object" || node === null) return [];
  const parsed = "reservationFor" in node && !("subReservation" in node) && Reservation.safeParse(node).data;
  return parsed ? [parsed] : Object.values(node).flatMap(reservationsIn);
}

function asJsonLd(item: unknown): unknown {
  const { type, properties } =
    z.object({ type: z.unknown().optional(), properties: z.record(z.string(), z.array(z.unknown())) }).safeParse(item)
      .data ?? {};
  if (!properties) return item;
  const entries = Object.entries(properties).map(([key, values]) => [key.replace(/.*[/#]/, ""), values.map(asJsonLd)]);
  return { "@type": type, ...Object.fromEntries(entries) };
}

/** The reservations that a page marks up, as JSON-LD or microdata. */
export function readSchemaOrg(html: string): Found[] {
  const scripts = DomUtils.findAll(({ attribs }) => /ld\+json/i.test(attribs.type ?? ""), parseDocument(html).children);
  const linked = scripts.flatMap((script) => {
    const json = DomUtils.textContent(script);
    return json.includes("reservationFor") ? [JSON.parse(jsonrepair(json))] : [];
  });
  const items = /itemscope/i.test(html) ? microdata.toJson(html).items.map(asJsonLd) : [];
  // Each leg and each passenger repeats the total of the whole reservation.
  const counted = new Set<string>();
  return reservationsIn([linked, items]).map((reservation) => {
    const [booking, cost] = [bookingIn(reservation), costOf(reservation)];
    const key = JSON.stringify([reservation.reservationNumber, cost]);
    if (typeof booking === "string" || counted.has(key)) return booking;
    counted.add(key);
    return { ...booking, cost };
  });
}
