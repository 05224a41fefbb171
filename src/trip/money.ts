import { z } from "zod";
import { IsoDate } from "./time.ts";

export const Currency = z.string().regex(/^[A-Z]{3}$/, "expected a currency code such as EUR");

/** Whole minor units: cents, fen, yen. */
export const Money = z.object({ minor: z.int(), currency: Currency });
export type Money = z.infer<typeof Money>;

/** Units of each currency that one euro buys. */
export const Rates = z.object({
  date: IsoDate,
  live: z.boolean(),
  perEuro: z.record(z.string(), z.number().positive()),
});
export type Rates = z.infer<typeof Rates>;

const scales = new Map<string, number>();

function minorPerUnit(currency: string): number {
  let scale = scales.get(currency);
  if (scale === undefined) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency });
    scale = 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2);
    scales.set(currency, scale);
  }
  return scale;
}

export const money = (amount: number, currency: string): Money => ({
  minor: Math.round(amount * minorPerUnit(currency)),
  currency,
});

export const amountOf = ({ minor, currency }: Money): number => minor / minorPerUnit(currency);

export const times = ({ minor, currency }: Money, factor: number): Money => ({
  minor: Math.round(minor * factor),
  currency,
});

/** Undefined where either rate is missing: an unknown price is never zero. */
export function convert(sum: Money, currency: string, rates: Rates): Money | undefined {
  if (sum.currency === currency) return sum;
  const from = rates.perEuro[sum.currency];
  const to = rates.perEuro[currency];
  return from && to ? money((amountOf(sum) * to) / from, currency) : undefined;
}

/** Shares in proportion to the weights that add up exactly; the largest remainders take the odd units. */
export function split({ minor, currency }: Money, weights: readonly number[]): Money[] {
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = weights.map((weight) => {
    const exact = (minor * weight) / whole;
    return { minor: Math.floor(exact), remainder: exact - Math.floor(exact) };
  });
  const left = minor - shares.reduce((sum, share) => sum + share.minor, 0);
  for (const share of shares.toSorted((a, b) => b.remainder - a.remainder).slice(0, left)) share.minor++;
  return shares.map((share) => ({ minor: share.minor, currency }));
}
