import type { Command } from "commander";
import type { CliContext } from "../context.ts";

const backups = () => import("../operate/backup.ts");
/** These do not ask for the context, so that a bad setting can still be mended. */
const settings = () => import("../operate/settings.ts");

export function register(program: Command, context: () => Promise<CliContext>): void {
  program
    .command("setup")
    .description("ask for tokens, try them and write .env")
    .action(async () => console.log(await (await import("../operate/setup.ts")).setUp(await context())));
  program
    .command("doctor")
    .description("check Redis, the tokens, the model and each source")
    .action(async () => {
      const { doctor } = await import("../operate/doctor.ts");
      if (!(await doctor(await context(), console.log))) process.exitCode = 1;
    });

  const config = program
    .command("config")
    .description("show the settings with secrets hidden, or change one")
    .option("--all", "also those that have their default")
    .action(async ({ all = false }) => console.log((await settings()).showSettings(all)));
  config
    .command("set")
    .description("save a setting in .env")
    .argument("<name>")
    .argument("[value]", "leave it out to be asked, which keeps a secret out of your shell's history")
    .action(async (name: string, value?: string) => console.log(await (await settings()).setSetting(name, value)));
  config
    .command("unset")
    .description("remove a setting from .env")
    .argument("<name>")
    .action(async (name: string) => console.log((await settings()).unsetSetting(name)));

  program
    .command("backup")
    .description("save all trips, settings and bookings to a new file")
    .argument("<file>")
    .action(async (file: string) => console.log(await (await backups()).backUp(file, await context())));
  program
    .command("restore")
    .description("load a backup into an empty Redis")
    .argument("<file>")
    .action(async (file: string) => console.log(await (await backups()).restore(file, await context())));
}
