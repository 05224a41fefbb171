import type { Contract, Specialist } from "../../src/specialists/contract.ts";
import type { Answered, GuideQuestion, NoData } from "../../src/specialists/guide.ts";
import { remarksOn } from "./remarks.ts";
import { type GuideTeam, type Visit, visitOf } from "./visit.ts";

/** What is particular to one subject's answer. `where` is the city unless it is given. */
export type Findings<Answer> = Omit<Answer, keyof Answered> & { where?: string };

interface Craft<Found> {
  find(visit: Visit): Promise<Found | NoData>;
  /** What a model is asked to add. */
  advise: string;
}

const isNoData = (result: object): result is NoData => "status" in result;

/** All that the guide's specialists share: the visit, the credits and caveats, and a model's remarks. */
export function guideSpecialist<Output, Found extends { where?: string }>(
  team: GuideTeam,
  terms: Contract<GuideQuestion, Output>,
  { find, advise }: Craft<Found>,
): Specialist<GuideQuestion, Output> {
  return {
    ...terms,
    async run(question, call) {
      const visit = await visitOf(team, question, call);
      if (isNoData(visit)) return terms.output.parse(visit);
      const found = await find(visit);
      if (isNoData(found)) return terms.output.parse(found);
      return terms.output.parse({
        status: "ok",
        where: visit.where,
        ...found,
        remarks: question.remarks ? await remarksOn(visit, found, advise) : undefined,
        caveats: [...visit.caveats],
        credits: [...new Map(visit.credits.map((credit) => [credit.text, credit])).values()],
      });
    },
  };
}
