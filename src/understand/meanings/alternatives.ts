import type { Edit } from "../../actions/edit.ts";
import { distinct } from "../../fields.ts";
import type { Trip } from "../../trip/trip.ts";
import { fold } from "../../world/fold.ts";
import { MONTH, monthNumber, ZH_COUNT } from "../rules/date-mentions.ts";
import { re } from "../rules/scan.ts";
import type { Utterance } from "./utterance.ts";

const EITHER = re`\b(?:or|vs|versus|compared? (?:to|with)|between)\b|还是|或者?|[和跟与].*(?:哪|比)`;
const MODES = [
  ["train", re`\b(?:trains?|rail|shinkansen|ktx)\b|火车|高铁|动车|新干线`],
  ["flight", re`\b(?:flights?|fly|flying|flew|planes?)\b|飞`],
  ["car", re`\b(?:driv(?:e|ing)|drove|car)\b|自驾|开车`],
] as const;
/** "May" is a month unless it is the verb, which follows its subject or comes before a pronoun. */
const A_MONTH = re`(?<!\b(?:we|i|it|you|they) )\b(${MONTH})\b(?! (?:we|i)\b)|(${ZH_COUNT})月`;
const OF_SEEING = re`\b(?:visit|see|go to|do|afternoon|evening|morning|shopping)\b|[逛去玩看]`;

/** A wish for each way of travelling that is named. */
export const modesNamed = ({ covered }: Utterance): Edit[] =>
  MODES.flatMap(([mode, words]): Edit[] =>
    words.test(covered) ? [{ type: "wishes", wishes: { intercity: [mode] } }] : [],
  );

export const monthsNamed = ({ covered }: Utterance): Edit[] =>
  [...covered.matchAll(new RegExp(A_MONTH.source, "g"))]
    .map(([, english, chinese]) => monthNumber(english ?? chinese))
    .filter((month) => month >= 1 && month <= 12)
    .map((month) => ({ type: "wishes", wishes: { month } }));

/** Districts that both have a place to stay are about where to sleep. Of other places, one is seen and the rest are not. */
function placesNamed({ places, covered, situation }: Utterance): Edit[][] {
  const stays = situation.places.filter(({ kind }) => kind === "stay").sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
  const hotels = places.flatMap(
    ({ said }) => stays.find(({ name, names }) => fold(`${name} ${names?.zh}`).includes(fold(said))) ?? [],
  );
  if (hotels.length === places.length && !OF_SEEING.test(covered))
    return hotels.map(({ name }) => [{ type: "hotel", place: name }]);
  return places.map((chosen) => [
    ...places.flatMap((other): Edit[] =>
      other !== chosen && other.isPlanned ? [{ type: "drop", stop: other.places[0]?.id }] : [],
    ),
    { type: "keep", stop: chosen.places[0]?.id },
  ]);
}

/** What an either-or question sets side by side. */
export function alternativesOf(utterance: Utterance, { plan }: Trip): Edit[][] | undefined {
  const { covered, lengths, counts, cities } = utterance;
  if (!EITHER.test(covered)) return undefined;
  const apart = (edits: Edit[]) => edits.map((edit) => [edit]);
  const isNights = /night|[晚夜]/.test(covered);
  const numbers = lengths.length > 0 ? [...counts, ...lengths.map(({ count }) => count)] : [];
  const towns = plan.request.destinations.length === 1 ? cities : [];
  return [
    placesNamed(utterance),
    apart(modesNamed(utterance)),
    apart(monthsNamed(utterance)),
    apart(numbers.map((count) => ({ type: "length", days: count + Number(isNights) }))),
    apart(towns.map(({ name }) => ({ type: "wishes", wishes: { destinations: [name] } }))),
  ]
    .map((either) => distinct(either))
    .find((either) => either.length > 1);
}
