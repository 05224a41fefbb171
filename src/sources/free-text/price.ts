import { type Money, money } from "../../trip/money.ts";
import type { PlaceKind } from "../../trip/place.ts";
import { currencyMarks } from "../../world/currency-marks.ts";
import { readDecimal } from "../decimal.ts";

const LONGEST_TEXT = 300;
const NUMBER = String.raw`\d+(?:[.,]\d+| \d{3}\b)*`;
const FREE =
  /^(?:(?:entry|entrance|admission)(?: is)?:? )?(?:free|no charge|no entry fee|免费|免費)(?: entry| entrance| admission| of charge|开放|参观)?(?:$|[.;。(]|, ?(?:but )?donation)/;
const CHILD = /child|kid|儿童|兒童/;
const NOT_THE_ADULT_PRICE = /student|senior|concession|reduced|under \d|youth|parking|audio|学生|老人/;
const NOT_A_MEAL = /^(?!.*(?:meal|lunch|dinner|menu)).*(?:drink|beer|coffee|cocktail|glass)/;
const FOR_EACH_GUEST = /dorm|per person|\bpp\b|capsule|per bed|床位/;

const patterns = new Map<string, RegExp>();

/** An amount or a range, marked as the city's own currency. */
function amountPattern(currency: string): RegExp {
  const marks = currencyMarks(currency).map((mark) => mark.replace(/[$.]/g, "\\$&"));
  const mark = `(?<![a-z])(?:${marks.join("|")})(?![a-z])`;
  const range = `(${NUMBER})(?: ?(?:-|–|~|to) ?(?:${mark} ?)?(${NUMBER}))?`;
  const pattern = patterns.get(currency) ?? new RegExp(`${mark}\\.? ?${range}|${range} ?${mark}`);
  patterns.set(currency, pattern);
  return pattern;
}

/** The price for an adult, a meal or a double room in a guide's own words, and a child's if it is given. */
export function priceFromText(text: string, kind: PlaceKind, currency: string): { price?: Money; childPrice?: Money } {
  const plain = text.slice(0, LONGEST_TEXT).normalize("NFKC").toLowerCase().trim();
  const offers = plain.split(/[;()。、]|(?<!\d),|,(?!\d)|\/(?= ?\D)| and | or /).flatMap((clause) => {
    const found = amountPattern(currency).exec(clause);
    if (!found) return [];
    const low = readDecimal(found[1] ?? found[3] ?? "");
    const high = readDecimal(found[2] ?? found[4] ?? "") || low;
    // A ticket's range runs from a concession to the full price; a room's or a meal's is mostly near its low end.
    const amount = kind === "sight" || low === high ? high : Math.round(Math.sqrt(low * high));
    return amount < 1e9 && low <= high ? [{ clause, amount }] : [];
  });
  const full = offers.filter(
    ({ clause }) =>
      /adult|成人/.test(clause) ||
      !(CHILD.test(clause) || NOT_THE_ADULT_PRICE.test(clause) || (kind === "food" && NOT_A_MEAL.test(clause))),
  );
  const offer =
    full.find(({ clause }) => (kind === "stay" ? /double|twin|private room/ : /adult|成人/).test(clause)) ?? full[0];
  if (!offer) return kind === "sight" && FREE.test(plain) ? { price: money(0, currency) } : {};

  const factor =
    kind === "stay" ? (FOR_EACH_GUEST.test(offer.clause) ? 2 : 1) : /for (two|2)\b/.test(offer.clause) ? 0.5 : 1;
  const child = offers.find(({ clause, amount }) => kind === "sight" && CHILD.test(clause) && amount < offer.amount);
  return { price: money(offer.amount * factor, currency), ...(child && { childPrice: money(child.amount, currency) }) };
}
