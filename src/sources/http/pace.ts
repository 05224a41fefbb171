import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Limiter, Turns } from "../shared-state.ts";
import { type Call, DAY_SECONDS, type Service, URGENCY } from "./call.ts";
import { SourceError } from "./source-error.ts";
import { DEFAULT_TIMEOUT_MS } from "./wire.ts";

type Errand = Pick<Call, "service" | "cost" | "urgency">;

const UNDER_WAY = -1;
const SHOW_TICKET_MS = 3000;
const WAITING_FOR_EACH = 30;
const LOOK_MS = { least: 25, most: 1000 };

/** Keeps each service's limits across all workers: its rate, its daily cap, and how many requests it takes at once. */
export function createPace(limiter: Limiter, turns: Turns, closed: AbortSignal) {
  const lastSeats = new Map<string, number>();

  /**
   * A rate is as many seats as requests, each free again a whole period after it was taken. One counter with a fixed
   * window would let twice the rate through around its edge. Returns 0, or the milliseconds until a seat is free.
   */
  async function takeSeat({ name, rate }: Service, urgency: number): Promise<number> {
    if (!rate) return 0;
    const seats = rate.requests - (urgency > URGENCY.waiting ? (rate.reserved ?? 0) : 0);
    const first = (lastSeats.get(name) ?? 0) + 1;
    let waitMs = Number.POSITIVE_INFINITY;
    for (let tried = 0; tried < seats && waitMs > 0; tried++) {
      const seat = (first + tried) % seats;
      waitMs = Math.min(waitMs, await limiter.spend(`source:${name}:${seat}`, 1, 1, rate.seconds));
      if (waitMs === 0) lastSeats.set(name, seat);
    }
    return waitMs;
  }

  async function spendOfCap({ service: { name, dailyCap }, cost = 1 }: Errand): Promise<void> {
    if (dailyCap === 0 || (dailyCap && (await limiter.spend(`source-day:${name}`, cost, dailyCap, DAY_SECONDS)) > 0)) {
      throw new SourceError("capped", `${name} has reached its daily cap of ${dailyCap}`);
    }
  }

  async function waitForTurn({ service, urgency }: Errand, ticket: string): Promise<void> {
    const { name, atOnce, timeoutMs = DEFAULT_TIMEOUT_MS } = service;
    const givesUpMs = urgency ? Number.POSITIVE_INFINITY : performance.now() + timeoutMs;
    for (;;) {
      const now = urgency?.() ?? URGENCY.usual;
      const ahead = atOnce ? await turns.ahead(name, ticket, now) : 0;
      const waitMs = ahead < (atOnce ?? 1) ? await takeSeat(service, now) : LOOK_MS.least * ahead;
      if (waitMs === 0) break;
      if (performance.now() + waitMs > givesUpMs || (!urgency && atOnce && ahead > atOnce * WAITING_FOR_EACH))
        throw new SourceError("capped", `${name} has too many requests waiting`);
      await sleep(Math.min(waitMs, LOOK_MS.most), undefined, { signal: closed });
    }
    // Someone more urgent may have come and gone ahead meanwhile.
    while (atOnce && (await turns.ahead(name, ticket, UNDER_WAY)) >= atOnce)
      await sleep(LOOK_MS.least, undefined, { signal: closed });
  }

  return async function inTurn<Value>(call: Errand, send: () => Promise<Value>): Promise<Value> {
    const { name, atOnce } = call.service;
    const ticket = randomUUID();
    let holding: NodeJS.Timeout | undefined;
    try {
      await waitForTurn(call, ticket);
      if (atOnce) holding = setInterval(() => turns.ahead(name, ticket, UNDER_WAY).catch(() => {}), SHOW_TICKET_MS);
      await spendOfCap(call);
      return await send();
    } finally {
      clearInterval(holding);
      if (atOnce) turns.leave(name, ticket).catch(() => {});
    }
  };
}
