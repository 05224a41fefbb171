import Papa from "papaparse";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { textAt } from "../support/redis.ts";
import { PLATFORMS } from "../support/stage.ts";
import { DAY_MS, MINUTE_MS, openGroups } from "./support.ts";

describe.each(PLATFORMS)("five friends on %s", (platform) => {
  let stage;
  let chat;
  let [ana, bo, cy, dee, eli] = [];
  beforeAll(async () => {
    stage = await openGroups(platform, { LOG_LEVEL: "debug" });
    chat = stage.chat();
  });
  afterAll(() => stage.close());

  it("gather on one card", async () => {
    [ana, bo, cy, dee, eli] = await chat.gather("Ana", "Bo", "Cy", "Dee", "Eli");
    expect(chat.messages()).toHaveLength(1);
    expect(chat.card()).toContain("Ana (organiser), Bo, Cy, Dee, Eli");
  });

  it("find the dates that suit the most", async () => {
    expect(await ana.run("free", "9-11 or 16-19 April")).toContain("Ana is free 9–11 Apr, 16–19 Apr");
    await bo.answer("Dates", "April except the 17th");
    await cy.run("free", "4月8日到11日");
    await dee.tap("✓ 9–11 Apr");
    expect(chat.card()).toContain("9–11 Apr · 4 of 5 can");
    expect(chat.card()).toContain("Yet to give dates: Eli");
    await ana.tap("Nudge");
    expect(chat.messages().at(-1).pings).toEqual([eli.userId]);
    await eli.tell("9-12 April");
    expect(chat.card()).toContain("9–11 Apr · everyone can");
  });

  it("compare destinations from their own cities, and vote", async () => {
    await ana.run("suggest", "Kyoto");
    await bo.answer("Place", "Seoul or Taipei");
    await ana.run("from", "Tokyo");
    await bo.answer("From", "Shanghai");
    await dee.run("from", "Tokyo");
    expect(chat.card()).toMatch(/Kyoto · 0 votes\n🚄 from Tokyo · ~2 h.* return\n✈️ from Shanghai · ~\d h.* return/);
    await ana.tap("Kyoto");
    await bo.tap("Seoul");
    await cy.tap("Seoul");
    await dee.tap("Kyoto");
    await eli.tap("Seoul");
    expect(chat.card()).toContain("Seoul · 3 votes (Bo, Cy, Eli)");
  });

  it("wish for different things, and two tell a limit without a trace", async () => {
    await ana.run("wish", "Nijo Castle, Kinkaku-ji, I love history");
    await bo.answer("Wish", "Fushimi Inari, no museums");
    await cy.run("wish", "想去清水寺，不去金阁寺，喜欢美食");
    await eli.run("wish", "I like museums, must see the Xanadu Dome");
    const shown = chat.seen().length;
    expect(await bo.confide("777 EUR")).toContain("at most €777");
    expect(await dee.confide("", "vegetarian")).toContain("I have: vegetarian");
    expect(chat.seen()).toHaveLength(shown);
    for (const one of [bo, dee]) expect(one.seen().some(({ text }) => /Friends may still guess/.test(text))).toBe(true);
  });

  it("keep their votes through a restart, and the deadline decides", async () => {
    await stage.restart();
    await cy.tap("Kyoto");
    await chat.pass(DAY_MS);
    await chat.waitFor("Kyoto it is, with 3 votes");
    expect(await eli.tap("Plan it")).toContain("Only Ana");
    expect(stage.world.orders).toEqual([]);
  });

  it("get one plan that keeps both limits and says whose wishes got in", async () => {
    await ana.tap("Plan it");
    const [{ request, limits, members }] = stage.world.orders;
    expect(request).toMatchObject({
      destinations: ["Kyoto"],
      startDate: "2027-04-09",
      endDate: "2027-04-11",
      adults: 5,
    });
    expect(members).toHaveLength(4);
    const [ceiling, diet] = limits;
    expect(diet).toEqual({ owner: dee.userId, diet: ["vegetarian"] });
    // Bo's flights come out of his ceiling first.
    expect(ceiling.ceiling.minor).toBeLessThan(77_700 - 10_000);
    expect(chat.card()).toMatch(/Ana: ✓ Nij.*✗ Kinkaku.* \(vetoed\)/);
    expect(chat.card()).toMatch(/Bo: ✓ Fushimi/);
    expect(chat.card()).toMatch(/Cy: ✓ Kiyomizu/);
    expect(chat.card()).toMatch(/Eli: ✗ .*Xanadu Dome \(not found\)/);
    expect(chat.card()).toMatch(/Ana, Dee \(Tokyo\): ~¥[\d,]+.*\nBo \(Shanghai\): ~¥[\d,]+/);
    await bo.tap("Group");
    expect(await bo.tap("Cost for each")).toMatch(/Out: ✈️ Flight.*\nBack: ✈️ Flight/);
  });

  it("change it: a member proposes, and the organiser accepts", async () => {
    expect(await cy.tell("make it a relaxed pace")).toMatch(/Cy proposes a change\s+• a relaxed pace/);
    await dee.tap("Me too");
    expect(await dee.tap("Accept")).toContain("The organiser decides");
    expect(stage.world.orders).toHaveLength(1);
    expect(await ana.tap("Accept")).toContain("Accepted by Ana");
    expect(stage.world.orders.at(-1)).toMatchObject({ request: { pace: "relaxed" }, limits: { length: 2 } });
  });

  it("vote a stop down, which the next update weighs", async () => {
    await eli.tap("Day 2");
    await eli.tap("Vote on stops");
    expect(await eli.tap("👎 1")).toMatch(/1\. .* · 👎 1/);
    expect(chat.card()).toContain("There are new wishes");
    await ana.tap("Update plan");
    expect(stage.world.orders.at(-1).members.find(({ owner }) => owner === eli.userId).dislikes).toHaveLength(1);
    expect(chat.card()).not.toContain("There are new wishes");
  });

  it("pay in several currencies, lose a member, and settle up", async () => {
    stage.world.perEuro = { JPY: 180 };
    expect(await ana.run("paid", "45000 JPY dinner")).toContain("¥9,000 each");
    expect(await bo.run("paid", "50 EUR taxi with Eli")).toContain("= ¥9,000");
    await cy.run("paid", "6000 yen tickets for me x2, Dee x1");
    await eli.tap("Group");
    await eli.tap("I'm out");
    await chat.pass(MINUTE_MS);
    await chat.waitFor(/5 adults → 4 adults/);
    expect(await ana.run("undo")).not.toMatch(/→ 5 adults/);
    await stage.restart();

    const balance = await dee.run("balance");
    expect(balance).toContain("Ana gets back ¥36,000");
    expect(balance).toContain("Eli owes ¥13,500");
    for (const one of [bo, cy, dee, eli]) await one.tap(`✓ ${one.name} → Ana`);
    await chat.waitFor("Everyone is square");
    await ana.tap("CSV");
    const csv = chat
      .messages()
      .flatMap(({ files }) => files)
      .find(({ name }) => name === "payments.csv");
    const { data } = Papa.parse(csv.bytes.toString(), { header: true, skipEmptyLines: true });
    expect(data).toHaveLength(7);
    expect(data[1]).toMatchObject({ amount: "50", currency: "EUR", rate: "180", value: "9000", Eli: "4500" });
  });

  it("never showed a limit to anyone else, in a card, a file or the log", async () => {
    await ana.run("export", "ics");
    await ana.run("export", "json");
    await ana.run("trip");
    const files = chat.seen().flatMap(({ files }) => files.filter(({ name }) => !/png|jpg/.test(name)));
    expect(files.map(({ name }) => name.split(".").at(-1))).toEqual(expect.arrayContaining(["csv", "ics", "json"]));
    const said = [chat, ana, cy, eli].flatMap((one) => one.seen().map(({ text }) => text));
    // The line under a meal describes the restaurant, as it does for any traveller.
    const told = said.join("\n").replace(/(🍽️ .*)\n\s[^🚶🚇🚕\n]*$/gmu, "$1");
    expect(told).not.toMatch(/(?<![\d.,])777(?!\d)|vegetarian|素食|ceiling|private limit|private chat/i);
    // A file may say what a restaurant serves, but nothing of who needs it.
    const filed = files.map(({ bytes }) => bytes.toString()).join("\n");
    expect(filed).not.toMatch(/€777|777 EUR|\b77700\b|ceiling|"diet"|"limits"|"owner"/i);
    expect(filed).not.toContain(dee.userId);
    expect(stage.logged()).not.toMatch(/vegetarian|ceiling|\b77700\b|777 EUR/);
    expect(dee.seen().some(({ text }) => text.includes("777"))).toBe(false);

    const keys = await stage.redis.keys("*");
    const stored = await Promise.all(keys.map((key) => textAt(stage.redis, key)));
    const holders = keys.filter((_, at) => /\b77700\b|777 EUR|"diet":\["vegetarian"\]/.test(stored[at]));
    expect(holders).toEqual([expect.stringContaining("private-limits")]);
  });
});
