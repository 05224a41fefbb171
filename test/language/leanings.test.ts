import { expect, test } from "vitest";
import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

const gazetteer = createGazetteer([]);
const reading = (text) => read(text, { today: "2027-03-01", gazetteer });

test.each([
  ["Rome 4 days, we love ancient history and long dinners", { leanings: ["long-dinners"] }],
  ["Florence 3 days, long lazy meals", { leanings: ["long-lunches", "long-dinners"] }],
  ["成都4天，晚饭想慢慢吃", { leanings: ["long-dinners"] }],
  ["Hanoi 3 days, just grab quick bites, no sit down meals", { leanings: ["quick-meals"] }],
  ["Madrid 3 days, we eat late", { leanings: ["late-dinners"] }],
  ["Prague 3 days, we hate crowds and queues", { leanings: ["fewer-crowds"] }],
  ["北京4天，不想排队，避开人多的地方", { leanings: ["fewer-crowds"] }],
  ["Third time in Paris, 4 days, off the beaten path", { leanings: ["no-icons"] }],
  ["去过好几次上海了，3天不想去网红景点", { leanings: ["no-icons"] }],
  ["First time in Rome, 3 days, no tourist traps", { leanings: ["hidden-gems"] }],
  ["Phuket 6 days mostly pool and beach", { leanings: ["resort"] }],
  ["三亚5天，以酒店和海滩为主", { leanings: ["resort"] }],
  ["Vienna 3 days, no day trips", { leanings: ["no-day-trips"] }],
  ["Lisbon 7 days with a day doing nothing", { freeDays: 1, days: 7 }],
  ["Lisbon 10 days, two rest days and a free afternoon", { freeDays: 2, freeAfternoons: 1, days: 10 }],
  ["东京6天，留一天自由活动", { freeDays: 1, days: 6 }],
  ["Tokyo 6 days, and I'd like one day trip", { dayTrips: 1, days: 6 }],
  ["北京5天，安排一天去周边玩", { dayTrips: 1, days: 5 }],
  ["Phuket 8 days, a couple of lazy beach days", { freeDays: 2, interests: ["beach"] }],
  [
    "We've been to Paris twice and already did the Louvre and Eiffel Tower. 3 days",
    { destinations: ["Paris"], leanings: ["no-icons"], seenBefore: ["Louvre", "Eiffel Tower"] },
  ],
  ["和两个朋友去悉尼4天，有一个人海鲜过敏", { adults: 3 }],
  ["纽约5天，晚上别太晚回酒店", { leanings: ["early-nights"] }],
  ["新加坡4天，吃得便宜点", { leanings: ["cheap-meals"] }],
  ["Paris 3 days, she can't manage stairs or long walks", { fewStairs: true, lessWalking: true }],
  ["佛罗伦萨3天，不想爬塔", { fewStairs: true }],
  ["澳门2天，不去主题乐园也不进赌场", { exclude: [{ tag: "主题乐园" }, { tag: "赌场" }] }],
  ["Bali 8 days. Some Ubud, some beach", { region: "Bali" }],
  ["西安3天 两个大学生", { students: true, adults: 2 }],
  ["Aswan 1 day, dinner at El Dokka", { pins: [{ type: "stop", name: "El Dokka", part: "dinner" }] }],
])("%s", (text, held) => {
  expect(reading(text)).toMatchObject(held);
  for (const key of ["unread", "pace"]) expect(reading(text)).not.toHaveProperty(key);
});

test.each([
  "Rome 3 days, we don't like long dinners",
  "Prague 3 days, we don't mind crowds",
  "Paris 4 days, my second time but her first time",
  "Tokyo 5 days, second visit, we've already seen Senso-ji and Meiji Shrine",
  "I have a free day in Lisbon",
  "Crete 7 days, mostly beaches",
  "I want a day trip to Bath",
])("has no leaning or free time: %s", (text) => {
  for (const key of ["leanings", "freeDays", "dayTrips"]) expect(reading(text)).not.toHaveProperty(key);
});
