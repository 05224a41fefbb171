// Runs before `npm start` and `npm test`, so it may import nothing that has to be installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const packagesIn = (file) => JSON.parse(readFileSync(join(root, file), "utf8")).packages;

/** npm writes this last, so an interrupted install counts as missing. */
const RECORD = "node_modules/.package-lock.json";
const isMissing = !existsSync(join(root, RECORD));

function isUpToDate() {
  const installed = packagesIn(RECORD);
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, wanted]) => path === "" || wanted.optional || installed[path]?.version === wanted.version,
  );
}

if (isMissing || !isUpToDate()) {
  const command = isMissing ? "npm ci" : "npm install --no-save";
  console.error("Installing Caravan's packages. This happens once.");
  // Standard output belongs to the command that follows. Without scripts, the build is not run either.
  const { status } = spawnSync(`${command} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`, {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  process.exit(status ?? 1);
}
