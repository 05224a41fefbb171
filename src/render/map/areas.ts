import { citiesOf } from "../../trip/changes.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import type { Day, Item } from "../../trip/plan.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { exportWords } from "../../wording/exports.ts";
import { formatDate, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { dayTripName } from "../day-trip-name.ts";
import { cityAt, cityName, dotted } from "../describe.ts";
import { COLOURS, dayColour } from "../palette.ts";
import { placeOf } from "../timeline.ts";

export interface Marker extends Point {
  id: string;
  kind: "sight" | "meal" | "hotel" | "station" | "city";
  label: string;
  colour: string;
  /** A sight's number within its day, or a city's within the trip. */
  number?: number;
  /** The higher is labelled first. */
  weight: number;
  /** The name of the day trip that reaches it. */
  outing?: string;
  /** So far from the rest that a map which held it would squash them. */
  far?: boolean;
}

/** What one panel of a map shows, with no regard to how it is drawn. */
export interface Area {
  title: string;
  markers: Marker[];
  routes: { colour: string; label: string; markerIds: string[] }[];
}

/** This share of the sights sets the scale; anything within a few times their spread is kept in view. */
const CORE_SHARE = 0.7;
const SPREADS_IN_VIEW = 2.6;
const ALWAYS_IN_VIEW_KM = 3;

function withFarOnes(markers: Marker[], isTrip: boolean): Marker[] {
  const sights = markers.filter(({ kind }) => kind === "sight");
  const inTown = sights.filter(({ outing }) => !(isTrip && outing));
  const core = [inTown, sights, markers].find((group) => group.length > 0) ?? [];
  const distances = (from: Point) => core.map((other) => distanceKm(from, other)).sort((a, b) => a - b);
  const spreadAround = (from: Point) => distances(from)[Math.ceil(core.length * CORE_SHARE) - 1] ?? 0;
  const [centre] = core.map((marker) => ({ marker, km: spreadAround(marker) })).sort((a, b) => a.km - b.km);
  if (!centre) return markers;
  const reachKm = Math.max(ALWAYS_IN_VIEW_KM, SPREADS_IN_VIEW * centre.km);
  return markers.map((marker) => ({ ...marker, far: distanceKm(centre.marker, marker) > reachKm }));
}

/** The places of a day in order, from last night's hotel on. A trip's map leaves out meals and stations. */
function markersOf(trip: Itinerary, day: Day, dayIndex: number, language: Language, isTrip: boolean) {
  const lastNight = trip.plan.days[dayIndex - 1]?.items.filter(({ type }) => type === "stay") ?? [];
  const travels = day.items.some(({ type }) => type === "journey");
  const placesOf = (item: Item) => (item.type === "journey" ? [item.from, item.to] : [placeOf(item) ?? []].flat());
  const kindOf = ({ type }: Item, { kind }: Place): Marker["kind"] =>
    type === "visit" ? "sight" : kind === "stay" ? "hotel" : type === "meal" ? "meal" : "station";
  let sights = 0;
  return [...lastNight, ...day.items].flatMap((item) =>
    placesOf(item).flatMap((place) => {
      const kind = kindOf(item, place);
      const isStop = kind === "sight" || kind === "meal";
      if (item.type === "free" && kind === "station" && place.kind !== "station") return [];
      if (isTrip && kind !== "sight" && kind !== "hotel") return [];
      const marker: Marker = {
        id: isStop ? `${dayIndex} ${item.start}` : place.id,
        kind,
        lat: place.lat,
        lon: place.lon,
        label: `${isStop && !isTrip ? `${formatTime(item.start)} ` : ""}${nameIn(place, language)}`,
        colour: isStop ? dayColour(dayIndex) : COLOURS.ink,
        number: kind === "sight" ? ++sights : undefined,
        weight: { sight: place.rank ?? 0.5, hotel: 2 }[kind as string] ?? 0,
        outing: place.dayTrip && dayTripName(trip, { ...day, dayTrip: place.dayTrip }, language),
      };
      const moved = (travels || lastNight.includes(item)) && !place.dayTrip;
      return [{ marker, city: (moved && cityAt(trip, place)?.name) || day.city }];
    }),
  );
}

/** One area for each city of the trip, or for each city in which the day has sights. */
export function areasOf(trip: Itinerary, language: Language, dayIndex?: number): Area[] {
  const words = itineraryWords[language];
  const isTrip = dayIndex === undefined;
  const days = trip.plan.days.flatMap((day, index) =>
    isTrip || index === dayIndex ? [{ day, index, placed: markersOf(trip, day, index, language, isTrip) }] : [],
  );
  const toured = days.flatMap(({ placed }) =>
    placed.filter(({ marker }) => marker.kind === "sight").map(({ city }) => city),
  );
  const cities = isTrip ? citiesOf(trip.plan) : [...new Set(toured.length ? toured : days.map(({ day }) => day.city))];
  return cities.map((name) => {
    const routes = days.flatMap(({ day, index, placed }) => {
      const markers = placed.filter(({ city }) => city === name).map(({ marker }) => marker);
      const label = dotted(words.day(index + 1), dayTripName(trip, day, language) ?? formatDate(day.date, language));
      return [{ colour: dayColour(index), label, markers }];
    });
    const markers = [
      ...new Map(routes.flatMap((route) => route.markers).map((marker) => [marker.id, marker])).values(),
    ];
    const centre = cityMarkers(trip, language).filter(({ id }) => id === name);
    return {
      title: cityName(trip, name, language),
      markers:
        markers.length > 0 ? withFarOnes(markers, isTrip) : centre.map((city) => ({ ...city, number: undefined })),
      routes: routes
        .filter((route) => !isTrip || route.markers.some(({ kind }) => kind === "sight"))
        .map(({ markers, ...route }) => ({ ...route, markerIds: markers.map(({ id }) => id) })),
    };
  });
}

function cityMarkers(trip: Itinerary, language: Language): Marker[] {
  return citiesOf(trip.plan).flatMap((name, index) => {
    const city = trip.cities.find((known) => known.name === name);
    if (!city) return [];
    const days = trip.plan.days.filter((day) => day.city === name).length;
    const label = dotted(nameIn(city, language), itineraryWords[language].days(days));
    return [
      {
        id: name,
        kind: "city",
        lat: city.lat,
        lon: city.lon,
        label,
        colour: COLOURS.brand,
        number: index + 1,
        weight: 1,
      },
    ];
  });
}

/** The cities in the order visited. */
export function overviewOf(trip: Itinerary, language: Language): Area {
  const markers = cityMarkers(trip, language);
  const route = { colour: COLOURS.brand, label: "", markerIds: markers.map(({ id }) => id) };
  return { title: exportWords[language].route, markers, routes: [route] };
}
