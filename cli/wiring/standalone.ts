import { createLog } from "../../src/log/log.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import type { CliContext } from "../context.ts";
import type { Surroundings } from "./services.ts";

/** For a command that runs once, with no Redis. */
export const standalone = ({ config, clock }: CliContext): Surroundings => ({
  config,
  clock,
  log: createLog(config),
  cache: memoryCache(),
  limiter: memoryLimiter(),
});
