import { z } from "zod";
import { type JsonSchema, jsonSchemaOf, withoutNulls } from "./schema.ts";

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /**
   * Absent from a tool whose call is the answer: the loop ends, with no further call to the model, when a reply calls
   * only such tools and their arguments are valid.
   */
  run?(input: Input): Promise<string>;
  /** Why these arguments cannot be used, if so. It goes back to the model, as a schema fault does, for another try. */
  check?(input: Input): string | undefined;
}

/** A tool as a model sees it, and the reading of its arguments. */
export function offer(tool: Tool) {
  const own = jsonSchemaOf(tool.input);
  // Arguments must be one object. OpenAI refuses a union of them, and LangChain hides such a tool from Anthropic.
  const isWrapped = own.type !== "object";
  const schema: JsonSchema = isWrapped ? { type: "object", properties: { input: own }, required: ["input"] } : own;
  return {
    tool,
    definition: { name: tool.name, description: tool.description, schema },
    read(args: Record<string, unknown>): { input: unknown } | { fault: string } {
      const parsed = tool.input.safeParse(withoutNulls(isWrapped ? (args.input ?? args) : args, [own]));
      if (!parsed.success) return { fault: z.prettifyError(parsed.error) };
      const fault = tool.check?.(parsed.data);
      return fault === undefined ? { input: parsed.data } : { fault };
    },
  };
}
