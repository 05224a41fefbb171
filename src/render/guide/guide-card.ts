import type { Card, Section } from "../../chat/card.ts";
import type { Answers, Topic } from "../../specialists/guide-set.ts";
import { guideWords } from "../../wording/guide.ts";
import { creditLines } from "../cards/notices.ts";
import { dotted } from "../describe.ts";
import { packingSections } from "./packing.ts";
import { section, type View } from "./parts.ts";
import { attractionSections, bookAheadSections, foodSections, staySections } from "./places.ts";
import { weatherSections } from "./weather.ts";
import { linkSections, noteSections, photoSections } from "./web.ts";

const SECTIONS: { [Name in Topic]: (answer: Answers[Name], view: View) => Section[] } = {
  weather: weatherSections,
  attractions: attractionSections,
  packing: packingSections,
  food: foodSections,
  stays: staySections,
  links: linkSections,
  notes: noteSections,
  bookahead: bookAheadSections,
  photos: photoSections,
};

/** A guide specialist's answer, without buttons. */
export function guideCard<Name extends Topic>(topic: Name, answer: Answers[Name], view: View): Card {
  const words = guideWords[view.language];
  const sections = [...SECTIONS[topic](answer, view), section(`✨ ${words.remarks}`, answer.remarks ?? [])];
  return {
    title: dotted(words.topic[topic], answer.where),
    sections: sections.filter(({ lines }) => lines.length > 0),
    footer: [...answer.caveats, ...creditLines(answer, view.language)],
  };
}
