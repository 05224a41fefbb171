import { placeCalled } from "../../actions/edits/candidates.ts";
import type { EditChoice } from "../../actions/edits/draft.ts";
import { wordsOf } from "../../actions/edits/draft.ts";
import { knownPlaces } from "../../actions/edits/holding.ts";
import type { Line } from "../../chat/card.ts";
import { dotted } from "../../render/describe.ts";
import type { Entry } from "../../render/timeline.ts";
import { timeline } from "../../render/timeline.ts";
import { builtInRates } from "../../sources/prices/estimates.ts";
import type { Language } from "../../trip/language.ts";
import type { Money } from "../../trip/money.ts";
import { convert } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import type { Plan } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Units } from "../../wording/format.ts";
import { formatDateRange, formatMoney, formatTime } from "../../wording/format.ts";
/** What a question about a plan is answered from. */
export interface Asking {
  trip: Trip;
  /** The places of the trip's cities. */
  known: Place[];
  language: Language;
  units: Units;
  now: Date;
  /** The plan before its last change, where the question is about that. */
  before?: Plan;
}

/** An answer. It has options where it offers a change. */
export type PlanFacts = EditChoice;

export const said = (...lines: (Line | false | undefined)[]): PlanFacts => ({
  lines: lines.flatMap((line) => (line ? [line] : [])),
  options: [],
});

export const entriesOf = ({ trip, language, units }: Asking, day: number) => timeline(trip, day - 1, language, units);

export const entryLine = ({ item, title, details }: Entry): string =>
  dotted(`${formatTime(item.start)} ${title}`, details);

/** By its id, a day trip's id, or its name. */
export function placeMeant({ trip, known }: Asking, idOrName: string): Place | undefined {
  const places = knownPlaces({ trip, known });
  return (
    places.find(({ id, dayTrip }) => id === idOrName || dayTrip === idOrName) ?? placeCalled(trip, idOrName, places)
  );
}

export function inCurrency(asking: Asking, sum: Money | null, currency: string | undefined): string | undefined {
  const { trip, language } = asking;
  if (!sum?.minor || !currency || currency === sum.currency) return undefined;
  const rates = trip.plan.rates.perEuro[currency] ? trip.plan.rates : builtInRates();
  const converted = convert(sum, currency, rates);
  const words = wordsOf(asking);
  if (!converted) return words.noRate(currency);
  return words.converted(formatMoney(converted, language), formatDateRange(rates.date, rates.date, language));
}
