// `npm start` runs the bundle, which starts sooner and takes far less memory than TypeScript loaded on the fly.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "..");
const builds = join(root, ".build");
/** A running Caravan loads modules as it needs them, so its build must outlast a few newer ones. */
const BUILDS_KEPT = 20;

function fingerprint() {
  const { include } = JSON.parse(readFileSync(join(root, "tsconfig.json"), "utf8"));
  const sources = include.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const recipe = ["tsconfig.json", "package.json", "package-lock.json", "scripts/build.ts"];
  const stamps = [...sources.filter((name) => name.endsWith(".ts")), ...recipe].map((name) => {
    const file = statSync(join(root, name), { throwIfNoEntry: false });
    return [name, file?.size, file?.mtimeMs];
  });
  return createHash("sha256").update(stamps.join()).digest("hex").slice(0, 16);
}

/** Into a folder of its own, which gets its name only when it is whole. */
function build(folder) {
  mkdirSync(builds, { recursive: true });
  writeFileSync(join(builds, ".gitignore"), "*\n");
  const draft = mkdtempSync(`${folder}-`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", "scripts/build.ts", draft], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
  try {
    if (status === 0) renameSync(draft, folder);
  } catch (error) {
    // Another start may have built the same sources meanwhile.
    if (!existsSync(folder)) throw error;
  }
  const age = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const all = readdirSync(builds).flatMap((name) => (name.startsWith(".") ? [] : [join(builds, name)]));
  for (const old of [draft, ...all.sort((a, b) => age(b) - age(a)).slice(BUILDS_KEPT)])
    rmSync(old, { recursive: true, force: true });
  if (status !== 0) process.exit(1);
}

const folder = join(builds, fingerprint());
if (!existsSync(folder)) build(folder);
await import(pathToFileURL(join(folder, "cli/main.js")).href);
