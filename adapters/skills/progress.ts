import type { Progress } from "../../src/specialists/contract.ts";

/** "places (Kyoto): done, 85". */
export const describeProgress = ({ step, city, state, count }: Progress): string =>
  `${step}${city ? ` (${city})` : ""}: ${state}${count === undefined ? "" : `, ${count}`}`;
