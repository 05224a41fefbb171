import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PLATFORMS } from "../support/stage.ts";
import { echoes, openTalk } from "./support.ts";

/** What is said, and what the answer must show. Caravan restarts after the eighth turn. */
const CONVERSATIONS = {
  English: [
    ["hello", /Kyoto/],
    ["2 days from 12 April, I'm vegetarian", /Which city/],
    ["Rome", /12–13 Apr/],
    ["day 2", /Day 2 · Tue 13 Apr/],
    ["weather on day 2?", /<weather Rome 2027-04-13/],
    ["make it 3 days", /What changed[\s\S]*→ 12–14 Apr/],
    ["actually we are 3", /1 adult → 3 adults/],
    ["undo", /Undone[\s\S]*3 adults → 1 adult/],
    ["my trip", /12–14 Apr 2027 · 1 adult/],
    ["undo", /Undone[\s\S]*→ 12–13 Apr/],
    ["1 day in Paris on 5 May", /💭.*vegetarian/],
    ["my trips", /Paris[\s\S]*Rome/],
  ],
  Chinese: [
    ["你好", /北京/],
    ["4月12日出发玩2天，我吃素", /哪个城市/],
    ["成都", /4月12日–13日/],
    ["第二天", /第2天 · 4月13日/],
    ["第二天天气怎么样", /<weather Chengdu 2027-04-13/],
    ["改成3天", /改动如下[\s\S]*→ 2027年4月12日–14日/],
    ["改成三个人", /1位成人 → 3位成人/],
    ["撤销", /已撤销[\s\S]*3位成人 → 1位成人/],
    ["我的行程", /4月12日–14日 · 1位成人/],
    ["撤销", /已撤销[\s\S]*→ 2027年4月12日–13日/],
    ["5月5日去上海玩1天", /💭.*素食/],
    ["所有行程", /上海[\s\S]*成都/],
  ],
};

describe.each(PLATFORMS)("a whole conversation on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openTalk(platform, (talk) => [echoes(talk)]);
  });
  afterAll(() => stage.close());

  it.each(Object.entries(CONVERSATIONS))("plans, asks, changes, undoes and remembers in %s", async (_, turns) => {
    const traveller = stage.traveller();
    for (const [at, [said, answer]] of turns.entries()) {
      if (at === 8) await stage.restart();
      expect(await traveller.tell(said), said).toMatch(answer);
    }
  });
});
