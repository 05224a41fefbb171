import fc from "fast-check";
import { describe, expect, it } from "vitest";
import classifier from "../../data/language/classifier.json";
import { digestOf, readExamples } from "../../scripts/reader/examples.ts";
import { Action } from "../../src/actions/action.ts";
import { labelOf } from "../../src/actions/label.ts";
import { MEANINGS } from "../../src/understand/meanings/all.ts";
import { understand } from "../../src/understand/reader.ts";
import { doneFor, withTrip } from "./trips.ts";

/** Monday 12 to Thursday 15 April. */
const kyoto = await withTrip("4 days in Kyoto from 12 April, 2 adults, must see Nijo Castle, Kinkaku-ji and Gion");
/** Thursday 15 to Sunday 18 April. */
const rome = await withTrip("4 days in Rome from 15 April, 2 adults, must see the Vatican Museums");
const kansai = await withTrip("5 days in Kyoto and Osaka from 12 April, 2 adults");
const tokyo = await withTrip("2 days in Tokyo from 12 April, 2 adults");

const idOf = (name) => kyoto.places.find((place) => place.name.includes(name)).id;
const [nijo, kinkaku, gion] = ["Nijo Castle", "Kinkaku-ji", "Gion"].map(idOf);
const seeded = { seed: 5, numRuns: 100 };

describe("the classifier", () => {
  it("was trained on today's examples, or else needs `npm run build:reader`", () =>
    expect(classifier.digest).toBe(digestOf(readExamples())));

  it("has a builder for each meaning, and examples for each builder", () =>
    expect(Object.keys(MEANINGS).sort()).toEqual(classifier.meanings));
});

describe("a change", () => {
  it.each([
    ["不去二条城了", [{ type: "drop", stop: nijo }]],
    ["swap lunch on day 2", [{ type: "swap" }]],
    ["the kids won't like the castle, take it out", [{ type: "drop", stop: nijo }]],
    ["bump Gion to Thursday", [{ type: "move", stop: gion, day: 4 }]],
    ["we don't want to miss Gion", [{ type: "keep", stop: gion }]],
    ["金阁寺不要去掉", [{ type: "keep", stop: kinkaku }]],
    ['Could you add "Kyoto Aquarium"? Ideally on day 3.', [{ type: "add", place: "Kyoto Aquarium", day: 3 }]],
    ["swap Kinkaku-ji for the aquarium", [{ type: "swap", stop: kinkaku, place: "Kyoto Aquarium" }]],
    ["also go to Osaka for 2 days", [{ type: "city", add: "Osaka" }]],
    ["改成六月", [{ type: "wishes", wishes: { month: 6 } }]],
    ["actually flying from London", [{ type: "wishes", wishes: { origin: "London" } }]],
    ["one more night", [{ type: "length", byDays: 1 }]],
    ["推迟一周", [{ type: "shift", byDays: 7 }]],
    ["one more person is joining", [{ type: "party", adults: 1 }]],
    ["For day 2, a slower start please: nothing before 10:30", [{ type: "start", day: 2, time: "10:30" }]],
    ["每天晚上8点前回酒店", [{ type: "end", time: "20:00" }]],
    ["dial it back to no more than 2 sights a day", [{ type: "pace", mostSights: 2 }]],
    ["lower the budget from 900 euros to 700 euros", [{ type: "wishes", wishes: { budget: { amount: 700 } } }]],
    ["budget €2.300", [{ type: "wishes", wishes: { budget: { amount: 2300, currency: "EUR" } } }]],
    ["我们吃素", [{ type: "wishes", wishes: { diet: ["vegetarian"] } }]],
    ["see Gion before Nijo Castle", [{ type: "order", stop: gion, before: nijo }]],
    ["do Gion after Nijo Castle", [{ type: "order", stop: nijo, before: gion }]],
    ["swap day 1 and 3", [{ type: "swapDays", day: 1, withDay: 3 }]],
    ["二条城放第三天", [{ type: "move", stop: nijo, day: 3 }]],
    ["we don't want to walk too much", [{ type: "wishes", wishes: { lessWalking: true } }]],
    ["no temples except Kinkaku-ji", [{ type: "wishes" }, { type: "keep", stop: kinkaku }]],
    ["把第二天的午饭换便宜点", [{ type: "swap", step: -1 }]],
    ["one of the four of us has dropped out", [{ type: "party", adults: -1 }]],
    [
      "the kids are staying with their aunt so it's just us two adults",
      [{ type: "party", total: 2, adultsOnly: true }],
    ],
    ["I'd like to stay until the 17th instead", [{ type: "length", days: 6 }]],
    ["let's splash out on a luxury hotel", [{ type: "wishes", wishes: { stay: { style: "luxury" } } }]],
    ["No need to find us a hotel, we're booked in at the Sakura Terrace", [{ type: "hotel", place: "Sakura Terrace" }]],
    ["too many temples", [{ type: "fewer", kind: "temples" }]],
    ["no need for a wheelchair anymore", [{ type: "wishes", lifted: { wheelchair: true } }]],
    ["my dad can't go up many stairs", [{ type: "wishes", wishes: { fewStairs: true } }]],
  ])("is read in “%s”", (text, edits) => expect(doneFor(text, kyoto)).toMatchObject(edits));

  it.each([
    ["Saturday looks exhausting", rome, [{ type: "pace", day: 3, step: -1 }]],
    ["I can't make it on the 18th", rome, [{ day: 4 }]],
    ["could we do Osaka first and finish in Kyoto", kansai, [{ type: "route", cities: ["Osaka", "Kyoto"] }]],
    ["Hiroshima instead of Osaka", kansai, [{ type: "city", add: "Hiroshima", drop: "Osaka" }]],
    ["squeeze in Odaiba somewhere", tokyo, [{ type: "add", place: expect.stringContaining("Odaiba") }]],
  ])("is of the open trip in “%s”", (text, trip, edits) => expect(doneFor(text, trip)).toMatchObject(edits));

  it("takes no wish from the reasons that a message gives", () => {
    const text = "I heard the streets get packed, and taxis there take ages. Please drop Gion.";
    expect(doneFor(text, kyoto)).toEqual([{ type: "drop", stop: gion }]);
  });

  it("is offered for each stop that the words fit, and not made", () => {
    const { actions, options } = understand("drop the temple", kyoto);
    expect(actions).toEqual([]);
    expect(options.length).toBeGreaterThan(1);
  });
});

describe("what is no change", () => {
  it.each([
    ["would Madrid be cheaper?", [{ type: "whatIf" }]],
    ["I packed the charger", [{ type: "packed" }]],
    ["stop sharing the Rome trip", [{ type: "share", off: true }]],
    ["cancel my train", [{ type: "bookings", cancel: true, ticket: "train" }]],
    ["把火车票退了", [{ type: "bookings", cancel: true, ticket: "train" }]],
    [
      "flights to Lisbon on 12 May, back 16 May",
      [{ type: "tickets", details: { startDate: "2027-05-12", endDate: "2027-05-16" } }],
    ],
    ["ugh go back to how it was before", [{ type: "undo" }]],
    ["download the PDF and the calendar", [{ format: "pdf" }, { format: "calendar" }]],
    ["gigs in London", [{ type: "tickets" }]],
  ])("is done for “%s”", (text, actions) => expect(doneFor(text, rome)).toMatchObject(actions));

  it.each([
    "I'm not saying drop the Vatican, I just want to know how long the queue is",
    "my sister is bringing her camera",
    "别把斗兽场挪到第二天",
    "我们不想多玩一天",
    "日期和预算都不用改",
    "I have a call in the evening, when do we finish on the first day?",
    "We were going to push it to May but the dates are staying as they are",
    "my uncle said skip the Vatican Museums but what does he know",
    "I'm not asking you to make it cheaper",
    "back in 10 minutes",
    "weather on day 2?",
    "any trains to Naples?",
    "what should I pack?",
    "we need a nap after lunch",
    "第二天中午要午睡",
  ])("leaves the trip alone for “%s”", (text) =>
    expect(understand(text, rome).actions.filter(({ type }) => type === "edit" || type === "plan")).toEqual([]),
  );
});

describe("a confirmation that is pasted in", () => {
  it.each([
    [
      "Booking confirmed!\nHotel Kanra\nCheck-in: 12 April 2027\nCheck-out: 15 April\n3 adults\nTotal: JPY 84,000",
      "Hotel Kanra",
    ],
    ["Your stay at The Thousand is all set. Booking number 4839. Check-in 12 Apr, 3 nights, €900", "Thousand"],
    ["【订房】您已成功预订京都四条皇家酒店，4月12日入住，4月15日离店，总价3200元", "京都四条皇家酒店"],
  ])("gives its hotel, and no budget, dates or party: %s", (text, place) =>
    expect(doneFor(text, kyoto)).toMatchObject([{ type: "hotel", place, booked: true, date: "2027-04-12" }]),
  );

  it("gives a flight's landing, and no trip to where it starts", () => {
    const text = "Your flight NH212 departs London 11 April 19:00, arrives Osaka 12 April 15:50. Total: £820";
    expect(doneFor(text, kyoto)).toMatchObject([{ type: "arrival", time: "15:50", day: 1 }]);
  });
});

describe("whatever the words", () => {
  it("finds the stop and the day of a move, in any case and with any courtesy", () => {
    const form = fc.constantFrom(
      "move X to day N",
      "Could you please move X to day N?",
      "MOVE X TO DAY N!",
      "把X挪到第N天",
      "请把X改到第N天吧",
    );
    const named = fc.constantFrom(["Nijo Castle", nijo], ["二条城", nijo], ["kinkakuji", kinkaku], ["Gion", gion]);
    const property = fc.property(form, named, fc.integer({ min: 1, max: 4 }), (form, [name, stop], day) => {
      const text = form.replace(/N(?=$|[?!天])/, String(day)).replace("X", name);
      expect(doneFor(text, kyoto)).toEqual([{ type: "move", stop, day }]);
    });
    fc.assert(property, seeded);
  });

  it("does or offers several changes whole, and never some of them alone", () => {
    const changes = ["drop Gion", "start at 10:00 on day 3", "make it 5 days", "pin Nijo Castle", "we're vegetarian"];
    const several = fc.shuffledSubarray(changes, { minLength: 2, maxLength: 3 });
    const property = fc.property(several, fc.constantFrom(", ", ". ", " and ", "\n"), (some, joint) => {
      const { actions, options } = understand(some.join(joint), kyoto);
      const [{ edits }] = actions.length > 0 ? actions : options[0];
      expect(edits).toEqual(some.flatMap((one) => doneFor(one, kyoto)));
    });
    fc.assert(property, seeded);
  });

  it("gives well-formed Actions, and at most three buttons that each say something", () => {
    const words =
      'drop swap for move to day 0 2 99 at 25:61 7pm and , . ? " § ¶ <stop> it not add more days people budget Gion 二条城 Osaka 把 换成 第 天 去掉 怎么去 😀 \n';
    const soup = fc.array(fc.constantFrom(...words.split(" ")), { maxLength: 14 }).map((some) => some.join(" "));
    const property = fc.property(fc.oneof(soup, fc.string({ unit: "grapheme" })), (text) => {
      const { actions, options } = understand(text, kyoto);
      for (const action of [...actions, ...options.flat()]) Action.parse(action);
      expect(options.length).toBeLessThanOrEqual(3);
      for (const option of options) expect(labelOf(option, { ...kyoto, language: "en" })).not.toBe("");
    });
    fc.assert(property, { ...seeded, numRuns: 400 });
  });
});

describe("a supposed change", () => {
  it("does not continue the look-up before it", () => {
    const subject = { type: "lookUp", topic: "weather", details: {} };
    expect(doneFor("what if we had 900 EUR?", { ...rome, subject })).toMatchObject([{ type: "whatIf" }]);
  });

  it.each(["what if our budget were 500 euros", "what if the budget was 3000 EUR?", "如果预算是3000欧元呢？"])(
    "is priced and not made: %s",
    (text) => expect(doneFor(text, rome)).toMatchObject([{ type: "whatIf" }]),
  );
});

it.each(["1 day in Paris", "one day in Lisbon", "巴黎一天"])("“%s”, said after another trip, is a new one", (text) =>
  expect(doneFor(text, kyoto)).toMatchObject([{ type: "plan", details: { days: 1 } }]),
);
