import type { ActionOf } from "../actions/action.ts";
import { fold } from "../world/fold.ts";

type FileFormat = NonNullable<ActionOf<"export">["format"]>;

const FORMATS: Record<FileFormat, RegExp> = {
  map: /(?<!mind ?)\b(?:route ?)?maps?\b|(?:路线|线路|地)图/,
  pdf: /pdf|\bprint|手册|打印/,
  calendar: /\bcal[ae]nd[ae]r|\b(?:ics|ical|outlook)\b|日历|行事历/,
  graph: /graph\b|\bmind ?map|图谱|导图/,
  json: /json/,
};

/** The files that a text names, as in "the PDF and the calendar". */
export const formatsIn = (text: string): FileFormat[] =>
  (Object.keys(FORMATS) as FileFormat[]).filter((format) => FORMATS[format].test(fold(text.normalize("NFKC"))));
