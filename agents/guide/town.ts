import { rankOf } from "../../src/planner/appeal.ts";
import type { Context } from "../../src/planner/context.ts";
import { fairnessOf } from "../../src/planner/fairness.ts";
import { habitOf } from "../../src/planner/habit.ts";
import { partyOf } from "../../src/planner/party.ts";
import { createPurse } from "../../src/planner/purse.ts";
import { createTown, type Town } from "../../src/planner/town.ts";
import { sightsOf } from "../../src/render/describe.ts";
import { builtInRates } from "../../src/sources/prices/estimates.ts";
import type { Brief } from "../../src/trip/brief.ts";
import type { City } from "../../src/trip/city.ts";
import type { Place } from "../../src/trip/place.ts";
import { guideWords } from "../../src/wording/guide.ts";
import { summaryWords } from "../../src/wording/summary.ts";
import { annotate } from "./notes/digest.ts";
import { daysHere, type Visit } from "./visit.ts";

/** With what travellers' notes add to them. */
export async function placesOf(visit: Visit, city: City = visit.city): Promise<Place[]> {
  const { team, call } = visit;
  const { value, credits, gaps } = await team.sources.places(city, call.signal);
  if (value.length > 0) visit.credits.push(...credits);
  if (gaps.length > 0) visit.caveats.add(guideWords[call.language].somePlacesMissing);
  return annotate(team, city, value, call);
}

/** The city as the planner sees it for this party, so that advice and plans agree on what suits them. */
export async function townOf(visit: Visit): Promise<{ town: Town; context: Context }> {
  const { city, request } = visit;
  const facts = { city, places: await placesOf(visit), weather: [], holidays: [], travel: [] };
  const brief: Brief = { request, cities: [facts], departures: [], rates: visit.plan?.rates ?? builtInRates() };
  const [party, purse] = [partyOf(brief), createPurse(brief)];
  const town = createTown(facts, brief, party, purse);
  const fairness = fairnessOf(brief, party, [town], { lift: 0, alone: new Map() });
  return {
    town,
    context: { brief, request, party, purse, fairness, habit: habitOf(brief, purse), thrift: 1, effort: 1 },
  };
}

export function noteApproximate({ caveats, call }: Visit, shown: Place[]): void {
  if (shown.some(({ standing }) => standing === "estimated")) caveats.add(summaryWords[call.language].approximate);
}

/** The plan's sights in the city, the best known first, and then the others that suit the party. */
export async function mainSights(visit: Visit): Promise<Place[]> {
  const { town } = await townOf(visit);
  const planned = sightsOf(daysHere(visit)).sort((a, b) => rankOf(b) - rankOf(a));
  const isPlanned = (place: Place) => planned.some(({ id }) => id === place.id);
  // The source may know more of a place by now than the plan does.
  const latest = planned.map((place) => town.sights.find(({ id }) => id === place.id) ?? place);
  return [...latest, ...town.sights.filter((place) => !isPlanned(place))];
}
