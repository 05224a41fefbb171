import { z } from "zod";

const Text = z.string().nullish();

/** A whole message, or a streamed piece of one. */
const Said = z.object({
  content: Text,
  reasoning: Text,
  reasoning_content: Text,
  tool_calls: z
    .array(z.object({ index: z.int().nullish(), id: Text, function: z.object({ name: Text, arguments: Text }) }))
    .nullish(),
});

const Piece = z.object({
  choices: z.array(z.object({ message: Said.nullish(), delta: Said.nullish(), finish_reason: Text })),
  usage: z
    .object({ prompt_tokens: z.int().min(0), completion_tokens: z.int().min(0) })
    .nullish()
    .catch(undefined),
});

export interface Reply {
  content: string;
  reasoning: string;
  toolCalls: Map<number, { id: string; name: string; arguments: string }>;
  /** Absent from a stream that broke off. */
  finish?: string;
  usage?: z.infer<typeof Piece>["usage"];
}

export const emptyReply = (): Reply => ({ content: "", reasoning: "", toolCalls: new Map() });

export function addPiece(reply: Reply, received: unknown): void {
  const { choices, usage } = Piece.parse(received);
  const said = choices[0]?.message ?? choices[0]?.delta;
  reply.content += said?.content ?? "";
  reply.reasoning += said?.reasoning_content ?? said?.reasoning ?? "";
  reply.finish = choices[0]?.finish_reason ?? reply.finish;
  reply.usage = usage ?? reply.usage;
  for (const [position, { index, id, function: called }] of (said?.tool_calls ?? []).entries()) {
    const at = index ?? position;
    const before = reply.toolCalls.get(at);
    reply.toolCalls.set(at, {
      id: id || before?.id || `call_${at}`,
      name: called.name || before?.name || "",
      arguments: (before?.arguments ?? "") + (called.arguments ?? ""),
    });
  }
}

/** Some templates open the block in the prompt, so that only its end is seen. */
export function withoutThinking(content: string): string {
  const after = content.split("</think>").at(-1) ?? "";
  return after.replace(/<think>[\s\S]*|<(?:t|th|thi|thin|think)?$/, "").trim();
}
