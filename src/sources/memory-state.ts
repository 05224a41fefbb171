import { LRUCache } from "lru-cache";
import type { Cache, Limiter } from "./shared-state.ts";

const MOST_CHARACTERS = 50_000_000;

export function memoryCache(): Cache {
  const entries = new LRUCache<string, string>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (value, key) => key.length + value.length,
  });
  return {
    get: async (key) => entries.get(key),
    set: async (key, value, keepSeconds) => void entries.set(key, value, { ttl: Math.ceil(keepSeconds * 1000) }),
  };
}

export function memoryLimiter(): Limiter {
  const windows = new LRUCache<string, { endsMs: number; spent: number }>({ max: 10_000 });
  return {
    async spend(key, points, allowance, windowSeconds) {
      const now = performance.now();
      const open = windows.get(key);
      const window = open && open.endsMs > now ? open : { endsMs: now + windowSeconds * 1000, spent: 0 };
      windows.set(key, window);
      if (window.spent + points > allowance) return Math.ceil(window.endsMs - now);
      window.spent += points;
      return 0;
    },
  };
}
