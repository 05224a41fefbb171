import { describe, expect, test } from "vitest";
import { placesForTaste } from "../../src/world/tastes.ts";
import { atlasBriefs } from "./atlas-briefs.ts";

const { briefFor } = atlasBriefs();
const factsOf = (name) => briefFor({ destinations: [name] }).cities[0];

describe("the starter atlas has what is commonly asked for", () => {
  test.each([
    ["Sydney", "calm beaches", "sydney-balmoral"],
    ["Sydney", "ferry rides", "sydney-harbour-ferry"],
    ["Yangshuo", "日出", "yangshuo-xianggong-hill"],
    ["Prague", "sunrise", "prague-sunrise"],
    ["Rio de Janeiro", "football match", "rio-de-janeiro-match"],
  ])("%s: %s", (name, taste, id) => {
    const { places, city } = factsOf(name);
    expect(placesForTaste(taste, places, [city])).toContain(id);
  });

  test("a surf beach is not a calm one", () => {
    expect(placesForTaste("calm beaches", factsOf("Sydney").places)).not.toContain("sydney-bondi");
  });

  test.each(["Bangkok", "Chiang Mai", "Suzhou", "Rio de Janeiro", "Macau"])("dinner for a vegetarian in %s", (name) => {
    const tables = factsOf(name).places.filter(
      ({ kind, tags, dayTrip }) =>
        kind === "food" && !dayTrip && tags.includes("vegetarian") && !tags.includes("lunch-only"),
    );
    expect(tables.length).toBeGreaterThanOrEqual(2);
  });
});
