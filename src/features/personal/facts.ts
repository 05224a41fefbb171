import { z } from "zod";
import { without } from "../../conversation/continue-reading.ts";
import { cityName, type Desk } from "../../conversation/desk.ts";
import type { Language } from "../../trip/language.ts";
import { BudgetLevel, Diet, Interest, Pace, type Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { personalWords } from "../../wording/personal.ts";
import { wishWords } from "../../wording/wishes.ts";

/** Something that can be remembered of a traveller. */
export const Fact = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("home"), value: z.string() }),
  z.object({ kind: z.literal("diet"), value: Diet }),
  z.object({ kind: z.literal("access"), value: z.literal("wheelchair") }),
  z.object({ kind: z.literal("pace"), value: Pace }),
  z.object({ kind: z.literal("budgetLevel"), value: BudgetLevel }),
  z.object({ kind: z.literal("like"), value: Interest }),
  z.object({ kind: z.literal("dislike"), value: Interest }),
]);
export type Fact = z.infer<typeof Fact>;

export const KEY_OF_FACT = {
  home: "origin",
  diet: "diet",
  access: "wheelchair",
  pace: "pace",
  budgetLevel: "budgetLevel",
  like: "interests",
  dislike: "avoid",
} as const;

export const idOf = ({ kind, value }: Fact): string => `${kind}:${value}`;

export const isAmong = (facts: Fact[], fact: Fact): boolean => facts.some((other) => idOf(other) === idOf(fact));

export const isNeed = ({ kind }: Fact): boolean => kind === "diet" || kind === "access";

export const factsIn = (request: Request): Fact[] =>
  Object.entries(KEY_OF_FACT).flatMap(([kind, key]) =>
    [request[key] || []].flat().map((value) => Fact.parse({ kind, value: value === true ? "wheelchair" : value })),
  );

export function withFacts(request: Request, facts: Fact[]): Request {
  const filled = { ...request };
  for (const fact of facts) {
    if (fact.kind === "home") filled.origin = fact.value;
    else if (fact.kind === "diet") filled.diet = [...(filled.diet ?? []), fact.value];
    else if (fact.kind === "access") filled.wheelchair = true;
    else if (fact.kind === "pace") filled.pace = fact.value;
    else if (fact.kind === "budgetLevel") filled.budgetLevel = fact.value;
    else if (fact.kind === "like") filled.interests = [...(filled.interests ?? []), fact.value];
    else filled.avoid = [...(filled.avoid ?? []), fact.value];
  }
  return filled;
}

export function withoutFacts(request: Request, facts: Fact[]): Request {
  const others = factsIn(request).filter((fact) => !isAmong(facts, fact));
  return withFacts(without(request, ...Object.values(KEY_OF_FACT)), others);
}

export function phraseOf(desk: Desk, fact: Fact, language: Language): string {
  const words = personalWords[language];
  const wishes = wishWords[language];
  switch (fact.kind) {
    case "home":
      return words.from(cityName(desk, fact.value, language));
    case "diet":
      return wishes.diet(wishes.tag(fact.value));
    case "access":
      return wishes.wheelchair;
    case "pace":
      return wishes.pace[fact.value];
    case "budgetLevel":
      return wishes.budgetLevel[fact.value];
    default:
      return words[fact.kind](words.interest(fact.value) ?? wishes.tag(fact.value));
  }
}

/** The remembered facts that a trip names and that still hold in a request. */
export const rememberedIn = (desk: Desk, { remembered, language }: Trip, request: Request): Fact[] =>
  factsIn(request).filter((fact) => remembered?.includes(phraseOf(desk, fact, language)));

/** What was asked of a trip, less what memory added. */
export const ownWordsOf = (desk: Desk, trip: Trip): Request =>
  withoutFacts(trip.asked, rememberedIn(desk, trip, trip.asked));
