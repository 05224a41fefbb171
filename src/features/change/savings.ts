import { editing } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import { applyEdits } from "../../actions/edits/apply.ts";
import { alternatives } from "../../actions/edits/candidates.ts";
import { labelOf } from "../../actions/label.ts";
import { hotelsOf, stopsOf } from "../../actions/stop.ts";
import { textCard } from "../../chat/card.ts";
import type { Begun } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted, sumText } from "../../render/describe.ts";
import { breakdown } from "../../trip/breakdown.ts";
import { convert, type Money } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import { itemsOf } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { budgetWords } from "../../wording/budget.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatMoney } from "../../wording/format.ts";
import type { PlanningContext } from "../plan/context.ts";
import { groundFor } from "./ground.ts";
import { changesNothing, createPricing, inMoneyOf, type Priced } from "./pricing.ts";
import { sightLines } from "./what-if.ts";

const SHOWN = 3;
const DEAREST_SIGHTS = 2;

/** The changes that are worth pricing. Nothing that is paid for is among them. */
function economies(trip: Trip, known: Place[]): Edit[][] {
  const { days, request, rates } = trip.plan;
  const minorOf = (cost?: Money | null) => (cost && convert(cost, request.currency, rates)?.minor) ?? 0;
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
  const modes = (["train", "flight"] as const).filter((mode) => journeys.some((journey) => journey.mode !== mode));
  const takesTaxis = itemsOf(days, "transfer").some(({ mode }) => mode === "taxi");
  const isFixed =
    days.some(({ items }) => items.some(({ paid }) => paid)) || request.pins?.some(({ type }) => type === "journey");
  const all: Edit[][] = [
    hotels,
    [{ type: "spend", on: "meals", step: -1 }],
    ...modes.map((mode): Edit[] => [{ type: "wishes", wishes: { intercity: [mode] } }]),
    takesTaxis ? [{ type: "wishes", wishes: { local: ["walk", "transit"] } }] : [],
    ...sights.map(({ place }): Edit[] => [{ type: "drop", stop: place.id }]),
    days.length > 2 && !isFixed ? [{ type: "length", byDays: -1 }] : [],
  ];
  return all.filter((edits) => edits.length > 0);
}

async function show(turn: Turn, { id, plan }: Trip, priced: Priced[]): Promise<void> {
  const { language } = turn;
  const words = changeWords[language].whatIf;
  const best = priced
    .flatMap((one) => {
      const after = "itinerary" in one ? inMoneyOf(plan, one.itinerary.plan) : undefined;
      // A price that is merely unknown is no saving.
      return after && after.total.unknown <= plan.total.unknown && after.total.minor < plan.total.minor
        ? [{ ...one, after, minor: plan.total.minor - after.total.minor }]
        : [];
    })
    .sort((a, b) => b.minor - a.minor)
    .slice(0, SHOWN);
  const [largest] = breakdown(plan).categories.toSorted((a, b) => b.sum.minor - a.sum.minor);
  const why = largest
    ? [
        words.mostly(
          budgetWords[language].category[largest.category].toLowerCase(),
          sumText(largest.sum, language),
          sumText(plan.total, language),
        ),
      ]
    : [];
  const buttons = [[{ label: `💰 ${budgetWords[language].title}`, action: "budget", args: [id] }]];
  if (best.length === 0) return turn.reply({ ...textCard(...why, words.noSavings), buttons });
  const sections = best.map(({ label, minor, after }) => ({
    heading: dotted(label, words.saves(formatMoney({ minor, currency: plan.total.currency }, language))),
    lines: [
      `💰 ${sumText(plan.total, language)} → ${sumText(after.total, language)}`,
      ...sightLines(plan, after, language),
    ],
  }));
  await offer(turn, {
    card: { title: words.savings, sections: [{ lines: why }, ...sections], footer: [words.apart], buttons },
    choices: best.map(({ label, edits }) => ({ label, actions: [editing(id, ...edits)] })),
  });
}

/** Plans each likely economy, and offers those that save the most. */
export function createSavings(context: PlanningContext) {
  const { pricing, price } = createPricing(context, "savings", show);

  async function savings(turn: Turn, trip: Trip): Promise<Begun> {
    const { language } = turn;
    const ground = await groundFor(context, turn, trip, [{ type: "hotel" }]);
    const naming = { language, gazetteer: context.gazetteer, trip, places: ground.known };
    const supposed = economies(trip, ground.known).flatMap((edits) => {
      const outcome = applyEdits(edits, ground);
      if ("options" in outcome || changesNothing(trip, { ...outcome, edits })) return [];
      const label =
        edits[0]?.type === "spend"
          ? changeWords[language].whatIf.cheaperMeals
          : labelOf([editing(trip.id, ...edits)], naming);
      return [{ label, edits, request: outcome.request }];
    });
    return supposed.length > 0 ? price(turn, trip, supposed) : show(turn, trip, []);
  }

  return { pricing, savings };
}
