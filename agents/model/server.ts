import type { ChatOpenAICompletions, OpenAIClient } from "@langchain/openai";
import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import { createBreaker } from "../../src/sources/http/breaker.ts";
import { likelyDialect } from "./dialect.ts";
import { addPiece, type Reply } from "./reply.ts";

const OPENAI = "https://api.openai.com/v1";
/** For a server that does not stop at the length it was given. */
const LONGEST_REPLY = 20_000;

export function whyNoModel({ OPENAI_MODEL, OPENAI_BASE_URL = OPENAI, OPENAI_API_KEY }: Config): string | undefined {
  if (!OPENAI_MODEL) return "OPENAI_MODEL is not set";
  if (OPENAI_BASE_URL === OPENAI && !OPENAI_API_KEY)
    return "OpenAI needs OPENAI_API_KEY, and any other server OPENAI_BASE_URL";
  return undefined;
}

/** One model at one address with one key, and what has been learned about it. */
export function createServer(config: Config, clock: Clock) {
  // The library insists on a key, which a local server ignores.
  const { OPENAI_MODEL: model = "", OPENAI_BASE_URL: baseURL = OPENAI, OPENAI_API_KEY: apiKey = "none" } = config;
  let client: Promise<ChatOpenAICompletions> | undefined;

  function load(): Promise<ChatOpenAICompletions> {
    client ??= import("@langchain/openai").then(
      (library) =>
        new library.ChatOpenAICompletions({
          model,
          apiKey,
          maxRetries: 0,
          configuration: { baseURL, logLevel: "off" },
        }),
    );
    return client;
  }

  /**
   * Fills in `reply` as it arrives. This is the library's raw call: its messages cannot carry reasoning back, which
   * DeepSeek demands, and given a schema it parses the answer itself and throws away one that could be repaired.
   */
  async function send(
    body: OpenAIClient.ChatCompletionCreateParams,
    reply: Reply,
    signal: AbortSignal,
    grew?: () => void,
  ) {
    const chat = await load();
    if (!body.stream) return addPiece(reply, await chat.completionWithRetry({ model, messages: [] }, { body, signal }));
    for await (const piece of await chat.completionWithRetry(body, { signal })) {
      addPiece(reply, piece);
      grew?.();
      if (reply.content.length + reply.reasoning.length > LONGEST_REPLY) break;
    }
    // An aborted stream merely ends.
    signal.throwIfAborted();
  }

  const { host } = new URL(baseURL);
  return { model, host, load, send, dialect: likelyDialect(baseURL, model), breaker: createBreaker(clock) };
}

export type Server = ReturnType<typeof createServer>;
