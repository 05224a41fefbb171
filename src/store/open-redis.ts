import type { Config } from "../config.ts";
import type { Log } from "../log/log.ts";
import { type Connection, connect } from "./connection.ts";
import { joinPrivateRedis } from "./private/server.ts";

/** The Redis that the settings name, or else the data folder's private one. */
export async function openRedis(
  config: Config,
  log: Log,
  announce: (line: string) => void,
): Promise<{ redis: Connection; close(): Promise<void> }> {
  if (config.REDIS_URL) {
    const redis = await connect(config.REDIS_URL, config.REDIS_CLUSTER, log);
    return { redis, close: async () => redis.disconnect() };
  }
  const server = await joinPrivateRedis(config.CARAVAN_DATA_DIR, announce);
  const redis = await connect(server.socket, false, log);
  announce(`REDIS_URL is not set, so trips are kept by a private Redis in ${config.CARAVAN_DATA_DIR}`);
  return {
    redis,
    async close() {
      redis.disconnect();
      await server.leave();
    },
  };
}
