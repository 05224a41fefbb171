import { decode } from "bcbp";
import { unzipSync } from "fflate";
import { DateTime } from "luxon";
import { z } from "zod";
import { BOOKING_LIMITS, dateIn, type Spot } from "../../trip/commitment.ts";
import type { IntercityMode } from "../../trip/journey.ts";
import { Currency, money } from "../../trip/money.ts";
import type { Found } from "./found.ts";

const Text = z.string().min(1).optional().catch(undefined);
const Location = z
  .object({ latitude: z.number(), longitude: z.number() })
  .transform(({ latitude, longitude }) => ({ lat: latitude, lon: longitude }))
  .optional()
  .catch(undefined);
const Fields = z.array(z.object({ key: z.string(), label: Text, value: z.coerce.string() })).catch([]);
const Face = z
  .object({ transitType: Text, headerFields: Fields, primaryFields: Fields })
  .extend({ secondaryFields: Fields, auxiliaryFields: Fields, backFields: Fields });
type Face = z.infer<typeof Face>;
const Barcode = z.object({ message: Text });

/** Apple's PassKit format. */
const Pass = z.object({
  voided: z.boolean().optional(),
  relevantDate: Text,
  relevantDates: z.array(z.object({ date: Text, startDate: Text })).catch([]),
  locations: z.array(Location).catch([]),
  barcode: Barcode.optional(),
  barcodes: z.array(Barcode).catch([]),
  boardingPass: Face.optional(),
  eventTicket: Face.optional(),
  semantics: z
    .object({
      ...{ eventName: Text, venueName: Text, venueLocation: Location, eventStartDate: Text, eventEndDate: Text },
      eventStartDateInfo: z.object({ date: Text }),
      ...{ departureAirportCode: Text, departureStationName: Text, departureLocation: Location },
      ...{ destinationAirportCode: Text, destinationStationName: Text, destinationLocation: Location },
      ...{ originalDepartureDate: Text, currentDepartureDate: Text },
      ...{ originalArrivalDate: Text, currentArrivalDate: Text, flightCode: Text, vehicleNumber: Text },
      totalPrice: z.object({ amount: z.coerce.number(), currencyCode: Currency }).optional().catch(undefined),
    })
    .partial()
    .default({}),
});
type Pass = z.infer<typeof Pass>;

const MODES: Record<string, IntercityMode> = {
  PKTransitTypeAir: "flight",
  PKTransitTypeTrain: "train",
  PKTransitTypeBus: "bus",
  PKTransitTypeBoat: "ferry",
};

const fieldsOf = (face: Face) =>
  [face.primaryFields, face.secondaryFields, face.auxiliaryFields, face.headerFields].flat();
const relevantOf = ({ relevantDate, relevantDates: [first] }: Pass) => relevantDate ?? first?.date ?? first?.startDate;

/** A barcode gives a day of the year. The pass's own date, or else today, tells which year. */
function flightsCoded({ barcode, barcodes }: Pass, around: string) {
  const message = (barcode ?? barcodes[0])?.message ?? "";
  if (!/^M[1-4].{56}/.test(message)) return [];
  const near = DateTime.fromISO(dateIn(around), { zone: "utc" });
  const years = [-1, 0, 1].map((by) => decode(message, near.year + by).data?.legs ?? []);
  const gap = ([leg]: (typeof years)[number]) => Math.abs(Number(leg?.flightDate) - near.toMillis());
  return (years.toSorted((a, b) => gap(a) - gap(b))[0] ?? []).map((leg) => ({
    from: leg.departureAirport,
    to: leg.arrivalAirport,
    date: DateTime.fromMillis(Number(leg.flightDate) || Number.NaN, { zone: "utc" }).toISODate() ?? undefined,
    service: `${leg.operatingCarrierDesignator ?? ""}${leg.flightNumber?.replace(/^0+/, "") ?? ""}`,
  }));
}

/** A pass's relevant date is when to show it, often at boarding, so it is never taken for the time of leaving. */
function rideIn(pass: Pass, face: Face, today: string): Found {
  const { semantics: tags } = pass;
  const kind = MODES[face.transitType ?? ""];
  const relevant = relevantOf(pass);
  const [coded] = kind === "flight" ? flightsCoded(pass, relevant ?? today) : [];
  const spot = (name: string | undefined, at: Spot["at"]): Spot | undefined =>
    name ? { name, at, code: kind === "flight" && /^[A-Z]{3}$/.test(name) ? name : undefined } : undefined;
  const [first, second] = face.primaryFields.map(({ value, label }) =>
    kind !== "flight" && /^[\d:. ]+$/.test(value) ? label : value,
  );
  const from = spot(
    tags.departureAirportCode ?? tags.departureStationName ?? coded?.from ?? first,
    tags.departureLocation,
  );
  const to = spot(
    tags.destinationAirportCode ?? tags.destinationStationName ?? coded?.to ?? second,
    tags.destinationLocation,
  );
  const date = coded?.date ?? (relevant && dateIn(relevant));
  const shown = (about: RegExp) =>
    fieldsOf(face)
      .filter(({ key, label }) => about.test(`${key} ${label}`) && !/board|gate/i.test(`${key} ${label}`))
      .map(({ value }) => value);
  const stamp = (values: string[]) => values.find((value) => /^\d{4}-\d\d-\d\dT/.test(value));
  const clock = shown(/depart|abflug|abfahrt/i).find((value) => /^\d\d:\d\d$/.test(value));
  const stated = tags.currentDepartureDate ?? tags.originalDepartureDate ?? stamp(shown(/depart/i));
  const start = stated ?? (date && clock ? `${date}T${clock}` : date);
  const end = tags.currentArrivalDate ?? tags.originalArrivalDate ?? stamp(shown(/arriv/i));
  const service = tags.flightCode ?? tags.vehicleNumber ?? coded?.service;
  return kind && from && to && start ? { kind, from, to, start, end, service } : "incomplete";
}

function eventIn(pass: Pass, face: Face): Found {
  const { semantics: tags } = pass;
  // Any other field may be the holder's name.
  const field = (key: RegExp) => fieldsOf(face).find((one) => key.test(one.key))?.value;
  const name =
    tags.eventName ?? field(/^(?:event|show|movie|film|concert|performance)?[-_ ]?(?:title)?$|^event[-_ ]?name$/i);
  const start = tags.eventStartDateInfo?.date ?? tags.eventStartDate ?? relevantOf(pass);
  if (!name || !start) return "incomplete";
  const venue = tags.venueName ?? field(/^(?:venue|loc(?:ation)?)(?:[-_ ]?name)?$/i) ?? name;
  const place = { name: venue, at: tags.venueLocation ?? pass.locations[0] };
  return { kind: "event", name, place, start, end: tags.eventEndDate };
}

/** A pass, or a bundle of passes. Nothing is unpacked past the limit, whatever the archive claims. */
export function readWallet(bytes: Uint8Array, today: string, isBundled = false): Found[] {
  let unpacked = 0;
  const files = unzipSync(bytes, {
    filter({ name, size, originalSize }) {
      if (name !== "pass.json" && (isBundled || !name.endsWith(".pkpass"))) return false;
      unpacked += Math.max(size, originalSize);
      return unpacked <= BOOKING_LIMITS.textBytes;
    },
  });
  if (unpacked > BOOKING_LIMITS.textBytes) return ["tooLarge"];
  if (Object.keys(files).length > BOOKING_LIMITS.bookings) return ["tooMany"];
  return Object.entries(files).flatMap(([name, content]): Found[] => {
    if (name !== "pass.json") return readWallet(content, today, true);
    const pass = Pass.parse(JSON.parse(new TextDecoder().decode(content)));
    if (pass.voided) return ["cancelled"];
    const { boardingPass, eventTicket, semantics } = pass;
    const found = boardingPass
      ? rideIn(pass, boardingPass, today)
      : eventTicket
        ? eventIn(pass, eventTicket)
        : "incomplete";
    const price = semantics.totalPrice;
    return [typeof found === "string" ? found : { ...found, cost: price && money(price.amount, price.currencyCode) }];
  });
}
