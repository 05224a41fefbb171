import { z } from "zod";

export const Language = z.enum(["en", "zh"]);
export type Language = z.infer<typeof Language>;

/** Text from a source, in whichever languages it came. */
export const Translations = z.object({ en: z.string().optional(), zh: z.string().optional() });
export type Translations = z.infer<typeof Translations>;

/** Other names of a place or city, by language code; `local` is what the signs say. */
export const Names = z.record(z.string(), z.string());

export const nameIn = (named: { name: string; names?: Record<string, string> }, language: Language): string =>
  named.names?.[language] ?? named.name;
