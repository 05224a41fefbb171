import { LRUCache } from "lru-cache";
import type { Cache, Limiter, Turns } from "./shared-state.ts";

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

/** Tickets cannot outlive their process, so none has to lapse. */
export function memoryTurns(): Turns {
  const lines = new Map<string, { ticket: string; urgency: number }[]>();
  const without = (line: string, ticket: string) => (lines.get(line) ?? []).filter((each) => each.ticket !== ticket);
  return {
    async ahead(line, ticket, urgency) {
      const known = lines.get(line)?.findIndex((each) => each.ticket === ticket && each.urgency === urgency) ?? -1;
      if (known >= 0) return known;
      const others = without(line, ticket);
      const ahead = others.filter((each) => each.urgency <= urgency).length;
      lines.set(line, others.toSpliced(ahead, 0, { ticket, urgency }));
      return ahead;
    },
    leave: async (line, ticket) => void lines.set(line, without(line, ticket)),
  };
}
