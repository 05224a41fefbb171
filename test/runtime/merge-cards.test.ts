import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeCards } from "../../workers/turns/merge-cards.ts";

const word = fc.constantFrom("a", "b", "c", "d");
const card = fc.record(
  {
    title: word,
    sections: fc.array(
      fc.record({ heading: word, lines: fc.array(word, { maxLength: 2 }) }, { requiredKeys: ["lines"] }),
      { maxLength: 2 },
    ),
    footer: fc.array(word, { maxLength: 2 }),
    image: fc.record({ url: word }),
    buttons: fc.array(fc.array(fc.record({ label: word, action: word }), { minLength: 1, maxLength: 5 }), {
      maxLength: 2,
    }),
  },
  { requiredKeys: ["sections"] },
);

const contentOf = (cards) =>
  new Set(
    cards
      .flatMap(({ title, sections, footer = [], image, buttons = [] }) => [
        ...[title, image, ...footer, ...buttons.flat()],
        ...sections.flatMap(({ heading, lines }) => [heading, ...lines]),
      ])
      .flatMap((part) => (part ? [JSON.stringify(part)] : [])),
  );

test("merging loses nothing, and needs a further message only for a further picture", () => {
  fc.assert(
    fc.property(fc.array(card, { maxLength: 4 }), (cards) => {
      const merged = mergeCards(cards);
      expect(contentOf(merged)).toEqual(contentOf(cards));
      expect(merged.length).toBeLessThanOrEqual(Math.max(1, cards.filter(({ image }) => image).length));
    }),
    { seed: 1 },
  );
});
