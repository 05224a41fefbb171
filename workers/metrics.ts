import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

const SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120];

export function createMetrics() {
  const registry = new Registry();
  const named = <Label extends string>(name: string, help: string, labelNames: Label[]) => ({
    name: `caravan_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  collectDefaultMetrics({ register: registry });
  return {
    registry,
    events: new Counter(named("events_total", "Events received", ["platform", "result"])),
    turns: new Histogram({ ...named("turn_seconds", "Time a turn took", ["result"]), buckets: SECONDS }),
    tasks: new Histogram({ ...named("task_seconds", "Time a task ran", ["task", "result"]), buckets: SECONDS }),
    deliveries: new Counter(named("deliveries_total", "Attempts to deliver a card", ["platform", "result"])),
    waiting: new Gauge(named("jobs_waiting", "Jobs waiting for a worker", ["queue"])),
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
