import { emptyCheckpoint } from "@langchain/langgraph-checkpoint";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { textCard } from "../../src/chat/card.ts";
import { task } from "../../src/conversation/turn.ts";
import { documentKind } from "../../src/store/document.ts";
import { startCluster } from "../support/cluster.ts";
import { dumpRedis } from "../support/redis.ts";
import { createHarness, say, until, wordsOf } from "./harness.ts";

const cluster = await startCluster();
afterAll(cluster.stop);
const { start } = await createHarness();

test("a gateway and two workers serve many conversations on a cluster, and can forget them", async () => {
  const kinds = ["conversation", "user", "shared"].map((scope) =>
    documentKind({ name: scope, scope, version: 1, schema: z.string() }),
  );
  let runtime;
  async function run(text, call) {
    await runtime.checkpointer.put({ configurable: { thread_id: call.id } }, emptyCheckpoint(), { text }, {});
    return text;
  }
  const job = task({ name: "job", input: z.string(), output: z.string(), run, done: say });
  function work(turn, { text }) {
    for (const kind of kinds) turn.save(kind, text, text);
    turn.cancel(turn.start(job, "cancelled"));
    turn.start(job, text, { progress: textCard("working") });
  }
  const parts = {
    commands: { work, forget: (turn) => turn.forgetUser() },
    tasks: [job],
    settings: cluster.settings,
    wiring: (offered) => (runtime = offered),
  };
  const gateway = await start({ ...parts, roles: ["gateway"] });
  const workers = [await start({ ...parts, roles: ["worker"] }), await start({ ...parts, roles: ["worker"] })];
  const people = Array.from({ length: 20 }, (_, index) => `web:${index}`).map((id) => ({
    user: { id, name: "Ann" },
    conversation: { id, isGroup: false },
    text: `secret of ${id}`,
  }));

  async function visit(person) {
    await gateway.send("work", person);
    for await (const { card } of runtime.streams.follow(person.user.id, AbortSignal.timeout(30_000))) {
      if (card && wordsOf(card) !== "working") return wordsOf(card);
    }
  }
  expect(await Promise.all(people.map(visit))).toEqual(people.map(({ text }) => text));
  for (const node of cluster.nodes) expect(await dumpRedis(node)).toContain("secret");
  await Promise.all(people.map(({ user }) => gateway.settled(user.id)));
  await Promise.all(people.map((person) => gateway.ask("forget", { ...person, text: "" })));
  for (const node of cluster.nodes) await until(async () => expect(await dumpRedis(node)).not.toContain("secret"));
  expect([gateway, ...workers].flatMap(({ logged }) => logged)).toEqual([]);
});
