import type { ActionOf } from "../actions/action.ts";
import { without } from "../fields.ts";
import { itemsOf } from "../trip/plan.ts";
import { MOST_MINUTES_LATE, News } from "../trip/progress.ts";
import { fold } from "../world/fold.ts";
import { coverPlaces, mentionsIn } from "./mentions.ts";
import { read } from "./read.ts";
import { detailsOf } from "./reading.ts";
import { normalise } from "./rules/normalise.ts";
import { part, re, Scan } from "./rules/scan.ts";
import { inAfternoon, takeTimes } from "./rules/times.ts";
import type { Situation } from "./situation.ts";

// What people say while they travel. It changes a day at once, so it is read by rule, and only where nothing in the
// message points elsewhere. All else is left to the classifier.

const THIS = part`(?:this|that|it|the next|next)(?: (?:one|stop|place|sight|museum|temple|thing))?`;
const THIS_ZH = part`[这那]一?(?:个|站|里|儿|处)(?:景点|地方)?|下一?[个站]`;

const CUES: Record<News, RegExp> = {
  late: re`\b(?:(?:running|we'?re|we are|i'?m|i am|be|bit|mins?|minutes?|hours?|hrs?|h|so) (?:\S+ ){0,4}?(?:late|behind)\b(?! (?:risers?|sleepers?|lunch|dinner|night|start))|behind schedule|overslept|slept in|held up|stuck in traffic|lost (?:track of time|\S+ (?:hours?|min\w*)))|^late\b|
    [晚迟]了|迟到|起晚|睡过头|耽[误搁]|来不及了|堵车|堵在|要晚|晚到`,
  skip: re`\b(?:skip(?:ping)?|pass on|not doing|don'?t (?:want to (?:do|see)|feel like|fancy)|give up on|bail on|ditch) ${THIS}(?=$|[,.!?]| (?:please|and|then|now|for|today))|^skip$|\b${THIS}(?: is|'s) (?:closed|shut|sold out)|
    跳过(?:${THIS_ZH}|吧|$)|${THIS_ZH}(?:就|我们?|先)*(?:跳过|不去了|不想去|不看了|不逛了|算了|关门了|没开)`,
  done: re`\b(?:(?:did|done|seen|saw|visited|been to|finished|done with) (?:${THIS}|here|there|§)(?: already| earlier| early|(?=$|[,.!?]))|been there|finished early|(?:we'?re|we are|i'?m) (?:all )?(?:done|finished)(?=$|[,.!?]))|^(?:done|finished)$|
    [去看逛玩]过了|[看逛玩]完了|已经[去看逛玩]过`,
  tired: re`\b(?:tired|exhausted|knackered|shattered|worn out|wiped(?: out)?|pooped|out of (?:energy|steam)|need (?:a|to) (?:break|rest|sit down)|(?:feet|legs) (?:hurt|ache|are (?:killing|sore|dead)))\b(?! of)|
    累[了死坏啦瘫]|[好太很点]累|走不动|[脚腿](?:好|很)?[疼酸痛]|想(?:歇|休息)|没力气`,
  rain: re`\b(?:raining|pouring|drizzling|snowing|chucking it|bucketing|tipping (?:it )?down|downpour|started to (?:rain|pour|snow)|rain(?:'s| has)? (?:just )?started|(?:it'?s|so|very) rainy)\b|^rain$|
    下[起着]?[大小暴]?[雨雪]|雨[好很太]大|在下雨`,
  hungry: re`\b(?:hungry|starving|famished|peckish|(?:need|want) (?:food|to eat|something to eat|a snack)(?: now| right now|(?=$|[,.!?])))\b|
    饿[了死坏啦]|[好很太点]饿|肚子饿|想吃点?东西`,
};

const WHAT_NEXT = re`\b(?:what(?:'?s| is| comes)? (?:up )?next|what(?: do| should| shall)? (?:we |i )?(?:do )?(?:right )?now|now what|where(?: to| are we going| do we go| should we go)? (?:next|now)|next (?:stop|up)|what (?:do|should|are) (?:we|i) do(?:ing)? (?:next|today)|when (?:do|should|must) (?:we|i) (?:(?:need|have) to )?(?:leave|go|head (?:out|off)|set off)(?=$|[?.!])|what(?:'?s| is) (?:on|left|the plan)(?: for)? today|today'?s plan|what(?:'?s| is)? clos(?:es|ing) soon|where should (?:we|i) be)|
  接下来|下一[站个]|然后呢|现在(?:该|应该|要)?(?:去哪|干什么|干嘛|做什么)|(?:几点|什么时候)(?:该|要)?(?:出发|走)|今天(?:的|还有|有)?(?:什么|啥)?(?:安排|行程|去哪)`;

/** A denial, a guess, another time, someone else's day, or a journey's delay. */
const NOT_NOW = re`\b(?:not(?! doing)|no longer|never|isn'?t|aren'?t|wasn'?t|haven'?t|didn'?t|won'?t|stopped|if|in case|unless|might|may|would|usually|always|often|get|gets|was|were|yesterday|tomorrow|last (?:time|year|night)|forecast|back home|flight|plane|train|tonight|later)\b|
  不[累饿]|没有?(?:下|[去看逛玩]|迟|晚)|不下|不会|别跳|不要跳|雨停|如果|要是|万一|假如|可能|会不会|昨天|明天|后天|上次|预报|航班|飞机|火车|高铁|老家`;
const ASKS_WHETHER = re`^(?:is|are|will|does|do|did|have|has|was|how|why)\b|吗|是不是|有没有`;
/** Another request beside the news, which must not be lost. */
const ASKS_MORE = re`\b(?:add|swap|move|replace|book|cancel|change|instead|budget|cheaper|hotel)\b|加[上一个]|换|改到|挪|订|预算|酒店`;
const LONGEST_REPORT = 140;

/** What a message tells of today, or that it asks what is next. A command's text is surely about today. */
export function reportIn(text: string, situation: Situation, isCommand = false): ActionOf<"today"> | undefined {
  const { trip, dayUnderWay } = situation;
  if (text.length > LONGEST_REPORT || !(isCommand || dayUnderWay !== undefined)) return undefined;
  const { covered, meant } = coverPlaces(text, situation);
  const mentions = mentionsIn(covered, meant, situation);
  const words = fold(covered).replaceAll("’", "'").trim();
  const today = dayUnderWay === undefined ? undefined : trip?.plan.days[dayUnderWay];
  const isOtherDay = mentions.days.some((day) => day - 1 !== dayUnderWay);
  if (isOtherDay || mentions.cities.some(({ isOnTrip }) => !isOnTrip) || NOT_NOW.test(words) || ASKS_MORE.test(words))
    return undefined;

  const named = meant.filter(({ isLoose }) => !isLoose).flatMap(({ places }) => places.slice(0, 1));
  const news = ASKS_WHETHER.test(words) ? [] : News.options.filter((one) => CUES[one].test(words));
  if (news.length === 0) return WHAT_NEXT.test(words) && named.length === 0 ? { type: "today" } : undefined;
  const isOfStop = news.includes("skip") || news.includes("done");
  const stop = named.find(({ id }) => today && itemsOf([today], "visit", "meal").some(({ place }) => place?.id === id));
  if (named.length > Number(isOfStop && stop !== undefined)) return undefined;
  const { minutes } = mentions;
  const isLateBy = news.includes("late") && minutes && minutes <= MOST_MINUTES_LATE;
  return { type: "today", report: without({ news, minutes: isLateBy ? minutes : undefined, stop: stop?.id }) };
}

const IS_THERE = re`\b(?:i'?m|i am|we'?re|we are|just (?:got|arrived|landed)|currently|stuck|now)(?: (?:here|now|currently|already|right now))? (?:in|to) |(?:我们?|人)(?:现在|正|已经)?(?:在|到了?)|刚到|现在在`;
const FOR_TODAY = re`\b(?:today|this (?:morning|afternoon|evening)|tonight|right now|what now|now what|it'?s (?:\d|noon)|rest of the day|hours? (?:to kill|free|to spare))|今天|今晚|现在|半天`;
const ANOTHER_TIME = re`\b(?:tomorrow|next|weather|forecast|trains?|flights?|tickets?|hotels?|if)\b|明天|后天|下周|天气|票|酒店|如果`;
const WANTS_IDEAS = re`\b(?:plan|ideas?|to kill|to spare|what (?:to|can|should))\b|安排|规划|去哪|玩什么|干什么`;
const HOURS_SAID = re`(?:\bit'?s|\bit is|现在是?|已经) ?$`;

/** "I'm in Amsterdam, it's 3pm and pouring": the rest of today in a city that no trip under way covers. */
export function outingIn(text: string, situation: Situation, isCommand = false): ActionOf<"today"> | undefined {
  const words = fold(normalise(text)).replaceAll("’", "'");
  const isWet = CUES.rain.test(words) && !NOT_NOW.test(words);
  if (!isCommand && (!IS_THERE.test(words) || !(FOR_TODAY.test(words) || isWet) || ANOTHER_TIME.test(words)))
    return undefined;
  // With a trip open, where someone is may be just an aside.
  const isAsking = isCommand || isWet || WHAT_NEXT.test(words) || WANTS_IDEAS.test(words);
  if (situation.trip && (!isAsking || ASKS_MORE.test(words))) return undefined;
  const [city, other] = mentionsIn(normalise(text), [], situation).cities.map(({ name }) => name);
  const { trip, dayUnderWay = -1, today } = situation;
  if (!city || other || trip?.plan.days[dayUnderWay]?.city === city) return undefined;
  // Being somewhere is no request to the rules for a new trip, so they are told that it is one.
  const { days = 1, startDate = today, ...wishes } = detailsOf(read(`plan a trip to ${city}, ${text}`, situation));
  if (days > 1 || startDate !== today || wishes.month) return undefined;

  const scan = new Scan(text);
  const said = takeTimes(scan).find(({ start }) => HOURS_SAID.test(scan.text.slice(0, start).replaceAll("’", "'")));
  const startAt = said && inAfternoon(said, 6);
  const rule = without({ day: 1, startAt, indoors: isWet ? { from: "00:00", to: "23:59" } : undefined });
  const isNews = (clause: string) =>
    [...Object.values(CUES), FOR_TODAY, IS_THERE, WHAT_NEXT].some((cue) => cue.test(fold(clause)));
  const unread = wishes.unread?.filter((clause) => !isNews(clause));
  const outing = without({
    ...without(wishes, "endDate", "arriveBy", "freeWishes"),
    destinations: [city],
    pins: wishes.pins?.filter(({ type }) => type === "stop"),
    dayRules: startAt || isWet ? [...(wishes.dayRules ?? []), rule] : wishes.dayRules,
    pace: CUES.tired.test(words) ? ("relaxed" as const) : wishes.pace,
    unread: unread?.length ? unread : undefined,
  });
  return { type: "today", outing };
}
