import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { EVERYWHERE, openGroupsOn } from "./everywhere.ts";

describe.each(EVERYWHERE)("this or that on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openGroupsOn(platform);
  });
  afterAll(() => stage.close());

  async function friends() {
    const all = await stage.chat().gather("Ana", "Bo", "Cy");
    await all[0].run("plan", "4 days in Paris from 12 April");
    return all;
  }

  it("goes to a vote, which the organiser closes and the plan follows", async () => {
    const [ana, bo, cy] = await friends();
    expect(await bo.tell("Louvre or Orsay?")).toContain("Side by side");
    expect(await cy.tap(/Put it to a vote/)).toMatch(/Louvre Museum: 0 votes\sMusée d'Orsay: 0 votes/);
    await bo.tap("Louvre Museum");
    await cy.tap("Musée d'Orsay");
    expect(await ana.tap("Close the vote")).toContain("Nothing is ahead");
    expect(await bo.tap("Musée d'Orsay")).toMatch(/Louvre Museum: 0 votes\sMusée d'Orsay: Cy.*Bo/);
    expect(await bo.tap("Close the vote")).toContain("Only the organiser");
    const closed = await ana.tap("Close the vote");
    expect(closed).toContain("Musée d'Orsay wins, with 2 votes");
    expect(closed).toMatch(/Dropped: .*Louvre/);
    expect(await cy.tap(/Put it to a vote/)).toContain("That vote is over");
  });

  it("leaves the plan alone when it wins as it stands, and the organiser's vote breaks a tie", async () => {
    const [ana, bo] = await friends();
    await ana.tell("不去奥赛了");
    await bo.tell("卢浮宫还是奥赛？");
    await bo.tap(/发起投票/);
    await bo.tap(/奥赛/);
    await ana.tap("卢浮宫");
    expect(await ana.tap("结束投票")).toMatch(/卢浮宫胜出，得1票。\s平票[^。]*。$/);
  });
});
