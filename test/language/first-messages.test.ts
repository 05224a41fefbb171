import { describe, expect, it } from "vitest";
import { settle } from "../../agents/planning/settle.ts";
import { modesBetween } from "../../src/trip/request.ts";
import { fieldsOf, gazetteer, reading, TODAY } from "./support.ts";

const reads = (text: string, expected: object) => expect(fieldsOf(text, expected)).toEqual(expected);
const sights = (...names: string[]) => names.map((name) => ({ kind: "sight", name }));

describe("a first message in a traveller's own words", () => {
  it.each([
    ["denver 3 days, pottery", { tastes: ["pottery"], unread: undefined }],
    ["rome 3 days, pottery and old churches", { tastes: ["pottery"] }],
    ["景德镇三天，陶艺", { tastes: ["陶艺"] }],
    ["Lima 4 days, want Huaca Pucllana", { tastes: ["Huaca Pucllana"], unread: undefined }],
    ["Rio 4 days, hiking and samba at night", { tastes: ["samba"] }],
    ["Chicago 2 days, we hate the cold", { minds: ["cold"], tastes: undefined, unread: undefined }],
    ["Chicago 2 days, we don't mind the cold", { minds: undefined }],
    ["上海3天，怕热", { minds: ["heat"] }],
    ["Quito 4 days, worried about altitude", { minds: ["altitude"] }],
    ["Oslo 3 days, medium budget", { budgetLevel: "mid", unread: undefined }],
    ["York 2 days, my son is obsessed with trains", { tastes: ["trains"], intercity: undefined }],
    ["Munich 10-12 Dec, Christmas markets", { tastes: ["Christmas markets"], include: undefined }],
    ["Buenos Aires 4 days, tango, steak", { tastes: ["tango"], unread: undefined }],
    ["Rotorua 2 days, couple in our 60s, Maori culture and hot springs", { tastes: ["Maori culture"] }],
    ["Venice 2 days, a gondola, BMW and a castle", { tastes: ["gondola", "BMW", "castle"] }],
    ["Athens 3 days, Greek myths and good seafood", { tastes: ["Greek myths"] }],
    ["大阪4天，环球影城和海游馆，他喜欢宝可梦", { tastes: ["宝可梦", "环球影城", "海游馆"] }],
    ["Cork 13-14 March, two of us, pubs with live music", { intents: ["plan"], tastes: ["live music"] }],
    ["Seville 3 days, tapas and flamenco please", { tastes: ["flamenco"] }],
    ["Buenos Aires 3 days, steak and tango", { tastes: ["tango"], unread: undefined }],
    ["Paris 3 days, we've done the Louvre", { inCompany: true, adults: undefined }],
    ["Rome 3 days, my wife is vegan", { inCompany: true, adults: undefined }],
    ["Rome 3 days, we are 5", { inCompany: undefined, adults: 5 }],
    ["Seoul 4 days, dad and 12 yo son", { adults: 1, children: 1, tastes: undefined }],
    ["一家四口带两个孩子去上海4天", { adults: 2, children: 2 }],
    ["Reykjavik 4 days, without a car", { local: ["transit", "taxi", "walk"], unread: undefined }],
    ["香港3天，想爬山和吃早茶", { include: [{ kind: "food", tag: "早茶" }] }],
    ["Bangkok 3 days, street food, only one or two temples", { interests: ["food"] }],
    ["New York 3 days, one great museum", { interests: undefined }],
    ["清迈4天，预算不高", { budgetLevel: "budget" }],
    ["Florence 3 days, two retired teachers", { adults: 2 }],
    ["Rome 3 days with a toddler", { youngest: "toddler", childAges: undefined }],
    ["Rome 3 days with two teenagers", { youngest: "teenager" }],
    ["Japan for 2 weeks, flying into Osaka", { region: "Japan", fixedOrder: true, intercity: undefined }],
    ["3 days, flying into Tokyo, Japan", { destinations: ["Tokyo"] }],
    ["Tokyo April 2-5 with kids aged 3 and 6, they love trains", { intents: ["plan"] }],
    ["Been to Rome twice, skip the Vatican. 3 days from 10 May", { destinations: ["Rome"] }],
    ["Delhi 3 days, my parents in their 70s and me", { adults: 3 }],
    ["哈瓦那3天", { destinations: ["Havana"], days: 3 }],
    ["杭州周末两天，3月27日到28日", { startDate: "2027-03-27", days: 2 }],
  ])("reads %s", reads);

  it("counts “the second” as a day of the trip after “the first day”", () => {
    const { pins } = reading("Singapore 18-19 August, landing at 11am the first day and flying out 9pm on the second");
    expect(pins.map(({ type, date }) => [type, date])).toEqual([
      ["arrival", undefined],
      ["departure", undefined],
    ]);
  });
});

describe("stairs and foods", () => {
  it.each([
    ["rome 4 days, my dad can't go up many stairs", { fewStairs: true, wheelchair: undefined, unread: undefined }],
    ["lisbon 3 days with a pushchair, not too many hills", { fewStairs: true, unread: undefined }],
    ["porto 3 days, I have bad knees", { fewStairs: true, lessWalking: true }],
    ["porto 3 days, we don't mind stairs", { fewStairs: undefined }],
    ["重庆3天，我妈爬不了楼梯，海鲜过敏，不吃辣", { fewStairs: true, avoidFoods: ["海鲜", "辣"], unread: undefined }],
    [
      "hanoi 3 days, no spicy food, we don't eat pork or beef",
      { avoidFoods: ["spicy food", "pork", "beef"], interests: undefined },
    ],
    ["hanoi 3 days, allergic to peanuts and lupin", { avoidFoods: ["peanuts"], unread: ["lupin"] }],
    ["rome 3 days, no dairy or gluten", { avoidFoods: ["dairy"], diet: ["gluten-free"] }],
    ["rome 3 days, no nut allergies, we love seafood", { avoidFoods: undefined }],
  ])("%s", reads);
});

describe("a mode for one leg", () => {
  it.each([
    ["14 days in Tokyo, Kyoto and Osaka, flying from San Francisco", "San Francisco>Tokyo flight, Tokyo>Kyoto any"],
    ["上海出发，北京西安玩7天，北京到西安坐高铁", "Shanghai>Beijing any, Beijing>Xi'an train"],
    ["4 days in Paris from London, fly there and train back", "London>Paris flight, Paris>London train"],
    ["上海去北京玩4天，高铁去飞机回", "Shanghai>Beijing train, Beijing>Shanghai flight"],
    ["上海去北京玩4天，坐火车去", "Shanghai>Beijing train, Beijing>Shanghai train"],
    [
      "8 days from London: fly to Rome, then train to Florence",
      "London>Rome flight, Rome>Florence train, Florence>London any",
    ],
    ["Paris, Brussels and Amsterdam by train, 8 days", "Paris>Brussels train, Brussels>Amsterdam train"],
  ])("%s", (text, legs) => {
    const modes = legs.replace(
      /([^,>]+)>([^,]+) \w+/g,
      (_, from, to) => `${from}>${to} ${modesBetween(reading(text), from.trim(), to) ?? "any"}`,
    );
    expect(modes).toBe(legs);
  });
});

describe("what a budget covers", () => {
  it.each([
    ["rome 4 days budget £1500 not counting flights", { budgetLeavesOut: ["intercity"], intercity: undefined }],
    ["东京5天预算8000不含机票和酒店", { budgetLeavesOut: ["intercity", "stays"], stay: undefined }],
    ["rome 4 days, £1500 including flights", { budgetLeavesOut: undefined, spendingCaps: undefined }],
    ["rome 4 days, €2000, max €300 on food, hotels €600 in total", { spendingCaps: { meals: 300, stays: 600 } }],
    ["rome 4 days, €40 a day for food", { spendingCaps: { meals: 160 }, budget: undefined }],
    [
      "rome 5 days on a budget of 5000 pounds",
      { budget: { amount: 5000, currency: "GBP", per: "trip" }, budgetLevel: undefined },
    ],
    ["rome 4 days, daily budget for the group is €300", { budget: { amount: 300, currency: "EUR", per: "day" } }],
    ["rome 4 days, 500 quid a pop", { budget: { amount: 500, currency: "GBP", per: "person" } }],
  ])("%s", reads);
});

describe("names and tastes", () => {
  it.each([
    ["第二次去台北了，101、故宫、九份都去过，玩3天", { destinations: ["Taipei"], seenBefore: ["101", "故宫", "九份"] }],
    [
      "paris 4 days, we've already seen the Louvre and Versailles so something new",
      { seenBefore: ["Louvre", "Versailles"] },
    ],
    ["paris 4 days, I have never seen the Louvre", { seenBefore: undefined }],
    ["been to Rome already, florence 3 days", { destinations: ["Florence"], seenBefore: undefined }],
    ["porto 4 days, love wine and surfing, no golf", { tastes: ["wine", "surfing"], unread: ["no golf"] }],
    ["london 3 days, big Harry Potter fans", { tastes: ["Harry Potter"], pace: undefined }],
    ["Tokyo, Mt. Fuji and Kyoto in 8 days", { destinations: ["Tokyo", "Kyoto"], include: sights("Mt. Fuji") }],
    ["San Francisco 5 days and Big Sur", { destinations: ["San Francisco"], tastes: ["Big Sur"] }],
    ["tickets for Hamilton", { intents: ["concert"], artist: "Hamilton", choices: undefined }],
    [
      "Istanbul 3 days, must see the Archaeological Museums",
      { include: sights("Archaeological Museums"), interests: undefined },
    ],
    ["weather in Georgia", { asks: "destination", choices: ["Tbilisi", "Atlanta"], region: undefined }],
    ["格鲁吉亚玩7天", { region: "Georgia" }],
    ["地方你定，玩3天", { destinations: undefined }],
  ])("%s", reads);
});

describe("who and when", () => {
  it.each([
    ["couple from London, 4 days in Rome", { adults: 2, origin: "London" }],
    ["两大一小加一位老人，北京4天", { adults: 3, children: 1, elderly: true }],
    ["family of five, 2 of them kids, rome 4 days", { adults: 3, children: 2 }],
    ["查一下下周六北京到上海的高铁", { startDate: "2027-01-09" }],
    ["400 days in Rome", { days: 400 }],
    [
      "春节带爸妈去北京，2月6号到10号，从上海坐高铁，想看故宫、长城",
      { intents: ["plan"], intercity: ["train"], include: sights("故宫", "长城") },
    ],
    ["flights to Lisbon on 12 May, back 16 May", { intents: ["flight"], returnDate: "2027-05-16" }],
  ])("%s", reads);

  it.each([
    ["a weekend in Rome", "2027-01-16", "2027-01-17"],
    ["a weekend in Rome in May", "2027-05-01", "2027-05-02"],
    ["a long weekend in Rome", "2027-01-22", "2027-01-24"],
  ])("assumes a Saturday and a Sunday for %s", (text, startDate, endDate) => {
    const { request, assumed } = settle(reading(text), { cities: [gazetteer.find("Rome")], today: TODAY });
    expect(request).toMatchObject({ startDate, endDate });
    expect(assumed).toContain("startDate");
  });
});

describe("asides and relatives", () => {
  it.each([
    ["me and the missus are off to Seville for 4 nights", { adults: 2 }],
    ["lisbon 3 days, 400 each not including flights", { adults: undefined, budget: { amount: 400, per: "person" } }],
    [
      "florence 4 days, budget 1200 euros, oh and that's per person",
      { budget: { amount: 1200, currency: "EUR", per: "person" } },
    ],
    [
      "rome 4 days, flights and hotel 2000 euros total",
      { budget: { amount: 2000, currency: "EUR", per: "trip" }, spendingCaps: undefined },
    ],
    ["first time in Japan! Tokyo and Kyoto, 10 days", { fixedOrder: undefined }],
    [
      "my daughter is studying in Edinburgh, we'll visit for 3 days",
      { origin: undefined, destinations: ["Edinburgh"] },
    ],
    ["my sister lives in Leeds, 3 days in Rome", { origin: undefined, destinations: ["Rome"] }],
    ["我老家是成都的，想去西安玩3天", { destinations: ["Xi'an"] }],
    [
      "we land in Tokyo on March 28 and fly home from Osaka on April 8",
      { origin: undefined, destinations: ["Tokyo", "Osaka"] },
    ],
    ["Paris and Nice 7 days, fly from Paris to Nice", { origin: undefined, destinations: ["Paris", "Nice"] }],
    ["we've done Rome, Paris and Barcelona, somewhere new for 4 days", { destinations: undefined }],
    ["北京去过好几次了，故宫、长城都去过了，这次玩3天", { destinations: ["Beijing"], seenBefore: ["故宫", "长城"] }],
    ["南京玩两天，上次去了中山陵和夫子庙", { seenBefore: ["中山陵", "夫子庙"], include: undefined }],
    ["paris 4 days, already been to Versailles", { seenBefore: ["Versailles"] }],
    ["paris 3 days, I've done my research, Louvre is a must", { seenBefore: undefined, include: sights("Louvre") }],
    ["my wife hates flying so Paris by train from London, 3 days", { intercity: ["train"] }],
    ["深圳出发去东京大阪10天，飞过去，中间坐新干线", { intercity: undefined }],
    ["prague 3 days, my friend says it's cheap", { budgetLevel: undefined }],
    ["athens 3 days, we'll leave the stroller at home", { fewStairs: undefined }],
    ["florence 3 days, my mother in law is joining us (me and my wife)", { adults: 3 }],
    ["oslo 3 days, my son is 25 and my daughter is 22, plus me and my husband", { adults: 4, children: undefined }],
    ["toronto 3 days with a couple friends", { adults: undefined }],
    ["my wife's from Porto, we want 3 days in Lisbon", { origin: undefined, destinations: ["Lisbon"] }],
    ["我在深圳，男朋友在武汉，约在长沙见面，玩两天", { origin: "Shenzhen", destinations: ["Changsha"] }],
    ["my parents are visiting from India, San Francisco for 4 days, I live in Seattle", { origin: "Seattle" }],
    ["Brussels, 2 days, Eurostar there, flying back to London", { origin: "London", destinations: ["Brussels"] }],
    ["5 of us to Dublin for the weekend, flights already paid for", { intents: ["plan"] }],
    ["I'm turning 40 in March so want to do Tokyo in April for 9 days", { month: 4 }],
    ["杭州去过雷峰塔了，这次想去灵隐寺，2天", { destinations: ["Hangzhou"], seenBefore: ["雷峰塔"] }],
    ["my wife, her sister and I, Hanoi 6 days", { adults: 3 }],
    ["孩子放寒假了，想去哈尔滨5天", { children: undefined }],
    ["青岛3天，我们两口子带个孩子", { adults: 2, children: 1 }],
    ["我闺蜜在上海上班，我想周末去找她玩，我在合肥", { origin: "Hefei", destinations: ["Shanghai"] }],
    ["元旦刚过，想去北京，下周三走，待四天", { startDate: "2027-01-06" }],
    ["十一去南京，30号晚上到，3号走", { startDate: "2027-09-30", endDate: "2027-10-03" }],
  ])("%s", reads);
});
