import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { importFiles } from "../../cli/once/atlas.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { linesAsCsv, readTransitFile } from "../../src/sources/atlas/transit-file.ts";
import { readGtfs } from "../../src/sources/transit/gtfs.ts";
import { linesFromOverpass } from "../../src/sources/transit/osm-routes.ts";
import { folderWith, openSources } from "../sources/world.ts";
import { GRID, zipped } from "./support.ts";

const sketch = (lines) =>
  lines.map(
    ({ name, stations, oneWay }) => `${name}: ${stations.map((station) => station.name).join(oneWay ? ">" : "-")}`,
  );

function read(csv) {
  const faults = [];
  const lines = readTransitFile(join(folderWith({ "transit.csv": csv }), "transit.csv"), (line, message) =>
    faults.push(`${line}: ${message}`),
  );
  return { lines, faults };
}

describe("transit.csv", () => {
  const EAST = { a: 0, b: 1, c: 2, d: 3, e: 4, f: 5, x: 2.5 };
  const rows = (stations) =>
    `line,mode,station,lat,lon\n${[...stations].map((name) => `1,metro,${name},45,${9 + EAST[name] / 100}`).join("\n")}`;

  test("branches listed end to end are told apart", () => {
    expect(sketch(read(rows("abcdefabx")).lines)).toEqual(["1: a-b-c-d-e-f", "1: a-b-x"]);
    expect(sketch(read(rows("abcddcx")).lines)).toEqual(["1: a-b-c-d", "1: d-c-x"]);
    expect(sketch(read(rows("abbcxa")).lines)).toEqual(["1: a-b-c-x-a"]);
  });

  test("a line with a wrong row is left out whole, and the row is named", () => {
    const { lines, faults } = read(`${rows("abc")}\n2,Tram,a,45,9\n2,Tram,b,north,9\n2,Tram,c,45,9.1\n3,bus,a,45,9`);
    expect(sketch(lines)).toEqual(["1: a-b-c"]);
    expect(faults).toEqual([expect.stringMatching(/^6: lat "north"/), expect.stringMatching(/^8: mode "bus"/)]);
  });

  test("what is written is read back", () => {
    const extras = fc.record(
      { oneWay: fc.constant(true), everyMinutes: fc.constantFrom(4, 7.5), names: fc.constant({ zh: "=环线" }) },
      { requiredKeys: [] },
    );
    fc.assert(
      fc.property(fc.subarray(GRID, { minLength: 1 }), extras, (some, more) => {
        const south = (stations) => stations.map((station) => ({ ...station, lat: -station.lat, minutes: 1.5 }));
        const lines = some.map((line) => ({ ...line, ...more, name: "Red, old", stations: south(line.stations) }));
        expect(read(linesAsCsv(lines))).toEqual({ lines, faults: [] });
      }),
      { seed: 2, numRuns: 15 },
    );
  });
});

describe("OpenStreetMap's routes", () => {
  const nodes = [..."abcde"].map((name, id) => ({ type: "node", id, lat: 45, lon: 9 + id / 100, tags: { name } }));
  const route = (tags, stops, role = "stop") => ({
    type: "relation",
    id: 1,
    tags: { route: "subway", ...tags },
    members: [...stops.map((ref) => ({ type: "node", ref, role })), { type: "way", ref: 0, role: "" }],
  });
  const linesOf = (...more) => linesFromOverpass({ elements: [...nodes, ...more] });

  test("two directions become one line, a short working is dropped, and a loop runs one way", () => {
    const lines = linesOf(
      route({ ref: "1", interval: "00:05" }, [0, 1, 2, 3]),
      route({ ref: "1" }, [3, 2, 1, 0]),
      route({ ref: "1" }, [1, 2]),
      route({ name: "Loop: clockwise", route: "tram" }, [0, 2, 4, 0], "platform"),
    );
    expect(sketch(lines)).toEqual(["1: a-b-c-d", "Loop: a>c>e>a"]);
    expect(lines.map(({ mode, everyMinutes }) => [mode, everyMinutes])).toEqual([
      ["metro", 5],
      ["tram", undefined],
    ]);
  });

  test("nothing is ridden across a stop that the reply lacks", () =>
    expect(sketch(linesOf(route({ ref: "1" }, [0, 1, 77, 3, 4])))).toEqual(["1: a>b", "1: d>e"]));

  test.each([{ route: "train", service: "long_distance" }, { route: "bus" }, { route: "tram", service: "tourism" }])(
    "%j is no line to get about on",
    (tags) => expect(linesOf(route({ ref: "1", ...tags }, [0, 1]))).toEqual([]),
  );
});

describe("a GTFS feed", () => {
  const TARTU = { lat: 58.38, lon: 26.72 };
  const FEED = {
    "feed/agency.txt": "\uFEFFagency_name\r\nTartu Trams",
    "feed/routes.txt": "route_id,route_short_name,route_type\nt,T1,900\nb,9,3\nn,Night,0",
    "feed/stops.txt":
      'stop_id,stop_name,stop_lat,stop_lon,parent_station\nH,"Hall, Town",58.38,26.72,\nh1,Platform 1,58.38,26.72,H\np,Park,58.39,26.72,\nz,Zoo,58.4,26.72,',
    "feed/trips.txt": "route_id,service_id,trip_id\nt,week,out\nt,week,back\nb,week,bus\nn,week,owl",
    "feed/stop_times.txt": `trip_id,arrival_time,departure_time,stop_id,stop_sequence
out,6:09:00,6:09:00,z,30\nout,6:00:00,6:00:00,h1,10\nout,6:04:00,6:04:00,p,20
back,6:00:00,6:00:00,z,1\nback,6:06:00,6:06:00,p,2\nback,6:09:00,6:09:00,h1,3
bus,9:00:00,9:00:00,z,1\nbus,9:10:00,9:10:00,p,2\nowl,25:00:00,25:00:00,z,1\nowl,25:05:00,25:05:00,p,2`,
    "feed/frequencies.txt":
      "trip_id,start_time,end_time,headway_secs\nout,6:00:00,24:30:00,600\nback,6:00:00,24:30:00,600",
  };

  test("gives its frequent lines, with their times, their interval and the last trains", () => {
    const { lines, ...rest } = readGtfs(zipped(FEED), TARTU);
    expect(sketch(lines)).toEqual(["T1: Hall, Town-Park-Zoo"]);
    expect(lines[0]).toMatchObject({ mode: "tram", everyMinutes: 10, stations: [{}, { minutes: 4 }, { minutes: 5 }] });
    expect(rest).toEqual({ lastTrains: "00:20", credit: "Tartu Trams (GTFS)" });
  });

  async function importing(file, city = "Tartu", options = {}, opened = undefined) {
    vi.spyOn(console, "log").mockImplementation(() => {});
    const context = opened ?? (await openSources({ settings: { CARAVAN_OFFLINE: "1" } }));
    await importFiles([join(folderWith(file), Object.keys(file)[0])], { city, ...options }, context);
    return context;
  }

  test("is saved with the city, and replacing its lines keeps its places", async () => {
    const opened = await importing({ "mine.csv": "name,lat,lon\nCathedral,58.38,26.71" });
    await importing({ "feed.zip": zipped(FEED) }, "Tartu", { replace: true }, opened);
    const { city, read } = loadAtlas(opened.config).find("Tartu");
    expect(city).toMatchObject({ lastTrains: "00:20", source: expect.stringContaining("Tartu Trams") });
    expect(read()).toMatchObject({ places: [{ name: "Cathedral" }], lines: [{ name: "T1" }], faults: [] });
  });

  test.each([
    [zipped({ "stops.txt": "" }), "Tartu", /no GTFS feed, since it lacks routes.txt/],
    [Buffer.from("not a zip at all, whatever its name says"), "Tartu", /feed\.zip.*invalid zip/],
    [zipped(FEED), "Lima", /no frequent .* line near Lima/],
  ])("that is wrong is refused with the cause: %#", (zip, city, message) =>
    expect(importing({ "feed.zip": zip }, city)).rejects.toThrow(message),
  );
});
