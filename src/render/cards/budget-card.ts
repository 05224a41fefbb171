import type { Card, Line } from "../../chat/card.ts";
import { type Breakdown, breakdown } from "../../trip/breakdown.ts";
import type { Language } from "../../trip/language.ts";
import { amountOf, money } from "../../trip/money.ts";
import type { Plan } from "../../trip/plan.ts";
import type { Trip } from "../../trip/trip.ts";
import { actionWords } from "../../wording/actions.ts";
import { budgetWords } from "../../wording/budget.ts";
import { formatDateRange, formatList, formatMoney } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { summaryWords } from "../../wording/summary.ts";
import { wishWords } from "../../wording/wishes.ts";
import { type BudgetBar, budgetChart } from "../budget-chart.ts";
import { dotted, routeName, tripSubtitle } from "../describe.ts";
import { titleOf } from "../timeline.ts";
import { sampleLines } from "./notices.ts";

const CATEGORY_ICONS = { intercity: "🚄", stays: "🛏️", sights: "🎟️", meals: "🍽️", local: "🚇" };
const BAR_CELLS = 10;
const MOST_UNPRICED = 8;

/** The total with each person's share, then what it leaves out and how it stands against the budget. */
export function totalLines({ total, shares, budget, estimated }: Breakdown, language: Language): [string, ...string[]] {
  const words = budgetWords[language];
  const exact = shares.map(({ each }) => each).reverse();
  // A cent's difference between two shares of an estimate tells nobody anything.
  const shown =
    estimated.minor && exact.length > 1
      ? exact.slice(1).map((sum) => money(Math.round(amountOf(sum)), sum.currency))
      : exact;
  const each = shown.map((sum) => formatMoney(sum, language));
  const isAlone = shares.length === 1 && shares[0]?.people === 1;
  const headline = dotted(words.total(formatMoney(total, language)), !isAlone && words.each(each.join("–")));
  const lines = total.unknown ? [words.unknown(total.unknown)] : [];
  if (budget) {
    const margin = { ...budget.left, minor: Math.abs(budget.left.minor) };
    const verdict = words.verdict[budget.verdict](formatMoney(budget.ceiling, language), formatMoney(margin, language));
    const { category, notCounting } = wishWords[language];
    const apart =
      budget.leavesOut &&
      notCounting(
        formatList(
          budget.leavesOut.map((each) => category[each]),
          language,
        ),
      );
    lines.push(apart ? itineraryWords[language].aside(verdict, apart) : verdict);
  }
  return [headline, ...lines];
}

/** Exact shares where they differ, and what is paid. */
export function paymentLines({ shares, paid, total }: Breakdown, language: Language): string[] {
  const words = budgetWords[language];
  const exact = shares.map(({ each, people }) => words.share(formatMoney(each, language), people));
  const owed = { ...paid, minor: total.minor - paid.minor };
  return [
    ...(exact.length > 1 ? [itineraryWords[language].labelled(words.shares, formatList(exact, language))] : []),
    ...(paid.minor ? [words.paid(formatMoney(paid, language), formatMoney(owed, language))] : []),
  ];
}

export function unpricedLines({ unpriced }: Breakdown, language: Language): string[] {
  const { day, more } = itineraryWords[language];
  const lines = unpriced
    .slice(0, MOST_UNPRICED)
    .map(({ dayIndex, item }) => dotted(day(dayIndex + 1), titleOf(item, language)));
  return unpriced.length > lines.length ? [...lines, more(unpriced.length - lines.length)] : lines;
}

function ratesUsed({ days, rates, request: { currency } }: Plan, language: Language): string[] {
  const paidIn = new Set(
    days.flatMap(({ items }) => items.map(({ cost }) => (cost?.minor ? cost.currency : currency))),
  );
  const quotes = [...paidIn].flatMap((other) => {
    const rate = (rates.perEuro[other] ?? Number.NaN) / (rates.perEuro[currency] ?? Number.NaN);
    if (other === currency || Number.isNaN(rate)) return [];
    const [one, many, factor] = rate >= 1 ? [currency, other, rate] : [other, currency, 1 / rate];
    return [`1 ${one} = ${Number(factor.toPrecision(4))} ${many}`];
  });
  const date = formatDateRange(rates.date, rates.date, language);
  return quotes.length ? [budgetWords[language].rates(formatList(quotes, language), date, rates.live)] : [];
}

/** How far the figures can be trusted, and what they cover. */
export function budgetNotes(plan: Plan, { estimated, total }: Breakdown, language: Language): string[] {
  const words = budgetWords[language];
  const estimate =
    estimated.minor === total.minor ? words.allEstimated : words.estimated(formatMoney(estimated, language));
  return [
    ...(estimated.minor ? [estimate] : []),
    ...ratesUsed(plan, language),
    ...(plan.request.origin ? [] : [words.noJourneys]),
    words.scope,
  ];
}

/** The bar comes first, so that bars line up in any font. */
function barLine({ label, amount, share }: BudgetBar, icon = ""): Line {
  const filled = share ? Math.max(1, Math.round(share * BAR_CELLS)) : 0;
  return [`${"▰".repeat(filled)}${"▱".repeat(BAR_CELLS - filled)} ${icon}${label} `, { bold: amount }];
}

export function budgetCard(trip: Trip, language: Language): Card {
  const words = budgetWords[language];
  const figures = breakdown(trip.plan);
  const chart = budgetChart(trip, language);
  const [total, ...verdicts] = totalLines(figures, language);
  const sections = [
    { lines: [tripSubtitle(trip, language), [{ bold: total }], ...verdicts, ...paymentLines(figures, language)] },
    {
      heading: words.byCategory,
      lines: chart.categories.map((bar) => barLine(bar, `${CATEGORY_ICONS[bar.category]} `)),
    },
    { heading: words.byCity, lines: chart.cities.map((bar) => barLine(bar)) },
    { heading: words.noPrice, lines: unpricedLines(figures, language) },
  ];
  return {
    title: dotted(words.title, routeName(trip, language)),
    sections: sections.filter(({ lines }) => lines.length > 0),
    footer: [...sampleLines(trip, language), ...budgetNotes(trip.plan, figures, language)],
    buttons: [
      [
        { label: summaryWords[language].tripButton, action: "trip", args: [trip.id] },
        { label: actionWords[language].plain.savings, action: "savings", args: [trip.id] },
      ],
    ],
  };
}
