import { dateOf, startOf } from "../../specialists/ticket-offer.ts";
import type { Inventory } from "../../store/seats/inventory.ts";
import { amountOf } from "../../trip/money.ts";
import { spreadsheet } from "../spreadsheet.ts";

const FIELDS = [
  ...["reference", "state", "name", "user", "seats", "total", "currency", "booked_at"],
  ...["service", "mode", "from_city", "to_city", "from", "to", "date", "depart", "class", "change"],
];

export function bookingsCsv(bookings: Awaited<ReturnType<Inventory["everyBooking"]>>): string {
  const data = bookings.map(({ reference, state, name, caller, people, total, bookedAt, offer, change }) => [
    ...[reference, state, name, caller, people, amountOf(total), total.currency, bookedAt],
    ...(offer.kind === "concert"
      ? [offer.title, offer.kind, "", offer.city, "", offer.venue]
      : [
          offer.ride.service,
          offer.kind,
          offer.ride.fromCity,
          offer.ride.toCity,
          offer.ride.from.name,
          offer.ride.to.name,
        ]),
    ...[dateOf(offer), startOf(offer)?.slice(11, 16), offer.class, change],
  ]);
  return spreadsheet([FIELDS, ...data]);
}
