import type { Edit } from "../../actions/edit.ts";
import { alternatives } from "../../actions/edits/candidates.ts";
import { hotelsOf, stopsOf } from "../../actions/stop.ts";
import { convert, type Money } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import { type Item, itemsOf } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";

const DEAREST_SIGHTS = 2;
/** The most that is likely to be saved, as a share of what is spent today on the thing that changes. */
const MOST_SAVED = { meals: 0.5, train: 1, flight: 0.5, sight: 1.25, meanDay: 2 };

interface Economy {
  edits: Edit[];
  /** In minor units of the plan's currency. */
  mostSaved: number;
}

/** The changes that may be worth pricing, the most promising first. Nothing that is paid for is among them. */
export function economies(trip: Trip, known: Place[]): Economy[] {
  const { days, request, rates, total } = trip.plan;
  const minorOf = (cost?: Money | null) => (cost && convert(cost, request.currency, rates)?.minor) ?? 0;
  const spentOn = (items: Item[]) => items.reduce((sum, { cost }) => sum + minorOf(cost), 0);
  const hotels = hotelsOf(trip)
    .filter(({ item }) => !item.paid)
    .flatMap((hotel) =>
      alternatives(trip, hotel, known, -1)
        .sort((a, b) => minorOf(a.price) - minorOf(b.price))
        .slice(0, 1),
    )
    .map(({ name }): Edit => ({ type: "hotel", place: name }));
  const sights = stopsOf(trip)
    .filter(({ item }) => item.type === "visit" && !item.paid && !item.pinned && minorOf(item.cost) > 0)
    .sort((a, b) => minorOf(b.item.cost) - minorOf(a.item.cost))
    .slice(0, DEAREST_SIGHTS);
  const journeys = itemsOf(days, "journey").filter(({ pinned, paid }) => !pinned && !paid);
  const taxis = itemsOf(days, "transfer").filter(({ mode }) => mode === "taxi");
  const isFixed =
    days.some(({ items }) => items.some(({ paid }) => paid)) || request.pins?.some(({ type }) => type === "journey");
  const all: Economy[] = [
    { edits: hotels, mostSaved: spentOn(itemsOf(days, "stay")) },
    { edits: [{ type: "spend", on: "meals", step: -1 }], mostSaved: MOST_SAVED.meals * spentOn(itemsOf(days, "meal")) },
    ...(["train", "flight"] as const).map((mode): Economy => {
      const others = journeys.filter((journey) => journey.mode !== mode);
      const edits: Edit[] = others.length > 0 ? [{ type: "wishes", wishes: { intercity: [mode] } }] : [];
      return { edits, mostSaved: MOST_SAVED[mode] * spentOn(others) };
    }),
    {
      edits: taxis.length > 0 ? [{ type: "wishes", wishes: { local: ["walk", "transit"] } }] : [],
      mostSaved: spentOn(taxis),
    },
    ...sights.map(
      ({ place, item }): Economy => ({
        edits: [{ type: "drop", stop: place.id }],
        mostSaved: MOST_SAVED.sight * minorOf(item.cost),
      }),
    ),
    {
      edits: days.length > 2 && !isFixed ? [{ type: "length", byDays: -1 }] : [],
      mostSaved: (MOST_SAVED.meanDay * total.minor) / days.length,
    },
  ];
  return all.filter(({ edits }) => edits.length > 0).sort((a, b) => b.mostSaved - a.mostSaved);
}
