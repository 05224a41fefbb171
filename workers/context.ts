import type { Clock } from "../src/clock.ts";
import type { Config } from "../src/config.ts";
import type { ConversationLayer } from "../src/conversation/feature.ts";
import type { Task } from "../src/conversation/turn.ts";
import type { Log } from "../src/log/log.ts";
import type { Store } from "../src/store/store.ts";
import type { Metrics } from "./metrics.ts";

/** What every worker is given. */
export interface WorkerContext {
  config: Config;
  clock: Clock;
  log: Log;
  metrics: Metrics;
  store: Store;
  layer: ConversationLayer;
}

export function findTask(layer: ConversationLayer, name: string): Task {
  const found = layer.tasks.find((task) => task.name === name);
  if (!found) throw new Error(`No feature declares the task "${name}".`);
  return found;
}
