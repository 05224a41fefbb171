import { Agent } from "undici";

/** The longest that a timer can be set for. It stands in for the limits of the providers' own libraries. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1;

const connections = { dispatcher: new Agent({ headersTimeout: 0, bodyTimeout: 0 }) } as object;

/** Waits until `signal` aborts. Node's own fetch gives up after five minutes, whatever MODEL_TIMEOUT_SECONDS says. */
export const patientFetch =
  (signal: AbortSignal): typeof fetch =>
  (url, init) =>
    fetch(url, { ...init, ...connections, signal });
