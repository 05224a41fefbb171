/** Shared through Redis by all workers, or kept in the process by `caravan plan`. Entries may vanish at any time. */
export interface Cache {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, keepSeconds: number): Promise<void>;
}

export interface Limiter {
  /** Spends from an allowance that refills each window. Returns 0 if it was granted, else the milliseconds to wait. */
  spend(key: string, points: number, allowance: number, windowSeconds: number): Promise<number>;
}
