import { fold, hasHan } from "../../world/fold.ts";
import { KINDS } from "../../world/kinds.ts";
import { isEveryday } from "./everyday.ts";
import { LANDMARK } from "./place-mentions.ts";
import { HAN, hitsIn, READ, re, type Scan, type Span } from "./scan.ts";
import { INTERESTS } from "./tastes.ts";

const LONGEST_NAME = 70;

const EN_END = re` (?:on|at|in|for|with|from|if|because|as|while|when|before|after|during|please|too|etc|is|are|was|so|then|by|which|that|to|this|next|also|
  one day|first|again|though|lol|obviously|definitely|there|we|i|near|under|booked|tickets?|hotel(?= (?:is|with)))\b|[:(]| - |[\ud83c-\ud83e]`;
const EN_NEXT = re` (?:and|or|&|\+|plus) (?:also )?|, `;
/** Words that begin a new thought rather than the next item. */
const SPEAKS_ON = re`^(?:want|wanna|love|like|hate|need|eat|stay|skip|avoid|drop|no|not|never|without|except|don'?t|already|see|visit|go|do|did|have|get|take|keep|try|
  relax|shop|squeeze|fit|catch|learn|buy|drink|rent|hire|then|thanks?|please|just|i|we|it|they|(?:\w+ ){1,2}(?:wants?|loves?|likes?))\b|^[不别没想要再]`;
/** The "visit" of "our second visit so no Colosseum" has no object. */
const NEW_CLAUSE = /^(?:so|but|because|since|though|although) /;
const ZH_END = re`这样|这类|这种|这些|之类|等等?|(?:外面)?看一?[看下]|逛一?[逛下]|转转|走走|玩|参观|游览|打卡|拍照|就[行好可]|[吧吗呢啊哦呀了]$|[度过]过|一下|住一|(?<=..)(?:[待呆]|看海|野餐|放天灯|求[个签])|(?<![小好])吃|附近$|旁边$|周边$|(?<=..)边上?$|一定|必须|(?<=..)(?:人?太(?=[多贵远挤累商]))|(?<=..)[都也]|购物|(?<=${HAN})(?:shopping|citywalk)| (?![a-z])`;
const ZH_NEXT = re`、|(?<=${HAN}{2})(?:[听坐喂喝]|(?<!看)看(?![看一下]))(?=.{2})|以及|还有|或者|(?<=${HAN}{2})(?<![颐雍太协共])[和跟与及](?=.{2})(?!平)`;
const ZH_FILLER = re`^(?:一?下|[一两几][些个座处]|一[次趟家场顿回碗杯]|[场顿碗杯](?=..)|个|些|到|去|看看?|逛逛?|参观|游览|游玩|的是|是|在|再|并|(?:当地|本地|著名|着名|有名|正宗|地道|那边|那里)的?)+`;

const STARTS_NO_NAME = re`^(?:a|an|some|any|my|our|your|his|her|their|me|us|it|them|him|you|i|we|what|how|where|when|why|who|which|if|as|all|both|more|less|lots?|
  loads|many|much|few|every\w*|some\w+|any\w+|no|not|nothing|that|this|these|those|there|here|other|one|two|three|to|in|on|at|for|from|with|of|and|or|is|be|up|out|
  around|about|without|into|too|very|during|near|\d+)\b`;
/** "The main square" could be anywhere, and "the Great Wall" could not. */
const VAGUE = re`\b(?:main|top|best|famous|major|biggest|good|nice|cool|fun|local|popular|iconic|classic|usual|touristy?|hidden|real|whole|free|highest|rated|cheapest|
  sights?|sites?|attractions?|highlights?|landmarks?|places?|things?|stuff|spots?|gems?|rest|trip|plan|itinerary|schedule|budget|flights?|trains?|options?|prices?|weather|
  following|most|same|first|last|second|ones?|city cent(?:re|er)|airport|station|lights)\b`;
const ENDS_IN_LANDMARK = re`\b${LANDMARK}$`;

const NAMED_FOR_ITS_KIND =
  /^(?:[Tt]he )?\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+$|^the (?:[a-z]+ )+(?:museum|gallery)$|^the [a-z]+ical museums$/u;

const ZH_PLACE_ENDING = re`(?:[寺庙山湖江塔宫园街楼馆城桥洞巷镇村岛滩院陵祠店厅区场门堂堰潭峰岭峡谷湾港亭阁坊窟林泉]|大学|基地|迪士尼|民宿|\))$`;
const ZH_SENTENCE = re`[我你他她们吗么哪啥怎想嘛]|一[些点起个下次定共]|几次|每[天晚]|去过|比较|可以|什么|地方|如何|为主|不[逛爬看去吃]|方便|便宜|左右|或者|的$|^的|(?<!附近|旁边|站)的(?!.*(?:酒店|餐厅|民宿|店))`;
/** Common in sentences, and in names only when those end as a place does. */
const ZH_GRAMMAR = re`[很太要能会得把被给让不这那就都也还再有是试尝了在]|方面|^(.)\1$`;
/** 美食泡酒吧 is two pastimes in a row. */
const ZH_VERB = re`[泡逛看爬买喝做坐]`;
const ZH_GENERIC = re`景[点区观色]|热门|网红|着名|知名|经典|特色|当地|本地|附近|周边|市[区中]心?|中心|主要|必去|好玩|美食|东西|酒店|宾馆|饭店|餐[厅馆]|住宿|行程|旅[游行]|出差|度假|散心|
  机场|车站|高铁|火车|飞机|地铁|[车机门]票|天气|攻略|文化|氛围|生活|朋友|同学|家人|里面?|地标|城市|往返|来回|便宜|舒服|干净|安静|[大双单]?[床人][房间]|房间?|[早午晚][饭餐]|青旅|星级|
  [一两二三四五][间星家顿]|拍照|[类好多点饭辣程逛看玩吃喝走转住]`;
const KIND_WORDS = new RegExp(
  [...KINDS.map(({ said }) => said), ...Object.values(INTERESTS)].map(({ source }) => source).join("|"),
  "g",
);

export const endsLikeAPlace = (words: string): boolean => ENDS_IN_LANDMARK.test(words) || ZH_PLACE_ENDING.test(words);

function isChineseName(words: string): boolean {
  if (ZH_SENTENCE.test(words) || (!endsLikeAPlace(words) && words.search(KIND_WORDS) === 0 && ZH_VERB.test(words)))
    return false;
  if (!endsLikeAPlace(words) && ZH_GRAMMAR.test(words)) return false;
  const own = words
    .replace(KIND_WORDS, "")
    .split(ZH_GENERIC)
    .join("")
    .replace(/[^\p{L}]/gu, "");
  return own.length >= 2 || (own.length === 1 && words.length > 2 && /[寺庙山湖江塔宫园街楼馆]$/.test(words));
}

/**
 * Whether these words, as they were typed, name one particular place rather than a kind of place or nothing at all.
 * Where a name is `expected`, everyday words will do: "the Met".
 */
export function isName(typed: string, expected = false): boolean {
  const words = fold(typed);
  if (hasHan(words)) return isChineseName(words);
  const bare = words.replace(/^the /, "");
  const own = bare.replace(KIND_WORDS, "").match(/[a-z]{3,}/g) ?? [];
  // The Archaeological Museums are one place, though each word is a taste.
  if (NAMED_FOR_ITS_KIND.test(typed) && endsLikeAPlace(bare) && !VAGUE.test(bare)) return true;
  if (own.length === 0 || STARTS_NO_NAME.test(bare)) return false;
  if (/^(?:the )?\p{Lu}/u.test(typed) && typed !== typed.toUpperCase()) return true;
  if (VAGUE.test(bare)) return false;
  const isPhrase = bare.includes(" ") && (words.startsWith("the ") || (endsLikeAPlace(bare) && !bare.endsWith("s")));
  return (
    expected ||
    isPhrase ||
    (words.startsWith("the ") && endsLikeAPlace(bare) && !bare.endsWith("s")) ||
    own.some((word) => !isEveryday(word))
  );
}

/** The items of the list that begins at `start`: "the Louvre, the Orsay and Versailles", 外滩、豫园和陆家嘴. */
export function listAt(scan: Scan, start: number): Span[] {
  const han = scan.chinese;
  const ahead = scan.rest.slice(start, start + 2 * LONGEST_NAME);
  const whole = /^[^;!?\n。]*?(?=[;!?\n。]|(?<!\bst|\bmt)\.(?!\w)|$)/.exec(ahead)?.[0] ?? "";
  const clause = (han ? whole.split(",")[0] : whole) ?? "";
  const items: Span[] = [];
  let from = 0;
  for (const joint of [
    ...hitsIn(clause, han ? ZH_NEXT : EN_NEXT),
    { start: clause.length, end: clause.length, text: "" },
  ]) {
    const item = clause.slice(from, joint.start);
    const [text = ""] = item.split(READ);
    const skipped = (han ? ZH_FILLER : /^(?:and |maybe |also )*/).exec(text)?.[0].length ?? 0;
    if (NEW_CLAUSE.test(text)) break;
    if (from > 0 && SPEAKS_ON.test(text.slice(han ? 0 : skipped))) break;
    const cut = (han ? ZH_END : EN_END).exec(text.slice(skipped))?.index;
    const length = text.slice(skipped, cut === undefined ? undefined : skipped + cut).replace(/[ ,]+$/, "").length;
    if (length > 0 && length <= LONGEST_NAME)
      items.push({ start: start + from + skipped, end: start + from + skipped + length });
    // A city in the list was read before, but anything else that was read ends it.
    if ((cut !== undefined && !han) || (text !== item && (from === 0 || !/^▪+$/.test(item)))) break;
    // After a comma the list goes on only with something that looks like a name, the more so once it has had its "and".
    const isClosed = clause.slice(0, joint.start).includes(" and ");
    if (
      joint.text === ", " &&
      !/^(?:and )?(?:the |\p{Lu}\p{Ll})/u.test(scan.shown.slice(start + joint.end, start + joint.end + 9)) &&
      (isClosed || !/^[a-z' ]{3,25}(?:,| and )/.test(clause.slice(joint.end)))
    )
      break;
    from = joint.end;
  }
  return items;
}

export const nameAt = (scan: Scan, span: Span): string => scan.quote(span).replace(/^the /i, "");
