import { z } from "zod";
import { DAY_SECONDS, type Service } from "../http/call.ts";
import type { Http } from "../http/http.ts";
import { SourceError } from "../http/source-error.ts";

/** Wikimedia allows 200 requests a minute over all its sites, three at a time. */
const WIKIMEDIA: Service = { name: "Wikimedia", rate: { requests: 30, seconds: 10 }, atOnce: 3, maxBytes: 9_000_000 };
const Refusal = z.object({ error: z.object({ code: z.string(), id: z.string().optional() }) });

/** One call to the Action API of any Wikimedia site, which reports its errors inside HTTP 200. */
export function askWiki<Value>(http: Http, site: string, query: Record<string, string>, reply: z.ZodType<Value>) {
  return http.json(
    {
      service: WIKIMEDIA,
      url: `${site}/w/api.php`,
      query: { format: "json", formatversion: "2", ...query },
      freshSeconds: 7 * DAY_SECONDS,
      staleSeconds: 30 * DAY_SECONDS,
    },
    (body) => {
      const error = Refusal.safeParse(body).data?.error;
      if (!error) return reply.parse(body);
      const failure = /ratelimited|maxlag/.test(error.code) ? "limited" : "rejected";
      throw new SourceError(failure, `Wikimedia answered ${error.code} ${error.id ?? ""}`.trim());
    },
  );
}

export const inBatches = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
