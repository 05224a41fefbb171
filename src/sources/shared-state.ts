/** Shared through Redis by all workers, or kept in the process by `caravan plan`. Entries may vanish at any time. */
export interface Cache {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, keepSeconds: number): Promise<void>;
}

export interface Limiter {
  /** Spends from an allowance that refills each window. Returns 0 if it was granted, else the milliseconds to wait. */
  spend(key: string, points: number, allowance: number, windowSeconds: number): Promise<number>;
}

/** Waiting lines, in order of urgency and then of arrival. A ticket that is not shown every few seconds may lapse. */
export interface Turns {
  /** Joins or stays in a line, and tells how many are ahead. A new urgency puts the ticket behind its new equals. */
  ahead(line: string, ticket: string, urgency: number): Promise<number>;
  leave(line: string, ticket: string): Promise<void>;
}

/** Unlike the cache, it keeps what it is given: in Redis for all workers, or in the data folder for `caravan plan`. */
export interface Shelf {
  read(key: string, fields: string[]): Promise<(string | undefined)[]>;
  write(key: string, field: string, value: string): Promise<void>;
}
