import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { isOfKind } from "../../src/trip/amounts.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { openChat } from "../talk/support.ts";

let stage;
beforeAll(async () => {
  stage = await openChat("telegram");
});
afterAll(() => stage.close());

const KYOTO = "4 days in Kyoto from 12 April, 2 adults";
const plan = () => stage.planner.answers.at(-1).itinerary.plan;
const sightsOn = (days = plan().days) => itemsOf(days, "visit").map(({ place }) => place);
const countOf = (kind, days?) => sightsOn(days).filter((place) => isOfKind(place, kind)).length;

async function planned(text = KYOTO) {
  const person = stage.traveller();
  await person.tell(text);
  async function insist(change) {
    const answer = await person.tell(change);
    return /would have to go|就得去掉/.test(answer) ? person.tap(person.labels()[0]) : answer;
  }
  return Object.assign(person, { insist });
}

describe("a question", () => {
  it("about what was done changes nothing", async () => {
    const ana = await planned(`${KYOTO}, must see Gion`);
    const orders = stage.planner.orders.length;
    for (const text of [
      "why did you drop Gion?",
      "did you remove Gion?",
      "who said to drop Gion?",
      "why did you move Gion to day 2?",
    ])
      expect(await ana.tell(text)).toMatch(/^Gion · Day \d/);
    expect(await ana.tell("为什么把祇园去掉了")).toMatch(/第\d天/);
    expect(stage.planner.orders).toHaveLength(orders);
  });

  it("about the last change gets it again", async () => {
    const ana = await planned(`${KYOTO}, must see Gion`);
    expect(await ana.tell("what did you change?")).toContain("not been changed");
    await ana.tell("drop Gion");
    expect(await ana.tell("what changed?")).toMatch(/Dropped: .*Gion/);
  });

  it("is answered from what is booked", async () => {
    const ana = await planned(`${KYOTO}, we land at 14:20`);
    await ana.insist("our flight home is Thursday at 18:30");
    expect(await ana.tell("what time do we need to leave for the airport?")).toMatch(
      /Day 4 · 1\d:\d\d .*\nDay 4 · 18:30 Depart/,
    );
    expect(await ana.tell("how do I get from the airport to the hotel")).toMatch(/14:20 Arrive.*\nDay 1 · /);
    await ana.insist("we've got tickets for Nijo Castle on Wednesday at 10:00");
    expect(await ana.tell("do we need to book Nijo Castle ahead?")).toContain("You have booked Nijo Castle already");
    await ana.tell("the Nijo tickets are actually for 11");
    expect(ana.labels()).toEqual(["Booked: Nijo Castle · Wed 14 Apr 11:00"]);
  });

  it("compares the days' costs", async () => {
    expect(await (await planned()).tell("which day is the most expensive?")).toMatch(
      /costs the most, and Day 4 the least/,
    );
  });
});

describe("fewer of a kind", () => {
  it.each([
    ["less time outdoors", "outdoor-sights"],
    ["少一点户外活动", "outdoor-sights"],
    ["too many temples, can we have fewer", "temples"],
  ])("“%s” leaves some, and at most half", async (text, kind) => {
    const ana = await planned();
    const before = countOf(kind);
    await ana.insist(text);
    expect(countOf(kind)).toBeGreaterThan(0);
    expect(countOf(kind)).toBeLessThanOrEqual(before / 2);
  });

  it("on one day leaves the others alone", async () => {
    const ana = await planned();
    const before = plan().days;
    await ana.insist("less time outdoors on day 2");
    expect(countOf("outdoor-sights", [plan().days[1]])).toBeLessThan(countOf("outdoor-sights", [before[1]]));
    expect(sightsOn(plan().days.slice(2))).toEqual(sightsOn(before.slice(2)));
  });

  it("keeps a must-see out of town, and lets a sight be added on top", async () => {
    const ana = await planned("4 days in Beijing from 10 April, 2 adults");
    await ana.insist("less time outdoors");
    expect(
      sightsOn()
        .map(({ name }) => name)
        .join(),
    ).toContain("Great Wall");
    const bo = await planned();
    const before = sightsOn().filter((place) => isOfKind(place, "temples"));
    await bo.insist("fewer temples");
    const most = countOf("temples");
    await bo.insist(`add ${before.find(({ id }) => !sightsOn().some((one) => one.id === id)).name}`);
    expect(stage.asked().atMost).toEqual({ temples: most + 1 });
  });
});

describe("a further sight", () => {
  const FULL = "1 day in Kyoto on 13 April, 2 adults";

  it.each([
    ["a swap", () => `swap ${sightsOn().at(-1).name} for the Kyoto Railway Museum`],
    ["a ticket", () => "we have tickets for the Kyoto Railway Museum on Tuesday at 15:00"],
  ])("is not lost to %s without a question", async (_, change) => {
    const ana = await planned(FULL);
    expect(await ana.tell(change())).toContain("would have to go");
    expect(await ana.tap("Go ahead")).toMatch(/Added: .*Kyoto Railway Museum/);
  });
});

describe("nothing is lost in silence", () => {
  it("recalls, once, a booking whose question was passed over", async () => {
    const ana = await planned();
    expect(await ana.tell("we booked Hotel Quillfeather")).toContain("Which of these");
    expect(await ana.tell("my mother is coming too")).toMatch(/Not done yet.*Quillfeather/);
    expect(await ana.tell("my father is coming too")).not.toContain("Not done yet");
  });

  it("says back a need", async () => {
    expect(await (await planned()).insist("my wife is allergic to peanuts")).toMatch(/Noted: .*peanut/);
  });

  it("says that a longer trip outlasts the journey home", async () => {
    const ana = await planned();
    await ana.insist("our flight home is Thursday at 18:30");
    expect(await ana.insist("make it 5 days")).toContain("You still leave on Thu 15 Apr");
  });
});

describe("a change in plain words", () => {
  it.each(["5 days from 19 April, three of us", "4月19号出发，玩5天，三个人"])(
    "“%s” is of the open trip",
    async (text) => {
      await (await planned("Lisbon")).insist(text);
      expect(plan().request).toMatchObject({ destinations: ["Lisbon"], startDate: "2027-04-19", days: 5, adults: 3 });
    },
  );

  it("replaces one stop of the plan by another", async () => {
    const ana = await planned(`${KYOTO}, must see Kinkaku-ji and Nijo Castle`);
    await ana.insist("把金阁寺换成二条城");
    const names = sightsOn().map(({ name }) => name);
    expect([names.includes("Kinkaku-ji"), names.includes("Nijo Castle")]).toEqual([false, true]);
  });

  it("takes a hotel that is named after a sight, and a nap", async () => {
    const ana = await planned("4月10号去北京玩4天，两个人");
    await ana.insist("我们住在王府井希尔顿");
    await ana.insist("每天中午要回酒店午休");
    expect(stage.asked()).toMatchObject({ nap: true, pins: [{ type: "hotel", name: "王府井希尔顿" }] });
  });

  it("lightens a day whose stops were all moved there", async () => {
    const ana = await planned();
    await ana.insist("swap day 2 and day 3");
    const before = sightsOn([plan().days[1]]).length;
    await ana.insist("day 2 is too packed");
    expect(sightsOn([plan().days[1]]).length).toBeLessThan(before);
  });

  it("takes no sum for a head count, and no taxi for the trip", async () => {
    const ana = await planned();
    await ana.insist("make it 5 days");
    expect(await ana.tell("actually dinner was 36")).not.toContain("Travellers");
    expect(await ana.tell("delete the taxi")).not.toContain("cannot be undone");
  });
});
