import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import { joinPrivateRedis } from "../../src/store/private/server.ts";

/** An empty server of the test's own, got the way Caravan gets its private one. `url` serves as REDIS_URL. */
export async function startRedis() {
  const folder = await mkdtemp(join(tmpdir(), "caravan-test-"));
  const server = await joinPrivateRedis(folder, () => {});
  const redis = new Redis(server.socket, { maxRetriesPerRequest: null });
  redis.on("error", () => {});
  return {
    url: server.socket,
    settings: { REDIS_URL: server.socket },
    redis,
    async stop() {
      redis.disconnect();
      await server.leave();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

const READERS = {
  string: (redis, key) => redis.get(key),
  hash: (redis, key) => redis.hgetall(key),
  list: (redis, key) => redis.lrange(key, 0, -1),
  set: (redis, key) => redis.smembers(key),
  zset: (redis, key) => redis.zrange(key, 0, -1),
  stream: (redis, key) => redis.xrange(key, "-", "+"),
  none: () => null,
};

/** Every key and value as one text, to search for what must not be there. */
export async function dumpRedis(redis): Promise<string> {
  const lines = (await redis.keys("*")).map(
    async (key) => `${key} ${JSON.stringify(await READERS[await redis.type(key)](redis, key))}`,
  );
  return (await Promise.all(lines)).join("\n");
}
