import { part } from "./scan.ts";

const UNITS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const DIGITS = "零一二三四五六七八九";
const SCALES: Record<string, number> = {
  十: 10,
  百: 100,
  千: 1e3,
  万: 1e4,
  hundred: 100,
  thousand: 1e3,
  grand: 1e3,
  k: 1e3,
  w: 1e4,
  lakh: 1e5,
  million: 1e6,
  m: 1e6,
};

const IN_WORDS = part`(?:${TENS.join("|")})(?:[ -](?:${UNITS.slice(1, 10).join("|")}))?|${UNITS.toReversed().join("|")}`;

export const CHINESE_NUMBER = part`(?<![零一二两三四五六七八九十百千万])[零一二两三四五六七八九十百]{1,5}`;

/** A small whole number, in digits or in words. */
export const COUNT = part`(?<![\d.:/])\d{1,4}(?!\d)|\b${IN_WORDS}\b|${CHINESE_NUMBER}`;

const FIGURE = part`\d{1,3}(?:,\d\d){0,2}(?:[,.']\d{3}){1,3}(?:[.,]\d\d?)?|\d{1,9}(?:\.\d\d?|,\d\d?(?!\d| ?(?:days|nights|people|adults|[天晚人个])))?`;

/** In 三千两人 the last digit counts people. */
const NO_COUNTER = part`(?![\d个天晚]|人(?!民))`;

/** A sum of money without its currency: 1,200.50, 1.200,50, 1'200, 1.2k, 2k5, two thousand, 1万5, 三千五. */
export const AMOUNT = part`(?<![\d.])${FIGURE}(?!\d)(?: ?(?:[千万](?:\d[千百]?${NO_COUNTER}|[一二两三四五六七八九][千百]|\d{3,4}(?!\d))?|
  (?<! )[kw]\d${NO_COUNTER}|(?:k|w|m|grand|thousand|lakh|million)(?=\b|rmb|usd|eur)))?|
  \b(?:(?:a couple(?: of)?|a|${IN_WORDS}(?: and a half)?) (?:hundred(?: (?:and )?${IN_WORDS})? thousand|hundred|thousand|grand|k)(?: (?:and )?${IN_WORDS}(?: hundred)?(?! (?:day|night|people|adult|of us)))?|${IN_WORDS})\b|
  (?<![零一二两三四五六七八九十百千万])[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,8}(?:(?<=万)\d千)?(?<![千百万]一(?=块儿|起|共))${NO_COUNTER}`;

/** The last separator is decimal unless three digits follow it, whichever the locale. */
function figureOf(figure: string): number {
  const [, whole = figure, decimals = "0"] = /^(.*)[.,](\d\d?)$/.exec(figure) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${decimals}`);
}

function digitOf(token: string): number {
  if (/\d/.test(token)) return figureOf(token);
  if (token === "a") return 1;
  if (token === "half") return 0.5;
  if (token === "couple") return 2;
  if (token === "两" || token === "俩") return 2;
  if (token === "仨") return 3;
  if (TENS.includes(token)) return 20 + 10 * TENS.indexOf(token);
  return Math.max(UNITS.indexOf(token), DIGITS.indexOf(token));
}

/** The value of a COUNT or an AMOUNT. NaN for a guess such as 两三. */
export function numberOf(text = ""): number {
  if (/[一二两三四五六七八九]{2}/.test(text)) return Number.NaN;
  const tokens = text.replace(/\b(?:and|of|a(?= half| couple))\b|-/g, " ").match(/\d[\d.,']*|[a-z]+|\S/g) ?? [];
  let [total, group, pending, lastScale] = [0, 0, 0, 1];
  for (const token of tokens) {
    const scale = SCALES[token];
    if (!scale) {
      pending += digitOf(token);
      if (token === "零") lastScale = 1;
      continue;
    }
    if (scale >= 1e4 || (scale === 1e3 && token !== "千")) [total, group] = [total + (group + pending || 1) * scale, 0];
    else group += (pending || 1) * scale;
    [pending, lastScale] = [0, /^[百千万kw]$/.test(token) ? scale : 1];
  }
  // 三千五 is 3,500: a last digit belongs to the next scale down.
  const value = total + group + pending * (pending < 10 && lastScale > 1 ? lastScale / 10 : 1);
  return tokens.length > 0 ? Math.round(value * 100) / 100 : Number.NaN;
}

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");

export const ORDINAL = part`${ORDINALS.join("|")}|\d\d?(?:st|nd|rd|th)|last|final`;

/** "last" is -1. */
export const ordinalOf = (word: string): number =>
  /last|final|最后/.test(word) ? -1 : ORDINALS.indexOf(word) + 1 || Number.parseInt(word, 10) || numberOf(word);
