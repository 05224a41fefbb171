import type { Card, Line, Section } from "../../chat/card.ts";
import { PackingGroup, type PackingList } from "../../specialists/packing.ts";
import type { Language } from "../../trip/language.ts";
import { formatDegrees } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { packingWords } from "../../wording/packing.ts";
import { dotted } from "../describe.ts";
import type { View } from "./parts.ts";

export function itemText({ name, quantity, reason }: PackingList["items"][number], language: Language): string {
  const counted = quantity ? `${name} ×${quantity}` : name;
  return reason ? itineraryWords[language].aside(counted, reason) : counted;
}

const unticked = (item: PackingList["items"][number], language: Language) => `□ ${itemText(item, language)}`;

export function withTicks(card: Card, packed: PackingList["items"], language: Language): Card {
  const ticks = new Map<Line, string>(
    packed.map((item) => [unticked(item, language), `✅ ${itemText(item, language)}`]),
  );
  const sections = card.sections.map((section) => ({
    ...section,
    lines: section.lines.map((line) => ticks.get(line) ?? line),
  }));
  return { ...card, sections };
}

export function packingSections({ days, degrees, items }: PackingList, { language, units }: View): Section[] {
  const words = packingWords[language];
  const range = degrees && formatDegrees(degrees.lowC, degrees.highC, language, units);
  return [
    { lines: [dotted(itineraryWords[language].days(days), range, words.perPerson)] },
    ...PackingGroup.options.map((group) => ({
      heading: words.group[group],
      lines: items.filter((item) => item.group === group).map((item) => unticked(item, language)),
    })),
  ];
}
