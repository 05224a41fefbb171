import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { promisify } from "node:util";
import envPaths from "env-paths";
import { withFolderLock } from "./folder-lock.ts";

export interface Binary {
  command: string;
  /** Set for an unpacked server, whose libraries lie beside it. */
  env?: Record<string, string>;
}

const run = promisify(execFile);
const FETCH_TIMEOUT_MS = 120_000;
const DEBIAN_PACKAGES = ["redis-server", "redis-tools", "liblzf1", "libjemalloc2", "libatomic1"];
/** One copy serves all of a user's data folders. */
const CACHE = join(envPaths("caravan", { suffix: "" }).cache, "redis");
const DEBIAN = join(CACHE, "debian");
const CONDA = join(CACHE, "conda");

const works = ({ command, env }: Binary) => spawnSync(command, ["--version"], { env, stdio: "ignore" }).status === 0;

async function findBinary(): Promise<Binary | undefined> {
  const libraries = join(DEBIAN, "usr", "lib");
  const folders = existsSync(libraries) ? await readdir(libraries) : [];
  return [
    { command: "valkey-server" },
    { command: "redis-server" },
    {
      command: join(DEBIAN, "usr", "bin", "redis-server"),
      env: { LD_LIBRARY_PATH: folders.map((folder) => join(libraries, folder)).join(":") },
    },
    { command: join(CONDA, "bin", "valkey-server") },
  ].find(works);
}

/** With package lists of its own, apt needs no root. */
async function unpackFromDebian(): Promise<void> {
  const work = join(CACHE, "apt");
  const apt = (...args: string[]) =>
    run("apt-get", ["-o", `Dir::State::Lists=${work}/lists`, "-o", `Dir::Cache=${work}/cache`, ...args], {
      cwd: work,
      timeout: FETCH_TIMEOUT_MS,
    });
  try {
    for (const folder of ["lists", "cache/archives"]) await mkdir(join(work, folder, "partial"), { recursive: true });
    // One unreachable repository fails the update, though the others may hold all that is needed.
    await apt("update").catch(() => {});
    await apt("download", ...DEBIAN_PACKAGES);
    for (const file of await readdir(work))
      if (file.endsWith(".deb")) await run("dpkg", ["-x", join(work, file), DEBIAN]);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

async function unpackFromConda(): Promise<void> {
  await run("micromamba", ["create", "-y", "-p", CONDA, "-c", "conda-forge", "valkey-server"], {
    timeout: FETCH_TIMEOUT_MS,
  });
}

async function offerHomebrew(): Promise<void> {
  if (!process.stdin.isTTY || !works({ command: "brew" })) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Caravan needs Valkey. Run `brew install valkey` now? [y/N] ");
  terminal.close();
  if (/^y/i.test(answer.trim())) spawnSync("brew", ["install", "valkey"], { stdio: ["inherit", 2, 2] });
}

const INSTALL_COMMANDS = {
  brew: "brew install valkey",
  "apt-get": "sudo apt-get install redis-server",
  dnf: "sudo dnf install valkey",
  pacman: "sudo pacman -S valkey",
  apk: "sudo apk add valkey",
};

function advice(): string {
  const known = Object.entries(INSTALL_COMMANDS).find(([command]) => works({ command }));
  const elsewhere = process.platform === "win32" ? "wsl --install   (and run Caravan there)" : INSTALL_COMMANDS.brew;
  return [
    "Caravan keeps its trips in Redis or Valkey, and could neither find nor fetch one. Install it with:",
    `  ${known?.[1] ?? elsewhere}`,
    "or set REDIS_URL. Meanwhile, this needs no server:",
    '  caravan plan "3 days in Kyoto"      (in a clone: npm start -- plan "3 days in Kyoto")',
  ].join("\n");
}

/** A server from PATH, or else one unpacked into the user's cache. It rejects with the command that installs one. */
export async function obtainBinary(announce: (line: string) => void): Promise<Binary> {
  const present = await findBinary();
  if (present) return present;
  announce(`No Redis is installed. Fetching one into ${CACHE}, once.`);
  return withFolderLock(CACHE, async () => {
    for (const fetch of [async () => {}, unpackFromDebian, unpackFromConda, offerHomebrew]) {
      // Most machines lack most of these tools, so a failure only means trying the next.
      await fetch().catch(() => {});
      const fetched = await findBinary();
      if (fetched) return fetched;
    }
    throw new Error(advice());
  });
}
