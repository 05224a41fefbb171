import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { noticeLines } from "../../src/render/cards/notices.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { Request } from "../../src/trip/request.ts";
import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import { placesForTaste } from "../../src/world/tastes.ts";
import { planned } from "../cards/planned.ts";
import { TODAY } from "./support.ts";

const atlas = loadAtlas(parseConfig({ CARAVAN_DATA_DIR: "/nonexistent" }));
const gazetteer = createGazetteer(atlas.cities, atlas.entryOf);
const reading = (text: string) => read(text, { today: TODAY, gazetteer });

/** The best place for each taste of a request to one city. */
function bestFor(text: string) {
  const { destinations = [], tastes = [], unread } = reading(text);
  expect([destinations.length, unread]).toEqual([1, undefined]);
  const entry = atlas.find(destinations[0]);
  const { places } = entry.read();
  return tastes.map((taste) => {
    const [best] = placesForTaste(taste, places, [entry.city]);
    return places.find(({ id }) => id === best)?.name;
  });
}

test.each([
  ["one of the city's dishes", "Bangkok 4 days, we love mango sticky rice", "Or Tor Kor Market"],
  ["a dish in Chinese", "曼谷玩4天，两个人，芒果糯米饭", "Or Tor Kor Market"],
  ["a dish named after a sight", "杭州玩4天，两个人，西湖醋鱼", "Lou Wai Lou"],
  ["a dish named after a city", "Osaka 4 days, Kobe beef", "Matsusakagyu Yakiniku M"],
  ["a speciality that ends in a wider taste", "Hanoi 4 days, egg coffee", "Egg Coffee at Café Giang"],
  ["a speciality that holds the city's name", "Singapore 4 days, a Singapore Sling", "Raffles Hotel Long Bar"],
  ["a tag that begins a sight's name", "Tokyo 4 days, kabuki", "Kabuki-za"],
  ["a tag before an interest", "Istanbul 4 days, Ottoman palaces", "Topkapı Palace"],
  ["a region that is a day trip", "Edinburgh 4 days, we want the Highlands", "Glencoe"],
  ["a work of art", "Paris 4 days, we love the Mona Lisa", "Louvre Museum"],
  ["a kind with a qualifier", "开罗玩4天，两个人，老市场", "Khan el-Khalili"],
  ["a thing with its country", "Bangkok 4 days, we love Thai silk", "Jim Thompson House"],
  ["a taste with a word that adds nothing", "Kyoto 4 days, we want kimono rental", "Kimono hire in Higashiyama"],
  ["a family of cuisines", "San Francisco 4 days, Asian food", "Yank Sing"],
  ["a kind of bar", "Paris 4 days, wine bars", "L'Avant Comptoir"],
  ["a kind of market", "Tokyo 4 days, the fish market", "Tsukiji Outer Market"],
  ["a subject with a museum of its own", "London 4 days with a science-mad child", "Science Museum"],
  ["what a child is mad about", "Rome 4 days, my son is gladiator-mad", "Colosseum and Roman Forum"],
  ["a tag that is in another sight's name", "Los Angeles 4 days, Disney", "Disneyland Park"],
  ["a fandom", "Tokyo 4 days, we love Nintendo", "Nintendo Tokyo"],
  ["a local pastime", "成都4天，想摆龙门阵", "People's Park"],
  ["a festival that sounds like weather", "Sapporo 4 days, the snow festival", "Snow Festival"],
])("%s is met: %s", (_, text, name) => expect(bestFor(text)).toEqual([expect.stringContaining(name)]));

test.each(["Dublin 4 days, Irish dancing", "Beijing 4 days, a kung fu show", "Chongqing 4 days, a drone show"])(
  "what only sounds like it does not meet %s",
  (text) => expect(bestFor(text)).toEqual([undefined]),
);

test.each(["London 4 days, Sunday roast", "New York 4 days, the 9/11 memorial", "曼谷4天，想逛周末市场"])(
  "there is no date in %s",
  (text) => expect(reading(text).startDate).toBeUndefined(),
);

test.each([
  "Hanoi 4 days, no egg coffee",
  "Paris 4 days, hotel with night views",
  "上海3天，酒店要能看夜景",
  "Rome 4 days, we want the cheapest option",
])("there is no taste in %s", (text) => expect(reading(text).tastes).toBeUndefined());

test("a kind of shop that the city lacks still counts as shopping", () =>
  expect(reading("Milan 4 days, outlet shopping").interests).toEqual(["shopping"]));

describe("a wish with its own hour", () => {
  async function visitFor(text: string, name: string) {
    const trip = await planned(Request.parse(reading(text)));
    expect(noticeLines(trip, "en").join("\n")).not.toContain("❓");
    return itemsOf(trip.plan.days, "visit").find(({ place }) => place.name.includes(name));
  }

  test("night views are seen after dark", async () => {
    const { start } = await visitFor("Chongqing 3 days from 12 April 2027, night views", "Hongya Cave");
    expect(start.slice(11, 16) >= "19:00").toBe(true);
  });

  test("the flag is raised at sunrise", async () => {
    const { start, end } = await visitFor("2027年4月13日去北京3天，想看升旗", "Flag-raising");
    expect([start.slice(11, 16) <= "05:40", end.slice(11, 16) >= "05:45"]).toEqual([true, true]);
  });
});
