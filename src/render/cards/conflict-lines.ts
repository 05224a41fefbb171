import type { Clash, Conflict } from "../../trip/brief.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { Request } from "../../trip/request.ts";
import { formatMoney } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { wishWords } from "../../wording/wishes.ts";
import { type Translate, wishTexts } from "./request-text.ts";

function clashTexts({ key, wish, pin, cause }: Clash, request: Request, language: Language, translate: Translate) {
  const words = wishWords[language];
  if (key === "limit") return [words.privateLimit];
  const narrowed = pin ? { pins: [pin] } : wish ? { include: [wish], exclude: [wish] } : request;
  const under = pin ? "pins" : wish && key !== "exclude" ? "include" : key;
  const texts = wishTexts(narrowed, language, translate)[under];
  const named = texts?.length ? texts : [words.otherWish];
  return cause ? named.map((text) => itineraryWords[language].labelled(text, words.cause[cause])) : named;
}

function remedyTexts(request: Request, remedy: Request, language: Language, translate: Translate): string[] {
  const words = wishWords[language];
  const before = wishTexts(request, language, translate);
  const after = wishTexts({ currency: request.currency, ...remedy }, language, translate);
  const texts = Request.keyof().options.flatMap((key) => {
    const gained = after[key]?.filter((text) => !before[key]?.includes(text)) ?? [];
    const lost = before[key]?.filter((text) => !after[key]?.includes(text)) ?? [];
    return gained.length > 0 ? gained.map(words.with) : lost.map(words.without);
  });
  return [...new Set(texts)];
}

/** Which wishes cannot be kept, and what would work. `known` are places and cities, for their names in `language`. */
export function conflictLines(
  { clashes, remedy, cheapest }: Conflict,
  request: Request,
  language: Language,
  known: readonly Parameters<typeof nameIn>[0][] = [],
): string[] {
  const words = wishWords[language];
  const translate = (name: string) => nameIn(known.find((thing) => thing.name === name) ?? { name }, language);
  const wishes = [...new Set(clashes.flatMap((clash) => clashTexts(clash, request, language, translate)))];
  const changes = remedy ? remedyTexts(request, remedy, language, translate) : [];
  const advice = [
    ...(cheapest ? [words.cheapest(formatMoney(cheapest, language))] : []),
    ...(changes.length > 0 ? [words.remedy(changes.join(words.and))] : []),
  ];
  return [
    [words.noPlan, words.oneWish][wishes.length] ?? words.clash,
    ...wishes.map((wish) => `• ${wish.charAt(0).toUpperCase()}${wish.slice(1)}`),
    ...(advice.length > 0 ? advice : [words.noRemedy]),
  ];
}
