import { jsonrepair } from "jsonrepair";
import { z } from "zod";

function repaired(text: string): unknown {
  // jsonrepair can break valid JSON that has a bracket inside a string.
  for (const mend of [String, jsonrepair]) {
    try {
      return JSON.parse(mend(text));
    } catch {}
  }
  return undefined;
}

/** The object in an answer, whatever prose or code fence surrounds it, or else what is wrong with it. */
export function readJson<Value>(answer: string, schema: z.ZodType<Value>): { value: Value } | { fault: string } {
  const start = answer.indexOf("{");
  // Of an answer that was cut off, the last value is left out: a 1 may have been going to be 12.
  const end = answer.lastIndexOf("}") + 1 || answer.lastIndexOf(",");
  const value = start >= 0 && end > start ? repaired(answer.slice(start, end)) : undefined;
  if (value === undefined) return { fault: "There is no valid JSON object." };
  const parsed = schema.safeParse(value);
  return parsed.success ? { value: parsed.data } : { fault: z.prettifyError(parsed.error) };
}
