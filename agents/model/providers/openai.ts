import { ChatOpenAIResponses, OpenAIClient } from "@langchain/openai";
import { NO_TIMEOUT_MS, patientFetch } from "./patient-fetch.ts";
import type { Audio, ChatSettings, Provider } from "./provider.ts";

/** OpenAI tells an audio format by the file's name. Other types are named by their subtype. */
const EXTENSIONS: Record<string, string> = { mpeg: "mp3", opus: "ogg" };

/** The library insists on a key, which a local server ignores. */
export function openAiFields({ model, address, apiKey = "none", maxTokens, signal, common }: ChatSettings) {
  const configuration = { baseURL: address, fetch: patientFetch(signal), logLevel: "off" } as const;
  return { ...common, model, apiKey, maxTokens, timeout: NO_TIMEOUT_MS, configuration };
}

export async function transcribeAt(settings: ChatSettings, model: string, { bytes, mediaType }: Audio) {
  const { apiKey, configuration, timeout } = openAiFields(settings);
  const client = new OpenAIClient({ ...configuration, apiKey, timeout, maxRetries: 0 });
  const subtype = /\/(?:x-)?(\w+)/.exec(mediaType)?.[1] ?? "ogg";
  const file = new File([bytes], `voice.${EXTENSIONS[subtype] ?? subtype}`, { type: mediaType });
  return (await client.audio.transcriptions.create({ file, model })).text;
}

/** LangChain takes a streamed reply's reasoning from its first event, which does not hold it yet. */
class ChatWithReasoning extends ChatOpenAIResponses {
  override async *_streamResponseChunks(...request: Parameters<ChatOpenAIResponses["_streamResponseChunks"]>) {
    for await (const chunk of super._streamResponseChunks(...request)) {
      const { output } = chunk.message.response_metadata as Partial<OpenAIClient.Responses.Response>;
      chunk.message.additional_kwargs.reasoning = output?.findLast(({ type }) => type === "reasoning");
      yield chunk;
    }
  }
}

/** Through the Responses API, since the newer models take tools nowhere else. */
export const openai: Provider = {
  chat(settings) {
    // The others refuse a request that speaks of reasoning.
    const thinks = /^(?:o\d|gpt-[5-9])(?!.*-chat)/.test(settings.model);
    return new ChatWithReasoning({
      ...openAiFields(settings),
      // OpenAI keeps no conversation, so reasoning travels with it, encrypted.
      zdrEnabled: true,
      // A strict tool can have no optional argument.
      supportsStrictToolCalling: false,
      modelKwargs: {
        ...(thinks && { include: ["reasoning.encrypted_content"] }),
        ...(thinks && !settings.model.includes("-pro") && { reasoning: { effort: "low" } }),
        ...(settings.schema && { text: { format: { type: "json_object" } } }),
      },
    });
  },
  transcribe: (audio, settings, model = "gpt-4o-mini-transcribe") => transcribeAt(settings, model, audio),
};
