import type { Line, Section, Span } from "../../chat/card.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Money } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import { formatMoney, type Units } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { INDENT } from "../cards/icons.ts";
import { dotted } from "../describe.ts";

export interface View {
  language: Language;
  units?: Units;
}

/** `sum` is the place's price, or a multiple of it. */
export function priceText(place: Place, language: Language, sum: Money | undefined = place.price): string | undefined {
  if (!sum) return undefined;
  const words = itineraryWords[language];
  const amount = formatMoney(sum, language);
  const text = place.priceFor ? words.forUpTo(amount, place.priceFor) : amount;
  return place.priceEstimated || place.standing === "estimated" ? words.about(text) : text;
}

/** A name in bold, and what there is to say of it. */
export function headed(name: string, ...details: (string | false | undefined)[]): Span[] {
  const rest = dotted(...details);
  return [{ bold: name }, ...(rest ? [` · ${rest}`] : [])];
}

export function placeLines(place: Place, language: Language, ...details: (string | false | undefined)[]): Line[] {
  const why = place.why?.[language] ?? place.why?.en;
  return [headed(nameIn(place, language), ...details), ...(why ? [[INDENT, { italic: why }]] : [])];
}

export const section = (heading: string | undefined, lines: Line[]): Section => ({ heading, lines });
