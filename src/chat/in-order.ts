/** Runs the work given for one key one piece after another, and that for different keys side by side. */
export function createInOrder() {
  const tails = new Map<string, Promise<unknown>>();
  return {
    run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
      const result = (tails.get(key) ?? Promise.resolve()).then(work);
      const tail = result
        .catch(() => {})
        .then(() => {
          if (tails.get(key) === tail) tails.delete(key);
        });
      tails.set(key, tail);
      return result;
    },
    async finished(): Promise<void> {
      await Promise.all(tails.values());
    },
  };
}
