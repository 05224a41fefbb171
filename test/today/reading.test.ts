import { expect, test } from "vitest";
import { doneFor, noTrip, withTrip } from "../language/trips.ts";

const atHome = await withTrip("3 days in Kyoto from 1 March");
const onTheRoad = { ...atHome, dayUnderWay: 0 };
const todayIn = (text, situation) => doneFor(text, situation).find(({ type }) => type === "today");

test.each([
  ["we're running an hour late", { news: ["late"], minutes: 60 }],
  ["overslept, about 45 min behind", { news: ["late"], minutes: 45 }],
  ["我们晚了半小时", { news: ["late"], minutes: 30 }],
  ["let's skip this one", { news: ["skip"] }],
  ["这个不去了", { news: ["skip"] }],
  ["we did that already", { news: ["done"] }],
  ["这里已经逛完了", { news: ["done"] }],
  ["kids are exhausted and it's pouring", { news: ["tired", "rain"] }],
  ["走不动了", { news: ["tired"] }],
  ["外面下大雨了", { news: ["rain"] }],
  ["starving!", { news: ["hungry"] }],
  ["好饿", { news: ["hungry"] }],
  ["ok where to now?", undefined],
  ["我们现在去哪", undefined],
])("on the road, %s", (text, report) => {
  expect(todayIn(text, onTheRoad)).toEqual({ type: "today", report });
  expect(todayIn(text, atHome)).toBeUndefined();
});

test.each([
  ...["we're not tired", "is it raining?", "what if it's raining tomorrow", "it stopped raining", "we are late risers"],
  ...["our flight is 2 hours late", "I'm tired of temples", "it's raining in London", "we'll be tired on day 3"],
  ...["I'm in Berlin right now with my sister", "不累", "明天会下雨吗", "昨天累死了"],
])("%s changes nothing of today", (text) => expect(todayIn(text, onTheRoad)).toBeUndefined());

test.each([
  ["just got to Lisbon, what should I do this afternoon?", "Lisbon"],
  ["我在杭州，现在去哪儿", "Hangzhou"],
  ["I'm in Paris, what's the weather today?", undefined],
  ["I'm in London and want 3 days in Rome", undefined],
])("with no trip, %s", (text, city) => expect(todayIn(text, noTrip)?.outing.destinations[0]).toBe(city));
