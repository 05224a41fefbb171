import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { Piscina } from "piscina";
import type { Log } from "../../src/log/log.ts";
import type { ThreadModule } from "./modules.ts";
import type { ThreadJob } from "./thread.ts";

/** `.ts` when run from the sources, `.js` when bundled. */
const EXTENSION = extname(import.meta.url);
const THREAD = "workers/threads/thread";
const MOST_THREADS = 4;
const CROWD = 3;
const IDLE_MS = 60_000;

export const moduleUrl = (path: ThreadModule) => new URL(`../../${path}${EXTENSION}`, import.meta.url).href;

/** A thread does not inherit the main one's way of loading TypeScript, so from the sources it sets that up first. */
function threadArguments(): string[] {
  if (EXTENSION === ".js") return [];
  const setUp = `import { register } from ${JSON.stringify(import.meta.resolve("tsx/esm/api"))}; register();`;
  return ["--import", `data:text/javascript,${encodeURIComponent(setUp)}`];
}

export const threadOptions = () => ({
  filename: moduleUrl(THREAD),
  execArgv: threadArguments(),
  // By default an idle thread blocks, and timers and I/O inside it would stand still.
  atomics: "disabled" as const,
});

/** Some threads and their queue. None starts until it is needed. */
function createLane(log: Log, size: { minThreads: number; maxThreads: number; concurrentTasksPerWorker?: number }) {
  let threads: Piscina<ThreadJob> | undefined;

  function run(job: ThreadJob, signal?: AbortSignal) {
    threads ??= new Piscina({
      ...threadOptions(),
      ...size,
      idleTimeout: IDLE_MS,
      // The default costs each thread some 30 MB more, and plans no faster.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    }).on("error", (err) => log.error({ err }, "A thread failed"));
    return threads.run(job, { signal });
  }

  return {
    /**
     * A module's function, to be run in a thread: `offload<typeof schedule>("src/planner/schedule", "schedule")`.
     * Arguments and result are copied, so they must be plain data, and a Buffer arrives as a Uint8Array.
     * The signal stops the thread itself, and the next job waits for a new one.
     */
    offload:
      <Work extends (...args: never[]) => unknown>(path: ThreadModule, name: string, signal?: AbortSignal) =>
      (...args: Parameters<Work>): Promise<Awaited<ReturnType<Work>>> =>
        run({ module: moduleUrl(path), name, args }, signal),
    /** Loads a module in a thread ahead of its first use. Without one, it only starts the thread. */
    warm: (path: ThreadModule = THREAD): Promise<void> => run({ module: moduleUrl(path), args: [] }),
    /** Whether jobs stand in line for a thread. */
    isCrowded: () => (threads?.queueSize ?? 0) >= CROWD,
    close: async () => threads?.destroy(),
  };
}

/** Threads for planning and drawing, so that neither holds up an acknowledgement. Large jobs have their own. */
export function createPool(log: Log) {
  const maxThreads = Math.min(MOST_THREADS, Math.max(1, availableParallelism() - 1));
  // A thread that has its next job at hand does not idle until the main one gets round to it.
  const small = createLane(log, { minThreads: 1, maxThreads, concurrentTasksPerWorker: 2 });
  const large = createLane(log, { minThreads: 0, maxThreads: Math.ceil(maxThreads / 2) });
  return { ...small, large, close: () => Promise.all([small.close(), large.close()]) };
}

export type Pool = ReturnType<typeof createPool>;
