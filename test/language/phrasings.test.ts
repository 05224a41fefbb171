import { describe, expect, it } from "vitest";
import { fieldsOf } from "./support.ts";

const reads = (text: string, expected: object) => expect(fieldsOf(text, expected)).toEqual(expected);

describe("verdicts", () => {
  it.each([
    ["milan 2 days, shopping definitely not", { avoid: ["shopping"], interests: undefined }],
    ["milan 2 days, clubs are a hard no", { avoid: ["nightlife"] }],
    ["milan 2 days. museums? nope. food? yes", { avoid: ["museums"], interests: ["food"] }],
    ["milan 2 days, leave the churches out", { avoid: ["religious"] }],
    ["milan 2 days, we're museumed out", { avoid: ["museums"] }],
    ["milan 2 days, not bothered about museums", { avoid: ["museums"], exclude: undefined }],
    ["milan 2 days, we never get bored of art", { interests: ["art"], avoid: undefined }],
    ["苏州两天，不爬山不购物", { avoid: ["hiking", "shopping"] }],
    ["苏州两天，寺庙免了，想吃美食泡酒吧", { avoid: ["religious"], interests: ["food", "nightlife"] }],
  ])("%s", reads);
});

describe("needs and pace", () => {
  it.each([
    ["porto 3 days, neither of us eats meat", { diet: ["vegetarian"] }],
    ["porto 3 days, nobody is vegan", { diet: undefined }],
    ["porto 3 days, I used to be vegetarian", { diet: undefined }],
    ["porto 3 days, a wheelchair is no longer needed", { wheelchair: undefined }],
    ["porto 3 days, we don't want to walk too much", { lessWalking: true }],
    ["带爸妈去北京玩3天，老人腿脚不太好", { lessWalking: true }],
    ["porto 3 days, she can't walk so we use a wheelchair", { wheelchair: true }],
    ["porto 3 days, nothing too tiring", { pace: "relaxed" }],
    ["porto 3 days, squeeze in as much as we can", { pace: "packed" }],
    ["长沙两天，不怕累", { pace: "packed" }],
  ])("%s", reads);
});

describe("people and money", () => {
  it.each([
    ["single father with 2 kids, oslo 3 days", { adults: 1, children: 2 }],
    ["oslo 3 days with my wife and our three girls", { adults: 2, children: 3 }],
    ["family of 5, two of them kids, oslo", { adults: 3, children: 2 }],
    ["dad, mum and three kids, oslo 3 days", { adults: 2, children: 3 }],
    ["oslo 3 days, 5 adults, sorry, 6", { adults: 6 }],
    ["originally 6 of us, now 4 of us, oslo", { adults: 4 }],
    ["oslo 3 days, we each have €400", { budget: { amount: 400, currency: "EUR", per: "person" } }],
    ["oslo 3 days, one and a half thousand euros", { budget: { amount: 1500, currency: "EUR", per: "trip" } }],
    ["苏州两天，每天一共不超过600元", { budget: { amount: 600, currency: "CNY", per: "day" } }],
  ])("%s", reads);
});

describe("cities", () => {
  it.each([
    ["maybe do grenoble for 2 days", { destinations: ["Grenoble"] }],
    ["thinking about bath, 2 nights", { destinations: ["Bath"] }],
    ["we loved rome, next is 3 days in turin", { destinations: ["Turin"] }],
    ["finish in nice, start in lyon, 5 days", { destinations: ["Lyon", "Nice"] }],
    ["torn between oslo and riga", { asks: "destination", choices: ["Oslo", "Riga"] }],
    ["in lyon and hungry", { destinations: ["Lyon"], intents: ["food"] }],
    ["bands playing live in leeds", { destinations: ["Leeds"], origin: undefined }],
    [
      "Paris 4 days, staying at Shangri-La Paris",
      { destinations: ["Paris"], pins: [{ type: "hotel", name: "Shangri-La Paris", booked: true }] },
    ],
    ["北京3天，住香格里拉酒店", { destinations: ["Beijing"] }],
    ["厦门加泉州，五天", { destinations: ["Xiamen", "Quanzhou"] }],
    ["做个承都3天的攻略", { destinations: ["Chengdu"] }],
  ])("%s", reads);
});

describe("slips, dictation and other tongues", () => {
  it.each([
    ["riga 3 weks wiht my husbnad", { days: 21, adults: 2 }],
    ["riga from the twenty second of april to the twenty fifth", { startDate: "2027-04-22", days: 4 }],
    ["Sevilla, cuatro días en abril, somos 2", { days: 4, month: 4, adults: 2 }],
    ["Lille 2 nuits avec mon mari", { adults: 2, startDate: undefined }],
    ["聽日澳門會唔會落雨", { intents: ["weather"], startDate: "2027-01-03" }],
  ])("%s", reads);
});

describe("a subject asked about", () => {
  it.each([
    ["is seville scorching in july", { intents: ["weather"] }],
    ["any decent bakeries in lille?", { intents: ["food"] }],
    ["and the weather?", { intents: ["weather"] }],
    ["check if it will snow", { intents: ["weather"] }],
    ["highlights of riga?", { intents: ["attraction"] }],
    ["which shoes for bergen", { intents: ["packing"] }],
    ["苏州哪家面馆好", { intents: ["food"] }],
    ["riga 3 days, any bakeries?", { intents: ["plan"] }],
    ["we have to bring a child along", { intents: [] }],
    ["who scored for liverpool yesterday evening at anfield", { intents: ["out_of_scope"] }],
    ["做个20天练字计划", { intents: ["out_of_scope"] }],
  ])("%s", reads);
});

describe("unread", () => {
  it.each([
    ["denver 3 days no breweries", ["breweries"]],
    ["hiya, long story, ghent 2 days, so excited, cheers mate", undefined],
    ["ghent 2 days, no dietary restrictions", undefined],
  ])("%s", (text, unread) => reads(text, { unread }));
});

describe("words in between", () => {
  it.each([
    ["riga for 4 lazy days", { days: 4, pace: "relaxed" }],
    ["my colleague Sam and I, riga", { adults: 2 }],
    ["3 cousins and me, riga", { adults: 4 }],
    ["riga with my 9 year old sister", { adults: 1, children: 1 }],
    ["riga 2 days, clubbing's not my thing", { avoid: ["nightlife"] }],
    ["riga 2 days, no spicy dishes, sushi, or pizza", { include: undefined }],
    ["苏州1晚上海3晚", { destinations: ["Suzhou", "Shanghai"], days: 5 }],
    ["我俩去苏州，每天花销400以内", { adults: 2, budget: { amount: 400, currency: "CNY", per: "day" } }],
  ])("%s", reads);
});
