import fc from "fast-check";
import { expect, test } from "vitest";
import { difference, restored } from "../../src/store/difference.ts";
import { CHINA, planned } from "../cards/planned.ts";

const text = fc
  .tuple(fc.string({ unit: "grapheme" }), fc.nat(3000), fc.string({ unit: "grapheme" }))
  .map(([part, times, end]) => part.repeat(times) + end);

test("any text comes back from its difference with any other", () => {
  const holds = fc.property(text, text, (one, other) => restored(difference(one, other), other) === one);
  fc.assert(holds, { seed: 1, numRuns: 60 });
});

test("a long trip that lost its first day differs by little, and only the right trip restores it", async () => {
  const trip = await planned(CHINA);
  const [before, after] = [trip, { ...trip, plan: { ...trip.plan, days: trip.plan.days.slice(1) } }].map((one) =>
    JSON.stringify(one),
  );
  const pieces = difference(before, after);
  expect(JSON.stringify(pieces).length).toBeLessThan(before.length / 20);
  expect(restored(pieces, after)).toBe(before);
  expect(restored(pieces, after.replace("Beijing", "Nanjing"))).toBeUndefined();
});
