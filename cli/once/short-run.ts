import { setFlagsFromString } from "node:v8";

/** V8 polishes code as if it would run for hours. A command that ends in a second never earns that back. */
export function tuneForShortRun(): void {
  // The reader has hundreds of patterns, and most run once or twice on one short line.
  setFlagsFromString("--no-regexp-optimization");
  // Only the planner's inner loops are then optimised. After Node 20 the flag is gone, and would print an error.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=400000");
}
