import { expect, test, vi } from "vitest";
import { distanceKm } from "../../src/trip/geo.ts";
import { addDays } from "../../src/trip/time.ts";
import { keyedMaps, MAP_KEYS } from "../support/keyed-maps.ts";
import { TROUBLES } from "../support/stand-in.ts";
import { openSources, signal, TODAY } from "./world.ts";

const open = (settings = {}) => openSources({ handlers: keyedMaps(TODAY), settings: { ...MAP_KEYS, ...settings } });
/** Outside the atlas, so that the wait for it is long. */
const PUDONG = {
  name: "Pudong",
  names: {},
  country: "CN",
  lat: 31.23,
  lon: 121.47,
  timezone: "Asia/Shanghai",
  currency: "CNY",
  source: "Test",
};
const forecasters = async ({ sources }, city, ...days) =>
  (
    await sources.weather(
      city,
      days.map((day) => addDays(TODAY, day)),
      signal,
    )
  ).value.map(({ source }) => source);

test("AMap comes first in China, and its grid is converted both ways", async () => {
  const { sources, standIn } = await open();
  const { value, credits } = await sources.places(PUDONG, signal);
  expect(value[0]).toMatchObject({ name: "云端观景塔", hours: "Tu-Su 09:00-21:00", standing: "live" });
  expect(distanceKm(value[0], { lat: 31.2419, lon: 121.4951 })).toBeLessThan(0.03);
  expect(value.find(({ kind }) => kind === "food").price).toEqual({ minor: 8500, currency: "CNY" });
  expect(standIn.requestsTo("AMAP_URL")[0].query.location).toMatch(/^121\.474\d+,31\.228\d+$/);
  expect(standIn.requestsTo("GOOGLE_PLACES_URL")).toEqual([]);
  expect(credits.at(-1).text).toContain("AMap");
});

test("Google comes first elsewhere, merged with the keyless sources", async () => {
  const { sources, city, standIn } = await open();
  const { value } = await sources.places(await city("Tartu"), signal);
  expect(value.find(({ name }) => name === "Sky Palace").hours).toBe("Fr 20:00-24:00; Sa 00:00-02:00; Su 10:00-16:00");
  expect(value.map(({ name }) => name)).toContain("Tartu Cathedral");
  expect(value.map(({ name }) => name)).not.toContain("Gone Castle");
  expect(standIn.requestsTo("AMAP_URL")).toEqual([]);
});

test("each date takes the first forecast that reaches it", async () => {
  const opened = await open();
  expect(await forecasters(opened, PUDONG, 3, 4, 10)).toEqual(["AMap", "Google Maps", "Open-Meteo"]);
  expect((await opened.sources.weather(await opened.city("Tartu"), [TODAY], signal)).value).toMatchObject([
    { highC: 13, lowC: 0, rainChance: 0.7, sky: "rain" },
  ]);
});

test.each(TROUBLES)("AMap falls back to Google on %s", async (trouble) => {
  const opened = await open();
  opened.standIn.troubles.set("AMAP_URL", trouble);
  const [weather, places] = await Promise.all([forecasters(opened, PUDONG, 0), opened.sources.places(PUDONG, signal)]);
  expect([weather, places.value[0].name, places.gaps]).toEqual([["Google Maps"], "Sky Palace", []]);
});

test.each(TROUBLES)("the keyless sources serve when Google and QWeather are in trouble: %s", async (trouble) => {
  const { sources, standIn, city } = await open({ AMAP_KEY: "" });
  for (const name of Object.keys(standIn.settings).filter((name) => /^(GOOGLE|QWEATHER)/.test(name)))
    standIn.troubles.set(name, trouble);
  const rome = await city("Rome");
  const [weather, places] = await Promise.all([sources.weather(rome, [TODAY], signal), sources.places(rome, signal)]);
  expect(weather.value).toMatchObject([{ basis: "forecast", source: "Open-Meteo" }]);
  expect(places.value.map(({ name }) => name)).toContain("Pantheon");
  expect(places.gaps).toContainEqual({ subject: "places", city: "Rome", source: "Google Maps" });
  expect(standIn.requestsTo("QWEATHER_URL")).not.toEqual([]);
});

test("a key that Google refuses is reported, and not tried again at once", async () => {
  const opened = await open({ AMAP_KEY: "", GOOGLE_MAPS_KEY: "wrong-google" });
  for (const name of ["Tartu", "Rome"]) await forecasters(opened, await opened.city(name), 0);
  expect(opened.standIn.requestsTo("GOOGLE_WEATHER_URL")).toHaveLength(1);
  opened.config.GOOGLE_MAPS_KEY = MAP_KEYS.GOOGLE_MAPS_KEY;
  expect(await forecasters(opened, await opened.city("Tartu"), 0)).toEqual(["Google Maps"]);
});

test("a town that AMap merely finds alike is not taken for the one that was asked for", async () => {
  const { city } = await open({ GOOGLE_MAPS_KEY: "" });
  expect([await city("Zzyzxevi"), await city("云霄施塔特")]).toEqual([undefined, undefined]);
});

test("wrong keys fall through to QWeather, and stay out of the log", async () => {
  const opened = await open({ AMAP_KEY: "wrong-amap", GOOGLE_MAPS_KEY: "wrong-google" });
  expect((await opened.sources.weather(PUDONG, [TODAY], signal)).value).toMatchObject([
    { source: "QWeather", sky: "snow", rainChance: 0.64 },
  ]);
  expect(opened.logged.join()).toContain("INVALID_USER_KEY");
  expect(opened.logged.join()).not.toContain("wrong-");
});

test("past their daily caps, the keyless sources serve", async () => {
  const opened = await open({ GOOGLE_DAILY_CAP: "1", AMAP_DAILY_CAP: "0", QWEATHER_DAILY_CAP: "0" });
  expect(await forecasters(opened, PUDONG, 0)).toEqual(["Google Maps"]);
  expect(await forecasters(opened, await opened.city("Tartu"), 0)).toEqual(["Open-Meteo"]);
  expect(opened.standIn.requestsTo("AMAP_URL")).toEqual([]);
});

test("a day's default allowance of Google is a 32nd of a month's free one", async () => {
  const { sources, standIn } = await open({ AMAP_KEY: "" });
  for (let day = 0; day < 12; day++) {
    const city = { ...PUDONG, name: `Town ${day}`, lat: 20 + day };
    const places = Array.from({ length: 12 }, (_, at) => ({
      id: `p${at}`,
      kind: "sight",
      lat: city.lat + at / 500,
      lon: 1,
    }));
    await sources.travel(city, places, 20_000, signal);
    for (const name of ["A", "B", "C"]) await sources.locate(name, city, signal);
  }
  const elements = standIn
    .requestsTo("GOOGLE_ROUTES_URL")
    .map(({ body }) => body.origins.length * body.destinations.length);
  expect([elements, standIn.requestsTo("GOOGLE_PLACES_URL").length]).toEqual([[100, 100, 100], 30]);
});

test("an engine's travel times come before OSRM's", async () => {
  const { sources, city } = await open({ OSRM_TABLES: "1" });
  const tablesIn = (city) =>
    vi.waitFor(async () => {
      const places = Array.from({ length: 12 }, (_, at) => ({
        id: `p${at}`,
        kind: "sight",
        lat: city.lat + at / 500,
        lon: city.lon,
      }));
      const { value } = await sources.travel(city, places, 2000, signal);
      expect(value).toHaveLength(3);
      return value.map(({ mode, placeIds, minutes }) => [mode, placeIds.length, minutes[2][0]]);
    }, 30_000);
  expect(await tablesIn(await city("Tartu"))).toEqual([
    ["transit", 10, 12],
    ["walk", 12, 7],
    ["drive", 12, 2],
  ]);
  expect((await tablesIn(PUDONG))[0]).toEqual(["drive", 6, 7]);
});

test("the engines geocode towns and locate places", async () => {
  const { sources, city } = await open();
  expect(await city("Zzyzxevi")).toMatchObject({
    name: "Zzyzxevi",
    country: "GE",
    currency: "GEL",
    timezone: "Asia/Tbilisi",
  });
  expect(await city("云端镇")).toMatchObject({ country: "CN", currency: "CNY", lon: expect.closeTo(121.495, 3) });
  expect(await sources.locate("云端观景塔", PUDONG, signal)).toMatchObject({ id: "amap-B1" });
  expect(await sources.locate("Sky Palace", await city("Tartu"), signal)).toMatchObject({ id: "google-g1" });
});
