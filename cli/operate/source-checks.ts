import { z } from "zod";
import type { Setting } from "../../src/config.ts";
import { describeError } from "../../src/log/scrub.ts";
import { fetchTiles } from "../../src/render/map/tiles.ts";
import { locatePlace } from "../../src/sources/geocoding/locate.ts";
import { geocodeTown } from "../../src/sources/geocoding/open-meteo.ts";
import { type Failure, SourceError } from "../../src/sources/http/source-error.ts";
import { createAmap } from "../../src/sources/maps/amap.ts";
import { createGoogle } from "../../src/sources/maps/google.ts";
import { deezerTracks } from "../../src/sources/music/deezer.ts";
import { xiaohongshuNotes } from "../../src/sources/notes/xiaohongshu.ts";
import { askOverpass } from "../../src/sources/places/overpass.ts";
import { exchangeRates } from "../../src/sources/prices/rates.ts";
import { searchWeb } from "../../src/sources/search.ts";
import { kiwi } from "../../src/sources/tickets/kiwi.ts";
import type { Provider, TicketQuery } from "../../src/sources/tickets/provider.ts";
import { rail12306 } from "../../src/sources/tickets/rail-12306.ts";
import { ticketmaster } from "../../src/sources/tickets/ticketmaster.ts";
import { transitous } from "../../src/sources/tickets/transitous.ts";
import { osrmLegs } from "../../src/sources/travel/osrm.ts";
import { archiveClimate, openMeteoForecaster } from "../../src/sources/weather/open-meteo.ts";
import { qweatherForecaster } from "../../src/sources/weather/qweather.ts";
import { askWiki } from "../../src/sources/wikivoyage/media-wiki.ts";
import type { City } from "../../src/trip/city.ts";
import { addDays } from "../../src/trip/time.ts";
import type { Services } from "../wiring/services.ts";
import { type Finding, found } from "./checks.ts";

interface Probe {
  name: string;
  /** The setting that holds its address. */
  url: Setting;
  /** Without it, the source is not in use. */
  key?: Setting;
  /** An answer that takes longer is a warning. */
  slowSeconds?: number;
  /** A request through the source's own client. */
  ask(base: Services): Promise<unknown> | undefined;
}

const { signal } = new AbortController();

function city({ atlas }: Services, name: string): City {
  const entry = atlas.find(name);
  if (!entry) throw new Error(`The atlas has no ${name}`);
  return entry.city;
}
const paris = (base: Services) => city(base, "Paris");
const twoPlaces = (base: Services) => base.atlas.find("Paris")?.read().places.slice(0, 2) ?? [];
function oneLeg(base: Services) {
  const [from, to] = twoPlaces(base);
  return from && to ? [{ from, to }] : [];
}
function whole({ isPartial }: { isPartial?: boolean }): void {
  if (isPartial) throw new SourceError("timeout", "Overpass gave up halfway through a city");
}
const google = (base: Services) => createGoogle(base, base.config.GOOGLE_MAPS_KEY ?? "");
const only = (base: Services, off: Setting): Services => ({ ...base, config: { ...base.config, [off]: undefined } });

const wiki = (name: string, url: Setting): Probe => ({
  name,
  url,
  ask: (base) =>
    askWiki(base, String(base.config[url]), { action: "query", meta: "siteinfo" }, z.object({ query: z.object({}) })),
});

const tickets =
  (provider: (base: Services) => Provider, kind: TicketQuery["kind"], from: string, to: string) => (base: Services) => {
    const date = addDays(base.clock().toISOString().slice(0, 10), 7);
    const ends = { from: city(base, from), to: city(base, to) };
    return provider(base).find({ kind, ...ends, date, untilDate: date, people: 1, currency: "EUR" }, signal);
  };

// biome-ignore format: one source a line
export const PROBES: Probe[] = [
  { name: "Open-Meteo forecast", url: "OPEN_METEO_URL", ask: (base) => openMeteoForecaster(base).forecast(paris(base)) },
  { name: "Open-Meteo archive", url: "OPEN_METEO_ARCHIVE_URL", ask: (base) => archiveClimate(base, paris(base)) },
  { name: "Open-Meteo geocoder", url: "OPEN_METEO_GEOCODING_URL", ask: (base) => geocodeTown(base, "Paris") },
  { name: "Photon", url: "PHOTON_URL", ask: (base) => locatePlace(only(only(base, "AMAP_KEY"), "GOOGLE_MAPS_KEY"), "Louvre", paris(base), signal) },
  // The heaviest query that research makes, for a city as well mapped as any.
  { name: "Overpass", url: "OVERPASS_URL", slowSeconds: 20, ask: (base) => askOverpass(base, paris(base), "sights").then(whole) },
  wiki("Wikivoyage, English", "WIKIVOYAGE_EN_URL"),
  wiki("Wikivoyage, Chinese", "WIKIVOYAGE_ZH_URL"),
  wiki("Wikipedia", "WIKIPEDIA_URL"),
  wiki("Wikidata", "WIKIDATA_URL"),
  wiki("Wikimedia Commons", "COMMONS_URL"),
  { name: "OSRM on foot", url: "OSRM_FOOT_URL", ask: (base) => osrmLegs(base, "walk", oneLeg(base)) },
  { name: "OSRM by car", url: "OSRM_CAR_URL", ask: (base) => osrmLegs(base, "drive", oneLeg(base)) },
  { name: "Frankfurter", url: "FRANKFURTER_URL", ask: (base) => exchangeRates(base, signal) },
  { name: "Map tiles", url: "MAP_TILES_URL", ask: (base) => fetchTiles([["0/0/0"]], base) },
  { name: "Transitous", url: "TRANSITOUS_URL", ask: tickets(transitous, "train", "Paris", "Amsterdam") },
  { name: "Kiwi.com", url: "KIWI_MCP_URL", ask: tickets(kiwi, "flight", "London", "Lisbon") },
  { name: "Deezer", url: "DEEZER_URL", ask: (base) => deezerTracks(base, "jazz", signal) },
  { name: "Google geocoding", url: "GOOGLE_GEOCODING_URL", key: "GOOGLE_MAPS_KEY", ask: (base) => google(base).town("Paris") },
  { name: "Google places", url: "GOOGLE_PLACES_URL", key: "GOOGLE_MAPS_KEY", ask: (base) => google(base).search("Louvre", paris(base)) },
  { name: "Google routes", url: "GOOGLE_ROUTES_URL", key: "GOOGLE_MAPS_KEY", ask: (base) => google(base).travel(paris(base), twoPlaces(base)) },
  { name: "Google weather", url: "GOOGLE_WEATHER_URL", key: "GOOGLE_MAPS_KEY", ask: (base) => google(base).forecaster.forecast(paris(base)) },
  { name: "AMap", url: "AMAP_URL", key: "AMAP_KEY", ask: (base) => createAmap(base, base.config.AMAP_KEY ?? "").town("北京") },
  { name: "QWeather", url: "QWEATHER_URL", key: "QWEATHER_KEY", ask: (base) => qweatherForecaster(base)?.forecast(city(base, "Beijing")) },
  { name: "Serper", url: "SERPER_URL", key: "SERPER_KEY", ask: (base) => searchWeb(only(base, "TAVILY_KEY"), "Paris", "en", signal) },
  { name: "Tavily", url: "TAVILY_URL", key: "TAVILY_KEY", ask: (base) => searchWeb(only(base, "SERPER_KEY"), "Paris", "en", signal) },
  { name: "Ticketmaster", url: "TICKETMASTER_URL", key: "TICKETMASTER_KEY", ask: tickets(ticketmaster, "concert", "London", "London") },
  { name: "12306", url: "RAIL_12306_MCP_URL", key: "RAIL_12306_MCP_URL", ask: tickets(rail12306, "train", "Beijing", "Shanghai") },
  { name: "Xiaohongshu", url: "XIAOHONGSHU_MCP_URL", key: "XIAOHONGSHU_MCP_URL", ask: (base) => xiaohongshuNotes(base, "北京", signal) },
];

function remedy({ url, key }: Probe, failure?: Failure): string {
  if (failure === "capped") return "Raise its daily cap.";
  if (failure === "limited")
    return key ? "Check your plan's quota." : `Set CARAVAN_CONTACT, or point ${url} at your own server.`;
  if (failure === "busy" || failure === "timeout") return `Try again later, and check ${url} if it lasts.`;
  if (failure === "unreachable") return `Check the network and ${url}.`;
  if (failure === "denied" && !key) return `Set CARAVAN_CONTACT, or point ${url} at your own server.`;
  return key && key !== url ? `Check ${key}, and that it may use this service.` : `Check ${url}, and the server there.`;
}

/** Clients that have something to fall back on hide a failure, so it is caught beneath them. */
export async function checkSource(probe: Probe, base: Services): Promise<Finding> {
  const { config, http, mcp } = base;
  if (config.CARAVAN_OFFLINE) return found("off", "Caravan is offline.");
  if (probe.key && !config[probe.key]) return found("off", `${probe.key} is not set.`);
  if (!config[probe.url]) return found("failed", `It also needs ${probe.url}.`);
  const startedMs = performance.now();
  const errors: unknown[] = [];
  const calls: Promise<unknown>[] = [];
  function watched<Value>(call: Promise<Value>): Promise<Value> {
    calls.push(call.catch((error) => errors.push(error)));
    return call;
  }
  const asking = probe.ask({
    ...base,
    http: {
      ...http,
      json: (call, read) => watched(http.json(call, read)),
      bytes: (...args) => watched(http.bytes(...args)),
    },
    mcp: { ...mcp, call: (call, read) => watched(mcp.call(call, read)) },
  });
  await asking?.catch((error) => errors.push(error));
  await Promise.all(calls);
  const [error] = errors;
  const seconds = Math.round((performance.now() - startedMs) / 1000);
  if (!error && seconds > (probe.slowSeconds ?? Number.POSITIVE_INFINITY))
    return found("warning", `It took ${seconds} s, so new cities will be slow. Add a host to ${probe.url}.`);
  if (!error) return calls.length > 0 ? found("ok", "It answers.") : found("warning", "It could not be tried.");
  const failure = error instanceof SourceError ? error.failure : "timeout";
  return found("failed", `${describeError(error).replace(/\.$/, "")}. ${remedy(probe, failure)}`);
}
