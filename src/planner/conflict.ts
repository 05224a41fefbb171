import type { Brief, Clash, Conflict } from "../trip/brief.ts";
import { amountOf } from "../trip/money.ts";
import { budgetCeiling, type Request, type SettledRequest, TRIP_LIMITS } from "../trip/request.ts";
import { addDays } from "../trip/time.ts";
import { createPurse } from "./purse.ts";
import type { Solution } from "./solve.ts";

type Failure = Exclude<Solution, { plan: object }>;
type Probe = (brief: Brief) => Solution;

/** Giving up one wish. */
interface Concession {
  clash: Clash;
  apply(brief: Brief): Brief;
}

/** Each probe is a short search, and the answer must still come in a blink. */
const MOST_PROBES = 24;
const MOST_ROUNDS = 10;

const changed = (brief: Brief, change: Partial<SettledRequest>): Brief => ({
  ...brief,
  request: { ...brief.request, ...change },
});

function without(
  brief: Brief,
  key: Exclude<keyof Request, "destinations" | "startDate" | "endDate" | "days" | "adults" | "currency">,
): Brief {
  const request = { ...brief.request };
  delete request[key];
  return { ...brief, request };
}

const isSame = (a: Clash, b: Clash) => a.key === b.key && a.wish === b.wish && a.pin === b.pin && a.owner === b.owner;

/** From the smallest to the greatest, with the wishes that the search could not meet first. */
function concessionsOf({ request, limits = [], members = [] }: Brief, { unmet }: Failure): Concession[] {
  const keys = [
    "budget",
    "maxMealPerPerson",
    "arriveBy",
    "spendingCaps",
    "intercity",
    "legModes",
    "local",
    "dayRules",
    "busy",
    "cityDays",
    "fixedOrder",
    "diet",
    "fewStairs",
    "wheelchair",
  ] as const;
  const all: Concession[] = [
    ...keys
      .filter((key) => request[key])
      .map((key) => ({ clash: { key }, apply: (brief: Brief) => without(brief, key) })),
    ...(["maxPerPersonNight", "beds"] as const)
      .filter((part) => request.stay?.[part])
      .map(
        (part): Concession => ({
          clash: { key: "stay" },
          apply: (brief) => changed(brief, { stay: { ...brief.request.stay, [part]: undefined } }),
        }),
      ),
    ...(["include", "exclude"] as const).flatMap((key) =>
      (request[key] ?? []).map((wish) => ({
        clash: { key, wish },
        apply: (brief: Brief) => changed(brief, { [key]: brief.request[key]?.filter((each) => each !== wish) }),
      })),
    ),
    ...members.flatMap(({ owner, vetoes }) =>
      vetoes.map(
        (wish): Concession => ({
          clash: { key: "exclude", wish, owner },
          apply: (brief) => ({
            ...brief,
            members: brief.members?.map((member) => ({
              ...member,
              vetoes: member.vetoes.filter((each) => each !== wish),
            })),
          }),
        }),
      ),
    ),
    ...(request.pins ?? []).map(
      (pin): Concession => ({
        clash: { key: "pins", pin },
        apply: (brief) => changed(brief, { pins: brief.request.pins?.filter((each) => each !== pin) }),
      }),
    ),
    ...limits.map(
      ({ owner }): Concession => ({
        clash: { key: "limit", owner },
        apply: (brief) => ({ ...brief, limits: brief.limits?.filter((limit) => limit.owner !== owner) }),
      }),
    ),
  ];
  const isUnmet = ({ clash }: Concession) => unmet.some((each) => isSame(each, clash));
  return [...all.filter(isUnmet), ...all.filter((each) => !isUnmet(each))].map((each) => ({
    ...each,
    clash: unmet.find((clash) => isSame(clash, each.clash)) ?? each.clash,
  }));
}

const lengthened = (brief: Brief, extra: number): Brief =>
  changed(brief, { days: brief.request.days + extra, endDate: addDays(brief.request.endDate, extra) });

const postponed = (brief: Brief, days: number): Brief =>
  changed(brief, { startDate: addDays(brief.request.startDate, days), endDate: addDays(brief.request.endDate, days) });

/** The budget, in the traveller's own terms, raised to a round sum with which a plan is found. */
function raisedBudget(brief: Brief, cheapest: number, probe: Probe): Brief | undefined {
  const { request } = brief;
  if (!request.budget) return undefined;
  const needed =
    (amountOf({ minor: cheapest, currency: request.currency }) * request.budget.amount) /
    budgetCeiling(request.budget, request);
  for (const margin of [1.01, 1.05, 1.15]) {
    const step = Math.max(1, 10 ** (Math.floor(Math.log10(needed)) - 2));
    const raised = changed(brief, {
      budget: { ...request.budget, amount: Math.ceil((needed * margin) / step) * step },
    });
    if (probe(raised).plan) return raised;
  }
  return undefined;
}

/** Where no one concession is enough: gives up what each search fails on until a plan is found, then takes back what it can. */
function giveUpUntilSolved(brief: Brief, failure: Failure, probe: Probe): { clashes: Clash[]; eased?: Brief } {
  const conceding = (concessions: Concession[]) => concessions.reduce((each, { apply }) => apply(each), brief);
  let given: Concession[] = [];
  const guesses: Concession[] = [];
  let solution: Solution = failure;
  for (let round = 0; round < MOST_ROUNDS && !solution.plan; round++) {
    const { unmet, cheapest }: Failure = solution;
    const eased = conceding(given);
    const concessions = concessionsOf(eased, solution);
    const budget = cheapest === undefined ? undefined : raisedBudget(eased, cheapest, probe)?.request.budget;
    const blamed = budget
      ? [{ clash: { key: "budget" as const }, apply: (each: Brief) => changed(each, { budget }) }]
      : concessions.filter(
          ({ clash }) => unmet.includes(clash) || (cheapest !== undefined && isTooLow(eased, clash, cheapest)),
        );
    if (blamed.length === 0) guesses.push(...concessions.slice(0, 1));
    if (concessions.length === 0) break;
    given = [...given, ...(blamed.length > 0 ? blamed : concessions.slice(0, 1))];
    solution = probe(conceding(given));
  }
  if (!solution.plan) return { clashes: failure.unmet.length > 0 ? failure.unmet : given.map(({ clash }) => clash) };
  for (const guess of guesses) {
    const fewer = given.filter((each) => each !== guess);
    if (probe(conceding(fewer)).plan) given = fewer;
  }
  return { clashes: given.map(({ clash }) => clash), eased: conceding(given) };
}

/** Whether the clash is with a private ceiling that the cheapest trip passes. */
function isTooLow(brief: Brief, { key, owner }: Clash, cheapest: number): boolean {
  const limits = brief.limits?.filter((limit) => limit.owner === owner);
  return key === "limit" && createPurse({ ...without(brief, "budget"), limits }).most < cheapest;
}

/** Names the wishes that cannot all be kept, each of which is shown to matter by finding a plan without it. */
export function explain(brief: Brief, failure: Failure, probe: Probe): Conflict {
  const { request } = brief;
  const { unmet, cheapest } = failure;
  const price = cheapest === undefined ? {} : { cheapest: { minor: cheapest, currency: request.currency } };
  const failsAlone = unmet.length > 0 && unmet.every(({ cause }) => cause);
  const concessions = concessionsOf(brief, failure);
  // With many wishes unmet, no one concession can be enough.
  const probes = unmet.length > 4 ? 0 : Math.min(MOST_PROBES, 100 / request.days);
  const tried = concessions.filter(({ clash }) => clash.cause || !failsAlone).slice(0, probes);
  const isOnlyOverBudget = cheapest !== undefined && !concessions.some(({ clash }) => isTooLow(brief, clash, cheapest));
  const raised = isOnlyOverBudget ? raisedBudget(brief, cheapest, probe) : undefined;
  // A plan within a raised budget shows that the budget matters as well as one with none would.
  const enough = tried.filter(({ clash, apply }) => (raised && clash.key === "budget") || probe(apply(brief)).plan);
  const [smallest] = enough;
  let { clashes, eased } = smallest
    ? { clashes: enough.map(({ clash }) => clash), eased: raised ?? smallest.apply(brief) }
    : giveUpUntilSolved(brief, failure, probe);

  if (cheapest === undefined && !failsAlone) {
    const least = Math.max(1, request.destinations.length - request.days);
    const longer = [least, least + 1, least + 2]
      .filter((extra) => request.days + extra <= TRIP_LIMITS.days)
      .map((extra) => lengthened(brief, extra));
    const roomy = longer.slice(0, eased ? 1 : 3).find((each) => probe(each).plan);
    if (roomy && !clashes.some(({ key }) => key === "days")) clashes = [...clashes, { key: "days" }];
    eased ??= roomy;
  }
  if (failsAlone && unmet.every(({ key, cause }) => key === "include" && cause === "closed") && !request.pins?.length) {
    // Better to come when it is open than to give it up.
    eased = [postponed(brief, 1), postponed(brief, 2), lengthened(brief, 1)].find((each) => probe(each).plan) ?? eased;
  }
  // A remedy is a request, so it cannot speak for a member's veto or limit.
  const isOwn = eased !== undefined && eased.limits === brief.limits && eased.members === brief.members;
  const distinct = clashes.filter((clash, index) => clashes.findIndex((each) => isSame(each, clash)) === index);
  return { clashes: distinct, ...(isOwn && { remedy: eased?.request }), ...price };
}
