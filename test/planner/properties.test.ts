import fc from "fast-check";
import { expect, test } from "vitest";
import { schedule } from "../../src/planner/schedule.ts";
import { Plan } from "../../src/trip/plan.ts";
import { SettledRequest } from "../../src/trip/request.ts";
import { addDays } from "../../src/trip/time.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { planFor, stopNames } from "./outcomes.ts";
import { randomBriefs } from "./random-briefs.ts";

test("any request over any cities gets a verified plan, or clashes and a remedy that works", {
  timeout: 180_000,
}, () => {
  let plans = 0;
  fc.assert(
    fc.property(randomBriefs, (brief) => {
      const outcome = schedule(brief);
      if (outcome.status === "ok") {
        plans++;
        expect(verify(Plan.parse(outcome.plan), brief)).toEqual([]);
        return;
      }
      const { clashes, remedy } = outcome.conflict;
      expect(clashes).not.toEqual([]);
      if (remedy) planFor({ ...brief, request: SettledRequest.parse(remedy) });
    }),
    { seed: 11, numRuns: 40, endOnFailure: true },
  );
  expect(plans).toBeGreaterThan(10);
});

test("starter cities give verified plans of 1, 3 and 5 days from any weekday", { timeout: 180_000 }, () => {
  const { cities, briefFor } = atlasBriefs();
  cities.forEach((city, index) => {
    const days = [1, 3, 5][index % 3];
    const plan = planFor(briefFor({ destinations: [city], days, startDate: addDays("2027-01-04", 9 * index) }));
    for (const day of plan.days) expect(stopNames([day]), `${city} on ${day.date}`).not.toEqual([]);
  });
});

test("one brief always gives one plan", () => {
  const brief = atlasBriefs().briefFor({ destinations: ["Rome"], days: 2 });
  expect(schedule(brief)).toEqual(schedule(brief));
});
