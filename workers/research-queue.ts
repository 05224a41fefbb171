import { dossierKey } from "../src/sources/research/dossiers.ts";
import type { StartResearch } from "../src/sources/research/research.ts";
import { digest } from "../src/store/keys.ts";
import type { Store } from "../src/store/store.ts";

/** After 2, 4, 8 minutes and so on, over about four hours. */
const AGAIN = { attempts: 8, backoff: { type: "exponential", delay: 120_000 } };

/** One job for each city, whichever worker is asked. */
export const queueResearch =
  ({ queues }: Store): StartResearch =>
  async (order) => {
    const queue = queues.queue("research");
    const jobId = `city-${digest(dossierKey(order.city))}`;
    const job = await queue.add("research", order, { jobId, ...AGAIN });
    // It was waiting to try again, and now someone asks. Another worker may be doing the same.
    if (await job.isDelayed()) await job.promote().catch(() => {});
  };
