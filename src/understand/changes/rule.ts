import { re, Scan } from "../rules/scan.ts";
import { takeInterests, takeNeeds } from "../rules/tastes.ts";
import type { Edit, StopRef } from "./edit.ts";
import { NAMED, type Phrase, type Setting } from "./phrase.ts";

/** Reads one clause, or leaves it to the next rule. */
export type Rule = (clause: Phrase, setting: Setting) => Edit[] | undefined;

export const NOTHING: Phrase = { text: "", shown: "" };
export const isBareDay = ({ day, ...rest }: StopRef) => day !== undefined && Object.keys(rest).length === 0;
/** Words for the trip itself or for its terms, which other rules read. */
const NO_STOP = re`\b(?:days?|nights?|weeks?|dates?|budget|pace|plan|euros?|dollars?|yen|yuan|currency|dishes|food|cuisine|people|persons?|adults?|kids?|child(?:ren)?|rooms|trains?|flights?|taxis?|requirements?|everything|whole|time|buffer|gap|booking|ticket|calendar|map|pdf|reminders?|we|i|you)\b|
  [天晚]$|预算|日期|出发|节奏|个?人$|孩子|高铁|火车|飞机|航班|打车|[辣票]|订单|日历|提醒|^\d\d?$`;
export const isStop = ({ name = "" }: StopRef, { text }: Phrase) =>
  text.includes(NAMED) ||
  !(NO_STOP.test(name.toLowerCase()) || name.split(" ").length > 7 || takeNeeds(new Scan(`吃${name}`)).diet);

/** "Museums" or 寺庙, as against "the museum". */
export function isKind(name = ""): boolean {
  const scan = new Scan(name);
  return (
    takeInterests(scan).hits.length > 0 &&
    /^(?:all |the |所有|[▪的 ])*$/.test(scan.rest) &&
    /s$|ing$|life$|^all|所有|[庙物]$/.test(scan.text)
  );
}
