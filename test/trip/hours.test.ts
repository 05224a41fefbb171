import { execFileSync } from "node:child_process";
import fc from "fast-check";
import OpeningHours from "opening_hours";
import { expect, test } from "vitest";
import { openWindows } from "../../src/trip/hours.ts";
import { plainWindows, WEEKDAYS } from "../../src/trip/plain-hours.ts";
import { addDays } from "../../src/trip/time.ts";

const [MONDAY, TUESDAY] = ["2027-04-12", "2027-04-13"];

test.each([
  ["Mo,We-Su 09:00-18:00", MONDAY, [[540, 1080]]],
  ["Mo,We-Su 09:00-18:00", TUESDAY, []],
  [
    "12:00-14:30,19:00-22:30",
    MONDAY,
    [
      [720, 870],
      [1140, 1350],
    ],
  ],
  ["Apr-Oct 08:00-18:00; Nov-Mar 09:00-16:00", "2027-01-12", [[540, 960]]],
  ["18:00-02:00", MONDAY, [[1080, 1440]]],
  ["24/7", MONDAY, [[240, 1440]]],
])("%s on %s", (hours, date, windows) => {
  expect(openWindows(hours, date)).toEqual(windows);
});

test("public holidays close or open a place as its hours say", () => {
  expect(openWindows("09:00-17:00; PH off", MONDAY, true)).toEqual([]);
  expect(openWindows("09:00-17:00; PH off", MONDAY, false)).toEqual([[540, 1020]]);
  expect(openWindows("Tu-Su,PH 09:00-17:00", MONDAY, true)).toEqual([[540, 1020]]);
  expect(openWindows("Tu-Su,PH 09:00-17:00", MONDAY, false)).toEqual([]);
});

test.each([undefined, "", "ask next door", "sunrise-sunset", "18:00+", '"by appointment"'])(
  "%s is unknown, not open",
  (hours) => {
    expect(openWindows(hours, MONDAY)).toBeUndefined();
  },
);

test("any text gives ordered windows within the day, or unknown", () => {
  const word = fc.constantFrom("Mo", "Tu-Fr", "PH", "off", "09:00-17:00", "22:00-05:00", "Apr", ";", ",", "24/7", "x");
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        fc.array(word).map((words) => words.join(" ")),
      ),
      (hours) => {
        const bounds = openWindows(hours, MONDAY)?.flat() ?? [];
        expect(bounds).toEqual(bounds.filter((minute) => minute >= 240 && minute <= 1440).sort((a, b) => a - b));
      },
    ),
    { seed: 2, numRuns: 300 },
  );
});

test("the process's time zone makes no difference, even on the days its clocks change", () => {
  const script = `
    import { openWindows } from "./src/trip/hours.ts";
    const dates = ["2027-03-14", "2027-09-04", "2027-09-05", "2027-11-07"];
    console.log(JSON.stringify(dates.map((date) => ["24/7", "Su 09:00-17:00", "18:00-02:30"].map((hours) => openWindows(hours, date)))));`;
  const answers = ["UTC", "America/New_York", "America/Santiago"].map((TZ) =>
    execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script], {
      env: { ...process.env, TZ },
      encoding: "utf8",
    }),
  );
  expect(JSON.parse(answers[0])[0]).toEqual([[[240, 1440]], [[540, 1020]], [[1080, 1440]]]);
  expect(new Set(answers).size).toBe(1);
});

test("weekly hours hold in every week, and dated ones only on their dates", () => {
  const weekly = "Tu-Su 10:00-18:00; PH off";
  const dated = "Tu-Su 10:00-18:00; Apr 20 off";
  const open = [[600, 1080]];
  const tuesdays = ["2027-04-13", "2027-04-20", "2027-04-27"];
  expect(tuesdays.map((date) => openWindows(weekly, date))).toEqual([open, open, open]);
  expect(tuesdays.map((date) => openWindows(dated, date))).toEqual([open, [], open]);
  expect(tuesdays.map((date) => openWindows("Tu[3] 10:00-18:00", date))).toEqual([[], open, []]);
  expect([openWindows(weekly, "2027-04-19"), openWindows(weekly, "2027-04-20", true)]).toEqual([[], []]);
});

test("plain hours mean what the library takes them to mean", () => {
  const joined = (separator, item, maxLength) =>
    fc.array(item, { minLength: 1, maxLength }).map((items) => items.join(separator));
  const pair = (separator, first, second) => fc.tuple(first, second).map((parts) => parts.join(separator));
  const month = fc.constantFrom("Jan", "Feb", "Mar", "Apr", "Oct", "Dec");
  const day = fc.constantFrom("01", "02", "15", "28", "29", "30", "31");
  const date = pair(" ", month, day);
  const dates = fc.oneof(joined("-", month, 2), joined("-", date, 2), pair("-", date, day));
  const time = fc.constantFrom("00:00", "02:00", "04:00", "04:30", "09:00", "12:00", "17:45", "23:59");
  const times = joined(",", pair("-", time, fc.oneof(time, fc.constant("24:00"))), 3);
  const perhaps = (part) => fc.option(joined(",", part, 2), { freq: 2 });
  const rule = fc
    .tuple(perhaps(dates), perhaps(joined("-", fc.constantFrom(...WEEKDAYS), 2)), fc.oneof(times, fc.constant("off")))
    .map((parts) => parts.filter(Boolean).join(" "));
  const when = fc.tuple(month, day, fc.constantFrom(2027, 2028), fc.integer({ min: -1, max: 1 }));

  fc.assert(
    fc.property(joined("; ", rule, 4), when, (hours, [inMonth, onDay, year, shift]) => {
      const on = addDays(new Date(`${onDay} ${inMonth} ${year} UTC`).toISOString().slice(0, 10), shift);
      fc.pre(plainWindows(hours, on, 240) !== undefined);
      // The library takes "Apr 01-Mar 31" for no day at all.
      fc.pre(!/01-\w+ (28|30|31)/.test(hours));
      const [library, windows] = [new OpeningHours(hours), openWindows(hours, on)];
      for (const minute of [240, 269, 270, 539, 540, 719, 720, 1064, 1065, 1438, 1439]) {
        const moment = new Date(`${on}T00:00`);
        moment.setMinutes(minute);
        expect(windows.some(([opens, closes]) => opens <= minute && minute < closes)).toBe(library.getState(moment));
      }
    }),
    { seed: 3, numRuns: 1000 },
  );
});
