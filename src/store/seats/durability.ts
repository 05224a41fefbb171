import type { Connection } from "../connection.ts";

const DISK_WAIT_MS = 5000;

/** How a write is known to be on disk: Redis syncs before each reply, or it can be asked to wait for the next sync. */
export type Durability = "always" | "on-request" | "none";

export const NEEDS_DURABLE_REDIS =
  "This Redis cannot promise that a booking is on disk. Give it `appendonly yes`, and before Redis 7.2 also `appendfsync always`.";

/** Each pipeline names the key, which takes it to the right node of a cluster. */
export async function durabilityOf(redis: Connection, key: string): Promise<Durability> {
  const [, config] = (await redis.pipeline().exists(key).config("GET", "*append*").exec()) ?? [];
  const settings = Array.isArray(config?.[1]) ? config[1].map(String) : [];
  const setting = (name: string) => settings[settings.indexOf(name) + 1];
  const syncsAlways = setting("appendfsync") === "always" && setting("no-appendfsync-on-rewrite") === "no";
  if (setting("appendonly") === "yes" && syncsAlways) return "always";
  // Hosted servers forbid CONFIG, so WAITAOF is simply tried. It fails where there is no such command, or no file.
  const [, waited] = (await redis.pipeline().exists(key).call("WAITAOF", 1, 0, 1).exec()) ?? [];
  return waited?.[0] === null ? "on-request" : "none";
}

/** Runs a script and waits, on the same connection, until its writes are on disk. */
export async function evalAndSync(
  redis: Connection,
  lua: string,
  key: string,
  args: (string | number)[],
): Promise<unknown> {
  const replies = await redis
    .pipeline()
    .eval(lua, 1, key, ...args)
    .call("WAITAOF", 1, 0, DISK_WAIT_MS)
    .exec();
  const [result, synced] = (replies ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
  if (!Array.isArray(synced) || synced[0] !== 1) throw new Error("Redis did not write a booking to disk in time");
  return result;
}
