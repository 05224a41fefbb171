import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openStage } from "../support/stage.ts";

const WEBHOOK = { TELEGRAM_WEBHOOK: "1", PUBLIC_URL: "https://caravan.example" };

describe.each([
  ["Discord", "discord", {}],
  ["Telegram by polling", "telegram", {}],
  ["Telegram by webhook", "telegram", WEBHOOK],
])("the whole product on %s", (_, platform, settings) => {
  let stage;
  beforeAll(async () => {
    stage = await openStage(platform, { settings, rateLimits: true });
  });
  afterAll(() => stage?.close());

  it("answers /help", async () => {
    const ana = stage.dm("Ana");
    await ana.command("help");
    expect((await ana.waitFor("/plan")).text).toContain("/trips");
  });

  it("plans from a command in a group, and keeps the trip through a restart", async () => {
    const group = stage.group();
    await group.as("Bo").command("plan", "3 days in Kyoto from 12 April, 2 adults");
    const progress = await group.waitFor("Planning Kyoto");
    const card = await group.waitFor("Kyoto", { button: "Day 3" });
    expect(progress.order).toBeLessThan(card.order);
    expect(card.text).toMatch(/12–14 Apr.*2 adults.*Checked/s);
    await group.waitFor(({ image }) => Boolean(image));
    expect(group.messages().map(({ id }) => id)).not.toContain(progress.id);

    await stage.restart();
    await group.as("Bo").press("Day 2");
    expect((await group.as("Bo").waitFor(/\d\d:\d\d/)).text).toContain("13 Apr");
  });

  it("plans from a Chinese message in a DM", async () => {
    const li = stage.dm("Li");
    await li.say("北京玩3天，两个人，预算5000");
    await li.waitFor("正在规划北京");
    expect((await li.waitFor("北京", { button: "第3天" })).text).toMatch(/2位成人.*5,000.*已核对/s);
  });

  it("has kept within the rate limits", () => {
    expect(stage.fake.limited).toEqual([]);
  });

  it.runIf(platform === "discord")("offers /plan with its request, and suggests cities", async () => {
    const { options } = stage.fake.commands().find(({ name }) => name === "plan");
    expect(options[0].name).toBe("request");
    const { room, person } = stage.dm("Ana");
    const city = options.find(({ autocomplete }) => autocomplete).name;
    expect((await stage.fake.suggest(room.chat, person, "plan", city, "kyo"))[0].name).toContain("Kyoto");
  });
});
