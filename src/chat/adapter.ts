import type { Controls } from "./controls.ts";
import type { ChatEvent, Platform } from "./event.ts";

/** What Caravan gives a way in. */
export interface AdapterHost {
  controls: Controls;
  /** Resolves once the event is stored or refused, and rejects when storing failed. A repeat is dropped. */
  receive(event: ChatEvent): Promise<"accepted" | "not-allowed" | "busy">;
  /** For autocomplete. Quick, and touches no store. */
  suggestCities(typed: string, locale?: string): { label: string; value: string }[];
  /** Tells the operator something, such as the invite link. */
  announce(line: string): void;
}

export interface ChatAdapter {
  readonly platform: Platform;
  /** Resolves when it is listening. It rejects with a message that names the fix. */
  start(host: AdapterHost): Promise<void>;
  stop(): Promise<void>;
  /** Why it cannot hear at present, if it cannot. */
  trouble(): string | undefined;
}
