import { setTimeout as sleep } from "node:timers/promises";

/** This many events being stored at once are a crowd, which has passed when none has been for a moment. */
const CROWD = 50;
const MOMENT_MS = 40;
const LONGEST_WAIT_MS = 1000;

/** Telegram sends its next hundred updates only when the last are stored, so in a crowd storing goes before answering. */
export function createCrowd() {
  let storing = 0;
  let storedAtMs = 0;
  let passed: Promise<void> | undefined;

  async function waitOut(): Promise<void> {
    const untilMs = performance.now() + LONGEST_WAIT_MS;
    do await sleep(MOMENT_MS / 2);
    while (performance.now() < untilMs && (storing > 0 || performance.now() - storedAtMs < MOMENT_MS));
    passed = undefined;
  }

  return {
    async count<Result>(store: () => Promise<Result>): Promise<Result> {
      if (++storing >= CROWD) passed ??= waitOut();
      try {
        return await store();
      } finally {
        storing--;
        storedAtMs = performance.now();
      }
    },
    /** Undefined when there is no crowd. */
    passed: () => passed,
  };
}
