import { conflictLines } from "../../src/render/cards/conflict-lines.ts";
import type { Brief, Conflict } from "../../src/trip/brief.ts";
import type { PrivateLimit } from "../../src/trip/member.ts";
import { type Money, times } from "../../src/trip/money.ts";
import { partySize } from "../../src/trip/request.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { planningWords } from "../../src/wording/planning.ts";
import { placesIn } from "./match.ts";
import type { Run, State, Update } from "./state.ts";

const MOST_REPAIRS = 2;
/** Room for a search that does not find the very cheapest trip again. */
const OVER_CHEAPEST = 1.05;

function briefFrom(state: State, limits: PrivateLimit[]): Brief {
  const { request, origin, departures, rates, members, scores, suited, attempt } = state;
  const cities = state.cities.map((city) => ({
    city,
    places: placesIn(city.name, state),
    weather: state.calendar[city.name]?.weather ?? [],
    holidays: state.calendar[city.name]?.holidays ?? [],
    travel: state.travel[city.name] ?? [],
    lines: state.lines[city.name],
  }));
  return {
    request,
    cities,
    origin,
    departures,
    rates,
    members,
    limits,
    previous: state.order.previous,
    isForToday: state.isForToday,
    setsOutFromMs: state.setsOutFromMs,
    underway: state.underway,
    fill: state.order.fill,
    reshuffle: state.order.reshuffle,
    scores,
    suited,
    tasteTimes: state.tasteTimes,
    attempt,
  };
}

/** A ceiling is raised to `raised`, or else dropped, before its owner's diet or access need gives way. */
const relax = ({ ceiling, ...needs }: PrivateLimit, raised: Money | undefined): PrivateLimit[] =>
  ceiling ? [raised ? { ...needs, ceiling: raised } : needs] : [];

export async function draftPlan(state: State, { team, call }: Run): Promise<Update> {
  call.progress({ step: "schedule", state: "started" });
  const schedule = (limits: PrivateLimit[]) => team.schedule(briefFrom(state, limits), call.signal);
  let limits = state.order.limits ?? [];
  let outcome = await schedule(limits);

  // Everyone reads a conflict, so it is worked out with no private limit in play.
  const open = outcome.status === "infeasible" && limits.length > 0 ? await schedule([]) : outcome;
  if (open.status === "infeasible") {
    call.progress({ step: "schedule", state: "failed" });
    const named = [...state.cities, ...Object.values(state.places).flat()];
    const message = conflictLines(open.conflict, state.request, call.language, named).join("\n");
    return { answer: { status: "infeasible", conflict: open.conflict, message } };
  }

  const unkept = new Map<string, Conflict>();
  while (outcome.status === "infeasible") {
    const { clashes, cheapest } = outcome.conflict;
    const named = limits.filter(({ owner }) => clashes.some((clash) => clash.key === "limit" && clash.owner === owner));
    const blamed = named.length > 0 ? named : limits;
    const shared = clashes.filter((clash) => clash.key !== "limit");
    // Someone who cannot afford the trip still wants it as cheap as it can be. That is tried once.
    const raised = cheapest && times(cheapest, OVER_CHEAPEST / partySize(state.request));
    limits = limits.flatMap((limit) =>
      blamed.includes(limit)
        ? relax(limit, named.includes(limit) && !unkept.has(limit.owner) ? raised : undefined)
        : [limit],
    );
    for (const { owner } of blamed) unkept.set(owner, { clashes: [{ key: "limit", owner }, ...shared], cheapest });
    outcome = limits.length > 0 ? await schedule(limits) : open;
  }
  call.progress({ step: "schedule", state: "done" });
  return { draft: { plan: outcome.plan, keptLimits: limits, unkeptLimits: [...unkept.values()] } };
}

const distinct = <Value>(values: Value[]): Value[] => [
  ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
];

/** Nobody sees a plan that this has not passed. */
export function verifyDraft(state: State, { team, call }: Run): Update {
  const { plan, keptLimits, unkeptLimits } = state.draft;
  const faults = verify(plan, briefFrom(state, keptLimits));
  if (faults.length > 0) {
    team.log.warn(
      { faults: distinct(faults.map((fault) => fault.kind)), attempt: state.attempt },
      "A plan failed verification",
    );
    team.log.debug({ faults }, "Faults");
    if (state.attempt < MOST_REPAIRS) return { attempt: state.attempt + 1 };
    call.progress({ step: "verify", state: "failed" });
    return { answer: { status: "error", message: planningWords[call.language].unverified } };
  }
  call.progress({ step: "verify", state: "done" });
  const firstDay = (city: string) => plan.days.findIndex((day) => day.city === city);
  const visited = state.cities.toSorted((a, b) => firstDay(a.name) - firstDay(b.name));
  const { include, exclude, pins } = state.request;
  const itinerary = {
    plan,
    asked: { ...state.order.request, include, exclude, pins },
    // What only the planner reads is not stored with each trip.
    cities: [...visited, ...(state.origin ? [state.origin.city] : [])].map(({ circuits, approaches, ...city }) => city),
    plannedOn: state.today,
    assumed: state.assumed,
    unmatched: distinct(state.unmatched),
    gaps: distinct(state.gaps),
    credits: distinct(state.credits),
  };
  return { answer: { status: "ok", itinerary, ...(unkeptLimits.length > 0 && { unkeptLimits }) } };
}
