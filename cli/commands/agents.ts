import type { Command } from "commander";
import type { CliContext } from "../context.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("agents")
    .description("list the A2A agents that Caravan serves")
    .action(async () => {
      const { listAgents } = await import("../once/agents.ts");
      listAgents(await context());
    });
}
