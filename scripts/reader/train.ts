import { Random } from "../../src/planner/search/random.ts";
import { type Classifier, softmax, strengthOf, WEIGHT_UNIT } from "../../src/understand/classifier.ts";
import { hasHan } from "../../src/world/fold.ts";
import { digestOf, type Example } from "./examples.ts";
import { signsOfExample } from "./sample-trip.ts";

const EPOCHS = 12;
const RATE = 2;
/** Added to each weight's sum of squared slopes, so that a rare sign does not get a large weight at once. */
const CAUTION = 0.3;
/** Each sign is left out this often, so that no meaning rests on one word. */
const DROPOUT = 0.25;
const SMALLEST_WEIGHT = 5;

const NEEDS_NO_TRIP =
  /^(?:plan|weather|attractions|food|packing|stays|notes|photos|links|tickets|book|event|remark|ask-other|off-topic)$/;

/** Each example as it is, and in the other settings in which it could be said. */
function rowsOf(examples: Example[]) {
  const random = new Random(1);
  const asides = examples.filter(
    ({ meaning, text }) =>
      ["remark", "thanks"].includes(meaning) && !/[{\d]/.test(text) && text.length < (hasHan(text) ? 16 : 50),
  );
  return examples.flatMap(({ meaning, text }, seed) => {
    const forms = [signsOfExample(text, { seed })];
    if (NEEDS_NO_TRIP.test(meaning) && !text.includes("{")) forms.push(signsOfExample(text, { hasTrip: false }));
    if (text.includes("{place}") && random.next() < 0.3) forms.push(signsOfExample(text, { isUnlisted: true }));
    // Whether a place is in the plan tells only a few meanings apart.
    if (
      /^(?:ask-(?!why)|keep|move|ticket|again|correction|remark)/.test(meaning) &&
      text.includes("{stop}") &&
      random.next() < 0.4
    ) {
      forms.push(signsOfExample(text.replace("{stop}", "{place}")));
    }
    // People ask for what the plan has already.
    if (meaning === "add" && text.includes("{place}") && random.next() < 0.25) {
      forms.push(signsOfExample(text.replace("{place}", "{stop}")));
    }
    // A request stays one whatever is said around it.
    if (!["remark", "thanks", "greeting", "off-topic"].includes(meaning) && random.next() < 0.3) {
      const own = asides.filter((aside) => hasHan(aside.text) === hasHan(text));
      const aside = own[Math.floor(random.next() * own.length)].text;
      forms.push(signsOfExample(random.next() < 0.6 ? `${aside}, ${text}` : `${text}, ${aside}`));
    }
    return [...new Map(forms.map((signs) => [signs.join("\n"), { meaning, signs }])).values()];
  });
}

/** Softmax regression by AdaGrad. The same examples give the same weights. */
export function train(examples: Example[]): Classifier {
  const rows = rowsOf(examples);
  const meanings = [...new Set(examples.map(({ meaning }) => meaning))].sort();
  const counts = new Map<string, number>();
  for (const sign of rows.flatMap(({ signs }) => signs)) counts.set(sign, (counts.get(sign) ?? 0) + 1);
  const signs = [...counts]
    .filter(([, count]) => count > 1)
    .map(([sign]) => sign)
    .sort();
  const numbers = new Map(signs.map((sign, at) => [sign, at]));
  const data = rows.map((row) => ({
    right: meanings.indexOf(row.meaning),
    strength: strengthOf(row.signs.length),
    seen: row.signs.flatMap((sign) => numbers.get(sign) ?? []),
  }));

  const size = meanings.length;
  const [weights, squares] = [
    new Float32Array(signs.length * size),
    new Float32Array(signs.length * size).fill(CAUTION),
  ];
  const random = new Random(2);
  for (let step = 0; step < EPOCHS * data.length; step++) {
    const row = data[Math.floor(random.next() * data.length)];
    const seen = row.seen.filter(() => random.next() >= DROPOUT);
    const strength = row.strength / (1 - DROPOUT);
    const scores = new Float64Array(size);
    for (const sign of seen) for (let at = 0; at < size; at++) scores[at] += weights[sign * size + at] * strength;
    const errors = softmax(scores);
    errors[row.right] -= 1;
    for (let at = 0; at < size; at++) {
      if (Math.abs(errors[at]) < 0.003) continue;
      const slope = errors[at] * strength;
      for (const sign of seen) {
        squares[sign * size + at] += slope * slope;
        weights[sign * size + at] -= (RATE * slope) / Math.sqrt(squares[sign * size + at]);
      }
    }
  }

  const kept = signs.flatMap((sign, number) => {
    const pairs = meanings.flatMap((_, at) => {
      const weight = Math.max(-127, Math.min(127, Math.round(weights[number * size + at] / WEIGHT_UNIT)));
      return Math.abs(weight) >= SMALLEST_WEIGHT ? [at, weight] : [];
    });
    return pairs.length > 0 ? [{ sign, bytes: [pairs.length / 2, ...pairs] }] : [];
  });
  return {
    digest: digestOf(examples),
    meanings,
    signs: kept.map(({ sign }) => sign).join("\n"),
    weights: Buffer.from(Int8Array.from(kept.flatMap(({ bytes }) => bytes)).buffer).toString("base64"),
  };
}
