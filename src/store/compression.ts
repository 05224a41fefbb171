import { promisify } from "node:util";
import { brotliCompress, brotliDecompressSync, constants, gunzipSync } from "node:zlib";

/** Below this, little is saved. */
const SMALLEST = 2000;
/** Brotli's best saves a further seventh, and takes ten times as long: 10 ms for a trip of three days. */
const QUALITY = { best: 10, quick: 5 };
const LARGEST_AT_BEST = 50_000;
/** No JSON begins like either. Brotli has no mark of its own, and gzip is only read. */
export const BROTLI_MARK = Buffer.from("\0br\0");
const GZIP_START = 0x1f;

const compress = promisify(brotliCompress);

/** A large document, such as a trip, is stored in about a fifth of the memory. */
export async function compressed(json: string, isLasting: boolean): Promise<string | Buffer> {
  if (json.length < SMALLEST) return json;
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: isLasting && json.length <= LARGEST_AT_BEST ? QUALITY.best : QUALITY.quick,
    [constants.BROTLI_PARAM_LGWIN]: json.length <= LARGEST_AT_BEST ? 16 : 18,
  };
  return Buffer.concat([BROTLI_MARK, await compress(json, { params })]);
}

export function expanded(bytes: Buffer): string {
  if (bytes[0] === BROTLI_MARK[0]) return brotliDecompressSync(bytes.subarray(BROTLI_MARK.length)).toString();
  return (bytes[0] === GZIP_START ? gunzipSync(bytes) : bytes).toString();
}
