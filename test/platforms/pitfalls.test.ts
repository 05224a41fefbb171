import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { textCard } from "../../src/chat/card.ts";
import { documentKind } from "../../src/store/document.ts";
import { createAudience, startFake } from "../support/fakes/audience.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { HOSTILE, longLines, squeezed } from "./contract.ts";
import { picture } from "./rig.ts";

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });
const texts = (messages) => messages.map(({ text }) => text);

/** For each conversation, the running task: the test decides what it shows and when it ends. */
const running = new Map();
const finishable = (place) =>
  eventually(() => running.has(place.conversationId))
    .toBe(true)
    .then(() => running.get(place.conversationId));

const Kept = documentKind({ name: "pitfall-trip", scope: "conversation", version: 1, schema: z.string() });

const slowPlan = {
  name: "slow-plan",
  input: z.string(),
  output: z.string(),
  run: (input, { conversation, show }) =>
    new Promise((resolve) => {
      const finish = () => resolve(input, running.delete(conversation.id));
      running.set(conversation.id, { show, finish });
    }),
  done: (turn, city) => turn.reply({ title: `Trip to ${city}`, sections: [] }),
};

const timer = {
  name: "timer",
  input: z.string(),
  output: z.undefined(),
  done: (turn, _, text) => turn.post(textCard(text)),
};

const commands = {
  async plan(turn, city) {
    turn.save(Kept, city);
    const progress = { ...textCard("Planning"), buttons: [[{ label: "Cancel", action: "cancel" }]] };
    turn.save(Kept, turn.start(slowPlan, city, { progress }), "task");
  },
  later: (turn) => turn.start(timer, "Reminder", { at: new Date(turn.now.getTime() + 3_600_000) }),
  trip: async (turn) => turn.reply(textCard(`Kept: ${await turn.load(Kept)}`)),
  echo: (turn, text) => turn.reply(textCard(text)),
  repeat: (turn, text) => turn.reply(textCard([{ bold: text.repeat(100) }, text.repeat(100)])),
  long: (turn) => turn.reply(textCard(...longLines)),
  live(turn, size) {
    turn.update("live", size === "long" ? { ...textCard(...longLines), image: picture } : textCard(size));
  },
};

const description = { en: "A test", zh: "测试" };

/** A few features in place of the product's, on the real adapters, inbox, queues and outbox. */
const layer = {
  commands: Object.keys(commands).map((name) => ({
    name,
    description,
    response: "public",
    options: [{ name: "text", description, type: "text" }],
  })),
  buttons: [{ name: "cancel", response: "update" }],
  tasks: [slowPlan, timer],
  async handle(turn, event) {
    if (event.type === "command") await commands[event.name](turn, event.text);
    if (event.type === "message")
      turn.reply({ ...textCard(`Heard: ${event.text}`), expectsReply: event.text === "ask" });
    const task = event.type === "button" && (await turn.load(Kept, "task"));
    if (!task) return;
    turn.cancel(task);
    turn.remove(Kept, "task");
    turn.reply(textCard("Cancelled"));
  },
  async forget() {},
};

let stage;
let people = 0;
const stranger = (how?) => stage.dm(`Traveller ${++people}`, how);
const health = async () => (await fetch(`${stage.url}/healthz`)).json();
const callsTo = (place, ...kinds) =>
  stage.fake.calls.filter(({ chat, kind }) => chat === place.room.chat && kinds.includes(kind));

function onStage(platform) {
  beforeAll(async () => {
    stage = await openStage(platform, { wire: () => ({ layer }) });
  });
  afterEach(() => stage.fake.clearFaults());
  afterAll(() => stage.close());
}

describe.each(PLATFORMS)("on %s", (platform) => {
  onStage(platform);

  it("1. names full of markup arrive intact, also across a split", async () => {
    const ana = stranger();
    await ana.command("repeat", HOSTILE);
    await stage.settled(ana);
    expect(ana.messages().length).toBeGreaterThan(1);
    expect(squeezed(texts(ana.messages()))).toBe(squeezed([HOSTILE.repeat(200)]));
  });

  it("2. a 21-day itinerary in emoji and CJK arrives whole, by send and by edit", async () => {
    const [ana, bo] = [stranger(), stranger()];
    await ana.command("long");
    await bo.command("live", "short");
    await bo.waitFor("short");
    await bo.command("live", "long");
    await bo.waitFor(({ image }) => image === "map.png");
    await stage.settled(ana, bo);
    for (const one of [ana, bo]) expect(squeezed(texts(one.messages()))).toBe(squeezed(longLines));
    expect(bo.messages()[0].edited).toBe(true);
  });

  it("3. after a 429 nothing goes to the chat early, and the final card still arrives", async () => {
    const ana = stranger();
    await ana.command("plan", "Kyoto");
    await ana.waitFor("Planning");
    stage.fake.inject({ on: "edit", fault: 429, retryAfterSeconds: 2 });
    const task = await finishable(ana);
    task.show(textCard("Half done"));
    await eventually(() => callsTo(ana, "edit").map(({ status }) => status)).toEqual([200, 429]);
    task.finish();
    await stage.settled(ana);
    expect(texts(ana.messages())).toEqual(["Trip to Kyoto"]);
    expect(stage.fake.limited).toEqual([]);
  });

  it("4. lost replies give one card on Discord, and at most two on Telegram", async () => {
    const ana = stranger();
    stage.fake.inject({ on: "send", fault: "drop", times: 3 });
    await ana.command("echo", "once");
    await stage.settled(ana);
    expect(texts(ana.messages())).toEqual(platform === "discord" ? ["once"] : ["once", "once"]);
  });

  it("6. a worker delivers to the thread or topic that asked, to the main chat and to a DM", async () => {
    const group = stage.group();
    const askers = [group.thread().as("Di"), group.as("Ed"), stranger({ topic: platform === "telegram" })];
    for (const [index, asker] of askers.entries()) await asker.command("plan", `City ${index}`);
    for (const asker of askers) (await finishable(asker)).finish();
    await stage.settled(...askers);
    expect(askers.map((asker) => texts(asker.messages()))).toEqual([0, 1, 2].map((index) => [`Trip to City ${index}`]));
  });

  it("9. Cancel is answered during planning, and a double click acts once", async () => {
    const ana = stranger();
    await ana.command("plan", "Kyoto");
    const progress = await ana.waitFor("Planning");
    const task = await finishable(ana);
    await Promise.all([ana.press("Cancel", { on: progress }), ana.press("Cancel", { on: progress })]);
    await ana.waitFor("Cancelled");
    task.finish();
    await stage.settled(ana);
    expect(texts(ana.messages())).toEqual(["Cancelled"]);
  });

  it("10. a group is served with no right to read its chatter", async () => {
    const group = stage.group();
    await group.as("Di").say("lunch?", { addressed: false });
    await group.as("Di").command("echo", "Hello");
    await group.waitFor("Hello");
    await group.as("Di").say("ask");
    await group.as("Ed").say("Rome", { replyTo: await group.waitFor("Heard: ask") });
    await stage.settled(group);
    expect(texts(group.seen())).toEqual(["Hello", expect.stringMatching(/^Heard: ask/), "Heard: Rome"]);
  });

  it("14. no text pings anyone, in a send or an edit", async () => {
    const group = stage.group();
    const di = group.as("Di");
    for (const text of [`@everyone @here <@${di.person.id}>`, "@everyone again"]) {
      await di.command("live", text);
      await group.waitFor(text);
    }
    expect(stage.fake.board.history(group.room.chat).flatMap(({ pings }) => pings)).toEqual([]);
    const written = stage.fake.calls.filter(({ kind }) => platform === "discord" && ["send", "edit"].includes(kind));
    expect(written.filter(({ body }) => body.allowed_mentions?.parse.length !== 0)).toEqual([]);
  });

  it("15. a 403 ends delivery at once", async () => {
    const ana = stranger();
    await ana.say("hello");
    stage.fake.shutOut(ana.room.chat);
    await stage.settled(ana);
    expect(callsTo(ana, "send").map(({ status }) => status)).toEqual([403]);
  });
});

describe("on Telegram", () => {
  onStage("telegram");

  it("5. a 409 shows in health and passes, and an update id lower than the last is taken", async () => {
    const ana = stranger();
    await ana.say("first");
    await stage.settled(ana);
    stage.fake.updates.rival = true;
    stage.fake.updates.conflict();
    await eventually(health).toMatchObject({ status: "bad", troubles: { telegram: expect.stringContaining("409") } });
    stage.fake.updates.rival = false;
    await eventually(health).toEqual({ status: "ok" });
    stage.fake.updates.renumberFrom(12);
    await ana.say("second");
    expect(await ana.waitFor("Heard")).toMatchObject({ text: "Heard: second" });
  });

  it.each([false, true])(
    "15. an upgrade in mid-job keeps the trip and delivers it (unannounced: %s)",
    async (silently) => {
      const group = stage.group();
      const di = group.as("Di");
      await di.command("plan", "Kyoto");
      await group.waitFor("Planning");
      const task = await finishable(group);
      group.upgrade({ silently });
      task.finish();
      expect(await group.waitFor("Trip to Kyoto")).toMatchObject({ chat: group.room.chat });
      await di.command("trip");
      expect(await group.waitFor("Kept")).toMatchObject({ text: "Kept: Kyoto" });
    },
  );
});

describe("on Discord", () => {
  onStage("discord");

  it("7. the acknowledgement does not wait for storage", async () => {
    const ana = stranger();
    await stage.redis.client("PAUSE", 60_000, "WRITE");
    const response = await ana.command("trip").finally(() => stage.redis.client("UNPAUSE"));
    expect(response.type).toBe(5);
    await ana.waitFor("Kept");
  });

  it("8. a job that ends after its token has died is delivered, and so is the next", async () => {
    const group = stage.group();
    for (const city of ["Kyoto", "Rome"]) {
      await group.as("Di").command("plan", city);
      const task = await finishable(group);
      await stage.advance(16 * 60_000);
      task.finish();
      await stage.settled(group);
    }
    expect(texts(group.messages())).toEqual(["Trip to Kyoto", "Trip to Rome"]);
  });

  it("8. a reminder is posted an hour after its command, which leaves nothing thinking meanwhile", async () => {
    const ana = stranger();
    await ana.command("later");
    await stage.settled(ana);
    await stage.advance(50 * 60_000);
    await stage.settled(ana);
    expect(stage.fake.board.live(ana.room.chat)).toEqual([]);
    await stage.advance(10 * 60_000);
    expect(await ana.waitFor()).toMatchObject({ text: "Reminder" });
  });

  it("11. a stranger's first DM after a cold start is answered", async () => {
    await stage.restart();
    const ana = stranger();
    await ana.say("hello");
    expect(await ana.waitFor()).toMatchObject({ text: "Heard: hello" });
  });

  it("13. health is bad while the socket is down, and what was missed comes on resuming", async () => {
    const { gateway } = stage.fake;
    const [ana, sessions] = [stranger(), gateway.identified.length];
    gateway.down = true;
    gateway.drop();
    await eventually(health).toMatchObject({ status: "bad", troubles: { discord: expect.any(String) } });
    await ana.say("meanwhile");
    gateway.down = false;
    await ana.waitFor("Heard: meanwhile");
    await eventually(health).toEqual({ status: "ok" });
    expect(gateway.identified).toHaveLength(sessions);
  });

  it("12. refused intents are explained, and Telegram keeps running", async () => {
    const telegram = await startFake("telegram");
    stage.fake.gateway.refuseWith = 4014;
    await stage.restart(telegram.settings);
    expect(stage.announced.join("\n")).toMatch(/intents \(4014\).*Developer Portal/);
    const ana = createAudience(telegram).dm();
    await ana.say("hello");
    await ana.waitFor("Heard: hello").finally(telegram.close);
  });
});
