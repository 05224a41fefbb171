import { jsonrepair } from "jsonrepair";
import { z } from "zod";

/** Keywords that cost a prompt more than they tell, or that a strict server refuses. Validation still applies them. */
const LEFT_OUT = ["$schema", "pattern", "minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum"];

export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const whole = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return JSON.parse(JSON.stringify(whole), (_, node) => {
    if (typeof node?.type !== "string") return node;
    for (const keyword of LEFT_OUT) delete node[keyword];
    return node.properties ? { ...node, additionalProperties: false } : node;
  });
}

/** OpenAI enforces a schema only if every property in it is required. */
export function isStrict(node: unknown): boolean {
  if (typeof node !== "object" || node === null) return true;
  const { type, properties, required = [] } = node as { type?: string; properties?: object; required?: string[] };
  if (type === "object" && (!properties || Object.keys(properties).length !== required.length)) return false;
  return Object.values(node).every(isStrict);
}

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
