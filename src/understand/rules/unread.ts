import { hasHan } from "../../world/fold.ts";
import { KNOWN_TASTE } from "../../world/taste-words.ts";
import { RELATION } from "./companions.ts";
import { isRefused } from "./polarity.ts";
import { hitsIn, part, READ, re, type Scan, type Span } from "./scan.ts";

const MOST_UNREAD = 5;
const LONGEST_QUOTE = 120;
const TERSE_LENGTH = 200;

export const WISH = re`\b(?:want|wanna|(?<!my |our )needs?|must|prefer\w*|would (?:like|love)|'d (?:like|love)|love|loves|hate|hates|(?:don'?t|do not) like|dislike|avoid|allerg\w+|make sure|has to|have to|no|without|can'?t(?! (?:decide|wait|believe|choose))|cannot|keen|fans? of|obsessed|interest(?:ed)?|into|ideally|hoping|
  include|maybe an?|(?:class|tour|show|festival|match|game|cruise|tasting|ceremony|carnival|blossoms?)(?:es|s)?(?! me| us)|looking for|with (?:a|my|our)|bringing|afraid|scared|pregnant)\b|想|(?<![主重只])要(?![求是])|希望|必须|最好|都安排上|喜欢|讨厌|过敏|不能|不吃|不去|(?<![特级分区])别(?![的错])|避开|尽量|怕|感兴趣|怀孕|带着`;

/** Needs that no rule can honour, and that must not pass in silence however they are put. */
export const SERIOUS = re`\b(?:allerg\w+|intoleran\w+|walker|crutches|walking stick|bad (?:knees?|back|hip)|pregnan\w+|(?:my|our|the) dogs?|diabet\w+|blind|deaf|pescatarian|dairy[ -]free|no pork|touristy|tourist traps|crowds|queues|(?:sea|car|travel) ?sick|motion sick\w*|indoors?|only (?:free )?in the evenings?|wedding(?= on ▪))\b|室内|人多|排队|过敏|怀孕|孕妇|腿脚|带狗|糖尿病|晕[车机船]|少走|走路少|走不动`;

const ALL_IS_WELL = re`\bno (?:\w+ )?(?:allerg\w+|issues|needs|problems|restrictions|requirements|preferences?|idea|biggie|pressure|hurry)\b|没有?(?:什么|啥)?(?:忌口|要求)`;

/** Pastimes that no interest holds. Naming one is a wish, with or without a verb. */
export const PASTIME = re`${KNOWN_TASTE.source}|\b(?:climbing(?! ▪| (?:the|up|mount)\b)|golf|fishing|camping|yoga|karaoke|ballet|basketball|libraries|antiques|(?:night )?safaris?|bird ?watching)\b|露营|钓鱼|瑜伽`;

/** A clause of a few words with no subject or verb, as in "Ghent, 2 days, chocolate". */
const BARE_NOUN = re`^ ?(?:(?:and|plus|also|maybe|some|mostly) )*[a-z-]{3,}(?: (?:and |& )?[a-z-]{3,}){0,2} ?$|^[\u4e00-\u9fff]{2,5}$`;
const A_REMARK = re`^听?说|第一次|学生|\b(?:you|she|her|him|they|its?|did|this|that|was|were|are|not|the|too|very|any\w*|what\w*|how|\w+(?:ed|ly)|\w+n?t(?<=dont|cant|wont|isnt))\b|[随我你他她了啦呀吧吗呢啊哈嘛哦的不没很太好都就也还是有在求谢急]`;

/** A sum or a range of days that no rule could place. */
const STRAY_FIGURE = re`(?<![\w#])(?!19|20[2-4]\d)\d{3,}|(?<=▪ )\d\d?-\d\d?$`;

const CHATTER = new Set(
  `a about actually advance after again ahead all also am an and any anything are arrange arrangements around as ask asking at attractions accommodation be been believe
  best bit book both budget but by can cant could create dates day days definitely detailed details dining do does dont else entire etc everything far few fine first fixed for from full further
  get give go goin going gonna good got great ha haha has have hello help here hey hi holiday hope hoping how i id idea ideas if ill im in include including info information into is it its itinerary ive just
  keep kind know let lets like little lol look looking lot love make maybe me meals might more much must my need needs needed never next nice no not nothing now obv of off ok okay on one or
  organise organize other our out over particular plan planned planning please pls prefer preference preferences problem provided put questions quite really recommendations requests requirements rest return returning rush say schedule see set should sightseeing
  so some something sometime soon sort special specific spend start starting stay staying still stuff such suggestions sure take thank thanks that thats the them then there these thing things think thinking this
  those time to together too total transportation travel traveling travelling trip try two up us vacation very visit visiting wait wanna want wanted was way we wed well were weve what whats when where which whole will with without
  worries ugh break complete provide try during make sure both included celebrate experience famous popular fun sights somewhere comfortable top highest rated would yeah yes yet you your instead anymore clue
  omg lmao btw tbh idk imo fyi asap thx ty tia cheers hiya yo sup bot guys folks mate man dude bro team everyone friend dear sir madam kindly regards morning evening afternoon sorry oops
  torn between decide deciding choose choosing choice pick either whichever however regarding otherwise second lastly nah nope yep yup hmm um umm uh er erm yay woo woohoo wow cool awesome amazing perfect lovely brilliant sweet sounds sound right alright anyway anyways honestly long story short quick question
  hola bonjour ciao hallo gracias merci danke grazie fingers crossed ready excited urgent flexible roughly approx max tops only each altogether overall possible easy simple
  buddy vibe vibes memories sensible mix balance usual classics outline nervous relaxed enjoyable memorable unforgettable
  done thoughts suggest advice appreciate appreciated last minute big news finally birthday work year week month weekend night nights people adults group family solo`.split(
    /\s+/,
  ),
);
const ZH_CHATTER = re`帮忙?|麻烦|谢谢|感谢|请问?|规划|安排|行程|[攻功]略|计划|打算|准备|旅[游行]|出[发行游去]|方案|路线|建议|推荐|制定|设计|详细|具体|整个|一[下个份些起点趟共次]|这[次个样些]|那[边里个]|
  时间|日期|还没|没有|特别|什么|怎么|如何|可以|需[要求]|要求|希望|必须|最好|喜欢|尽量|大概|左右|预算|交通|住宿|景点|吃饭|餐饮|包括|信息|直接|其他|细节|基本|就是|本来|好好|地方|知道|当地|体验|主要|换成|改成|热门|着名|好玩|特色|更多|同时|游玩|肯定|几个|两个|这两|那儿|尝|逛|顿|多|另外|此外|方面|顺便|走起|纠结|二选一|冲|拜托|辛苦|在线等|求助|最近|工作|压力大?|出去|散散?心|换个心情|留下|美好|回忆|见见?世面|刚?毕业|他们|
  [我你您们的了吧吗呢啊呀哦哈嘛想要去玩在是有和跟给请做个排下再也都就还先到从来回好定不别没能那这很把让对于说问用看住带天出改]`;

/** How much is said beyond the words that any request has. */
export function substance(text: string): number {
  const words =
    text
      .replaceAll("'", "")
      .match(/[a-z]{2,}/g)
      ?.filter((word) => !CHATTER.has(word)).length ?? 0;
  const characters = hasHan(text)
    ? (text
        .split(ZH_CHATTER)
        .join("")
        .match(/[\u4e00-\u9fff]/g)?.length ?? 0)
    : 0;
  return words + Math.floor(characters / 2);
}

const ITEM_BEFORE =
  /(?<=^|[,:] (?:an? )?|\b(?:love|like|into|enjoy|for|want) |喜欢|爱)([a-z]{3,}(?: [a-z]{3,})?|[\u4e00-\u9fff]{2,4})(?: (?:and|&) (?:[a-z]+ )?|[和、])$/;
const ITEM_AFTER =
  /^( (?:and|or|&) (?:(?:do )?an? )?|[和、])([a-z]{3,}(?: (?!at )[a-z]{3,})?|[\u4e00-\u9fff]{2,4})(?=$|[,.;!。]| at night)/;

/** The wine of "wine and old churches", once the churches have been read. */
export function noteLeftOut(scan: Scan, listed: Span[]): void {
  for (const { start, end } of listed.slice(0, MOST_UNREAD)) {
    const from = Math.max(0, start - 50);
    const before = ITEM_BEFORE.exec(scan.rest.slice(from, start));
    const [, joint = "", after = ""] = ITEM_AFTER.exec(scan.rest.slice(end, end + 50)) ?? [];
    const items = [
      { start: from + (before?.index ?? 0), text: before?.[1] ?? "" },
      { start: end + joint.length, text: after },
    ];
    for (const item of items) {
      scan.leftOut.push({ start: item.start, end: item.start + item.text.length });
    }
  }
}

/** Clauses that look like wishes, of which no rule understood the thing wished for. */
export function unreadClauses(scan: Scan): string[] {
  const doubted = new Set(scan.doubts.map((span) => scan.clause(span)));
  const isTerse = scan.text.length < (scan.chinese ? TERSE_LENGTH / 2 : TERSE_LENGTH);
  const firstRead = scan.rest.includes(READ) ? scan.rest.indexOf(READ) : scan.rest.length;
  const unread = scan.clauses.filter((clause) => {
    if (doubted.has(clause)) return true;
    const rest = scan.rest.slice(clause.start, clause.end);
    if (
      SERIOUS.test(rest.replace(ALL_IS_WELL, "")) ||
      STRAY_FIGURE.test(rest) ||
      (PASTIME.test(rest) && !rest.includes(READ))
    )
      return true;
    if (ALL_IS_WELL.test(rest)) return false;
    const wish = WISH.exec(rest);
    // What comes before anything that was read is a greeting, and in a long brief a few words are a heading.
    if (!wish)
      return (
        isTerse &&
        clause.start > firstRead &&
        BARE_NOUN.test(rest) &&
        !A_REMARK.test(rest) &&
        !NOT_TO_SEE.test(rest.trim()) &&
        substance(rest) > 0
      );
    const wished = rest.slice(wish.index);
    if (!rest.includes(READ)) return substance(rest) > 0;
    return !wished.includes(READ) && substance(wished) > 1;
  });
  const leftOut = [...scan.leftOut, ...scan.find(PASTIME)]
    .filter((span) => {
      const rest = scan.rest.slice(span.start, span.end);
      return (
        !rest.includes(READ) && substance(rest) > 0 && !NOT_TO_SEE.test(rest) && !unread.includes(scan.clause(span))
      );
    })
    .slice(0, 2 * MOST_UNREAD);
  const apart = leftOut.filter(
    (span, at) => !leftOut.slice(0, at).some(({ start, end }) => start <= span.start && span.end <= end),
  );
  const quotes = [...unread, ...apart].map((span) => shortened(scan.quote(span).replace(/^(?:and|also|oh and) /i, "")));
  return [...new Set(quotes)].slice(0, MOST_UNREAD);
}

const LIKING = re`^(?:(?:we|i|they|he|she|(?:my |our |the )?(?:kids|son|daughter|wife|husband|partner))(?:'s|'re|'m|'d| is| are| am| would)? )?(?:really |also )?
  (?:(?:loves?|likes?|enjoy|want|hoping)(?: to (?:see|try|catch|watch))?|(?:obsessed with|into|interested in|keen on|mad about|(?:big |huge )?fans? of)) |
  ^maybe |^(?:[我他她]们?|孩子)?[还也]?(?:很?喜欢|爱(?=[吃喝])|想|体验(?:一?下)?)(?:体验(?:一?[下次])?|[看要听吃喝坐])?|^[吃喝听坐][碗杯顿个]?(?=..)|^对(?=.+感兴趣)| (?:too|as well|is a must)$|很?感兴趣$`;
const PLAIN_THING = /^(?:an? )?((?:[a-z-]{3,} ?){1,2}|[\u4e00-\u9fff]{2,5})$/i;
const A_LIKING = new RegExp(LIKING, "i");
const LONGER_THING = /^(?:an? |the )?((?:[a-z-]{2,} ?){1,3}|\d*[\u4e00-\u9fff]{2,6})$/i;
const NO_NOUN = re`\b(?:to|in|on|at|of|for|by|it|us|be|do|go|up|out|off|our|my|some\w*|every\w*|more|less|all|\w{4,}(?<!for)est|options?|value|deals?|holiday|vacation)\b`;

/** After a word of liking a thing may have three words, or "the": "we love mango sticky rice". */
function longerThing(said: string): string | undefined {
  const [, thing = ""] = LONGER_THING.exec(said) ?? [];
  const words = thing.toLowerCase();
  return isAThing(words) && !A_REMARK.test(words.replace(/^red /, "")) && !NO_NOUN.test(words) ? thing : undefined;
}

const NO_LIKING = re`\b(?:no|not|nothing|nobody|none|never|without|avoid|hate|\w+n't|dislike|afraid|scared|need|(?<!is a )must|prefer|(?<!obsessed )with|budget)\b|给|偶尔|[不别怕没要带]|讨厌|避`;

const JOINT = / and | & |[和、]/g;
const LISTED_THING =
  /^ ?(?:(?:plus|also|and|otherwise|maybe|just) )?(?:an? |some |good |the |lots of |plenty of |a bit of |想?(?:[吃喝听坐][碗杯顿个]?|体验(?:一[下次])?)(?=..))?([a-z][a-z'-]{2,}(?: [a-z][a-z'-]+){0,2}?|[\u4e00-\u9fff]{2,6}?)(?: please| pls| too| thanks| obviously|都要|必须安排)? ?$/;
/** What stands beside a Chinese wish with no joint between: the 串串 of 火锅串串, the 小面 of 看夜景吃小面. */
const ZH_BESIDE =
  /(?<=^|▪)(?:主要是?|顺便|对|[还也就]?[想要])?[吃喝看逛听坐穿]?([\u4e00-\u9fff]{2,6}?)[吃喝看逛听坐穿]?(?=▪|$)/g;
const AN_OUTING = /\b(?:class|tour|show|match|game|cruise|tasting|ceremony|festival|trip)(?:es|s)?$/;
const NO_THING = re`^[爱想][吃喝看]$|一[点些下个次场顿]|之类|为主|等等|[多少各]|[去玩住走到]|东西|打卡|地方|经典|[儿孩]子|女儿|[爸妈]|或者|比如|并且|选择|参观|感受|氛围|线路|里面?|景[区点]|方便|本人|[早晚]上|[上中下]午|白天|时间`;
/** What is left beside a train or a hotel is no sight or dish, and in a long clause it is grammar. */
const ARRANGEMENTS = re`交通|往返|高铁|火车|飞机|地铁|打车|出租|步行|酒店|[住房]`;
const LONGEST_ZH_ITEM = 10;
/** What people say of themselves. */
const TRAVELLER = part`(?:(?:an?|single|young|older|solo) )*(?:(?:fe)?male|wom[ae]n|m[ae]n|girl|guy|lady|student|retiree|first[ -]timer)s?(?: travell?ers?)?|
  (?:单身|独行|年轻)?(?:[男女](?:生|性|士|孩子?|的)|妹子|[中青老]年人?|上班族|打工人|社恐|[ie]人)`;
/** The trip's own affairs, a part of the day, or what is left of a verb. */
const NOT_TO_SEE = re`\b(?:hotels?|hostels?|rooms?|flights?|trains?|cars?|taxis?|airport|budget|money|pace|schedule|itinerary|plans?|weather|conference|meetings?|work|anniversary|honeymoon|rest|nap|time|mix|balance|
  possible|highlights|sights|places?|spots?|city|area|reason|fans?|buff|early|late|stairs|steps|tickets?|stag|hen|generations|e-?mails?|find|wanted|lost|inside|outside)$|^(?:${RELATION}|${TRAVELLER}|breakfast|lunch|dinner|meals?|rides?|tons?|loads|walk\w*|drinks?|happy|(?:free|full|first|last|whole|rest|extra|spare|lazy|rainy|travel|few|\w+er) (?:days?|nights?))$|
  [找抽留陪]|然后|中间|[半一整]天|^[再先]|转转|走走|拍.?照|[个家些点]$|休息|预算|节奏|门票|天气|情况|为止|^.式$|^精品$|无感|一眼|顺路|懒得|打卡|之旅|^[一吃喝][碗杯顿]$|^(?<verb>.)一?\k<verb>$(?<!串串)|^一.$`;

/** Whether some unread words could be something to see, do or eat. */
export const isAThing = (words: string): boolean =>
  substance(words) > 0 && ![NO_THING, NOT_TO_SEE, ARRANGEMENTS, SERIOUS].some((other) => other.test(words));

/**
 * What a short request lists after the trip itself, and no rule has read: the gondola of "Venice, 2 days, a gondola and
 * wine". `beforeWishes` is what was unread when only the trip's facts had been taken.
 */
export function takeListedThings(scan: Scan, beforeWishes: string): string[] {
  if (scan.text.length >= (scan.chinese ? TERSE_LENGTH / 2 : TERSE_LENGTH)) return [];
  const firstRead = scan.rest.indexOf(READ);
  const plain = scan.clauses.filter((clause) => {
    const words = scan.text.slice(clause.start, clause.end).replace(/主要|想要|[还也]要|\bno more than\b/, "");
    return clause.start > firstRead && !NO_LIKING.test(words) && !SERIOUS.test(words) && !isRefused(scan, clause);
  });
  const isThing = (thing: string) =>
    !A_REMARK.test(thing.replace(/ the /, " ").replace(/^red /, "")) &&
    !NOT_TO_SEE.test(thing) &&
    !WISH.test(thing.replace(AN_OUTING, "")) &&
    substance(thing) >= Math.min(2, thing.replace(/^last | trip$/, "").split(" ").length);
  return plain.flatMap((clause) => {
    const words = scan.text.slice(clause.start, clause.end);
    // The "Tom" of "me and Tom" is company.
    if (/\b(?:me|i|my|our)\b|我/.test(words)) return [];
    const joints = hitsIn(scan.rest.slice(clause.start, clause.end), JOINT);
    const ends = [...joints.map(({ start }) => clause.start + start), clause.end];
    return ends.flatMap((end, at) => {
      const from = clause.start + (joints[at - 1]?.end ?? 0);
      const item = scan.rest.slice(from, end);
      const isBesideAWish =
        scan.chinese &&
        end - from <= LONGEST_ZH_ITEM &&
        !ARRANGEMENTS.test(words) &&
        item.includes(READ) &&
        !beforeWishes.slice(from, end).includes(READ);
      const things = isBesideAWish
        ? [...item.matchAll(ZH_BESIDE)].map(([, thing = ""]) => thing).filter((thing) => !NO_THING.test(thing))
        : (LISTED_THING.exec(item)?.slice(1) ?? []);
      return things.filter(isThing).flatMap((thing) => {
        const span = { start: from + item.lastIndexOf(thing), end: from + item.lastIndexOf(thing) + thing.length };
        // A lone word is weighed with the unread clauses.
        const isLone = joints.length === 0 && item.trim() === thing && BARE_NOUN.test(thing) && PLAIN_THING.test(thing);
        if (isLone || isRefused(scan, span)) return [];
        scan.mask(span);
        return scan.quote(span);
      });
    });
  });
}

/** Sorts out the unread clauses that only list things that are liked. A city's places may yet suit them. */
export function likedAmong(clauses: string[], scan: Scan): { tastes: string[]; unread: string[] } {
  const isLiked = (clause: string) => {
    const at = scan.shown.indexOf(clause);
    const whole = scan.clause({ start: at });
    const words = at < 0 || !whole ? undefined : scan.text.slice(whole.start, whole.end);
    // Tango is also the name of a place.
    const isPartlyRead = PASTIME.exec(clause)?.[0] !== clause && scan.rest.slice(at, at + clause.length).includes(READ);
    return words !== undefined && !isPartlyRead && !NO_LIKING.test(words) && !SERIOUS.test(words);
  };
  const thingsIn = (clause: string) =>
    clause
      .replace(new RegExp(LIKING, "gi"), "")
      .split(/ and | & |[和、]/)
      .map((thing) => PLAIN_THING.exec(thing)?.[1] ?? (A_LIKING.test(clause) ? longerThing(thing) : undefined));
  const liked = clauses.filter((clause) => isLiked(clause) && thingsIn(clause).every(Boolean));
  return {
    tastes: liked.flatMap(thingsIn).filter((thing) => thing !== undefined),
    unread: clauses.filter((clause) => !liked.includes(clause)),
  };
}

export function shortened(text: string): string {
  const letters = [...text.slice(0, 2 * LONGEST_QUOTE + 2)];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE).join("")}…` : text;
}
