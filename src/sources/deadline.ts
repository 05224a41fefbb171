/** A known city may wait 2 s for live facts and a new one 10 s, less the work that follows. */
export const WAIT_MS = { knownCity: 1850, newCity: 8500, geocoder: 8000, tickets: 15_000, legs: 550 };

export const LATE = Symbol("late");

/** Waits for the work until the time is up, and rejects on an abort. The work itself goes on in either case. */
export function within<Value>(work: Promise<Value>, ms: number, signal?: AbortSignal): Promise<Value | typeof LATE> {
  const done = new AbortController();
  return new Promise<Value | typeof LATE>((resolve, reject) => {
    work.then(resolve, reject);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
    const timer = Number.isFinite(ms) ? setTimeout(resolve, ms, LATE) : undefined;
    done.signal.addEventListener("abort", () => clearTimeout(timer));
  }).finally(() => done.abort());
}
