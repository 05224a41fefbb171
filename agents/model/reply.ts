import type { AIMessage } from "@langchain/core/messages";

/** Some templates open the block in the prompt, so that only its end is seen. */
export function withoutThinking(content: string): string {
  const after = content.split("</think>").at(-1) ?? "";
  return after.replace(/<think>[\s\S]*|<(?:t|th|thi|thin|think)?$/, "").trim();
}

export const textOf = (reply: AIMessage | undefined): string => withoutThinking(reply?.text ?? "");

/** Why the model stopped, under each provider's name for it. A stream that broke off has none. */
export function endingOf({ response_metadata, additional_kwargs }: AIMessage): string | undefined {
  const all: Record<string, unknown> = { ...additional_kwargs, ...response_metadata };
  const ending = all.finish_reason ?? all.finishReason ?? all.stop_reason ?? all.done_reason ?? all.status;
  return typeof ending === "string" ? ending : undefined;
}

export const isCutOff = (reply: AIMessage): boolean => /length|max_tokens|incomplete/i.test(endingOf(reply) ?? "");
