import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync, constants } from "node:zlib";
import { Redis } from "ioredis";
import { BROTLI_MARK, expanded } from "../../src/store/compression.ts";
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

/** A string's text, even if it is stored compressed. Empty for a key of another type. */
export const textAt = (redis, key: string): Promise<string> =>
  redis.getBuffer(key).then(
    (bytes) => (bytes ? expanded(bytes) : ""),
    () => "",
  );

/** One of Redis's files as text, followed by the text of each compressed value in it. */
export function textOfFile(bytes: Buffer): string {
  const text = bytes.toString("latin1");
  const inner = [...text.matchAll(new RegExp(BROTLI_MARK.toString("latin1"), "g"))].map(({ index }) =>
    // The file may end in the middle of a value.
    brotliDecompressSync(bytes.subarray(index + BROTLI_MARK.length), { finishFlush: constants.BROTLI_OPERATION_FLUSH }),
  );
  return [text, ...inner].join("\n");
}

const READERS = {
  string: textAt,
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
