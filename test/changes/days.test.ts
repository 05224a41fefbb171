import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { itemsOf } from "../../src/trip/plan.ts";
import { understand } from "../../src/understand/reader.ts";
import { doneFor, withTrip } from "../language/trips.ts";
import { openChat } from "../talk/support.ts";

let stage;
beforeAll(async () => {
  stage = await openChat("telegram");
});
afterAll(() => stage.close());

const days = () => stage.planner.answers.at(-1).itinerary.plan.days;
const sightsOn = (...some) => itemsOf(some, "visit").map(({ place }) => place.name);
const dayOf = (sight) => days().findIndex((day) => sightsOn(day).includes(sight)) + 1;

async function planned(text) {
  const person = stage.traveller();
  await person.tell(text);
  async function insist(label) {
    const answer = await person.tap(label);
    return answer.includes("would have to go") ? person.tap("Go ahead") : answer;
  }
  return Object.assign(person, { insist });
}

/** Monday 12 to Saturday 17 April. */
const paris = await withTrip("6 days in Paris from 12 April, 2 adults");
const LISBON = "4 days in Lisbon from 14 May, 2 adults";

describe("a shorter day", () => {
  it.each([
    ["start at 11:30 every day", /would have to go:[\s\S]*no time is left/],
    ["每天11:30再出门", /就得去掉：[\s\S]*时间排不下了/],
    ["finish by 3pm every day", /would have to go:[\s\S]*no time is left/],
  ])("asks before it costs a well-known sight that needs no booking: %s", async (change, question) => {
    const ana = await planned("3 days in Kyoto from 12 April, 2 adults");
    expect(await ana.tell(change)).toMatch(question);
    expect(await ana.run("undo")).toMatch(/no change to undo|没有可以撤销/);
  });
});

describe("swapping days, when a sight is closed on its new one", () => {
  /** From a Tuesday, when the Louvre is closed. */
  async function asked(text = (day) => `swap day 1 and day ${day}`) {
    const ana = await planned("3 days in Paris from 13 April, 2 adults, must see the Louvre");
    const [from, first] = [dayOf("Louvre Museum"), sightsOn(days()[0])];
    return { ana, from, first, answer: await ana.tell(text(from)) };
  }

  it("offers to drop it", async () => {
    const { ana, from, first, answer } = await asked();
    expect(answer).toContain("Louvre Museum is closed on Tue 13 Apr");
    await ana.insist(/Swap, and drop/);
    expect(dayOf("Louvre Museum")).toBe(0);
    expect(sightsOn(days()[from - 1])).toEqual(expect.arrayContaining(first));
  });

  it("offers to fit it in elsewhere", async () => {
    const { ana, from, first } = await asked();
    await ana.insist(/Swap, and fit/);
    expect([2, 3]).toContain(dayOf("Louvre Museum"));
    expect(sightsOn(days()[from - 1])).toEqual(expect.arrayContaining(first));
  });

  it("asks in Chinese", async () =>
    expect((await asked((day) => `第1天和第${day}天对调`)).answer).toMatch(/卢浮宫在4月13日.*不开放/));

  it("does not ask what the message has said", async () => {
    const { ana, answer } = await asked((day) => `swap day 1 and day ${day}, and drop the Louvre`);
    expect(answer).not.toContain("Louvre Museum is closed");
    if (answer.includes("is closed")) await ana.insist(/Swap, and drop/);
    expect(dayOf("Louvre Museum")).toBe(0);
  });
});

describe("an exception", () => {
  it.each([
    ["start at 10 every day except Monday", [2, 3, 4, 5, 6]],
    ["start at 10, except Monday and Tuesday", [3, 4, 5, 6]],
    ["every day but the last, finish by 6pm", [1, 2, 3, 4, 5]],
    ["除了第一天，每天都10点出门", [2, 3, 4, 5, 6]],
    ["每天10点出门，最后一天除外", [1, 2, 3, 4, 5]],
    ["start at 10 and finish at 6pm on day 2", [2, 2]],
  ])("“%s” leaves the other days alone", (text, changed) =>
    expect(doneFor(text, paris).map(({ day }) => day)).toEqual(changed),
  );

  it("is no day to move a stop to", () =>
    expect(doneFor("move the Louvre, any day except Wednesday", paris).map(({ day }) => day)).not.toContain(3));
});

it.each([
  "drop the Louvre only if it's raining",
  "凡尔赛值得去吗？不值得就不去了",
  "swap Tuesday and Wednesday afternoons",
  "晚饭都别超过50欧",
])("“%s” is only offered", (text) =>
  expect(understand(text, paris)).toMatchObject({ actions: [], options: expect.arrayContaining([expect.anything()]) }),
);

describe("an engagement", () => {
  it.each(["cancel dinner on Tuesday, we're eating with friends", "周二晚上约了朋友吃饭"])(
    "“%s” leaves the meal out of the plan",
    async (text) => {
      const ana = await planned("4 days in Paris from 12 April, 2 adults");
      await ana.tell(text);
      await ana.tap(/18:00–22:30/);
      if (ana.labels().some((label) => /Go ahead|照样改/.test(label))) await ana.tap(/Go ahead|照样改/);
      expect(stage.asked().busy).toMatchObject([{ dates: ["2027-04-13"] }]);
      expect(itemsOf([days()[1]], "meal").filter(({ meal, place }) => meal === "dinner" && place)).toEqual([]);
    },
  );

  it.each([
    ["We're at a wedding on Saturday", [6]],
    ["Saturday is my sister's wedding", [6]],
    ["I'm at a conference all day Tuesday", [2]],
    ["I've got a conference Monday to Wednesday", [1, 2, 3]],
    ["we're spending Thursday with my in-laws", [4]],
    ["I have to work on Monday", [1]],
    ["周六去喝朋友的喜酒", [6]],
    ["周二全天开会", [2]],
    ["我们周三去看亲戚", [3]],
  ])("“%s” keeps the day free", (text, free) =>
    expect(doneFor(text, paris)).toEqual(free.map((day) => ({ type: "pace", day, mostSights: 0 }))),
  );

  it("for part of a day keeps that part free", () =>
    expect(doneFor("I'm working Tuesday morning", paris)).toEqual([{ type: "start", day: 2, time: "12:00" }]));

  it.each([
    "does Tuesday work?",
    "day 2 is busy",
    "is there a conference on Tuesday",
    "周六不用参加婚礼了",
    "the wedding is off, we're free on Saturday after all",
  ])("“%s” is none", (text) =>
    expect(doneFor(text, paris)).not.toContainEqual(expect.objectContaining({ mostSights: 0 })),
  );
});

describe("a month that the trip lies in", () => {
  it.each([
    ["五月天气怎么样", "5月14日–17日"],
    ["what's the weather like in May?", "14–17 May"],
  ])("means the trip's days in “%s”", async (text, dates) =>
    expect(await (await planned(LISBON)).tell(text)).toContain(dates),
  );

  it("means the city that the trip is in by then", async () => {
    const ana = await planned("2 days in Rome then 2 days in Florence from 29 April");
    expect(await ana.tell("what's the weather like in May?")).toMatch(/Florence[\s\S]*1–2 May/);
  });
});
