import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Cluster, Redis } from "ioredis";
import { obtainBinary } from "../../src/store/private/binary.ts";

const HOST = "127.0.0.1";
const SLOTS = [
  [0, 5460],
  [5461, 10_922],
  [10_923, 16_383],
];

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** A three-node Redis Cluster on loopback. `settings` points Caravan at it. It needs Redis 7 or Valkey. */
export async function startCluster() {
  const { command, env } = await obtainBinary(() => {});
  const folder = await mkdtemp(join(tmpdir(), "caravan-test-"));
  const ports = await freePorts(2 * SLOTS.length);
  const nodes = SLOTS.map((slots, index) => {
    const [port, bus] = ports.slice(2 * index);
    const flags = `--bind ${HOST} --port ${port} --cluster-port ${bus} --cluster-enabled yes --cluster-config-file ${port}.conf`;
    const keeping = `--appendonly yes --appendfsync always --appenddirname ${port}`;
    const server = spawn(command, [...`${flags} ${keeping}`.split(" "), "--save", ""], {
      cwd: folder,
      env,
      stdio: "ignore",
    });
    const redis = new Redis(port, HOST, { retryStrategy: () => 20, maxRetriesPerRequest: 1000 }).on("error", () => {});
    return { slots, port, bus, server, redis };
  });
  for (const { redis, slots } of nodes) {
    await redis.call("CLUSTER", "ADDSLOTSRANGE", ...slots);
    for (const { port, bus } of nodes) await redis.call("CLUSTER", "MEET", HOST, port, bus);
  }
  for (const { redis } of nodes) while (!/cluster_state:ok/.test(await redis.cluster("INFO"))) await sleep(50);
  const onAll = (call) => Promise.all(nodes.map(({ redis }) => call(redis)));
  /** So that a test can treat it as one server. */
  const whole = Object.assign(
    new Cluster([{ host: HOST, port: ports[0] }]).on("error", () => {}),
    {
      keys: async (pattern: string) => (await onAll((node) => node.keys(pattern))).flat(),
      client: (...args) => onAll((node) => node.client(...args)),
    },
  );
  await once(whole, "ready");
  return {
    redis: whole,
    settings: { REDIS_URL: nodes.map(({ port }) => `redis://${HOST}:${port}`).join(","), REDIS_CLUSTER: "1" },
    nodes: nodes.map(({ redis }) => redis),
    async stop() {
      whole.disconnect();
      for (const { redis } of nodes) redis.disconnect();
      await Promise.all(nodes.map(({ server }) => server.kill() && once(server, "exit")));
      await rm(folder, { recursive: true, force: true });
    },
  };
}
