import { describe, expect, it } from "vitest";
import { fieldsOf } from "./support.ts";

describe("words that mislead", () => {
  it.each([
    ["prague 2 days before christmas for 4 nights", { startDate: "2027-12-23", days: 5 }],
    ["rome for 3 days after easter", { startDate: undefined, days: 3, asks: "startDate" }],
    ["cork the weekend after easter", { startDate: "2027-04-03", endDate: "2027-04-04" }],
    ["春节后去三亚5天", { startDate: undefined, days: 5, asks: "startDate" }],
    ["going back to rome on may 4 for 3 days", { startDate: "2027-05-04" }],
    ["rome may 4-7 then florence may 7-10", { startDate: "2027-05-04", endDate: "2027-05-10" }],
    ["was thinking 3 days in rome then 2 in florence", { days: 5 }],
    ["rome, 3 days, then florence, 2 days", { days: 5 }],
    ["oslo, 5 days, 8 days", { days: undefined }],
    ["oslo 4 days, max €900, under €1400", { budget: undefined }],
    ["rome 4 days, leaving the kids with my parents, just me and my wife", { adults: 2, children: 0 }],
    ["ghent, 5 of us but one dropped out, 3 days", { adults: undefined }],
    ["taking sofia to prague, 3 days", { origin: undefined, destinations: ["Prague"] }],
    ["flying into milan, out of rome, 8 days", { origin: undefined, destinations: ["Milan", "Rome"] }],
    ["oslo 4 days, as many museums as possible", { pace: undefined, interests: ["museums"] }],
    ["lisbon 4 days packed with art", { pace: undefined }],
    ["成都4天，想去都江堰", { destinations: ["Chengdu"] }],
    ["从成都去九寨沟玩三天", { origin: "Chengdu", destinations: ["Jiuzhaigou"] }],
    ["can i take a rain check", { intents: ["out_of_scope"] }],
  ])("%s", (text, expected) => {
    expect(fieldsOf(text, expected)).toEqual(expected);
  });
});
