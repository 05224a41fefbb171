import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shipped } from "../../src/package-root.ts";

/** Plans every ChinaTravel request through the command line, for the independent judge. Times are shown, not judged. */
export default async function (folder: string): Promise<string> {
  const [atlas, requests] = [join(folder, "chinatravel", "atlas"), join(folder, "chinatravel", "requests.jsonl")];
  const scratch = mkdtempSync(join(tmpdir(), "caravan-plans-"));
  try {
    const plans = join(scratch, "plans.jsonl");
    const command = ["--import", "tsx", "cli/main.ts", "plan", "--batch", requests, "--atlas", atlas, "--offline"];
    const env = { ...process.env, CARAVAN_DATA_DIR: scratch, OPENAI_MODEL: "" };
    writeFileSync(
      plans,
      execFileSync(process.execPath, command, { cwd: shipped(), env, maxBuffer: 2 ** 28, stdio: "pipe" }),
    );
    const report = execFileSync(
      "python3",
      ["-B", join(folder, "..", "tools", "judge_plans.py"), atlas, requests, plans, "--network"],
      { encoding: "utf8" },
    ).trim();
    const figures = report.split("\n").at(-1) ?? "";
    const { passed, of, sightsPerFullDay, meanRank, transferMinutes } = JSON.parse(figures);
    const isGood =
      passed === of && sightsPerFullDay >= 4 && sightsPerFullDay <= 6 && meanRank >= 0.7 && transferMinutes <= 21;
    if (!isGood) throw new Error(report);
    return figures;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
