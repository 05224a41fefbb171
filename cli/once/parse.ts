import { DateTime } from "luxon";
import { read } from "../../src/language/read.ts";
import type { Reading } from "../../src/language/reading.ts";
import { runBatch, TextLine } from "../batch.ts";
import type { CliContext } from "../context.ts";
import { type Base, createBase } from "../wiring/base.ts";
import { standalone } from "../wiring/standalone.ts";

export const localToday = ({ today, clock }: CliContext): string =>
  today ?? DateTime.fromJSDate(clock()).toFormat("yyyy-MM-dd");

export async function readLine(line: unknown, base: Base, context: CliContext): Promise<Reading> {
  const { text, today = localToday(context) } = TextLine.parse(line);
  return read(text, { today, gazetteer: base.gazetteer });
}

export async function parseOnce(text: string, batch: string | undefined, context: CliContext): Promise<void> {
  const base = createBase(standalone(context));
  if (batch) await runBatch(batch, (line) => readLine(line, base, context));
  else console.log(JSON.stringify(await readLine({ text }, base, context), null, 2));
}
