import { isOneOfSeveral } from "../group/own-journey.ts";
import { part, re } from "../rules/scan.ts";
import { freeDays } from "./days.ts";
import { ofTrip, wishing } from "./utterance.ts";

const OCCASION = part`wedding|funeral|christening|baptism|graduation|reunion|conference|congress|convention|summit|offsite|retreat|trade (?:fair|show)|
  seminar|training|exams?|tournament|(?:stag|hen) (?:do|party)|(?:family|work) (?:thing|event|do|day|gathering)|meetings`;
const KIN = part`family|relatives|friends?|parents|in-laws|grand\w+|cousins?|aunt|uncle|brother|sister|mum|mom|mother|dad|father|son|daughter`;
const WHOSE = part`(?:(?:an?|the|my|our|some) )?(?:[\w']+ ){0,2}`;
const ENGAGEMENT = part`(?:(?:at|in|attending|going to|off to|invited to|got|have|is|there's) )?${WHOSE}(?:${OCCASION})|
  (?:visit(?:ing)?|see(?:ing)?|with|spend(?:ing)?(?: the day)? with) ${WHOSE}(?:${KIN})|work(?:ing)?|(?<=\b(?:i|we)(?:'m|'re| am| are|'ll be) )(?:busy|tied up)|(?:at|in) the office|
  婚礼|婚宴|喜酒|葬礼|毕业典礼|考试|开会|会议|培训|展会|上班|加班|工作|办公|探亲|走亲戚|有事|没空|(?:看望?|探望|见|陪)(?:亲戚|家人|朋友|父母|爸妈|客户)`;
/** All that may stand beside the engagement and its days. Any other word may be asking for something else. */
const BESIDE = part`\b(?:(?:i|we)(?:'m|'re|'ve|'ll| am| are| will)?|be|have to|need to|got to|must|have|is|on|and|to|through|from|for|the|all|whole|entire|day|of|spending|
  oh|btw|by the way|actually|also|so|please|keep (?:it|that day|that) (?:free|clear)|morning|afternoon|evening)\b|<day>|[ ,.!。-]|
  我们?|一?[全整]天|[上下]午|晚上|那天|对了|参加|朋友|同学|同事|亲戚|[表堂]?[哥姐弟妹]|[要得去有个场在都的和到至喝是了]`;
const ENGAGED = re`${ENGAGEMENT}`;
const ONLY_BESIDE = re`^(?:${BESIDE})*$`;
const RUN_OF_DAYS = re`<day> *(?:-|to|through|[到至]) *<day>`;
const OF_ONE_PERSON = re`\bi\b|我(?!们)`;

/** "We're at a wedding on Saturday" keeps that day free. With its hours, it is a matter of busy hours instead. */
export const engagement = ofTrip((utterance) => {
  const { masked, covered, days, situation, guess } = utterance;
  const rest = masked.replace(/ +/g, " ").replace(ENGAGED, "");
  const [first, last] = days;
  if (!first || /^is\b/.test(covered) || !masked.includes("<day>") || !ENGAGED.test(masked) || !ONLY_BESIDE.test(rest))
    return undefined;
  // The others may still want their day.
  if (isOneOfSeveral(situation) && OF_ONE_PERSON.test(covered)) guess(undefined);
  const isRun = last && days.length === 2 && RUN_OF_DAYS.test(masked);
  return freeDays({
    ...utterance,
    days: isRun ? Array.from({ length: last - first + 1 }, (_, at) => first + at) : days,
  });
});

const WITH_OTHERS = re`\b(?:eating|(?:having|have|got) (?:lunch|dinner)(?: on)?(?: +<day>)?|(?:lunch|dinner)(?: on)? +<day> +is) +(?:with|at) ${WHOSE}(?:${KIN}|colleagues?|clients?)|
  (?:约了|[和跟])(?:朋友|同学|同事|亲戚|客户)(?:一起)?吃|(?:朋友|同学|同事|亲戚|客户)请(?:我们?)?[吃客]`;
const ASKS_FOR_A_TABLE = re`\?|\b(?:book|find|recommend|suggest|somewhere|restaurant|table|where|not|no longer)\b|[找订哪不]|推荐|餐厅`;
const MEAL_HOURS = { lunch: { from: "11:30", to: "14:30" }, dinner: { from: "18:00", to: "22:30" } };

/** "We're eating with friends on Tuesday evening" needs no other restaurant in place of the plan's. */
export const mealElsewhere = ofTrip(({ masked, covered, days, part, guess }, trip) => {
  if (!WITH_OTHERS.test(masked) || ASKS_FOR_A_TABLE.test(covered) || /<(?!day)/.test(masked)) return undefined;
  const dates = days.flatMap((day) => trip.plan.days[day - 1]?.date ?? []);
  const hours = MEAL_HOURS[part === "lunch" ? "lunch" : "dinner"];
  // Its hours were not said, so they are shown on a button.
  return dates[0] ? guess(wishing({ busy: [{ ...hours, dates }] })) : undefined;
});
