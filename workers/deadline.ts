/** Stops waiting when the signal aborts, whether or not the work heeds it. */
export function unlessAborted<Result>(work: Result | Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

export async function within<Result>(ms: number, work: Result | Promise<Result>): Promise<Result> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error(`Gave up waiting after ${ms} ms.`)), ms);
  try {
    return await unlessAborted(work, deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
