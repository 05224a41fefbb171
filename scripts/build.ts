// Bundles Caravan into `dist`, or into the folder that it is given. Checking types is the job of `npm run lint`.
// The packages under `dependencies` are left for npm to install. Every other one that is imported goes into the bundle.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "rolldown";
import { THREAD_MODULES } from "../workers/threads/modules.ts";
import { licences } from "./licences.ts";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const dir = resolve(process.argv[2] ?? dist);
const installed = Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).dependencies);
const entries = ["cli/main", ...THREAD_MODULES];

await build({
  cwd: root,
  input: Object.fromEntries(entries.map((path) => [path, `${path}.ts`])),
  platform: "node",
  external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [licences()],
  onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
  output: {
    dir,
    cleanDir: dir === dist,
    // As deep as workers/threads/pool.ts, which finds the threads' modules from where it lies.
    chunkFileNames: "shared/chunks/[name]-[hash].js",
    comments: { legal: true, annotation: false, jsdoc: false },
    // Names and lines stay, for the sake of stack traces. V8 holds a file of plain ASCII in half the memory.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
  },
});
