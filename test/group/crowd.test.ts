import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openStage, PLATFORMS } from "../support/stage.ts";

describe.each(PLATFORMS)("fifty members on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openStage(platform, { settings: { CARAVAN_USER_LIMIT: "60", CARAVAN_CHAT_LIMIT: "300" } });
  });
  afterAll(() => stage.close());

  it("lose no vote by pressing at once, and the card's edits pass no rate limit", async () => {
    const group = stage.group();
    const everyone = Array.from({ length: 50 }, (_, at) => group.as(`Friend${at}`));
    stage.fake.rateLimits = true;
    await everyone[0].command("suggest", "Rome or Lisbon");
    const on = await group.waitFor("Our trip", { button: "Lisbon" });
    const before = group.seen().length;

    await Promise.all(everyone.map((one, at) => one.press(at < 31 ? "Rome" : "Lisbon", { on })));
    await group.waitFor(/Rome · 31 votes[\s\S]*Lisbon · 19 votes/, { ever: true });
    await Promise.all(everyone.slice(0, 10).map((one) => one.press("Lisbon", { on })));
    await group.waitFor(/Rome · 21 votes[\s\S]*Lisbon · 29 votes/, { ever: true });

    expect(stage.fake.limited).toEqual([]);
    expect(group.seen().length - before).toBeLessThan(20);
    expect(group.messages().filter(({ text }) => text.includes("Our trip"))).toHaveLength(1);
    const late = group.as("Late");
    await late.press("I'm in", { on });
    await late.waitFor("up to 50 people");
  });
});
