import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Language } from "../../trip/language.ts";
import { languageOf } from "../../wording/language-of.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { settingsOf } from "../personal/settings.ts";

const lastLanguage = documentKind({
  name: "language",
  scope: "conversation",
  version: 1,
  schema: Language,
  keepSeconds: 365 * 24 * 3600,
});

/** The language of the message, else the user's setting, else the conversation's last, else the platform's locale. */
export async function chooseLanguage(gazetteer: Gazetteer, turn: Turn, text: string): Promise<void> {
  const written = languageOf(text);
  const known = (await settingsOf(turn)).language ?? (await turn.load(lastLanguage));
  // Chinese speakers type "ok" and "New York" too, which is no change of language.
  const saysLittle = () => !text.trim().includes(" ") || gazetteer.find(text) !== undefined;
  const telling = written === "en" && known === "zh" && saysLittle() ? undefined : written;
  turn.language = telling ?? known ?? turn.language;
  if (telling) turn.save(lastLanguage, telling);
}
