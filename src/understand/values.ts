import { hasHan } from "../world/fold.ts";
import { takeDates } from "./rules/dates.ts";
import { isEveryday } from "./rules/everyday.ts";
import { COUNT, numberOf } from "./rules/numbers.ts";
import { re, Scan } from "./rules/scan.ts";
import { takeBareSums, takeSignedSums } from "./rules/sums.ts";
import { inAfternoon, takeBareHours, takeTimes } from "./rules/times.ts";

/** The first day that the text names. Undefined where it names none, or one that reads two ways. */
export const readDate = (text: string, today: string): string | undefined => takeDates(new Scan(text), today)[0]?.date;

/** The first time of day, as HH:MM. An hour from 1 to 6 with no am or pm is in the afternoon. */
export function readTime(text: string): string | undefined {
  const scan = new Scan(/^\s*\d\d?\s*$/.test(text) ? `at ${text}` : text);
  const [time] = [...takeTimes(scan), ...takeBareHours(scan)];
  return time && inAfternoon(time, 6);
}

/**
 * The first sum with a currency, or else the first number. Of a sign that several currencies share, such as ¥ or kr,
 * `likely` picks one. `rest` is the text without the sum.
 */
export function readMoney(
  text: string,
  likely?: string,
): { amount: number; currency?: string; rest: string } | undefined {
  const scan = new Scan(text);
  const inFigures = ({ start }: { start: number }) => /\d/.test(scan.text.charAt(start));
  const sum =
    takeSignedSums(scan)[0] ?? takeBareSums(scan, inFigures)[0] ?? takeBareSums(scan, (_, amount) => amount >= 10)[0];
  if (!sum) return undefined;
  const currency = sum.currencies.find((currency) => currency === likely) ?? sum.currencies[0];
  const rest = `${scan.shown.slice(0, sum.start).trim()} ${scan.shown.slice(sum.end).trim()}`.trim();
  return { amount: sum.amount, ...(currency && { currency }), rest };
}

const ANY_COUNT = re`${COUNT}`;

/** The first whole number, in digits or in English or Chinese words. */
export function readCount(text: string): number | undefined {
  const count = numberOf(new Scan(text).find(ANY_COUNT)[0]?.text);
  return Number.isNaN(count) ? undefined : count;
}

/** By its code, name or sign. */
export function currencyNamed(text: string): string | undefined {
  const code = text.trim().toUpperCase();
  return Intl.supportedValuesOf("currency").includes(code) ? code : readMoney(`100 ${text}`)?.currency;
}

/** The last currency that a sentence names, as in "what's that in pounds?". */
export function currencyIn(text: string): string | undefined {
  const words = text.match(/[a-z]{3,}(?: (?:dollars?|francs?|pesos?))?|[€£$]|[\u4e00-\u9fff]{1,2}[元币镑铢郎]/gi) ?? [];
  const isCode = (word: string) => word.length === 3 && isEveryday(word.toLowerCase()) && word.toLowerCase() !== "yen";
  const found = words.flatMap((word) =>
    [word, word.slice(1), word.split(" ")[1] ?? ""]
      .flatMap((form) =>
        form.length > 0 && !isCode(form) && (form === word || hasHan(word) || word.includes(" "))
          ? (currencyNamed(form) ?? [])
          : [],
      )
      .slice(0, 1),
  );
  return /\bnot [a-z]+\W*$/i.test(text) ? found[0] : found.at(-1);
}

/** Every number in a text that could be a sum of money. */
export function amountsIn(text: string): number[] {
  const scan = new Scan(text);
  return [...takeSignedSums(scan), ...takeBareSums(scan, () => true)].map(({ amount }) => amount);
}
