import { z } from "zod";
import { shippedData } from "../world/shipped-data.ts";
/** Logistic regression, as `npm run build:reader` writes it. */
export const Classifier = z.object({
  /** Of the examples that it was trained on. */
  digest: z.string(),
  meanings: z.array(z.string()),
  /** One a line. */
  signs: z.string(),
  /** For each sign in turn: a count, and then that many pairs of a meaning's number and a signed weight. Base 64. */
  weights: z.string(),
});
export type Classifier = z.infer<typeof Classifier>;

/** What one unit of a stored weight is worth. */
export const WEIGHT_UNIT = 0.08;

/** So that a long message is no surer than a short one. */
export const strengthOf = (signs: number): number => 1 / Math.sqrt(signs + 4);

export function softmax(scores: Float64Array): Float64Array {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const sum = powers.reduce((all, power) => all + power);
  return powers.map((power) => power / sum);
}

export type Classify = (signs: string[]) => { meaning: string; chance: number }[];

/** Gives each meaning its chance, the likeliest first. */
function classifierOf({ meanings, signs, weights }: Classifier): Classify {
  const bytes = new Int8Array(Buffer.from(weights, "base64"));
  const offsets = new Map<string, number>();
  let offset = 0;
  for (const sign of signs.split("\n")) {
    offsets.set(sign, offset);
    offset += 1 + 2 * (bytes[offset] ?? 0);
  }
  return (seen) => {
    const scores = new Float64Array(meanings.length);
    const unit = WEIGHT_UNIT * strengthOf(seen.length);
    for (const sign of seen) {
      const start = offsets.get(sign);
      if (start === undefined) continue;
      for (let at = start + 1; at < start + 1 + 2 * (bytes[start] ?? 0); at += 2) {
        const meaning = bytes[at] ?? 0;
        scores[meaning] = (scores[meaning] ?? 0) + unit * (bytes[at + 1] ?? 0);
      }
    }
    const chances = softmax(scores);
    return meanings.map((meaning, at) => ({ meaning, chance: chances[at] ?? 0 })).sort((a, b) => b.chance - a.chance);
  };
}

export const shippedClassifier = shippedData(Classifier.transform(classifierOf), "language/classifier.json");
