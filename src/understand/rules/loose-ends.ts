import type { DayRule, Pin } from "../../trip/request.ts";
import { WEEKDAY } from "./date-mentions.ts";
import { part, re, type Scan } from "./scan.ts";

const PART_OF_DAY = part`(?<morning>morning|first thing|早上|上午|一早)|(?<afternoon>afternoon|lunch ?time|下午|中午)|(?<midnight>midnight|半夜|深夜)|(?<evening>evening|night|late|晚上|傍晚|夜里)`;
const BETWEEN = part`(?: (?:in|on|at|around|about|just|before|the|quite|very|late|early|until|till)|[ ▪]+?)*`;
const ARRIVES = re`\b(?:arriv(?:e|es|ing)|land(?:s|ing)?|get(?:s|ting)? (?:in|into|to|there))${BETWEEN} ${PART_OF_DAY}\b(?! (?:at|of|after))`;
const ZH_ARRIVES = re`${PART_OF_DAY}(?:的(?:飞机|航班|高铁|火车))?[才就]?能?(?:到达?|落地|抵达)(?=$|[ ,。▪])`;
const LEAVES = re`\b(?:(?:fly|flying|flight|train|head|heading) (?:home|back|out)|leav(?:e|ing)(?=.{0,20}▪))${BETWEEN} ${PART_OF_DAY}\b(?! ?▪| (?:at|of|after|free))`;
const ZH_LEAVES = re`${PART_OF_DAY}(?:的(?:飞机|航班|高铁|火车)(?=$|[ ,。回走])[回走]?|[就再]?[得要]?(?:走|返程|回[程去家]?|离开))(?=$|[ ,。])`;

const A_WEEKDAY = re`^${WEEKDAY}\b`;

const FIRST_DAY: Record<string, DayRule> = {
  afternoon: { startAt: "15:00" },
  evening: { startAt: "19:00" },
  midnight: { mostSights: 0 },
};
const LAST_DAY: Record<string, DayRule> = {
  morning: { mostSights: 0 },
  afternoon: { endBy: "12:00" },
  evening: { endBy: "17:00" },
  midnight: { endBy: "20:00" },
};

/** "Arriving Friday evening, flying home Sunday morning". With no clock time there is no pin, but those days are short. */
export function takeLooseEnds(scan: Scan, pins: Pin[], days: number | undefined): DayRule[] {
  const take = (type: Pin["type"], pattern: RegExp, rules: Record<string, DayRule>, day: number | undefined) => {
    if (!day || pins.some((pin) => pin.type === type)) return [];
    const [said] = scan.take(pattern, (hit) => {
      const rule = rules[Object.keys(hit.groups).find((name) => hit.groups[name]) ?? ""];
      // "Late Friday" is an hour of the day, and "late May" is not.
      if (scan.isRead(hit.end + 1) && !scan.chinese && !A_WEEKDAY.test(scan.trail(hit))) return undefined;
      return rule && !/\b(?:not|don'?t|avoid|if)\b|[不别]|希望|最好/.test(scan.lead(hit)) ? { rule } : undefined;
    });
    return said ? [{ day, ...said.rule }] : [];
  };
  if (!days) return [];
  const arrival = take("arrival", scan.chinese ? ZH_ARRIVES : ARRIVES, FIRST_DAY, 1);
  // Whoever has not spoken of arriving may be leaving home.
  const hasArrived =
    pins.length + arrival.length > 0 ||
    /\b(?:arriv\w+|home|back|last day)\b|最后一天|第[二三四五六七]天|[返回]程|回[去家]|到[,达]|出发/.test(scan.text);
  return [...arrival, ...take("departure", scan.chinese ? ZH_LEAVES : LEAVES, LAST_DAY, hasArrived ? days : undefined)];
}
