import { describe, expect, test, vi } from "vitest";
import { Place } from "../../src/trip/place.ts";
import { addDays } from "../../src/trip/time.ts";
import { TROUBLES } from "../support/stand-in.ts";
import { folderWith, node, openSources, signal, TARTU, TODAY } from "./world.ts";

const named = (places, name) => places.find((place) => place.name === name);
const euros = (minor) => ({ minor, currency: "EUR" });

describe("places", () => {
  test("are merged from every provider, with a cathedral above a famous poet's plaque", async () => {
    const { sources, city } = await openSources();
    const { value, gaps, credits } = await sources.places(await city("Tartu"), signal);
    const sights = value.filter(({ kind }) => kind === "sight");
    expect(Place.array().parse(value)).toEqual(value);
    expect(sights[0]).toMatchObject({
      name: "Tartu Cathedral",
      names: { zh: "塔尔图主教座堂" },
      rank: 1,
      hours: "Tu-Su 10:00-18:00",
      price: euros(800),
      childPrice: euros(500),
      bookDaysAhead: 14,
      why: { en: "A ruined brick cathedral crowns the hill." },
      standing: "guide",
    });
    expect(named(sights, "Poet's Plaque").rank).toBeLessThan(named(sights, "National Museum").rank);
    expect(named(sights, "Toy Museum")).toMatchObject({ lat: 58.3826, hours: "We-Su 10:00-17:00", price: euros(950) });
    expect(named(sights, "Town Hall Square")).toMatchObject({ names: { zh: "市政厅广场" }, price: euros(0) });
    expect(named(sights, "Botanical Garden").tags).toContain("outdoor");
    expect(JSON.stringify(value)).not.toMatch(/Crypt|Nowhere|Commented|Observatory|Festival|Private|javascript/);
    expect(gaps).toEqual([]);
    expect(credits.map(({ text }) => text).join()).toMatch(/Wikivoyage.*Wikidata.*OpenStreetMap/);
  });

  test("meals and rooms with no price get a labelled estimate, and sights stay unknown", async () => {
    const { sources, city } = await openSources();
    const tartu = await city("Tartu");
    const { value } = await sources.places(tartu, signal);
    expect(named(value, "Anna")).toMatchObject({ price: euros(tartu.typical.meal * 100), priceEstimated: true });
    expect(named(value, "Hotel Emajõgi").priceEstimated).toBe(true);
    expect(named(value, "Grand Toome")).toMatchObject({ price: euros(16_000), tags: ["luxury"] });
    expect(named(value, "National Museum").price).toBeUndefined();
  });

  test("the city's page is told from its island's and from a namesake's", async () => {
    const see = (name) => `{{see|name=${name}|lat=58.38|long=26.72}}`;
    const pages = {
      Tartu: `${see("Island Palace")}{{usableregion}}`,
      "Tartu (city)": `${see("Far Palace")}{{geo|10|10}}`,
      "Tartu linn": `${see("Town Palace")}{{geo|58.38|26.72}}`,
    };
    const { sources, city } = await openSources({ world: { today: TODAY, pages } });
    const { value } = await sources.places(await city("Tartu"), signal);
    expect(value.filter(({ kind }) => kind === "sight").map(({ name }) => name)).toEqual(["Town Palace"]);
  });

  test("the guide's hours replace the starter atlas's, never an operator's, and neither asks Overpass", async () => {
    const see = (name, lat, lon, more = "") => `{{see|name=${name}|lat=${lat}|long=${lon}${more}}}`;
    const Kyoto = see("Kinkaku-ji", 35.0394, 135.7292, "|hours=08:00-15:00 daily") + see("Hidden Castle", 35.07, 135.7);
    const world = { today: TODAY, pages: { Kyoto } };
    const starter = await openSources({ world });
    const kyoto = await starter.city("Kyoto");
    // A known city is not waited for.
    const placesOf = ({ sources }) =>
      vi.waitFor(async () => {
        const { value } = await sources.places(kyoto, signal);
        expect(named(value, "Hidden Castle").rank).toBeLessThan(0.5);
        return value;
      }, 30_000);
    expect((await placesOf(starter)).filter(({ name }) => name === "Kinkaku-ji")).toMatchObject([
      { id: "kyoto-kinkaku-ji", hours: expect.stringContaining("08:00-15:00") },
    ]);

    const CARAVAN_ATLAS = folderWith({
      "kyoto/city.json": { ...kyoto, dayTrips: [], approximate: false },
      "kyoto/places.csv": "id,kind,name,lat,lon,hours\nk,sight,Kinkaku-ji,35.039,135.73,10:00-12:00",
    });
    const own = await openSources({ world, settings: { CARAVAN_ATLAS } });
    expect(named(await placesOf(own), "Kinkaku-ji")).toMatchObject({ id: "k", hours: "10:00-12:00" });
    expect([starter, own].flatMap(({ standIn }) => standIn.requestsTo("OVERPASS_URL"))).toEqual([]);
  });

  const PROVIDERS = { OVERPASS_URL: "OpenStreetMap", WIKIVOYAGE_EN_URL: "Wikivoyage", WIKIDATA_URL: "Wikidata" };
  const cases = Object.keys(PROVIDERS).flatMap((setting) =>
    TROUBLES.filter((trouble) => trouble !== "hang").map((trouble) => [setting, trouble]),
  );
  test.each(cases)("come without %s on %s, and say so", async (setting, trouble) => {
    const { sources, city, standIn } = await openSources();
    standIn.troubles.set(setting, trouble);
    const { value, gaps } = await sources.places(await city("Tartu"), signal);
    expect(value[0].name).toMatch(/Cathedral|toomkirik/);
    expect(gaps).toMatchObject([{ subject: "places", city: "Tartu", source: PROVIDERS[setting] }]);
  });

  test("Overpass giving up inside HTTP 200 is a gap, and Wikidata's one bad id is not", async () => {
    const { sources, city, standIn } = await openSources();
    const { WIKIDATA_URL } = standIn.handlers;
    standIn.handlers.OVERPASS_URL = () => ({ elements: [], remark: "runtime error: Query timed out" });
    standIn.handlers.WIKIDATA_URL = (seen) =>
      seen.query.ids.includes("Q102") ? { error: { code: "no-such-entity", id: "Q102" } } : WIKIDATA_URL(seen);
    expect((await sources.places(await city("Tartu"), signal)).gaps).toMatchObject([{ source: "OpenStreetMap" }]);
  });

  test("a known city is served although every source hangs", async () => {
    const { sources, city, standIn } = await openSources();
    for (const setting of Object.keys(standIn.handlers)) standIn.troubles.set(setting, "hang");
    const rome = await city("Rome");
    const [places, weather, rates] = await Promise.all([
      sources.places(rome, signal),
      sources.weather(rome, [TODAY], signal),
      sources.rates(signal),
    ]);
    const travel = await sources.detours(
      rome,
      [{ mode: "walk", from: places.value[0], to: places.value[1], minutes: 9 }],
      signal,
    );
    expect([places.value.length > 50, weather.value[0].basis, rates.value.live, travel.value]).toEqual([
      true,
      "climate",
      false,
      [],
    ]);
    expect([weather, rates, travel].map(({ gaps }) => gaps[0].subject)).toEqual(["weather", "rates", "travel"]);
  });
});

describe("cities", () => {
  const town = {
    id: 1,
    name: "Vaikeküla",
    zh: "瓦伊凯村",
    latitude: 58.9,
    longitude: 25.1,
    feature_code: "PPL",
    country_code: "EE",
    country: "Estonia",
    timezone: "Europe/Tallinn",
  };
  const towns = [town, { ...town, id: 2, name: "Tuscany", zh: undefined }];

  test("one that the gazetteer lacks comes from the geocoder, with prices, by its whole name only", async () => {
    const { city } = await openSources({ world: { today: TODAY, towns } });
    for (const name of ["vaikeküla", "瓦伊凯村"]) {
      expect(await city(name)).toMatchObject({
        name: "Vaikeküla",
        names: { zh: "瓦伊凯村" },
        currency: "EUR",
        timezone: "Europe/Tallinn",
        fares: {},
      });
    }
    expect([await city("Vaikek"), await city("Vaikeküla, Peru"), await city("Qqzzxx")]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("a region is never taken for a village of the same name", async () => {
    const { city } = await openSources({ world: { today: TODAY, towns } });
    expect(await city("Tuscany")).toBeUndefined();
  });

  test("a named place is located only under its own name and near the city", async () => {
    const { sources, city } = await openSources();
    const locate = async (name, where = "Tartu") => sources.locate(name, await city(where), signal);
    expect(await locate("Kvartal Mall")).toMatchObject({ kind: "sight", lat: 58.3785 });
    expect([await locate("Kvarkenberg Dragon Tower"), await locate("Kvartal Mall", "Rome")]).toEqual([
      undefined,
      undefined,
    ]);
  });
});

test("weather is a forecast for 16 days, and climate from the archive beyond", async () => {
  const { sources, city } = await openSources();
  const { value, gaps, credits } = await sources.weather(
    await city("Tartu"),
    [addDays(TODAY, 15), addDays(TODAY, 16)],
    signal,
  );
  expect(value).toMatchObject([
    { basis: "forecast", highC: 21, rainChance: 0.1, sky: "clear" },
    { basis: "climate", highC: 17, rainChance: 0 },
  ]);
  expect([gaps, credits.length]).toEqual([[], 1]);
});

test("a forecast of nulls gives way to the climate", async () => {
  const daily = { time: [TODAY], temperature_2m_max: [null], temperature_2m_min: [null] };
  const { sources, city } = await openSources({ handlers: { OPEN_METEO_URL: () => ({ daily }) } });
  expect((await sources.weather(await city("Kyoto"), [TODAY], signal)).value).toMatchObject([{ basis: "climate" }]);
});

test("travel tables leave out a place that is far from any road", async () => {
  const { sources, city, standIn } = await openSources({ settings: { OSRM_TABLES: "1" } });
  const { OSRM_FOOT_URL } = standIn.handlers;
  standIn.handlers.OSRM_FOOT_URL = (seen) => {
    const table = OSRM_FOOT_URL(seen);
    table.sources[1].location[1] += 0.1;
    return table;
  };
  const places = TARTU.elements.slice(3, 6).map(({ lat, lon }, at) => ({ id: `p${at}`, kind: "sight", lat, lon }));
  const { value } = await sources.travel(await city("Tartu"), places, 20_000, signal);
  expect(value[0]).toEqual({
    mode: "walk",
    placeIds: ["p0", "p2"],
    minutes: [
      [0, 15],
      [15, 0],
    ],
  });
  expect(value[1]).toMatchObject({ mode: "drive", placeIds: ["p0", "p1", "p2"] });
});

test("rates are Frankfurter's, or offline the dated table's", async () => {
  const { sources, config } = await openSources();
  expect((await sources.rates(signal)).value).toMatchObject({
    live: true,
    date: TODAY,
    perEuro: { USD: 1.25, EUR: 1 },
  });
  config.CARAVAN_OFFLINE = true;
  expect((await sources.rates(signal)).value).toMatchObject({ live: false, date: "2025-07-01" });
});

test("holidays are the country's own", async () => {
  const { sources, city } = await openSources();
  const dates = ["2027-02-06", "2027-06-01", "2027-07-14"];
  expect(await sources.holidays(await city("Beijing"), dates)).toEqual([
    { date: "2027-02-06", name: "Spring Festival" },
  ]);
  expect(await sources.holidays(await city("Paris"), dates)).toMatchObject([{ date: "2027-07-14" }]);
});

test("a venue's capacity comes from OpenStreetMap, however many hotels there are", async () => {
  const hotels = Array.from({ length: 200 }, (_, at) => node(58.378, 26.72, { name: `Hotel ${at}`, tourism: "hotel" }));
  const halls = [
    node(58.38, 26.73, { name: "Big Hall", amenity: "events_venue", capacity: "250" }),
    node(58.4, 26.75, { name: "Forum", amenity: "conference_centre", capacity: "lots" }),
  ];
  const { sources, city } = await openSources({ world: { ...TARTU, elements: [...hotels, ...halls] } });
  const venues = (await sources.places(await city("Tartu"), signal)).value.filter(({ kind }) => kind === "venue");
  expect(venues.map(({ name, capacity }) => [name, capacity])).toEqual([
    ["Big Hall", 250],
    ["Forum", undefined],
  ]);
});

test("without Wikidata's word, a place ranks by names from abroad, not by those that everything has", async () => {
  const museum = (lat, name, languages) =>
    node(lat, 26.72, {
      ...{ name, tourism: "museum", wikidata: `Q${Math.round(lat * 100)}` },
      ...Object.fromEntries(languages.map((language) => [`name:${language}`, name])),
    });
  const elements = [
    museum(58.37, "Alpha", ["et", "en", "ru", "etymology:wikidata"]),
    museum(58.38, "Beta", []),
    museum(58.39, "Gamma", ["et", "en", "ru", "ja", "ko", "zh-Hant"]),
  ];
  const { sources, city } = await openSources({ world: { today: TARTU.today, elements } });
  const [best, second, third] = (await sources.places(await city("Tartu"), signal)).value;
  expect([best.name, second.rank]).toEqual(["Gamma", third.rank]);
});
