import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { shipped } from "../../src/package-root.ts";

export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "caravan-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The real command as `npm start` runs it, offline unless the settings say otherwise. */
export function launch(folder: string, args: string[], settings = {}, main = shipped("scripts/start.js")) {
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const env = { PATH, HOME, XDG_CACHE_HOME, CARAVAN_DATA_DIR: folder, PORT: "0", CARAVAN_OFFLINE: "1", ...settings };
  const child = spawn(process.execPath, [main, ...args], { cwd: folder, env });
  const running = { child, said: "", exited: once(child, "close").then(([code]) => code) };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (running.said += text));
  onTestFinished(async () => void (child.kill() && (await running.exited)));
  return running;
}

export async function caravan(folder: string, args: string[], { settings = {}, typed = [], main = undefined } = {}) {
  const running = launch(folder, args, settings, main);
  running.child.stdin.on("error", () => {}).end(typed.map((line) => `${line}\n`).join(""));
  return { status: await running.exited, said: running.said };
}
