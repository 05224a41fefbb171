import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PLATFORMS } from "../support/stage.ts";
import { openChat } from "./support.ts";

describe.each(PLATFORMS)("planning on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openChat(platform);
  });
  afterAll(() => stage.close());

  it("goes from /plan through progress to a card whose buttons open a day and the budget", async () => {
    const ana = stage.traveller();
    const release = stage.planner.hold();
    await ana.command("plan", "3 days in Kyoto from 12 April, 2 adults");
    await ana.waitFor("Planning Kyoto", { button: "Cancel" });
    release();
    await ana.waitFor(/Mon 12 Apr/, { button: "Day 3" });
    await stage.settled(ana);
    expect(ana.messages()).toHaveLength(1);
    expect(await ana.tap("Budget")).toMatch(/¥/);
    expect(await ana.tap("Day 2")).toMatch(/Tue 13 Apr[\s\S]*\d\d:\d\d/);
  });

  it("plans a plain message in Chinese, and offers to change what it assumed", async () => {
    const li = stage.traveller();
    expect(await li.tell("北京玩2天，两个人，预算5000")).toMatch(/北京[\s\S]*¥/);
    expect(await li.tap("日期")).toContain("什么时候");
    expect(await li.tell("4月20日")).toMatch(/改动如下[\s\S]*4月20日/);
    expect(stage.asked()).toMatchObject({ startDate: "2027-04-20", days: 2, adults: 2, budget: { amount: 5000 } });
  });

  it("asks for a missing destination, and the answer continues the request", async () => {
    const ana = stage.traveller();
    expect(await ana.run("plan", "2 days from 12 April for 3 adults")).toContain("Which city");
    expect(await ana.tell("Rome")).toContain("Mon 12 Apr");
    expect(stage.asked()).toMatchObject({ destinations: ["Rome"], days: 2, adults: 3 });
  });

  it("walks a bare /plan through the choices, by button or by typing", async () => {
    const ana = stage.traveller();
    await ana.run("plan");
    expect(await ana.tap("Paris")).toContain("how long");
    expect(await ana.tell("2")).toContain("When");
    expect(await ana.tap("April")).toContain("Who");
    expect(await ana.tap("2 + 1 kid")).toContain("enjoy");
    expect(await ana.tap("Art")).toMatch(/Paris[\s\S]*Apr/);
    expect(stage.asked()).toMatchObject({ days: 2, month: 4, adults: 2, children: 1, interests: ["art", "museums"] });
  });

  it("stops a running plan on Cancel, and shows no card", async () => {
    const ana = stage.traveller();
    const release = stage.planner.hold();
    await ana.say("2 days in Rome");
    await ana.press("Cancel");
    await ana.waitFor("Stopped");
    release();
    await stage.settled(ana);
    expect(ana.messages().map(({ text }) => text)).toEqual(["Stopped. Nothing was changed."]);
    expect(await ana.run("trip")).toContain("no trips");
  });
});

describe("planning", () => {
  let stage;
  beforeAll(async () => {
    stage = await openChat("discord");
  });
  afterAll(() => stage.close());

  it("takes typed options over the text, and names one that makes no sense", async () => {
    const ana = stage.traveller();
    await ana.run("plan", "3 days, we love art", { destination: "Rome", days: 1, start: "12 April", budget: "€900" });
    expect(stage.asked()).toMatchObject({ destinations: ["Rome"], days: 1, startDate: "2027-04-12" });
    expect(stage.asked()).toMatchObject({ interests: ["art"], budget: { amount: 900, currency: "EUR" } });
    expect(await ana.run("plan", "Rome", { start: "blue" })).toContain("“blue” for start");
  });

  it("asks which date is meant, and a double click plans once", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("1 day in Venice on 5/6")).toContain("Which date");
    const question = ana.messages().at(-1);
    const before = stage.planner.orders.length;
    await ana.press("5 Jun", { on: question });
    await ana.tap("5 Jun", { on: question });
    expect(stage.planner.orders.slice(before).map(({ request }) => request.startDate)).toEqual(["2027-06-05"]);
    expect(await ana.tap("6 May", { on: question })).toContain("has been answered");
  });

  it("asks which of two cities is meant, and offers the nearest known ones where it has no data", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("1 day in Portland")).toContain("Which one");
    expect(await ana.tell("Oregon")).toMatch(/no data on places in Portland/);
    expect(await ana.tap("Seattle")).toContain("Seattle");
    expect(stage.asked()).toMatchObject({ destinations: ["Seattle"], days: 1 });
  });

  it("starts on the first day of a holiday that is named", async () => {
    await stage.traveller().tell("五一去杭州");
    expect(stage.asked().startDate).toBe("2027-05-01");
  });

  it("plans no trip in the past", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("Rome from 2026-04-12 to 2026-04-13")).toContain("has passed");
    await ana.tap("12 Apr 2027");
    expect(stage.asked()).toMatchObject({ startDate: "2027-04-12", days: 2 });
  });

  it("answers a country with routes and bases, one press from a plan", async () => {
    const ana = stage.traveller();
    await ana.tell("Portugal for 4 days in May");
    await ana.tap(/Lisbon → Porto|Porto → Lisbon/);
    expect(stage.asked().destinations.toSorted()).toEqual(["Lisbon", "Porto"]);
    expect(stage.asked()).toMatchObject({ days: 4, month: 5 });
  });

  it("says at once that it has no data on a region, rather than offer bases it cannot plan", async () => {
    const li = stage.traveller();
    expect(await li.tell("甘肃玩5天")).toMatch(/没有甘肃的地点数据[\s\S]*我熟悉的目的地/);
    expect(li.labels()).toContain("成都");
  });

  it("suggests warm places with reasons, and plans the second one", async () => {
    const ana = stage.traveller();
    const ideas = await ana.tell("somewhere warm in March for 2 days");
    const highs = [...ideas.matchAll(/(\d+)°C/g)].map(([, degrees]) => Number(degrees));
    expect(highs.length).toBeGreaterThanOrEqual(3);
    expect(Math.min(...highs)).toBeGreaterThanOrEqual(20);
    const second = ana.labels()[1];
    await ana.tell("the second one");
    expect(`Plan ${stage.asked().destinations}`).toBe(second);
    expect(stage.asked()).toMatchObject({ days: 2, month: 3 });
  });

  it("narrows its suggestions as the traveller goes on", async () => {
    const ana = stage.traveller();
    await ana.tell("somewhere warm in June");
    expect(await ana.tell("from London")).toContain("km away");
    const [first] = ana.labels();
    expect(await ana.tell(first.replace("Plan", "not"))).toContain("Ideas for June");
    const shown = ana.labels();
    expect(shown).not.toContain(first);
    await ana.tell("more ideas");
    expect(ana.labels().filter((label) => [first, ...shown].includes(label))).toEqual([]);
  });

  it("takes one more day for no new length, and a question for no new date", async () => {
    const ana = stage.traveller();
    await ana.tell("2 days in Rome from 12 April");
    for (const text of ["one more day", "再加一天"]) await ana.tell(text);
    expect(stage.asked().days).toBe(4);
    const orders = stage.planner.orders.length;
    for (const text of ["is it busy on 14 April?", "ok"]) await ana.tell(text);
    expect(stage.planner.orders).toHaveLength(orders);
    expect(await ana.tell("第二天")).toContain("4月13日");
    await ana.tell("what about Paris");
    expect(stage.asked()).toMatchObject({ destinations: ["Paris"], startDate: "2027-04-12", days: 4 });
  });

  it("says what would work when the budget cannot, and a button applies it", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("2 days in Paris, 2 adults, budget €30")).toContain("cheapest trip");
    expect(await ana.tap("Plan it that way")).toMatch(/Paris[\s\S]*✅/);
    expect(ana.labels()).toContain("✏️ Dates");
    expect(stage.asked().budget.amount).toBeGreaterThan(30);
  });

  it("keeps the inputs of a plan that failed, for Retry", async () => {
    const ana = stage.traveller();
    stage.planner.broken = true;
    expect(await ana.tell("1 day in Rome on 13 April, 3 adults")).toContain("still have all you told me");
    stage.planner.broken = false;
    expect(await ana.tap("Retry")).toMatch(/3 adults[\s\S]*Tue 13 Apr/);
  });

  it("lets a newer request, or an afterthought, supersede a running one", async () => {
    const ana = stage.traveller();
    const release = stage.planner.hold();
    await ana.say("2 days in Rome");
    await ana.say("1 day in Paris");
    await ana.say("3 adults");
    await expect.poll(() => stage.asked().adults, { timeout: 20_000 }).toBe(3);
    release();
    await stage.settled(ana);
    expect(ana.messages().map(({ text }) => text)).toEqual([expect.stringMatching(/Paris[\s\S]*3 adults/)]);
  });

  it("loses none of the changes that are made at once, and undoes them one by one", async () => {
    const ana = stage.traveller();
    await ana.tell("1 day in Rome");
    const release = stage.planner.hold();
    for (const change of ["make it 2 days", "3 adults", "from 12 April"]) await ana.say(change);
    await ana.command("help");
    await ana.waitFor("How to use");
    release();
    await stage.settled(ana);
    expect(stage.asked()).toMatchObject({ days: 2, adults: 3, startDate: "2027-04-12" });
    expect(stage.lastOrder().previous.request).toMatchObject({ days: 2, adults: 3 });
    const note = ana.messages().at(-1);
    expect(await ana.tap("Undo", { on: note })).toMatch(/Undone[\s\S]*12–13 Apr 2027 →/);
    expect(await ana.tap("Undo", { on: note })).toContain("changed since");
    expect(await ana.run("undo")).toContain("3 adults → 1 adult");
  });

  it("opens, keeps and deletes trips, and explains the buttons of one that is gone", async () => {
    const ana = stage.traveller();
    await ana.tell("1 day in Rome");
    const card = ana.messages().at(-1);
    await ana.tell("1 day in Paris");
    await ana.run("trips");
    await ana.tap("2. Rome");
    await ana.tap("Open");
    expect(await ana.run("trip")).toContain("Rome");
    await ana.tap("Delete");
    expect(await ana.tap("Delete for good")).not.toContain("Rome");
    expect(await ana.tap("Day 1", { on: card })).toContain("no longer here");
  });

  it("keeps an assumed start where it was when the trip is changed days later", async () => {
    const ana = stage.traveller();
    await ana.tell("1 day in Rome");
    await stage.advance(8 * 86_400_000);
    const changed = await ana.tell("2 adults");
    expect(stage.asked().startDate).toBe(stage.lastOrder().previous.request.startDate);
    expect(changed).not.toContain("Dates:");
    expect(
      ana
        .messages()
        .at(-2)
        .buttons.map(({ label }) => label),
    ).toContain("✏️ Dates");
  });
});
