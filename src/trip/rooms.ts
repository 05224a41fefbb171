import type { City } from "./city.ts";
import { type Money, times } from "./money.ts";
import type { Place } from "./place.ts";
import { partySize, type SettledRequest } from "./request.ts";
import { roomPrice } from "./seasons.ts";

/** Someone alone at a hostel takes a bed, unless they asked for a room. A named hostel's quoted price stands. */
export const takesDormBed = ({ tags }: Place, request: SettledRequest): boolean =>
  tags.includes("hostel") && tags.includes("area") && partySize(request) === 1 && request.stay?.rooms === undefined;

/** What one of the party's rooms costs on a night. A room sleeps two, so a bed is taken as half. */
export function nightPrice(place: Place, city: City, date: string, request: SettledRequest): Money | undefined {
  const price = roomPrice(place, city, date);
  return price && takesDormBed(place, request) ? times(price, 0.5) : price;
}
