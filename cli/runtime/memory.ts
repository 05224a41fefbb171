import { setFlagsFromString } from "node:v8";

/**
 * On a large machine V8 lets garbage grow to several times the live data, and keeps machine code for all that is warm. These flags are among the few that it
 * reads as it runs, so they work however Caravan was started.
 */
export function keepMemorySmall(): void {
  const holdYoungGeneration = () => setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=10");
  setFlagsFromString("--no-sparkplug");
  holdYoungGeneration();
  // Each new thread resets it.
  process.on("worker", (thread) => thread.once("online", holdYoungGeneration));
}
