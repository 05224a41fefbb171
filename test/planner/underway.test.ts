import { describe, expect, test } from "vitest";
import { schedule } from "../../src/planner/schedule.ts";
import { Random } from "../../src/planner/search/random.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { outingsLeft } from "../../src/trip/progress.ts";
import { addDays } from "../../src/trip/time.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { planFor, sight } from "./outcomes.ts";

const { briefFor, cities } = atlasBriefs();
const MINUTE = 60_000;
const overBy = ({ days }, nowMs) => days.flatMap(({ items }) => items).filter(({ end }) => Date.parse(end) < nowMs);
const at = ({ date, items }, minutes) => Date.parse(`${date}T00:00:00${items[0].end.slice(19)}`) + minutes * MINUTE;

function replanned(asked, previous, underway) {
  const brief = briefFor(asked, { previous, underway });
  const outcome = schedule(brief);
  if (outcome.status !== "ok") return outcome;
  expect(verify(outcome.plan, brief), JSON.stringify(underway)).toEqual([]);
  expect(overBy(outcome.plan, underway.nowMs)).toEqual(overBy(previous, underway.nowMs));
  return outcome;
}

const TRIPS = [
  ...cities.filter((_, at) => at % 10 === 0).map((city) => ({ destinations: [city] })),
  { destinations: ["Tokyo", "Kyoto"], days: 4 },
  { destinations: ["Shanghai"], origin: "Beijing" },
  { destinations: ["Paris"], origin: "London", budget: { amount: 1300, currency: "EUR", per: "trip" } },
];

describe.each(TRIPS.map((trip, seed) => ({ trip, seed })))("on the road in $trip.destinations", ({ trip, seed }) => {
  const random = new Random(seed);
  const asked = { days: 3, startDate: addDays("2027-01-04", random.below(360)), ...trip };

  test("a run of reports keeps the past and the other days, and passes the verifier", () => {
    let plan = planFor(briefFor(asked));
    for (const day of plan.days.keys()) {
      for (let minutes = 420 + random.below(150); minutes < 21 * 60; minutes += 20 + random.below(200)) {
        const nowMs = at(plan.days[day], minutes);
        const [next] = outingsLeft(plan.days[day], nowMs);
        if (!next?.place) continue;
        const reports = [
          { news: ["late"], minutes: 10 + random.below(120) },
          ...["skip", "done"].map((news) => ({ news: [news], stop: next.place.id })),
          ...["tired", "rain", "hungry"].map((news) => ({ news: [news] })),
          { news: [], at: { lat: next.place.lat + 0.01, lon: next.place.lon - 0.01 } },
        ];
        const report = reports[random.below(reports.length)];
        const outcome = replanned(asked, plan, { nowMs, day, report });
        if (outcome.status !== "ok") {
          expect(itemsOf([plan.days[day]], "journey").length).toBeGreaterThan(0);
          continue;
        }
        const others = ({ days }) => days.filter((_, other) => other !== day);
        expect(others(outcome.plan)).toEqual(others(plan));
        expect(itemsOf(outcome.plan.days, "journey")).toEqual(itemsOf(plan.days, "journey"));
        plan = outcome.plan;
      }
    }
  });

  test("an ordinary change leaves the past alone too", () => {
    const plan = planFor(briefFor(asked));
    const underway = { nowMs: at(plan.days[1], 420 + random.below(900)), day: 1 };
    const last = itemsOf(plan.days, "visit").at(-1).place.name;
    for (const change of [{ exclude: [sight(last)] }, { pace: "relaxed" }, { adults: 1 }]) {
      expect(replanned({ ...asked, ...change }, plan, underway).status).toBe("ok");
    }
  });
});

describe("a booking", () => {
  const pin = { type: "stop", name: "Nijo Castle", day: 1, time: "14:00", booked: true };
  const asked = { destinations: ["Kyoto"], days: 2, startDate: "2027-04-14", pins: [pin] };

  test("holds its time however late the party is", () => {
    const previous = planFor(briefFor(asked));
    const report = { news: ["late", "rain", "tired"], minutes: 240 };
    const { plan } = replanned(asked, previous, { nowMs: at(previous.days[0], 11 * 60), day: 0, report });
    expect(itemsOf(plan.days, "visit").find(({ place }) => place.name === pin.name).start).toContain("14T14:00");
  });

  test("that cannot be reached is named, and so is a wish for a day that is gone", () => {
    const previous = planFor(briefFor(asked));
    const report = { news: [], at: { lat: 34.89, lon: 135.8 } };
    const far = replanned(asked, previous, { nowMs: at(previous.days[0], 14 * 60 - 5), day: 0, report });
    expect(far.conflict.clashes).toEqual([{ key: "pins", pin, cause: "out-of-reach" }]);
    const pins = [pin, { type: "stop", name: "Ryoan-ji", day: 1 }];
    const gone = replanned({ ...asked, pins }, previous, { nowMs: at(previous.days[1], 600), day: 1 });
    expect(gone.conflict.clashes[0].cause).toBe("past");
  });
});
