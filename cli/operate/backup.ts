import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { createLog } from "../../src/log/log.ts";
import { describeError } from "../../src/log/scrub.ts";
import { Bundle, isEmpty, readBundles, writeBundles } from "../../src/store/backup.ts";
import type { Connection } from "../../src/store/connection.ts";
import { openRedis } from "../../src/store/open-redis.ts";
import type { CliContext } from "../context.ts";

/** A backup is gzipped JSON Lines: this header, and then one bundle a line. Gzip's checksum shows that it is whole. */
const Header = z.object({ format: z.literal("caravan-backup"), version: z.int(), made: z.string() });
const VERSION = 1;

async function withRedis<Result>({ config }: CliContext, work: (redis: Connection) => Promise<Result>) {
  const { redis, close } = await openRedis(config, createLog(config), console.error);
  return work(redis).finally(close);
}

export async function backUp(file: string, context: CliContext): Promise<string> {
  if (existsSync(file)) throw new Error(`${file} exists already. Give the backup a new name.`);
  const partial = `${file}.${process.pid}.partial`;
  let count = 0;
  async function* lines(redis: Connection) {
    yield `${JSON.stringify({ format: "caravan-backup", version: VERSION, made: context.clock().toISOString() })}\n`;
    for await (const bundle of readBundles(redis)) {
      count += bundle.length;
      yield `${JSON.stringify(bundle)}\n`;
    }
  }
  try {
    await withRedis(context, (redis) =>
      pipeline(lines(redis), createGzip(), createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true })),
    );
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw new Error(`No backup was written to ${file}: ${describeError(error)}`);
  }
  return `Saved ${count} keys to ${file}. It holds people's trips and bookings, so only you may read it.`;
}

async function* bundlesIn(file: string): AsyncGenerator<Bundle> {
  const input = createGunzip();
  // A failure of either stream ends the reading of lines with its error.
  pipeline(createReadStream(file), input).catch(() => {});
  let header: z.infer<typeof Header> | undefined;
  for await (const line of createInterface({ input })) {
    if (header) yield Bundle.parse(JSON.parse(line));
    header ??= Header.parse(JSON.parse(line));
    if (header.version > VERSION) throw new Error("a newer Caravan wrote it, so update this one");
  }
  if (!header) throw new Error("it is empty");
}

/** Reads the file to its end, so that nothing is restored from one that is damaged. */
async function countKeys(file: string): Promise<number> {
  let count = 0;
  for await (const bundle of bundlesIn(file)) count += bundle.length;
  return count;
}

export async function restore(file: string, context: CliContext): Promise<string> {
  const count = await countKeys(file).catch((error) => {
    const isForeign = error instanceof z.ZodError || error instanceof SyntaxError || /^Z_/.test(error.code);
    const why = isForeign ? "it is damaged, or not a backup of Caravan" : describeError(error);
    throw new Error(`Nothing was restored from ${file}: ${why}.`);
  });
  await withRedis(context, async (redis) => {
    if (!(await isEmpty(redis))) {
      throw new Error(
        "This Redis is not empty, so nothing was restored. Stop Caravan, and point REDIS_URL at an empty Redis or CARAVAN_DATA_DIR at a new folder.",
      );
    }
    await writeBundles(redis, bundlesIn(file)).catch((error) => {
      throw new Error(`The restore broke off (${describeError(error)}). Empty this Redis before you try again.`);
    });
  });
  return `Restored ${count} keys from ${file}, less any that have expired since.`;
}
