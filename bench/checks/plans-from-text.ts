import { join } from "node:path";
import { runJudge } from "../run-judge.ts";

export default async function (folder: string): Promise<string> {
  const file = (name: string) => join(folder, "chinatravel", name);
  const { passed = 0, of = 1 } = runJudge(
    folder,
    ["plan", "--batch", file("texts.jsonl"), "--atlas", file("atlas")],
    (output) => ["judge_plans.py", file("atlas"), file("requests.jsonl"), output, "--any-start"],
  );
  const figures = `${passed} of ${of} ChinaTravel texts give a plan that passes`;
  if (passed < 0.8 * of) throw new Error(figures);
  return figures;
}
