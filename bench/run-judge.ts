import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shipped } from "../src/package-root.ts";

const run = (command: string, args: string[]) =>
  execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: ["ignore", "pipe", "inherit"] });

/** Runs Caravan offline, then a judge from beside the data folder on its output, and returns the judge's figures. */
export function runJudge(
  folder: string,
  caravanArgs: string[],
  judge: (output: string) => [script: string, ...args: string[]],
): Record<string, number> {
  const scratch = mkdtempSync(join(tmpdir(), "caravan-judge-"));
  try {
    const output = join(scratch, "output.jsonl");
    writeFileSync(
      output,
      run(process.execPath, ["--import", "tsx", shipped("cli", "main.ts"), ...caravanArgs, "--offline"]),
    );
    const [script, ...args] = judge(output);
    const report = run("python3", ["-B", join(folder, "..", "tools", script), ...args]);
    return JSON.parse(report.trim().split("\n").at(-1) ?? "");
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
