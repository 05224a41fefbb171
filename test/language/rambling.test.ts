import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { noticeLines } from "../../src/render/cards/notices.ts";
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

/** An expected `undefined` asserts absence. */
function reads(text: string, expected: object) {
  const all = reading(text);
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, all[key]]))).toEqual(expected);
}
const sight = (name: string) => ({ kind: "sight", name });

test.each([
  ["周末去上海两天，2027年6月5日周六到", { startDate: "2027-06-05", days: 2 }],
  ["Rome on the weekend, 5 June", { startDate: "2027-06-05", days: 2 }],
  ["next week Rome 3 days, arriving 6 Jan", { startDate: "2027-01-06" }],
  ["周六到上海玩两天，6月5号", { startDate: "2027-06-05" }],
  ["6月找个周末去上海", { startDate: undefined, month: 6, weekend: true, days: 2 }],
  ["Rome 3 days this summer", { month: 7 }],
  ["Sydney 3 days in summer", { month: 1 }],
  ["暑假去悉尼5天", { month: 7 }],
  [
    "下周五晚上到西安，周日下午走",
    {
      dayRules: [
        { day: 1, startAt: "19:00" },
        { day: 3, endBy: "12:00" },
      ],
    },
  ],
  [
    "Rome, arriving Friday evening, leaving Sunday morning",
    {
      dayRules: [
        { day: 1, startAt: "19:00" },
        { day: 3, mostSights: 0 },
      ],
    },
  ],
  ["Lisbon 3 days, we get in late Friday", { dayRules: [{ day: 1, startAt: "19:00" }] }],
  ["Lisbon 3 days, arriving late May", { dayRules: undefined }],
  ["Rome 3 days, leaving Friday evening", { dayRules: undefined }],
  ["去曼谷5天，晚上11点才落地", { pins: [expect.objectContaining({ type: "arrival", time: "23:00" })] }],
])("the days of %s", reads);

test.each([
  ["Krakow 3 days, Auschwitz is the main reason for going", { tastes: [expect.stringContaining("Auschwitz")] }],
  ["洛阳2天，白马寺是重点，少林寺有时间就去", { tastes: ["白马寺", "少林寺"] }],
  ["Paris 5 days, the Louvre is too crowded for us", { tastes: undefined, exclude: [sight("Louvre Museum")] }],
  ["京都4天，清水寺人太多就算了", { tastes: undefined, exclude: [sight("清水寺")] }],
  [
    "Vienna 4 days. Schönbrunn we did already",
    { tastes: undefined, seenBefore: expect.arrayContaining(["Schönbrunn Palace"]) },
  ],
  ["Naples 3 days, Capri no", { destinations: ["Naples"], exclude: expect.arrayContaining([sight("Monte Solaro")]) }],
  ["Seville 4 days, tapas, a day trip to Cordoba", { destinations: ["Seville"] }],
  ["成都5天，想去乐山看大佛", { destinations: ["Chengdu"] }],
  ["想去京都大阪，7天", { destinations: ["Kyoto", "Osaka"] }],
  ["Milan 3 days, maybe Lake Como", { destinations: ["Milan"], include: [sight("Lake Como")] }],
  [
    "Tokyo 6 days, been before (did Shibuya, Asakusa, Skytree)",
    { tastes: undefined, seenBefore: expect.arrayContaining(["Tokyo Skytree"]) },
  ],
  ["Mexico City 5 days, Roma Norte", { destinations: ["Mexico City"] }],
  ["London 3 days, kew gardens and covent garden", { tastes: undefined, interests: undefined }],
  ["My name is Victoria, London 3 days with my son Albert", { tastes: undefined }],
  [
    "London 3 days, hotel is by Hyde Park",
    { tastes: undefined, pins: undefined, include: [{ kind: "stay", name: "Hyde Park" }] },
  ],
  [
    "Rome 4 days. Don't bother with the Colosseum, Pantheon or Trevi Fountain",
    {
      tastes: undefined,
      include: undefined,
      exclude: expect.arrayContaining([sight("Pantheon"), sight("Trevi Fountain")]),
    },
  ],
  ["北京3天，除了长城哪都行", { exclude: expect.arrayContaining([sight("慕田峪长城"), sight("八达岭长城")]) }],
  [
    "Rome 4 days, second visit so no Colosseum or Vatican",
    { include: undefined, exclude: [sight("Colosseum"), sight("Vatican")] },
  ],
  ["北京3天，故宫没抢到票", { tastes: undefined, exclude: [sight("故宫博物院")] }],
  ["西安3天，兵马俑和华清宫上次都看了", { tastes: undefined, seenBefore: expect.arrayContaining(["华清宫"]) }],
  ["杭州3天，雷峰塔可去可不去", { exclude: undefined, include: undefined }],
  ["杭州三天，不吃西湖醋鱼", { exclude: undefined }],
])("a place in passing: %s", reads);

test.each([
  ["Bangkok 4 days, no tiger temples", { avoid: undefined, unread: ["no tiger temples"] }],
  ["Rome 3 days, nothing too touristy", { leanings: ["hidden-gems"] }],
  ["Istanbul 3 days, a ferry to the Asian side", { intercity: undefined }],
  ["Tokyo 5 days, he's mad about Pokemon and bullet trains", { intercity: undefined }],
  ["Florence 4 days, we're not early birds", { dayRules: [{ startAt: "10:30" }] }],
  ["西安4天，不看演出", { intents: ["plan"] }],
  ["Paris 4 days with a 5 year old and a baby", { children: 2 }],
  ["Osaka 4 days with my brother. We're both big gamers", { adults: 2 }],
  ["Edinburgh 3 days with my mum (78, walks with a stick)", { elderly: true, lessWalking: true }],
  ["带上初中的儿子去北京5天", { children: 1 }],
  ["东京5天，富士山天气好就去", { intents: ["plan"] }],
  ["哈尔滨5天，滑一次雪", { tastes: ["滑雪"], atMost: { 滑雪: 1 } }],
  ["Chicago 3 days, we'd like to catch a Cubs game too", { tastes: ["Cubs game"], unread: undefined }],
])("words that mislead: %s", reads);

describe("the plan", () => {
  async function planOf(text: string) {
    const trip = await planned(Request.parse(reading(text)));
    const stops = itemsOf(trip.plan.days, "visit", "meal").flatMap(({ place }) => place ?? []);
    return { trip, stops, notices: noticeLines(trip, "en").join("\n") };
  }

  test.each([
    ["London 3 days, we love royal stuff", "royal stuff"],
    ["Barcelona 3 days, we're active", "active"],
    ["Barcelona 3 days, a bit of Gaudi", "Gaudi"],
    ["上海3天，喜欢citywalk", "citywalk"],
    ["哈尔滨3天，想吃东北菜", "东北菜"],
    ["三亚3天，想吃海南菜", "海南菜"],
  ])("meets the taste of %s", async (text, taste) =>
    expect((await planOf(text)).notices).toContain(`❤️ For ${taste}: `),
  );

  test("has one hammam for whoever asks for one", async () => {
    const { stops } = await planOf("Istanbul 3 days in May, a hammam");
    expect(stops.filter(({ tags }) => tags.includes("hammam"))).toHaveLength(1);
  });

  test("drops a show of elephants, and neither other shows nor the sanctuary", async () => {
    const { trip } = await planOf("普吉岛5天，不看大象表演");
    expect(trip.plan.request.exclude).toEqual([sight("Phuket FantaSea")]);
    expect(trip.unmatched).toEqual([]);
  });

  test("says that it knows no place for a cuisine from elsewhere", async () =>
    expect((await planOf("三亚3天，想吃东北菜")).notices).toContain("I know of no place here for “东北菜”"));
});
