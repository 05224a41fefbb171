import type { Section } from "../../chat/card.ts";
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

export function packingSections({ days, degrees, items }: PackingList, { language, units }: View): Section[] {
  const words = packingWords[language];
  const range = degrees && formatDegrees(degrees.lowC, degrees.highC, language, units);
  return [
    { lines: [dotted(itineraryWords[language].days(days), range, words.perPerson)] },
    ...PackingGroup.options.map((group) => ({
      heading: words.group[group],
      lines: items.filter((item) => item.group === group).map((item) => `□ ${itemText(item, language)}`),
    })),
  ];
}
