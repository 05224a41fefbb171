import { Format } from "../../render/exporter.ts";

const NAMES: Record<Format, RegExp> = {
  map: /^(route)?map$|^(路线|线路|地)图$/,
  pdf: /^(pdf(guide)?|(旅行)?手册|pdf手册)$/,
  calendar: /^(calendar|ics|ical|日历)$/,
  graph: /^((knowledge)?graph|mindmap|(知识)?图谱)$/,
  json: /^json$/,
};

const COURTESY =
  /\b(please|can|could|you|i|me|us|my|our|the|an?|it|this|send|give|show|get|have|see|make|draw|export|download|save|add|trip|plan|itinerary|file|as|to|of|for|on|in)\b|请|帮|给|我们?|发|看看?|一[下份个张]|导出|下载|生成|保存|添加|加入|加到|行程|文件|把|[为成到的吧吗要]/g;
const DAY = /\bday\s*(\d+)|第\s*(\d+|[一二三四五六七八九十]+)\s*天|\b(\d+)\b/;
const DIGITS = "一二三四五六七八九";

function numberIn(numeral: string): number {
  if (/\d/.test(numeral)) return Number(numeral);
  const digit = (character = "") => (character ? DIGITS.indexOf(character) + 1 : 0);
  const [tens, ones] = numeral.split("十");
  return ones === undefined ? digit(tens) : 10 * (digit(tens) || 1) + digit(ones);
}

/**
 * The format and the day that a text asks for, as in "send me the PDF" or "第二天的地图". `rest` is whatever else it
 * says, so a text with a rest is about something more than a file.
 */
export function askedFor(text: string): { format?: Format; day?: number; rest: string } {
  const plain = text.normalize("NFKC").toLowerCase();
  const numeral = DAY.exec(plain)?.slice(1).find(Boolean);
  const rest = plain
    .replace(DAY, " ")
    .replace(COURTESY, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
  const format = Format.options.find((name) => NAMES[name].test(rest));
  return { format, day: numeral === undefined ? undefined : numberIn(numeral), rest: format ? "" : rest };
}
