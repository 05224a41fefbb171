import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import lockfile from "proper-lockfile";

/** Makes the folder, for its owner alone, and lets one process at a time work in it. A dead holder's lock lapses. */
export async function withFolderLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const release = await lockfile.lock(folder, {
    lockfilePath: join(folder, "lock"),
    stale: 10_000,
    retries: { retries: 6000, minTimeout: 50, maxTimeout: 50 },
    // The default throws from a timer, which would end the process.
    onCompromised: () => {},
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}
