import type { Fact } from "../../actions/fact.ts";
import { isNeed, keyOfFact } from "../../actions/fact.ts";
import type { Turn } from "../../conversation/turn.ts";
import { distanceKm } from "../../trip/geo.ts";
import type { Request } from "../../trip/request.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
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
  return (
    fact.kind !== "home" &&
    (fact.kind === "avoidFood" ? !request.avoidFoods?.includes(fact.value) : request[keyOfFact(fact)] === undefined)
  );
}

/** How far a trip is from home, where the way there is still open. */
function kmFrom(
  home: string,
  { origin, pins = [], destinations = [] }: Request,
  gazetteer: Gazetteer,
): number | undefined {
  if (origin || pins.some(({ type }) => type !== "stop" && type !== "hotel")) return undefined;
  const [from, ...cities] = [home, ...destinations].map((name) => gazetteer.find(name));
  const kms = cities.map((city) => (from && city ? distanceKm(from, city) : 0));
  return kms.length > 0 && kms.every((km) => km > SAME_AREA_KM) ? Math.max(...kms) : undefined;
}

/** The home city of a traveller who is far from it, if the plan has no journey from there. */
export async function homeLeftOut(turn: Turn, request: Request, gazetteer: Gazetteer): Promise<string | undefined> {
  const home = await homeCity(turn);
  return home && kmFrom(home, request, gazetteer) ? home : undefined;
}

/** What is remembered that should shape this request: every need, and the top few tastes that it leaves open. */
export async function recall(turn: Turn, request: Request, gazetteer: Gazetteer): Promise<Fact[]> {
  if (turn.conversation.isGroup) return [];
  const relevant = (await trustedFacts(turn)).filter((fact) => isRelevant(fact, request));
  const home = await homeCity(turn);
  const km = home && kmFrom(home, request, gazetteer);
  return [
    ...relevant.filter(isNeed),
    ...relevant.filter((fact) => !isNeed(fact)).slice(0, MOST_TASTES),
    ...(home && km && km <= KM_WORTH_A_DAY * (request.days ?? USUAL_DAYS)
      ? [{ kind: "home" as const, value: home }]
      : []),
  ];
}
