import type { z } from "zod";
import type { ChatMessage, Exchange } from "./exchange.ts";
import { jsonSchemaOf, readJson } from "./json.ts";
import { type Reply, withoutThinking } from "./reply.ts";
import { fitted, tokensIn } from "./tokens.ts";

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  run(input: Input): Promise<string>;
}

const ROUNDS = 2;
const CALLS_A_ROUND = 3;
/** Each one's share of the context. */
const TOKENS = { definitions: 1600, round: 550 };

/** The first tools, as many as fit. */
function definitionsOf(tools: Tool[]): NonNullable<Exchange["tools"]> {
  let left = TOKENS.definitions;
  return tools.flatMap(({ name, description, input }) => {
    const definition = { name, description, parameters: jsonSchemaOf(input) };
    const tokens = tokensIn(JSON.stringify(definition));
    if (tokens > left) return [];
    left -= tokens;
    return [{ type: "function" as const, function: definition }];
  });
}

/** A mistake goes back to the model, which may put it right in the next round. */
async function resultOf(tools: Tool[], called: { name: string; arguments: string }): Promise<string> {
  const tool = tools.find(({ name }) => name === called.name);
  if (!tool) return "There is no such tool.";
  const input = readJson(called.arguments || "{}", tool.input);
  return "value" in input ? tool.run(input.value) : input.fault;
}

interface Dialogue {
  opening(keptTokens: number): ChatMessage[];
  ask(messages: ChatMessage[], tools: Exchange["tools"]): Promise<Reply | undefined>;
}

/** The last round offers no tools, because Ollama has no `tool_choice` to forbid them with. */
export async function answerWithTools(tools: Tool[], { opening, ask }: Dialogue): Promise<Reply | undefined> {
  const definitions = definitionsOf(tools);
  const keptTokens = tools.length > 0 ? tokensIn(JSON.stringify(definitions)) + TOKENS.round : 0;
  const messages = opening(keptTokens);
  for (let round = 0; round < ROUNDS; round++) {
    const reply = await ask(messages, definitions);
    const calls = [...(reply?.toolCalls.values() ?? [])].slice(0, CALLS_A_ROUND);
    if (!reply || calls.length === 0) return reply;
    const asked: ChatMessage = {
      role: "assistant",
      content: fitted(withoutThinking(reply.content), 30),
      tool_calls: calls.map(({ id, ...called }) => ({ id, type: "function", function: called })),
      // DeepSeek refuses the next request without it.
      ...(reply.reasoning && { reasoning_content: reply.reasoning }),
    };
    // The last round has the definitions' room as well.
    const room = round === ROUNDS - 1 ? keptTokens - TOKENS.round : TOKENS.round;
    const share = Math.floor(Math.max(150, room - tokensIn(JSON.stringify(asked))) / calls.length);
    const results = calls.map(async (called) => ({
      role: "tool" as const,
      tool_call_id: called.id,
      content: fitted(await resultOf(tools, called), share),
    }));
    messages.push(asked, ...(await Promise.all(results)));
  }
  const last = await ask(messages, undefined);
  return last?.toolCalls.size ? undefined : last;
}
