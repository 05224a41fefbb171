import { hasHan } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { RELATION } from "./companions.ts";
import { isEveryday, isWord } from "./everyday.ts";
import { findPlaceNames, isInATaste, type PlaceName } from "./place-names.ts";
import { part, re, type Scan, type Span } from "./scan.ts";
import { CORRECTION } from "./second-thoughts.ts";
import { PASTIME } from "./unread.ts";

export interface PlaceMention extends PlaceName {
  /** Only part of a longer name, such as the London Eye or 上海迪士尼. */
  embedded: boolean;
}

export const LANDMARK = part`museums?|gallery|tower|palace|castle|cathedral|basilica|church|abbey|temple|shrine|mosque|bridge|
  park|gardens?|square|market|zoo|aquarium|wall|gate|opera|eye|falls|lake|river|street|road|avenue|beach|studios|disney\w*|fort|
  pagoda|hill|mountain|fountain|steps|forum|memorial|university|tomb|statue|harbou?r|plaza|quarter|district|skytree|dungeon`;

const CUE_BEFORE = re`(?:\b(?:in|to|from|visit|visiting|via|then|plan|around|explore|exploring|about|for|near|leaving|city:)|>)$`;
const FIRM_CUE = re`(?:\b(?:(?:weather|forecast|itinerary|plan) for|in|into|to|from|via|then|plan|around|out of|departing|home is|followed by|settled on|(?:we're|i'm) doing|going with|(?:destination|origin|from|to):)|>)$`;
const CUE_AFTER = re`^[ ,.:!?-]*(?:for |in |from |on |next |this )?(?:\d|(?:two|three|four|five|six|seven|ten|a) (?:day|night|week)|weekend|tomorrow|today)|
  ^ (?:trip|itinerary|weather|city break|holiday|vacation|getaway|then\b|to [a-z]|>)`;
const BOUNDARY = re`^(?:$|[^ a-z]| [^a-z]| (?:for|in|on|at|from|to|with|and|then|or|next|this|please|by|over|during|via|along|down|w|trip|after|before|sometime|early|late|mid|end|around|instead|
  would|will|sounds|could|might|should|maybe|starting|leaving|but|we|i|me|solo|first|too|under|between|like|is|weather|itinerary|tomorrow|today)\b)`;
const PART_OF_NAME_AFTER = re`^ (?:${LANDMARK}|air(?:lines|ways)?|hilton|hotel\b(?! (?:under|near|for|with|rec))|(?:the )?musical|style|norte|sur\b(?! )|duck|cheesecake|pizza|time|rolls?|sprouts|cuisine|sauce|hat|
  (?:city|united|fc) (?:wall|game|match)|united|marathon times?|bulls|bears|lakers|celtics|yankees|knicks|heat(?= (?:win|game))|fc)\b`;
const PART_OF_NAME_BEFORE = re`\b(?:${LANDMARK}|bank|university|hotel|duomo) (?:of|de|di)$|\b(?:hotel|air|mount|mt\.?|lake|big|little|gare de|named|called|name is|musical|(?<!(?:train|flight|plane|bus|rail|ferry|return|way) )tickets? (?:for|to see))$`;
/** The Shangri-La of "staying at Shangri-La Paris" is a hotel. */
const IN_A_VENUE = re`\b(?:stay\w*|booked|room|dinner|lunch|table|eat) at(?: (?!(?:in|near|and|then|to|for|from|before|after)\b)[a-z'-]+){0,3}$`;
const A_PERSON = re`\b(?:(?<!\b(?:but|so) going )with|(?:my|our|his|her)(?: \w+)? (?:${RELATION}|dog|cat|neighbou?r)(?<!s|family)|friend|taking|surprising|treating|bringing|me and|me &|mrs?|dr|aunt|uncle)$`;
const ACTS_AS_A_PERSON = re`^ (?:(?:and|&) (?:i|me) (?:are|were|both)\b|says|said|wants|thinks|told|loves|hates|is coming)`;
const AMONG_PEOPLE = re`\b(?:me|myself), (?:\w+, )?$`;

const ZH_CUE_BEFORE = re`(?:[去到从在飞往回至住游逛改来换][了趟]?|先玩|[改换]成|那就|[定选]了|位置|坐标|目的地|出发地|下|[先再]|最后|然后|[>+]):?$`;
const ZH_CUE_AFTER = re`^[市县 ]?(?:玩|游|旅[游行]|出发|自由行|自驾|[攻功]略|行程|出差|天气|[明今后]天|有什么|有啥|有哪|有没有|哪[里儿些家]|吃[点啥什]|美食|景点|怎么玩|[下这本]周|周[一二三四五六日末]|[待呆住][\d一两三四五六七八九十]|[到去飞]|的(?:高铁|火车|动车|机票|航班)|[\d一两三四五六七八九十]+[天日晚])`;
const ZH_ONWARD = re`(?:[从到飞]|(?:[先再]|然后|最后)去?)$`;
const ZH_BOUNDARY = re`^(?:$|[^\u4e00-\u9fff]|[市县]?(?:[玩游旅出去到飞的和跟与及或还再最看吃逛过待呆住有是在明今后下这那周怎哪什啥要想走坐吧呢吗了啊呀嘛哦办开买带找度穷亲蜜毕深必好冷热会能都也就各共往直转回来起请帮求推多几比给里拍打见参泡滑爬赏预人订没不加太该可算已刚呗啦咯哈喝躺浪溜转吹泡度陪找挺很真值适进连经途购喂]|[二三]选一|[改换][成为到去]|之[前后]|接着|取消|
  [东西南北]?站|虹桥|[东西南北](?:(?![\u4e00-\u9fff])|(?=[到至去]|出发))|场(?!馆|地)|上[班学]|工作|读书|需要|然后|天气|气温|温度|本[地周]|自[由驾]|[攻功]略|行程|之[旅行]|美食|景点|酒店(?!\()|住宿|高铁|火车|动车|机票|航班|演[唱出]|特[色种]|小吃|现在|举[办行]|结婚|团建|[\d一两二三四五六七八九十]+[个天日晚月号人周])|[市县](?![\u4e00-\u9fff]))`;
const ZH_LANDMARK_AFTER = re`^[\u4e00-\u9fff]{0,5}(?:[寺庙山湖塔宫园街楼馆城桥巷镇村岛滩院陵祠店厅场门俑]|大学|迪士尼)`;
const ZH_NEVER_BEFORE = re`^(?:[东西南北中]?路(?!线)|街|银行|航空|烤鸭|的?(?:菜|料理)|话|时间|人(?![均文])|队|拉面|炒饭|牛肉|料理|火锅|小面|包|脚(?!下)|大学|理工|卫视|日报|户口|老乡|男篮|女排)`;

const LISTS =
  /^(?:[ ,]*(?:and|&|\+|then|and then|or|vs|plus|followed by|to|before|after|>|-|\/|、|和|跟|加上?|与|再|或者?|还是|到)[ ,]*|, ?|)$/;

/** Names that need more than to be famous, or capitalised, to be taken for a place. */
const ALSO_A_THING = /^(?:turkey|jordan|chad|java|jersey|guinea)$/;
const ALSO_A_LABEL = /^(?:spring|summer|english|mobile|general|normal|central|universal|paradise)$/i;
const ZH_ALSO_A_WORD = /^(?:自由|中间|东方|来宾|城中)$/;
const AFTER_AN_ADJECTIVE =
  /^ (?:weather|trip|holiday|vacation|getaway|weekend|city break|to (?:see|meet|be|have|go|do|know))\b/;

const A_DISTRICT = /\b(?:stay|staying|hotel|sleep) (?:in|near|around)$/;
const HAS_LENGTH = /(?:\d|two|three|four|five|six|seven|ten|a)[ -]?(?:days?|nights?|weeks?|weekend)\b/;
const LENGTH_AFTER = /^ (?:for )?\d+ (?:day|night)/;
const ON_THE_WAY = /^ (?:in between|(?:on|along) the way|en route|at the end)/;
const PROPOSES =
  /\b(?:plus|also|please|me|us|want|say|ok|okay|so|about|thinking(?: of)?|do|doing|hit|hitting|visit|visiting|see|explore|exploring|try|tour|fancy|for|around|maybe)$/;

const endsThere = (scan: Scan, span: Span) => BOUNDARY.test(scan.after(span)) || scan.isRead(span.end + 1);
const opensClause = (scan: Scan, span: Span) => /^[ ▪]*$/.test(scan.unreadLead(span));
const isCuedInChinese = (scan: Scan, span: Span) =>
  ZH_CUE_BEFORE.test(scan.lead(span)) || ZH_CUE_AFTER.test(scan.after(span));

const isPerson = (scan: Scan, span: Span) =>
  (A_PERSON.test(scan.lead(span)) && !LENGTH_AFTER.test(scan.after(span)) && !ON_THE_WAY.test(scan.after(span))) ||
  (ACTS_AS_A_PERSON.test(scan.after(span)) && !CUE_BEFORE.test(scan.lead(span))) ||
  /(?:叫|名字是)$/.test(scan.lead(span));

function expectsCity(scan: Scan, span: Span): boolean {
  if (scan.text.startsWith("the ", span.start)) return false;
  const lead = scan.lead(span);
  const opens = opensClause(scan, span);
  return (FIRM_CUE.test(lead) || /(?:for|visit|and)$/.test(lead) || opens) && endsThere(scan, span);
}

interface Company {
  /** In a list with a well-known city. */
  listed: boolean;
  /** The trip goes to a famous city, so a loose hint is not enough for a lesser one. */
  outshone: boolean;
}

function isMeantInEnglish(scan: Scan, name: PlaceName, { listed, outshone }: Company): boolean {
  const [lead, after, shown] = [scan.lead(name), scan.after(name), scan.quote(name)];
  const [ends, opens] = [endsThere(scan, name), opensClause(scan, name)];
  const capital = /^\p{Lu}/u.test(shown) && !opens;
  const firm =
    (FIRM_CUE.test(lead) || (name.standing === "major" && CORRECTION.test(scan.before(name)))) &&
    ends &&
    !/interested in$|(?<!fly\w* )into$/.test(lead);
  const hinted = CUE_BEFORE.test(lead) && !outshone;
  const followed = CUE_AFTER.test(after) && (opens || firm || hinted || /(?:trains?|flights?)$/.test(lead));
  const proposed =
    ends && (LENGTH_AFTER.test(after) || (!outshone && HAS_LENGTH.test(scan.text))) && PROPOSES.test(lead);
  const nearby = scan.rest.slice(Math.max(0, name.start - 40), name.start) + scan.rest.slice(name.end, name.end + 40);
  const alone = !/[a-z]/.test(nearby);
  if (AMONG_PEOPLE.test(scan.before(name)) && /^ (?:and|&) \w+ (?:are|want|wanna)/.test(after)) return false;
  if (isPerson(scan, name) || (outshone && name.standing !== "famous" && A_DISTRICT.test(lead))) return false;
  // Whoever goes to Barcelona and loves Dali is not going to Yunnan.
  if (outshone && !listed && !followed && /\b(?:loves?|adores?|fans? of)$/.test(lead)) return false;
  // Tango is a town as well.
  if (outshone && !firm && PASTIME.exec(shown.toLowerCase())?.[0] === shown.toLowerCase()) return false;
  // Bologna and Phoenix are words too, but seldom.
  const isRareWord = name.standing === "famous-word" && shown.length > 4 && !isWord(shown.toLowerCase());
  if (isRareWord && !outshone && !/\b(?:an?|the|some|my|of)$/.test(lead)) return true;
  // Initials are no word, so it is enough that they open the message: "sf w my roommates".
  const isInitials = name.standing === "famous-word" && /^[a-z]{2}$/i.test(shown) && name.start === 0;
  if (isInitials && !outshone && ends) return true;
  switch (name.standing) {
    case "famous":
      return !ALSO_A_THING.test(shown) || firm || followed || alone;
    case "famous-word":
      return (
        firm ||
        listed ||
        (followed && !AFTER_AN_ADJECTIVE.test(after)) ||
        (capital && ends) ||
        (proposed && !outshone && !AFTER_AN_ADJECTIVE.test(after)) ||
        (alone && !/^nice\W*$/.test(scan.text))
      );
    case "major":
      return (
        firm || listed || followed || alone || hinted || proposed || (!outshone && (ends || opens) && shown.length > 3)
      );
    case "minor":
      return (
        (capital || shown.length > 3) &&
        (firm ||
          listed ||
          alone ||
          proposed ||
          (ends && (hinted || (capital && !outshone && HAS_LENGTH.test(scan.text)))) ||
          (followed && !AFTER_AN_ADJECTIVE.test(after)))
      );
    case "word":
      return capital && firm && !ALSO_A_LABEL.test(shown);
  }
}

function isMeantInChinese(scan: Scan, mention: PlaceMention, { listed, outshone }: Company): boolean {
  const name = scan.text.slice(mention.start, mention.end);
  if (ZH_NEVER_BEFORE.test(scan.after(mention)) || isPerson(scan, mention)) return false;
  if (mention.standing === "famous") return name !== "汉堡" || !scan.lead(mention).includes("吃");
  const apart =
    opensClause(scan, mention) && (mention.standing === "major" || name.length > 2 || scan.trail(mention) === "");
  // Beside a famous city, 去观音寺 is more likely one of its sights than a village far away.
  const cued =
    outshone && mention.standing === "minor"
      ? ZH_CUE_AFTER.test(scan.after(mention)) || ZH_ONWARD.test(scan.lead(mention))
      : isCuedInChinese(scan, mention) || apart;
  return !mention.embedded && (cued || listed) && !ZH_ALSO_A_WORD.test(name);
}

function isEmbedded(scan: Scan, name: PlaceName, previous?: PlaceName, next?: PlaceName): boolean {
  const [lead, after] = [scan.lead(name), scan.after(name)];
  if (!hasHan(scan.text.charAt(name.start))) {
    const [, word] = /\b(?:see|visit|skip)\b(?:.* )?([a-z]+)$/.exec(lead) ?? [];
    return (
      PART_OF_NAME_AFTER.test(after) ||
      PART_OF_NAME_BEFORE.test(lead) ||
      IN_A_VENUE.test(lead) ||
      (word !== undefined && word.length > 3 && !isEveryday(word) && previous?.end !== name.start - 1)
    );
  }
  const inBranch = /[^\s\d]\([^)]*$/.test(lead) && /^[^(]*[店馆区]\)/.test(scan.trail(name));
  return (
    inBranch ||
    (/[住订]在?$/.test(lead) && /^大?[酒饭]店/.test(after)) ||
    !(ZH_BOUNDARY.test(after) || (next?.start === name.end && next.standing !== "minor") || scan.isRead(name.end))
  );
}

/** Every name of a city or region that seems meant as one. Nothing is blanked out. */
export function findPlaceMentions(scan: Scan, gazetteer: Gazetteer, isGoal: (span: Span) => boolean): PlaceMention[] {
  const names = findPlaceNames(scan, gazetteer, (span) => expectsCity(scan, span));
  const outshone = names.some(
    (name) => name.standing === "famous" && !name.region && isGoal(name) && !isPerson(scan, name),
  );
  const joins = (a: Span, b: Span) => b.start - a.end < 14 && LISTS.test(scan.text.slice(a.end, b.start));
  const isKnown = (other?: PlaceName): other is PlaceName =>
    other?.standing === "famous" || other?.standing === "major";
  let lastMeant: PlaceName | undefined;
  return names.flatMap((name, at) => {
    if (names.length > 1 && isInATaste(scan, name)) return [];
    const [previous, next] = [names[at - 1], names[at + 1]];
    const follows = isKnown(previous) && previous === lastMeant && joins(previous, name) && endsThere(scan, name);
    const runsOn = name.standing === "minor" && (previous?.end === name.start || next?.start === name.end);
    const company = { listed: !runsOn && (follows || (isKnown(next) && joins(name, next))), outshone };
    const inList = follows && hasHan(scan.text.charAt(name.start)) && !ZH_LANDMARK_AFTER.test(scan.after(name));
    const mention = { ...name, embedded: !inList && isEmbedded(scan, name, previous, next) };
    const isMeant = hasHan(scan.text.charAt(name.start))
      ? isMeantInChinese(scan, mention, company)
      : (hasHan(scan.text) && isCuedInChinese(scan, name) && (scan.chinese || hasHan(scan.after(name).charAt(0)))) ||
        isMeantInEnglish(scan, name, company);
    if (!name.qualified && !isMeant) return [];
    lastMeant = name;
    return [mention];
  });
}
