import { z } from "zod";
import type { Call, SpecialistFor } from "../../src/specialists/contract.ts";
import { PlanAnswer, type planTrip } from "../../src/specialists/plan-trip.ts";
import { Credit, Gap } from "../../src/trip/facts.ts";
import { type Language, nameIn } from "../../src/trip/language.ts";
import { money } from "../../src/trip/money.ts";
import { itineraryJson, PlanJson } from "../../src/trip/plan-json.ts";
import { Request } from "../../src/trip/request.ts";
import { IsoDate } from "../../src/trip/time.ts";
import { Itinerary } from "../../src/trip/trip.ts";
import { formatDate, formatList, formatMoney } from "../../src/wording/format.ts";
import { type Ear, questionAbout, readSentence } from "./sentences.ts";
import { type Skill, skillOf, stated } from "./skill.ts";

const Arguments = z.object({
  text: z.string().max(4000).optional().describe("The whole wish as a sentence, in English or Chinese."),
  request: Request.optional(),
  today: IsoDate.optional().describe("The traveller's own date, from which missing dates are assumed."),
});
/** A request is also understood bare, as a line of `caravan plan --batch` has it. */
const Wanted = Request.extend(Arguments.shape);
type Wanted = z.infer<typeof Wanted>;

const [, ...setbacks] = PlanAnswer.options;
const Planned = z.discriminatedUnion("status", [
  PlanJson.extend({
    status: z.literal("ok"),
    assumed: Itinerary.shape.assumed,
    unmatched: z.array(z.string()),
    gaps: z.array(Gap),
    credits: z.array(Credit),
  }),
  ...setbacks,
]);
type Planned = z.infer<typeof Planned>;

const advertised = Arguments.extend({
  request: Request.omit({ pins: true, guests: true, legModes: true })
    // These are more simply said in `text`.
    .omit({
      arrivesAt: true,
      leavesFrom: true,
      inCompany: true,
      partOfMonth: true,
      youngest: true,
      weekend: true,
      sleeper: true,
    })
    .optional()
    .describe(
      "In place of `text`, or to override it. Only `destinations` is needed. `include` and `exclude` are hard.",
    ),
});

function outline(answer: Planned, language: Language): string | undefined {
  if (answer.status !== "ok") return undefined;
  const days = answer.days.map(({ date, city, items }) => {
    const sights = items.flatMap((item) => (item.type === "visit" ? nameIn(item.place, language) : []));
    return [formatDate(date, language), city, formatList(sights, language)].filter(Boolean).join(" · ");
  });
  const { amount, currency, unknown } = answer.total;
  return [...days, `${unknown > 0 ? "≥" : "≈"} ${formatMoney(money(amount, currency), language)}`].join("\n");
}

/** Takes a request or a sentence, and answers with the plan as `caravan plan --json` prints it. */
export function planningSkill(planner: SpecialistFor<typeof planTrip>, ear: Ear): Skill {
  async function run({ text, request: nested, today, ...bare }: Wanted, call: Call): Promise<Planned> {
    const request = { ...bare, ...nested };
    const heard = text?.trim() ? readSentence(text, ear, today) : undefined;
    const { asks, choices, unread = [] } = heard?.reading ?? {};
    if (asks && !request[asks === "destination" ? "destinations" : asks])
      return questionAbout(asks, choices, call.language);
    const whole = Request.safeParse({ ...heard?.reading, ...request });
    if (!whole.success) return { status: "error", message: z.prettifyError(whole.error) };
    const answer = await planner.run({ request: whole.data, today: heard?.today ?? today, strict: !heard }, call);
    if (answer.status !== "ok") return answer;
    return itineraryJson({ ...answer.itinerary, unmatched: [...answer.itinerary.unmatched, ...unread] });
  }

  return skillOf(
    { ...planner, input: Wanted, output: Planned, run },
    {
      advertised,
      examples: ["3 days in Kyoto from 12 April, 2 adults, temples and food", "五一去成都玩三天，预算3000元"],
      tell: outline,
      hear({ text, reading, soFar }) {
        const before = Wanted.safeParse(soFar).data;
        if (!before?.text && !before?.request) return { ...soFar, text };
        // The cities that were never in doubt stay in the trip.
        const sure = before.text ? (readSentence(before.text, ear).reading.destinations ?? []) : [];
        const destinations = reading.destinations && [...new Set([...sure, ...reading.destinations])];
        const added = stated(Request.safeParse({ ...reading, destinations }).data ?? {});
        return { ...soFar, request: { ...before.request, ...added } };
      },
    },
  );
}
