import { z } from "zod";
import type { Config } from "../../config.ts";
import { DAY_SECONDS, type Service } from "../http/call.ts";
import { SourceError } from "../http/source-error.ts";
import { isContact } from "../http/wire.ts";
import type { Outside } from "../outside.ts";

/** Over all its sites, Wikimedia allows 200 requests a minute to a client that names a contact, and otherwise 10. */
const RATES = {
  withContact: { requests: 30, seconds: 10.5, reserved: 5 },
  anonymous: { requests: 10, seconds: 62, reserved: 3 },
};

const wikimedia = ({ CARAVAN_CONTACT }: Config): Service => ({
  name: "Wikimedia",
  rate: isContact(CARAVAN_CONTACT) ? RATES.withContact : RATES.anonymous,
  atOnce: 3,
  timeoutMs: 20_000,
  maxBytes: 9_000_000,
});

export type Wiki = Pick<Outside, "config" | "http">;
const Refusal = z.object({ error: z.object({ code: z.string(), id: z.string().optional() }) });

/** One call to the Action API of any Wikimedia site, which reports its errors inside HTTP 200. */
export function askWiki<Value>(
  { config, http }: Wiki,
  site: string,
  query: Record<string, string>,
  reply: z.ZodType<Value>,
) {
  return http.json(
    {
      service: wikimedia(config),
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
