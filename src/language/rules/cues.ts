import type { Intent } from "../reading.ts";
import { isRefused } from "./polarity.ts";
import { hitsIn, re, type Scan } from "./scan.ts";
import { FLIGHT, TRAIN } from "./transport.ts";

/** A message this long is a brief for a trip, whatever else it mentions. */
const BRIEF_LENGTH = 240;

const PLAN = re`\b(?:itinerar(?:y|ies)|plan(?:ning)?(?! to (?:book|buy|fly|take|get))|schedule(?<!(?:train|flight) schedule)|put together|organi[sz]e|map out|sort out)\b|行程|[攻功]略|规划|安排|路线|[日天]游|自由行|怎么玩|plan一下`;
const TRAVEL = re`\b(?:trips?|travel\w*|holidays?|vacation|vacay|getaway|city break|honeymoon|backpack\w*|visit\w*|going|goin|go to|heading|off to|tour|sightseeing|explore|staying|arriv\w+|landing|land|hotel)\b|
  旅[游行]|度假|出[游行发差]|[想要]去|去.{0,12}玩|玩|蜜月|穷游|自驾|特种兵`;
const SEEKING = re`\b(?:somewhere|anywhere|some ?place)\b(?! (?:to (?:eat|stay)|with a pool|central|near the|quiet))|\bwhere (?:to|should|can|could|shall|do|would)(?: i| we| you)? (?:go|travel|head)\b|
  \bwhere'?s (?:good|warm|nice|hot)|\b(?:destination|trip|holiday|travel|break|getaway) (?:ideas|suggestions)|\b(?:suggest|recommend) (?:a |some )?(?:destination|city|cities|trip)|\bsurprise me\b|
  去哪|周边[游玩]|哪里(?:好玩|适合|暖和|凉快)|找个.{0,10}(?:地方|城市)|推荐.{0,8}(?:目的地|城市)|[暖凉][和快爽].{0,2}的?(?:地方|城市)`;

const LOOK_UPS: Partial<Record<Intent, RegExp>> = {
  weather: re`\b(?:weather|forecast|temperatures?|temps?|rain(?:ing|y)?|snow(?:ing)?|how (?:hot|cold|warm|humid|wet)|umbrella|^(?:sunny|hot|cold|warm|windy) in|what'?s it like in(?=.* in )|(?:is it|will it be|gonna be|going to be) (?:\w+ )?(?:hot|cold|warm|sunny|windy|chilly))\b|
    天气|气温|温度|下雨|下雪|有雨|冷不冷|热不热|[冷热]吗|多[冷热]|多少度|几度|带伞|台风`,
  packing: re`\b(?:packing|suitcase|(?:to|i|we) (?:pack(?! in\b)|wear|bring)(?! (?:it|a lot|my|our|the))|pack for|need (?:a|an) (?:coat|jacket|adapter))\b|带(?:些|点)?(?:什么|啥|哪些)|穿(?:什么|啥)|行李|怎么穿|穿搭|准备(?:些|点)?(?:什么|啥)`,
  concert: re`\b(?:concerts?|gigs?|live music|(?:who'?s|who is|anyone|bands?) playing|(?:playing|performing) (?:in|at|anywhere)|any shows|what'?s on in|tour dates|on tour|touring)\b|演唱会|音乐会|音乐节|演出|巡演|livehouse`,
  event: re`\b(?:wedding|get(?:ting)? (?:married|hitched)|elope|venues?|off-?site|(?:birthday|retirement|engagement|company|anniversary) (?:party|bash|dinner|celebration)|team (?:retreat|building)|company retreat|(?:throw|host|organi[sz]e)(?:ing)? (?:a |my |our )?(?:\w+ )?party)\b|
    婚礼|婚宴|办.{0,4}(?:生日|派对|寿|酒)|生日(?:派对|会|宴|聚会)|团建|年会|场地`,
  food: re`\b(?:(?:where|what)(?: \w+){0,3} (?:eat|dine)|where (?:can|do|should) (?:i|we) (?:get|find|have)|restaurants?|dish(?:es)?|hungry|food in(?=.*(?:\?|where))|places? to eat|must[ -](?:try|eat)|food (?:recs?|recommendations?|spots?|tips)|
    (?:best|good) (?:\w+ )?(?:food|eats|pizza|ramen|sushi|tacos|tapas|coffee|brunch|dinner|lunch|pasta|burgers?|bbq|seafood|dim sum|cafes?|pho|curry|steak))\b|
    吃(?:点|些)?(?:什么|啥)|哪[里儿]?(?:能|可以|有)?吃|(?:什么|啥|哪些).{0,6}(?:好吃|美食|小吃|餐厅|特色菜)|必吃|(?:美食|餐厅|小吃|馆子|店)推荐|推荐.{0,8}(?:美食|餐厅|小吃|馆子|店)|哪家.{0,6}好吃`,
  attraction: re`\b(?:(?:things?|what|stuff|places?|anything)(?: \w+){0,3} (?:to|should i|should we|can i|can we) (?:see|do|visit)|top \d+ things|to check out|attractions|sights|landmarks|must[ -]sees|worth (?:seeing|visiting|a visit)|
    (?:best|top|good|any) (?:\d+ |\w+ )?(?:museums|beaches|hikes|parks|temples|viewpoints|galleries))\b|(?:什么|啥|哪些).{0,6}(?:好玩|景点|值得|可玩|好逛)|景点推荐|推荐.{0,8}景点|必(?:去|打卡)的?(?:景点|地方)|的景点\W*$|^(?:museums|beaches|hikes|parks|temples|galleries) (?:in|near) |哪[里儿]好玩`,
  stays: re`\b(?:where (?:to|should (?:i|we)) (?:stay|sleep)|(?:hotels|hostels) (?:in|near|for)|(?:best|which|good) (?:area|neighbou?rhood|hotel)s?|hotel (?:recs?|recommendations?|options|suggestions))\b|住哪|住在哪|(?:酒店|住宿|民宿)推荐|推荐.{0,6}(?:酒店|住宿|民宿)`,
  links: re`\b(?:links|websites?|videos?|vlogs?|blogs?|guides? to read)\b|链接|网站|视频`,
  notes: re`\b(?:(?:travell?ers?'?|local|insider|any) tips|travell?ers?'? notes|what do (?:people|travell?ers) say|scams?|etiquette|customs|tipping)\b|避坑|避雷|注意事项|注意(?:些)?什么|游记|小红书|风俗|习俗`,
  photos: re`\b(?:(?:show|send|any|see)(?: \w+){0,2} (?:photos|pictures|pics)|(?:photos|pictures|pics) of)\b|(?:看看?|发|有).{0,6}(?:照片|图片)`,
  book_ahead: re`\b(?:book|reserve|buy)(?: \w+){0,2} (?:ahead|in advance)\b|提前(?:预[约订定]|订|买)|(?:需要|要不要)预约`,
};
const ORDER = re`\b(?:book|reserve|buy|purchase)\b(?! (?:a |the |an |us |me )?(?:hotel|room|table|ahead|in advance|club))(?<!\b(?:a|the|good|this) book)|\bget (?:me|us) (?:\w+ ){0,3}(?:tickets?|seats?)|
  (?<![已经])(?:预?[订定]|购买|买|抢)(?![了好的])(?=.{0,30}(?:票|座|卧|舱|航班|高铁|火车|第.{1,2}[个班趟]|[这那][个班趟]))`;
const TICKETS = re`\b(?:tickets?|seats?|one[ -]way)\b|票`;
const ASKS_FOR_OPTIONS = re`\b(?:any|find|search|show|check|look(?:ing)? (?:up|for)|is there|are there|what|which|when|how much|cheapest|options|times|prices?)\b|票|查|有没有|有.{0,6}吗|还有|多少钱|几点|哪[些趟班]|看下|看看`;
const OFF_TOPIC = re`\b(?:python|javascript|code|script|sql|bug|homework|essay|poem|joke|recipe|workout|diet plan|meal plan|business plan|lesson|stocks?|bitcoin|crypto|invest\w*|tax(?:es)?|resume|cover letter|
  translate|who won|what time is it|how do you say|score|capital of|population of|president|election|mortgage|salary|jobs?|a model|my dog to|lyrics|movie)\b|股票|基金|代码|编程|作业|论文|总结|周报|简历|翻译|笑话|写[一首篇个份]|减肥|健身计划|学习计划|房价|工资|招聘|比分|怎么做|做法|首都是|人口`;

const SMALL_TALK: Partial<Record<Intent, RegExp>> = {
  thanks: re`\b(?:thanks?|thank you|thx|ty|cheers)\b|谢谢|多谢|感谢|辛苦了`,
  help: re`^\W*help\W*$|\bwhat can you do\b|\bhow (?:do(?:es)? (?:this|you|it) work|do i use)|\bwho are you\b|^帮助$|你[能会](?:做|干)(?:什么|啥)|怎么用|你是谁`,
  greeting: re`^\W*(?:hi+|hello|hey+|yo|hiya|how are you|good (?:morning|afternoon|evening))\b|^(?:你好|您好|哈喽|嗨|在吗|早上好|晚上好)`,
};

/** Words that speak of a whole trip, where TRAVEL has any that speak of going somewhere. */
const TRIP = re`\b(?:(?<!round[ -]?)trips?|holidays?|vacation|getaway|city break|honeymoon|travel(?:l?ing)?)\b|旅[游行]|度假|蜜月|玩`;
const DIRECTIONS = re`\b(?:how (?:do|can|should|to)(?: i| we| you)?|way to) (?:get|travel|go)\b|怎么[去走到]|如何[去到]`;
/** The words of a look-up that ask for nothing. */
const IN_PASSING: Partial<Record<Intent, RegExp>> = {
  event: re`(?:for|to|attend\w*) (?:a|my \w+'s|a \w+'s|the) wedding(?! (?:venue|with|for|of \d))|参加.{0,6}婚礼`,
  weather: re`\b(?:if it|in case|when it|rainy[ -]day|(?:want|with|for|has|and) (?:warm|good|nice|hot) weather)|如果|要是|万一|天气(?:好|暖)的|天气影响`,
};

const found = (table: Partial<Record<Intent, RegExp>>, text: string) =>
  (Object.keys(table) as Intent[]).filter((intent) => table[intent]?.test(text));

const HELD = re`\b(?:booked|bought|sorted)\b|已经?[订买]|[订买]好`;
/** 深圳飞北京 names a flight with one character. */
const MODES = {
  train: TRAIN,
  flight: re`${FLIGHT.source}(?! (?:in|into|out|home)\b(?<!flights? \w+))|(?<![起咖])飞(?!快)`,
};

/** What the words suggest, before it is known what else the message holds. */
export function cuesIn(scan: Scan) {
  const { text } = scan;
  const isBrief = text.length > (scan.chinese ? BRIEF_LENGTH / 2 : BRIEF_LENGTH);
  const plan = PLAN.test(text) || (isBrief && TRAVEL.test(text));
  const journeys = (["train", "flight"] as const).flatMap((mode) =>
    hitsIn(text, MODES[mode]).flatMap((hit) =>
      isRefused(scan, hit) || HELD.test(scan.around(hit)) ? [] : [{ ...hit, mode }],
    ),
  );
  const lookUps =
    isBrief && plan && !/wedding|婚礼/.test(text)
      ? []
      : found(LOOK_UPS, text).filter((intent) => !IN_PASSING[intent]?.test(text));
  return {
    /** Says outright that it wants a plan. */
    plan,
    trip: TRIP.test(text) && !TICKETS.test(text),
    travel: TRAVEL.test(text),
    seeking: SEEKING.test(text),
    directions: DIRECTIONS.test(text),
    ticketTo: /\btickets? to (?!see)/.test(text),
    offTopic: OFF_TOPIC.test(text),
    lookUps,
    /** Trains and flights that it names without refusing them. */
    modes: [...new Set(journeys.map(({ mode }) => mode))],
    asksForOptions: !isBrief && journeys.some((hit) => ASKS_FOR_OPTIONS.test(scan.around(hit))),
    order: !isBrief && ORDER.test(text) && !lookUps.includes("book_ahead"),
    ordersThat: /\b(?:book|reserve|buy) (?:it|that|this|them)\b|[订买][这那][个班趟]/.test(text),
    tickets: TICKETS.test(text),
    smallTalk: found(SMALL_TALK, text)[0],
  };
}

export type Cues = ReturnType<typeof cuesIn>;
