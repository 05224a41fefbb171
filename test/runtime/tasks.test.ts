import { once } from "node:events";
import { threadId } from "node:worker_threads";
import { expect, test } from "vitest";
import { z } from "zod";
import { textCard } from "../../src/chat/card.ts";
import { task } from "../../src/conversation/turn.ts";
import { createPool } from "../../workers/threads/pool.ts";
import { ANN, BO, createHarness, DM, GROUP, say, until } from "./harness.ts";

const { start, redis } = await createHarness();
const job = (run, more = {}) => task({ name: "job", input: z.string(), output: z.string(), run, done: say, ...more });
const starting = (definition, options = {}) => ({
  tasks: [definition],
  commands: {
    go: (turn, { text }) => say(turn, turn.start(definition, text, options)),
    quietly: (turn, { text }) => turn.start(definition, text, options),
    cancel: (turn, { text }) => turn.cancel(text),
  },
});
const progress = textCard("working");
const gate = () => {
  let open;
  return { opened: new Promise((resolve) => (open = resolve)), open };
};

test("a quick task shows its progress once, then its result, then removes the progress", async () => {
  const caravan = await start(
    starting(
      job(async (text) => text.toUpperCase()),
      { progress },
    ),
  );
  caravan.messenger.progressIntervalMs = 60_000;
  await caravan.ask("quietly", { text: "kyoto" });
  expect(caravan.messenger.story()).toEqual(["send working", "send KYOTO", "remove"]);
});

test("progress changes one message, and what is still waiting never holds up the result", async () => {
  const { opened, open } = gate();
  let show;
  const caravan = await start(
    starting(
      job((_, call) => {
        show = call.show;
        return opened;
      }),
      { progress },
    ),
  );
  await caravan.send("quietly");
  await until(() => expect(show).toBeDefined());
  await until(() => expect(caravan.messenger.story()).toEqual(["send working"]));
  caravan.messenger.progressIntervalMs = 60_000;
  for (const step of ["one", "two"]) show(textCard(step));
  await until(() => expect(caravan.messenger.story()).toContain("edit two"));
  show(textCard("three"));
  await until(async () => expect(await redis.keys("*outbox")).toHaveLength(1));
  open("result");
  await caravan.settled(DM.id);
  expect(caravan.messenger.story()).toEqual(["send working", "edit two", "send result", "remove"]);
});

test("a task is tried again with the same id, and then ends in its own failure or an apology", async () => {
  const ids = [];
  const fail = async (_, call) => Promise.reject(new Error(`no luck ${ids.push(call.id)}`));
  const [plain, careful] = [job(fail), job(fail, { name: "careful", failed: (turn) => say(turn, "my own words") })];
  const caravan = await start({
    tasks: [plain, careful],
    commands: { plain: (turn) => turn.start(plain, ""), careful: (turn) => turn.start(careful, "") },
  });
  await caravan.ask("plain");
  expect(ids).toEqual([ids[0], ids[0], ids[0]]);
  await caravan.ask("careful");
  expect(caravan.messenger.story()).toEqual([expect.stringContaining("Sorry"), "send my own words"]);
});

test("cancelling reaches a task that runs in another process", async () => {
  let signal;
  const endless = starting(
    job((_, call) => {
      signal = call.signal;
      return once(signal, "abort").then(() => "too late");
    }),
    { progress },
  );
  const first = await start(endless);
  await first.send("go");
  await until(() => expect(signal && first.messenger.story()).toHaveLength(2));
  const second = await start({ ...endless, messenger: first.messenger });
  await second.ask("cancel", { text: first.messenger.calls[0].words });
  await until(() => expect(signal.aborted).toBe(true));
  await Promise.all([first.stop(), second.stop()]);
  expect(first.messenger.story().slice(1)).toEqual(["send working", "remove"]);
});

test("forgetting a user while their task runs removes its progress", async () => {
  const { tasks, commands } = starting(
    job((_, call) => once(call.signal, "abort").then(() => "too late")),
    { progress },
  );
  const caravan = await start({ tasks, commands: { ...commands, forget: (turn) => turn.forgetUser() } });
  await caravan.send("quietly");
  await until(async () => expect(await redis.keys("*:slot:*")).toHaveLength(1));
  await caravan.ask("forget");
  expect(caravan.messenger.story()).toEqual(["send working", "remove"]);
});

test("a timer fires in the conversation it names, unless it was cancelled", async () => {
  const timer = task({
    name: "timer",
    input: z.string(),
    output: z.undefined(),
    done: (turn, _, text) => say(turn, text),
  });
  const ids = {};
  const set = (turn, { text }) => {
    ids[text] = turn.start(timer, text, { at: new Date(Date.now() + (text === "never" ? 3_600_000 : 100)), in: GROUP });
  };
  const caravan = await start({ tasks: [timer], commands: { set, cancel: (turn) => turn.cancel(ids.never) } });
  await caravan.ask("set", { text: "never" });
  await caravan.ask("cancel");
  await caravan.ask("set", { text: "ring", replyHandle: "h" });
  await until(() => expect(caravan.messenger.story().sort()).toEqual(["dismiss", "send ring"]));
  expect(caravan.messenger.calls.find(({ kind }) => kind === "send").to).toEqual({
    conversation: GROUP,
    askedBy: ANN.id,
  });
  expect(await redis.keys("*:delayed")).toEqual([]);
});

test("look-ups run side by side and answer in one message, in which a failed one leaves a gap", async () => {
  const { opened, open } = gate();
  const answer = (turn, text) => turn.reply({ ...textCard(text), title: "Title", footer: ["credit"] });
  const lookUp = job(
    async (text) => {
      if (text === "fails") throw new Error("no");
      if (text === "trains") open();
      await opened;
      return text;
    },
    { done: answer, failed: (turn) => say(turn, "gap") },
  );
  const both = (turn) => ["weather", "fails", "trains"].map((text) => turn.lookUp(lookUp, text));
  const caravan = await start({ tasks: [lookUp], commands: { both } });
  await caravan.ask("both");
  expect(caravan.messenger.story()).toEqual(["send weather|gap|trains"]);
  expect(caravan.messenger.calls[0].card).toMatchObject({
    footer: ["credit"],
    sections: [{ heading: "Title" }, {}, {}],
  });
});

test("shutting down hands a running task back, and the next worker finishes it", async () => {
  let isRunning = false;
  const first = await start(starting(job(() => new Promise(() => (isRunning = true)))));
  await first.send("quietly");
  await until(() => expect(isRunning).toBe(true));
  await first.stop();
  expect(await redis.llen((await redis.keys("*tasks-telegram:wait"))[0])).toBe(1);
  const second = await start(starting(job(async () => "finished")));
  await second.settled(DM.id);
  expect(second.messenger.story()).toEqual(["send finished"]);
});

test("a place in the queue is shown, and one user's flood waits behind everyone else", async () => {
  const { opened, open } = gate();
  const order = [];
  const caravan = await start({
    ...starting(
      job((text) => opened.then(() => String(order.push(text)))),
      { progress },
    ),
    settings: { CARAVAN_CONCURRENCY: "1" },
  });
  for (let count = 0; count < 25; count++) await caravan.send("quietly", { text: "flood" });
  await until(() => expect(caravan.messenger.calls).toHaveLength(25));
  await caravan.send("quietly", { text: "other", user: BO, conversation: GROUP });
  await until(() => expect(caravan.messenger.calls).toHaveLength(26));
  expect(caravan.messenger.calls[0].card.footer).toBeUndefined();
  expect(caravan.messenger.calls[10].card.footer).toEqual([expect.stringContaining("number 10")]);
  open();
  await caravan.settled(DM.id);
  expect(order.indexOf("other")).toBe(20);
});

test("a repeating schedule runs again and again", async () => {
  let runs = 0;
  await start({ wiring: (runtime) => runtime.repeat({ name: "tick", everyMs: 50, run: async () => void runs++ }) });
  await until(() => expect(runs).toBeGreaterThan(2));
});

test("the pool runs a TypeScript module's function in another thread, and passes on what it throws", async () => {
  const pool = createPool(console);
  const inThread = pool.offload("test/runtime/in-thread", "whereAmI");
  expect(await inThread("hello")).toEqual({ said: "hello", threadId: expect.toSatisfy((id) => id !== threadId) });
  await expect(inThread()).rejects.toThrow("nothing said");
  await pool.close();
});
