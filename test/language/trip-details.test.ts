import { expect, test } from "vitest";
import { fieldsOf, reading } from "./support.ts";

const reads = (text: string, expected: object) => expect(fieldsOf(text, expected)).toEqual(expected);

test.each([
  [
    "New York 3-6 December 2027. Christmas stuff, good pizza. Flight home leaves JFK at 6pm on the Monday.",
    "2027-12-06",
  ],
  ["New York 3-13 December 2027, flight home at 6pm on the Monday", "2027-12-13"],
  ["10 days in Rome from 7 May 2027, flight home at 6pm on the Sunday", "2027-05-16"],
  ["Flight home at 6pm on the Monday. New York 3-6 December 2027", "2027-12-06"],
  ["2027年5月21日周五晚上8点到上海，周一下午4点的高铁走", "2027-05-24"],
])("the weekday of leaving ends the trip: %s", (text, endDate) => {
  reads(text, { intents: ["plan"], endDate });
  expect(reading(text).pins?.at(-1)).toMatchObject({ type: "departure", date: endDate });
});

test("an arrival in a city whose name begins like a time of day is kept", () =>
  expect(reading("2027年5月21日周五晚上8点到上海，周一下午4点的高铁走").pins?.[0]).toMatchObject({
    type: "arrival",
    date: "2027-05-21",
    time: "20:00",
  }));

test.each([
  ["2027年5月25日去成都，待到月底", "2027-05-31"],
  ["1月28日去三亚，住到2月底", "2027-02-28"],
  ["Lisbon from 24 June until the end of the month", "2027-06-30"],
  ["Lisbon from 24 December until the end of December", "2027-12-31"],
])("a month's end is a date: %s", (text, endDate) => reads(text, { endDate }));

test.each([
  ["四个大学同学去桂林4天", 4],
  ["三个认识多年的朋友去成都3天", 3],
  ["我和两个公司同事去西安3天", 3],
  ["Four uni friends, 3 days in Prague", 4],
  ["six old school mates going to Lisbon for 3 days", 6],
])("words may stand between a count and its people: %s", (text, adults) => reads(text, { adults, include: undefined }));

test.each([
  ["云南8天，昆明进丽江出，想去大理和丽江", ["Kunming", "Dali", "Lijiang"]],
  ["3月28日到4月4日，两个人从上海飞日本，东京进大阪出，想去东京、京都和奈良", ["Tokyo", "Kyoto", "Nara", "Osaka"]],
  ["10 days in Rome, Florence and Milan, flying into Milan and out of Rome", ["Milan", "Florence", "Rome"]],
])("the way in comes first and the way out last: %s", (text, destinations) =>
  reads(text, { intents: ["plan"], destinations, fixedOrder: true }),
);

test.each([
  ["大理4天，住好一点", "luxury"],
  ["3 days in Rome, nice hotel", "luxury"],
  ["3 days in Rome on a tight budget, but a nice hotel", "mid"],
  ["3 days in Rome, 900 euros in all, nice hotel", "mid"],
  ["3 days in Rome, we don't need a nice hotel", undefined],
])("a better stay is a step up: %s", (text, style) => expect(reading(text).stay?.style).toBe(style));

test.each(["我一个人去巴黎5天，女生", "成都3天，上班族", "Paris 5 days, solo, female"])(
  "a word about the traveller is no taste: %s",
  (text) => reads(text, { tastes: undefined, unread: undefined }),
);

test("a wedding to attend is said back, and is no event to organise", () => {
  reads("4 days in Lisbon from 6 May, we have a wedding on Saturday", {
    intents: ["plan"],
    endDate: "2027-05-09",
    unread: ["we have a wedding on Saturday"],
  });
  reads("We want to have a wedding on Saturday in Lisbon", { intents: ["event"] });
});
