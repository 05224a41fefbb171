import { once } from "node:events";
import { Cluster, Redis } from "ioredis";
import type { Log } from "../log/log.ts";
import { describeError } from "../log/scrub.ts";

export type Connection = Redis | Cluster;

const retryStrategy = (attempt: number) => Math.min(attempt * 50, 1000);
/** Commands wait for a lost server to come back, so an outage delays work and fails none. */
const PATIENT = { maxRetriesPerRequest: null };

/** What is sent in one round of the event loop goes in one write, which Redis answers after one write to its disk. */
class BatchingRedis extends Redis {
  override sendCommand(...sent: Parameters<Redis["sendCommand"]>): unknown {
    const { stream } = this;
    if (this.status === "ready" && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...sent);
  }
}

function connectToCluster(addresses: string): Cluster {
  const nodes = addresses.split(",").map((address) => new URL(address.trim()));
  const [first] = nodes;
  return new Cluster(
    nodes.map((node) => ({ host: node.hostname, port: Number(node.port || 6379) })),
    {
      clusterRetryStrategy: retryStrategy,
      redisOptions: {
        ...PATIENT,
        username: decodeURIComponent(first?.username ?? "") || undefined,
        password: decodeURIComponent(first?.password ?? "") || undefined,
        tls: first?.protocol === "rediss:" ? {} : undefined,
      },
    },
  );
}

/** `address` is a URL or the path of a socket; for a cluster, the URLs of some nodes with commas between. */
export async function connect(address: string, isCluster: boolean, log: Log): Promise<Connection> {
  const redis = isCluster ? connectToCluster(address) : new BatchingRedis(address, { ...PATIENT, retryStrategy });
  try {
    await once(redis, "ready");
  } catch (error) {
    redis.disconnect();
    throw new Error(`Redis does not answer (${describeError(error)}). Check REDIS_URL, or unset it for a private one.`);
  }
  let reported = false;
  redis.on("ready", () => {
    reported = false;
  });
  redis.on("error", (err) => {
    if (!reported) log.warn({ err }, "Redis is out of reach");
    reported = true;
  });
  return redis;
}

export const mastersOf = (redis: Connection): Redis[] => (redis instanceof Cluster ? redis.nodes("master") : [redis]);

/** Every key that matches, from every node. It reads the whole keyspace, so it is no part of serving a message. */
export async function* scanKeys(redis: Connection, match: string): AsyncGenerator<string> {
  for (const node of mastersOf(redis)) {
    for await (const found of node.scanStream({ match, count: 1000 })) yield* found;
  }
}
