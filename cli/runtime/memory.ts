import { setFlagsFromString } from "node:v8";

/** How far a heap may grow past its live data before it is collected in full. */
const GARBAGE_PERCENT = { usual: 10, crowded: 60 };
const LOOK_EVERY_MS = 500;

const growHeapBy = (percent: number) => setFlagsFromString(`--heap-growing-percent=${percent}`);

/**
 * On a large machine V8 lets garbage grow to several times the live data. These flags are among the few that it
 * reads as it runs, so they work however Caravan was started.
 */
export function keepMemorySmall(): void {
  const holdYoungGeneration = () => setFlagsFromString("--semi-space-growth-factor=1");
  growHeapBy(GARBAGE_PERCENT.usual);
  // For the threads. With less, a map's pixels outlive two collections, and then it takes a full one to free them.
  setFlagsFromString("--min-semi-space-size=4");
  // The canvas's allocator would hold some 70 MB of freed pixels.
  // biome-ignore lint/style/noProcessEnv: this is no setting of Caravan's, and the allocator takes it no other way
  process.env.MIMALLOC_PURGE_DELAY ??= "0";
  holdYoungGeneration();
  // Each new thread resets it.
  process.on("worker", (thread) => thread.once("online", holdYoungGeneration));
}

/** While people wait, speed matters more: each full collection also throws away machine code, which is then made again. */
export function spendMemoryWhile(isCrowded: () => boolean): void {
  let wasCrowded = false;
  setInterval(() => {
    if (isCrowded() === wasCrowded) return;
    wasCrowded = !wasCrowded;
    growHeapBy(wasCrowded ? GARBAGE_PERCENT.crowded : GARBAGE_PERCENT.usual);
  }, LOOK_EVERY_MS).unref();
}
