import type { Edit } from "../../actions/edit.ts";
import { minutesOf } from "../../trip/time.ts";
import { COUNT, numberOf } from "../rules/numbers.ts";
import { hitsIn, re, Scan } from "../rules/scan.ts";
import { takeNap } from "../rules/tastes.ts";
import { inAfternoon } from "../rules/times.ts";
import { daysLeftBy } from "./exceptions.ts";
import type { Builder, Utterance } from "./utterance.ts";
import { daysOf, ofTrip, wishing } from "./utterance.ts";

const HOUR = 60;
const HOURS_OF = {
  morning: ["06:00", "12:00"],
  lunch: ["11:00", "14:00"],
  afternoon: ["12:00", "18:00"],
  evening: ["17:00", "23:59"],
  dinner: ["17:00", "23:59"],
} as const;

/** One edit for each day that it names, or one for no day in particular. */
const onDays = (
  edit: (utterance: Utterance) => Extract<Edit, { type: "start" | "end" | "pace" | "indoors" | "fill" }>,
) =>
  ofTrip((utterance) => {
    const days = daysLeftBy(utterance) ?? daysOf(utterance);
    return days.length > 0 ? days.map((day) => ({ ...edit(utterance), day })) : edit(utterance);
  });

/** The hours at which a day may usually start, and end. */
const USUAL = { start: ["07:30", "14:00"], end: ["12:00", "23:59"] } as const;

/** The hour that a day is to start or end at. A bare number is an hour too. */
function hourOf({ times, counts, guess }: Utterance, type: "start" | "end"): string | undefined {
  const bare = counts
    .filter((count) => count <= 23)
    .map((count) => ({ start: 0, end: 0, time: `${String(count).padStart(2, "0")}:00`, loose: count < 12 }));
  const hours = (times.length > 0 ? times : bare.slice(0, 1)).map((time) => inAfternoon(time, type === "end" ? 11 : 2));
  const usual = hours.filter((hour) => hour >= USUAL[type][0] && hour <= USUAL[type][1]);
  if (usual.length === 0) return hours[0] && guess(hours[0]);
  // A start waits for all that was named, and an end comes before it.
  return usual.toSorted().at(type === "start" ? -1 : 0);
}

const FROM_START_TO_END = re`(?:\b(?:start|begin|set o(?:ff|ut)|head out)|出门|出发|开始).*
  (?:\b(?:finish|end|stop|done|back|wrap up|(?<leaves>leav(?:e|ing))(?! the hotel))\b|结束|回|走|收工)`;
const RANGE = re`\d ?(?:[ap]m|点半?)? ?(?:-|to|until|till|到|至) ?\D{0,2}\d|\bbetween\b`;

/** Both ends of a day, or of every day: "start at 9 and leave at 5". */
function bothEdges(utterance: Utterance): Edit[] | undefined {
  const { covered, times, days } = utterance;
  const [first, second, third] = times;
  const said = FROM_START_TO_END.exec(covered);
  const isOfSeveral =
    !daysLeftBy(utterance) && (days.length > 1 || (days.length > 0 && /\b(?:every|each)\b|每天/.test(covered)));
  if (!said || !first || !second || third || isOfSeveral) return undefined;
  // To "leave at 9" may be to set out.
  const [start, end] = [inAfternoon(first, 2), inAfternoon(second, said.groups?.leaves ? 7 : 11)];
  if (start > USUAL.start[1] || end < USUAL.end[0] || end <= start) return undefined;
  return (daysLeftBy(utterance) ?? [daysOf(utterance)[0]]).flatMap((day): Edit[] => [
    { type: "start", time: start, day },
    { type: "end", time: end, day },
  ]);
}

const edge =
  (type: "start" | "end", step: 1 | -1): Builder =>
  (utterance) =>
    ofTrip(bothEdges)(utterance) ?? oneEdge(type, step)(utterance);

const oneEdge = (type: "start" | "end", step: 1 | -1) =>
  onDays((utterance) => {
    const time = hourOf(utterance, type);
    // Hours from one time to a far later one are taken by something, and neither is the day's.
    const [from, to] = utterance.times.map((one) => minutesOf(inAfternoon(one, 6)));
    if (
      from &&
      to &&
      to - from >= 2 * HOUR &&
      RANGE.test(utterance.covered) &&
      !/\b(?:start|end|finish)|[改挪调]/.test(utterance.covered)
    )
      utterance.guess(undefined);
    // "8am is too early" names the hour that is not wanted.
    const isRefused =
      utterance.times.length === 1 &&
      /too (?:early|late)|太[早晚]/.test(utterance.covered) &&
      !/\b(?:by|before|until|till|at)\b|[再前后]/.test(utterance.covered);
    if (
      time &&
      type === "start" &&
      time >= USUAL.end[0] &&
      /以?后/.test(utterance.covered) &&
      /[别不]/.test(utterance.covered)
    )
      return { type: "end", time };
    if (time && !isRefused) return { type, time };
    if (type === "start" && step > 0 && /\b(?:after lunch|afternoon)\b|下午|午饭后/.test(utterance.covered))
      return { type, time: "13:00" };
    return { type, byMinutes: step * (utterance.minutes ?? HOUR) };
  });

const GOES_HOME = /\b(?:to|must|'m|'re|are|am) (?:leav(?:e|ing)|(?:go|fly|head)(?:ing)? (?:home|back)) on\b/;
const CALLED_OFF = re`\b(?:is|'s|was|got|been) (?:called off|cancell?ed)\b|(?<!day )\bis off\b|取消了`;
const AT_MOST = re`(?<count>${COUNT}) ?(?:\w+ )?(?:sights?|stops?|attractions?|spots?|things?|places?|activit\w+|个(?:景点|地方)|max\b)`;

/** Leaves empty each day that it names, or that part of it. */
export const freeDays = (utterance: Utterance): Edit[] =>
  daysOf(utterance).map((day): Edit => {
    if (GOES_HOME.test(utterance.covered)) return utterance.guess({ type: "length", days: day });
    if (utterance.part === "morning") return { type: "start", day, time: "12:00" };
    if (!utterance.part) return { type: "pace", day, mostSights: 0 };
    return {
      type: "end",
      day,
      time: utterance.part === "afternoon" || utterance.part === "lunch" ? "13:00" : "18:00",
    };
  });

const MEANINGS: Record<string, Builder> = {
  "start-later": edge("start", 1),
  "start-earlier": edge("start", -1),
  "end-earlier": edge("end", -1),
  "end-later": edge("end", 1),
  lighter: onDays(({ covered }) => {
    const most = numberOf(hitsIn(covered, AT_MOST).at(-1)?.groups.count);
    return most > 0 && most <= 4 ? { type: "pace", mostSights: most } : { type: "pace", step: -1 };
  }),
  fill: onDays(() => ({ type: "fill" })),
  fuller: onDays(() => ({ type: "pace", step: 1 })),

  "free-day": ofTrip((utterance) => (CALLED_OFF.test(utterance.covered) ? undefined : freeDays(utterance))),
  "swap-days": ofTrip(({ days: [day, other], counts, part, guess }) => {
    const withDay = other ?? counts[0];
    // Only whole days can be swapped.
    if (part) guess(undefined);
    return day && withDay ? { type: "swapDays", day, withDay } : undefined;
  }),
  "drop-day": ofTrip((utterance) =>
    daysOf(utterance)
      .toSorted((a, b) => b - a)
      .map((day) => ({ type: "dropDay", day })),
  ),

  indoors: onDays(({ times: [first, second], part }) => {
    const [time, until] =
      first && second ? [inAfternoon(first, 6), inAfternoon(second, 7)] : part ? HOURS_OF[part] : [];
    return { type: "indoors", time, until };
  }),
};

const NAP = /\b(?:nap|siesta)\b|午[睡休]/;
const nap = ofTrip(({ covered, days, guess }) => {
  const rest = wishing(takeNap(new Scan(covered)));
  return days.length > 0 ? guess(rest) : rest;
});

/** A rest at no set hour is one after lunch, on every day. */
export const DAY_MEANINGS = Object.fromEntries(
  Object.entries(MEANINGS).map(([meaning, build]): [string, Builder] => [
    meaning,
    (utterance) => (NAP.test(utterance.covered) && !utterance.times[0] ? nap : build)(utterance),
  ]),
);
