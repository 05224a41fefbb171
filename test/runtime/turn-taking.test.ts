import { expect, onTestFinished, test } from "vitest";
import { memoryTurns } from "../../src/sources/memory-state.ts";
import { createRedisTurns } from "../../src/store/shared-state.ts";
import { startRedis } from "../support/redis.ts";

async function inRedis() {
  const store = await startRedis();
  onTestFinished(store.stop);
  return createRedisTurns(store.redis);
}

test.each([inRedis, memoryTurns])("a line goes by urgency and then by arrival: %#", async (open) => {
  const turns = await open();
  const ahead = (ticket, urgency) => turns.ahead("host", ticket, urgency);
  expect([await ahead("z", 2), await ahead("y", 2), await ahead("x", 0), await ahead("z", 2)]).toEqual([0, 1, 0, 1]);
  expect([await ahead("y", -1), await ahead("x", -1), await ahead("y", -1)]).toEqual([0, 1, 0]);
  await turns.leave("host", "y");
  expect([await ahead("x", -1), await ahead("z", 2), await turns.ahead("other", "z", 2)]).toEqual([0, 1, 0]);
});
