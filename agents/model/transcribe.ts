import { reserveTokens, timeoutMsOf } from "./allowance.ts";
import type { Audio } from "./providers/provider.ts";
import { type Asker, type Connection, chatSettings } from "./request.ts";
import { troubleOf } from "./trouble.ts";

/** A second of a voice note is about 4 kB, and Gemini counts it as 32 tokens. */
const BYTES_A_TOKEN = 125;
const TRANSCRIPT_TOKENS = 2000;

/** Its failures do not rest the model, since many servers that chat cannot transcribe. */
export async function transcribe(connection: Connection, audio: Audio, { caller, signal }: Asker) {
  const { config, log, server } = connection;
  const provider = await server.load();
  if (!provider.transcribe || server.breaker.isResting()) return undefined;
  const settle = await reserveTokens(connection, caller, Math.ceil(audio.bytes.length / BYTES_A_TOKEN));
  if (!settle) return undefined;
  const inTime = AbortSignal.any([signal, AbortSignal.timeout(timeoutMsOf(config))]);
  try {
    const settings = chatSettings(connection, TRANSCRIPT_TOKENS, inTime);
    return (await provider.transcribe(audio, settings, config.MODEL_TRANSCRIBER)).trim() || undefined;
  } catch (error) {
    await settle(0);
    signal.throwIfAborted();
    log.warn({ why: troubleOf(error).message }, "A voice note could not be transcribed");
    return undefined;
  }
}
