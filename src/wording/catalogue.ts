import type { Language } from "../trip/language.ts";

/** One subject's wording. The type checker holds the Chinese to the same entries as the English. */
export const catalogue = <Entries>(en: Entries, zh: NoInfer<Entries>): Record<Language, Entries> => ({ en, zh });
