import { ChatOllama } from "@langchain/ollama";
import { patientFetch } from "./patient-fetch.ts";
import type { Provider } from "./provider.ts";

/** Through Ollama's own API, since its OpenAI one cannot raise the context from 4,096 tokens. */
export const ollama: Provider = {
  chat: ({ model, address, apiKey, maxTokens, contextTokens, schema, signal, common }) =>
    new ChatOllama({
      ...common,
      model,
      baseUrl: address.replace(/\/(?:v1|api)$/, ""),
      headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      fetch: patientFetch(signal),
      numCtx: contextTokens,
      numPredict: maxTokens,
      format: schema,
      think: false,
    }),
};
