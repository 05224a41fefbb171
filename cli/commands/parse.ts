import type { Command } from "commander";
import type { CliContext } from "../context.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("parse")
    .description("print the reading of a message as JSON")
    .argument("[text...]", "the message")
    .option("--batch <file>", "read each line of a JSON Lines file")
    .action(async (words: string[], { batch }: { batch?: string }, command: Command) => {
      if (!words.length === !batch) command.error("Give either a message in quotes or --batch FILE.");
      const { parseOnce } = await import("../once/parse.ts");
      await parseOnce(words.join(" "), batch, await context());
    });
}
