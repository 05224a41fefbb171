import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { beforeEach, expect, it } from "vitest";
import { wireFeatures } from "../../cli/wiring/features.ts";
import { cardText } from "../../src/chat/lines.ts";
import { ANN, createHarness, GROUP, until } from "../runtime/harness.ts";

/**
 * The keys that release 0.1.0 left in Redis on 1 March 2027, with a link and some buttons that it had sent. Person 1
 * has two trips and leads a group, in which person 2 has proposed a change. Person 3 has been asked for a city, and
 * the planner was stopped while at work for persons 4 and 5.
 */
const { keys, link, buttons } = JSON.parse(
  String(gunzipSync(readFileSync(new URL("../fixtures/released-redis.json.gz", import.meta.url)))),
);

const { start, redis } = await createHarness();
const WRITERS = {
  string: (key, value) => redis.set(key, value),
  hash: (key, value) => redis.hset(key, value),
  list: (key, value) => redis.rpush(key, value),
  set: (key, value) => redis.sadd(key, value),
  // Read as member and score, and written as score and member.
  zset: (key, value) => redis.zadd(key, ...value.toReversed()),
};

let caravan;
beforeEach(async () => {
  await Promise.all(keys.map(({ key, type, value }) => WRITERS[type](key, value)));
  caravan = await start({ product: wireFeatures, clock: () => new Date("2027-03-01T12:05:00Z") });
});

const shownIn = (id, since = 0) =>
  caravan.messenger.calls
    .slice(since)
    .flatMap(({ to, card }) => (card && to.conversation.id === id ? cardText(card) : []))
    .join("\n");

async function answerTo(event, { user = ANN, conversation = { id: user.id, isGroup: false } } = {}) {
  const since = caravan.messenger.calls.length;
  await caravan.ask(event.name, { ...event, user, conversation });
  return shownIn(conversation.id, since);
}
const pressing = (button) => ({ type: "button", ...button, message: "old1" });

it("opens the released trips, their undo steps, the memory and a link", async () => {
  expect(await answerTo({ name: "trips" })).toMatch(/Rome · 13–14 Apr[\s\S]*Kyoto · 3 May/);
  expect(await answerTo({ name: "memory" })).toMatch(/vegetarian[\s\S]*likes art|likes art[\s\S]*vegetarian/);
  expect(await answerTo({ name: "settings" })).toContain("London");
  expect(await (await fetch(new URL(link, caravan.url))).text()).toMatch(/Rome.*3 adults/s);
  expect(await answerTo(pressing(buttons.undo))).toContain("3 adults → 1 adult");
  expect(await answerTo({ name: "undo" })).toMatch(/13–14 Apr 2027 → .*13 Apr/);
  expect(await answerTo({ type: "message", text: "2 adults" })).toContain("1 adult → 2 adults");
});

it("lets the organiser accept a released proposal", async () => {
  expect(await answerTo(pressing(buttons.accept), { conversation: GROUP })).toContain("Paris · 2 days");
});

it("says that a released question's button has expired, and goes on", async () => {
  const cy = { user: { id: "telegram:3", name: "Cy" } };
  expect(await answerTo(pressing(buttons.answer), cy)).toContain("expired");
  expect(await answerTo({ type: "message", text: "1 day in Paris" }, cy)).toContain("Paris · 1 day");
});

it("makes the plans and the changes that the release left queued", async () => {
  await until(() => expect(shownIn("telegram:4")).toMatch(/Lisbon · 2 days[\s\S]*20–21 Apr/));
  await until(() => expect(shownIn("telegram:5")).toMatch(/Venice · 2 days\n.*4 adults/));
  expect(caravan.logged.join()).not.toMatch(/A (?:turn|task) failed/);
});
