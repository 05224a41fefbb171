import { editing } from "../../actions/action.ts";
import { applyEdits } from "../../actions/edits/apply.ts";
import { labelOf } from "../../actions/label.ts";
import { textCard } from "../../chat/card.ts";
import type { Begun } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted, sumText } from "../../render/describe.ts";
import type { PlanAnswer } from "../../specialists/plan-trip.ts";
import { breakdown } from "../../trip/breakdown.ts";
import type { Plan } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { budgetWords } from "../../wording/budget.ts";
import { changeWords } from "../../wording/changes.ts";
import { formatMoney } from "../../wording/format.ts";
import type { PlanningContext } from "../plan/context.ts";
import { economies } from "./economies.ts";
import { groundFor } from "./ground.ts";
import { changesNothing, createPricing, inMoneyOf, type Planning, type Priced } from "./pricing.ts";
import { sightLines } from "./what-if.ts";

const SHOWN = 3;

/** What a plan takes off another's total. A price that is merely unknown is no saving. */
function savedBy(after: Plan, before: Plan): number {
  const { total } = inMoneyOf(before, after);
  return total.unknown <= before.total.unknown ? before.total.minor - total.minor : 0;
}

/** The suppositions come with the most promising first, and are planned until none that is left could be shown. */
const planPromising: Planning = async (supposed, plan, present) => {
  const answers = await Promise.all(supposed.slice(0, SHOWN).map((_, at) => plan(at)));
  for (const { mostSaved = Number.POSITIVE_INFINITY } of supposed.slice(SHOWN)) {
    const savesMore = (answer: PlanAnswer) =>
      present && answer.status === "ok" && !answer.unkeptLimits && savedBy(answer.itinerary.plan, present) > mostSaved;
    if (answers.filter(savesMore).length >= SHOWN) break;
    answers.push(await plan(answers.length));
  }
  return answers;
};

async function show(turn: Turn, { id, plan }: Trip, priced: Priced[]): Promise<void> {
  const { language } = turn;
  const words = changeWords[language].whatIf;
  const best = priced
    .flatMap((one) => {
      const after = "itinerary" in one && one.itinerary.plan;
      return after ? [{ ...one, after: inMoneyOf(plan, after), minor: savedBy(after, plan) }] : [];
    })
    .filter(({ minor }) => minor > 0)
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

/** Plans the likeliest economies, and offers those that save the most. */
export function createSavings(context: PlanningContext) {
  const { pricing, price } = createPricing(context, "savings", show, planPromising);

  async function savings(turn: Turn, trip: Trip): Promise<Begun> {
    const { language } = turn;
    const ground = await groundFor(context, turn, trip, [{ type: "hotel" }]);
    const naming = { language, gazetteer: context.gazetteer, trip, places: ground.known };
    const supposed = economies(trip, ground.known).flatMap(({ edits, mostSaved }) => {
      const outcome = applyEdits(edits, ground);
      if ("options" in outcome || changesNothing(trip, { ...outcome, edits })) return [];
      const label =
        edits[0]?.type === "spend"
          ? changeWords[language].whatIf.cheaperMeals
          : labelOf([editing(trip.id, ...edits)], naming);
      return [{ label, edits, request: outcome.request, mostSaved }];
    });
    return supposed.length > 0 ? price(turn, trip, supposed) : show(turn, trip, []);
  }

  return { pricing, savings };
}
