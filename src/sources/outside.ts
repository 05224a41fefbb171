import type { Clock } from "../clock.ts";
import type { Config } from "../config.ts";
import type { Log } from "../log/log.ts";
import type { Credit } from "../trip/facts.ts";
import { within } from "./deadline.ts";
import type { Http } from "./http/http.ts";

/** What the client of a service works with. */
export interface Outside {
  config: Config;
  http: Http;
  clock: Clock;
  log: Log;
}

export interface Provider {
  name: string;
  credit: Credit;
}

export interface Attempt<Value> {
  provider: Provider;
  /** Undefined where the provider works but has nothing. */
  ask(): Promise<Value | undefined>;
}

export interface Answer<Value> {
  provider: Provider;
  value: Value;
}

const LONGEST_HEAD_START_MS = 3000;

/**
 * Asks in order until one answers. One that is slow keeps its chance while the next is asked as well.
 * `failed` names those that broke or were still silent.
 */
export async function firstAnswer<Value>(attempts: Attempt<Value>[], waitMs: number, signal?: AbortSignal) {
  const endsMs = performance.now() + waitMs;
  const failed = new Set<string>();
  const asked: Promise<void>[] = [];
  let answer: Answer<Value> | undefined;
  let announce = () => {};
  const answered = new Promise<void>((resolve) => {
    announce = resolve;
  });

  for (const [at, { provider, ask }] of attempts.entries()) {
    failed.add(provider.name);
    const done = ask().then(
      (value) => {
        failed.delete(provider.name);
        if (value === undefined) return;
        answer ??= { provider, value };
        announce();
      },
      // The HTTP layer has logged why.
      () => {},
    );
    asked.push(done);
    const leftMs = endsMs - performance.now();
    const isLast = at === attempts.length - 1;
    const turnMs = isLast ? leftMs : Math.min(leftMs / (attempts.length - at), LONGEST_HEAD_START_MS);
    await within(Promise.race([answered, isLast ? Promise.all(asked) : done]), turnMs, signal);
    if (answer) break;
  }
  return { answer: answer as Answer<Value> | undefined, failed: [...failed] };
}
