import { Hono } from "hono";
import { needsToken } from "../../adapters/http/access.ts";
import { startHttp } from "../../adapters/http/server.ts";
import type { TerminalIo } from "../../adapters/terminal/screen.ts";
import type { AdapterHost, ChatAdapter } from "../../src/chat/adapter.ts";
import { Platform } from "../../src/chat/event.ts";
import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import { createLog, type Log } from "../../src/log/log.ts";
import { scrub } from "../../src/log/scrub.ts";
import { RedisCheckpointer } from "../../src/store/checkpointer.ts";
import { openRedis } from "../../src/store/open-redis.ts";
import { createStore, type Store } from "../../src/store/store.ts";
import { within } from "../../workers/deadline.ts";
import { createIntake } from "../../workers/intake.ts";
import { createMetrics, type Metrics } from "../../workers/metrics.ts";
import { queueResearch } from "../../workers/research-queue.ts";
import { createPool } from "../../workers/threads/pool.ts";
import { type RunResearch, type Schedule, startWorkers } from "../../workers/workers.ts";
import { addPlatforms, createGateway } from "./gateway.ts";
import { serverMessengers } from "./messengers.ts";
import { ROLES, type Role, type Runtime, type Wire } from "./runtime.ts";

export interface StartOptions {
  config: Config;
  clock: Clock;
  /** Both, unless said otherwise. */
  roles?: readonly Role[];
  demo?: boolean;
  log?: Log;
  announce?(line: string): void;
  /** Opens the terminal chat. `alone`, it is all that this process serves: no port and no platform. */
  terminal?: TerminalIo & { alone?: boolean };
  /** In place of the product's own features. */
  wire?: Wire;
}

type OnStop = Runtime["onStop"];

const STEP_WITHIN_MS = 12_000;

const wireProduct: Wire = async (runtime) => {
  // While a thread starts, the heap is free to grow (see memory.ts), so nothing else is loaded meanwhile.
  if (runtime.roles.includes("worker")) await runtime.pool.warm();
  return (await import("../wiring/features.ts")).wireFeatures(runtime);
};

async function scrape(
  { registry, waiting }: Metrics,
  { redis, queues }: Store,
  platforms: Platform[],
): Promise<string> {
  const names = platforms.flatMap((platform) =>
    (["turns", "tasks", "delivery"] as const).map((kind) => `${kind}-${platform}` as const),
  );
  if (redis.status === "ready")
    await Promise.all(names.map(async (queue) => waiting.set({ queue }, await queues.waiting(queue))));
  return registry.metrics();
}

async function assemble(options: StartOptions, log: Log, onStop: OnStop) {
  const { config, clock, roles = ROLES, demo = false, terminal, wire = wireProduct } = options;
  const announce = (line: string) => (options.announce ?? console.error)(scrub(line));
  const isGateway = roles.includes("gateway");
  const isServer = !terminal?.alone;

  const { redis, close } = await openRedis(config, log, announce);
  onStop(close);
  const store = createStore(redis);
  onStop(store.close);
  const pool = createPool(log);
  onStop(pool.close);
  const messengers = {
    ...(isServer && (await serverMessengers(config, store))),
    ...(terminal && { terminal: store.streams.messenger }),
  };
  const adapters: ChatAdapter[] = [];
  const schedules: Schedule[] = [];
  let research: RunResearch | undefined;
  let url = "";
  const { cache, limiter, documents, streams } = store;
  const runtime: Runtime = {
    ...{
      config,
      clock,
      log,
      roles,
      demo,
      announce,
      redis,
      cache,
      limiter,
      documents,
      streams,
      pool,
      messengers,
      onStop,
    },
    checkpointer: new RedisCheckpointer(redis),
    app: new Hono(),
    url: () => config.PUBLIC_URL ?? (isGateway && url ? url : undefined),
    addAdapter: (adapter) => void (isGateway && isServer && adapters.push(adapter)),
    repeat: (schedule) => void schedules.push(schedule),
    startResearch: queueResearch(store),
    onResearch(run) {
      research = run;
    },
  };
  const { layer, suggestCities = () => [] } = await wire(runtime);
  if (isGateway && isServer) await addPlatforms(runtime);

  const context = { config, clock, log, store, layer, metrics: createMetrics() };
  const host: AdapterHost = { controls: layer, receive: createIntake(context), suggestCities, announce };
  const gateway = createGateway(adapters, host);
  let phase: string | undefined = "It is starting.";
  if (isServer) {
    const platforms = Platform.options.filter((platform) => platform in messengers);
    const http = await startHttp({
      config,
      log,
      routes: isGateway ? runtime.app : undefined,
      troubles: () => ({
        ...(phase && { caravan: phase }),
        ...(redis.status !== "ready" && { redis: "It is out of reach." }),
        ...gateway.troubles(),
      }),
      metrics: () => scrape(context.metrics, store, platforms),
    });
    url = http.url;
    onStop(http.stop);
  }
  if (roles.includes("worker")) onStop(await startWorkers(context, messengers, schedules, research));
  onStop(gateway.stop);
  await gateway.start();
  if (isServer) announce(`Caravan is running (${roles.join(" and ")}) at ${url}`);
  if (isServer && isGateway) announce("Open that address in a browser for the web chat.");
  if (isServer && isGateway && needsToken(config) && config.CARAVAN_ACCESS_TOKENS.length === 0) {
    announce("CARAVAN_ACCESS_TOKENS is not set, so only health, trip links and the webhook can be reached there.");
  }

  const chat =
    terminal &&
    (await import("../../adapters/terminal/adapter.ts")).createTerminalAdapter(config, log, store, terminal);
  if (chat) onStop(chat.stop);
  await chat?.start(host);
  phase = undefined;
  onStop(() => {
    phase = "It is stopping.";
  });
  const settled = (conversationId: string) => gateway.stored().then(() => store.settled(conversationId));
  return { url, redis, receive: host.receive, settled, isCrowded: pool.isCrowded, terminalClosed: chat?.closed };
}

/** Resolves once all is ready. `stop` undoes each step in reverse: listening ends first, and Redis last. */
export async function startCaravan(options: StartOptions) {
  const log = options.log ?? createLog(options.config);
  const cleanUps: (() => unknown)[] = [];
  let stopped: Promise<void> | undefined;

  async function cleanUp(): Promise<void> {
    for (const step of cleanUps.toReversed()) {
      await within(STEP_WITHIN_MS, Promise.resolve().then(step)).catch((err) =>
        log.warn({ err }, "A step of shutdown failed"),
      );
    }
  }
  function stop(): Promise<void> {
    stopped ??= cleanUp();
    return stopped;
  }

  try {
    return { ...(await assemble(options, log, (step) => void cleanUps.push(step))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
