import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openStage, PLATFORMS } from "../support/stage.ts";

/** What is said, and what the answer must show. Caravan restarts before the fourth turn from the end. */
const CONVERSATIONS = {
  English: [
    ["3 days in Kyoto from 12 April, I'm vegetarian", /12–14 Apr/],
    ["when does Kinkaku-ji close?", /open 09:00–17:00/],
    ["how do we get there?", /→ Kinkaku-ji/],
    ["swap it for the aquarium", /Added: .*Kyoto Aquarium[\s\S]*Dropped: .*Kinkaku-ji/],
    ["what does day 2 cost?", /for the day/],
    ["start at 11 on day 3, and my mum is coming too", /would have to go/],
    ["go ahead", /1 adult → 2 adults/],
    ["what's on day 3?", /\n11:\d\d/],
    ["one more day", /→ 12–15 Apr/],
    ["undo", /Undone[\s\S]*→ 12–14 Apr/],
    ["why not Kinkaku-ji?", /You asked to leave it/],
    ["where do we sleep?", /2 nights/],
    ["plan 2 days in Paris from 5 May", /💭.*vegetarian/],
  ],
  Chinese: [
    ["4月13日去北京玩3天，我吃素", /4月13日–15日/],
    ["故宫几点关门？", /08:30–17:00/],
    ["怎么去？", /→ 故宫博物院/],
    ["把它换成首都博物馆", /新增：.*首都博物馆[\s\S]*去掉：.*故宫博物院/],
    ["第二天要花多少钱", /当天花费/],
    ["第二天11点出门，我妈也去", /1位成人 → 2位成人/],
    ["第二天有什么安排", /\n11:\d\d/],
    ["多玩一天", /→ 2027年4月13日–16日/],
    ["撤销", /已撤销[\s\S]*→ 2027年4月13日–15日/],
    ["为什么不去故宫", /你说过不去/],
    ["我们住哪", /2晚/],
    ["5月5日去上海玩2天", /💭.*素食/],
  ],
};

describe.each(PLATFORMS)("a whole conversation on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openStage(platform);
  });
  afterAll(() => stage.close());

  it.each(Object.entries(CONVERSATIONS))("plan, ask, change, undo and remember in %s", async (language, turns) => {
    const traveller = stage.dm(language);
    for (const [at, [said, answer]] of turns.entries()) {
      if (at === turns.length - 4) await stage.restart();
      const since = stage.fake.board.order();
      const answers = () => traveller.messages().flatMap(({ order, text }) => (order > since ? text : []));
      await traveller.say(said);
      await expect.poll(() => answers().join("\n"), { message: said, timeout: 20_000 }).toMatch(answer);
    }
  });
});
