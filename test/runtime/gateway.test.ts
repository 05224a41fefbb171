import { expect, test } from "vitest";
import { MAX_MESSAGE_LENGTH } from "../../src/chat/event.ts";
import { standForElection } from "../../src/store/lease.ts";
import { createRedisCache, createRedisLimiter } from "../../src/store/shared-state.ts";
import { createAudience, startFake } from "../support/fakes/audience.ts";
import { dumpRedis } from "../support/redis.ts";
import { BO, createHarness, GROUP, say, until } from "./harness.ts";

const { start, redis } = await createHarness();
const commands = { say: (turn, { text }) => say(turn, text) };
const health = async ({ url }) => {
  const response = await fetch(`${url}/healthz`);
  return { code: response.status, ...(await response.json()) };
};

test("CARAVAN_ALLOW lets in listed users anywhere, and anyone in a listed chat or its topics", async () => {
  const { send } = await start({ settings: { CARAVAN_ALLOW: "telegram:1, -9" } });
  const asBo = (id) => send("say", { user: BO, conversation: { id, isGroup: true } });
  expect(await send("say", { conversation: { id: "telegram:-5", isGroup: true } })).toBe("accepted");
  expect(await Promise.all(["telegram:-9", "telegram:-9:4", "web:room"].map(asBo))).toEqual(Array(3).fill("accepted"));
  expect(await Promise.all(["telegram:-99", "telegram:12", "discord:1"].map(asBo))).toEqual(
    Array(3).fill("not-allowed"),
  );
});

test("a user over their limit is refused without using up the group's", async () => {
  const { send } = await start({ settings: { CARAVAN_USER_LIMIT: "2", CARAVAN_CHAT_LIMIT: "3" } });
  const results = [];
  for (const more of [{}, {}, {}, {}, { user: BO }, { user: BO }])
    results.push(await send("say", { conversation: GROUP, ...more }));
  expect(results).toEqual(["accepted", "accepted", "busy", "busy", "accepted", "busy"]);
});

test("a gateway alone stores up to a cap, and a worker later answers all that was accepted", async () => {
  const gateway = await start({ roles: ["gateway"], settings: { CARAVAN_USER_LIMIT: "0" } });
  const results = await Promise.all(Array.from({ length: 205 }, () => gateway.send("say", { text: "hi" })));
  expect(results.filter((result) => result === "accepted")).toHaveLength(200);
  const worker = await start({ commands, roles: ["worker"] });
  await worker.settled("telegram:1");
  expect([gateway.messenger.calls.length, worker.messenger.calls.length]).toEqual([0, 200]);
});

test("an oversize message is refused in its own language, and one at the limit is taken", async () => {
  const caravan = await start({ commands });
  await caravan.ask("say", { text: "北京".repeat(MAX_MESSAGE_LENGTH) });
  await caravan.ask("say", { text: "a".repeat(MAX_MESSAGE_LENGTH) });
  expect(caravan.messenger.story()).toEqual([
    expect.stringMatching(/太长.*4096/),
    `send ${"a".repeat(MAX_MESSAGE_LENGTH)}`,
  ]);
});

test("a platform that cannot start is reported and tried again, while another runs; a deaf one turns health bad", async () => {
  let [isDown, deafness] = [true, undefined];
  const adapter = (platform, begin, trouble) => ({ platform, start: begin, stop: async () => {}, trouble });
  const caravan = await start({
    commands,
    wiring({ addAdapter }) {
      addAdapter(
        adapter(
          "discord",
          async () => isDown && Promise.reject(new Error("Mend the token.")),
          () => {},
        ),
      );
      addAdapter(
        adapter(
          "telegram",
          async () => {},
          () => deafness,
        ),
      );
    },
  });
  expect(caravan.announced).toContainEqual(expect.stringContaining("Mend the token."));
  expect(await health(caravan)).toMatchObject({ code: 503, troubles: { discord: "Mend the token." } });
  await caravan.ask("say", { text: "still here" });
  expect(caravan.messenger.story()).toEqual(["send still here"]);
  isDown = false;
  await until(async () => expect(await health(caravan)).toEqual({ code: 200, status: "ok" }));
  deafness = "Silent.";
  expect(await health(caravan)).toEqual({ code: 503, status: "bad", troubles: { telegram: "Silent." } });
});

test("one candidate is elected, and another when it resigns", async () => {
  const [first, second] = [[], []];
  const resignFirst = await standForElection(redis, "duty", (is) => first.push(is));
  const resignSecond = await standForElection(redis, "duty", (is) => second.push(is));
  expect([first, second]).toEqual([[true], []]);
  await resignFirst();
  await until(() => expect(second).toEqual([true]));
  await resignSecond();
});

test("of two gateways one polls Telegram, the other takes over, and start-up says that anyone may use the bot", async () => {
  const fake = await startFake("telegram");
  const options = { commands: { message: commands.say }, settings: fake.settings };
  const [first, second] = [await start(options), await start({ ...options, roles: ["gateway"] })];
  const heard = async ({ url }) => /events_total.*accepted/.test(await (await fetch(`${url}/metrics`)).text());
  const ana = createAudience(fake, () => "").dm("Ana");
  await ana.say("hello");
  await until(() => expect(first.messenger.story()).toEqual(["send hello"]));
  expect([await heard(first), await heard(second), (await health(second)).code]).toEqual([true, false, 200]);
  await first.stop();
  await ana.say("again");
  await until(async () => expect(await heard(second)).toBe(true));
  expect(first.announced).toContainEqual(expect.stringContaining("anyone"));
  await second.stop();
  await fake.close();
});

test("the limiter grants its allowance exactly, spends nothing on a refusal, and refills", async () => {
  const limiter = createRedisLimiter(redis);
  const waits = await Promise.all([3, 3, 2, 1].map((points) => limiter.spend("key", points, 5, 60)));
  expect(waits.map((ms) => ms > 0)).toEqual([false, true, false, true]);
  await limiter.spend("brief", 1, 1, 0.05);
  await until(async () => expect(await limiter.spend("brief", 1, 1, 0.05)).toBe(0));
});

test("the cache keeps its newest entries within its size, and all of it expires", async () => {
  const cache = createRedisCache(redis, 160_000);
  const names = Array.from({ length: 600 }, (_, index) => `key${index}`);
  await Promise.all([...names, "key599", "key599"].map((name) => cache.set(name, "京".repeat(333), 60)));
  const kept = (await Promise.all(names.map(cache.get))).filter(Boolean);
  expect(kept.length).toBeGreaterThan(100);
  expect(kept.length).toBeLessThanOrEqual(160);
  expect([await cache.get("key0"), await cache.get("key599")]).toEqual([undefined, "京".repeat(333)]);
  for (const key of await redis.keys("*")) expect(await redis.ttl(key)).toBeGreaterThan(0);
});

test("metrics count what happened", async () => {
  const caravan = await start({ commands });
  await caravan.ask("say");
  const metrics = await (await fetch(`${caravan.url}/metrics`)).text();
  expect(metrics).toContain('caravan_events_total{platform="telegram",result="accepted"} 1');
  expect(metrics).toContain('caravan_deliveries_total{platform="telegram",result="sent"} 1');
  expect(metrics).toContain('caravan_jobs_waiting{queue="tasks-telegram"} 0');
});

test("secrets in an error reach no log, no reply and nothing in Redis, and what a person wrote only their apology", async () => {
  const secrets = [
    "planted-map-key",
    "123456789:AAplanted-telegram-token-0123456789abc",
    "planted.interaction",
    "plantedpass",
  ];
  function leak(_turn, event) {
    const message = `${secrets[0]} /bot${secrets[1]}/send /webhooks/12/${secrets[2]} redis://u:${secrets[3]}@db`;
    throw Object.assign(new Error(message, { cause: event }), { request: event });
  }
  const caravan = await start({ commands: { leak }, settings: { GOOGLE_MAPS_KEY: secrets[0] } });
  await caravan.ask("leak", { text: "planted private words", replyHandle: "planted-handle" });
  expect(caravan.logged.map((line) => JSON.parse(line).msg)).toEqual(Array(3).fill("A turn failed"));
  expect([...caravan.logged, await dumpRedis(redis)].join()).not.toContain("planted");
  expect(
    caravan.messenger
      .story()
      .join()
      .match(/planted.\w+/g),
  ).toEqual(["planted private"]);
});

test("a crowd is stored before any of it is answered, and then all of it is", async () => {
  const { send, messenger } = await start({ commands, settings: { CARAVAN_USER_LIMIT: "0" } });
  const chats = Array.from({ length: 100 }, (_, at) => ({ id: `telegram:${100 + at}`, isGroup: false }));
  const verdicts = await Promise.all(chats.map((conversation) => send("say", { conversation, text: conversation.id })));
  expect(verdicts).toEqual(chats.map(() => "accepted"));
  expect(messenger.story()).toEqual([]);
  await until(() => expect(messenger.story().sort()).toEqual(chats.map(({ id }) => `send ${id}`)));
});
