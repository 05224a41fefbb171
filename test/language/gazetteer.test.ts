import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { City } from "../../src/trip/city.ts";
import { gazetteerFile, listIn, readSheet } from "../../src/world/gazetteer/areas.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import { gazetteer } from "./support.ts";

describe("find", () => {
  it.each([
    ["München", "Munich"],
    ["紐約", "New York"],
    ["维也纳", "Vienna"],
    ["NYC", "New York"],
    ["서울", "Seoul"],
    ["苏州市", "Suzhou"],
    ["Lisbom", "Lisbon"],
    ["Paris, Texas", "Paris, Texas"],
    ["Paris, France", "Paris"],
    ["Bali", undefined],
    ["Japan", undefined],
    ["parks", undefined],
    ["", undefined],
  ])("%j is %s", (typed, name) => expect(gazetteer.find(typed)?.name).toBe(name));

  it("knows a city's zone and currency, with Beijing time in Xinjiang", () => {
    expect(gazetteer.find("Tbilisi")).toMatchObject({ timezone: "Asia/Tbilisi", currency: "GEL", country: "GE" });
    expect(gazetteer.find("乌鲁木齐")?.timezone).toBe("Asia/Shanghai");
  });

  it("resolves every city's name back to that city", () => {
    const rows = readFileSync(gazetteerFile("cities.tsv"), "utf8")
      .split("\n")
      .map((row) => row.split("\t"));
    const lost = rows.filter(([name, , lat]) => gazetteer.find(name)?.lat !== Number(lat)).map(([name]) => name);
    expect(lost).toEqual([]);
  });

  it("puts the atlas first, and keeps its namesakes within reach", () => {
    const texan = City.parse({ ...gazetteer.find("Paris, Texas"), name: "Paris", names: {}, source: "operator" });
    const own = createGazetteer([texan]);
    expect(own.find("paris")?.source).toBe("operator");
    expect(own.find("巴黎")?.name).toBe("Paris, France");
    expect(own.find("Paris, France")?.country).toBe("FR");
  });
});

describe("region", () => {
  it("finds every base and stop of the table", () => {
    for (const { name, bases } of readSheet("regions.csv")) {
      const region = gazetteer.region(name);
      expect([name, region?.bases.length]).toEqual([name, listIn(bases).length]);
      expect([name, region?.usualRoutes.flatMap(({ stops }) => stops).length]).toEqual([
        name,
        readSheet("routes.csv").flatMap((route) => (route.region === name ? route.nights.split(">") : [])).length,
      ]);
    }
  });

  it("offers the foremost cities of any other country", () => {
    expect(gazetteer.region("乌拉圭")?.bases[0]?.name).toBe("Montevideo");
  });

  it("takes a city state for a city", () => {
    expect(gazetteer.region("Singapore")).toBeUndefined();
  });
});

describe("landmass", () => {
  it.each([
    ["London", "Paris", true],
    ["Copenhagen", "Malmo", true],
    ["Tokyo", "Sapporo", true],
    ["Belfast", "Dublin", true],
    ["Istanbul", "Athens", true],
    ["London", "Dublin", false],
    ["Barcelona", "Palma", false],
    ["Athens", "Santorini", false],
    ["Rome", "Palermo", false],
    ["Seoul", "Beijing", false],
    ["Seville", "Marrakesh", false],
    ["Honolulu", "Los Angeles", false],
  ])("%s and %s joined by land: %s", (a, b, joined) => {
    const [first, second] = [a, b].map((name) => gazetteer.find(name)?.landmass ?? expect.unreachable(name));
    expect(first === second).toBe(joined);
  });
});

describe("suggest", () => {
  it("completes a name, best known first, in the user's language", () => {
    expect(gazetteer.suggest("lis", "en")[0]).toEqual({ label: "Lisbon, Portugal", value: "Lisbon" });
    expect(gazetteer.suggest("巴塞", "zh")[0]).toEqual({ label: "巴塞罗那, 西班牙", value: "Barcelona" });
  });
});
