import type { Command } from "commander";
import type { CliContext } from "../context.ts";
import type { PlanOptions } from "../once/plan.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("plan")
    .description("make one plan, with no Redis")
    .argument("[text...]", 'the wish, such as "3 days in Kyoto from 12 April, 2 adults"')
    .option("--json", "print the plan as JSON")
    .option("--out <dir>", "also write the map, the PDF and the calendar")
    .option("--batch <file>", "plan each line of a JSON Lines file")
    .action(async (words: string[], options: PlanOptions, command: Command) => {
      if (!words.length === !options.batch) command.error("Give either a wish in quotes or --batch FILE.");
      const { planOnce } = await import("../once/plan.ts");
      await planOnce(words.join(" "), options, await context());
    });
}
