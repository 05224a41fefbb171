import { setTimeout as sleep } from "node:timers/promises";
import { type Api, GrammyError } from "grammy";
import type { Log } from "../../src/log/log.ts";
import { describeError } from "../../src/log/scrub.ts";
import { POLL_SECONDS, says } from "./api.ts";
import { WANTED_UPDATES } from "./update.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15_000;

function explain(error: unknown): string {
  if (!(error instanceof GrammyError && error.error_code === 409))
    return `Telegram is not heard: ${describeError(error)}`;
  return "Another program is taking this Telegram bot's updates (409). Stop it, or give each its own TELEGRAM_BOT_TOKEN.";
}

/** Unlike the library's own loop, this confirms updates only once `take` has stored them, and outlives a 409. */
export function startPolling(api: Api, take: (updates: unknown[]) => Promise<void>, log: Log) {
  const stopping = new AbortController();
  const { signal } = stopping;
  let trouble: string | undefined;
  let offset: number | undefined;

  async function pollOnce(): Promise<void> {
    // After trouble an answer is wanted at once, since health depends on it.
    const query = { offset, timeout: trouble ? 0 : POLL_SECONDS, allowed_updates: WANTED_UPDATES };
    // grammY types its signal as that of a polyfill, and takes Node's.
    const updates = await api.getUpdates(query, signal as Parameters<Api["getUpdates"]>[1]);
    await take(updates);
    // A kept offset would swallow updates when Telegram starts its numbers anew, as it does after a quiet week.
    const last = updates.at(-1);
    offset = last && last.update_id + 1;
  }

  async function run(): Promise<void> {
    let pauseMs = FIRST_PAUSE_MS;
    while (!signal.aborted) {
      try {
        await pollOnce();
        trouble = undefined;
        pauseMs = FIRST_PAUSE_MS;
      } catch (error) {
        if (signal.aborted) return;
        trouble = explain(error);
        log.warn(trouble);
        if (says(error, /webhook/i)) await api.deleteWebhook().catch(() => {});
        const askedMs = error instanceof GrammyError ? (error.parameters.retry_after ?? 0) * 1000 : 0;
        await sleep(Math.max(pauseMs, askedMs), undefined, { signal }).catch(() => {});
        pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
      }
    }
  }

  const running = run();
  return {
    trouble: () => trouble,
    stop(): Promise<void> {
      stopping.abort();
      return running;
    },
  };
}
