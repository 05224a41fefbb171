import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addDays } from "../../src/trip/time.ts";
import { readDate, readTime } from "../../src/understand/values.ts";
import { fieldsOf, reading, TODAY } from "./support.ts";

describe("dates", () => {
  it.each([
    ["lyon 29 mar to 2 apr", "2027-03-29", "2027-04-02", 5],
    ["12-15 march milan", "2027-03-12", "2027-03-15", 4],
    ["from the 3rd to the 7th of april, valletta", "2027-04-03", "2027-04-07", 5],
    ["between march 3 and march 8 in oslo", "2027-03-03", "2027-03-08", 6],
    ["Leaving Dublin on the 5th of Feb for Rome, back on the 9th", "2027-02-05", "2027-02-09", 5],
    ["vienna 30 dec - 2 jan", "2027-12-30", "2028-01-02", 4],
    ["cairo 12.03.2027 - 17.03.2027", "2027-03-12", "2027-03-17", 6],
    ["lisbon 3/10-3/14", "2027-03-10", "2027-03-14", 5],
    ["barcelona 5/4 - 9/4", "2027-04-05", "2027-04-09", 5],
    ["chicago thursday to sunday", "2027-01-07", "2027-01-10", 4],
    ["first weekend in may, ghent", "2027-05-01", "2027-05-02", 2],
    ["vienna easter weekend", "2027-03-26", "2027-03-29", 4],
    ["amsterdam in 2 weeks for 3 days", "2027-01-16", "2027-01-18", 3],
    ["york this friday for 2 nights", "2027-01-08", "2027-01-10", 3],
    ["bern may 4-6, actually 5-8", "2027-05-05", "2027-05-08", 4],
    ["4月10日到15日 北京", "2027-04-10", "2027-04-15", 6],
    ["4月10-15日去西安", "2027-04-10", "2027-04-15", 6],
    ["下周末杭州两日游", "2027-01-09", "2027-01-10", 2],
    ["周五晚上去南京 周日回", "2027-01-08", "2027-01-10", 3],
    ["中秋去苏州玩3天", "2027-09-15", "2027-09-17", 3],
    ["苏州 5.1-5.3", "2027-05-01", "2027-05-03", 3],
  ])("reads %s", (text, startDate, endDate, days) => {
    expect(reading(text)).toMatchObject({ startDate, endDate, days });
  });

  it.each([
    ["大年初三去扬州", "2027-02-08"],
    ["除夕去哈尔滨", "2027-02-05"],
    ["正月十五去自贡", "2027-02-20"],
    ["农历五月初五", "2027-06-09"],
    ["清明节当天", "2027-04-05"],
    ["thanksgiving day", "2027-11-25"],
  ])("places %s by the calendar", (text, date) => {
    expect(readDate(text, TODAY)).toBe(date);
  });

  it.each([
    ["porto on 4/7", { startDate: undefined, asks: "startDate", choices: ["2027-04-07", "2027-07-04"] }],
    ["rome 31 feb 3 days", { startDate: undefined, asks: "startDate", month: 2, days: 3 }],
    ["3月5号周三去重庆玩4天", { startDate: undefined, asks: "startDate", choices: ["2027-03-03", "2027-03-05"] }],
    ["oslo for 3 or 4 days", { days: undefined }],
    ["we may go to rome", { month: undefined }],
    ["mid april, florence, 5 days", { month: 4, startDate: undefined }],
    ["五一去重庆", { month: 5, holiday: "2027-05-01", startDate: undefined }],
  ])("does not guess at %s", (text, expected) => {
    expect(fieldsOf(text, expected)).toEqual(expected);
  });

  it.each([
    ["Oslo 2 days, Bergen 2", 4, { Oslo: 2, Bergen: 2 }],
    ["two nights in venice then three in florence", 6, { Venice: 2, Florence: 4 }],
    ["东京3天大阪2天", 5, { Tokyo: 3, Osaka: 2 }],
  ])("adds up the stays of %s", (text, days, cityDays) => {
    expect(reading(text)).toMatchObject({ days, cityDays });
  });

  it.each([
    ["14:20", "14:20"],
    ["7.30pm", "19:30"],
    ["12am", "00:00"],
    ["at 3", "15:00"],
    ["下午三点半", "15:30"],
    ["早一点", undefined],
    ["25:00", undefined],
  ])("reads the time in %s", (text, time) => {
    expect(readTime(text)).toBe(time);
  });

  it("reads any range back, however it is written and whenever it is asked", () => {
    const name = (date: string, month: "long" | "short") =>
      new Date(date).toLocaleString("en", { month, timeZone: "UTC" });
    const day = (date: string) => Number(date.slice(8));
    const styles = [
      (date: string) => date,
      (date: string) => `${day(date)} ${name(date, "short")}`,
      (date: string) => `${name(date, "long")} ${day(date)}`,
      (date: string) => `${Number(date.slice(5, 7))}月${day(date)}号`,
    ];
    fc.assert(
      fc.property(fc.nat(1500), fc.nat(330), fc.nat(25), fc.constantFrom(...styles), (asked, ahead, nights, write) => {
        const today = addDays(TODAY, asked);
        const [startDate, endDate] = [addDays(today, ahead), addDays(today, ahead + nights)];
        const text = `lyon ${write(startDate)} - ${write(endDate)}`;
        expect(reading(text, today)).toMatchObject({ startDate, endDate, days: nights + 1 });
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});
