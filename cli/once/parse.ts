import { DateTime } from "luxon";
import { read } from "../../src/understand/read.ts";
import type { Reading } from "../../src/understand/reading.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { runBatch, TextLine } from "../batch.ts";
import type { CliContext } from "../context.ts";
import { readOn } from "../wiring/model.ts";
import { createServices, type Services } from "../wiring/services.ts";
import { standalone } from "../wiring/standalone.ts";
import { commandLineCall } from "./call.ts";

export const localToday = ({ today, clock }: CliContext): string =>
  today ?? DateTime.fromJSDate(clock()).toFormat("yyyy-MM-dd");

export async function readLine(line: unknown, services: Services, context: CliContext): Promise<Reading> {
  const { text, today = localToday(context) } = TextLine.parse(line);
  const reading = read(text, { today, gazetteer: services.gazetteer });
  return readOn(services, { text, today, reading }, commandLineCall(languageOf(text)));
}

export async function parseOnce(text: string, batch: string | undefined, context: CliContext): Promise<void> {
  const services = createServices(standalone(context));
  if (batch) await runBatch(batch, (line) => readLine(line, services, context));
  else console.log(JSON.stringify(await readLine({ text }, services, context), null, 2));
}
