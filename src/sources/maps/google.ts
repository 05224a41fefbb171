import { DateTime } from "luxon";
import { z } from "zod";
import type { City } from "../../trip/city.ts";
import type { PlaceKind } from "../../trip/place.ts";
import { hasHan } from "../../world/fold.ts";
import { withoutBlanks } from "../blanks.ts";
import { GOOGLE } from "../credits.ts";
import { HOUR_SECONDS, type Service } from "../http/call.ts";
import { type Failure, SourceError } from "../http/source-error.ts";
import type { Outside } from "../outside.ts";
import { skyFromWords } from "../weather/forecaster.ts";
import type { MapEngine } from "./engine.ts";
import { GooglePlaces, listingFromGoogle, PLACE_FIELDS } from "./google-places.ts";

const SEARCHES: [PlaceKind, string][] = [
  ["sight", "top tourist attractions"],
  ["sight", "best museums"],
  ["food", "best local restaurants"],
  ["stay", "hotels"],
];
/** A transit matrix takes 100 pairs at most, and each pair is billed. */
const MATRIX_PLACES = 10;
/** A month's free allowance is 10,000 for each API, but 1,000 for a search that asks for opening hours. */
const SEARCH_COST = 10;
const FAILURES: Record<string, Failure> = {
  OVER_QUERY_LIMIT: "limited",
  OVER_DAILY_LIMIT: "denied",
  REQUEST_DENIED: "denied",
  UNKNOWN_ERROR: "busy",
};

const Geocoded = z.object({
  status: z.string(),
  results: z
    .array(
      z.object({
        types: z.array(z.string()),
        partial_match: z.boolean().optional(),
        geometry: z.object({ location: z.object({ lat: z.number(), lng: z.number() }) }),
        address_components: z.array(
          z.object({ long_name: z.string(), short_name: z.string(), types: z.array(z.string()) }),
        ),
      }),
    )
    .default([]),
});
const Matrix = z.array(
  z.object({
    originIndex: z.number().default(0),
    destinationIndex: z.number().default(0),
    status: z.object({ code: z.number().optional() }).optional(),
    condition: z.string().optional(),
    duration: z.string().default("0s"),
    error: z.never().optional(),
  }),
);
const Degrees = z.object({ degrees: z.number().default(0) });
const Forecast = z.object({
  forecastDays: z.array(
    z.object({
      displayDate: z.object({ year: z.number(), month: z.number(), day: z.number() }),
      maxTemperature: Degrees,
      minTemperature: Degrees,
      daytimeForecast: z
        .object({
          weatherCondition: z.object({ type: z.string() }).optional(),
          uvIndex: z.number().optional(),
          precipitation: z
            .object({
              probability: z.object({ percent: z.number().default(0) }).prefault({}),
              qpf: z.object({ quantity: z.number().default(0) }).prefault({}),
            })
            .optional(),
        })
        .default({}),
    }),
  ),
});

export function createGoogle({ config, http, clock }: Outside, key: string): MapEngine {
  const serviceFor = (api: string): Service => ({
    name: `Google ${api}`,
    key,
    // A wrong key gets a 400, which a request built here does not otherwise get.
    failures: { 400: "denied" },
    rate: { requests: 10, seconds: 1 },
    dailyCap: config.GOOGLE_DAILY_CAP,
    proxy: config.GOOGLE_PROXY,
  });
  // Google's terms allow little storing.
  const briefly = (api: string) => ({ service: serviceFor(api), freshSeconds: HOUR_SECONDS });
  const headers = (fields: string) => ({ "X-Goog-Api-Key": key, "X-Goog-FieldMask": fields });

  async function searchText(textQuery: string, { lat, lon }: City, kind?: PlaceKind) {
    const json = {
      textQuery,
      languageCode: hasHan(textQuery) && !kind ? "zh-CN" : "en",
      pageSize: kind ? 20 : 5,
      locationBias: { circle: { center: { latitude: lat, longitude: lon }, radius: 15_000 } },
    };
    const call = {
      ...briefly("Places"),
      cost: SEARCH_COST,
      url: `${config.GOOGLE_PLACES_URL}/v1/places:searchText`,
      headers: headers(PLACE_FIELDS),
      json,
    };
    return (await http.json(call, GooglePlaces.parse)).places.flatMap((found) => listingFromGoogle(found, kind) ?? []);
  }

  function readGeocoded(body: unknown) {
    const { status, results } = Geocoded.parse(body);
    if (status === "OK" || status === "ZERO_RESULTS") return results;
    throw new SourceError(FAILURES[status] ?? "rejected", `Google answered ${status}`);
  }

  return {
    ...GOOGLE,
    async town(address) {
      const url = `${config.GOOGLE_GEOCODING_URL}/maps/api/geocode/json`;
      // Here a wrong key is reported inside a 200, and a 400 is the fault of what was typed.
      const service = { ...serviceFor("Geocoding"), failures: {} };
      const call = { service, freshSeconds: HOUR_SECONDS, url, query: { address, language: "en", key } };
      const [found] = await http.json(call, readGeocoded);
      const part = (type: string) => found?.address_components.find(({ types }) => types.includes(type));
      const [name, country] = [part("locality")?.long_name, part("country")?.short_name];
      if (!found?.types.includes("locality") || found.partial_match || !name || !country) return undefined;
      const { lat, lng: lon } = found.geometry.location;
      return { name, country, lat, lon, province: part("administrative_area_level_1")?.long_name };
    },
    search: (name, city) => searchText(name, city),
    listings: async (city) =>
      (await Promise.all(SEARCHES.map(([kind, what]) => searchText(`${what} in ${city.name}`, city, kind)))).flat(),
    async travel(city, all) {
      const places = all.slice(0, MATRIX_PLACES);
      const points = places.map(({ lat, lon }) => ({
        waypoint: { location: { latLng: { latitude: lat, longitude: lon } } },
      }));
      // Next Wednesday morning stands for any day of sightseeing; "now" might be the dead of night there.
      const morning = DateTime.fromJSDate(clock(), { zone: city.timezone })
        .startOf("week")
        .plus({ days: 9, hours: 10 });
      const call = {
        ...briefly("Routes"),
        url: `${config.GOOGLE_ROUTES_URL}/distanceMatrix/v2:computeRouteMatrix`,
        headers: headers("originIndex,destinationIndex,status,condition,duration"),
        json: { origins: points, destinations: points, travelMode: "TRANSIT", departureTime: morning.toUTC().toISO() },
        cost: places.length ** 2,
      };
      const routes = (await http.json(call, Matrix.parse)).filter(
        ({ condition, status }) => condition === "ROUTE_EXISTS" && !status?.code,
      );
      if (routes.every((route) => route.originIndex === route.destinationIndex)) return undefined;
      const minutes = places.map((_, from) =>
        places.map((_, to) => {
          const route = routes.find(
            ({ originIndex, destinationIndex }) => originIndex === from && destinationIndex === to,
          );
          return route ? Math.ceil(Number.parseFloat(route.duration) / 60) : null;
        }),
      );
      return { mode: "transit", placeIds: places.map(({ id }) => id), minutes };
    },
    forecaster: {
      ...GOOGLE,
      horizonDays: 10,
      async forecast({ lat, lon }) {
        const query = { key, "location.latitude": lat, "location.longitude": lon, days: 10, pageSize: 10 };
        const { forecastDays } = await http.json(
          { ...briefly("Weather"), url: `${config.GOOGLE_WEATHER_URL}/v1/forecast/days:lookup`, query },
          Forecast.parse,
        );
        return forecastDays.map(({ displayDate, maxTemperature, minTemperature, daytimeForecast: day }) =>
          withoutBlanks({
            date: DateTime.fromObject(displayDate, { zone: "utc" }).toFormat("yyyy-MM-dd"),
            highC: maxTemperature.degrees,
            lowC: minTemperature.degrees,
            rainChance: day.precipitation && day.precipitation.probability.percent / 100,
            rainMm: day.precipitation?.qpf.quantity,
            sky: skyFromWords(day.weatherCondition?.type),
            uvIndex: day.uvIndex,
          }),
        );
      },
    },
  };
}
