import { deflateSync, inflateSync } from "node:zlib";
import { z } from "zod";

/** A text in pieces, each deflated with the bytes of a similar text from `from` on as its dictionary. */
export const Difference = z.array(z.tuple([z.int(), z.base64()]));
export type Difference = z.infer<typeof Difference>;

/** Deflate looks back 32 KB, which must span a piece and the margin on either side of it. */
const PIECE = 16_000;
const MARGIN = 8000;

const dictionaryAt = (base: Buffer, from: number) => base.subarray(from, from + PIECE + 2 * MARGIN);

export function difference(text: string, similar: string): Difference {
  const [bytes, base] = [Buffer.from(text), Buffer.from(similar)];
  return Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, index) => {
    const start = index * PIECE;
    const from = Math.max(0, Math.round((start * base.length) / bytes.length) - MARGIN);
    const piece = deflateSync(bytes.subarray(start, start + PIECE), { level: 9, dictionary: dictionaryAt(base, from) });
    return [from, piece.toString("base64")];
  });
}

/** Undefined if `similar` is not the text that it was made against, which each piece's checksum tells. */
export function restored(pieces: Difference, similar: string): string | undefined {
  const base = Buffer.from(similar);
  try {
    return Buffer.concat(
      pieces.map(([from, piece]) =>
        inflateSync(Buffer.from(piece, "base64"), { dictionary: dictionaryAt(base, from) }),
      ),
    ).toString();
  } catch {
    return undefined;
  }
}
