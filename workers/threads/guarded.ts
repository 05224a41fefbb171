import { Piscina } from "piscina";
import type { ThreadModule } from "./modules.ts";
import { moduleUrl, threadOptions } from "./pool.ts";
import type { ThreadJob } from "./thread.ts";

const WITHIN_MS = 15_000;
const MOST_BYTES = 400e6;
const WATCH_EVERY_MS = 50;

let last: Promise<unknown> = Promise.resolve();

async function runAlone(job: ThreadJob) {
  const thread = new Piscina<ThreadJob>({ ...threadOptions(), minThreads: 0, maxThreads: 1 });
  const stop = new AbortController();
  const [startedMs, bytes] = [performance.now(), process.memoryUsage.rss()];
  // A thread's own limits leave out its buffers, so the whole process is watched.
  const watch = setInterval(() => {
    if (performance.now() - startedMs > WITHIN_MS || process.memoryUsage.rss() - bytes > MOST_BYTES) stop.abort();
  }, WATCH_EVERY_MS);
  try {
    return await thread.on("error", () => stop.abort()).run(job, { signal: stop.signal });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    clearInterval(watch);
    await thread.destroy();
  }
}

/**
 * As the pool's `offload`, for work whose cost a stranger's file decides. It runs one at a time, apart from planning,
 * and gives undefined if it had to be stopped for taking too much time or memory.
 */
export const guarded =
  <Work extends (...args: never[]) => unknown>(path: ThreadModule, name: string) =>
  (...args: Parameters<Work>): Promise<Awaited<ReturnType<Work>> | undefined> => {
    const result = last.then(() => runAlone({ module: moduleUrl(path), name, args }));
    last = result.catch(() => {});
    return result;
  };
