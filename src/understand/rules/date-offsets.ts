import { addDays } from "../../trip/time.ts";
import { SATURDAY, weekdayFrom } from "../../world/calendar.ts";
import type { DateMention } from "./date-mentions.ts";
import { COUNT, numberOf } from "./numbers.ts";
import { hitsIn, re, type Scan } from "./scan.ts";

const OFFSET_LEAD = re`\b(?:(?<count>${COUNT}|an?|the) (?<unit>day|week|weekend)s? |(?:just|right|sometime) )?(?<way>before|after) $`;
const A_LENGTH = re`\b(?:days|nights?|weeks?)\b`;
const OFFSET_TRAIL = re`^(?:假期)?[之以过]?(?<way>[前后])(?!往)(?:(?<count>${COUNT})(?<unit>天)(?=出发|[走去到])|(?<one>一)(?<day>天))?`;

/** "Two days before Christmas" is another day. "The week after Easter" and 春节后 name none, and so are asked about. */
export function withOffset(scan: Scan, mention: DateMention): DateMention {
  if (mention.month || (mention.kind !== "season" && mention.kind !== "date")) return mention;
  // With no other length given, "3 days before Christmas" may as well be three days long.
  const isLength = hitsIn(scan.text, A_LENGTH).length < 2;
  const lead = OFFSET_LEAD.exec(isLength ? scan.before(mention).replace(/\bdays /, "") : scan.before(mention));
  const said = lead ?? OFFSET_TRAIL.exec(scan.after(mention));
  const { one, day, count = one, unit = day, way = "" } = said?.groups ?? {};
  if (!said || (!unit && mention.kind !== "season")) return mention;
  const { length } = said[0];
  const span = lead
    ? { start: mention.start - length, end: mention.end }
    : { start: mention.start, end: mention.end + length };
  scan.mask(span);
  const sign = /before|前/.test(way) ? -1 : 1;
  const shifted = (from: string) => {
    const date = mention.on(from);
    if (!date || !unit || (count === "the" && unit === "week")) return undefined;
    if (unit === "weekend") return weekdayFrom(addDays(date, sign > 0 ? 1 : -8), SATURDAY);
    return addDays(date, sign * (numberOf(count) > 0 ? numberOf(count) : 1) * (unit === "week" ? 7 : 1));
  };
  return {
    ...span,
    on: shifted,
    ...(unit === "weekend" ? { kind: "weekend", until: (first) => addDays(first, 1) } : { kind: "date" }),
  };
}
