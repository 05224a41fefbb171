import { money } from "../../trip/money.ts";
import { currencyMarks } from "../../world/currency-marks.ts";
import { Scan } from "../rules/scan.ts";
import { takeBareSums, takeSignedSums } from "../rules/sums.ts";

export interface TypedSum {
  amount: number;
  /** One where it is clear. Otherwise those to ask about, which may be none. */
  currencies: string[];
  /** Whether the text has a sign or a code at all. */
  isSigned: boolean;
  rest: string;
}

const CODES = new Set(Intl.supportedValuesOf("currency"));
const CODE_BESIDE_FIGURE = /(?<=\d ?)[A-Z]{3}\b|\b[A-Z]{3}(?= ?\d)/g;
/** A letter for a nought, as in "3oo" or "1O5". */
const SLIP_OF_THE_KEY = /(?<![a-z])\d+o+(?![a-z'’])/i;

/** A sign that several currencies share is settled only if just one of them is in use. */
function narrowed(said: string, read: string[], inUse: readonly string[]): string[] {
  let possible = read;
  if (/^¥[^a-z\u4e00-\u9fff]*$|^[^a-z\u4e00-\u9fff]*¥$/.test(said)) possible = ["JPY", "CNY"];
  else if (/^\$[\d\s.,k]*$|^[\d\s.,k]*(?:\$|dollars?|bucks)$/.test(said)) {
    possible = [...new Set(["USD", ...inUse.filter((currency) => currencyMarks(currency).includes("$"))])];
  }
  const used = possible.filter((currency) => inUse.includes(currency));
  return used.length > 0 ? used : possible;
}

/**
 * The one sum in a text. Unlike a budget in a request, money that changes hands is never guessed at: a range, a
 * negative or a second one makes it `unclear`.
 */
export function readSum(text: string, inUse: readonly string[]): TypedSum | "none" | "unclear" {
  if (SLIP_OF_THE_KEY.test(text)) return "unclear";
  // Any ISO code counts in capitals, even those that are also words. It is read as euros, whose sign the rules know.
  const code = text.match(CODE_BESIDE_FIGURE)?.find((one) => CODES.has(one));
  const scan = new Scan(code ? text.replace(CODE_BESIDE_FIGURE, (one) => (one === code ? "EUR" : one)) : text);
  const signed = takeSignedSums(scan);
  const bare = signed.length > 0 ? [] : takeBareSums(scan, () => true);
  const figures = bare.filter(({ start }) => /\d/.test(scan.text.charAt(start)));
  const [sum, second] = [...signed, ...(figures.length > 0 ? figures : bare.filter(({ amount }) => amount >= 10))];
  if (!sum) return "none";
  const said = scan.text.slice(sum.start, sum.end).trim();
  const before = scan.shown.slice(0, sum.start);
  if (second || /\d ?(?:-|to|到|至) ?\D{0,4}\d/.test(said) || /(?:^|\s)-$/.test(before)) return "unclear";

  const isSigned = signed.length > 0;
  const currencies = code ? [code] : isSigned ? narrowed(said, sum.currencies, inUse) : [...inUse];
  // Dinars have three decimals, so 12.345 of them is not thousands.
  const thousandths = code && money(1, code).minor === 1000 && /^\D*(\d+\.\d{3})\D*$/.exec(said)?.[1];
  const rest = `${before.trim()} ${scan.shown.slice(sum.end).trim()}`.trim();
  return { amount: thousandths ? Number(thousandths) : sum.amount, currencies, isSigned, rest };
}
