import type { OpenAIClient } from "@langchain/openai";

type Request = OpenAIClient.ChatCompletionCreateParams;

/** What one server takes. It starts as a guess and is corrected by each refusal. */
export interface Dialect {
  format: "json_schema" | "json_object" | "text";
  tools: boolean;
  lengthKey: "max_tokens" | "max_completion_tokens";
  /** Sent with every request. Most of them turn off thinking, which would use up a short answer's tokens. */
  extras: Record<string, unknown>;
}

const NO_THINKING = {
  deepSeek: { thinking: { type: "disabled" } },
  siliconFlow: { enable_thinking: false },
  ollama: { reasoning_effort: "none" },
  llamaCpp: { chat_template_kwargs: { enable_thinking: false } },
};

function leastEffort(model: string) {
  if (/^o\d/.test(model)) return { reasoning_effort: "low" };
  if (/^gpt-[34]/.test(model)) return {};
  return { reasoning_effort: /^gpt-5(?![.\d])/.test(model) ? "minimal" : "none" };
}

export function likelyDialect(address: string, model: string): Dialect {
  const { hostname } = new URL(address);
  const usual = { format: "json_schema", tools: true, lengthKey: "max_tokens" } as const;
  if (hostname === "api.openai.com" || /^(?:gpt-\d|o\d)/.test(model)) {
    return { ...usual, lengthKey: "max_completion_tokens", extras: leastEffort(model) };
  }
  if (hostname === "api.deepseek.com") return { ...usual, format: "json_object", extras: { ...NO_THINKING.deepSeek } };
  if (hostname.startsWith("api.siliconflow.")) return { ...usual, extras: { ...NO_THINKING.siliconFlow } };
  return { ...usual, extras: Object.assign({}, ...Object.values(NO_THINKING)) };
}

/** Gives up what the server seems to have refused. False means that nothing is left to give up. */
export function stepDown(dialect: Dialect, refused: Request, complaint: string): boolean {
  const isBlamed = (key: string) => key in refused && new RegExp(`\\b${key}\\b`).test(complaint);
  const extras = Object.values(NO_THINKING).flatMap(Object.keys).filter(isBlamed);
  for (const extra of extras) delete dialect.extras[extra];
  if (extras.length > 0) return true;
  if (isBlamed("max_tokens") && complaint.includes("max_completion")) dialect.lengthKey = "max_completion_tokens";
  else if (isBlamed("tools") || (refused.tools && /function.?call|tool.?choice/i.test(complaint)))
    dialect.tools = false;
  else if (!refused.response_format || /context|too long/i.test(complaint)) return false;
  else dialect.format = refused.response_format.type === "json_schema" ? "json_object" : "text";
  return true;
}
