import { isDeepStrictEqual } from "node:util";
import type { RunnableConfig } from "@langchain/core/runnables";
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointPendingWrite,
  type CheckpointTuple,
  compareWritesSortKeys,
  getCheckpointId,
  maxChannelVersion,
  type PendingWrite,
  TASKS,
  WRITES_IDX_MAP,
  writesSortKey,
} from "@langchain/langgraph-checkpoint";
import { type Connection, scanKeys } from "./connection.ts";
import { keys } from "./keys.ts";
import { runScript } from "./script.ts";

/** A thread is deleted when its task ends. This clears up after the ones that never do. */
const KEEP_SECONDS = 6 * 3600;

type Field =
  | [kind: "checkpoint", namespace: string, id: string]
  | [kind: "value", namespace: string, channel: string, version: string | number]
  | [kind: "write", namespace: string, id: string, taskId: string, index: number];
type FieldOf<Kind> = Extract<Field, [Kind, ...unknown[]]>;
type Change = [command: "HSET" | "HSETNX", field: Field, value: unknown];

interface Saved {
  threadId: string;
  parentId?: string;
  checkpoint: Checkpoint;
  metadata: CheckpointMetadata;
}
interface SavedWrite {
  taskPath: string;
  channel: string;
  value: unknown;
}

const SAVE = `
for at = 1, #ARGV, 3 do redis.call(ARGV[at], KEYS[1], ARGV[at + 1], ARGV[at + 2]) end
redis.call("EXPIRE", KEYS[1], ${KEEP_SECONDS})`;

const configFor = (thread_id: string, checkpoint_ns: string, checkpoint_id: string) => ({
  configurable: { thread_id, checkpoint_ns, checkpoint_id },
});

function required(config: RunnableConfig, name: "thread_id" | "checkpoint_id"): string {
  const value = config.configurable?.[name];
  if (value === undefined) throw new Error(`A checkpoint cannot be saved without a ${name}.`);
  return value;
}

/** LangGraph checkpoints on plain Redis. A thread is one short run, so it is one hash, which expires as a whole. */
export class RedisCheckpointer extends BaseCheckpointSaver {
  readonly #redis: Connection;
  readonly #held = new Map<string, Change[]>();

  constructor(redis: Connection) {
    super();
    this.#redis = redis;
  }

  /** Keeps a thread's saves in memory, unread, until `release`. Returns the way to throw away what is still held. */
  hold(threadId: string): () => void {
    const held: Change[] = [];
    this.#held.set(threadId, held);
    return () => void (this.#held.get(threadId) === held && this.#held.delete(threadId));
  }

  /** Writes what was held. Later saves are written as they come. */
  async release(threadId: string): Promise<void> {
    const held = this.#held.get(threadId);
    this.#held.delete(threadId);
    if (held?.length) await this.#save(threadId, held);
  }

  /** With whole numbers, two forks of one checkpoint would overwrite each other's values. */
  override getNextVersion(current: number | undefined): number {
    return Math.floor(current ?? 0) + 1 + Math.random() / 2;
  }

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    if (config.configurable?.thread_id === undefined) return undefined;
    const configurable = { ...config.configurable, checkpoint_ns: config.configurable.checkpoint_ns ?? "" };
    for await (const tuple of this.list({ configurable })) return tuple;
    return undefined;
  }

  async *list(config: RunnableConfig, options: CheckpointListOptions = {}): AsyncGenerator<CheckpointTuple> {
    const { thread_id: threadId, checkpoint_ns: namespace } = config.configurable ?? {};
    const wantedId = config.configurable?.checkpoint_id;
    const before = options.before && getCheckpointId(options.before);
    const filter = Object.entries(options.filter ?? {});
    let left = options.limit ?? Number.POSITIVE_INFINITY;
    const threads = threadId === undefined ? scanKeys(this.#redis, keys.allCheckpoints) : [keys.checkpoints(threadId)];
    for await (const key of threads) {
      const fields = (await this.#redis.hkeys(key)).map((field): Field => JSON.parse(field));
      const newestFirst = fields
        .filter((field) => field[0] === "checkpoint")
        .filter(([, ns, id]) => (namespace ?? ns) === ns && (wantedId || id) === id && (!before || id < before))
        .sort((a, b) => (a[2] < b[2] ? 1 : -1));
      for (const field of newestFirst) {
        if (left <= 0) return;
        const tuple = await this.#tuple(key, field, fields);
        const metadata: Record<string, unknown> = { ...tuple?.metadata };
        if (!tuple || !filter.every(([name, value]) => isDeepStrictEqual(metadata[name], value))) continue;
        left -= 1;
        yield tuple;
      }
    }
  }

  async put(config: RunnableConfig, checkpoint: Checkpoint, metadata: CheckpointMetadata, changed: ChannelVersions) {
    const threadId = required(config, "thread_id");
    const namespace = config.configurable?.checkpoint_ns ?? "";
    const parentId = config.configurable?.checkpoint_id;
    const saved: Saved = { threadId, parentId, metadata, checkpoint: { ...checkpoint, channel_values: {} } };
    const values = Object.entries(changed)
      .filter(([channel]) => channel in checkpoint.channel_values)
      .map(
        ([channel, version]): Change => [
          "HSET",
          ["value", namespace, channel, version],
          { value: checkpoint.channel_values[channel] },
        ],
      );
    await this.#save(threadId, [["HSET", ["checkpoint", namespace, checkpoint.id], saved], ...values]);
    return configFor(threadId, namespace, checkpoint.id);
  }

  async putWrites(config: RunnableConfig, writes: PendingWrite[], taskId: string, taskPath = ""): Promise<void> {
    const namespace = config.configurable?.checkpoint_ns ?? "";
    const id = required(config, "checkpoint_id");
    const changes = writes.map(([channel, value], position): Change => {
      // Errors and interrupts have negative indexes, and the newest of those counts.
      const index = WRITES_IDX_MAP[channel] ?? position;
      return [index < 0 ? "HSET" : "HSETNX", ["write", namespace, id, taskId, index], { taskPath, channel, value }];
    });
    await this.#save(required(config, "thread_id"), changes);
  }

  async deleteThread(threadId: string): Promise<void> {
    await this.#redis.del(keys.checkpoints(threadId));
  }

  async #save(threadId: string, changes: Change[]): Promise<void> {
    if (this.#held.get(threadId)?.push(...changes) !== undefined) return;
    const args = changes.map(async ([command, field, value]) => {
      const [, json] = await this.serde.dumpsTyped(value);
      return [command, JSON.stringify(field), Buffer.from(json)];
    });
    await runScript(this.#redis, SAVE, 1, keys.checkpoints(threadId), ...(await Promise.all(args)).flat());
  }

  async #load<Value>(key: string, field: Field): Promise<Value | undefined> {
    const json = await this.#redis.hget(key, JSON.stringify(field));
    return json === null ? undefined : this.serde.loadsTyped("json", json);
  }

  async #writes(key: string, namespace: string, id: string, fields: Field[]): Promise<CheckpointPendingWrite[]> {
    const own = fields
      .filter((field) => field[0] === "write")
      .filter((field) => field[1] === namespace && field[2] === id);
    const loaded = own.map(async (field) => {
      const write = await this.#load<SavedWrite>(key, field);
      return write ? [{ ...write, taskId: field[3], order: writesSortKey(write.taskPath, field[3], field[4]) }] : [];
    });
    return (await Promise.all(loaded))
      .flat()
      .sort((a, b) => compareWritesSortKeys(a.order, b.order))
      .map(({ taskId, channel, value }) => [taskId, channel, value]);
  }

  async #tuple(key: string, field: FieldOf<"checkpoint">, fields: Field[]): Promise<CheckpointTuple | undefined> {
    const [, namespace, id] = field;
    const saved = await this.#load<Saved>(key, field);
    if (!saved) return undefined;
    const { threadId, parentId, checkpoint, metadata } = saved;
    await Promise.all(
      Object.entries(checkpoint.channel_versions).map(async ([channel, version]) => {
        const stored = await this.#load<{ value: unknown }>(key, ["value", namespace, channel, version]);
        if (stored) checkpoint.channel_values[channel] = stored.value;
      }),
    );
    // Before its fourth format, LangGraph kept pending sends among the parent's writes.
    if (checkpoint.v < 4 && parentId) {
      const sends = (await this.#writes(key, namespace, parentId, fields)).filter(([, channel]) => channel === TASKS);
      const versions = Object.values(checkpoint.channel_versions);
      checkpoint.channel_values[TASKS] = sends.map(([, , value]) => value);
      checkpoint.channel_versions[TASKS] = versions.length > 0 ? maxChannelVersion(...versions) : 1;
    }
    return {
      config: configFor(threadId, namespace, id),
      checkpoint,
      metadata,
      pendingWrites: await this.#writes(key, namespace, id, fields),
      ...(parentId && { parentConfig: configFor(threadId, namespace, parentId) }),
    };
  }
}
