#!/usr/bin/env node
import { Command, InvalidArgumentError } from "commander";
import { loadConfig } from "../src/config.ts";
import { scrub } from "../src/log/scrub.ts";
import { IsoDate } from "../src/trip/time.ts";
import { register as agents } from "./commands/agents.ts";
import { register as atlas } from "./commands/atlas.ts";
import { register as chat } from "./commands/chat.ts";
import { register as mcp } from "./commands/mcp.ts";
import { register as operate } from "./commands/operate.ts";
import { register as parse } from "./commands/parse.ts";
import { register as plan } from "./commands/plan.ts";
import { register as seats } from "./commands/seats.ts";
import { register as serve } from "./commands/serve.ts";
import type { CliContext } from "./context.ts";

function date(text: string): string {
  if (!IsoDate.safeParse(text).success) throw new InvalidArgumentError("Write it as YYYY-MM-DD.");
  return text;
}

const program = new Command("caravan")
  .description("A trip planner for Discord, Telegram, the web and the terminal")
  .configureHelp({ showGlobalOptions: true })
  .option("--offline", "call no source of travel data")
  .option("--atlas <dir>", "a folder of your own cities")
  .option("--today <date>", "act as if it were this date", date)
  .option("--demo", "add a sample inventory of seats");

async function context(): Promise<CliContext> {
  const { offline, atlas, today, demo } = program.opts<{
    offline?: true;
    atlas?: string;
    today?: string;
    demo?: true;
  }>();
  const config = loadConfig({ CARAVAN_OFFLINE: offline && "1", CARAVAN_ATLAS: atlas });
  // At ten in Greenwich the date is the same from Honolulu to Auckland.
  const shiftMs = today ? Date.parse(`${today}T10:00Z`) - Date.now() : 0;
  return { config, clock: () => new Date(Date.now() + shiftMs), today, demo: demo ?? false };
}

// Each command loads its heavy parts only when it runs.
for (const register of [serve, chat, plan, parse, atlas, seats, mcp, agents, operate]) register(program, context);

// Not awaited: in the bundle, a command's modules import this one's file, and would wait for it for ever.
program.parseAsync().catch((error: unknown) => {
  console.error(scrub(error instanceof Error ? error.message : String(error)));
  process.exit(1);
});
