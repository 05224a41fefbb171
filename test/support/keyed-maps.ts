import assert from "node:assert/strict";
import { addDays } from "../../src/trip/time.ts";
import { only } from "./open-data.ts";
import { type Handler, reply } from "./stand-in.ts";

export const MAP_KEYS = {
  GOOGLE_MAPS_KEY: "google-test-key",
  AMAP_KEY: "amap-test-key",
  QWEATHER_KEY: "qweather-test-key",
};

/** The Oriental Pearl Tower on AMap's shifted grid. */
const TOWER = "121.499567,31.239950";
const denied = reply(400, { error: { code: 400, message: "API key not valid", status: "INVALID_ARGUMENT" } });
const datesFrom = (today: string, days: number) => Array.from({ length: days }, (_, at) => addDays(today, at));

function amap(today: string, { path, query }) {
  for (const point of [query.location, query.destination, ...(query.origins?.split("|") ?? [])].filter(Boolean)) {
    assert.match(point, /^-?\d+\.\d{1,6},-?\d{1,2}\.\d{1,6}$/);
  }
  // Like the real one, it answers a name that it does not know with another town.
  if (path === "/v3/geocode/geo")
    return {
      geocodes: [
        { formatted_address: "上海市浦东新区云端镇", location: TOWER, level: "乡镇", province: "上海市", city: [] },
      ],
    };
  if (path === "/v3/geocode/regeo")
    return { regeocode: { addressComponent: { adcode: Number.parseFloat(query.location) > 100 ? "310101" : [] } } };
  if (path === "/v3/distance")
    return {
      results: query.origins
        .split("|")
        .map((_, at) => ({ origin_id: `${at + 1}`, dest_id: "1", distance: "900", duration: "420" })),
    };
  if (path === "/v3/weather/weatherInfo") {
    assert.deepEqual([query.city, query.extensions], ["310101", "all"]);
    return {
      forecasts: [
        { casts: datesFrom(today, 4).map((date) => ({ date, dayweather: "雷阵雨", daytemp: "31", nighttemp: "26" })) },
      ],
    };
  }
  assert(path === "/v3/place/around" && Number(query.offset) <= 25);
  const pois = [
    {
      id: "B1",
      name: "云端观景塔",
      typecode: "110202",
      location: TOWER,
      biz_ext: { rating: "4.8", cost: [], opentime2: "周二至周日 09:00-21:00" },
    },
    {
      id: "B2",
      name: "弄堂小馆",
      typecode: "050100",
      location: "121.48,31.23",
      biz_ext: { rating: [], cost: "85.00" },
    },
    { id: "B3", name: "江边酒店", typecode: "100100", location: "121.49,31.23", biz_ext: [] },
  ];
  const isAsked = ({ typecode, name }) =>
    query.types?.startsWith(typecode.slice(0, 2)) ?? name.includes(query.keywords);
  return { pois: Number.parseFloat(query.location) > 100 ? pois.filter(isAsked) : [] };
}

const withGoogleKey =
  (handler: Handler): Handler =>
  (seen) => {
    assert(seen.method === "POST" && seen.headers["x-goog-fieldmask"], "a field mask is mandatory");
    return seen.headers["x-goog-api-key"] === MAP_KEYS.GOOGLE_MAPS_KEY ? handler(seen) : denied;
  };

/** Handlers for Google, AMap and QWeather, which want `MAP_KEYS`. */
export const keyedMaps = (today: string): Record<string, Handler> => ({
  AMAP_URL: (seen) =>
    seen.query.key === MAP_KEYS.AMAP_KEY
      ? { status: "1", info: "OK", infocode: "10000", ...amap(today, seen) }
      : { status: "0", info: "INVALID_USER_KEY", infocode: "10001" },
  GOOGLE_GEOCODING_URL({ path, query }) {
    assert.equal(path, "/maps/api/geocode/json");
    if (query.key !== MAP_KEYS.GOOGLE_MAPS_KEY) return { status: "REQUEST_DENIED", results: [] };
    const address_components = [
      { long_name: query.address, short_name: query.address, types: ["locality", "political"] },
      { long_name: "Georgia", short_name: "GE", types: ["country", "political"] },
    ];
    return {
      status: "OK",
      results: [{ types: ["locality"], geometry: { location: { lat: 42.6, lng: 44.6 } }, address_components }],
    };
  },
  GOOGLE_PLACES_URL: withGoogleKey(({ path, body }) => {
    assert(path === "/v1/places:searchText" && body.pageSize <= 20 && !(body.locationBias && body.locationRestriction));
    if (!/attractions|Sky/.test(body.textQuery)) return {};
    const { latitude, longitude } = body.locationBias.circle.center;
    const periods = [
      { open: { hour: 10 }, close: { hour: 16 } },
      { open: { day: 5, hour: 20 }, close: { day: 6, hour: 2 } },
    ];
    const place = {
      location: { latitude: latitude + 0.05, longitude },
      types: ["tourist_attraction"],
      userRatingCount: 40_000,
    };
    return {
      places: [
        { ...place, id: "g1", displayName: { text: "Sky Palace" }, regularOpeningHours: { periods } },
        { ...place, id: "g2", displayName: { text: "Gone Castle" }, businessStatus: "CLOSED_PERMANENTLY" },
      ],
    };
  }),
  GOOGLE_ROUTES_URL: withGoogleKey(
    ({ path, body: { origins, destinations, travelMode, routingPreference, departureTime } }) => {
      assert(path === "/distanceMatrix/v2:computeRouteMatrix" && !routingPreference && departureTime > today);
      assert(origins.length * destinations.length <= (travelMode === "TRANSIT" ? 100 : 625));
      const element = (from, to) => ({
        ...(from && { originIndex: from }),
        ...(to && { destinationIndex: to }),
        status: {},
        condition: "ROUTE_EXISTS",
        duration: `${from === to ? 0 : 600 + 60 * from}s`,
      });
      return origins.flatMap((_, from) => destinations.map((_, to) => element(from, to))).reverse();
    },
  ),
  GOOGLE_WEATHER_URL(seen) {
    only(seen, "key", "location.latitude", "location.longitude", "days", "pageSize");
    if (seen.query.key !== MAP_KEYS.GOOGLE_MAPS_KEY) return denied;
    const forecastDays = datesFrom(today, Number(seen.query.pageSize ?? 5)).map((date) => {
      const [year, month, day] = date.split("-").map(Number);
      const daytimeForecast = {
        weatherCondition: { type: "LIGHT_RAIN" },
        precipitation: { probability: { percent: 70 }, qpf: { quantity: 4 } },
      };
      return {
        displayDate: { year, month, day },
        maxTemperature: { degrees: 13 },
        minTemperature: { unit: "CELSIUS" },
        daytimeForecast,
      };
    });
    return { forecastDays };
  },
  QWEATHER_URL({ path, query, headers }) {
    assert.match(path, /^\/weather\/v1\/daily\/-?\d+\.\d\d?\/-?\d+\.\d\d?$/);
    assert(query.localTime === "true" && Number(query.days) <= 10);
    if (headers["x-qw-api-key"] !== MAP_KEYS.QWEATHER_KEY) return reply(401, { error: { status: 401 } });
    const daytime = { condition: { text: "Light Snow" }, precipitation: { amount: { value: 1 }, probability: 0.64 } };
    const days = datesFrom(today, 10).map((date) => ({
      forecastStartTime: `${date}T00:00+08:00`,
      temperatureMax: { value: 2 },
      temperatureMin: { value: -3 },
      daytime,
    }));
    return { days };
  },
});
