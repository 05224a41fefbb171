import { schedule } from "../../src/planner/schedule.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { addDays } from "../../src/trip/time.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { atlasBriefs } from "../../test/planner/atlas-briefs.ts";

/** Every starter city for 1, 3 and 5 days from each weekday, with the starts spread over the year. */
export default async function (): Promise<string> {
  const { cities, briefFor } = atlasBriefs();
  const requests = cities.flatMap((city) =>
    [1, 3, 5].flatMap((days) =>
      Array.from({ length: 7 }, (_, weekday) => ({
        destinations: [city],
        days,
        startDate: addDays("2027-01-04", 50 * weekday),
      })),
    ),
  );
  const failures = requests.flatMap((request) => {
    const brief = briefFor(request);
    const outcome = schedule(brief);
    if (outcome.status !== "ok") return [`${JSON.stringify(request)}: no plan`];
    const thin = outcome.plan.days.filter(
      (day) => itemsOf([day], "visit").length === 0 || !itemsOf([day], "meal").some(({ meal }) => meal === "dinner"),
    );
    const faults = [
      ...verify(outcome.plan, brief).map(({ detail }) => detail),
      ...thin.map(({ date }) => `no sight or no dinner on ${date}`),
    ];
    return faults.map((fault) => `${JSON.stringify(request)}: ${fault}`);
  });
  if (failures.length > 0) throw new Error(failures.join("\n"));
  return `${requests.length} plans for ${cities.length} cities, all verified`;
}
