import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** It waits for its input to close, which happens however the run ends. */
const REAPER = `
cat >/dev/null
for pid in $(grep -lsz "^TMPDIR=$0" /proc/[0-9]*/environ | cut -d/ -f3); do kill -9 "$pid"; done
find "$0" -name redis.pid -exec sh -c 'kill -9 $(cat "$0")' {} ';'
rm -rf "$0"`;

/**
 * A private Redis outlives its process by design. So a run gets a folder, which is cleared out even after a kill,
 * with each Redis in it and each process that has it as `TMPDIR`.
 */
export function folderForRun(): string {
  const folder = mkdtempSync(join(tmpdir(), "caravan-"));
  const reaper = spawn("sh", ["-c", REAPER, folder], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  reaper.unref();
  reaper.stdin.unref();
  return folder;
}

export function setup(): void {
  process.env.TMPDIR = folderForRun();
}
