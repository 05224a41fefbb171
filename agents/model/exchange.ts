import type { OpenAIClient } from "@langchain/openai";
import { z } from "zod";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { describeError } from "../../src/log/scrub.ts";
import { SourceError } from "../../src/sources/http/source-error.ts";
import { retryAfterMsIn } from "../../src/sources/http/wire.ts";
import type { Limiter } from "../../src/sources/shared-state.ts";
import type { Call } from "../../src/specialists/contract.ts";
import { type Allowance, reserveTokens } from "./allowance.ts";
import { stepDown } from "./dialect.ts";
import { isStrict } from "./json.ts";
import { emptyReply, type Reply, withoutThinking } from "./reply.ts";
import type { Server } from "./server.ts";
import { tokensIn } from "./tokens.ts";

export type ChatMessage = OpenAIClient.ChatCompletionMessageParam & { reasoning_content?: string };
export type Asker = Pick<Call, "caller" | "signal">;

export interface Exchange {
  messages: ChatMessage[];
  maxTokens: number;
  allowance: Allowance;
  shape?: { name: string; schema: Record<string, unknown> };
  tools?: OpenAIClient.ChatCompletionFunctionTool[];
  onText?(soFar: string): void;
}

/** Less than this is not worth a request. */
const LEAST = { tokens: 30, ms: 300 };

function bodyOf(
  { model, dialect }: Server,
  asked: Exchange,
  maxTokens: number,
): OpenAIClient.ChatCompletionCreateParams {
  const { messages, shape, tools, onText } = asked;
  const formats = shape && {
    json_schema: { type: "json_schema", json_schema: { ...shape, strict: isStrict(shape.schema) } } as const,
    json_object: { type: "json_object" } as const,
    text: undefined,
  };
  return {
    ...dialect.extras,
    model,
    messages,
    [dialect.lengthKey]: maxTokens,
    response_format: formats?.[dialect.format],
    ...(dialect.tools && tools?.length && { tools }),
    ...(onText ? { stream: true, stream_options: { include_usage: true } } : { stream: false }),
  };
}

const Refused = z.object({ status: z.int(), headers: z.instanceof(Headers).optional() });

function troubleOf(error: unknown, isLate: boolean): SourceError {
  if (isLate) return new SourceError("timeout", "No answer in time");
  const { status, headers } = Refused.safeParse(error).data ?? {};
  // The text of these echoes part of the key.
  if (status === 401 || status === 403) return new SourceError("denied", `OPENAI_API_KEY was refused (${status})`);
  const message = describeError(error);
  // DeepSeek answers 402 when the balance has run out.
  if (status === 429 || status === 402)
    return new SourceError("limited", message, { retryAfterMs: retryAfterMsIn(headers) });
  // llama.cpp without --jinja refuses tools with a 500.
  const isRefusal = status === 400 || status === 422 || (status === 500 && /\btools\b/.test(message));
  return new SourceError(isRefusal ? "rejected" : "busy", message);
}

/** One answer from the server, stepping down while it refuses. Undefined where there is none to be had. */
export async function exchange(
  { config, limiter, log }: { config: Config; limiter: Limiter; log: Log },
  server: Server,
  asked: Exchange,
  { caller, signal }: Asker,
): Promise<Reply | undefined> {
  const { allowance, onText } = asked;
  const promptTokens = tokensIn(JSON.stringify([asked.messages, asked.tools]));
  await server.load();
  while (allowance.calls > 0 && allowance.tokens >= LEAST.tokens && allowance.ms >= LEAST.ms) {
    signal.throwIfAborted();
    if (server.breaker.isResting()) return undefined;
    const maxTokens = Math.min(asked.maxTokens, allowance.tokens);
    // Taken before anything is awaited, since others may share the allowance.
    allowance.calls--;
    allowance.tokens -= maxTokens;
    const settle = await reserveTokens(config, limiter, caller, promptTokens + maxTokens);
    if (!settle) {
      log.info("A daily cap on model tokens has been reached, so the rules serve");
      return undefined;
    }

    const body = bodyOf(server, asked, maxTokens);
    const reply = emptyReply();
    const [startedMs, allowedMs] = [performance.now(), Math.ceil(allowance.ms)];
    const late = AbortSignal.timeout(allowedMs);
    let isBilled = true;
    try {
      await server.send(body, reply, AbortSignal.any([signal, late]), () => onText?.(withoutThinking(reply.content)));
      server.breaker.succeeded();
      return reply;
    } catch (error) {
      signal.throwIfAborted();
      isBilled = late.aborted || reply.content !== "";
      const trouble = troubleOf(error, late.aborted);
      if (trouble.failure === "rejected" && stepDown(server.dialect, body, trouble.message)) {
        log.debug({ why: trouble.message }, "The model's server refused a request, so a plainer one follows");
        continue;
      }
      server.breaker.failed(trouble);
      log.warn({ model: server.model, why: trouble.message }, "The model did not answer");
      return undefined;
    } finally {
      const written = reply.usage?.completion_tokens ?? Math.min(maxTokens, tokensIn(reply.content + reply.reasoning));
      allowance.tokens += maxTokens - written;
      allowance.ms = Math.min(allowance.ms, allowedMs - (performance.now() - startedMs));
      await settle(isBilled ? (reply.usage?.prompt_tokens ?? promptTokens) + written : 0);
    }
  }
  return undefined;
}
