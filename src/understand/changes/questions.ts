import { stated } from "../rules/facts.ts";
import { part, re } from "../rules/scan.ts";
import type { Question } from "./edit.ts";
import { cityIn, momentIn, nameIn, stopIn } from "./mentions.ts";
import { blank, match, NAMED, type Phrase, type Setting } from "./phrase.ts";
import { NOTHING } from "./rule.ts";

const WE = part`(?:do|will|are|am|shall|can|should) (?:we|i)`;
const NOW = re`\b(?:right now|now|still|at the moment|currently)\b|现在|这会儿?|还(?=开)`;

/** In the order tried. `stop` is what is asked about. */
const FORMS: [Question["about"], ...RegExp[]][] = [
  [
    "whyNot",
    re`^(?:why|how come) (?:not|no|isn'?t|aren'?t|is there no|(?:did|do)(?:n'?t)? (?:you|we)(?: not)?(?: (?:skip|drop|leave out|include|add|go to|visit|see))?|(?:are|is)) (?<stop>.+?)(?: (?:not )?(?:included|missing|left out|in (?:the|my|our) \w+|in there))?$`,
    re`^(?:为什么|为啥|怎么)(?:没有?|不)(?:安排|去|排|加)?(?<stop>.+?)呢?$`,
    re`^(?<stop>.+?)(?:为什么|为啥|怎么)(?:没有?|不)(?:安排|去|排|在行程里)?了?呢?$`,
  ],
  [
    "hours",
    re`^(?:when|what time|how late|until when) (?:does|do|is|will) (?<stop>.+?) (?:open|close|shut)\w*(?<when>.*)$`,
    re`^(?:is|are|will) (?<stop>.+?) (?:be )?(?:open|closed|shut)\b(?<when>.*)$`,
    re`\b(?:opening|closing|business) (?:hours|times?)(?: (?:of|for|at) (?<stop>.+))?$(?<=^(?:what.{0,12})?(?:opening|closing|business).*)`,
    re`^(?:what are )?(?<stop>.+?)(?:'s)? (?:opening hours|opening times|closing time|hours)$(?<![\d] hours|(?:two|three|four|few) hours)`,
    re`^(?<stop>.*?)(?:(?:几点|什么时候)(?:开门|关门|开放|闭馆|开馆|关|开|打烊)|开到几点|的?(?:开放|营业|关门|开门)时间|(?:开门?|开着|开放|营业|关门了?)吗|开不开)`,
  ],
  [
    "way",
    re`^how (?:${WE}|to) (?:get|go|travel) from (?<from>.+?) to (?<stop>.+)$`,
    re`^how (?:${WE}|to) (?:get|go|travel|getting)(?: from (?<from>.+?))?(?: to| back to)? (?<stop>.+?)(?: from (?<start>.+))?$`,
    re`^how (?:far|long)(?: is it| does it take| will it take| is the (?:walk|ride|journey))?(?: to (?:get|walk))?(?: from (?<from>.+?))?(?: to|(?= there)) (?<stop>.+)$`,
    re`^how far(?: away)? is (?<stop>.+?)(?: from (?<from>.+))?$`,
    re`^(?:从?(?<from>.+?)[到去])??(?:怎么|如何)[去到](?<stop>.+)$`,
    re`^(?:从?(?<from>.+?)(?=[到去].))?[到去]?(?<stop>.*?)(?:怎么[去走]|怎么过去|有?多远|远吗|远不远)$`,
    re`^从?(?<from>.*?)[到去](?<stop>.+?)(?:要|需要)多(?:久|长时间)$`,
  ],
  [
    "length",
    re`^how (?:long|much time) (?:${WE} ?(?:have|spend|stay|get|need|staying|be)?|is|does|for|at) ?(?<stop>.*?)(?: take| last)?$`,
    re`^在?(?<stop>.*?)(?:要|能|可以)?(?:[玩待逛呆]|停留|安排了?)多(?:久|长时间)$`,
  ],
  [
    "cost",
    re`^(?:how much|what) (?:does|do|will|would) (?<stop>.+?) cost\b(?<when>.*)$`,
    re`^how much(?: (?:is|are|for|will|${WE} (?:spend|pay)\w*))?(?: (?:the )?(?:tickets?|entry|admission)(?= (?:to|for)))?(?<stop> .+?)?(?: be)?$`,
    re`^(?:what(?:'s| is) )?(?:the )?(?:total cost|total|cost|price|budget)(?: (?:of|for) (?<stop>.+))?$`,
    re`^is (?<stop>(?!day).+) free$`,
    re`^(?:is|will) (?:(?:it|this)|(?<stop>.+?)) (?:be )?(?:very )?(?:expensive|pricey)$|^(?:is|will) .*\d.* enough$|\d.*(?:够吗|够不够)$`,
    re`^(?<stop>.*?)(?:贵吗|贵不贵)$`,
    re`^(?<stop>.*?)的?(?:门票|费用|花费)?(?:大概|一共|总共)?(?:要|得)?(?:花多少钱?|多少钱|免费吗|要门票吗|(?<=门票|费用|花费)是?多少)$`,
  ],
  [
    "booking",
    re`^(?:do|should|must) (?:we|i) (?:need to |have to )?(?:book|reserve|need (?:a reservation|tickets) for)(?<stop>.*?)(?: ahead| in advance)?$`,
    re`^does (?<stop>.+) need (?:booking|a reservation|to be booked)`,
    re`^(?:what|which|anything)\b.*\b(?:needs? (?:booking|reserving|a reservation|to be booked)|(?:to|should (?:we|i)) (?:book|reserve))$`,
    re`^(?<stop>.*?)(?:需要|要不要|要|用)(?:提前)?(?:预约|预订)吗?$`,
  ],
  [
    "sleep",
    re`^where (?:do|will|are|am) (?:we|i) (?:be )?(?:sleep|stay)(?:ing)?(?<when>.*)$`,
    re`^(?:which|what)(?:'s| is)?(?: our| my| the)? hotel(?: (?:is it|are we (?:in|at|staying \w+)))?(?<when> (?:on|for) .+)?$|^where(?:'s| is) (?:our|my|the) hotel$`,
    re`^(?<when>.{0,6}?)(?:我们|咱们)?(?:晚上)?住在?(?:哪[里儿]?|哪[个家]酒店|什么酒店)$`,
  ],
  [
    "eat",
    re`^(?:where|what|when) (?:do|will|are|am) (?:we|i) (?:be )?(?:eat|hav(?=\w+ (?:for )?(?:lunch|dinner)))(?:e|ing)?(?<when>.*)$`,
    re`^(?:where|what|when|what time)(?:'s| is)(?: for)? (?<when>(?:lunch|dinner)\b.*)$`,
    re`^(?<when>(?:第.{1,3}天|最后一天|[今明][天晚]|我们|[午晚][饭餐]).{0,5}?)(?:[在去]哪[里儿]?吃饭?|吃什么|吃啥|几点吃饭?)$`,
  ],
  [
    "day",
    re`^what(?:'s| is| are we| do we| am i| have we got)? ?(?:on|doing|do|see|seeing|planned|happening|the plan|the schedule)(?<when> .+)$`,
    re`^(?:show(?: me)?|(?:what time|when) do we (?:start|leave|finish|get back)) (?<when>.+)$`,
    re`^(?:what(?:'?s| does)|how does) (?<when>.+) look(?: like)?$`,
    re`^(?<when>.{2,8}?)几点(?:出发|出门|开始|结束|回)`,
    re`^(?:看看)?(?<when>.{2,10}?)(?:我们)?(?:有什么安排|什么安排|怎么安排的?|的安排|的行程|去哪[里儿些]?玩?|[干做玩](?:什么|啥|嘛)|是什么行程)`,
  ],
  [
    "when",
    re`^(?:when|what time|(?:on )?(?:which|what) day) (?:(?:do|will|are|am) (?:we|i) (?:go(?:ing)? to|visit(?:ing)?|see(?:ing)?|at|get to|go(?:ing)?)|is(?! sun(?:set|rise))) (?<stop>.+)$`,
    re`^(?:are we (?:going to|seeing|visiting)|is) (?<stop>.+?)(?: (?:in the (?:plan|itinerary)|included))$`,
    re`^(?<stop>.+?)(?:能去|可以去|去得了|安排了)吗$`,
    re`^(?:我们)?(?:哪一?天|什么时候|几点|第几天)[去到](?<stop>.+)$`,
    re`^(?<stop>.+?)(?:是|在|安排在)?(?:哪一?天|第几天|什么时候|几点)去?$`,
  ],
  [
    "place",
    re`^(?:what(?:'s| is)|tell me (?:more )?about|why) (?<stop>(?:the )?${NAMED}+)$`,
    re`^is (?<stop>.+) (?:worth (?:it|a visit|seeing|visiting)|any good)$`,
    re`^(?:介绍一?下?)?(?<stop>${NAMED}+)(?:是什么(?:地方)?|有什么好[看玩]的?|怎么样|值得去吗|好玩吗)$`,
  ],
];
const THE_WHOLE = re`^(?:(?:the )?(?:whole |entire )?(?:trip|thing|holiday|plan)|(?:it |this )?(?:all|in total|altogether|overall)|everything|total|(?:it )?(?:per person|each)|[这整]?[个趟次]?(?:行程|旅行)|全程|总|(?:我们)?(?:人均|每个?人)|一共|总共)$`;

export function questionIn(clause: Phrase, setting: Setting): Question | undefined {
  const words = blank(clause, NOW);
  const closed = { text: words.text.replace(/ +/g, " "), shown: words.shown.replace(/ +/g, " ") };
  for (const [about, ...patterns] of FORMS) {
    const found = match(closed, ...patterns);
    if (!found) continue;
    const { when, rest } = momentIn(found.when ?? NOTHING, setting);
    // "Where do we eat in Lyon?" is not about this plan.
    const where = nameIn(blank(rest, /\b(?:for|night|nights|each|every)\b|我们|每天/));
    if (about !== "hours" && where && !setting.cities.includes(cityIn(where, setting) ?? "")) continue;
    if (about === "day" && (when.day === undefined || /weather|天气/.test(clause.text))) continue;
    const origin = found.from ?? found.start;
    const from = origin && stopIn(origin, setting);
    const stop = found.stop && stopIn(found.stop, setting);
    const isOfAll = !found.stop?.text || THE_WHOLE.test(found.stop.text) || THE_WHOLE.test(stop?.name ?? "");
    const needsStop = ["hours", "way", "length", "when", "whyNot"].includes(about) || /门票/.test(clause.text);
    const now = (about === "hours" && NOW.test(clause.text)) || undefined;
    return { about, ...stated({ when, now, from }), ...(isOfAll ? needsStop && { stop: {} } : { stop }) };
  }
  return undefined;
}
