import type { Gazetteer, Meaning } from "../../sources/gazetteer/gazetteer.ts";
import { hasHan, nameKey } from "../fold.ts";
import { type Hit, part, READ, re, type Scan, type Span } from "./scan.ts";

const MOST_WORDS = 5;
const MOST_CHARACTERS = 12;
/** Each guess at a typo compares some thousand names. */
const MOST_GUESSES = 8;

export interface PlaceMention extends Span, Meaning {
  /** Only part of a longer name, such as the London Eye or 上海迪士尼. */
  embedded: boolean;
}

export const LANDMARK = part`museums?|gallery|tower|palace|castle|cathedral|basilica|church|abbey|temple|shrine|mosque|bridge|
  park|gardens?|square|market|zoo|aquarium|wall|gate|opera|eye|falls|lake|river|street|road|avenue|beach|studios|disney\w*|fort|
  pagoda|hill|mountain|fountain|steps|forum|memorial|university|tomb|statue|harbou?r|plaza|quarter|district|skytree|dungeon`;

const TOKEN = re`[\u4e00-\u9fff]|[a-z\u00df-\u024f\u0370-\u052f\uac00-\ud7af]+(?:'(?!s\b)[a-z]+)*`;
const CUE_BEFORE = re`(?:\b(?:in|to|from|visit|visiting|via|then|plan|around|explore|exploring|about|for|near|leaving|destination:|origin:|city:)|>)$`;
const FIRM_CUE = re`(?:\b(?:in|to|from|via|then|plan)|>)$`;
const CUE_AFTER = re`^[ ,:-]*(?:for |in |from |on |next |this )?(?:\d|(?:two|three|four|five|six|seven|ten|a) (?:day|night|week)|weekend|tomorrow|today)|
  ^ (?:trip|itinerary|weather|city break|holiday|vacation|getaway|then\b|to [a-z]|>)`;
const BOUNDARY = re`^(?:$|[^ a-z]| [^a-z]| (?:for|in|on|at|from|to|with|and|then|or|next|this|please|by|over|during|via|trip|after|before|sometime|around|instead|
  but|we|i|me|solo|first|too|under|between|like|is|weather|itinerary|tomorrow|today)\b)`;
const PART_OF_NAME_AFTER = re`^ (?:${LANDMARK}|air(?:lines|ways)?|hilton|hotel\b(?! (?:under|near|for|with|rec))|style|duck|cheesecake|pizza|time|rolls?|sprouts|cuisine|sauce|hat|
  (?:city|united|fc) (?:wall|game|match))\b`;
const PART_OF_NAME_BEFORE = re`\b(?:${LANDMARK}|bank|university|hotel|duomo) (?:of|de|di)$|\b(?:hotel|air|mount|lake|little|gare de|named|called|name is)$`;
const A_PERSON = re`\b(?:with|friend|wife|husband|sister|brother|daughter|son|me and|me &)$`;

const ZH_CUE_BEFORE = re`(?:[去到从在飞往回至住游逛改]|位置|坐标|目的地|出发地|下|[先再]|最后|然后|[>+]):?$`;
const ZH_CUE_AFTER = re`^[市县 ]?(?:玩|游|旅[游行]|出发|自由行|自驾|[攻功]略|行程|出差|天气|[明今后]天|有什么|有啥|[到去飞]|[\d一两三四五六七八九十]+[天日晚])`;
const ZH_BOUNDARY = re`^(?:$|[^\u4e00-\u9fff]|[市县]?(?:[玩游旅出去到飞的和跟与及或还再最看吃逛过待呆住有是在明今后下这那周怎哪什啥要想走坐吧呢吗了啊呀嘛哦办开买带找度穷亲蜜毕深必好冷热会能都也就各共往直转回来起请帮求推多几比给里拍打见参泡滑爬赏预人订]|
  然后|天气|气温|温度|本[地周]|自[由驾]|[攻功]略|行程|之[旅行]|美食|景点|酒店(?!\()|住宿|高铁|火车|动车|机票|航班|演[唱出]|特[色种]|小吃|现在|举[办行]|结婚|团建|[\d一两二三四五六七八九十]+[个天日晚月号人周])|[市县](?![\u4e00-\u9fff]))`;
const ZH_NEVER_BEFORE = re`^(?:[东西南北中]?路(?!线)|街|银行|航空|烤鸭|菜|话|时间|人(?![均文])|队|拉面|炒饭|牛肉|料理|火锅|小面|包)`;

function longestAt(scan: Scan, tokens: Hit[], at: number, gazetteer: Gazetteer) {
  const first = tokens[at];
  if (!first) return undefined;
  const han = hasHan(first.text);
  let best: { meaning: Meaning; key: string; last: number } | undefined;
  let key = "";
  for (let last = at; last < at + (han ? MOST_CHARACTERS : MOST_WORDS); last++) {
    const token = tokens[last];
    const gap = last > at ? scan.text.slice(tokens[last - 1]?.end, token?.start) : "";
    if (!token || hasHan(token.text) !== han || !/^(?:|[ -]|\. ?)$/.test(gap) || (han && gap === " ")) break;
    const word = token.text === "saint" ? "st" : token.text.replaceAll("'", "");
    key += gap && !(gap === "." && token.text.length === 1) ? ` ${word}` : word;
    if (!gazetteer.begins(key)) break;
    const meaning = gazetteer.meaning(key);
    if (meaning) best = { meaning, key, last };
  }
  return best;
}

/** "Portland, Maine", "Paris TX", "Naples Italy". */
function qualified(scan: Scan, span: Span, key: string, gazetteer: Gazetteer) {
  const [, gap = "", words = ""] =
    /^(,? \(?|,)([a-z]+(?: [a-z]+){0,2})/.exec(scan.rest.slice(span.end, span.end + 40)) ?? [];
  const parts = words.split(" ");
  for (let count = parts.length; words && count > 0; count--) {
    const area = parts.slice(0, count).join(" ");
    const end = span.end + gap.length + area.length;
    const mayBeWord = /^(?:in|or|me|at|to|is|it|no|so|be|us|my|by|do|hi|ok|id|as|am|de|al|la)$/.test(area);
    if (
      mayBeWord &&
      !/[A-Z]{2}$/.test(scan.quote({ start: span.end, end })) &&
      !/^(?:me|or)(?:$|,| ?\d)/.test(gap.includes(",") ? scan.text.slice(end - 2, end + 3) : "")
    )
      continue;
    const city = gazetteer.within(key, area);
    if (city) return { end, cities: [city] };
  }
  return undefined;
}

function isMeantInEnglish(scan: Scan, mention: PlaceMention, listed: boolean): boolean {
  const lead = scan.lead(mention);
  const after = scan.after(mention);
  const ends = BOUNDARY.test(after) || scan.isRead(mention.end + 1);
  const opens = /^[ ▪]*$/.test(scan.unreadLead(mention));
  const shown = scan.quote(mention);
  const capital = /^\p{Lu}/u.test(shown) && !opens;
  const firm = FIRM_CUE.test(lead) && ends && !/interested in$|in to$/.test(lead);
  const alone = /^[^a-z]*$/.test(
    scan.rest.slice(Math.max(0, mention.start - 40), mention.start) + scan.rest.slice(mention.end, mention.end + 40),
  );
  const followed = CUE_AFTER.test(after) && (opens || CUE_BEFORE.test(lead));
  if (A_PERSON.test(lead)) return false;
  switch (mention.standing) {
    case "famous":
      return (
        mention.region === undefined ||
        !/^(?:turkey|jordan|chad|java|jersey|guinea)$/.test(shown) ||
        firm ||
        followed ||
        alone
      );
    case "famous-word":
      return (
        firm ||
        (followed && !/ to /.test(after.slice(0, 4))) ||
        (followed && /^ to (?!see|meet|be|have|go|do|know)/.test(after) && opens) ||
        listed ||
        (capital && ends) ||
        (alone && (shown !== "nice" || scan.text.length > 6))
      );
    case "major":
      return CUE_BEFORE.test(lead) || followed || listed || alone || (ends && (opens || capital));
    case "minor":
      return (
        (CUE_BEFORE.test(lead) && ends && (capital || shown.length > 3)) ||
        (followed && opens) ||
        (listed && shown.length > 3) ||
        (alone && shown.length > 3)
      );
    case "word":
      return (
        capital && firm && !/^(?:spring|summer|english|mobile|general|normal|central|universal|paradise)$/i.test(shown)
      );
  }
}

function isMeantInChinese(scan: Scan, mention: PlaceMention, listed: boolean): boolean {
  if (ZH_NEVER_BEFORE.test(scan.after(mention))) return false;
  if (mention.standing === "famous") return scan.quote(mention) !== "汉堡" || !/吃/.test(scan.lead(mention));
  const cued = ZH_CUE_BEFORE.test(scan.lead(mention)) || ZH_CUE_AFTER.test(scan.after(mention));
  const apart = scan.lead(mention) === "" && mention.standing === "major" && scan.trail(mention).length < 8;
  return (
    !mention.embedded &&
    (cued || listed || apart) &&
    !/^(?:自由|东方|来宾|城中)$/.test(scan.text.slice(mention.start, mention.end))
  );
}

const LISTS = /^(?:[ ,]*(?:and|&|\+|then|and then|or|to|>|-|\/|、|和|跟|再|或者?|还是|到)[ ,]*|, ?|)$/;

/** Every name of a city or region that seems meant as one. Nothing is blanked out. */
export function findPlaceMentions(scan: Scan, gazetteer: Gazetteer): PlaceMention[] {
  const tokens = scan.find(TOKEN);
  const candidates: (PlaceMention & { sure?: boolean })[] = [];
  let guesses = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token) continue;
    const best = longestAt(scan, tokens, at, gazetteer);
    if (best) {
      const span = { start: token.start, end: tokens[best.last]?.end ?? token.end };
      const previous = candidates.at(-1);
      // 江苏泰州: the province comes first.
      const inProvince =
        previous?.region &&
        /^省?$/.test(scan.text.slice(previous.end, span.start).slice(0, 2)) &&
        gazetteer.within(best.key, nameKey(previous.region));
      const narrowed = inProvince
        ? { start: candidates.pop()?.start ?? span.start, cities: [inProvince] }
        : qualified(scan, span, best.key, gazetteer);
      const mention = {
        ...span,
        ...best.meaning,
        ...(narrowed && { ...narrowed, region: undefined, sure: true }),
        embedded: false,
      };
      candidates.push(mention);
      while ((tokens[at + 1]?.start ?? mention.end) < mention.end) at++;
    } else if (token.text.length >= 4 && guesses < MOST_GUESSES) {
      const next = tokens[at + 1];
      const prior = tokens[at - 1];
      const spans = [
        next?.start === token.end + 1 && { start: token.start, end: next.end },
        prior?.end === token.start - 1 && { start: prior.start, end: token.end },
        token,
      ];
      for (const span of spans) {
        if (!span || span.start < (candidates.at(-1)?.end ?? 0)) continue;
        const opens = scan.unreadLead(span).replaceAll(READ, "").trim() === "";
        if (
          !FIRM_CUE.test(scan.lead(span)) &&
          !/(?:for|visit|and)$/.test(scan.lead(span)) &&
          !(opens && (CUE_AFTER.test(scan.after(span)) || scan.text.length < 25))
        )
          continue;
        if (!BOUNDARY.test(scan.after(span)) && !scan.isRead(span.end + 1)) continue;
        guesses++;
        const meaning = gazetteer.misspelt(nameKey(scan.text.slice(span.start, span.end)));
        if (!meaning) continue;
        candidates.push({ start: span.start, end: span.end, ...meaning, standing: "famous", embedded: false });
        if (span.end > token.end) at++;
        break;
      }
    }
  }

  return candidates.filter((mention, at) => {
    const [previous, next] = [candidates[at - 1], candidates[at + 1]];
    const joins = (a: Span, b: Span) => b.start - a.end < 12 && LISTS.test(scan.text.slice(a.end, b.start));
    const ends = BOUNDARY.test(scan.after(mention)) || scan.isRead(mention.end + 1);
    const isCity = (other: PlaceMention) => other.standing === "famous" || other.standing === "major";
    const listed = Boolean(
      (previous && isCity(previous) && joins(previous, mention) && ends) ||
        (next && isCity(next) && joins(mention, next)),
    );
    if (hasHan(scan.text.charAt(mention.start))) {
      const inBrackets = /[^\s\d]\([^)]*$/.test(scan.lead(mention)) && /^[^(]*[店馆区]\)/.test(scan.trail(mention));
      mention.embedded =
        inBrackets ||
        !(ZH_BOUNDARY.test(scan.after(mention)) || next?.start === mention.end || scan.isRead(mention.end));
      return mention.sure || isMeantInChinese(scan, mention, listed);
    }
    mention.embedded = PART_OF_NAME_AFTER.test(scan.after(mention)) || PART_OF_NAME_BEFORE.test(scan.lead(mention));
    if (scan.chinese && (ZH_CUE_BEFORE.test(scan.lead(mention)) || ZH_CUE_AFTER.test(scan.after(mention)))) return true;
    return mention.sure || isMeantInEnglish(scan, mention, listed);
  });
}
