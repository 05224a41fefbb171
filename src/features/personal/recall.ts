import type { Desk } from "../../conversation/desk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { distanceKm } from "../../trip/geo.ts";
import type { Request } from "../../trip/request.ts";
import { type Fact, isNeed, KEY_OF_FACT } from "./facts.ts";
import { homeCity, trustedFacts } from "./memory.ts";

const MOST_TASTES = 3;
const SAME_AREA_KM = 60;
/** A trip from home spends its first and last days travelling, which "3 days in Kyoto" does not mean. */
const KM_WORTH_A_DAY = 400;
const USUAL_DAYS = 3;

function isRelevant(fact: Fact, request: Request): boolean {
  if (fact.kind === "like") return !request.interests?.length && !request.avoid?.includes(fact.value);
  if (fact.kind === "dislike") {
    const wanted = request.include?.some((wish) => "tag" in wish && wish.tag === fact.value);
    return !wanted && ![...(request.interests ?? []), ...(request.avoid ?? [])].includes(fact.value);
  }
  if (fact.kind === "budgetLevel" && (request.budget || request.stay || request.maxMealPerPerson)) return false;
  return fact.kind !== "home" && request[KEY_OF_FACT[fact.kind]] === undefined;
}

function startsFrom(home: string, { gazetteer }: Desk, request: Request): boolean {
  const { origin, pins = [], destinations = [], days = USUAL_DAYS } = request;
  if (origin || pins.some(({ type }) => type !== "stop" && type !== "hotel")) return false;
  const [from, ...cities] = [home, ...destinations].map((name) => gazetteer.find(name));
  const kms = cities.map((city) => (from && city ? distanceKm(from, city) : 0));
  return kms.length > 0 && kms.every((km) => km > SAME_AREA_KM && km <= KM_WORTH_A_DAY * days);
}

/** What is remembered that should shape this request: every need, and the top few tastes that it leaves open. */
export async function recall(desk: Desk, turn: Turn, request: Request): Promise<Fact[]> {
  if (turn.conversation.isGroup) return [];
  const relevant = (await trustedFacts(turn)).filter((fact) => isRelevant(fact, request));
  const home = await homeCity(turn);
  return [
    ...relevant.filter(isNeed),
    ...relevant.filter((fact) => !isNeed(fact)).slice(0, MOST_TASTES),
    ...(home && startsFrom(home, desk, request) ? [{ kind: "home" as const, value: home }] : []),
  ];
}
