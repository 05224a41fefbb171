import type { BaseMessage } from "@langchain/core/messages";
import { ChatOpenAICompletions, type OpenAIClient } from "@langchain/openai";
import { openAiFields, transcribeAt } from "./openai.ts";
import type { Provider } from "./provider.ts";

type Parent = ChatOpenAICompletions;

/** A message as it is sent, with the thoughts that came with it. */
function withThoughts(sent: OpenAIClient.ChatCompletionMessageParam, received: BaseMessage | undefined) {
  if (sent.role !== "assistant" || !sent.tool_calls) return sent;
  const { reasoning_content, tool_calls: raw } = received?.additional_kwargs ?? {};
  // A gateway to Gemini puts the thought signature in a call's `extra_content`.
  const tool_calls = sent.tool_calls.map((call) => {
    const original = raw?.find(({ id }) => id === call.id);
    return original && "extra_content" in original ? { ...call, extra_content: original.extra_content } : call;
  });
  // Some servers refuse the name that the agent gives its messages.
  return { ...sent, name: undefined, reasoning_content, tool_calls };
}

/** Sends a tool turn's reasoning back, which DeepSeek demands and LangChain leaves out. It serves one request. */
class ChatWithThoughts extends ChatOpenAICompletions {
  private history: BaseMessage[] = [];

  override _generate(...request: Parameters<Parent["_generate"]>) {
    this.history = request[0];
    return super._generate(...request);
  }

  override async *_streamResponseChunks(...request: Parameters<Parent["_streamResponseChunks"]>) {
    this.history = request[0];
    for await (const chunk of super._streamResponseChunks(...request)) {
      // A streamed message would not say whether it was cut off.
      const ending = chunk.generationInfo?.finish_reason;
      if (ending) Object.assign(chunk.message.response_metadata, { finish_reason: ending });
      yield chunk;
    }
  }

  /** Some servers name no role in a stream. */
  override _convertCompletionsDeltaToBaseMessageChunk(delta: object, whole: OpenAIClient.ChatCompletionChunk) {
    return super._convertCompletionsDeltaToBaseMessageChunk(delta, whole, "assistant");
  }

  override completionWithRetry = ((request: OpenAIClient.ChatCompletionCreateParamsStreaming, options) => {
    const messages = request.messages.map((sent, at) => withThoughts(sent, this.history[at]));
    return super.completionWithRetry({ ...request, messages }, options);
  }) as Parent["completionWithRetry"];
}

/** Sends only what every such server takes. */
export const compatible: Provider = {
  chat: (settings) => new ChatWithThoughts(openAiFields(settings)),
  transcribe: (audio, settings, model = "whisper-1") => transcribeAt(settings, model, audio),
};

export const deepseek: Provider = {
  chat: (settings) =>
    new ChatWithThoughts({
      ...openAiFields(settings),
      modelKwargs: {
        thinking: { type: "disabled" },
        ...(settings.schema && { response_format: { type: "json_object" } }),
      },
    }),
};
