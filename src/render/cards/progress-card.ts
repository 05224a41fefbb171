import type { Card } from "../../chat/card.ts";
import type { Progress } from "../../specialists/contract.ts";
import { PLAN_STEPS } from "../../specialists/plan-trip.ts";
import type { Language } from "../../trip/language.ts";
import { summaryWords } from "../../wording/summary.ts";
import { dotted } from "../describe.ts";

function iconOf(latest: Progress[]): string {
  if (latest.length === 0) return "▫️";
  if (latest.some(({ state }) => state === "started")) return "⏳";
  return latest.some(({ state }) => state === "failed") ? "⚠️" : "✅";
}

/** A checklist from all the reports so far. A step that runs for several cities is done when all of them are. */
export function progressCard(title: string, reports: readonly Progress[], language: Language): Card {
  const lines = PLAN_STEPS.flatMap((step) => {
    const latest = [
      ...new Map(reports.filter((report) => report.step === step).map((report) => [report.city, report])).values(),
    ];
    // Not every trip has a journey, or a city that is new.
    if ((step === "transport" || step === "research") && latest.length === 0) return [];
    const found = latest.reduce((sum, { count = 0 }) => sum + count, 0);
    return [`${iconOf(latest)} ${dotted(summaryWords[language].progress[step], found > 0 && String(found))}`];
  });
  return { title, sections: [{ lines }] };
}
