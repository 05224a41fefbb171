import { parseArgs } from "node:util";
import { readCases, solve } from "./orienteering-cases.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { ms: { type: "string", default: "100" } },
});
const [folder] = positionals;
const limitMs = Number(values.ms);
if (!folder || !(limitMs > 0)) {
  console.error("usage: npm run bench:orienteering -- FOLDER [--ms N]");
  process.exit(2);
}

/** Kept back for the last round of steps and for reading out the routes. */
const searchMs = limitMs - Math.min(5, limitMs / 25);

for (const each of readCases(folder)) {
  const started = performance.now();
  const routes = solve(each, () => (performance.now() - started) / searchMs);
  console.log(JSON.stringify({ instance: each.instance, m: each.m, routes, ms: performance.now() - started }));
}
