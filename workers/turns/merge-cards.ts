import { isDeepStrictEqual } from "node:util";
import type { Card, Section } from "../../src/chat/card.ts";

const distinct = <Item>(items: Item[]): Item[] =>
  items.filter((item, index) => items.findIndex((other) => isDeepStrictEqual(item, other)) === index);

function underItsTitle({ title, sections }: Card): Section[] {
  if (title === undefined) return sections;
  const [first, ...rest] = sections;
  return first && !first.heading
    ? [{ ...first, heading: title }, ...rest]
    : [{ heading: title, lines: [] }, ...sections];
}

/** Makes one card of several, in order. A card holds one picture, so each further picture begins a new card. */
export function mergeCards(cards: Card[]): Card[] {
  const [, secondPicture] = distinct(cards).flatMap((card, index) => (card.image ? [index] : []));
  if (secondPicture !== undefined) {
    return [distinct(cards).slice(0, secondPicture), distinct(cards).slice(secondPicture)].flatMap(mergeCards);
  }
  const parts = distinct(cards);
  if (parts.length <= 1) return parts;
  const rows = parts.flatMap((card) => card.buttons ?? []);
  const buttons = distinct(rows.flat());
  return [
    {
      sections: parts.flatMap(underItsTitle),
      footer: distinct(parts.flatMap((card) => card.footer ?? [])),
      image: parts.find((card) => card.image)?.image,
      files: parts.flatMap((card) => card.files ?? []),
      buttons: distinct(rows.map((row) => row.filter((button) => buttons.includes(button)))).filter(
        (row) => row.length > 0,
      ),
      expectsReply: parts.some((card) => card.expectsReply) || undefined,
    },
  ];
}
