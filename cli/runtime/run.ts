import { once } from "node:events";
import { mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { destination } from "pino";
import type { Config } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { within } from "../../workers/deadline.ts";
import { keepMemorySmall, spendMemoryWhile } from "./memory.ts";
import { followEnvFile } from "./reload.ts";
import type { StartOptions } from "./start.ts";

/** Told to stop while it is still starting, Caravan waits this long for the chance to stop cleanly. */
const ABANDON_START_MS = 3000;

/** Log lines would tear a conversation apart, so during one they go to a file, which each chat begins afresh. */
function chatLog(config: Config) {
  mkdirSync(config.CARAVAN_DATA_DIR, { recursive: true, mode: 0o700 });
  return createLog(config, destination(openSync(join(config.CARAVAN_DATA_DIR, "chat.log"), "w", 0o600)));
}

/** Runs Caravan as this process: until it is told to stop, or its terminal chat ends. */
export async function runCaravan(options: StartOptions): Promise<never> {
  keepMemorySmall();
  const log = options.terminal ? chatLog(options.config) : createLog(options.config);
  // One stray promise in one conversation is no reason to drop all the others.
  process.on("unhandledRejection", (err) => log.error({ err }, "A rejection went unhandled"));
  const leaving = new AbortController();
  // These stay for the whole shutdown: npm passes on a Ctrl-C that has reached this process already.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => leaving.abort());
  options.terminal?.output.on("error", () => leaving.abort());
  const asked = once(leaving.signal, "abort");

  followEnvFile(options.config, log);
  // Only now, since loading the libraries is what would make the heap grow.
  const starting = import("./start.ts").then(({ startCaravan }) => startCaravan({ ...options, log }));
  const caravan = await Promise.race([starting, asked.then(() => within(ABANDON_START_MS, starting))]);
  spendMemoryWhile(caravan.isCrowded);
  await Promise.race([asked, caravan.terminalClosed ?? asked]);
  await caravan.stop();
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit(0);
}
