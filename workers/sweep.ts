import type { Platform } from "../src/chat/event.ts";
import type { Store } from "../src/store/store.ts";

const ROOMS_AT_A_TIME = 2000;

/** Rings for inboxes and outboxes whose bell was lost with a process, and for those whose long pause may be over. */
export async function sweep({ queues, inbox, outbox }: Store, platform: Platform): Promise<void> {
  const boxes = [
    ["turns", inbox],
    ["delivery", outbox],
  ] as const;
  for (const [drain, box] of boxes) {
    for (const { room, unwatch } of await queues.overdue(drain, platform, ROOMS_AT_A_TIME)) {
      if (await box.hasWork(room)) await Promise.all([queues.watch(drain, room), queues.ring(drain, room)]);
      else await unwatch();
    }
  }
}
