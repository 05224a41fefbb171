import { scrub } from "../../log/scrub.ts";

export type Failure =
  /** Caravan was told to call no source. */
  | "offline"
  /** No connection could be made. */
  | "unreachable"
  /** The service failed lately, so it was not asked. */
  | "resting"
  /** Our own rate limit or daily cap. */
  | "capped"
  /** The service's limit. */
  | "limited"
  /** A passing fault, which is tried again. */
  | "busy"
  | "timeout"
  /** A bad key, or a ban. */
  | "denied"
  /** This request alone was wrong, or has no answer. */
  | "rejected"
  | "nonsense";

/** Safe to log or show: it holds no URL, key or cause. */
export class SourceError extends Error {
  override name = "SourceError";
  readonly failure: Failure;
  readonly status?: number;
  readonly retryAfterMs?: number;
  /** Asking again in a minute or two may well work. */
  readonly mayPass: boolean;

  constructor(
    failure: Failure,
    message: string,
    reply: { status?: number; retryAfterMs?: number; mayPass?: boolean } = {},
  ) {
    super(scrub(message).slice(0, 300));
    this.failure = failure;
    this.status = reply.status;
    this.retryAfterMs = reply.retryAfterMs;
    this.mayPass = reply.mayPass ?? ["busy", "timeout", "limited"].includes(failure);
  }
}
