import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { textCard } from "../../src/chat/card.ts";
import { createLog } from "../../src/log/log.ts";
import { roomOf } from "../../src/store/keys.ts";
import { createStore } from "../../src/store/store.ts";
import { createCourier } from "../../workers/delivery/drain-outbox.ts";
import { createMetrics } from "../../workers/metrics.ts";
import { PLATFORMS } from "../support/fakes/audience.ts";
import { startRedis } from "../support/redis.ts";
import { openRig } from "./rig.ts";

const RECEIPT = "Got your request.";
const PLANNING = { ...textCard("Planning"), buttons: [[{ label: "Cancel", action: "cancel" }]] };

const server = await startRedis();
const store = createStore(server.redis);
const metrics = createMetrics();
afterAll(() => store.close().then(server.stop));

/** A real outbox and Messenger, whose couriers run only when the test says. */
async function openChat(platform) {
  const rig = await openRig(platform, { started: false });
  onTestFinished(async () => {
    await rig.fake.close();
    await server.redis.flushall();
    expect(rig.fake.mistakes).toEqual([]);
  });
  const ana = rig.dm();
  // On Telegram a bot may not write first.
  if (platform === "telegram") await ana.say("hello");
  const room = roomOf(ana.conversationId);
  const to = { conversation: { id: ana.conversationId, isGroup: false } };
  const context = { store, metrics, log: createLog(rig.config, { write() {} }) };
  const drain = (changes = {}) =>
    createCourier(context, { ...rig.messenger, progressIntervalMs: 1, ...changes }, new AbortController().signal)(room);
  const append = (...letters) =>
    store.outbox.append(
      room,
      letters.map((letter) => ({ to, language: "en", ...letter })),
    );
  const deliverAll = () =>
    expect.poll(() => drain().then(() => store.outbox.hasWork(room)), { timeout: 25_000, interval: 10 }).toBe(false);

  /** Stops a courier just before or after its first call of a kind. Unless it is resumed, it is as good as killed. */
  async function stopCourier(when: "before" | "after", method: "send" | "edit" | "remove") {
    let [reach, release] = [() => {}, () => {}];
    const reached = new Promise<void>((resolve) => (reach = resolve));
    const released = new Promise<void>((resolve) => (release = resolve));
    async function halting(...args) {
      const reply = when === "after" && (await rig.messenger[method](...args));
      reach();
      await released;
      return when === "after" ? reply : rig.messenger[method](...args);
    }
    const draining = drain({ [method]: halting });
    await reached;
    return function resume() {
      release();
      return draining;
    };
  }

  return {
    fake: rig.fake,
    deliverAll,
    stopCourier,
    begin: () => append({ type: "progress", slot: "task", card: PLANNING }),
    end: () => append({ type: "post", card: textCard("Trip") }, { type: "close", slot: "task" }),
    standing: () => ana.messages().map(({ text, buttons }) => [text, ...buttons.map(({ label }) => label)].join(" ")),
  };
}

describe.each(PLATFORMS)("progress on %s", (platform) => {
  /** Discord answers a prompt repeat with the first message. Telegram makes another, and the first is lost. */
  const lost = platform === "telegram" ? [RECEIPT] : [];

  async function expectOneCardThenNone(chat, left: string[]) {
    await chat.deliverAll();
    expect(chat.standing()).toEqual([...left, "Planning Cancel"]);
    await chat.end();
    await chat.deliverAll();
    expect(chat.standing()).toEqual([...left, "Trip"]);
  }

  it("leaves at most a receipt when the reply to its first send is lost", async () => {
    const chat = await openChat(platform);
    chat.fake.inject({ on: "send", fault: "drop" });
    await chat.begin();
    await expectOneCardThenNone(chat, lost);
  });

  it("leaves only receipts when the reply to the repeat is lost too", async () => {
    const chat = await openChat(platform);
    chat.fake.inject({ on: "send", fault: "drop", times: 2 });
    await chat.begin();
    await chat.deliverAll();
    await chat.end();
    await chat.deliverAll();
    expect(chat.standing()).toEqual([...lost, ...lost, "Trip"]);
  });

  it.each([
    { on: "send", fault: 500 },
    { on: "edit", fault: 500 },
    { on: "edit", fault: 429, retryAfterSeconds: 2 },
  ])("still shows its card when the first $on gets a $fault", async (fault) => {
    const chat = await openChat(platform);
    chat.fake.inject(fault);
    await chat.begin();
    await expectOneCardThenNone(chat, []);
  });

  it("lets the answer through when every edit fails", async () => {
    const chat = await openChat(platform);
    chat.fake.inject({ on: "edit", fault: 500, times: Number.POSITIVE_INFINITY });
    await chat.begin();
    await chat.end();
    await chat.deliverAll();
    expect(chat.standing()).toEqual(["Trip"]);
  });

  it("leaves at most a receipt when its worker dies before storing the id", async () => {
    const chat = await openChat(platform);
    await chat.begin();
    await chat.stopCourier("after", "send");
    await expectOneCardThenNone(chat, lost);
  });

  it("leaves only a receipt when the next worker comes an hour later", async () => {
    const chat = await openChat(platform);
    await chat.begin();
    await chat.stopCourier("after", "send");
    chat.fake.advance(3_600_000);
    await expectOneCardThenNone(chat, [RECEIPT]);
  });

  it("leaves nothing when its worker dies while editing, and the next while removing", async () => {
    const chat = await openChat(platform);
    await chat.begin();
    await chat.stopCourier("after", "edit");
    await chat.end();
    await chat.stopCourier("before", "remove");
    await chat.deliverAll();
    expect(chat.standing()).toEqual(["Trip"]);
  });

  it.each([
    ["first", 0],
    ["second", 1],
  ])("shows one card when two workers send it and the %s finishes sooner", async (_, sooner) => {
    const chat = await openChat(platform);
    await chat.begin();
    const resumes = [await chat.stopCourier("after", "send"), await chat.stopCourier("after", "send")];
    await resumes[sooner]();
    await resumes[1 - sooner]();
    await expectOneCardThenNone(chat, []);
  });

  it.each(["send", "edit"])("leaves nothing when a stalled worker makes its %s after the end", async (method) => {
    const chat = await openChat(platform);
    await chat.begin();
    const resume = await chat.stopCourier("before", method);
    await expectOneCardThenNone(chat, []);
    await resume();
    await chat.deliverAll();
    expect(chat.standing()).toEqual(["Trip"]);
  });

  it("ends in one answer when two workers send that", async () => {
    const chat = await openChat(platform);
    await chat.end();
    const resume = await chat.stopCourier("after", "send");
    await chat.deliverAll();
    await resume();
    await chat.deliverAll();
    expect(chat.standing()).toEqual(["Trip"]);
  });
});
