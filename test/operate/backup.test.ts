import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../cli/operate/backup.ts";
import { parseConfig } from "../../src/config.ts";
import { startCluster } from "../support/cluster.ts";
import { startRedis } from "../support/redis.ts";
import { openStage } from "../support/stage.ts";
import { newFolder } from "./command.ts";

const on = (settings) => ({ config: parseConfig(settings), clock: () => new Date(), demo: false });

async function empty(start = startRedis) {
  const store = await start();
  onTestFinished(store.stop);
  return store;
}

const readAll = (redis, tag) =>
  Promise.all([
    redis.getBuffer(`${tag}:string`),
    redis.hgetall(`${tag}:hash`),
    redis.lrange(`${tag}:list`, 0, -1),
    redis.smembers(`${tag}:set`),
    redis.zrange(`${tag}:zset`, 0, "-1", "WITHSCORES"),
    redis.xrange(`${tag}:stream`, "-", "+"),
    redis.ttl(`${tag}:hash`),
    redis.ttl(`${tag}:list`).then((seconds) => Math.ceil(seconds / 3600)),
  ]);

test("every kind of value, and when it expires, goes to a cluster and back", async () => {
  const [first, cluster, last] = await Promise.all([empty(), empty(startCluster), empty()]);
  const tags = Array.from({ length: 100 }, (_, index) => `caravan1:{web:${index}}`);
  const writes = first.redis.pipeline().set("caravan1:{cache:1}:entry", "weather").set("another-program", "its own");
  for (const tag of tags) {
    writes.set(`${tag}:string`, Buffer.from([0, 255, 10, 200])).hset(`${tag}:hash`, "城市", "北京\n", "", "");
    writes.rpush(`${tag}:list`, "b", "a", "b").expire(`${tag}:list`, 7200).sadd(`${tag}:set`, 1, 2);
    writes
      .zadd(`${tag}:zset`, "inf", "kept", 7368123456789123, "job", 0.1, "x")
      .xadd(`${tag}:stream`, "*", "change", "{}");
  }
  await writes.exec();
  const [one, two] = ["one", "two"].map((name) => join(newFolder(), name));
  expect(await backUp(one, on(first.settings))).toContain("600 keys");
  await restore(one, on(cluster.settings));
  await backUp(two, on(cluster.settings));
  await restore(two, on(last.settings));
  for (const tag of tags) expect(await readAll(last.redis, tag)).toEqual(await readAll(first.redis, tag));
  expect([await last.redis.dbsize(), statSync(one).mode & 0o777]).toEqual([600, 0o600]);
});

test("a trip and its buttons work on after a restore", async () => {
  const stage = await openStage("telegram");
  const target = await empty();
  onTestFinished(stage.close);
  const ana = stage.dm("Ana");
  await ana.command("plan", "3 days in Kyoto from 12 April");
  await stage.settled(ana);
  const file = join(newFolder(), "backup");
  await backUp(file, { ...on({}), config: stage.config });
  await restore(file, on(target.settings));
  await stage.restart({ ...target.settings, REDIS_CLUSTER: "0" });
  await ana.press("Day 2");
  expect((await ana.waitFor(/\d\d:\d\d/)).text).toContain("13 Apr");
});

test("nothing is written over, and nothing is restored from a file that is not a whole backup", async () => {
  const [source, target] = await Promise.all([empty(), empty()]);
  await source.redis.set("caravan1:{web:1}:trip", "Kyoto");
  const folder = newFolder();
  const file = join(folder, "backup");
  await backUp(file, on(source.settings));
  await expect(backUp(file, on(source.settings))).rejects.toThrow("exists already");
  await expect(backUp(join(folder, "absent", "file"), on(source.settings))).rejects.toThrow("No backup was written");
  await expect(restore(file, on(source.settings))).rejects.toThrow("not empty");
  expect(readdirSync(folder)).toEqual(["backup"]);

  await expect(restore(join(folder, "absent"), on(target.settings))).rejects.toThrow("no such file");
  for (const [bytes, why] of [
    [readFileSync(file).subarray(0, -6), "damaged"],
    ["PORT=1", "not a backup"],
    ["", "Nothing was restored"],
    [gzipSync('{"format":"caravan-backup","version":2,"made":""}\n'), "newer Caravan"],
  ]) {
    writeFileSync(file, bytes);
    await expect(restore(file, on(target.settings))).rejects.toThrow(why);
  }
  expect(await target.redis.dbsize()).toBe(0);
});
