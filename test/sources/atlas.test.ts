import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fetchCity, importFiles } from "../../cli/once/atlas.ts";
import { parseConfig } from "../../src/config.ts";
import { shipped } from "../../src/package-root.ts";
import { checkAtlas } from "../../src/sources/atlas/check.ts";
import { INDEX_FILE, indexText } from "../../src/sources/atlas/index-file.ts";
import { cityFoldersIn, loadAtlas, readCityIn } from "../../src/sources/atlas/load.ts";
import { placesAsCsv } from "../../src/sources/atlas/places-file.ts";
import { folderWith, openSources, signal, TARTU, TARTU_PAGE } from "./world.ts";

const CITY = {
  name: "Paris",
  names: { zh: "巴黎" },
  country: "FR",
  lat: 48.86,
  lon: 2.35,
  timezone: "Europe/Paris",
  currency: "EUR",
  source: "Test",
};
const HEADER = "id,kind,name,lat,lon,tags,hours,price,rank";
const CLEAN = `${HEADER}\na,sight,"Café, Musée",48.86,2.34,art;history,Tu-Su 09:00-18:00,1200.5,0.9\n`;

const atlasWith = (files) =>
  loadAtlas(
    parseConfig({ CARAVAN_DATA_DIR: folderWith(), CARAVAN_ATLAS: folderWith({ "paris/city.json": CITY, ...files }) }),
  );
const read = (csv) => atlasWith({ "paris/places.csv": csv }).find("Paris").read();

describe("the starter atlas", () => {
  const atlas = loadAtlas(parseConfig({ CARAVAN_DATA_DIR: shipped("no-such-folder") }));

  test("passes its own check", () =>
    expect(checkAtlas([shipped("data", "atlas")])).toMatchObject({ cities: 145, faults: [] }));

  test("has an index that agrees with its folders", () => {
    const path = shipped("data", "atlas");
    const cities = cityFoldersIn(path).map((folder) => ({ folder, city: readCityIn(folder, []) }));
    expect(readFileSync(join(path, INDEX_FILE), "utf8"), "run npm run build:atlas").toBe(indexText(cities));
  });

  test.each(atlas.cities.map((city) => [city.name, city]))("%s is complete in both languages", (_, outline) => {
    const city = atlas.inFull(outline);
    const { places } = atlas.entryOf(city).read();
    const sights = places.filter(({ kind }) => kind === "sight");
    expect(sights.length).toBeGreaterThanOrEqual(6);
    expect(places.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["food", "stay", "station"]));
    expect(places.some(({ hotels }) => hotels)).toBe(true);
    expect(
      sights.filter(({ names, why, standing }) => !names?.zh || !why?.en || !why.zh || standing !== "estimated"),
    ).toEqual([]);
    expect([city.climate, city.mealHours, city.fares]).not.toContain(undefined);
  });
});

describe("journeys.csv", () => {
  const header = "from_city,to_city,mode,minutes,price,currency,from,via\n";
  const linksFrom = (atlas, name) => atlas.inFull(atlas.find(name).city).links;

  test("holds both ways, and replaces the starter's ways between the same cities", () => {
    const atlas = atlasWith({ "journeys.csv": `${header}Paris,Nice,car,600,120,EUR,,Beaune;Avignon\n` });
    expect(linksFrom(atlas, "Nice").filter(({ to }) => to === "Paris")).toEqual([
      {
        to: "Paris",
        mode: "car",
        minutes: 600,
        fare: { minor: 12_000, currency: "EUR" },
        via: [{ en: "Avignon" }, { en: "Beaune" }],
      },
    ]);
    expect(linksFrom(atlas, "Nice").map(({ to }) => to)).toContain("Milan");
  });

  test("the check names a bad price, an unknown station and an impossible speed by line", () => {
    const rows = [
      "Paris,Nice,train,300,80,,,",
      "Paris,Nice,train,300,80,EUR,Gare de Nulle Part,",
      "Paris,Nice,bus,60,,,,",
    ];
    const { faults } = checkAtlas([shipped("data", "atlas"), folderWith({ "journeys.csv": header + rows.join("\n") })]);
    expect(faults.map(({ line, message }) => [line, message])).toEqual([
      [2, 'price "80": currency is empty'],
      [3, 'Paris has no station "Gare de Nulle Part" in the atlas'],
      [4, expect.stringMatching(/^no bus covers 6\d\d km in 60 minutes/)],
    ]);
  });
});

describe("places.csv", () => {
  test("months are read by name, across the new year too", () => {
    const { places, faults } = read(
      "id,kind,name,lat,lon,months\na,sight,A,48.8,2.3,Nov-Feb; jul\nb,sight,B,48.8,2.3,4-10\n",
    );
    expect(places.map(({ months }) => months)).toEqual([[11, 12, 1, 2, 7]]);
    expect(faults).toMatchObject([{ line: 3 }]);
  });

  test("an operator's city replaces the starter's, and gets estimated stays", async () => {
    const CARAVAN_ATLAS = folderWith({ "paris/city.json": CITY, "paris/places.csv": CLEAN });
    const { sources, city, standIn } = await openSources({ settings: { CARAVAN_ATLAS, CARAVAN_OFFLINE: "1" } });
    const [sight, ...stays] = (await sources.places(await city("巴黎"), signal)).value;
    expect(sight).toMatchObject({
      name: "Café, Musée",
      tags: ["art", "history"],
      price: { minor: 120_050 },
      standing: "guide",
    });
    expect(stays.map(({ tags, priceEstimated }) => `${tags} ${priceEstimated}`)).toEqual([
      "area,budget true",
      "area,mid true",
      "area,luxury true",
    ]);
    expect(standIn.requests).toEqual([]);
  });

  test.each(
    Object.entries({
      "a byte-order mark and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
      "a title, empty rows and columns": `My places,,\n\n${CLEAN.replaceAll("\n", ",,\n")},,,\n`,
      "semicolons and decimal commas": `sep=;\nID;Kind;Name;Latitude;Longitude;Tags;Hours;Price;Rank\na;Sight;Café, Musée;48,86;2,34;"Art; history";Tu-Su 09:00-18:00;1.200,50 €;90%`,
      "tabs and another order":
        "rank\tprice\thours\ttags\tlon\tlat\tname\tkind\tid\n0.9\t€1,200.50\tTu-Su 09:00-18:00\tart;history\t2.34\t48.86\t Café, Musée \tsight\ta",
    }),
  )("reads the same with %s", (_, csv) => expect(read(csv)).toEqual(read(CLEAN)));

  test.each([
    ["b,sight,B,48.8,2.3,,,1.200,", /price "1.200": it reads two ways: write 1200 or 1.20/],
    ["b,sight,B,48.8,2.3,,,$12,", /expected an amount in EUR/],
    ["b,sight,B,,2.3,,,,", /lat is empty/],
    ["b,museum,B,48.8,2.3,,,,", /kind "museum"/],
    ["a,sight,B,48.8,2.3,,,,", /already used on line 2/],
    ["b,sight,B,48.8,2.3,,Mo,We 09:00-17:00,5,0.5", /more cells than the header/],
    ['b,sight,"B,48.8,2.3,,,,', /quotation mark/],
  ])("names the line of %s and keeps the rest", (row, message) => {
    const { places, faults } = read(CLEAN + row);
    expect(places).toHaveLength(1);
    expect(faults).toMatchObject([{ line: 3, level: "error", message: expect.stringMatching(message) }]);
  });

  test("says how to save a file that is not UTF-8", () => {
    expect(read(Buffer.from(CLEAN, "latin1")).faults).toMatchObject([
      { line: 2, message: expect.stringContaining("CSV UTF-8") },
    ]);
  });

  test("what is saved reads back the same, and is never a formula", () => {
    const name = fc.stringMatching(/^[=+@a-zé京-][a-z,;"'=京]{0,8}x$/);
    const row = fc.record({ name, lon: fc.integer({ min: -1800, max: 1800 }), minor: fc.nat(1e8) });
    const places = fc.sample(row, { seed: 4, numRuns: 300 }).map(({ name, lon, minor }, at) => {
      return {
        id: `p${at}`,
        kind: "sight",
        name,
        lat: 48,
        lon: lon / 10,
        tags: [],
        price: { minor, currency: "EUR" },
        source: "Test",
        standing: "live",
      };
    });
    const csv = placesAsCsv(places);
    expect(read(csv)).toEqual({ places, lines: [], faults: [] });
    expect(csv).not.toMatch(/,sight,"?[=+@-]/);
  });
});

test("a wrong city.json stops the start, by file and line", () => {
  expect(() => atlasWith({ "paris/city.json": { ...CITY, timezone: "Paris" } })).toThrow(
    /city\.json:9: error: timezone "Paris"/,
  );
  expect(() => atlasWith({ "paris/city.json": '{\n"name": "Paris",\n}' })).toThrow(
    /city\.json:3: error: it is not JSON/,
  );
});

test("the check also names what is doubtful", () => {
  const csv = `${HEADER},prise\n\na,sight,"Two\nlines",2.34,48.86,,,,,\nb,sight,B,48.8,2.3,,mornings,,,`;
  const { faults } = checkAtlas([folderWith({ "paris/city.json": CITY, "paris/places.csv": csv })]);
  expect(faults.map(({ line, level, message }) => `${line} ${level} ${message}`)).toEqual([
    "1 warning the column prise is not used",
    expect.stringMatching(/^3 warning .*swapped/),
    expect.stringMatching(/^5 warning hours "mornings"/),
  ]);
});

test("places and timetables are read as a spreadsheet saves them", () => {
  const { places, faults } = read(
    `${HEADER}\na,sight,A,48,2,,,"1,280",\nb,sight,B,48.8,2.3,,,12.50,\n,,Total,,,,,"1,292.50",`,
  );
  expect([faults, places.map(({ price }) => price.minor)]).toEqual([[], [128_000, 1250]]);
  const rows = [
    "service;mode;from_city;to_city;from;to;depart;minutes;price;currency",
    "A;train;Paris;London;Nord;St Pancras;0,375;140;1.280;EUR",
    "B;train;Paris;London;Nord;St Pancras;0,5;１４０;99,5;EUR",
    "Total;;;;;;;280;1.379,5;",
  ];
  const atlas = atlasWith({ "timetable.csv": rows.join("\n") });
  expect(atlas.timetable(atlas.find("Paris").city, atlas.find("London").city, "2027-04-10").departures).toMatchObject([
    { start: "2027-04-10T09:00:00+02:00", price: { minor: 128_000 } },
    { start: "2027-04-10T12:00:00+02:00", price: { minor: 9950 } },
  ]);
});

test("a timetable gives departures on their running days, in each city's own time", () => {
  const atlas = atlasWith({
    "timetable.csv": [
      "service,mode,from_city,to_city,from,to,depart,minutes,price,currency,days,seats",
      'N1,bus,巴黎,London,Bercy,Victoria,11:30 PM,480,30,EUR,"Fri-Sat, Mon",4',
      "E1,Train,Paris,London,Nord,St Pancras,7:05:00,140,,,,",
      "X1,train,Paris,London,Nord,St Pancras,25:00,140,,,,",
    ].join("\n"),
  });
  const on = (date) => atlas.timetable(atlas.find("Paris").city, atlas.find("London").city, date);
  const { departures, newFaults } = on("2027-03-27");
  expect(departures).toMatchObject([
    { service: "E1", start: "2027-03-27T07:05:00+01:00", end: "2027-03-27T08:25:00+00:00" },
    {
      service: "N1",
      start: "2027-03-27T23:30:00+01:00",
      end: "2027-03-28T07:30:00+01:00",
      price: { minor: 3000 },
      seatsLeft: 4,
    },
  ]);
  expect(newFaults).toMatchObject([{ line: 4 }]);
  expect(on("2027-03-28").departures.map(({ service }) => service)).toEqual(["E1"]);
});

describe("saving a city", () => {
  async function open(settings = {}) {
    const opened = await openSources({ settings: { LOG_LEVEL: "silent", ...settings } });
    for (const method of ["log", "error"]) vi.spyOn(console, method).mockImplementation(() => {});
    onTestFinished(() => vi.restoreAllMocks());
    const saved = () => loadAtlas(opened.config).find("Tartu");
    function importing(files, city = "Tartu") {
      const folder = folderWith(files);
      return importFiles(
        Object.keys(files).map((name) => join(folder, name)),
        { city },
        opened,
      );
    }
    return { ...opened, saved, importing };
  }

  test("a fetched city is found with no setting, with its climate and credits", async () => {
    const opened = await open();
    await fetchCity("Tartu", {}, opened);
    const { city, read } = opened.saved();
    expect(city).toMatchObject({
      climate: { highC: Array(12).fill(17) },
      source: expect.stringMatching(/Wikivoyage.*OpenStreetMap/),
    });
    expect(read().faults).toEqual([]);
    expect(read().places[0]).toMatchObject({
      name: "Tartu Cathedral",
      rank: 1,
      price: { minor: 800 },
      bookDaysAhead: 14,
    });
    expect(read().places.filter(({ name }) => name === "Anna")[0].price).toBeUndefined();
  });

  test("imports add up, and importing twice adds nothing", async () => {
    const { importing, saved } = await open({ CARAVAN_OFFLINE: "1" });
    const ring = [
      [26.7, 58.39],
      [26.702, 58.39],
      [26.702, 58.392],
      [26.7, 58.392],
    ];
    const files = {
      "osm.json": { elements: TARTU.elements },
      "page.txt": TARTU_PAGE,
      "mine.geojson": {
        type: "FeatureCollection",
        features: [{ properties: { name: "Secret Garden" }, geometry: { type: "Polygon", coordinates: [ring] } }],
      },
    };
    await importing({ "mine.csv": "Name;Lat;Lon;Hours\nToy Museum;58,3826;26,7178;12:00-13:00" });
    await importing(files);
    const { places } = saved().read();
    expect(places.filter(({ name }) => /Toy|Secret|Cathedral/.test(name))).toMatchObject([
      { name: "Toy Museum", hours: "12:00-13:00", price: { minor: 950 } },
      { name: "Tartu Cathedral" },
      { name: "Secret Garden", lat: 58.391, lon: 26.701 },
    ]);
    await importing(files);
    expect(saved().read().places).toEqual(places);
  });

  test.each([
    [{ "a.csv": "name,lat,lon\nA,58.38,26.72\nB,north,26.7" }, "Tartu", /a\.csv:3: error: lat "north"/],
    [{ "a.json": { hello: 1 } }, "Tartu", /neither an Overpass reply nor a GeoJSON/],
    [{ "a.txt": "Dear diary" }, "Tartu", /holds no places/],
    [{ "a.wiki": TARTU_PAGE }, "Lima", /None of these places is near Lima/],
  ])("a wrong import saves nothing: %#", async (files, city, message) => {
    const { importing, config } = await open({ CARAVAN_OFFLINE: "1" });
    await expect(importing(files, city)).rejects.toThrow(message);
    expect(existsSync(join(config.CARAVAN_DATA_DIR, "atlas"))).toBe(false);
  });

  test("an operator's city is saved where it is, with the keys of their own", async () => {
    const CARAVAN_ATLAS = folderWith({ "paris/city.json": { ...CITY, notes: "keep this" }, "paris/places.csv": CLEAN });
    const { importing, config } = await open({ CARAVAN_OFFLINE: "1", CARAVAN_ATLAS });
    await importing({ "b.csv": "name,lat,lon\nB,48.85,2.35" }, "Paris");
    expect(loadAtlas(config).find("Paris").read().places).toMatchObject([read(CLEAN).places[0], { name: "B" }]);
    expect(readFileSync(join(CARAVAN_ATLAS, "paris", "city.json"), "utf8")).toContain("keep this");
  });

  test("a file with a column of the operator's own is not overwritten", async () => {
    const csv = "id,kind,name,lat,lon,my_notes\na,sight,A,48.86,2.34,keep this";
    const CARAVAN_ATLAS = folderWith({ "paris/city.json": CITY, "paris/places.csv": csv });
    const { importing } = await open({ CARAVAN_OFFLINE: "1", CARAVAN_ATLAS });
    await expect(importing({ "b.csv": "name,lat,lon\nB,48.85,2.35" }, "Paris")).rejects.toThrow("my_notes");
    expect(readFileSync(join(CARAVAN_ATLAS, "paris", "places.csv"), "utf8")).toBe(csv);
  });
});
