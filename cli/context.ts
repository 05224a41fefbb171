import type { Clock } from "../src/clock.ts";
import type { Config } from "../src/config.ts";

/** The settings, with the command line's common options applied. */
export interface CliContext {
  config: Config;
  clock: Clock;
  /** From `--today`. */
  today?: string;
  demo: boolean;
}
