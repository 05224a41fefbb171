import type { Action } from "../actions/action.ts";
import type { Edit } from "../actions/edit.ts";
import { takeGateways } from "./rules/gateways.ts";
import { Scan } from "./rules/scan.ts";
import type { Heard, Situation } from "./situation.ts";

/** An arrival or a departure is at the airport or station that the message names, even in another city of the trip. */
export function withNamedGateways(text: string, { trip, gazetteer }: Situation, heard: Heard): Heard {
  function placed(edit: Edit): Edit[] {
    if (!trip || (edit.type !== "arrival" && edit.type !== "departure") || edit.city) return [edit];
    const cities = trip.cities.filter(({ name }) => trip.plan.request.destinations.includes(name));
    const gateway = takeGateways(new Scan(text), cities, gazetteer).find(({ ends }) => ends.includes(edit.type));
    if (!gateway) return [edit];
    const isIn = edit.type === "arrival";
    const isThere = gateway.cities.includes(trip.plan.days.at(isIn ? 0 : -1)?.city ?? "");
    return [
      isThere ? edit : { ...edit, city: gateway.cities[0] },
      { type: "wishes", wishes: { [isIn ? "arrivesAt" : "leavesFrom"]: gateway.station } },
    ];
  }
  const mended = (actions: Action[]) =>
    actions.map((action) => (action.type === "edit" ? { ...action, edits: action.edits.flatMap(placed) } : action));
  return { ...heard, actions: mended(heard.actions), options: heard.options.map(mended) };
}
