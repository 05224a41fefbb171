import { CHINESE_NUMBER, numberOf } from "./numbers.ts";
import { type Hit, part, re, type Scan, type Span } from "./scan.ts";

const PERIOD = part`凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|早|晚`;
/** "One" is left out: it is seldom an hour. */
const HOUR = part`\d\d?|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)`;
const CLOCK = re`(?<![\d:.])(?:(?<period>${PERIOD}) ?)?(?:
  (?:\b(?<past>half(?: past)?|(?:a )?quarter past) )?(?<hour>${HOUR})(?:(?<=(?:past|(?:at|by|before|after|until|till) half) \w+)\b|(?<!\b(?:for|of|are|and) \w+)(?= in the (?:morning|afternoon|evening)| at night)|[:h](?<minute>\d\d)(?::\d\d)?(?!\d)|(?:\.(?<dotted>\d\d))?(?= ?[ap]\.?m\b)| o'?clock)(?: ?(?<half>[ap])\.?m\b\.?)?|
  (?<![早晚松快慢好多少点贵近远凑些])(?<zhHour>\d\d?|${CHINESE_NUMBER})点钟?(?!点)(?:(?<zhHalf>半)|(?<zhMinute>\d\d?|[二三四五]?十五?)分?)?)|
  \b(?<noon>noon|midday)\b`;
const BARE_HOUR = re`(?:(?<=\b(?:at|by|before|after|until|till|than|around) )(?=\d)|(?<=\b(?:at|by|before|until|till) ))(?<hour>${HOUR})(?:\.(?<minute>\d\d))?
  (?=$|[,;!?\n]|\.(?!\d)| (?:for (?:his |her |their )?(?:bed|dinner|tea|bath)|on|in|each|every|and|so|please|at|the|tonight|tomorrow|▪))`;

export interface TimeMention extends Span {
  time: string;
  /** Said without am or pm, so that 7 may be 19:00. */
  loose: boolean;
}

function timeOf(scan: Scan, hit: Hit) {
  const { period, past, hour, minute, dotted, half, zhHour, zhHalf, zhMinute, noon } = hit.groups;
  // 一点 far more often means "a little".
  if (zhHour === "一" && !period && !zhHalf) return undefined;
  let hours = noon ? 12 : numberOf(hour ?? zhHour);
  const minutes = zhHalf || past?.startsWith("half") ? 30 : past ? 15 : numberOf(minute ?? dotted ?? zhMinute ?? "0");
  const later = /^(?:in the (?:afternoon|evening)|at night|tonight)/.test(scan.trail(hit));
  if (half === "p" || later || /下午|晚|夜/.test(period ?? "") || (period === "中午" && hours < 3)) {
    hours = hours < 12 ? hours + 12 : hours;
  } else if (half === "a" && hours === 12) hours = 0;
  if (!(hours < 24 && minutes < 60)) return undefined;
  const time = [hours, minutes].map((part) => String(part).padStart(2, "0")).join(":");
  return {
    time,
    loose: hours < 12 && !half && !period && !scan.trail(hit).startsWith("in the morning") && !hit.text.startsWith("0"),
  };
}

export const takeTimes = (scan: Scan): TimeMention[] => scan.take(CLOCK, (hit) => timeOf(scan, hit));

/** "At 9", once dates and counts have had their turn at the numbers. */
export const takeBareHours = (scan: Scan): TimeMention[] => scan.take(BARE_HOUR, (hit) => timeOf(scan, hit));

/** For what can only be meant later in the day: loose hours up to `latest` move to the afternoon. */
export function inAfternoon({ time, loose }: TimeMention, latest: number): string {
  const hours = Number(time.slice(0, 2));
  return loose && hours <= latest ? `${hours + 12}${time.slice(2)}` : time;
}
