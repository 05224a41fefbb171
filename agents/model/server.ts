import type { Clock } from "../../src/clock.ts";
import type { Config } from "../../src/config.ts";
import { createBreaker } from "../../src/sources/http/breaker.ts";
import type { Provider } from "./providers/provider.ts";

type ProviderName = NonNullable<Config["MODEL_PROVIDER"]>;

/** Each library is loaded when it is first needed. */
const PROVIDERS: Record<ProviderName, { address?: string; load(): Promise<Provider> }> = {
  openai: { address: "https://api.openai.com/v1", load: async () => (await import("./providers/openai.ts")).openai },
  deepseek: {
    address: "https://api.deepseek.com",
    load: async () => (await import("./providers/compatible.ts")).deepseek,
  },
  gemini: {
    address: "https://generativelanguage.googleapis.com",
    load: async () => (await import("./providers/gemini.ts")).gemini,
  },
  anthropic: {
    address: "https://api.anthropic.com",
    load: async () => (await import("./providers/anthropic.ts")).anthropic,
  },
  ollama: { address: "http://localhost:11434", load: async () => (await import("./providers/ollama.ts")).ollama },
  compatible: { load: async () => (await import("./providers/compatible.ts")).compatible },
};

const HOSTED = ["openai", "deepseek", "gemini", "anthropic"] as const;

const hostOf = (address: string | undefined) => address && new URL(address).host;
const hostedAt = (address: string) => HOSTED.find((name) => hostOf(PROVIDERS[name].address) === hostOf(address));

export function providerOf({ MODEL_PROVIDER, OPENAI_BASE_URL: address }: Config): ProviderName {
  if (MODEL_PROVIDER || !address) return MODEL_PROVIDER ?? "openai";
  const { hostname, port } = new URL(address);
  return hostedAt(address) ?? (port === "11434" || hostname === "ollama.com" ? "ollama" : "compatible");
}

const addressOf = (config: Config) => config.OPENAI_BASE_URL ?? PROVIDERS[providerOf(config)].address ?? "";

export function whyNoModel(config: Config): string | undefined {
  const address = addressOf(config);
  if (!config.OPENAI_MODEL) return "OPENAI_MODEL is not set";
  if (!address) return "OPENAI_BASE_URL is not set";
  if (hostedAt(address) && !config.OPENAI_API_KEY)
    return `${hostOf(address)} needs OPENAI_API_KEY, and any other server OPENAI_BASE_URL`;
  return undefined;
}

/** One model at one address with one key. */
export function createServer(config: Config, clock: Clock) {
  const { OPENAI_MODEL: model = "", OPENAI_API_KEY: apiKey } = config;
  const { load } = PROVIDERS[providerOf(config)];
  return { model, apiKey, address: addressOf(config), load, breaker: createBreaker(clock) };
}

export type Server = ReturnType<typeof createServer>;
