import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { readDateCell } from "../../src/sources/tickets/date-cell.ts";
import { baseWith, HEADER, readSeats, trainRow } from "./support.ts";

const base = baseWith();
const read = (...rows) => readSeats(base, [HEADER, ...rows].join("\n"));

test("reads trains, flights across time zones, and concerts", () => {
  const { stock, faults } = read(
    trainRow(),
    "ZZ1,flight,London,Paris,LHR,CDG,2027-03-02,23:30,75,Economy,5,£80,GBP",
    "The Herons,concert,,Glasgow,,River Hall,2027-03-06,7:30 PM,,,40,free,GBP",
  );
  expect(faults).toEqual([]);
  expect(stock).toMatchObject([
    {
      seats: 10,
      offer: { class: "second", ride: { from: { id: "chengdu-east-station" }, end: "2027-03-02T12:20:00+08:00" } },
    },
    { offer: { price: { minor: 8000 }, ride: { end: "2027-03-03T01:45:00+01:00" } } },
    { offer: { title: "The Herons", start: "2027-03-06T19:30:00+00:00", price: { minor: 0 } } },
  ]);
});

test("a spreadsheet's own way of saving gives the same stock", () => {
  const saved = `\uFEFFSpring seats;;\r\n${HEADER.replaceAll(",", ";").toUpperCase()}\r\n;;\r\nG88;Train;成都;西安;成都东;西安北;2027/3/2;9:00:00;200;2nd class;１０;263,00;cny\r\n`;
  expect(readSeats(base, saved)).toEqual(read(trainRow()));
});

test.each([
  [trainRow({ date: "02/03/2027" }), "write 2027-03-02 or 2027-02-03"],
  [trainRow({ date: "2027-02-30" }), "expected a date"],
  ["", "it has no rows"],
  [trainRow({ seats: -1 }), 'seats "-1"'],
  [trainRow({ price: "1.200" }), "reads two ways"],
  [trainRow().replace("Chengdu", "Qwzxv"), 'no city is called "Qwzxv"'],
  [trainRow().replace(",200,", ",,"), "a train needs minutes"],
  [`${trainRow()}\n${trainRow({ depart: "18:00" })}`, "line 2 has the same service"],
])("names the fault in %s", (row, message) => {
  expect(read(row).faults).toMatchObject([{ level: "error", message: expect.stringContaining(message) }]);
});

test("a date in any usual form is read rightly or refused, never misread", () => {
  const formats = [
    "yyyy-MM-dd",
    "yyyy/M/d",
    "yyyy年M月d日",
    "d MMM yyyy",
    "MMMM d, yyyy",
    "dd/MM/yyyy",
    "M/d/yyyy",
    "d.M.yyyy",
  ];
  const holds = (days, format) => {
    const day = DateTime.utc(2027, { locale: "en" }).plus({ days });
    const { date, problem } = readDateCell(day.toFormat(format));
    expect(date ?? problem).toContain(day.toISODate());
  };
  fc.assert(fc.property(fc.nat(900), fc.constantFrom(...formats), holds), { seed: 1 });
});
