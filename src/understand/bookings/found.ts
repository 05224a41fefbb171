import type { Commitment, Unreadable } from "../../trip/commitment.ts";

/**
 * A booking as its file states it, or why one was left out. Its times are ISO, with or without an offset, and its
 * cities are as written. `isInstant` says that an offset is the calendar's, and need not be the place's.
 */
export type Found = (Commitment & { isInstant?: boolean }) | Unreadable;
