import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test, vi } from "vitest";
import { createTripPlanner } from "../../agents/planning/graph.ts";
import { commandLineCall } from "../../cli/once/call.ts";
import { createServices } from "../../cli/wiring/services.ts";
import { standalone } from "../../cli/wiring/standalone.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { RedisCheckpointer } from "../../src/store/checkpointer.ts";
import { keys } from "../../src/store/keys.ts";
import { startRedis } from "../support/redis.ts";
import { until } from "./harness.ts";

const { redis, stop } = await startRedis();
afterAll(stop);
const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent" });
const services = createServices(standalone({ config, clock: () => new Date("2027-01-02"), log: createLog(config) }));
const order = { request: { destinations: ["Kyoto"], startDate: "2027-04-12", days: 1 }, today: "2027-01-02" };

/** As a worker of its own would. */
const plan = (id, team, call = {}) =>
  createTripPlanner({ ...services, schedule, checkpointer: new RedisCheckpointer(redis), ...team }).run(order, {
    ...commandLineCall("en"),
    id,
    ...call,
  });

test("a step that took long is not repeated after its worker has died", async () => {
  const curate = vi.fn(() => sleep(600));
  const neverEnds = vi.fn(() => new Promise(() => {}));
  void plan("slow", { curate, schedule: neverEnds });
  await until(() => expect(neverEnds).toHaveBeenCalled());
  expect(await plan("slow", { curate })).toMatchObject({ status: "ok" });
  expect(curate).toHaveBeenCalledOnce();
  expect(await redis.exists(keys.checkpoints("slow"))).toBe(0);
});

test("a plan that has thrown carries on from its last step", async () => {
  const curate = vi.fn(async () => undefined);
  await expect(plan("thrown", { curate, schedule: () => Promise.reject(new Error("Down")) })).rejects.toThrow("Down");
  expect(await plan("thrown", { curate })).toMatchObject({ status: "ok" });
  expect(curate).toHaveBeenCalledOnce();
});

test("a plan whose first steps were deleted under a stalled worker begins again", async () => {
  const curate = async () => {
    await sleep(600);
  };
  async function stalls(brief) {
    await redis.del(keys.checkpoints("torn"));
    return schedule(brief);
  }
  const checkpointer = new RedisCheckpointer(redis);
  checkpointer.deleteThread = async () => {};
  await plan("torn", { curate, schedule: stalls, checkpointer }).catch(() => {});
  await redis.hdel(
    keys.checkpoints("torn"),
    ...(await redis.hkeys(keys.checkpoints("torn"))).filter((field) => field.includes('"answer"')),
  );
  expect(await plan("torn", {})).toMatchObject({ status: "ok" });
});

test("held checkpoints that are thrown away never reach Redis", async () => {
  const checkpointer = new RedisCheckpointer(redis);
  const discard = checkpointer.hold("quick");
  await checkpointer.putWrites({ configurable: { thread_id: "quick", checkpoint_id: "1" } }, [["city", "Kyoto"]], "t");
  discard();
  await checkpointer.release("quick");
  expect(await redis.exists(keys.checkpoints("quick"))).toBe(0);
});
