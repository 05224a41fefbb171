import { type Command, Option } from "commander";
import type { CliContext } from "../context.ts";
import { ROLES, type Role } from "../runtime/runtime.ts";

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("serve")
    .description("run the bots, the web chat and the workers, or one role of them")
    .addOption(new Option("--role <role>", "only listen, or only work").choices(ROLES))
    .action(async ({ role }: { role?: Role }) => {
      const { runCaravan } = await import("../runtime/run.ts");
      await runCaravan({ ...(await context()), roles: role ? [role] : ROLES });
    });

  // With no command: everything, and the terminal chat too for someone who has not connected a platform yet.
  program.helpCommand(true).argument("[command]").usage("[options] [command]");
  program.action(async (unknown?: string) => {
    if (unknown !== undefined) program.error(`error: unknown command '${unknown}'. See: caravan --help`);
    const settings = await context();
    const { DISCORD_TOKEN, TELEGRAM_BOT_TOKEN } = settings.config;
    const opensChat = process.stdin.isTTY && process.stdout.isTTY && !DISCORD_TOKEN && !TELEGRAM_BOT_TOKEN;
    const { runCaravan } = await import("../runtime/run.ts");
    await runCaravan({
      ...settings,
      terminal: opensChat ? { input: process.stdin, output: process.stdout } : undefined,
    });
  });
}
