import { z } from "zod";
import { shorten } from "../../src/chat/lines.ts";
import { sightsOf } from "../../src/render/describe.ts";
import { Traveller } from "../../src/specialists/guide.ts";
import type { Language } from "../../src/trip/language.ts";
import type { Visit } from "./visit.ts";

const MOST_REMARKS = 3;
const LONGEST_REMARK = 240;
const MAX_TOKENS = 250;
/** The answer is waiting, and is whole without them. */
const WAIT_MS = 6000;
/** What a model has no use for, and so cannot repeat. */
const LEFT_OUT = new Set([
  "id",
  "placeId",
  "lat",
  "lon",
  "url",
  "page",
  "credit",
  "source",
  "standing",
  "aliases",
  "names",
  "hours",
]);

const Remarks = z.object({ remarks: z.array(z.string()) });

export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", zh: "Simplified Chinese" };

/** A model is not trusted with a figure or an address, unless it has copied it from `original`. */
export const addsNoFacts = (text: string, original = ""): boolean =>
  !/https?:|www\.|\w\.(?:com|net|org|cn|io)\b/i.test(text) &&
  (text.normalize("NFKC").match(/\d+/g) ?? []).every((figure) => original.match(/\d+/g)?.includes(figure));

export async function remarksOn(visit: Visit, found: object, advise: string): Promise<string[] | undefined> {
  const { team, call, city, request, dates, days } = visit;
  if (!team.model?.isReady()) return undefined;
  const { origin: _, ...travellers } = Traveller.parse(request);
  const trip = { city: city.name, from: dates[0], days: dates.length, travellers };
  const planned = sightsOf(days).map(({ name }) => name);
  const answer = await team.model.json(
    {
      name: "guide_remarks",
      instructions:
        `You add to a travel guide's answer. In at most ${MOST_REMARKS} short sentences in ` +
        `${LANGUAGE_NAMES[call.language]}, say ${advise}. Repeat nothing that the answer says. ` +
        "Give no figure, price, time or link, and no place that the data does not name.",
      data: JSON.stringify({ trip, answer: found, planned }, (key, value) => (LEFT_OUT.has(key) ? undefined : value)),
      schema: Remarks,
      maxTokens: MAX_TOKENS,
      allowance: { calls: 2, ms: WAIT_MS },
    },
    call,
  );
  return answer?.remarks
    .map((remark) => shorten(remark.replace(/\s+/g, " ").trim(), LONGEST_REMARK))
    .filter((remark) => remark && addsNoFacts(remark))
    .slice(0, MOST_REMARKS);
}
