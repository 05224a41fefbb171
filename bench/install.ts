// Gets the last commit in each way that people do, and has it plan a trip and serve the web chat. It needs the registry.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { shipped } from "../src/package-root.ts";

const folder = mkdtempSync(join(tmpdir(), "caravan-bench-"));
const env = { ...process.env, CARAVAN_DATA_DIR: join(folder, "data"), CARAVAN_OFFLINE: "1", PORT: "0" };
const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

async function webChatOf(cwd: string, [command, ...args]: string[]): Promise<string> {
  const server = spawn(command, [...args, "serve"], { cwd, env, detached: true });
  const closed = once(server, "close");
  for await (const line of createInterface(server.stderr)) {
    const url = /running .* at (\S+)/.exec(line)?.[1];
    if (!url) continue;
    try {
      return await (await fetch(url)).text();
    } finally {
      // npm's shell does not pass a signal on, so the whole group is told.
      process.kill(-server.pid);
      server.stderr.resume();
      await closed;
    }
  }
  throw new Error("It ended without serving.");
}

async function tryOut(name: string, cwd: string, caravan: string[]) {
  const plan = run(cwd, caravan[0], ...caravan.slice(1), "plan", "3 days in Kyoto");
  if (!plan.includes("Checked")) throw new Error(`${name} made no plan: ${plan}`);
  if (!(await webChatOf(cwd, caravan)).includes("chat.js")) throw new Error(`${name} served no chat.`);
  const megabytes = Number.parseInt(run(cwd, "du", "-sm", "node_modules"), 10);
  console.log(`${name}: plans and serves, with ${megabytes} MB in node_modules`);
}

async function tryInstalled(name: string, source: string) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  run(project, "npm", "install", "--no-audit", "--no-fund", source);
  await tryOut(name, project, [join(project, "node_modules", ".bin", "caravan")]);
}

try {
  const clone = join(folder, "clone");
  run(folder, "git", "clone", shipped(), clone);
  await tryOut("clone", clone, ["npm", "start", "--"]);
  await tryInstalled("tarball", join(clone, run(clone, "npm", "pack", "--silent").trim()));
  await tryInstalled("git", `git+${pathToFileURL(clone)}`);
} finally {
  rmSync(folder, { recursive: true });
}
