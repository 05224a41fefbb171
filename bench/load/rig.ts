import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { shipped } from "../../src/package-root.ts";
import { joinPrivateRedis } from "../../src/store/private/server.ts";
import { folderForRun } from "../../test/support/clean-up.ts";
import { createAudience, type FakePlatform, startFake } from "../../test/support/fakes/audience.ts";

/** What `npm start` runs: here, or in the checkout to compare with. */
const START = resolve(process.env.BENCH_CHECKOUT ?? shipped(), "scripts", "start.js");
const TICKS_A_SECOND = 100;

const CITIES = ["Kyoto", "Paris", "Rome", "Beijing", "London", "Barcelona", "Shanghai", "Lisbon", "Tokyo", "Prague"];
/** No two of the first 1,400 are alike. */
export const wish = (index: number, days = 3) =>
  `${days} days in ${CITIES[index % CITIES.length]} from ${1 + (Math.floor(index / 10) % 28)} April, ${1 + (Math.floor(index / 280) % 5)} adults`;

export function percentile(values: number[], share: number): number {
  return Math.round(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Linux's own account of a process, with all its threads. */
export function usageOf(pid: number) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (name: string) =>
    Math.round((Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)[1]) * 1024) / 1e6);
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13).map(Number);
  return { mb: megabytes("VmRSS"), peakMb: megabytes("VmHWM"), cpuMs: ((user + system) * 1000) / TICKS_A_SECOND };
}

/** Fake platforms in this process, and the way to run Caravan against them in processes of its own, offline. */
export async function openRig(platforms: readonly FakePlatform[], settings: Record<string, string> = {}) {
  // Compiles, if need be, so that no figure includes that.
  spawnSync(process.execPath, [START, "--help"], { stdio: ["ignore", "ignore", "inherit"] });
  const folder = folderForRun();
  const fakes = await Promise.all(platforms.map((platform) => startFake(platform, { record: false })));
  const { PATH, HOME, XDG_CACHE_HOME, NODE_OPTIONS } = process.env;
  const env = {
    ...{
      PATH,
      HOME,
      XDG_CACHE_HOME,
      NODE_OPTIONS,
      TMPDIR: folder,
      CARAVAN_DATA_DIR: folder,
      PORT: "0",
      LOG_LEVEL: "warn",
    },
    // The limits are still checked, which takes time, but never reached.
    ...{ CARAVAN_OFFLINE: "1", CARAVAN_USER_LIMIT: "100000", CARAVAN_CHAT_LIMIT: "100000" },
    ...Object.assign({}, ...fakes.map((fake) => fake.settings)),
    ...settings,
  };
  const children = new Set();
  const logged: string[] = [];

  function run(...args: string[]) {
    const child = spawn(process.execPath, [START, ...args], { cwd: folder, env });
    const exited = once(child, "close").then(([code]) => code);
    const ready = new Promise<string>((onReady, reject) => {
      createInterface({ input: child.stderr }).on("line", (line) => {
        logged.push(line);
        const url = /is running .* at (\S+)/.exec(line)?.[1];
        if (url) onReady(url);
      });
      exited.then(() => reject(new Error(`Caravan ended:\n${logged.slice(-10).join("\n")}`)));
    });
    ready.catch(() => {});
    const end = (signal: NodeJS.Signals) => {
      child.kill(signal);
      return exited;
    };
    const running = { child, ready, exited, end, usage: () => usageOf(child.pid) };
    children.add(running);
    return running;
  }

  async function close() {
    await Promise.all([...children].map((running) => running.end("SIGTERM")));
    await (await joinPrivateRedis(folder, () => {})).leave();
    await Promise.all(fakes.map((fake) => fake.close()));
  }
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => close().finally(() => process.exit(1)));

  return {
    folder,
    logged,
    run,
    stages: fakes.map((fake) => ({ ...createAudience(fake, () => logged.slice(-10).join("\n")), fake })),
    redisPid: () => Number(readFileSync(join(folder, "redis", "redis.pid"), "utf8")),
    socket: join(folder, "redis", "r.sock"),
    close,
  };
}

/** Whether no conversation has anything waiting, running or unsent. */
export async function isQuiet(redis): Promise<boolean> {
  const isBusy = `for _, key in ipairs(redis.call("KEYS", "*")) do
    local name = key:match("}:(%a+)$")
    if name == "inbox" or name == "outbox" or name == "staged" or name == "working" then return 1 end
  end`;
  return !(await redis.eval(isBusy, 0));
}
