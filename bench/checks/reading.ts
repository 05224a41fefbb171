import { join } from "node:path";
import { runJudge } from "../run-judge.ts";

export default async function (folder: string): Promise<string> {
  const results = ["chat.jsonl", "public.jsonl"].map((name) => {
    const cases = join(folder, "language", name);
    const figures = runJudge(folder, ["parse", "--batch", cases], (output) => ["judge_reading.py", cases, output]);
    const { linesRight = 0, linesWrong = 100 } = figures;
    return { line: `${name} ${linesRight}% right, ${linesWrong}% wrong`, passes: linesRight >= 90 && linesWrong <= 2 };
  });
  const figures = results.map(({ line }) => line).join("; ");
  if (!results.every(({ passes }) => passes)) throw new Error(figures);
  return figures;
}
