import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { wireFeatures } from "../../cli/wiring/features.ts";
import { createInventory } from "../../src/store/seats/inventory.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { startTicketSellers } from "../support/ticket-sellers.ts";
import { baseWith, HEADER, readSeats, trainRow } from "./support.ts";

const REFERENCE = /[A-Z]{4}-\d{3}/;
const urlsOn = ({ buttons, links }) => [...buttons, ...links].flatMap(({ url }) => url ?? []);

describe.each(PLATFORMS)("on %s", (platform) => {
  let sellers;
  let stage;
  let inventory;
  const bookingsOf = async ({ userId }) => (await inventory.everyBooking()).filter(({ caller }) => caller === userId);

  beforeAll(async () => {
    sellers = await startTicketSellers();
    stage = await openStage(platform, { today: "2027-03-02", settings: sellers.settings });
    const base = baseWith();
    inventory = createInventory("real", { ...base, clock: stage.now, redis: stage.redis });
    const rows = [HEADER, trainRow({ date: "2027-03-03", depart: "11:00", price: 270, seats: 30 })];
    await inventory.stock(readSeats(base, rows.join("\n")).stock, "replace");
  });
  afterAll(async () => {
    await stage.close();
    await sellers.stop();
  });

  test("finds trains in English, and 'book the second one' leads to the seller", async () => {
    const ana = stage.dm("Ana");
    await ana.say("Trains from Jinan to Shanghai on 10 March");
    const { text } = await ana.waitFor("G11");
    for (const part of ["10 Mar", "09:25–12:35", "Second class", "453", "9 left", "I'd take"])
      expect(text).toContain(part);
    await ana.say("book the second one");
    const card = await ana.waitFor("Not booked");
    expect(card.text).toContain("G139");
    expect(urlsOn(card)).toEqual(["https://www.12306.cn/index/"]);
  });

  test("finds trains in Chinese, and books the second", async () => {
    const bo = stage.dm("Bo");
    await bo.say("明天成都到西安的高铁票");
    const { text } = await bo.waitFor("G2204");
    expect(text).toMatch(/2\. G88.*余30张 · 可在此预订.*推荐/s);
    expect(text).not.toContain("K546");
    await bo.say("商务座呢");
    await bo.waitFor("¥828");
    await bo.say("明天成都到西安的高铁票");
    await bo.waitFor("G88");
    await bo.say("订第二个");
    expect((await bo.waitFor("确认预订吗")).text).toContain("G88");
    await bo.press("不订了");
    await bo.waitFor("没有预订");
    expect(await bookingsOf(bo)).toEqual([]);
  });

  test("asks where a flight leaves from", async () => {
    const cy = stage.dm("Cy");
    await cy.say("flights to Lisbon on Monday");
    await cy.waitFor("leaving from");
    await cy.say("London");
    expect((await cy.waitFor("ZZ101")).text).toMatch(/Mon 8 Mar.*£80/s);
    await cy.press("1");
    expect(urlsOn(await cy.waitFor("Not booked"))).toEqual(["https://kiwi.example/ZZ101"]);
  });

  test("finds gigs, whose names stay text", async () => {
    const di = stage.dm("Di");
    await di.say("gigs in Glasgow next Saturday");
    const card = await di.waitFor("The Herons");
    expect(card.text).toMatch(/Sat \d+ Mar · 19:30 · River Hall.*from £32\.50.*Late \*Set\*/s);
    expect(card.pings).toEqual([]);
    await di.say("book the Herons");
    expect(urlsOn(await di.waitFor("Not booked"))).toEqual(["https://tickets.example/e1"]);
  });

  test("/tickets takes a sentence, or asks for what it lacks", async () => {
    const ed = stage.dm("Ed");
    await ed.command("tickets", "Rome to Florence");
    await ed.press("Trains");
    await ed.press("3 Mar");
    await ed.waitFor("FR 9510");
    await ed.command("tickets", "trains from Oslo to Bergen tomorrow");
    expect(urlsOn(await ed.waitFor("list no trains")).join()).toContain("Bergen");
  });

  test("books on Confirm alone, once for a double press, then lists and cancels", async () => {
    const fay = stage.dm("Fay");
    await fay.say("帮我订一张明天成都到西安的二等座火车票");
    const quote = await fay.waitFor(/G88.*二等座.*1张，共¥270/s, { button: "确认" });
    await fay.say("好的");
    await fay.waitFor("请点击");
    expect(await bookingsOf(fay)).toEqual([]);
    await Promise.all([1, 2].map(() => fay.press("确认", { on: quote })));
    const [reference] = (await fay.waitFor("已订好")).text.match(REFERENCE);
    await stage.settled(fay);
    expect(await bookingsOf(fay)).toMatchObject([{ reference, name: "Fay" }]);

    await fay.say("我的订单");
    await fay.press(`取消 ${reference}`);
    await fay.press("确定取消");
    await fay.waitFor("已取消");
    expect(await bookingsOf(fay)).toMatchObject([{ state: "cancelled" }]);
  });

  test.each([
    ["cancel my train", "Yes, cancel"],
    ["把火车票退了", "确定取消"],
  ])("“%s” finds that booking, and cancels it only at a press", async (text, yes) => {
    const kim = stage.dm(`Kim ${yes}`);
    await kim.say("2 days in Xi'an from 3 March");
    await kim.waitFor("", { button: "Day 1" });
    await kim.say("book a train from Chengdu to Xi'an tomorrow");
    await kim.press("Confirm");
    const [reference] = (await kim.waitFor(REFERENCE)).text.match(REFERENCE);
    await stage.settled(kim);
    await kim.say(text);
    await kim.waitFor(reference, { button: yes });
    expect(await bookingsOf(kim)).not.toMatchObject([{ state: "cancelled" }]);
    await kim.press(yes);
    await expect.poll(() => bookingsOf(kim), { timeout: 20_000 }).toMatchObject([{ reference, state: "cancelled" }]);
  });

  test("with a trip open, a search and a change to a quote leave the trip alone", async () => {
    const lu = stage.dm("Lu");
    await lu.say("2 days in Rome from 12 April");
    await lu.waitFor("", { button: "Day 1" });
    await stage.settled(lu);
    await lu.say("flights to Lisbon on 12 May, back 16 May");
    await lu.waitFor("leaving from");
    await lu.say("London");
    expect((await lu.waitFor("ZZ101")).text).toMatch(/London.*Lisbon.*12 May.*16 May/s);
    await lu.say("book a train from Chengdu to Xi'an tomorrow");
    await lu.waitFor("1 ticket", { button: "Confirm" });
    await lu.say("make it 3 tickets");
    expect((await lu.waitFor("3 tickets", { button: "Confirm" })).text).toContain("810");
    await lu.command("undo");
    await lu.waitFor("no change to undo");
  });

  test("in a group only the asker confirms, and /bookings is private", async () => {
    const group = stage.group();
    const [gus, hal] = [group.as("Gus"), group.as("Hal")];
    if (platform === "telegram") for (const name of ["Gus", "Hal"]) await stage.dm(name).command("start");
    await gus.command("tickets", "book 2 train tickets from Chengdu to Xi'an tomorrow");
    await gus.waitFor("2 tickets", { button: "Confirm" });
    await hal.press("Confirm");
    await hal.waitFor("Only the person");
    expect([...(await bookingsOf(gus)), ...(await bookingsOf(hal))]).toEqual([]);
    await gus.press("Confirm");
    await gus.waitFor(REFERENCE);
    await gus.command("bookings");
    await gus.waitFor("1 coming booking");
    expect(
      group
        .seen()
        .map(({ text }) => text)
        .join(),
    ).not.toContain("coming booking");
  });

  test("a plan takes a real train, and choosing another pins it", async () => {
    const ivy = stage.dm("Ivy");
    await ivy.say("Trains from Rome to Florence on 8 March");
    await ivy.waitFor("FR 9510");
    await ivy.say("Plan 3 days in Florence from Rome by train, from 8 March");
    await ivy.waitFor("Florence", { button: "Day 1" });
    await ivy.press("Day 1");
    await ivy.waitFor("FR 9510");
    await ivy.say("trains to Florence");
    await ivy.waitFor("RV 4100");
    await ivy.say("the second one");
    await ivy.waitFor("putting it in the trip");
    await stage.settled(ivy);
    await ivy.press("Day 1");
    await ivy.waitFor("RV 4100");
  });

  test("/forget says which booking remains", async () => {
    const jo = stage.dm("Jo");
    await jo.say("book a train from Chengdu to Xi'an tomorrow");
    await jo.press("Confirm");
    const [reference] = (await jo.waitFor(REFERENCE)).text.match(REFERENCE);
    await jo.command("forget");
    await jo.press(/forget|erase|yes/i);
    await jo.waitFor(`Booking ${reference} remains`);
  });
});

test("--demo answers offline, and marks every card as a sample", async () => {
  const stage = await openStage("telegram", { wire: (runtime) => wireFeatures({ ...runtime, demo: true }) });
  const ana = stage.dm("Ana");
  try {
    for (const text of [
      "Trains from Jinan to Shanghai on 10 March",
      "flights from London to Lisbon on Friday",
      "gigs in Glasgow next Saturday",
    ]) {
      await ana.say(text);
      await ana.waitFor("I'd take");
    }
    await ana.say("book the second one");
    await ana.press("Confirm");
    await ana.waitFor("SAMPLE-");
    await ana.command("bookings");
    await ana.waitFor("Your bookings");
    await ana.say("帮我订一张明天成都到西安的二等座火车票");
    await ana.waitFor("确认预订吗");
    expect(ana.seen().filter(({ text }) => !/not real|并非真实/.test(text))).toEqual([]);
  } finally {
    await stage.close();
  }
});

test("a booked concert joins the trip unpaid, and leaves it when cancelled", async () => {
  const stage = await openStage("discord");
  const base = baseWith();
  const rows = [HEADER, "Club night,concert,,Edinburgh,,River Hall,2027-03-06,19:30,,,40,15,GBP"];
  await createInventory("real", { ...base, redis: stage.redis }).stock(
    readSeats(base, rows.join("\n")).stock,
    "replace",
  );
  const ana = stage.dm("Ana");
  async function secondDay() {
    await stage.settled(ana);
    await ana.press(/^Day 2$/);
    return (await ana.waitFor("Day 2 ·")).text;
  }
  try {
    await ana.say("Plan 3 days in Edinburgh from 5 March");
    await ana.waitFor("", { button: "Day 2" });
    await ana.say("any concerts?");
    await ana.press(/^1$/);
    await ana.press("Confirm");
    await ana.waitFor("don't know where River Hall is");
    const day = await secondDay();
    expect(day).toMatch(/19:30.*Club night/);
    expect(day).not.toContain("paid");
    await ana.command("bookings");
    await ana.press(/^Cancel [A-Z]{4}-/);
    await ana.press("Yes, cancel it");
    expect(await secondDay()).not.toContain("Club night");
    await ana.command("undo");
    await ana.waitFor("so it stays");
    expect(await secondDay()).not.toContain("Club night");
  } finally {
    await stage.close();
  }
});

test("a traveller is told once when a booked concert is moved or withdrawn, and the trip follows", async () => {
  const stage = await openStage("telegram");
  const base = baseWith();
  const inventory = createInventory("real", { ...base, clock: stage.now, redis: stage.redis });
  const load = (title, time) =>
    inventory.stock(
      readSeats(base, `${HEADER}\n${title},concert,,Edinburgh,,River Hall,2027-03-06,${time},,,40,15,GBP`).stock,
      "replace",
    );
  const ana = stage.dm("Ana");
  async function secondDayLater() {
    await stage.advance(12 * 3_600_000);
    await stage.settled(ana);
    await ana.press(/^Day 2$/);
    return (await ana.waitFor("Day 2 ·")).text;
  }
  try {
    await load("Club night", "19:30");
    await ana.say("Plan 3 days in Edinburgh from 5 March");
    await ana.waitFor("", { button: "Day 2" });
    await ana.say("any concerts?");
    await ana.press(/^1$/);
    await ana.press("Confirm");
    await ana.waitFor("Your reference");
    await stage.settled(ana);
    await load("Club night", "20:15");
    await stage.advance(12 * 3_600_000);
    await ana.waitFor(/has changed.*20:15/s);
    expect(await secondDayLater()).toMatch(/20:15.*Club night/);
    await load("Another night", "20:15");
    await stage.advance(12 * 3_600_000);
    await ana.waitFor(/has changed.*no longer lists/s);
    expect(await secondDayLater()).not.toContain("Club night");
    expect(ana.seen().filter(({ text }) => /Booking \S+ has changed/.test(text))).toHaveLength(2);
    await ana.command("bookings");
    await ana.waitFor(/Your bookings.*no longer lists/s);
  } finally {
    await stage.close();
  }
});

test("a trip that holds a sample ticket says so on each of its cards", async () => {
  const stage = await openStage("discord", { wire: (runtime) => wireFeatures({ ...runtime, demo: true }) });
  const ana = stage.dm("Ana");
  try {
    await ana.say("Plan 2 days in Xi'an from Chengdu from 10 April");
    await ana.waitFor("", { button: "Day 1" });
    await ana.say("book a train from Chengdu to Xi'an on 10 April");
    await ana.press("Confirm");
    await ana.waitFor("Your reference");
    await stage.settled(ana);
    await ana.press(/^Day 1$/);
    expect((await ana.waitFor("Day 1 ·")).text).toMatch(/SAMPLE 10.*not real/s);
    await ana.press("Whole trip");
    expect((await ana.waitFor("", { button: "Budget" })).text).toContain("not real");
    await ana.press("Budget");
    expect((await ana.waitFor("▰")).text).toContain("not real");
  } finally {
    await stage.close();
  }
});

test("a job that dies after taking the seats is retried, and books once", async () => {
  const outcomes = [];
  function wire(runtime) {
    const product = wireFeatures({ ...runtime, demo: true });
    const settling = product.layer.tasks.find(({ name }) => name === "settle-order");
    const { run } = settling;
    settling.run = async (request, call) => {
      const answer = await run(request, call);
      if (outcomes.push(answer) === 1) throw new Error("The worker died");
      return answer;
    };
    return product;
  }
  const stage = await openStage("telegram", { wire });
  const ana = stage.dm("Ana");
  try {
    await ana.say("book a train from Chengdu to Xi'an tomorrow");
    await ana.press("Confirm");
    await ana.waitFor("Your reference is");
    expect(outcomes).toEqual([expect.objectContaining({ status: "booked" }), outcomes[0]]);
    await ana.command("bookings");
    await ana.waitFor("1 coming booking");
  } finally {
    await stage.close();
  }
});
