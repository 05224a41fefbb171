import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { hideSecretsOf } from "../../src/log/scrub.ts";
import type { Limiter } from "../../src/sources/shared-state.ts";
import type { Answer, Exchange } from "./converse.ts";
import type { Audio } from "./providers/provider.ts";
import { askForJson, askForText, type JsonQuestion, type TextQuestion } from "./question.ts";
import type { Asker, Connection } from "./request.ts";
import { createServer, providerOf, type Server, whyNoModel } from "./server.ts";
import { transcribe } from "./transcribe.ts";

/** Short of a cancellation, nothing here rejects: undefined means that the rules must serve. */
export interface Model {
  /** Whether one is set, and is not being rested after failures. */
  isReady(): boolean;
  /** A line for the operator. */
  describe(): string;
  json<Value>(question: JsonQuestion<Value>, asker: Asker): Promise<Value | undefined>;
  /** An answer that was cut off ends in "…". */
  text(question: TextQuestion, asker: Asker): Promise<string | undefined>;
  /** A tool loop of at most four calls to the model. */
  converse(exchange: Exchange, asker: Asker): Promise<Answer | undefined>;
  /** Undefined too where the server takes no audio. */
  transcribe(audio: Audio, asker: Asker): Promise<string | undefined>;
}

export function createModel(dependencies: { config: Config; limiter: Limiter; log: Log; clock: Clock }): Model {
  const { config, clock } = dependencies;
  hideSecretsOf(config);
  let last: { settings: string; server: Server } | undefined;

  function current(): Server | undefined {
    if (whyNoModel(config)) return undefined;
    const { OPENAI_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY } = config;
    const settings = JSON.stringify([OPENAI_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY, providerOf(config)]);
    if (last?.settings !== settings) last = { settings, server: createServer(config, clock) };
    return last.server;
  }

  async function connected<Result>(work: (connection: Connection) => Promise<Result>) {
    const server = current();
    return server && work({ ...dependencies, server });
  }

  return {
    isReady: () => current()?.breaker.isResting() === false,
    describe() {
      const server = current();
      return server
        ? `Model: ${server.model} at ${new URL(server.address).host}`
        : `No model, so the rules serve: ${whyNoModel(config)}.`;
    },
    json: (question, asker) => connected((connection) => askForJson(connection, question, asker)),
    text: (question, asker) => connected((connection) => askForText(connection, question, asker)),
    // Loaded only when it is needed, as the providers are.
    converse: (exchange, asker) =>
      connected(async (connection) => (await import("./converse.ts")).converse(connection, exchange, asker)),
    transcribe: (audio, asker) => connected((connection) => transcribe(connection, audio, asker)),
  };
}
