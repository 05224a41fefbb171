import { parseArgs } from "node:util";
import { readCases, solve } from "./orienteering-cases.ts";
import { generatedCases } from "./orienteering-generator.ts";
import { processorMs } from "./processor-time.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { ms: { type: "string", default: "100" }, generated: { type: "boolean" }, processor: { type: "boolean" } },
});
const [folder] = positionals;
const limitMs = Number(values.ms);
if (Boolean(folder) === Boolean(values.generated) || !(limitMs > 0)) {
  console.error("usage: npm run bench:orienteering -- FOLDER|--generated [--ms N] [--processor]");
  process.exit(2);
}

const now = values.processor ? processorMs : () => performance.now();
/** Kept back for the last round of steps and for reading out the routes. */
const searchMs = limitMs - Math.min(5, limitMs / 50);

for (const each of folder ? readCases(folder) : generatedCases()) {
  const started = now();
  const routes = solve(each, () => (now() - started) / searchMs);
  const ms = now() - started;
  const score = routes.flat().reduce((sum, stop) => sum + (each.vertices[stop]?.profit ?? 0), 0);
  console.log(JSON.stringify({ instance: each.instance, m: each.m, score, routes, ms }));
}
