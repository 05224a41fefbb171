import { within } from "../../workers/deadline.ts";
import type { CliContext } from "../context.ts";
import { createServices } from "../wiring/services.ts";
import { standalone } from "../wiring/standalone.ts";
import {
  checkContact,
  checkDiscord,
  checkEnvFile,
  checkModel,
  checkRedis,
  checkTelegram,
  type Finding,
  failed,
  quietLog,
} from "./checks.ts";
import { checkSource, PROBES } from "./source-checks.ts";

const CHECKS = {
  ".env": checkEnvFile,
  Contact: checkContact,
  Redis: checkRedis,
  Discord: checkDiscord,
  Telegram: checkTelegram,
  Model: checkModel,
};
/** Long enough to fetch a private Redis, or for Overpass to be asked twice. */
const CHECK_WITHIN_MS = 170_000;

/** Runs every check at once, and prints them in order. True if none failed. */
export async function doctor(context: CliContext, print: (line: string) => void): Promise<boolean> {
  const base = createServices({ ...standalone(context), log: quietLog(context.config) });
  const begin = (name: string, check: Promise<Finding>) => ({
    name,
    finding: within(CHECK_WITHIN_MS, check).catch(failed),
  });
  const checks = [
    ...Object.entries(CHECKS).map(([name, check]) => begin(name, check(context))),
    ...PROBES.map((probe) => begin(probe.name, checkSource(probe, base))),
  ];
  let failures = 0;
  for (const { name, finding } of checks) {
    const { state, says } = await finding;
    if (state === "failed") failures++;
    print(`${state.padEnd(8)} ${name.padEnd(20)} ${says}`);
  }
  await base.close();
  print(
    failures === 0
      ? "\nNothing failed."
      : `\nFailed: ${failures}. Caravan still plans when a source or the model fails.`,
  );
  return failures === 0;
}
