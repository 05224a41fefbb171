import type { Section } from "../../chat/card.ts";
import { spansOf, textOf } from "../../chat/lines.ts";
import { guideCard } from "../../render/guide/guide-card.ts";
import type { Answers, Guide } from "../../specialists/guide-set.ts";
import { citiesOf } from "../../trip/changes.ts";
import type { Chapters } from "../exports/feature.ts";

/** The PDF's packing list, and its food and customs for each city. */
export const guideChapters =
  (guide: Guide): Chapters =>
  async ({ plan }, task) => {
    const call = { ...task, progress() {} };
    async function chapter<Name extends "packing" | "food">(topic: Name, city: string): Promise<Section[]> {
      const answer = await guide[topic].run({ city, plan }, call);
      if (answer.status !== "ok") return [];
      const { title, sections, footer = [] } = guideCard(topic, answer as Answers[Name], call);
      const lines = sections.flatMap(({ heading, lines }) => (heading ? [[{ bold: heading }], ...lines] : lines));
      const smallPrint = footer.map((line) => [{ italic: spansOf(line).map(textOf).join("") }]);
      return [{ heading: title, lines: [...lines, ...smallPrint] }];
    }
    const cities = citiesOf(plan);
    const chapters = [
      ...cities.slice(0, 1).map((city) => chapter("packing", city)),
      ...cities.map((city) => chapter("food", city)),
    ];
    return (await Promise.all(chapters)).flat();
  };
