import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { schedule } from "../../src/planner/schedule.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { atlasBriefs } from "../planner/atlas-briefs.ts";

const { briefFor } = atlasBriefs();

const trips = [
  { destinations: ["Kyoto"], origin: "Tokyo" },
  { destinations: ["Paris"], origin: "London", children: 1 },
  { destinations: ["Beijing", "Shanghai"], origin: "Chengdu", days: 5 },
].map((request) => {
  const brief = briefFor(request);
  return { brief, plan: schedule(brief).plan };
});

const later = (instant, minutes) => new Date(Date.parse(instant) + minutes * 60_000).toISOString();

function scene(trip, choice) {
  const { plan, brief } = JSON.parse(JSON.stringify(trip));
  const pick = (items) => items[choice % items.length];
  const visits = itemsOf(plan.days, "visit");
  const visit = pick(visits);
  const fact = brief.cities.flatMap((city) => city.places).find((place) => place.id === visit.place.id);
  return {
    plan,
    brief,
    request: brief.request,
    pick,
    visits,
    visit,
    fact,
    any: (type) => pick(itemsOf(plan.days, type)),
  };
}

const PLANTED = [
  ["calendar", "a missing day", ({ plan }) => plan.days.pop()],
  [
    "overlap",
    "a visit that runs into what follows",
    ({ visit }) => Object.assign(visit, { end: later(visit.end, 24 * 60) }),
  ],
  ["invented", "a place from no source", ({ visit }) => Object.assign(visit.place, { id: "made-up" })],
  [
    "repeat",
    "a sight seen twice",
    ({ visits, visit }) =>
      Object.assign(
        visits.find((other) => other !== visit),
        { place: visit.place },
      ),
  ],
  ["closed", "a sight that is shut", ({ fact }) => Object.assign(fact, { hours: "04:00-05:00" })],
  ["closed", "unknown hours shown as open", ({ fact, visit }) => [delete fact.hours, delete visit.hoursUnknown]],
  ["rushed", "a glance for a long visit", ({ fact }) => Object.assign(fact, { minutes: 2000 })],
  ["unreachable", "a sight too far away", ({ fact }) => Object.assign(fact, { lat: fact.lat - 10 })],
  ["journey", "a train that does not run", ({ any }) => Object.assign(any("journey"), { service: "X1" })],
  ["journey", "an estimate passed off as a fact", ({ any }) => delete any("journey").estimated],
  [
    "night",
    "a night with no bed",
    ({ plan }) => Object.assign(plan.days[1], { items: plan.days[1].items.filter((item) => item.type !== "stay") }),
  ],
  [
    "cost",
    "a wrong ticket price",
    ({ fact, visit }) => Object.assign(fact, { price: { minor: (visit.cost?.minor ?? 0) + 1, currency: "EUR" } }),
  ],
  [
    "cost",
    "an unknown price counted as free",
    ({ fact, visit, request }) => [
      delete fact.price,
      Object.assign(visit, { estimated: false, cost: { minor: 0, currency: request.currency } }),
    ],
  ],
  ["cost", "a total that is not the sum", ({ plan }) => plan.total.minor--],
  ["budget", "a broken budget", ({ request }) => Object.assign(request, { budget: { amount: 1, per: "person-day" } })],
  [
    "budget",
    "a broken private ceiling",
    ({ brief }) => Object.assign(brief, { limits: [{ owner: "a", ceiling: { minor: 100, currency: "EUR" } }] }),
  ],
  ["budget", "dear meals", ({ request }) => Object.assign(request, { maxMealPerPerson: 0.5 })],
  ["budget", "a dear room", ({ request }) => Object.assign(request, { stay: { maxPerPersonNight: 0.5 } })],
  [
    "wish",
    "a missing must-see",
    ({ request }) => Object.assign(request, { include: [{ kind: "sight", name: "Elsewhere" }] }),
  ],
  [
    "wish",
    "an excluded sight",
    ({ request, fact }) => Object.assign(request, { exclude: [{ kind: "sight", name: fact.name }] }),
  ],
  [
    "wish",
    "a vetoed sight",
    ({ brief, fact }) => Object.assign(brief, { members: [{ vetoes: [{ kind: "sight", name: fact.name }] }] }),
  ],
  ["wish", "a mode that was ruled out", ({ request }) => Object.assign(request, { intercity: ["ferry"] })],
  ["wish", "too early a start", ({ request }) => Object.assign(request, { dayRules: [{ day: 2, startAt: "15:00" }] })],
  [
    "pin",
    "a ticket at another time",
    ({ request, fact }) => Object.assign(request, { pins: [{ type: "stop", name: fact.name, time: "05:01" }] }),
  ],
  [
    "pin",
    "sights before the arrival",
    ({ request }) => Object.assign(request, { pins: [{ type: "arrival", date: request.endDate, time: "20:00" }] }),
  ],
  ["wish", "too many sights", ({ request }) => Object.assign(request, { dayRules: [{ day: 2, mostSights: 0 }] })],
  [
    "wish",
    "a park in hours kept indoors",
    ({ request, fact }) => [
      fact.tags.push("outdoor"),
      Object.assign(request, { dayRules: [{ indoors: { from: "06:00", to: "23:00" } }] }),
    ],
  ],
  ["pin", "another hotel", ({ request }) => Object.assign(request, { pins: [{ type: "hotel", name: "Elsewhere" }] })],
  [
    "diet",
    "a restaurant unfit for a private diet",
    ({ brief }) => Object.assign(brief, { limits: [{ owner: "a", diet: ["kosher", "halal"] }] }),
  ],
  [
    "access",
    "stairs for a wheelchair",
    ({ request, fact }) => [fact.tags.push("stairs"), Object.assign(request, { wheelchair: true })],
  ],
];

test("the untouched plans pass", () => {
  expect(trips.flatMap(({ plan, brief }) => verify(plan, brief))).toEqual([]);
});

describe("a planted fault is caught", () => {
  test.each(PLANTED)("%s: %s", (kind, _, plant) => {
    fc.assert(
      fc.property(fc.constantFrom(...trips.keys()), fc.nat(), (trip, choice) => {
        const planted = scene(trips[trip], choice);
        plant(planted);
        expect(verify(planted.plan, planted.brief).map((fault) => fault.kind)).toContain(kind);
      }),
      { seed: 3, numRuns: 12 },
    );
  });
});
