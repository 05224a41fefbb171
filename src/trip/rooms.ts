import type { City } from "./city.ts";
import { type Money, times } from "./money.ts";
import type { Place } from "./place.ts";
import { partySize, type SettledRequest } from "./request.ts";
import { roomPrice } from "./seasons.ts";

/** Someone alone at a hostel takes a bed, unless they asked for a room. A named hostel's quoted price stands. */
export const takesDormBed = ({ tags }: Place, request: SettledRequest): boolean =>
  tags.includes("hostel") && tags.includes("area") && partySize(request) === 1 && request.stay?.rooms === undefined;

const FAMILY_ROOM = 1.4;

/** Each adult has room beside them for one child under twelve, if the child is small or the family is one household. */
export function roomsFor(request: SettledRequest): number {
  const { adults, children = 0, childAges = [] } = request;
  const small = childAges.filter((age) => age < 6).length;
  const young = children - childAges.filter((age) => age >= 12).length;
  const beds = adults === 2 && childAges.length === children ? adults : Math.max(small, Math.ceil(adults / 2));
  return request.stay?.rooms ?? Math.ceil((partySize(request) - Math.max(0, Math.min(adults, young, beds))) / 2);
}

/** Whether the rooms hold more than two adults and a child each, not counting those who sleep in a cot. */
const needsFamilyRoom = (request: SettledRequest): boolean =>
  request.stay?.rooms === undefined &&
  partySize(request) - (request.childAges ?? []).filter((age) => age < 3).length > 3 * roomsFor(request);

/** What one of the party's rooms costs on a night. A room sleeps two, so a bed is taken as half. */
export function nightPrice(place: Place, city: City, date: string, request: SettledRequest): Money | undefined {
  const price = roomPrice(place, city, date);
  return price && times(price, takesDormBed(place, request) ? 0.5 : needsFamilyRoom(request) ? FAMILY_ROOM : 1);
}
