import assert from "node:assert/strict";
import { distanceKm } from "../../src/trip/geo.ts";
import { addDays, daysBetween } from "../../src/trip/time.ts";
import { type Handler, reply, type Seen } from "./stand-in.ts";

export interface World {
  today: string;
  /** Overpass elements, from anywhere: each query gets those that it asks for. */
  elements?: object[];
  /** Wikitext by title. */
  pages?: Record<string, string>;
  pagesZh?: Record<string, string>;
  /** Wikipedia's, by title: a position, or the title that it redirects to. */
  articles?: Record<string, { lat: number; lon: number } | string>;
  /** By Wikidata id. Other ids are answered as missing. */
  sitelinks?: Record<string, number>;
  /** Results of Open-Meteo's geocoder, each with `zh` for its Chinese name if it has one. */
  towns?: object[];
}

export function only({ query }: Seen, ...names: string[]) {
  assert.deepEqual(
    Object.keys(query).filter((name) => !names.includes(name)),
    [],
    "unknown parameters",
  );
}

const pointOf = (element) => element.center ?? element;

function passes(tags, filter: string) {
  const [, not, key, operator, value] =
    /^(!?)"?([\w:]+)"?(?:(!=|=|~)"?([^"]*)"?)?$/.exec(filter) ?? assert.fail(`bad filter ${filter}`);
  if (operator === "~") return new RegExp(value).test(tags[key] ?? "");
  return operator ? (tags[key] === value) === (operator === "=") : key in tags === !not;
}

/** The route relations that have a stop in the box, and then their nodes. */
function routesIn(elements, statement: string) {
  const [, union] = /^\((.+);\);out body;node\(r\);out body;$/.exec(statement) ?? assert.fail(`bad ${statement}`);
  const nodesOf = ({ members }) =>
    elements.filter(({ type, id }) => type === "node" && members.some(({ ref }) => ref === id));
  const routes = union.split(";").flatMap((query) => {
    const [, filters, box] = /^rel\[(.+)\]\(([-\d.,]+)\)$/.exec(query) ?? assert.fail(`bad query ${query}`);
    const [south, west, north, east] = box.split(",").map(Number);
    return elements
      .filter(({ members, tags }) => members && filters.split("][").every((filter) => passes(tags, filter)))
      .filter((route) =>
        nodesOf(route).some(({ lat, lon }) => lat >= south && lat <= north && lon >= west && lon <= east),
      );
  });
  return [...routes, ...new Set(routes.flatMap(nodesOf))];
}

/** Runs the part of Overpass QL that Caravan writes, limits included. */
const overpass =
  ({ elements = [] }: World): Handler =>
  ({ method, body }) => {
    assert.equal(method, "POST");
    const [settings, ...statements] = body.data.split("\n");
    assert.match(settings, /^\[out:json\]\[timeout:\d+\];$/);
    const lists = statements.map((statement) => {
      if (statement.startsWith("(rel")) return routesIn(elements, statement);
      const [, union, most] =
        /^\((.+;)\);out tags center (\d+);$/.exec(statement) ?? assert.fail(`bad statement ${statement}`);
      const queries = union
        .split(";")
        .slice(0, -1)
        .map((query) => {
          const [, filters, box] = /^nwr\[(.+)\]\(([-\d.,]+)\)$/.exec(query) ?? assert.fail(`bad query ${query}`);
          const [south, west, north, east] = box.split(",").map(Number);
          assert(south < north && west < east);
          return (element) => {
            const { lat, lon } = pointOf(element);
            const isInside = lat >= south && lat <= north && lon >= west && lon <= east;
            return isInside && filters.split("][").every((filter) => passes(element.tags ?? {}, filter));
          };
        });
      return elements
        .filter((element) => !element.members && queries.some((query) => query(element)))
        .slice(0, Number(most));
    });
    return { version: 0.6, elements: lists.flat() };
  };

const wikivoyage =
  (pages: Record<string, string> = {}): Handler =>
  ({ path, query }) => {
    assert.deepEqual([path, query.action, query.format, query.formatversion], ["/w/api.php", "query", "json", "2"]);
    if (query.list === "geosearch") {
      assert(Number(query.gsradius) <= 10_000);
      const [lat, lon] = query.gscoord.split("|").map(Number);
      const all = Object.entries(pages).map(([title, text]) => {
        const geo = /\{\{geo\|([-\d.]+)\|([-\d.]+)/i.exec(text) ?? [];
        return { title, dist: 1000 * distanceKm({ lat, lon }, { lat: Number(geo[1]), lon: Number(geo[2]) }) };
      });
      return {
        query: { geosearch: all.filter(({ dist }) => dist <= Number(query.gsradius)).sort((a, b) => a.dist - b.dist) },
      };
    }
    const titles = query.titles.split("|");
    assert(titles.length <= 50 && query.rvslots === "main" && query.rvprop.includes("content"));
    const page = (title) =>
      pages[title] ? { title, revisions: [{ slots: { main: { content: pages[title] } } }] } : { title, missing: true };
    return { batchcomplete: true, query: { pages: titles.map(page).reverse() } };
  };

const wikidata =
  ({ sitelinks = {} }: World): Handler =>
  ({ query }) => {
    const ids = query.ids.split("|");
    assert(query.action === "wbgetentities" && ids.length <= 50 && ids.every((id) => /^Q\d+$/.test(id)));
    const links = (count) =>
      Object.fromEntries(Array.from({ length: count }, (_, at) => [`wiki${at}`, { title: "A page" }]));
    const entity = (id) =>
      id in sitelinks ? { id, sitelinks: links(sitelinks[id]), labels: {} } : { id, missing: "" };
    return { entities: Object.fromEntries(ids.map((id) => [id, entity(id)])), success: 1 };
  };

const wikipedia =
  ({ articles = {} }: World): Handler =>
  ({ query }) => {
    const titles = query.titles.split("|");
    assert(query.action === "query" && query.prop.includes("coordinates") && titles.length <= 50);
    const redirects = titles.flatMap((from) => {
      const [to, tofragment] = typeof articles[from] === "string" ? articles[from].split("#") : [];
      return to ? [{ from, to, tofragment }] : [];
    });
    const pages = [...new Set(titles.map((title) => redirects.find(({ from }) => from === title)?.to ?? title))];
    // Without colimit, only the first ten have their positions.
    const page = (title, at) =>
      articles[title]
        ? { title, ...((query.colimit || at < 10) && { coordinates: [articles[title]] }) }
        : { title, missing: true };
    return { query: { redirects, pages: pages.map(page) } };
  };

const FORECAST = {
  temperature_2m_max: 21,
  temperature_2m_min: 12,
  precipitation_sum: 0,
  precipitation_probability_max: 10,
  weather_code: 1,
  uv_index_max: 5,
};
const ARCHIVE = { temperature_2m_max: 17, temperature_2m_min: 8, precipitation_sum: 0.5 };

function daily({ query }: Seen, first: string, days: number, figures) {
  assert(Math.abs(Number(query.latitude)) <= 90 && Math.abs(Number(query.longitude)) <= 180 && query.timezone);
  const time = Array.from({ length: days }, (_, at) => addDays(first, at));
  const columns = query.daily
    .split(",")
    .map((name) => [name, time.map(() => figures[name] ?? assert.fail(`unknown ${name}`))]);
  return { daily: { time, ...Object.fromEntries(columns) } };
}

const osrm =
  (kmAnHour: number): Handler =>
  ({ path }) => {
    const [, service, list] = /^\/(table|route)\/v1\/\w+\/(.+)$/.exec(path);
    const points = list
      .split(";")
      .map((pair) => pair.split(",").map(Number))
      .map(([lon, lat]) => ({ lat, lon }));
    if (points.length > 100) return reply(400, { code: "TooBig" });
    const seconds = (from, to) => (1.3 * 3600 * distanceKm(from, to)) / kmAnHour;
    if (service === "route") {
      assert(points.length >= 2);
      const legs = points.slice(1).map((to, at) => ({ duration: seconds(points[at], to) }));
      return { code: "Ok", routes: [{ legs }], waypoints: points.map(() => ({ distance: 8 })) };
    }
    const durations = points.map((from) => points.map((to) => seconds(from, to)));
    return { code: "Ok", durations, sources: points.map(({ lat, lon }) => ({ location: [lon, lat] })) };
  };

/** Handlers for every keyless source of places, weather, travel times and rates, each strict about its contract. */
export const openData = (world: World): Record<string, Handler> => ({
  OVERPASS_URL: overpass(world),
  WIKIVOYAGE_EN_URL: wikivoyage(world.pages),
  WIKIVOYAGE_ZH_URL: wikivoyage(world.pagesZh),
  WIKIPEDIA_URL: wikipedia(world),
  WIKIDATA_URL: wikidata(world),
  OSRM_FOOT_URL: osrm(5),
  OSRM_CAR_URL: osrm(30),
  OPEN_METEO_URL(seen) {
    only(seen, "latitude", "longitude", "timezone", "daily", "forecast_days");
    assert(seen.path === "/v1/forecast" && Number(seen.query.forecast_days) <= 16);
    return daily(seen, world.today, Number(seen.query.forecast_days), FORECAST);
  },
  OPEN_METEO_ARCHIVE_URL(seen) {
    const { start_date: first, end_date: last } = seen.query;
    assert(seen.path === "/v1/archive" && daysBetween(last, world.today) >= 5);
    return daily(seen, first, daysBetween(first, last) + 1, ARCHIVE);
  },
  OPEN_METEO_GEOCODING_URL(seen) {
    only(seen, "name", "count", "language", "countryCode");
    const { name, language } = seen.query;
    const results = (world.towns ?? [])
      .filter((town) => town.name.toLowerCase().startsWith(name.toLowerCase()) || town.zh === name)
      .map(({ zh, ...town }) => ({ ...town, name: (language === "zh" && zh) || town.name }));
    return { ...(results.length > 0 && { results }), generationtime_ms: 0.5 };
  },
  PHOTON_URL(seen) {
    only(seen, "q", "lat", "lon", "limit", "lang");
    assert(seen.path === "/api" && ["default", "en", "de", "fr", "it"].includes(seen.query.lang));
    // Like the real one, it answers a name that it does not know with something else.
    const named = (world.elements ?? []).filter(({ tags }) =>
      tags?.name?.toLowerCase().startsWith(seen.query.q.slice(0, 3).toLowerCase()),
    );
    const feature = (element) => {
      const [osm_key, osm_value] =
        Object.entries(element.tags).find(([key]) => /^(tourism|amenity|historic|leisure|shop)$/.test(key)) ?? [];
      const properties = {
        name: element.tags.name,
        osm_type: element.type[0].toUpperCase(),
        osm_id: element.id,
        osm_key,
        osm_value,
      };
      return {
        type: "Feature",
        geometry: { type: "Point", coordinates: [pointOf(element).lon, pointOf(element).lat] },
        properties,
      };
    };
    return { type: "FeatureCollection", features: named.slice(0, Number(seen.query.limit)).map(feature) };
  },
  FRANKFURTER_URL(seen) {
    only(seen, "base", "quotes", "date");
    assert.equal(seen.path, "/v2/rates");
    return Object.entries({ USD: 1.25, JPY: 180, CNY: 8, GBP: 0.9 }).map(([quote, rate]) => ({
      date: world.today,
      base: "EUR",
      quote,
      rate,
    }));
  },
});
