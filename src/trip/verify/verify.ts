import type { Brief } from "../brief.ts";
import type { Place } from "../place.ts";
import type { Plan } from "../plan.ts";
import { busyHours } from "./busy.ts";
import { calendar, nights } from "./calendar.ts";
import type { Check, Entry, Fault } from "./check.ts";
import { budget, prices } from "./costs.ts";
import { meals } from "./meals.ts";
import { journeys, movement, rides } from "./movement.ts";
import { openAmong, past } from "./past.ts";
import { pins } from "./pins.ts";
import { stops } from "./stops.ts";
import { amounts, dayRules, needs, wishes } from "./wishes.ts";

const CHECKS: Check[] = [calendar, nights, meals, movement, rides, journeys, budget, wishes, amounts, pins, past];
/** What has happened is not held to facts or wishes that came later. */
const CHECKS_OF_OPEN: Check[] = [stops, prices, needs, dayRules, busyHours];

/** All that would keep a traveller from following the plan. It shares no logic with the scheduler. */
export function verify(plan: Plan, brief: Brief): Fault[] {
  const known = new Map<string, Place>();
  const cityOf = new Map<string, string>();
  for (const { city, places } of brief.cities) {
    for (const place of places) {
      known.set(place.id, place);
      cityOf.set(place.id, city.name);
    }
  }
  const entries = plan.days.flatMap((day, index) =>
    day.items.map((item, at): Entry => {
      const [startMs, endMs] = [Date.parse(item.start), Date.parse(item.end)];
      const listed = "place" in item ? item.place : undefined;
      const place = listed && (known.get(listed.id) ?? listed);
      const [lunch, rest] = day.items.slice(at + 1);
      const resumes =
        item.type === "visit" &&
        lunch?.type === "meal" &&
        !lunch.place &&
        rest?.type === "free" &&
        rest.purpose === "resume" &&
        rest.place?.id === item.place.id;
      const leaves = resumes ? rest.end : item.end;
      return {
        item,
        day,
        dayNumber: index + 1,
        startMs,
        endMs,
        minutes: (Date.parse(leaves) - startMs) / 60_000,
        leaves,
        place,
      };
    }),
  );
  const evidence = { plan, brief, entries, open: openAmong(entries, brief), cityOf };
  return [
    ...CHECKS.flatMap((check) => [...check(evidence)]),
    ...CHECKS_OF_OPEN.flatMap((check) => [...check({ ...evidence, entries: evidence.open })]),
  ];
}
