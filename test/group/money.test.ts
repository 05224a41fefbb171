import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { textAt } from "../support/redis.ts";
import { PLATFORMS } from "../support/stage.ts";
import { MINUTE_MS, openGroups } from "./support.ts";

describe.each(PLATFORMS)("money on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openGroups(platform);
  });
  afterAll(() => stage.close());

  it("freezes the rate, also through a correction", async () => {
    const [ana, bo] = await stage.chat().gather("Ana", "Bo");
    stage.world.perEuro = { JPY: 180 };
    await ana.run("paid", "9000 JPY dinner");
    expect(await bo.run("paid", "20 EUR to Ana")).toContain("Bo paid Ana back");
    stage.world.perEuro = { JPY: 150 };
    expect(await bo.run("paid", "#2 25")).toMatch(/€25 \(corrected\)\n= ¥4,500/);
    expect(await ana.run("balance")).toContain("Everyone is square");
    expect(await ana.run("balance", "EUR")).toContain("the balances stay in it");
    expect(await bo.tap("Close the accounts")).toContain("Only Ana");
    expect(await ana.tap("Close the accounts")).toContain("here is the record");
    expect(await ana.run("paid", "18,50 €")).toMatch(/#3 · €18.50\n.*€9.25 each/);
  });

  it("asks for an unclear currency, and notes nothing until it is told", async () => {
    const [ana, bo] = await stage.chat().gather("Ana", "Bo", "Cy");
    expect(await ana.run("paid", "¥1000 taxi")).toContain("1000 in which currency?");
    expect(await bo.run("balance")).toContain("No payments yet");
    await ana.tap("JPY");
    expect(await bo.run("balance")).toMatch(/Ana gets back ¥666\nBo owes ¥333\nCy owes ¥333/);
    expect(await bo.run("paid", "300 snacks")).toContain("#2 · ¥300 · snacks");
  });

  it("adds nothing for an edited message, an unknown name or a second press", async () => {
    const chat = stage.chat();
    const [ana, bo, cy] = await chat.gather("Ana", "Bo", "Cy");
    await ana.run("paid", "100 EUR dinner");
    await ana.say("/paid 120 EUR dinner", { edited: true });
    expect(await ana.run("paid", "30 EUR for Bo, Zed")).toContain("not sure who “Zed” is");
    expect(await ana.run("balance")).toContain("€100 spent in 1 payment");
    const on = chat.messages().at(-1);
    expect(await cy.tap("✓ Bo", { on })).toContain("Only those two");
    await bo.tap("✓ Bo", { on });
    await bo.tap("✓ Bo", { on });
    expect(await ana.run("balance")).toMatch(/Ana gets back €33.33\nCy owes €33.33/);
    await cy.run("paid", "33.33 EUR to Ana");
    expect(await cy.tap("✓ Cy", { on })).toMatch(/balances have changed[\s\S]*Everyone is square/);
  });

  it("lets only those concerned delete an entry, and brings it back", async () => {
    const [ana, bo, cy] = await stage.chat().gather("Ana", "Bo", "Cy");
    await bo.run("friend", "Dana");
    expect(await bo.run("paid", "40 EUR wine by Dana")).toContain("Dana paid for Ana, Bo, Cy, Dana · €10 each");
    expect(await cy.tap("Undo")).toContain("Only the payer");
    expect(await cy.run("paid", "#1 4 EUR")).toContain("Only the payer");
    await ana.tap("Undo");
    expect(await cy.run("balance")).toContain("Everyone is square");
    await bo.tap("Restore");
    stage.world.perEuro = { JPY: 1 };
    expect(await cy.run("balance", "JPY")).toMatch(/Dana gets back ¥[\d,]{5}/);
  });

  it("after /forget keeps a nameless share, and no limit or wish", async () => {
    const chat = stage.chat();
    const [ana, , xiomara] = await chat.gather("Ana", "Bo", "Xiomara");
    await xiomara.run("wish", "must see the Xanadu Dome");
    await xiomara.confide("987 EUR");
    await xiomara.run("paid", "90 EUR quinceañera");
    await ana.run("plan", "2 days in Rome");
    await xiomara.tell("make it a relaxed pace");
    const inPrivate = chat.inPrivate("Xiomara");
    await inPrivate.run("forget");
    await inPrivate.tap(/Erase/);
    await chat.waitFor("Ana (organiser), Bo\n");
    await chat.pass(MINUTE_MS);
    await chat.waitFor("3 adults → 2 adults", { ever: true });
    await chat.settled();

    expect(await ana.run("balance")).toContain("Former member 1 gets back €60");
    expect(stage.world.orders.at(-1)).not.toHaveProperty("limits");
    const keys = await stage.redis.keys("*");
    const stored = await Promise.all(keys.map((key) => textAt(stage.redis, key)));
    const traces = new RegExp(`Xiomara|Xanadu|\\b98700\\b|quincea|${xiomara.userId}"`);
    expect(keys.filter((_, at) => traces.test(stored[at]))).toEqual([]);
  });
});
