import type { Command } from "commander";
import type { CliContext } from "../context.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("chat")
    .description("talk to Caravan in this terminal")
    .action(async () => {
      const { runCaravan } = await import("../runtime/run.ts");
      await runCaravan({
        ...(await context()),
        terminal: { input: process.stdin, output: process.stdout, alone: true },
      });
    });
}
