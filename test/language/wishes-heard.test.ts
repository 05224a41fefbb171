import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { checkedLine, noticeLines } from "../../src/render/cards/notices.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { Request } from "../../src/trip/request.ts";
import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import { planned } from "../cards/planned.ts";
import { TODAY } from "./support.ts";

const atlas = loadAtlas(parseConfig({ CARAVAN_DATA_DIR: "/nonexistent" }));
const gazetteer = createGazetteer(atlas.cities, atlas.entryOf);
const reading = (text: string) => read(text, { today: TODAY, gazetteer });

test.each([
  ["New York 5 days, my dream is a helicopter ride", "helicopter ride"],
  ["Singapore 3 days, the kids want the zoo, I want chilli crab and a quiet evening", "chilli crab"],
  ["Hanoi 5 days, we love food and want a night on a boat", "night on a boat"],
  ["Osaka 4 days, my son is Nintendo mad", "Nintendo"],
  ["Rio 5 days, we'd like to see the beaches, and we could sip caipirinhas by the sea", "caipirinhas"],
  ["Berlin 3 days, beer gardens and clubs", "beer gardens"],
  ["Barcelona 3 days, we'd like a paella class", "paella class"],
  ["Barcelona 4 days, human towers if there are any, and Picasso", "human towers"],
  ["Istanbul 3 days, we hope to see the bazaars and squeeze in a marbling workshop", "marbling workshop"],
  ["洛阳2天，冲着牡丹去的", "牡丹"],
  ["广州3天，烧鹅、糖水、牛杂一个都不能少", "牛杂"],
  ["巴黎5天，想去卢浮宫，给朋友带点伴手礼", "伴手礼"],
])("a wish that no rule names is kept: %s", (text, taste) => expect(reading(text).tastes).toContain(taste));

test.each([
  "Cairo 3 days, father and adult son",
  "Berlin 3 days with my brother Klaus, we want museums",
  "Vienna 3 days, I'm an architect and love museums",
  "Barcelona 4 days, we want a fun trip with a good vibe",
  "西安3天，刚毕业，想留下美好回忆",
  "巴黎5天，留半天买东西",
  "成都3天，看熊猫，然后找个公园",
])("nothing is made a taste in %s", (text) => {
  const { tastes, unread } = reading(text);
  expect([tastes, unread]).toEqual([undefined, undefined]);
});

test.each([
  ["青岛3天，崂山就不爬了", "崂山"],
  ["三亚4天，天涯海角没啥意思", "天涯海角"],
  ["长沙2天，岳麓山懒得爬", "岳麓山"],
  ["Istanbul 3 days, I'd rather not do the Grand Bazaar", "Grand Bazaar"],
])("one place is refused in %s", (text, name) => {
  const { exclude, tastes } = reading(text);
  expect([exclude, tastes]).toEqual([[{ kind: "sight", name }], undefined]);
});

test.each([
  ["杭州3天，西湖醋鱼就免了", "exclude"],
  ["南京3天，大屠杀纪念馆太沉重就不去了", "avoid"],
  ["Cairo 3 days, we'd prefer to avoid papyrus shops", "avoid"],
])("a refusal reaches no further than its words: %s", (text, field) => expect(reading(text)).not.toHaveProperty(field));

test.each([
  ["去意大利10天，罗马进威尼斯出，中间去佛罗伦萨", ["Florence", "Rome", "Venice"]],
  ["Seville 3 days, ceramics in Triana", ["Seville"]],
  ["Florence 3 days, and half a day in Pisa", ["Florence"]],
])("the cities of %s", (text, cities) => expect(reading(text).destinations?.toSorted()).toEqual(cities));

test("a day in a nearby town is a must-see, and no stop on the route", () => {
  expect(reading("Kyoto and Osaka, 6 days, autumn leaves and a day in Nara")).toMatchObject({
    destinations: ["Kyoto", "Osaka"],
    days: 6,
    include: [{ kind: "sight", name: "Nara" }],
  });
});

describe("in the plan", () => {
  async function tripFor(text: string) {
    const trip = await planned(Request.parse(reading(text)));
    const stops = itemsOf(trip.plan.days, "visit", "meal").flatMap(({ place }) => place ?? []);
    const tagged = (tag: string) => stops.filter(({ tags }) => tags.includes(tag));
    return { trip, tagged, notices: noticeLines(trip, "en").join("\n") };
  }

  test("a wish that no place suits is said back, and the card does not tick it", async () => {
    const { trip, notices } = await tripFor("Hanoi 4 days from 8 March 2027, we want a night on a boat");
    expect(notices).toContain("no place here for “night on a boat”");
    expect(checkedLine(trip, "en")).not.toContain("your wishes");
  });

  test("a museum that is not known is not met by another", async () => {
    const { trip } = await tripFor("伦敦2天，想看狄更斯博物馆");
    expect(trip.unmatched).toEqual(["狄更斯博物馆"]);
  });

  test("one great dinner is one dear restaurant", async () => {
    const { trip, tagged } = await tripFor("Paris 3 days from 14 May 2027, happy to splurge on one great dinner");
    expect(tagged("luxury").filter(({ kind }) => kind === "food")).toHaveLength(1);
    expect(trip.plan.request.budgetLevel).not.toBe("luxury");
  });

  test("a classical concert is no opera", async () => {
    const { tagged } = await tripFor("Vienna 3 days from 3 December 2027, a classical concert");
    expect(tagged("concerts")).toHaveLength(1);
  });

  test("what a day is set aside for is a must-see", async () => {
    const { tagged } = await tripFor("带5岁的儿子2027年4月12日到北京玩5天，想看故宫，还要去一天环球影城，别太累");
    expect(tagged("theme-park").map(({ name }) => name)).toEqual(["Universal Studios Beijing"]);
  });

  test("a hammam is one hammam", async () => {
    const { tagged } = await tripFor("Istanbul 5 days from 20 September 2027, a hammam");
    expect(tagged("hammam")).toHaveLength(1);
  });

  test("a fear of heights leaves out the high places that were not asked for", async () => {
    const { tagged } = await tripFor("2027年10月19日去张家界3天，想去天门山，我恐高");
    expect(tagged("heights").map(({ name }) => name)).toEqual(["Tianmen Cave and Skywalk"]);
  });
});
