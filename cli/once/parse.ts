import { DateTime } from "luxon";
import { languageOf } from "../../src/language/language-of.ts";
import { read } from "../../src/language/read.ts";
import type { Reading } from "../../src/language/reading.ts";
import { runBatch, TextLine } from "../batch.ts";
import type { CliContext } from "../context.ts";
import { type Base, createBase } from "../wiring/base.ts";
import { readOn } from "../wiring/model.ts";
import { standalone } from "../wiring/standalone.ts";
import { commandLineCall } from "./call.ts";

export const localToday = ({ today, clock }: CliContext): string =>
  today ?? DateTime.fromJSDate(clock()).toFormat("yyyy-MM-dd");

export async function readLine(line: unknown, base: Base, context: CliContext): Promise<Reading> {
  const { text, today = localToday(context) } = TextLine.parse(line);
  const reading = read(text, { today, gazetteer: base.gazetteer });
  return readOn(base, { text, today, reading }, commandLineCall(languageOf(text)));
}

export async function parseOnce(text: string, batch: string | undefined, context: CliContext): Promise<void> {
  const base = createBase(standalone(context));
  if (batch) await runBatch(batch, (line) => readLine(line, base, context));
  else console.log(JSON.stringify(await readLine({ text }, base, context), null, 2));
}
