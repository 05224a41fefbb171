import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Revision } from "../../src/actions/edit.ts";
import { readChange } from "../../src/understand/changes/read-change.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

const NAMES = ["Nijo Castle", "Gion", "Sannenzaka and Ninenzaka", "798 Art Zone", "三十三间堂", "二条城", "颐和园"];
/** Monday 12 to Thursday 15 April. */
const setting = {
  today: "2027-03-01",
  gazetteer: createGazetteer([]),
  startDate: "2027-04-12",
  days: 4,
  cities: ["Kyoto"],
  names: NAMES,
};
const read = (text) => readChange(text, setting);
const seeded = { seed: 5, numRuns: 150 };

describe("reading a change", () => {
  it.each([
    ["skip Sannenzaka and Ninenzaka", [{ type: "drop", stop: { name: "Sannenzaka and Ninenzaka" } }]],
    ["不去三十三间堂了", [{ type: "drop", stop: { name: "三十三间堂" } }]],
    ["drop the last stop on Tuesday", [{ type: "drop", stop: { nth: -1, day: 2 } }]],
    ["swap lunch on day 2", [{ type: "swap", stop: { day: 2, part: "lunch" } }]],
    ["drop Gion, add Pontocho instead", [{ type: "swap", stop: { name: "Gion" }, name: "Pontocho" }]],
    [
      "Gion is closed that day. Please drop it and swap it for something similar.",
      [{ type: "swap", stop: { name: "Gion" } }],
    ],
    ["the kids won't like the castle, take it out", [{ type: "drop", stop: { name: "castle" } }]],
    ["bump Gion to Thursday", [{ type: "move", stop: { name: "Gion" }, when: { day: 4 } }]],
    ["I'd rather see Ryoan-ji than Gion", [{ type: "swap", stop: { name: "Gion" }, name: "Ryoan-ji" }]],
    ["also go to Osaka for 2 days", [{ type: "city", add: "Osaka", by: 2 }]],
    ["we don't want to miss Gion", [{ type: "pin", stop: { name: "Gion" }, loose: true }]],
    ["颐和园不要去掉", [{ type: "pin", stop: { name: "颐和园" }, loose: true }]],
    ["move it to the last day", [{ type: "move", stop: {}, when: { day: 4 } }]],
    ['Could you add "Kyoto Aquarium"? Ideally on day 3.', [{ type: "add", name: "Kyoto Aquarium", when: { day: 3 } }]],
    ["第二天晚上吃烤鸭", [{ type: "add", name: "烤鸭", when: { day: 2, part: "dinner" } }]],
    ["再加上海", [{ type: "city", add: "Shanghai" }]],
    ["改成六月", [{ type: "wishes", wishes: { month: 6 } }]],
    ["actually flying from London", [{ type: "wishes", wishes: { origin: "London" } }]],
    ["change it to June", [{ type: "wishes", wishes: { month: 6 } }]],
    ["make it 4", [{ type: "length", days: 4 }]],
    ["one more night", [{ type: "length", by: 1 }]],
    ["推迟一周", [{ type: "shift", by: 7 }]],
    ["one more person is joining", [{ type: "party", adults: 1 }]],
    ["For day 2, a slower start please: nothing before 10:30", [{ type: "start", day: 2, time: "10:30" }]],
    ["每天晚上8点前回酒店", [{ type: "end", time: "20:00" }]],
    ["dial it back to no more than 2 sights a day", [{ type: "pace", mostSights: 2 }]],
    ["lower the budget from 900 euros to 700 euros", [{ type: "wishes", wishes: { budget: { amount: 700 } } }]],
    ["budget €2.300", [{ type: "wishes", wishes: { budget: { amount: 2300, currency: "EUR" } } }]],
    ["我们吃素", [{ type: "wishes", wishes: { diet: ["vegetarian"] } }]],
    ["see Gion before Nijo Castle", [{ type: "order", stop: { name: "Gion" }, before: { name: "Nijo Castle" } }]],
    ["do Gion after Nijo Castle", [{ type: "order", stop: { name: "Nijo Castle" }, before: { name: "Gion" } }]],
    ["先去二条城再去颐和园", [{ type: "order", stop: { name: "二条城" }, before: { name: "颐和园" } }]],
    ["把二条城和颐和园换个顺序", [{ type: "swap", stop: { name: "二条城" }, name: "颐和园" }]],
    ["swap day 1 and 3", [{ type: "swapDays", days: [1, 3] }]],
    ["二条城放第三天", [{ type: "move", when: { day: 3 } }]],
    ["改成下周五出发", [{ type: "wishes", wishes: { startDate: "2027-03-12" } }]],
    ["be at the airport 3 hours early", [{ type: "buffer", minutes: 180 }]],
    ["too much walking", [{ type: "wishes", wishes: { lessWalking: true } }]],
    ["少走点路", [{ type: "wishes", wishes: { lessWalking: true } }]],
    ["we don't want to walk too much", [{ type: "wishes", wishes: { lessWalking: true } }]],
    ["no temples except Gion", [{ type: "wishes" }, { type: "pin", stop: { name: "Gion" }, loose: true }]],
    ["除了三十三间堂别的寺庙都不去", [{ type: "wishes" }, { type: "pin", stop: { name: "三十三间堂" }, loose: true }]],
    ["先去二条城，再去颐和园", [{ type: "order", stop: { name: "二条城" }, before: { name: "颐和园" } }]],
    ["把第二天的午饭换便宜点", [{ type: "swap", stop: { day: 2, part: "lunch" }, price: -1 }]],
    ["孩子不去了", [{ type: "party", children: -1 }]],
    ["too many temples", [{ type: "wishes", wishes: { avoid: ["religious"] } }]],
    ["顺便去趟大阪", [{ type: "city", add: "Osaka" }]],
    ["no need for a wheelchair anymore", [{ type: "wishes", lifted: { wheelchair: true } }]],
  ])("reads %s", (text, edits) => expect(read(text)?.edits).toMatchObject(edits));

  it.each([
    "3 days in Rome, skip the Vatican",
    "plan a weekend trip for two",
    "what about Lyon",
    "and tomorrow?",
    "那后天呢",
    "the second one",
    "weather on day 2?",
    "any trains to Osaka?",
    "what should I pack?",
    "thanks!",
    "别把二条城挪到第二天",
    "我们不想多玩一天",
    "成都住哪",
    "remind me 2 days earlier",
    "我想去成都玩两天",
  ])("leaves “%s” to others", (text) => expect(read(text)).toBeUndefined());

  it("takes no wish from the reasons that a message gives", () => {
    const text =
      "I heard the shopping streets get packed, and taxis there take ages. It usually costs 40 euros a person. Please drop Gion.";
    expect(read(text)?.edits).toEqual([{ type: "drop", stop: { name: "Gion" } }]);
  });

  it("says back what it did not understand, and hands on a look-up", () => {
    expect(read("drop Gion and rent us a tandem. Will it rain on day 2?")).toMatchObject({
      edits: [{ type: "drop" }],
      unread: ["rent us a tandem"],
      lookUps: [{ intent: "weather" }],
    });
  });
});

describe("a confirmation that is pasted in", () => {
  it.each([
    [
      "Booking confirmed!\nHotel Kanra\nCheck-in: 12 April 2027\nCheck-out: 15 April\n3 adults\nTotal: JPY 84,000",
      "Hotel Kanra",
    ],
    ["Your stay at The Thousand is all set. Booking number 4839. Check-in 12 Apr, 3 nights, €900", "Thousand"],
    ["【订房】您已成功预订京都四条皇家酒店，4月12日入住，4月15日离店，总价3200元", "京都四条皇家酒店"],
  ])("gives its hotel, and no budget, dates or party: %s", (text, name) => {
    expect(read(text)?.edits).toEqual([{ type: "hotel", name, booked: true, from: "2027-04-12" }]);
  });

  it("gives a flight's landing, and no trip to where it starts", () => {
    const text = "Your flight NH212 departs London 11 April 19:00, arrives Osaka 12 April 15:50. Total: £820";
    const pins = [expect.objectContaining({ type: "arrival", time: "15:50", date: "2027-04-12" })];
    expect(read(text)?.edits).toEqual([{ type: "wishes", wishes: { pins } }]);
  });
});

describe("whatever the words", () => {
  const name = fc.constantFrom(...NAMES);
  const day = fc.integer({ min: 1, max: 4 });

  it("finds the stop and the day of a move, in any case and with any courtesy", () => {
    const form = fc.constantFrom(
      "move X to day N",
      "Could you please move X to day N?",
      "MOVE X TO DAY N!",
      "把X挪到第N天",
      "请把X改到第N天吧",
    );
    const property = fc.property(form, name, day, (form, name, day) => {
      const text = form.replace(/N(?=$|[?!天])/, String(day)).replace("X", name);
      expect(read(text)?.edits).toEqual([{ type: "move", stop: { name }, when: { day } }]);
    });
    fc.assert(property, seeded);
  });

  it("reads several changes as it reads each alone", () => {
    const changes = [
      "drop Gion",
      "start at 10:00 on day 3",
      "make it 5 days",
      "pin Nijo Castle",
      "add 798 Art Zone to day 1",
      "one more person",
    ];
    const property = fc.property(
      fc.shuffledSubarray(changes, { minLength: 2 }),
      fc.constantFrom(", ", ". ", " and ", "\n"),
      (some, joint) => {
        expect(read(some.join(joint))?.edits).toEqual(some.flatMap((one) => read(one).edits));
      },
    );
    fc.assert(property, seeded);
  });

  it("gives a well-formed reading or none", () => {
    const words =
      'drop swap for move to day 0 2 99 at 25:61 7pm and , . ? " § ▪ it not add more days people budget 把 换成 第 天 去掉 怎么去 😀 \n'.split(
        " ",
      );
    const soup = fc.array(fc.constantFrom(...words, ...NAMES), { maxLength: 14 }).map((some) => some.join(" "));
    const property = fc.property(fc.oneof(soup, fc.string({ unit: "grapheme" })), (text) => {
      const reading = read(text);
      expect(reading === undefined || Revision.safeParse(reading).success).toBe(true);
    });
    fc.assert(property, { ...seeded, numRuns: 500 });
  });
});
