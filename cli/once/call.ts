import { randomUUID } from "node:crypto";
import type { Call } from "../../src/specialists/contract.ts";
import type { Language } from "../../src/trip/language.ts";

export const commandLineCall = (language: Language = "en", progress: Call["progress"] = () => {}): Call => ({
  id: randomUUID(),
  caller: "terminal:operator",
  language,
  signal: new AbortController().signal,
  progress,
});
