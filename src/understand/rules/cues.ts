import type { Intent } from "../reading.ts";
import { type ByIntent, IN_PASSING, LOOK_UPS, TOPICS } from "./look-ups.ts";
import { isRefused } from "./polarity.ts";
import { hitsIn, re, type Scan } from "./scan.ts";
import { FLIGHT, TRAIN } from "./transport.ts";

/** A message this long is a brief for a trip, whatever else it mentions. */
const BRIEF_LENGTH = 240;

const PLAN = re`\b(?:itinerar(?:y|ies)|plan(?:ning)?(?! to (?:book|buy|fly|take|get))|schedule(?<!(?:train|flight) schedule)|put together|organi[sz]e|map out|sort out|day[ -]by[ -]day|(?:do|see) each day|fill (?:the|our|my) days)\b|
  行程|[攻功]略|规划|安排|路线|[日天]游|自由行|怎么玩|plan一下`;
const TRAVEL = re`\b(?:trips?|travel\w*|holidays?|vacation|vacay|getaway|city break|honeymoon|backpack\w*|visit\w*|going|goin|go to|heading|off to|tour|sightseeing|explore|staying|arriv\w+|landing|land|hotel)\b|
  旅[游行]|度假|出[游行发差]|[想要]去|去.{0,12}玩|玩|蜜月|穷游|自驾|特种兵`;
const SEEKING = re`\b(?:somewhere|anywhere|some ?place)\b(?! (?:to (?:eat|stay)|with a pool|central|near the|quiet))|\bwhere (?:to|should|can|could|shall|do|would)(?: [\w']+){0,3} (?:go|travel|head)\b(?! for (?:dinner|lunch|breakfast|brunch|food|a (?:bite|drink|meal)))|
  \bwhere'?s (?:good|warm|nice|hot)|\b(?:destination|trip|holiday|travel|break|getaway) (?:ideas|suggestions)|\b(?:suggest|recommend) (?:a |some )?(?:destination|city|cities|trip)|\bsurprise (?:me|us)\b|
  \b(?:no (?:idea|clue)|not sure|don'?t (?:know|care|mind)|dunno|idk|undecided on) where\b(?! to (?:eat|stay|start))|\b(?:pick|choose|find)(?: me| us)? (?:a|the) (?:city|place|destination)\b(?! to (?:eat|stay))|\bwherever\b|\b(?:something|a city|a place) (?:like|similar to) (?!a |the |this|that|\d)|
  (?:地方|目的地|地点|城市)(?:你[来定选挑]|随[便意]|不限|还?没[定想]|[待未]定)|
  推荐一?个.{0,6}(?:地方|去处)|(?<!还能|还可以)去哪(?![家吃买]|些(?:地方|景点)|[里儿]吃)|周边[游玩]|哪里(?:好玩|适合|暖和|凉快)|找个.{0,10}(?:地方|城市)|推荐.{0,8}(?:目的地|城市)|[暖凉][和快爽].{0,2}的?(?:地方|城市)`;

const ORDER = re`\b(?:book|reserve|buy|purchase)\b(?! (?:a |the |an |us |me )?(?:hotel|room|table|ahead|in advance|club))(?<!\b(?:a|the|good|this) book)|
  \b(?:get|grab|snag|secure|order|hold)(?: me| us|(?<=grab|snag|secure|order)) (?:\w+ ){0,3}(?:tickets?|seats?)|\b(?:put|get) (?:me|us) on (?:a|the)\b|\block in\b|\b(?:i|we)'?ll take the\b|\bmake a (?:booking|reservation)|
  [搞来弄要].张|下单|出票|
  (?<![已经])(?:预?[订定]|购买|买|抢)(?![了好的])(?=.{0,30}(?:票|座|卧|舱|航班|高铁|火车|动车|列车|飞机|第.{1,2}[个班趟]|[这那][个班趟]))`;
const TICKETS = re`\b(?:tickets?|seats?|one[ -]way)\b|票`;
const ASKS_FOR_OPTIONS = re`\b(?:any|find|search|show|check|look(?:ing)? (?:up|for)|is there|are there|what|which|when|how much|cheapest|options|times|prices?)\b|票|查|有没有|有.{0,6}吗|还有|多少钱|几点|哪[些趟班]|看下|看看`;
const OFF_TOPIC = re`\b(?:under the weather|rain ?check|train of thought|flight of stairs|guilt trip|power trip|stockholm syndrome|paris (?:agreement|accord)|geneva convention|ibuprofen|paracetamol|python|javascript|code|script|sql|bug|homework|essay|poem|joke|recipe|workout|diet plan|meal plan|business plan|lesson|(?:study|training|revision|phone|data|marketing|fitness|reading|savings?|project|floor|pension|payment) (?:plan|schedule)|how (?:to|do i) (?:cook|bake|fix|install|write|draw|lose|clean|spell)|alarm|timer|haiku|limerick|stocks?|bitcoin|crypto|invest\w*|tax(?:es)?|resume|cover letter|
  translate|who won|what time is it|how do you say|score|capital of|population of|president|election|mortgage|salary|jobs?|a model|my dog to|lyrics|movie)\b|股[票市价]|油价|彩票|户口|录取|快递|运费|几?部电影|电视剧|分数线|社保|基金|代码|编程|作业|论文|总结|周报|简历|翻译|笑话|写[一首篇个份]|减肥|健身计划|学习计划|房价|工资|招聘|比分|怎么[做熬煮烧炒写修]|做法|首都是|人口`;

const SMALL_TALK: ByIntent = {
  thanks: re`\b(?:thanks?|thank you|thx|ty|cheers)\b|谢谢|多谢|感谢|辛苦了`,
  help: re`^\W*help\W*$|\bwhat can you do\b|\bhow (?:do(?:es)? (?:this|you|it) work|do i use)|\bwho are you\b|^帮助$|你[能会](?:做|干)(?:什么|啥)|怎么用|你是谁`,
  greeting: re`^\W*(?:hi+|hello|hey+|yo|hiya|how are you|good (?:morning|afternoon|evening))\b|^(?:你好|您好|哈喽|嗨|在吗|早上好|晚上好)`,
};

/** Words that speak of a whole trip, where TRAVEL has any that speak of going somewhere. */
const TRIP = re`\b(?:(?<!round[ -]?)trips?|holidays?|vacation|getaway|city break|honeymoon|travel(?:l?ing)?)\b|旅[游行]|度假|蜜月|玩`;
const DIRECTIONS = re`\b(?:how (?:do|can|should|to)(?: i| we| you)?|way to) (?:get|travel|go)\b|\b(?:cheapest|fastest|quickest|best) way from\b|怎么[去走到]|如何[去到]`;
/** A clause that wants to be told something. */
const ASKING = re`^\W*(?:(?:and|also|so|ok|hey|hi) )?(?:what(?! about| if)|whats|where|which|when|how(?! about)|is|are|does|do (?:i|we)|should (?:i|we)|will|any|best|top|good|highlights|recommend|suggest|show me|tell me|list)\b|
  \b(?:recs|recommendations|ideas|suggestions|craving|looking for)\b|[吗哪啥]|什么|怎么样|如何|推荐|有没有|会不会|(?<again>.)不\k<again>|[不没么]$`;

/** A search more than a sentence: "brunch in Leeds". */
const HEADLINE = re`^(?!.*\b(?:i|we|me|us|my|our|more|less|no|not|add|with|and)\b)(?:[\w-]+ ){1,3}(?:in|near|around) `;

const found = (table: ByIntent, text: string) =>
  (Object.keys(table) as Intent[]).filter((intent) => table[intent]?.test(text));

/** The first subject of each question that names no look-up outright. */
function topicsIn({ text, clauses }: Scan): Intent[] {
  const topics = clauses.flatMap(({ start, end }) => {
    const clause = text.slice(start, end);
    const asks =
      ASKING.test(clause) ||
      (clauses.length === 1 && HEADLINE.test(clause)) ||
      (text[end] === "?" && !/^\W*(?:can|could|what about|how about|and)\b/.test(clause));
    return asks && found(LOOK_UPS, clause).length === 0 ? found(TOPICS, clause).slice(0, 1) : [];
  });
  return [...new Set(topics)];
}

/** A fare that is part of a budget, or the way home at the end of one, asks for no timetable. */
const IN_PASSING_FARE = new RegExp(
  re`\b(?:incl\w*|excl\w*|plus|without|not counting|apart from|on top of|besides)\.? (?:the |our )?(?:\w+ (?:and|or) )?(?:flights?|trains?|airfares?)\b|
  \bflights? (?:were|cost us|(?:are|cost) (?=[a-z]{0,3}\W{0,2}\d)|(?:not )?included|excluded|aside)|\bfly(?:ing)? (?:back|home)\b|
  (?:含|包括|不算|除去|除了)(?:往返|来回)?(?:[机车]票|高铁)|[机车]票(?:已经)?(?:花了|买了|另算|除外|不算|(?=\d{3}.{0,8}预算))|飞回(?=来|去|家|国)`,
  "g",
);
const AS_MEANS = re`(?:\b(?:by|taking the|getting the)|[坐乘搭])$`;
const HELD = re`\b(?:booked|bought|sorted|already paid|paid for)\b|已经?[订买]|[订买]好`;
/** 深圳飞北京 names a flight with one character. */
/** A child who loves trains is not asking for one. */
const LOVED = re`(?:\b(?:loves?|into|obsessed with|mad about)|喜欢|迷)$`;
const MODES = {
  train: TRAIN,
  flight: re`${FLIGHT.source}(?! (?:in|into|out|home)\b(?<!flights? \w+))|(?<![起咖])飞(?!快)`,
};

/** What the words suggest, before it is known what else the message holds. */
export function cuesIn(scan: Scan) {
  const { text } = scan;
  const isBrief = text.length > (scan.chinese ? BRIEF_LENGTH / 2 : BRIEF_LENGTH);
  const plan = PLAN.test(text) || (isBrief && TRAVEL.test(text));
  const asked = text.replace(IN_PASSING_FARE, (fare) => " ".repeat(fare.length));
  const journeys = (["train", "flight"] as const).flatMap((mode) =>
    hitsIn(asked, MODES[mode]).flatMap((hit) =>
      isRefused(scan, hit) || HELD.test(scan.around(hit)) || LOVED.test(scan.lead(hit)) ? [] : [{ ...hit, mode }],
    ),
  );
  const lookUps =
    isBrief && plan && !/wedding|婚礼/.test(text)
      ? []
      : found(LOOK_UPS, text).filter((intent) => !IN_PASSING[intent]?.test(text));
  return {
    /** Says outright that it wants a plan. */
    plan,
    trip: TRIP.test(text) && !TICKETS.test(asked),
    travel: TRAVEL.test(text),
    seeking: SEEKING.test(text),
    directions: DIRECTIONS.test(text),
    ticketTo: /\btickets? to (?!see)/.test(text),
    ticketsFor: /\b[Tt]ickets? (?:for|to see) \p{Lu}/u.test(scan.shown),
    offTopic: OFF_TOPIC.test(text),
    lookUps,
    topics: isBrief || plan ? [] : topicsIn(scan),
    /** Trains and flights that it names without refusing them. */
    modes: [...new Set(journeys.map(({ mode }) => mode))],
    /** "By train" and 坐高铁 say how someone travels, where "trains" asks for some. */
    asMeans: journeys.some((hit) => hit.text === "flying" || AS_MEANS.test(scan.lead(hit))),
    asksForOptions: !isBrief && journeys.some((hit) => ASKS_FOR_OPTIONS.test(scan.around(hit))),
    order: !isBrief && ORDER.test(text) && !lookUps.includes("book_ahead"),
    ordersThat: /\b(?:book|reserve|buy) (?:it|that|this|them)\b|[订买][这那][个班趟]/.test(text),
    tickets: TICKETS.test(asked),
    smallTalk: found(SMALL_TALK, text)[0],
  };
}

export type Cues = ReturnType<typeof cuesIn>;
