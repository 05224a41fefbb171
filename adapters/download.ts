import { DeliveryError, FileTooLargeError, MAX_FILE_BYTES } from "../src/chat/messenger.ts";

const WITHIN_MS = 30_000;

export function refuseIfTooLarge(bytes = 0): void {
  if (bytes > MAX_FILE_BYTES) throw new FileTooLargeError();
}

/** Follows no redirect, and trusts no stated size. Its errors leave out the address, which holds a token or a signature. */
export async function downloadFrom(url: URL, signal: AbortSignal): Promise<Uint8Array> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), WITHIN_MS);
  try {
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.any([signal, done.signal]) });
    const { ok, status, headers, body } = response;
    const kind = status >= 500 || status === 429 ? "passing" : "missing";
    if (!ok) throw new DeliveryError({ kind }, `A file could not be fetched (${status})`);
    refuseIfTooLarge(Number(headers.get("content-length")));
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      refuseIfTooLarge(bytes);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof DeliveryError || error instanceof FileTooLargeError) throw error;
    throw new DeliveryError({ kind: "passing" }, "A file could not be fetched");
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}
