import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bestOverlaps, covers, datesIn, merged } from "../../src/group/dates.ts";
import { leaderOf } from "../../src/group/vote.ts";
import { addDays } from "../../src/trip/time.ts";

const today = "2027-03-01";
const span = (from, days) => ({ first: addDays(today, from), last: addDays(today, from + days - 1) });

describe("overlaps", () => {
  it("takes a short shared stretch whole, and a long weekend from a long one", () => {
    const best = (...free) => bestOverlaps([{ id: "a", free }], { today, most: 1 })[0];
    expect(best(span(1, 5))).toMatchObject(span(1, 5));
    expect(best(span(0, 30))).toMatchObject({ first: "2027-03-05", last: "2027-03-07" });
    expect(best(span(-9, 5))).toBeUndefined();
  });

  it("offers first the dates that no others beat, and tells truly who is free", () => {
    const free = fc.array(fc.tuple(fc.integer({ min: -3, max: 25 }), fc.integer({ min: 1, max: 12 })), {
      maxLength: 3,
    });
    fc.assert(
      fc.property(fc.array(free, { maxLength: 7 }), fc.integer({ min: 1, max: 6 }), (all, days) => {
        const members = all.map((own, at) => ({ id: `p${at}`, free: merged(own.map((one) => span(...one))) }));
        const freeOn = (dates) => members.filter((one) => covers(one.free, dates)).map(({ id }) => id);
        const offered = bestOverlaps(members, { days, today, most: 3 });
        const most = Math.max(...Array.from({ length: 40 }, (_, from) => freeOn(span(from, days)).length));
        expect(offered[0]?.free.length ?? 0).toBe(most);
        for (const one of offered) expect(one.free.toSorted()).toEqual(freeOn(one));
        expect(new Set(offered.flatMap(datesIn)).size).toBe(offered.length * days);
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

describe("a vote", () => {
  const options = ["Rome", "Kyoto", "Lisbon"].map((name) => ({ name, names: {} }));

  it.each([
    [{ boss: "Rome", b: "Kyoto", c: "Kyoto" }, "Kyoto", undefined],
    [{ boss: "Lisbon", b: "Kyoto" }, "Lisbon", "organiser"],
    [{ b: "Lisbon", c: "Kyoto" }, "Kyoto", "first"],
    [{}, "Rome", "first"],
  ])("with the ballots %j goes to %s", (ballots, name, tie) => {
    const leader = leaderOf({ options, ballots, closesMs: 0 }, "boss");
    expect([leader.option.name, leader.tie]).toEqual([name, tie]);
  });
});
