import { expect, test } from "vitest";
import { timeline } from "../../src/render/timeline.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { planFor, sight } from "./outcomes.ts";

const { briefFor } = atlasBriefs();

function tripFor(request) {
  const brief = briefFor(request);
  const cities = brief.cities.map(({ city }) => city);
  return { plan: planFor(brief), asked: request, cities, assumed: [], unmatched: [], gaps: [], credits: [] };
}

test("a day lost to the date line is told as a day on board", () => {
  const trip = tripFor({ origin: "San Francisco", destinations: ["Sydney"], startDate: "2027-02-20", days: 7 });
  expect(trip.plan.days[1].items).toEqual([]);
  expect(timeline(trip, 1, "en")).toMatchObject([
    { title: expect.stringMatching(/^Still on the way.*Sydney Airport/), details: expect.stringContaining("+1 day") },
  ]);
});

test("a ticket that is already due says to book now", () => {
  const trip = tripFor({ destinations: ["Paris"], days: 1, include: [sight("Eiffel Tower")] });
  const advice = (plannedOn) =>
    timeline({ ...trip, plannedOn }, 0, "en").find(({ title }) => title === "Eiffel Tower")?.booking?.text;
  expect(advice("2027-01-10")).toBe("Book 30 days ahead");
  expect(advice("2027-04-01")).toBe("Book now (usually 30 days ahead)");
});

test("bags are collected, not dropped, at the end of a stay", () => {
  const trip = tripFor({ destinations: ["Porto"], days: 2 });
  expect(timeline(trip, 1, "en").at(-1)?.title).toMatch(/^Collect your bags/);
});
