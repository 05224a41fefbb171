import { COUNT } from "../rules/numbers.ts";
import { firstKey, part, re, Scan } from "../rules/scan.ts";
import { INTERESTS, takePaces } from "../rules/tastes.ts";
import { takeTimes } from "../rules/times.ts";
import type { Edit } from "./edit.ts";
import { daysIn, howMany, minutesIn, momentIn } from "./mentions.ts";
import { match, NAMED, type Phrase, type Setting } from "./phrase.ts";
import type { Rule } from "./rule.ts";

const USUAL_STEP_MINUTES = 60;
const JOURNEY = re`\b(?:flights?|trains?|plane|land\w*|arriv\w+|check[ -]?(?:in|out)|tickets?|booked|lunch|dinner)\b|航班|飞机|高铁|火车|落地|到达|票|[午晚][饭餐]`;

/** One edit for each day that the clause names, or one for no day in particular. */
function onDays(clause: Phrase, setting: Setting, edit: Extract<Edit, { day?: number }>): Edit[] {
  const days = daysIn(clause, setting);
  const also = match(clause, re`\bdays? ?(?<first>\d\d?) (?:and|&) (?<second>\d\d?)\b`);
  const all = also ? [howMany(also.first), howMany(also.second)] : days;
  return all.length > 0 ? all.map((day) => ({ ...edit, day })) : [edit];
}

const STARTS_AT = re`\b(?:start\w*|begin|head out|set off|leave the hotel|sleep in|get up|(?:nothing|not|no|don'?t)\b.*\b(?:before|earlier than|until)|(?:schedule|for)\b.*\bafter)\b|出门|出发|开始|起床|[之以]?前(?:不要?|别)`;
const ENDS_BY = re`\b(?:end|ends|finish\w*|wraps? up|done|back|home by|(?:nothing|not) (?:after|later than))\b|结束|回到?酒店|回去|回来|收工`;
const LATER_START = re`\b(?:(?:start\w*|begin|head out|get up)(?: \w+){0,5} later|(?:later|late|slower|slow) (?:start|morning)|sleep(?:ing)? in|lie[ -]in|starts? too early)\b|(?:晚|迟)(?:一?[点些]|.{1,4}(?:小时|分钟))再?(?:出门|出发|开始|起)|睡个?懒觉|(?:不想?要?|别)(?:太?早起|起(?:那么|这么|太)早)|多睡|太早了`;
const EARLIER_START = re`\b(?:(?:start\w*|begin|head out|get up)(?: \w+){0,5} (?:earlier|sooner)|(?:earlier|early) start|start early)\b|早(?:一?[点些]|.{1,4}(?:小时|分钟))(?:出门|出发|开始|起)`;
const EARLIER_END = re`\b(?:(?:end|finish|back|wrap up|done)(?: \w+){0,5} (?:earlier|sooner|early)|(?:earlier|early) (?:night|finish|end|evening)|(?:ends?|finishes|out) too late|evening(?: \w+){0,4} (?:light|chill|relaxed|free|earlier|quiet))\b|早(?:一?[点些]|.{1,4}(?:小时|分钟))(?:结束|回|休息)|别太晚|不要太晚`;
const LATER_END = re`\b(?:end|finish|stay out)(?: \w+){0,4} later\b|晚一?[点些](?:结束|回)`;

const hours: Rule = (clause, setting) => {
  const { text } = clause;
  if (JOURNEY.test(text) || match(clause, ...AT_MOST) || text.includes(NAMED) || takeTimes(new Scan(text)).length > 1)
    return undefined;
  const type = ENDS_BY.test(text) && !/\bstart/.test(text) ? "end" : STARTS_AT.test(text) ? "start" : undefined;
  const { time } = momentIn(clause, setting, type === "end" ? 11 : 3).when;
  if (time) return type && onDays(clause, setting, { type, time });
  const minutes = minutesIn(clause) ?? USUAL_STEP_MINUTES;
  const steps = [
    [LATER_START, "start", 1],
    [EARLIER_START, "start", -1],
    [EARLIER_END, "end", -1],
    [LATER_END, "end", 1],
  ] as const;
  const [, edge, step] = steps.find(([pattern]) => pattern.test(text)) ?? [];
  return edge && step && onDays(clause, setting, { type: edge, byMinutes: step * minutes });
};

const SIGHTS = part`(?:\w+ )?(?:sights?|stops?|attractions?|spots?|things|places|activities)\b`;
const AT_MOST = [
  re`\b(?:no more than|at most|max(?:imum)?(?: of)?|only|just|up to|limit(?: \w+){0,2} to) (?<count>${COUNT}) ${SIGHTS}`,
  re`(?:最多|不超过|只)(?:去|安排|玩|逛|要)?(?<count>${COUNT})个(?:景点|地方)`,
];
const FREE_DAY = re`\b(?:(?:keep|leave|make)\b.* (?:free|empty|open)$|(?:free|rest) day|day off|nothing (?:planned )?on|(?:remove|drop|cancel) everything|^clear )|空出来|留空|自由活动|休息一天|不要?安排(?:景点|行程)?了?$`;
const FEWER = re`\b(?:too (?:busy|full|much|packed|tiring|rushed|hectic|many)|(?:fewer|less) ${SIGHTS}|less (?:busy|packed|rushed)|lighter|easier|slow (?:it )?down|do less)\b|少(?:安排|去|排)|景点太多|太[赶累满]`;
const FULLER = re`\b(?:(?:more|at least ${COUNT}) ${SIGHTS}|busier|fuller|faster|too (?:empty|slow|light|relaxed)|(?:see|do|fit in|pack in) more$|pack(?: \w+){0,2} (?:tightly|more))|多(?:安排|去|排|加)(?:几|一?[点些])|太[空松闲]|充实`;

const pace: Rule = (clause, setting) => {
  const { text } = clause;
  const most = match(clause, ...AT_MOST)?.count;
  if (most) return onDays(clause, setting, { type: "pace", mostSights: howMany(most) });
  const tooMany = match(clause, re`\b(?:too many|fewer) (?<kind>.+)`, re`(?<kind>.+)太多了?$`)?.kind;
  const tiresOf = tooMany && daysIn(clause, setting).length === 0 && firstKey(INTERESTS, tooMany.text);
  if (tiresOf) return [{ type: "wishes", wishes: { avoid: [tiresOf] } }];
  if (text.includes(NAMED) || /\b(?:walk\w*|money|expensive|evening|stairs)\b|走路/.test(text)) return undefined;
  const { day, part } = momentIn(clause, setting).when;
  if (FREE_DAY.test(text) && day) {
    if (part === "morning") return [{ type: "start", day, time: "12:00" }];
    if (part) return [{ type: "end", day, time: part === "afternoon" ? "13:00" : "18:00" }];
    return onDays(clause, setting, { type: "pace", mostSights: 0 });
  }
  const said =
    text.length < 45 && !/\b(?:gets?|be) /.test(text) && !/\d{2}|days\b|[^第一每]天/.test(text.replace(/第.天/, ""))
      ? takePaces(new Scan(text))[0]?.pace
      : undefined;
  const step = FEWER.test(text) ? -1 : FULLER.test(text) ? 1 : said && (said === "relaxed" ? -1 : 1);
  return step && !/\b(?:something|add|attractions? that)\b.*relax/.test(text)
    ? onDays(clause, setting, { type: "pace", step })
    : undefined;
};

const INDOORS = re`\b(?:indoors?|inside|(?:no|avoid|limit|less|nothing|keep)\b.*\boutdoors?)\b|室内|(?:不要|别|少|避免).{0,4}(?:户外|室外)`;
const HOURS_OF = {
  morning: ["06:00", "12:00"],
  lunch: ["11:00", "14:00"],
  afternoon: ["12:00", "18:00"],
  evening: ["17:00", "23:59"],
  dinner: ["17:00", "23:59"],
} as const;

const indoors: Rule = (clause, setting) => {
  if (!INDOORS.test(clause.text) || clause.text.includes(NAMED) || /\b(?:what|any|pool)\b|什么|哪些/.test(clause.text))
    return undefined;
  const [first, second] = takeTimes(new Scan(clause.text.replace(/\bnoon\b/g, "")));
  const { part } = momentIn(clause, setting).when;
  const [from, to] = first && second ? [first.time, second.time] : part ? HOURS_OF[part] : ["00:00", "23:59"];
  return onDays(clause, setting, { type: "indoors", from, to });
};

const delay: Rule = (clause) => {
  const minutes = minutesIn(clause);
  const isLate = /\b(?:flight|train|plane|we)\b.*\b(?:delayed|late|later than)\b|晚点|延误/.test(clause.text);
  return minutes && isLate && !/\bstart|出[门发]/.test(clause.text) ? [{ type: "delay", minutes }] : undefined;
};

const SPARE_TIME = re`\b(?:airport|station)\b.*\b(?:early|before|ahead)\b|\bbuffer\b.*\b(?:flight|train|departure)\b|提前.+到(?:机场|.{0,2}站)`;

const buffer: Rule = (clause) => {
  const minutes = SPARE_TIME.test(clause.text) && minutesIn(clause);
  return minutes ? [{ type: "buffer", minutes }] : undefined;
};

export const DAY_RULES: Rule[] = [buffer, delay, indoors, hours, pace];
