import { join } from "node:path";
import { gainFrom } from "../src/planner/fairness.ts";
import { schedule } from "../src/planner/schedule.ts";
import { Random } from "../src/planner/search/random.ts";
import type { Brief } from "../src/trip/brief.ts";
import type { MemberWishes } from "../src/trip/member.ts";

import { Interest } from "../src/trip/request.ts";
import { verify } from "../src/trip/verify/verify.ts";
import { atlasBriefs } from "../test/planner/atlas-briefs.ts";

const [folder, groups = "200", seed = "1"] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run bench:fairness -- DATA_FOLDER [GROUPS] [SEED]");
  process.exit(2);
}
const { briefFor, cities } = atlasBriefs(join(folder, "chinatravel", "atlas"));
const random = new Random(Number(seed));
const some = <Item>(items: Item[], least: number, most: number): Item[] => {
  const left = [...items];
  return Array.from({ length: least + random.below(most - least + 1) }, () =>
    left.splice(random.below(left.length), 1),
  ).flat();
};

/** Three to six friends for two to five days, each with their own tastes and some of the 60 best-known sights in mind. */
function groupBrief(city: string): Brief {
  const brief = briefFor({ destinations: [city], days: 2 + random.below(4), adults: 3 + random.below(4) });
  const sights = brief.cities.flatMap(({ places }) => places.filter(({ kind }) => kind === "sight"));
  const known = sights
    .toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0))
    .slice(0, 60)
    .map(({ name }) => ({ kind: "sight" as const, name }));
  const subjects = Interest.options.filter((interest) => sights.some(({ tags }) => tags.includes(interest)));
  const members = Array.from({ length: brief.request.adults }, (_, index): MemberWishes => {
    const [mustSee, interests] = [some(known, 1, 3), some(subjects, 1, 3)];
    const others = known.filter((wish) => !mustSee.includes(wish));
    const avoid = some(
      subjects.filter((subject) => !interests.includes(subject)),
      0,
      1,
    );
    return {
      owner: `member ${index}`,
      mustSee,
      interests,
      avoid,
      likes: some(others, 0, 2),
      dislikes: some(others, 0, 1),
      vetoes: some(others, 0, 1),
    };
  });
  return { ...brief, members };
}

/** What each member gets from the brief's plan. */
function gains(brief: Brief, options?: { lift: number }): number[] {
  const outcome = schedule(brief, options);
  if (outcome.status !== "ok" || verify(outcome.plan, brief).length > 0) throw new Error("A group got no valid plan.");

  return (brief.members ?? []).map((member) => gainFrom(outcome.plan, member));
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const rows = Array.from({ length: Number(groups) }, (_, index) => {
  const brief = groupBrief(cities[index % cities.length] ?? "");
  const alone = (brief.members ?? []).flatMap((member) =>
    gains({ ...brief, request: { ...brief.request, adults: 1 }, members: [member] }),
  );
  const satisfaction = (options?: { lift: number }) =>
    gains(brief, options).map((gain, member) => gain / (alone[member] ?? 1));
  return { fair: satisfaction(), sumOnly: satisfaction({ lift: 0 }) };
});

const percent = (share: number) => Math.round(share * 1000) / 10;
const figures = (planner: "fair" | "sumOnly") => ({
  leastOfMostPercent: percent(mean(rows.map((row) => Math.min(...row[planner]) / Math.max(...row[planner])))),
  leastPercent: percent(mean(rows.map((row) => Math.min(...row[planner])))),
  totalOfSumOnlyPercent: percent(mean(rows.map((row) => mean(row[planner]) / mean(row.sumOnly)))),
});
console.log(JSON.stringify({ groups: rows.length, fair: figures("fair"), sumOnly: figures("sumOnly") }));
