import { html } from "hono/html";
import { type BudgetBar, budgetChart } from "../../../src/render/budget-chart.ts";
import { budgetNotes, paymentLines, totalLines, unpricedLines } from "../../../src/render/cards/budget-card.ts";
import { breakdown } from "../../../src/trip/breakdown.ts";
import { budgetWords } from "../../../src/wording/budget.ts";
import { type Markup, paragraphs } from "../markup.ts";
import type { Shared } from "./view.ts";

type Bar = BudgetBar & { colour?: string };

/** The table beside it has the same figures as text. */
function ring(bars: Bar[]): Markup {
  const before = (index: number) => bars.slice(0, index).reduce((sum, { share }) => sum + share * 100, 0);
  const arc = ({ share, colour }: Bar, index: number) =>
    html`<circle cx="50" cy="50" r="40" pathLength="100" stroke="${colour}"
      stroke-dasharray="${Math.max(0, share * 100 - 0.6)} 100" stroke-dashoffset="${-before(index)}"/>`;
  return html`<svg class="ring" viewBox="0 0 100 100" aria-hidden="true">${bars.map(arc)}</svg>`;
}

function table(caption: string, bars: Bar[]): Markup | false {
  const longest = Math.max(...bars.map(({ share }) => share)) || 1;
  const row = ({ label, amount, share, colour = "currentColor" }: Bar) =>
    html`<tr><th scope="row">${label}</th>
      <td class="bar"><svg aria-hidden="true"><rect width="${(100 * share) / longest}%" height="100%" rx="5" fill="${colour}"/></svg></td>
      <td>${amount}</td></tr>`;
  return bars.length > 0 && html`<table><caption>${caption}</caption>${bars.map(row)}</table>`;
}

export function budgetSection({ trip, language }: Shared): Markup {
  const words = budgetWords[language];
  const figures = breakdown(trip.plan);
  const { categories, cities } = budgetChart(trip, language);
  const [total, ...verdicts] = totalLines(figures, language);
  const unpriced = unpricedLines(figures, language);
  return html`<section id="budget" class="panel">
    <h2>${words.title}</h2>
    <p class="total">${total}</p>
    ${paragraphs([...verdicts, ...paymentLines(figures, language)])}
    <div class="chart">${ring(categories)}${table(words.byCategory, categories)}${table(words.byCity, cities)}</div>
    ${unpriced.length > 0 && html`<details><summary>${words.noPrice}</summary>${paragraphs(unpriced)}</details>`}
    <p class="quiet small">${budgetNotes(trip.plan, figures, language).join(" ")}</p>
  </section>`;
}
