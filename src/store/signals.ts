import { EventEmitter } from "node:events";
import type { Connection } from "./connection.ts";
import { keys } from "./keys.ts";

/** Nudges between processes. One may be lost while a connection is down, so nothing may depend on it alone. */
export function createSignals(redis: Connection) {
  const listeners = new EventEmitter().setMaxListeners(0);
  let subscriber: Connection | undefined;

  function subscribed(): Connection {
    if (subscriber) return subscriber;
    const original: { duplicate(): Connection } = redis;
    subscriber = original.duplicate();
    // The main connection reports outages.
    subscriber.on("error", () => {});
    subscriber.on("message", (channel: string, message: string) => listeners.emit(channel, message));
    return subscriber;
  }

  return {
    send: (name: string, message = "") => redis.publish(keys.channel(name), message),
    /** Resolves once it is listening, with the way to stop. */
    async listen(name: string, listener: (message: string) => void): Promise<() => void> {
      const channel = keys.channel(name);
      listeners.on(channel, listener);
      await subscribed().subscribe(channel);
      return () => {
        listeners.off(channel, listener);
        if (listeners.listenerCount(channel) === 0) subscriber?.unsubscribe(channel).catch(() => {});
      };
    },
    close: () => subscriber?.disconnect(),
  };
}

export type Signals = ReturnType<typeof createSignals>;
