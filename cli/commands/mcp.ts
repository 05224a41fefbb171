import type { Command } from "commander";
import type { CliContext } from "../context.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("mcp")
    .description("serve planning, weather, places, tickets and orders as MCP tools on standard input and output")
    .action(async () => {
      const { serveMcp } = await import("../once/mcp.ts");
      await serveMcp(await context());
    });
}
