import { stopsWithId } from "../../actions/stop.ts";
import { EXCEPTED } from "../rules/exceptions.ts";
import type { Utterance } from "./utterance.ts";

/** The days that are left by "every day except Monday". Undefined if no day is excepted. */
export function daysLeftBy({ masked, days, places, situation: { trip }, guess }: Utterance): number[] | undefined {
  const said = EXCEPTED.exec(masked);
  if (!trip || !said) return undefined;
  const all = trip.plan.days.map((_, at) => at + 1);
  const { edge, outing } = said.groups ?? {};
  const excepted = [
    ...days,
    ...(edge ? [edge === "first" ? 1 : all.length] : []),
    ...(outing ? stopsWithId(trip, places.at(-1)?.places[0]?.id).map(({ day }) => day) : []),
  ];
  // A day that is named before the exception need not be one.
  if (masked.slice(0, said.index).includes("<day>")) guess(undefined);
  return all.filter((day) => !excepted.includes(day));
}
