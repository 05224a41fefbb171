import type { Window } from "../../trip/time.ts";
import { MONTHS } from "./week.ts";
import { runOf, weekdaysNamed } from "./weekdays.ts";

export type Word =
  | { type: "days" | "months"; values: number[] }
  | { type: "span"; span: Window }
  | { type: "date"; text: string }
  | { type: "holidays" | "closed" | "stop" | "dash" };

const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const TIME = String.raw`(\d\d?)(?:[:.h]([0-5]\d))? ?(am|pm)?`;
const SPAN = new RegExp(`^${TIME} ?- ?${TIME}$`);
const DATE = new RegExp(String.raw`^(?:(${MONTH}) (\d\d?)|(\d\d?) (${MONTH}))$`);
const WORD = new RegExp(
  [
    String.raw`${TIME} ?- ?${TIME}(?!(?<!:\d\d ?|m) ?(?:${MONTH})\b|[\d月:])`,
    String.raw`\b(?:${MONTH}) \d\d?(?![\d:]|\.\d| ?[ap]m| ?- ?\d)`,
    String.raw`\d\d? (?:${MONTH})\b`,
    "(?:周|週|星期|礼拜)[一二三四五六日天末]|每天|每日|工作日|平日|[a-z]+|\\S",
  ].join("|"),
  "g",
);
const FILLER = /^(open|opens|on|and|from|the|every|hours|year|round|all|public|[,&/:.、])$/;

const monthOf = (word: string): number => MONTHS.findIndex((name) => word.startsWith(name.toLowerCase()));

function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/\(?\b(?:last (?:entr|admission|order|ticket)|l\.o\.|ticket office|kitchen closes)[^;(),]*\)?/g, "")
    .replace(/\(?(?:\d\d?:\d\d ?停止[入售检][\p{L}]|(?:最晚|最后)[进入][\p{L}] ?\d\d?:\d\d)\)?/gu, "")
    .replace(/[–—−~〜至到]|\b(?:to|till|until|through|thru)\b/g, "-")
    .replace(/(?:the )?next day|次日|开放|营业|全年/g, " ")
    .replace(/([ap])\.m\.?/g, "$1m")
    .replace(/(?:12 ?)?noon/g, "12pm")
    .replace(/(?:12 ?)?midnight/g, "12am")
    .replace(/24\/7|24 ?(?:hours?|hrs?|h)\b(?: a day)?|always(?: open)?|全天|24小时/g, " 00:00-24:00 ")
    .replace(/\((?:法定)?节假日除外\)|\(?except (?:on )?(?:public )?holidays\)?(?<=closed[^;]*)/g, "")
    .replace(/(?:法定)?节假日/g, " holidays ")
    .replace(/闭馆|闭园|休馆|休息|关闭|除外/g, " closed;")
    .replace(/\bnot open\b|\bexcept\b/g, "closed")
    .replace(/\bevery day\b/g, "daily")
    .replace(/(\d\d?)月(?:1日|3[01]日)?/g, (all, month) => ` ${MONTHS[month - 1]?.toLowerCase() ?? all} `)
    .replace(
      new RegExp(String.raw`\b(?:1 )?(${MONTH})(?: 1)? ?- ?(?:3[01] )?(${MONTH})(?: 3[01]\b(?!:))?`, "g"),
      "$1-$2",
    );
}

/** Undefined where the text leaves morning or evening open, as `9-5` does. */
function spanOf(word: string): Window | undefined {
  const [, fromHour = "", fromMinute, fromHalf, toHour = "", toMinute, toHalf] = SPAN.exec(word) ?? [];
  const at = (hour: string, minute = "0", half?: string) =>
    (half && Number(hour) <= 12 ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour)) * 60 + Number(minute);
  const closes = at(toHour, toMinute, toHalf);
  const inSameHalf = at(fromHour, fromMinute, fromHalf ?? toHalf);
  const opens = fromHalf || inSameHalf < closes ? inSameHalf : at(fromHour, fromMinute);
  if (opens >= 1440 || closes > 1440 + 360) return undefined;
  if (!toHalf && (fromHalf || opens < 13 * 60) && closes <= opens && !toHour.startsWith("0")) return undefined;
  if (!fromHalf && !toHalf && !fromMinute && closes < 13 * 60) return undefined;
  return [opens, closes <= opens ? closes + 1440 : closes];
}

function meaningOf(word: string): Word | undefined {
  if (SPAN.test(word)) {
    const span = spanOf(word);
    return span && { type: "span", span };
  }
  const date = DATE.exec(word);
  if (date) {
    const day = date[2] ?? date[3] ?? "";
    const text = `${MONTHS[monthOf(date[1] ?? date[4] ?? "")]} ${day.padStart(2, "0")}`;
    return Number(day) >= 1 && Number(day) <= 31 ? { type: "date", text } : undefined;
  }
  const days = weekdaysNamed(word);
  if (days) return { type: "days", values: days };
  if (new RegExp(`^(${MONTH})$`).test(word)) return { type: "months", values: [monthOf(word)] };
  if (/^holidays?$/.test(word)) return { type: "holidays" };
  if (word === "closed") return { type: "closed" };
  if (word === "-") return { type: "dash" };
  return /^[;()。]$/.test(word) ? { type: "stop" } : undefined;
}

/** With ranges such as `Mo-Fr` spelt out. Undefined if a single word is not understood, as it may change everything. */
export function hoursWords(text: string): Word[] | undefined {
  const words: Word[] = [];
  for (const written of plain(text).match(WORD) ?? []) {
    if (FILLER.test(written)) continue;
    const word = meaningOf(written);
    if (!word) return undefined;
    const first = words.at(-2);
    if (words.at(-1)?.type !== "dash") words.push(word);
    else if ("values" in word && first?.type === word.type) {
      const values = runOf(first.values[0] ?? 0, word.values[0] ?? 0, word.type === "days" ? 7 : 12);
      words.splice(-2, 2, { type: word.type, values });
    } else return undefined;
  }
  return words.at(-1)?.type === "dash" ? undefined : words;
}
