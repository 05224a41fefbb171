import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { standalone } from "../../cli/wiring/standalone.ts";
import { parseConfig } from "../../src/config.ts";
import { locatePlace } from "../../src/sources/geocoding/locate.ts";
import { geocodeTown } from "../../src/sources/geocoding/open-meteo.ts";
import { createHttp } from "../../src/sources/http/http.ts";
import { createAmap } from "../../src/sources/maps/amap.ts";
import { createGoogle } from "../../src/sources/maps/google.ts";
import { askOverpass } from "../../src/sources/places/overpass.ts";
import { fameOf } from "../../src/sources/places/wikidata.ts";
import { searchWeb } from "../../src/sources/search.ts";
import { osrmTable } from "../../src/sources/travel/osrm.ts";
import { openMeteoForecaster } from "../../src/sources/weather/open-meteo.ts";
import { qweatherForecaster } from "../../src/sources/weather/qweather.ts";
import { startStandIn } from "../../test/support/stand-in.ts";

const PARIS = {
  name: "Paris",
  names: {},
  country: "FR",
  lat: 48.86,
  lon: 2.35,
  timezone: "Europe/Paris",
  currency: "EUR",
  source: "",
};
const BERLIN_POINTS = [
  { lat: 52.517, lon: 13.3889 },
  { lat: 52.5294, lon: 13.3976 },
  { lat: 52.5232, lon: 13.4286 },
];
const HONG_KONG = [{ place: { kind: "sight", wikidata: "Q8646" }, worth: 1, renown: 1 }];

const googleTown = (outside) => createGoogle(outside, "key").town("Toledo");
const amapTown = (outside) => createAmap(outside, "key").town("上海");
const amapWeather = (outside) => createAmap(outside, "key").forecaster.forecast(PARIS);
const overpass = (outside) => askOverpass(outside, PARIS, "sights");

/** A recorded reply, the client that is given it, and what must come out: text in its JSON, or its failure. */
const CASES = [
  ["open-meteo/geocoding-one", (outside) => geocodeTown(outside, "Berlin"), /Europe\/Berlin/],
  ["open-meteo/geocoding-empty", (outside) => geocodeTown(outside, "Berlin"), /^nothing$/],
  ["open-meteo/forecast-daily-all-null", (outside) => openMeteoForecaster(outside).forecast(PARIS), /^\[\]$/],
  ["open-meteo/geocoding-several", (outside) => geocodeTown(outside, "Paris"), /"country":"FR"/],
  ["photon/search-city", (outside) => locatePlace(outside, "Paris", PARIS, undefined), /osm-r7444/],
  ["photon/empty", (outside) => locatePlace(outside, "Paris", PARIS, undefined), /^nothing$/],
  ["overpass/rhodes", overpass, /Gate of the Arsenal/],
  ["overpass/takayama", overpass, /"kind":"/],
  ["overpass/areas", overpass, /^\{"listings"/],
  ["overpass/way-with-center", overpass, /^\{"listings"/],
  ["overpass/timeout-http200", overpass, /^timeout$/],
  ["wikidata/entity-Q8646", (outside) => fameOf(outside, HONG_KONG), /"sitelinks":\d+/],
  ["osrm/table", (outside) => osrmTable(outside, "drive", BERLIN_POINTS), /"minutes":\[\[0,\d+,\d+\]/],
  ["google/geocode-toledo", googleTown, /"country":"US"/],
  ["google/geocode-ok", googleTown, /^nothing$/],
  ["google/geocode-invalid-request", googleTown, /^rejected$/],
  ["google/geocode-zero-results", googleTown, /^nothing$/],
  ["google/geocode-over-limit", googleTown, /^limited$/],
  [
    "google/weather-daily",
    (outside) => createGoogle(outside, "key").forecaster.forecast(PARIS),
    /2025-02-10.*"rainChance":0.05/,
  ],
  ["amap/geocode-shanghai", amapTown, /^nothing$/],
  ["amap/geocode-empty", amapTown, /^nothing$/],
  ["amap/error-invalid-key", amapTown, /^denied$/],
  ["amap/regeo-empty-arrays", amapWeather, /^\[\]$/],
  ["amap/weather-forecast", amapWeather, /"highC":31,"lowC":26,"sky":"storm"/],
  ["qweather/getWeatherDaily-en", (outside) => qweatherForecaster(outside).forecast(PARIS), /"rainChance":0.64/],
  ["qweather/getWeatherDaily-zh", (outside) => qweatherForecaster(outside).forecast(PARIS), /"sky":"/],
  ["tavily/search", (outside) => searchWeb(outside, "anything", "en", undefined), /"url":"https.*"failed":\[\]/],
];

export default async function (folder: string): Promise<string> {
  for (const [name, ask, expected] of CASES) {
    const standIn = await startStandIn();
    const file = JSON.parse(readFileSync(join(folder, "replies", `${name}.json`), "utf8"));
    const recorded = file[0]?.response ?? file;
    const shenzhen = { status: "1", regeocode: { addressComponent: { adcode: "440300" } } };
    for (const setting of Object.keys(standIn.settings)) {
      standIn.handlers[setting] = ({ path }) =>
        name === "amap/weather-forecast" && path.endsWith("regeo") ? shenzhen : recorded;
    }
    const config = parseConfig({ ...standIn.settings, QWEATHER_KEY: "key", TAVILY_KEY: "key", LOG_LEVEL: "silent" });
    const surroundings = standalone({ config, clock: () => new Date(), demo: false });
    const outcome = await ask({ ...surroundings, http: createHttp(surroundings) }).then(
      (value) => JSON.stringify(value) ?? "nothing",
      (error) => error.failure ?? error.message,
    );
    await standIn.stop();
    assert.match(outcome, expected, `${name} gave ${outcome.slice(0, 200)}`);
  }
  return `${CASES.length} recorded replies are read as they should be`;
}
