import type { Details } from "./details.ts";
export const peopleIn = ({ adults, children }: Details): number | undefined =>
  adults || children ? (adults ?? 1) + (children ?? 0) : undefined;

/** "Rome to Florence" reads as two destinations. */
export function routeIn({ origin, destinations: [first, second] = [] }: Details) {
  return origin || !second ? { from: origin, to: first } : { from: first, to: second };
}
