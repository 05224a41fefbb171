import { shorten } from "../chat/lines.ts";
import { toGcj02 } from "../trip/gcj02.ts";
import type { LocalMode } from "../trip/journey.ts";
import { nameIn } from "../trip/language.ts";
import type { Place } from "../trip/place.ts";
import { type Day, type ItemOf, itemsOf } from "../trip/plan.ts";
import { addDays } from "../trip/time.ts";
import type { Itinerary } from "../trip/trip.ts";
import { cityAt } from "./describe.ts";

const GOOGLE_MODES = { walk: "walking", transit: "transit", taxi: "driving", car: "driving" };
const AMAP_MODES = { walk: "walk", transit: "bus", taxi: "car", car: "car" };
const GOOGLE_DIRECTIONS = "https://www.google.com/maps/dir/?api=1";
const GOOGLE_WAYPOINTS = 9;
/** A Chinese character takes nine in an address, and a chat message has room for only so many. */
const AMAP_NAME_LENGTH = 10;
const HOTEL_NAME_LENGTH = 60;

/** Google is blocked there, and its map is drawn off by hundreds of metres. */
const inMainlandChina = (trip: Itinerary, place: Place) => cityAt(trip, place)?.country === "CN";

const googlePoint = ({ lat, lon }: Place) => `${lat.toFixed(5)}%2C${lon.toFixed(5)}`;

function amapPoint(place: Place): string {
  const { lat, lon } = toGcj02(place);
  const name = shorten(nameIn(place, "zh").replace(/[,\p{Cs}]/gu, " "), AMAP_NAME_LENGTH);
  return `${lon.toFixed(5)},${lat.toFixed(5)},${encodeURIComponent(name)}`;
}

/** Without `from`, the map starts from where the phone is. */
export function directionsUrl(trip: Itinerary, to: Place, mode: LocalMode, from?: Place): string {
  if (inMainlandChina(trip, to)) {
    return `https://uri.amap.com/navigation?from=${from ? amapPoint(from) : ""}&to=${amapPoint(to)}&mode=${AMAP_MODES[mode]}&callnative=1`;
  }
  const origin = from ? `&origin=${googlePoint(from)}` : "";
  return `${GOOGLE_DIRECTIONS}${origin}&destination=${googlePoint(to)}&travelmode=${GOOGLE_MODES[mode]}`;
}

/** All the stops as one route, where a map can show them all. It stays under Discord's 512 characters. */
export function routeUrl(trip: Itinerary, [first, ...between]: Place[]): string | undefined {
  const last = between.pop();
  if (!first || !last || between.length > GOOGLE_WAYPOINTS || inMainlandChina(trip, first)) return undefined;
  const waypoints = between.length ? `&waypoints=${between.map(googlePoint).join("%7C")}` : "";
  return `${GOOGLE_DIRECTIONS}&origin=${googlePoint(first)}&destination=${googlePoint(last)}${waypoints}`;
}

/** A search for the stay's hotel, or its area, with the dates and the party filled in. */
export function roomSearchUrl(trip: Itinerary, { place, rooms }: ItemOf<"stay">, firstDay: number): string {
  const { days, request } = trip.plan;
  const staysOn = (day: Day) => itemsOf([day], "stay").some((night) => night.place.id === place.id);
  const nights = days.slice(firstDay).findIndex((day) => !staysOn(day));
  const city = days[firstDay]?.city ?? "";
  const named = place.tags.includes("area") ? place.hotels?.[0] : place.name;
  const query = new URLSearchParams({
    ss: shorten(named ? `${named}, ${city}` : city, HOTEL_NAME_LENGTH),
    checkin: addDays(request.startDate, firstDay),
    checkout: addDays(request.startDate, firstDay + Math.max(1, nights)),
    group_adults: String(request.adults),
    group_children: String(request.children ?? 0),
    no_rooms: String(rooms),
  });
  for (const age of request.childAges ?? []) query.append("age", String(age));
  return `https://www.booking.com/searchresults.html?${query}`;
}
