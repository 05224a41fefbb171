import { DeliveryError, type DeliveryFault } from "../src/chat/messenger.ts";

const BEFORE_SENDING = new Set<unknown>(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

/** Whether a request failed before any of it was sent, so that another try cannot post it twice. */
export const neverConnected = (error: unknown) =>
  error instanceof Error && "code" in error && BEFORE_SENDING.has(error.code);

/** For `catch`: gives undefined for a fault of this kind, and throws any other. */
export const ignoring =
  (kind: DeliveryFault["kind"]) =>
  (error: unknown): undefined => {
    if (!(error instanceof DeliveryError && error.fault.kind === kind)) throw error;
  };
