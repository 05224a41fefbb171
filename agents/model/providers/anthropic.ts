import { ChatAnthropic } from "@langchain/anthropic";
import { SystemMessage } from "@langchain/core/messages";
import { NO_TIMEOUT_MS, patientFetch } from "./patient-fetch.ts";
import type { Provider } from "./provider.ts";

export const anthropic: Provider = {
  chat: ({ model, address, apiKey = "none", maxTokens, signal, common }) =>
    new ChatAnthropic({
      ...common,
      model,
      apiKey,
      maxTokens,
      anthropicApiUrl: address.replace(/\/v1$/, ""),
      // Without the null, the library would also send a token that it finds in the environment.
      clientOptions: { authToken: null, fetch: patientFetch(signal), timeout: NO_TIMEOUT_MS, logLevel: "off" },
    }),
  // The tools stand before the instructions, so one mark covers both.
  cached: (text) => new SystemMessage({ content: [{ type: "text", text, cache_control: { type: "ephemeral" } }] }),
};
