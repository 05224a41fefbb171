import { z } from "zod";
import type { Rates } from "../../trip/money.ts";
import { IsoDate } from "../../trip/time.ts";
import { FRANKFURTER } from "../credits.ts";
import { WAIT_MS } from "../deadline.ts";
import { DAY_SECONDS } from "../http/call.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import type { Sourced } from "../sources.ts";
import { builtInRates } from "./estimates.ts";

const Quotes = z
  .array(z.object({ date: IsoDate, base: z.literal("EUR"), quote: z.string(), rate: z.number().positive() }))
  .min(1);

/** The few currencies that Frankfurter lacks keep their built-in rate. */
function readRates(body: unknown): Rates {
  const quotes = Quotes.parse(body);
  // Each row has its own date: a few are ahead, and those of withdrawn currencies far behind.
  const dates = quotes.map(({ date }) => date).sort();
  const perEuro = { ...builtInRates().perEuro, ...Object.fromEntries(quotes.map(({ quote, rate }) => [quote, rate])) };
  return { date: dates[dates.length >> 1] ?? builtInRates().date, live: true, perEuro };
}

export async function exchangeRates({ config, http }: Outside, signal: AbortSignal): Promise<Sourced<Rates>> {
  if (config.CARAVAN_OFFLINE) return { value: builtInRates(), credits: [], gaps: [] };
  const call = {
    service: { name: FRANKFURTER.name, rate: { requests: 1, seconds: 1 } },
    url: `${config.FRANKFURTER_URL}/v2/rates`,
    query: { base: "EUR" },
    freshSeconds: DAY_SECONDS,
    staleSeconds: 60 * DAY_SECONDS,
  };
  const { answer } = await firstAnswer(
    [{ provider: FRANKFURTER, ask: () => http.json(call, readRates) }],
    WAIT_MS.knownCity,
    signal,
  );
  if (answer) return { value: answer.value, credits: [FRANKFURTER.credit], gaps: [] };
  return { value: builtInRates(), credits: [], gaps: [{ subject: "rates", source: FRANKFURTER.name }] };
}
