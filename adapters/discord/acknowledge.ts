import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIInteraction,
  type APIInteractionResponse,
  DefaultRestOptions,
  DefaultUserAgent,
  RESTJSONErrorCodes,
  Routes,
} from "discord.js";
import { Pool } from "undici";
import { z } from "zod";
import type { Config } from "../../src/config.ts";

/** At a tenth of a second a round trip, these carry some 2,000 acknowledgements in the three seconds allowed. */
const CONNECTIONS = 64;
const ATTEMPTS = 4;
const ANSWER_WITHIN_MS = 3000;
const LONGEST_LULL_WAIT_MS = 400;
const HEADERS = { "content-type": "application/json", "user-agent": DefaultUserAgent };

const Refusal = z.object({ code: z.number().optional(), retry_after: z.number().optional() }).catch({});

/**
 * First responses, on connections of their own. They need no token and count against no rate limit, and the library's
 * REST client, which opens a connection for each, is several times slower in a crowd.
 */
export function createAcknowledger(config: Config) {
  const api = new URL(`${config.DISCORD_API_BASE ?? DefaultRestOptions.api}/v${DefaultRestOptions.version}`);
  const pool = new Pool(api.origin, { connections: CONNECTIONS, headersTimeout: ANSWER_WITHIN_MS });
  let underWay = 0;
  let lull: { reached: Promise<void>; announce(): void } | undefined;

  /** By callbacks, which spares a stream for each empty reply. */
  const send = (path: string, body: string) =>
    new Promise<{ status: number; chunks: Buffer[] }>((resolve, onError) => {
      const reply = { status: 0, chunks: [] as Buffer[] };
      pool.dispatch(
        { method: "POST", path, headers: HEADERS, body },
        {
          onConnect() {},
          onHeaders: (status) => Boolean(Object.assign(reply, { status })),
          onData: (chunk) => reply.chunks.push(chunk) > 0,
          onComplete: () => resolve(reply),
          onError,
        },
      );
    });

  async function post(path: string, body: string, attempt = 1): Promise<void> {
    const reply = await send(path, body).catch((error) => {
      if (attempt === ATTEMPTS) throw error;
    });
    const { status = 500, chunks = [] } = reply ?? {};
    if (status < 300) return;
    const said = await new Response(Buffer.concat(chunks)).json().catch(() => undefined);
    const { code, retry_after: waitSeconds = 0 } = Refusal.parse(said);
    // The reply to an earlier attempt was lost.
    if (code === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) return;
    const mayPass = (status >= 500 || status === 429) && waitSeconds * 1000 < ANSWER_WITHIN_MS;
    if (!mayPass || attempt === ATTEMPTS) throw new Error(`Discord answered ${status} (${code ?? "no code"})`);
    await sleep(waitSeconds * 1000);
    return post(path, body, attempt + 1);
  }

  return {
    /** Rejects if Discord has told the user that it failed: they will try again, so it must not also be done now. */
    async acknowledge({ id, token }: APIInteraction, response: APIInteractionResponse): Promise<void> {
      underWay++;
      try {
        await post(api.pathname + Routes.interactionCallback(id, token), JSON.stringify(response));
      } finally {
        if (--underWay === 0) lull?.announce();
      }
    },
    /** In a crowd, work that can wait gives way for a moment to the acknowledgements, which have a deadline. */
    async giveWay(): Promise<void> {
      if (!lull && underWay < CONNECTIONS) return;
      if (!lull) {
        let announce = () => {};
        const quiet = new Promise<void>((resolve) => {
          announce = resolve;
        });
        const reached = Promise.race([quiet, sleep(LONGEST_LULL_WAIT_MS)]).then(() => {
          lull = undefined;
        });
        lull = { reached, announce };
      }
      await lull.reached;
    },
  };
}
