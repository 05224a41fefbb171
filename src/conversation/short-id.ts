import { createHash } from "node:crypto";

/** Fits a button, and is the same on every retry of a turn. */
export const shortId = (...parts: (string | number)[]): string =>
  createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 10);
