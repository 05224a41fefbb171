import type { Hono } from "hono";
import type { HttpEnv } from "../../adapters/http/access.ts";
import type { AdapterHost, ChatAdapter } from "../../src/chat/adapter.ts";
import type { Platform } from "../../src/chat/event.ts";
import type { Messenger } from "../../src/chat/messenger.ts";
import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import type { ConversationLayer } from "../../src/conversation/feature.ts";
import type { Log } from "../../src/log/log.ts";
import type { StartResearch } from "../../src/sources/research/research.ts";
import type { Cache, Limiter } from "../../src/sources/shared-state.ts";
import type { RedisCheckpointer } from "../../src/store/checkpointer.ts";
import type { Connection } from "../../src/store/connection.ts";
import type { Documents } from "../../src/store/documents.ts";
import type { Streams } from "../../src/store/streams.ts";
import type { Pool } from "../../workers/threads/pool.ts";
import type { RunResearch, Schedule } from "../../workers/workers.ts";

/** A gateway listens and stores what it hears. A worker does all the rest. */
export const ROLES = ["gateway", "worker"] as const;
export type Role = (typeof ROLES)[number];

/** What a running Caravan offers the features that are wired into it. */
export interface Runtime {
  config: Config;
  clock: Clock;
  log: Log;
  roles: readonly Role[];
  /** From `--demo`. */
  demo: boolean;
  /** Tells the operator something. */
  announce(line: string): void;

  redis: Connection;
  cache: Cache;
  limiter: Limiter;
  checkpointer: RedisCheckpointer;
  /** For reading outside a turn, as a page does. Only turns write. */
  documents: Pick<Documents, "read">;
  /** The messages of web and terminal conversations. */
  streams: Streams;
  pool: Pool;
  /** One for each platform that this process serves. */
  messengers: Partial<Record<Platform, Messenger>>;

  /** Routes added while wiring are served by gateways, behind the access rule. */
  app: Hono<HttpEnv>;
  /** PUBLIC_URL, or else the address that this process listens on, once it does. A mere worker or chat has none. */
  url(): string | undefined;
  /** Gateways start and stop it, and their health follows it. */
  addAdapter(adapter: ChatAdapter): void;
  repeat(schedule: Schedule): void;
  startResearch: StartResearch;
  /** Gives the workers the way to do that research. */
  onResearch(run: RunResearch): void;
  /** Runs at shutdown, once the workers have stopped and while Redis is still there. */
  onStop(cleanUp: () => unknown): void;
}

export interface Product {
  layer: ConversationLayer;
  suggestCities?: AdapterHost["suggestCities"];
}

export type Wire = (runtime: Runtime) => Product | Promise<Product>;
