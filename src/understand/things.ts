import { fold } from "../world/fold.ts";

const SMALL_WORDS = new Set(["and", "the", "for", "your", "with", "any", "pack", "packed", "bag"]);

/** English words without their plural, and pairs of Chinese characters. */
const keysOf = (text: string) => [
  ...(fold(text).match(/[a-z]{3,}/g) ?? [])
    .filter((word) => !SMALL_WORDS.has(word))
    .map((word) => word.replace(/s$/, "")),
  ...[...fold(text).matchAll(/(?=([\u4e00-\u9fff]{2}))/g)].map(([, pair]) => pair),
];

/** Whether a sentence speaks of a thing on a list: "got the charger" of "Phone and chargers". */
export const namesThing = (sentence: string, thing: string): boolean =>
  keysOf(thing).some((key) => keysOf(sentence).includes(key));
