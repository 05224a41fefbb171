import type { Line, Section, Span } from "../../chat/card.ts";
import type { Links } from "../../specialists/links.ts";
import type { Notes } from "../../specialists/notes.ts";
import type { Photo, Photos } from "../../specialists/photos.ts";
import type { Language } from "../../trip/language.ts";
import { formatList } from "../../wording/format.ts";
import { guideWords } from "../../wording/guide.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { INDENT, NOTE_ICONS } from "../cards/icons.ts";
import { noteSpans } from "../cards/notices.ts";
import { dotted } from "../describe.ts";
import { section, type View } from "./parts.ts";

/** The host is shown, because a page chooses its own title. */
export const linkSections = ({ links }: Links): Section[] => [
  {
    lines: links.flatMap(({ title, url, about }, at): Line[] => [
      [`${at + 1}. `, { text: title, url }],
      INDENT + dotted(new URL(url).hostname.replace(/^www\./, ""), about),
    ]),
  },
];

export function noteSections({ notes }: Notes, { language }: View): Section[] {
  const { aside, day: dayName } = itineraryWords[language];
  const lineOf = ({ place, day, ...note }: Notes["notes"][number]): Span[] => [
    `${NOTE_ICONS[note.kind]} `,
    ...(place ? [{ bold: day ? aside(place, dayName(day)) : place }, " · "] : []),
    // A source with no page of its own is credited once, at the foot.
    ...(note.url ? noteSpans(note) : [note.text]),
  ];
  return [
    { lines: notes.filter(({ place }) => !place).map(lineOf) },
    section(guideWords[language].onSights, notes.filter(({ place }) => place).map(lineOf)),
  ];
}

export const photoCaption = ({ name, credit, page }: Photo, language: Language): Line => [
  { bold: name },
  " · ",
  { text: guideWords[language].photoBy(credit), url: page },
];

/** The card shows the first photo. */
export function photoSections({ photos, searches, viewpoints }: Photos, { language }: View): Section[] {
  const words = guideWords[language];
  return [
    { lines: photos.map((photo) => photoCaption(photo, language)) },
    section(
      words.findPhotos,
      searches.map(({ name, url }) => [{ text: name, url }]),
    ),
    section(words.viewpoints, viewpoints.length > 0 ? [formatList(viewpoints, language)] : []),
  ];
}
