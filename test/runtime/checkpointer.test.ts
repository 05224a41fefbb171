import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { deltaChannelHistoryTests, validate } from "@langchain/langgraph-checkpoint-validation";
import { afterAll, expect, test } from "vitest";
import { RedisCheckpointer } from "../../src/store/checkpointer.ts";
import { keys } from "../../src/store/keys.ts";
import { startRedis } from "../support/redis.ts";

const server = await startRedis();
afterAll(server.stop);

const subject = {
  checkpointerName: "Redis",
  createCheckpointer: () => new RedisCheckpointer(server.redis),
  destroyCheckpointer: async () => void (await server.redis.flushall()),
};
validate(subject);
deltaChannelHistoryTests(subject);

const shout = () =>
  new StateGraph(Annotation.Root({ city: Annotation<string>(), loud: Annotation<string>() }))
    .addNode("shout", ({ city }) => ({ loud: city.toUpperCase() }))
    .addEdge(START, "shout")
    .addEdge("shout", END)
    .compile({ checkpointer: new RedisCheckpointer(server.redis) });

test("two forks of one checkpoint keep their own values", async () => {
  const graph = shout();
  const thread = { configurable: { thread_id: "forked" } };
  await graph.invoke({ city: "Kyoto" }, thread);
  const { config } = await graph.getState(thread);
  const paris = await graph.updateState(config, { city: "Paris" }, "shout");
  const rome = await graph.updateState(config, { city: "Rome" }, "shout");
  expect((await graph.getState(paris)).values.city).toBe("Paris");
  expect((await graph.getState(rome)).values.city).toBe("Rome");
});

test("a thread that nobody deletes expires", async () => {
  await shout().invoke({ city: "Kyoto" }, { configurable: { thread_id: "abandoned" } });
  expect(await server.redis.ttl(keys.checkpoints("abandoned"))).toBeGreaterThan(0);
});
