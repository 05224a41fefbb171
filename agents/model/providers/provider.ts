import type { BaseChatModel, BaseChatModelParams } from "@langchain/core/language_models/chat_models";
import type { SystemMessage } from "@langchain/core/messages";

export interface Audio {
  bytes: Uint8Array;
  mediaType: string;
}

/** What one request is made with. */
export interface ChatSettings {
  model: string;
  address: string;
  apiKey: string | undefined;
  /** For thinking and the answer together. */
  maxTokens: number;
  contextTokens: number;
  /** Where the answer is to be JSON. It is in the prompt too, for the servers that cannot be held to it. */
  schema?: Record<string, unknown>;
  signal: AbortSignal;
  /** For every chat model's constructor. */
  common: BaseChatModelParams;
}

export interface Provider {
  chat(settings: ChatSettings): BaseChatModel;
  /** For a provider that caches only a prefix that is marked. */
  cached?(instructions: string): SystemMessage;
  /** Absent where the provider takes no audio. `model` is the chat's, and `transcriber` the one set for audio. */
  transcribe?(audio: Audio, settings: ChatSettings, transcriber: string | undefined): Promise<string>;
}
