// The processor time of `caravan plan` in a new process, beside another build's. It needs Linux.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { shipped } from "../src/package-root.ts";

const [other, rounds = "5"] = process.argv.slice(2);
if (!other) throw new Error("Usage: npm run bench:cold -- FOLDER_OF_ANOTHER_BUILD [ROUNDS]");

const folder = mkdtempSync(join(tmpdir(), "caravan-bench-"));
const REQUEST = { destinations: ["Rome"], startDate: "2027-04-12", days: 3, adults: 2 };
writeFileSync(join(folder, "request.jsonl"), JSON.stringify(REQUEST));
const CASES = [
  ["3 days in Kyoto"],
  ["my wife and I have 4 days in Paris from 12 April, we love art and she's vegetarian"],
  ["北京玩3天，两个人，预算5000"],
  ["a weekend in Lisbon on a budget"],
  ["5 days in New York with two kids", "--json"],
  ["--batch", "request.jsonl"],
];

/** User and system time of the children that have ended, with all their threads. */
function childrenMs(): number {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
  return (Number(user) + Number(system)) * 10;
}

function planMs(build: string, args: string[]): number {
  const before = childrenMs();
  const command = [join(build, "dist/cli/main.js"), "plan", "--offline", "--today", "2027-03-01", ...args];
  execFileSync(process.execPath, command, { cwd: folder, env: { CARAVAN_DATA_DIR: folder } });
  return childrenMs() - before;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (name: string, theirs: number, ours: number) =>
  console.log(`${theirs} ms → ${ours} ms  ${Math.round((100 * ours) / theirs)}%  ${name}`);

const total = { theirs: 0, ours: 0 };
for (const args of CASES) {
  // In turns, so that the machine's load falls on both alike.
  const runs = Array.from({ length: Number(rounds) }, () => [planMs(resolve(other), args), planMs(shipped(), args)]);
  const [theirs, ours] = [median(runs.map(([ms]) => ms)), median(runs.map(([, ms]) => ms))];
  row(args.join(" "), theirs, ours);
  total.theirs += theirs;
  total.ours += ours;
}
row("mean", Math.round(total.theirs / CASES.length), Math.round(total.ours / CASES.length));
rmSync(folder, { recursive: true });
