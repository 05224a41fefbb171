import { describe, expect, test } from "vitest";
import { transitWarning } from "../../src/render/transit.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { planFor, sight } from "./outcomes.ts";

const { briefFor } = atlasBriefs();
const daysIn = (city, asked = {}) => planFor(briefFor({ destinations: [city], days: 2, ...asked })).days;
const rides = (days) => itemsOf(days, "transfer").filter(({ mode, stages }) => mode === "transit" && !stages);

describe("fares", () => {
  test("children below a city's free age pay nothing on its transit", () => {
    const shortRide = (childAges) => {
      const days = daysIn("London", { children: 2, childAges, local: ["walk", "transit"] });
      return Math.min(...rides(days).map(({ cost }) => cost.minor));
    };
    expect([shortRide([4, 10]), shortRide([10, 11]), shortRide([11, 14])]).toEqual([600, 900, 1200]);
  });

  test("a gondola is paid for by the boat", () => {
    const gondola = (adults) =>
      itemsOf(daysIn("Venice", { adults, include: [sight("Gondola Ride")] }), "visit").find(
        ({ place }) => place.id === "venice-gondola",
      ).cost.minor;
    expect([1, 5, 6].map(gondola)).toEqual([9000, 9000, 18_000]);
  });

  test("from an airport with no train the way in is a taxi, except on a budget", () => {
    const wayIn = (asked) =>
      itemsOf(daysIn("Buenos Aires", { origin: "Rio de Janeiro", days: 4, ...asked }), "transfer").find(
        ({ km }) => km > 20,
      ).mode;
    expect([wayIn({}), wayIn({ budgetLevel: "budget", adults: 1 })]).toEqual(["taxi", "transit"]);
  });
});

describe("the last trains", () => {
  const warning = (name, end) => {
    const [{ city }] = briefFor({ destinations: [name] }).cities;
    return transitWarning({ type: "transfer", mode: "transit", end }, city, "en");
  };

  test("are no worry where trains run all night", () => {
    expect(warning("New York", "2027-07-14T02:00:00-04:00")).toBeUndefined();
  });

  test("are those of the evening before, in the small hours", () => {
    const [friday, saturday, sunday, monday] = [16, 17, 18, 19].map((day) =>
      warning("Berlin", `2027-07-${day}T02:00:00+02:00`),
    );
    expect([saturday, sunday]).toEqual([undefined, undefined]);
    for (const text of [friday, monday]) expect(text).toContain("around 00:30");
  });
});
