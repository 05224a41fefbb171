import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { holdIn } from "../../src/actions/commitments.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { addDays } from "../../src/trip/time.ts";
import { atlasBriefs } from "../planner/atlas-briefs.ts";

const START = "2027-03-26";
const clock = (hour) => `${String(hour).padStart(2, "0")}:00`;

test("no plan overlaps a ride, an event or busy hours, in any pair of zones", { timeout: 180_000 }, () => {
  const { cities, briefFor } = atlasBriefs();
  const hour = (min, max) => fc.integer({ min, max });
  const cases = fc.record({
    destinations: fc.uniqueArray(fc.constantFrom(...cities), { minLength: 2, maxLength: 2 }),
    ...{ leaves: hour(0, 23), hours: hour(1, 14), showAt: hour(17, 20), busyAt: hour(9, 13), busyFor: hour(1, 4) },
  });
  let plans = 0;
  const property = fc.property(cases, ({ destinations, leaves, hours, showAt, busyAt, busyFor }) => {
    const busy = [{ from: clock(busyAt), to: clock(busyAt + busyFor) }];
    const brief = briefFor({ destinations, fixedOrder: true, startDate: START, days: 6, busy });
    const [from, to] = brief.cities.map(({ city }) => city);
    const start = DateTime.fromISO(`${addDays(START, 2)}T${clock(leaves)}`, { zone: from.timezone });
    const end = start.plus({ hours }).setZone(to.timezone);
    const opens = DateTime.fromISO(`${START}T${clock(showAt)}`, { zone: from.timezone });
    const wall = (moment) => moment.toFormat("yyyy-MM-dd'T'HH:mm");
    const spot = ({ name }) => ({ name, city: name });
    const booked = [
      { kind: "flight", from: spot(from), to: spot(to), start: wall(start), end: wall(end) },
      { kind: "event", name: "Recital", place: spot(from), start: wall(opens), end: wall(opens.plus({ hours: 2 })) },
    ];
    const world = { findCity: (name) => [from, to].find((city) => city.name === name), placesIn: () => [] };
    const pins = holdIn([from, to], booked, world, () => from).held.map(({ pin }) => pin);
    const outcome = schedule({ ...brief, request: { ...brief.request, pins } });
    if (outcome.status !== "ok") return;
    plans++;
    const items = outcome.plan.days.flatMap((day) => day.items);
    const during = (first, last) =>
      items.filter((item) => Date.parse(item.start) < +last && Date.parse(item.end) > +first);
    expect(during(start, end).map(({ type }) => type)).toEqual(["journey"]);
    expect(during(opens, opens.plus({ hours: 2 })).map(({ place }) => place?.name)).toEqual(["Recital"]);
    for (const item of items.filter(({ type, place }) => place && (type === "visit" || type === "meal")))
      expect(item.start.slice(11, 16) < busy[0].to && item.end.slice(11, 16) > busy[0].from, item.start).toBe(false);
  });
  fc.assert(property, { seed: 14, numRuns: 25, endOnFailure: true });
  expect(plans).toBeGreaterThan(20);
});
