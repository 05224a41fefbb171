// Bundles Caravan into `dist`, or into the folder that it is given. Checking types is the job of `npm run lint`.
// The packages under `dependencies` are left for npm to install. Every other one that is imported goes into the bundle.
import { readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, type CodeSplittingGroup } from "rolldown";
import { THREAD_MODULES } from "../workers/threads/modules.ts";
import { writeLicences } from "./licences.ts";

const root = join(import.meta.dirname, "..");
const dist = join(root, "dist");
const dir = resolve(process.argv[2] ?? dist);
const installed = Object.keys(JSON.parse(readFileSync(join(root, "package.json"), "utf8")).dependencies);

/** Gives the paths of the modules that went in. */
async function bundle(entries: readonly string[], groups: CodeSplittingGroup[] = []): Promise<string[]> {
  const { output } = await build({
    cwd: root,
    input: Object.fromEntries(entries.map((path) => [path, `${path}.ts`])),
    platform: "node",
    external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    output: {
      dir,
      // As deep as workers/threads/pool.ts, which finds the threads' modules from where it lies.
      chunkFileNames: "shared/chunks/[name]-[hash].js",
      codeSplitting: { groups },
      comments: { legal: true, annotation: false, jsdoc: false },
      // Names and lines stay, for the sake of stack traces. V8 holds a file of plain ASCII in half the memory.
      minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    },
  });
  return output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}

if (dir === dist) rmSync(dist, { recursive: true, force: true });
// Each group is one file, with all that it imports and no earlier group has. `plan` would otherwise open over a hundred.
const program = await bundle(
  ["cli/main"],
  [
    { name: "start", tags: ["$initial"] },
    // A server needs this before it tunes the heap, and must load the next two after that.
    { name: "log", test: /src[\\/]log[\\/]log\.ts$/ },
    { name: "langgraph", test: /@langchain[\\/]langgraph[\\/]dist[\\/]index\.js$/ },
    { name: "planning", test: /cli[\\/]once[\\/]plan\.ts$/ },
  ],
);
// Apart from the program, so that a thread loads only what it uses.
const threads = await bundle(THREAD_MODULES);
writeLicences([...program, ...threads], join(dir, "THIRD-PARTY-LICENSES.txt"));
