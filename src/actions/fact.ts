import { z } from "zod";
import { has, without } from "../fields.ts";
import type { Language } from "../trip/language.ts";
import type { Request } from "../trip/request.ts";
import { BudgetLevel, Diet, Interest, Pace } from "../trip/request.ts";
import type { Trip } from "../trip/trip.ts";
import { personalWords } from "../wording/personal.ts";
import { wishWords } from "../wording/wishes.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import { cityCalled } from "../world/gazetteer/gazetteer.ts";
/** Something that can be remembered of a traveller. */
export const Fact = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("home"), value: z.string().max(200) }),
  z.object({ kind: z.literal("diet"), value: Diet }),
  z.object({ kind: z.literal("avoidFood"), value: z.string().min(1).max(200) }),
  z.object({ kind: z.literal("access"), value: z.enum(["wheelchair", "fewStairs", "lessWalking"]) }),
  z.object({ kind: z.literal("pace"), value: Pace }),
  z.object({ kind: z.literal("budgetLevel"), value: BudgetLevel }),
  z.object({ kind: z.literal("like"), value: Interest }),
  z.object({ kind: z.literal("dislike"), value: Interest }),
]);
export type Fact = z.infer<typeof Fact>;

const KEY_OF_KIND = {
  home: "origin",
  diet: "diet",
  avoidFood: "avoidFoods",
  pace: "pace",
  budgetLevel: "budgetLevel",
  like: "interests",
  dislike: "avoid",
} as const;
const ACCESS = ["wheelchair", "fewStairs", "lessWalking"] as const;

/** The key of a request that holds a fact. */
export const keyOfFact = (fact: Fact): keyof Request => (fact.kind === "access" ? fact.value : KEY_OF_KIND[fact.kind]);

export const isNeed = ({ kind }: Fact): boolean => kind === "diet" || kind === "avoidFood" || kind === "access";

export const factsIn = (request: Request): Fact[] => [
  ...Object.entries(KEY_OF_KIND).flatMap(([kind, key]) =>
    [request[key] ?? []].flat().map((value) => Fact.parse({ kind, value })),
  ),
  ...ACCESS.filter((need) => request[need]).map((value) => ({ kind: "access" as const, value })),
];

export function withFacts(request: Request, facts: Fact[]): Request {
  const filled = { ...request };
  for (const fact of facts) {
    if (fact.kind === "home") filled.origin = fact.value;
    else if (fact.kind === "diet") filled.diet = [...(filled.diet ?? []), fact.value];
    else if (fact.kind === "avoidFood") filled.avoidFoods = [...(filled.avoidFoods ?? []), fact.value];
    else if (fact.kind === "access") filled[fact.value] = true;
    else if (fact.kind === "pace") filled.pace = fact.value;
    else if (fact.kind === "budgetLevel") filled.budgetLevel = fact.value;
    else if (fact.kind === "like") filled.interests = [...(filled.interests ?? []), fact.value];
    else filled.avoid = [...(filled.avoid ?? []), fact.value];
  }
  return filled;
}

export function withoutFacts(request: Request, facts: Fact[]): Request {
  const others = factsIn(request).filter((fact) => !has(facts, fact));
  return withFacts(without(request, ...Object.values(KEY_OF_KIND), ...ACCESS), others);
}

export function phraseOf(fact: Fact, language: Language, gazetteer: Gazetteer): string {
  const words = personalWords[language];
  const wishes = wishWords[language];
  switch (fact.kind) {
    case "home":
      return words.from(cityCalled(gazetteer, fact.value, language));
    case "diet":
      return wishes.diet(wishes.tag(fact.value));
    case "avoidFood":
      return words.avoidsFood(fact.value);
    case "access":
      return wishes[fact.value];
    case "pace":
      return wishes.pace[fact.value];
    case "budgetLevel":
      return wishes.budgetLevel[fact.value];
    default:
      return words[fact.kind](words.interest(fact.value) ?? wishes.tag(fact.value));
  }
}

/** The remembered facts that a trip names and that still hold in a request. */
export const rememberedIn = ({ remembered, language }: Trip, request: Request, gazetteer: Gazetteer): Fact[] =>
  factsIn(request).filter((fact) => remembered?.includes(phraseOf(fact, language, gazetteer)));
