import type { Request, Wish } from "../../trip/request.ts";
import { KINDS } from "../../world/kinds.ts";
import { isKnownTaste } from "../../world/taste-words.ts";
import { isEveryday } from "./everyday.ts";
import { endsLikeAPlace, isName, listAt, nameAt } from "./names.ts";
import { LANDMARK } from "./place-mentions.ts";
import { isRefused, refusals } from "./polarity.ts";
import { byPosition, HAN, type Hit, hitsIn, part, re, type Scan, type Span } from "./scan.ts";
import { INTERESTS } from "./tastes.ts";

const MOST_WISHES = 30;
const MOST_WORDS = 7;

type Kind = Wish["kind"];
export type Wished = Span & { wish: Wish; refused: boolean };

const VERBS: [Kind, RegExp][] = [
  [
    "stay",
    re`\b(?:stay|staying|sleep|hotel(?: is)?|hostel|somewhere|room) (?:at|in|near|around|close to|next to|by) |(?:入住|(?<![记抓忍])住在?(?![宿的得])|(?:酒店|住宿)(?:是|选择|选|就?订|定))`,
  ],
  ["food", re`\b(?:eat|dine|dinner|lunch|meal|table) at |(?:品尝|尝尝|尝试|(?<![好小吃])吃(?![货吃喝饭的]))`],
  [
    "sight",
    re`\b(?:must[ -](?:sees?|visit|do)(?: (?:are|is))?|see|seen|visit(?:ing|ed)?|includ(?:e|ing)|miss|skip(?:ping)?|avoid|drop|remove|add|check out|go (?:to|up)|been to|climb|tour of|tickets? (?:for|to)|(?:day|trip) (?:at|to)|no|not(?! (?:\w+ )?(?:interested|fussed|bothered|keen))|except|without|want|do|
      (?:interested in|(?:fussed|bothered|care) about|keen on)):? |
      (?:参观|游览|游玩|打卡|必去|逛逛?|去(?!年)过?了?|看看?|爬|包括|安排|选择)`,
  ],
];
const FIRM_VERB = re`must|ticket|visit|skip|miss|see|includ|check out| at |stay|hotel|参观|游览|打卡|必去|住|酒店|一整?天`;
const ZH_DESIRE = re`(?:想|要|必须|一定|得|希望|打算|计划|准备|不|别|并|再|还|重点|可以|顺便)去?$|^$`;
const HOTEL = re`\b(?:hotel|hostel|inn|resort|ryokan|hilton|hyatt|marriott)\b|酒店|宾馆|民宿|客栈|旅舍`;
const EATERY = re`\b(?:restaurant|cafe|bistro|trattoria)\b|餐[厅馆]|饭店|菜馆|酒楼|[^酒]店\)`;
const ABOUT_ROOMS = re`\b(?:hotels?|hostels?|rooms?|accommodations?|stay|staying|place with|somewhere with)\b|酒店|住|房|宾馆`;

const kindOfName = (words: string, said: Kind): Kind =>
  said === "food" ? said : HOTEL.test(words) ? "stay" : said === "sight" && EATERY.test(words) ? "food" : said;

const ANY_KIND = new RegExp(KINDS.map(({ said }) => said.source).join("|"));

const QUOTED = re`(?<![a-z])(?<mark>["'])(?<name>[^"'\n▪](?:[^"'\n▪]|(?<=[a-z])'(?=[a-z])){1,90})\k<mark>(?![a-z])`;

/** Names in quotation marks, taken before their words can be mistaken for cities, dates or counts. */
export function takeQuoted(scan: Scan, isCity: (name: string) => boolean): Wished[] {
  const quoted = scan.take(QUOTED, (hit) => {
    const name = scan.quote({ start: hit.start + 1, end: hit.end - 1 }).replace(/[.,]$/, "");
    const isWhole = hit.end - hit.start > scan.text.length - 3;
    return isWhole || isCity(name) || !isName(name.replaceAll("的", "")) ? undefined : { name };
  });
  return quoted.flatMap((span) => {
    const lead = scan.lead(span);
    if (/\b(?:near|around|closest to|close to)(?: the)?$/.test(lead) || /^(?:附近|周边|旁边)/.test(scan.trail(span))) {
      scan.doubts.push(span);
      return [];
    }
    const said = /(?:meal|eat|dine|dinner|lunch) at$|吃$/.test(lead)
      ? "food"
      : /stay\w* at$|住$/.test(lead) || /^(?:hotel|酒店|旗下)/.test(scan.trail(span))
        ? "stay"
        : "sight";
    return [
      {
        ...span,
        wish: { kind: kindOfName(span.name.toLowerCase(), said), name: span.name },
        refused: isRefused(scan, span),
      },
    ];
  });
}

/** 解放碑附近的某店, and 某店，在解放碑附近, become 某店(解放碑): the way that branches are listed. */
function withBranch(scan: Scan, span: Span, name: string): string {
  const [, where, what] = /^(.+?)(?:(?:附近|旁边)的?|的)(.{2,})$/.exec(name) ?? [];
  if (where && what && !/[能有带看]/.test(where)) return `${what}(${where})`;
  const [hint = "", near] = /^,(?:在|位于)?([^,。住]{2,12})(?:附近|旁边|那家)(?=$|[,。])/.exec(scan.after(span)) ?? [];
  if (!near) return name;
  scan.mask({ start: span.end, end: span.end + hint.length });
  return `${name}(${near})`;
}

function objectsOf(scan: Scan, verb: Hit, said: Kind): Wished[] {
  const firm =
    FIRM_VERB.test(verb.text) ||
    (scan.chinese &&
      (ZH_DESIRE.test(scan.lead(verb)) || scan.isRead(verb.start - 1)) &&
      !/选择|安排|包括/.test(verb.text));
  const whole = listAt(scan, verb.end);
  // A list of two has no comma, so "without the queues, and the islands" refuses one thing.
  const endsAtOnce = whole[0] && scan.after(whole[0]).startsWith(", and ") && isRefused(scan, whole[0]);
  const listed = endsAtOnce ? whole.slice(0, 1) : whole;
  const expected = firm && (/must|skip/.test(verb.text) || listed.some((span) => isName(scan.quote(span))));
  const items = listed.filter((span) => {
    const words = scan.text.slice(span.start, span.end);
    const marked = /^(?:the |\p{Lu})/u.test(scan.quote(span)) && !/^(?:want|do|not) $/.test(verb.text);
    const isItem = expected && (marked || words.split(" ").length <= 2);
    return (
      words.split(" ").length <= MOST_WORDS &&
      isName(scan.quote(span), isItem) &&
      (firm || marked || (endsLikeAPlace(words) && !words.endsWith("s")))
    );
  });
  if (items.length > 0) scan.leftOut.push(...listed.filter((span) => !items.includes(span)));
  const refused = items[0]
    ? isRefused(scan, items[0]) && !/\b(?:it|go|back) again\b/.test(scan.trail(items[0]))
    : false;
  // What someone does not eat is rarely a restaurant.
  const isIngredient = (span: Span) => refused && said === "food" && !endsLikeAPlace(scan.quote(span)) && scan.chinese;
  return items
    .filter((span) => !isIngredient(span))
    .map((span) => {
      const name = nameAt(scan, span);
      const kind = kindOfName(name.toLowerCase(), said);
      const isCuisine = kind === "food" && /^.{1,3}(?:菜|料理)$/.test(name);
      scan.mask(span);
      return {
        ...span,
        wish: isCuisine ? { kind, tag: name } : { kind, name: scan.chinese ? withBranch(scan, span, name) : name },
        refused,
      };
    });
}

/** In 看电影 the verb is part of a hotel's feature. */
const beginsKind = (scan: Scan, verb: Hit) =>
  [ANY_KIND, INTERESTS.hiking, INTERESTS.beach].some(
    (kind) => kind.exec(scan.text.slice(verb.start, verb.end + 8))?.index === 0,
  );

const VERDICT = part` (?:(?:is|are) (?:a )?musts?|for sure|definitely|obviously|of course|(?:is|are) (?:top of|on) (?:the|our|my) list|(?:is|are) non[ -]negotiable)\b`;
const ZH_VERDICT = part`[是都也]?(?:(?:一定|肯定|必须|都|也)[要得]?[去看]|必[去看]|必打卡|不能错过|(?<!可)就?不去了?|(?:以前|之前|上次|已经)?去过了|(?:外面)?看看就[行好]|[去玩住](?:一天|一晚|半天))`;
const BEFORE_VERDICT = re`(?<=^|[,.;!\n。 ▪])(?!but |so )(?=[^,.;!\n。▪ ](?:(?! but | so )[^,.;!\n。▪]){1,50}?(?:${VERDICT}|${ZH_VERDICT}(?:$|[,。 !的])))[^,.;!\n。▪]{2,50}`;
/** "Disneyland one day", 鼓浪屿住一晚: a place, and then the length that was read beside it. */
const FOR_A_DAY = re`(?<=^|[,.;!\n。] ?)(?:[a-z][a-z' ]{2,30}?(?= (?:for )?▪+(?:$|[,.;!]))|${HAN}{2,8}?(?=[去玩住要]▪+(?:$|[ ,。])))`;
const A_DAY = re`^ ?(?:(?:for )?(?:one|a) day|[去玩住要]一整?[天晚])`;
const PROPER_NAME = /\b(?:Mt\.|\p{Lu}[\p{L}'-]+)(?: (?:of |de |the |by the )?\p{Lu}[\p{L}'-]+){1,4}/gu;
/** Names that hold the word of a kind or a taste, with no capitals to show that they are one: "kew gardens", 海洋公园. */
const NAMED_KIND = re`\b(?<word>[a-z]{3,}) (?:gardens?|market|park|mountains)\b|(?<=^|[ ,。、和跟午]|[早晚]上)(?:(?![和跟去想看逛的欢爱多些个不午]|[早晚]上)${HAN}){2,5}(?:公园|夜市)`;
const ENDS_IN_LANDMARK = re`\b${LANDMARK}$|^${LANDMARK} (?:of|by)|^(?:mt\.?|mount|lake) `;
const A_SORT = re`^(?:botanic(?:al)?|zen|flea|amusement|trampoline|skate|safari|christmas|xmas|\w+(?:ese|ish|ian|ch))$|街心|城市|湿地|森林`;
const ADDED = re`(?:^|\b(?:and|plus|then|to|via|also|maybe|day (?:in|at)))(?: the)?$`;
const NEEDS_VERDICT = re`${VERDICT}|${ZH_VERDICT}`;
const ENDING_VERDICT = re`${ZH_VERDICT}.*$`;

/** The day in these was read as a length. What a whole day is set aside for is a must-see. */
const A_DAY_FOR = re`(?:[还再要想][去玩]|(?<=陪.{1,3})玩|[留抽花])一整?天(?:给|去看?|玩)?|(?<!half )\b(?:a|one) (?:whole |full )?day (?:at|in|out to) `;

export function takeNamedWishes(scan: Scan): Wished[] {
  const givenADay = hitsIn(scan.text, A_DAY_FOR)
    .slice(0, MOST_WISHES)
    .flatMap((hit) => objectsOf(scan, hit, "sight"));
  const afterVerbs = VERBS.flatMap(([kind, verb]) =>
    scan
      .find(verb)
      .slice(0, MOST_WISHES)
      .flatMap((hit) => (scan.isRead(hit.start) || beginsKind(scan, hit) ? [] : objectsOf(scan, hit, kind))),
  );
  const judged = NEEDS_VERDICT.test(scan.rest)
    ? scan.find(BEFORE_VERDICT).flatMap(({ start }) => listAt(scan, start))
    : [];
  const capitalised = hitsIn(scan.shown, PROPER_NAME);
  const proper = capitalised.filter(({ text }) => ENDS_IN_LANDMARK.test(text.toLowerCase()));
  // "San Francisco and Big Sur": a name that nothing knows is said back.
  scan.leftOut.push(
    ...capitalised.filter((hit) => ADDED.test(scan.lead(hit)) && scan.rest.lastIndexOf("▪", hit.start) >= 0),
  );
  const forADay = scan.find(FOR_A_DAY).filter((hit) => A_DAY.test(scan.after(hit)));
  const uncapitalised = scan
    .find(NAMED_KIND)
    .filter(({ text, groups: { word } }) => !isKnownTaste(text) && !(word && (isEveryday(word) || A_SORT.test(word))));
  const others = [...judged, ...proper, ...forADay, ...uncapitalised].flatMap((span): Wished[] => {
    const verdict = ENDING_VERDICT.exec(scan.text.slice(span.start, span.end));
    const named = { start: span.start, end: span.end - (verdict?.[0].length ?? 0) };
    const words = scan.rest.slice(named.start, named.end);
    if (words.includes("▪") || !isName(scan.quote(named)) || /\b(?:near|around)(?: the)?$/.test(scan.lead(named)))
      return [];
    const [refused = false] = refusals(scan, [named]);
    scan.mask(named);
    return [{ ...named, wish: { kind: kindOfName(words, "sight"), name: nameAt(scan, named) }, refused }];
  });
  return [...givenADay, ...afterVerbs, ...others];
}

const OTHER_FEATURE = re`(?<=(?:酒店|房间|宾馆)(?:最好|一定|必须|需|希望)?(?:要有|要|有|带|能提供|提供))(?![有能可离在靠近便干安好])${HAN}{2,6}(?=$|[,。;!\n ])`;

/** Kinds of sight, food and room, in the writer's own words. Nothing is blanked out: the same words tell of interests. */
export function findKindWishes(scan: Scan): Wished[] {
  const hits = scan.find(ANY_KIND).flatMap((hit) => {
    const aboutRooms = ABOUT_ROOMS.test(scan.around(hit).replace(/\bstay(?:ing)? (?:for|\d)/, ""));
    const kinds = KINDS.filter(({ said }) => said.exec(hit.text)?.[0] === hit.text);
    const kind = kinds.find(({ kind }) => kind !== "stay" || aboutRooms || /pool|ryokan|airbnb/.test(hit.text))?.kind;
    return kind && !(kind === "sight" && aboutRooms && /view|景/.test(hit.text)) ? [{ ...hit, kind }] : [];
  });
  const refused = refusals(scan, hits);
  const known = hits.map((hit, at) => ({
    start: hit.start,
    end: hit.end,
    wish: { kind: hit.kind, tag: scan.quote(hit) },
    refused: refused[at] ?? false,
  }));
  const features = scan.find(OTHER_FEATURE).filter((hit) => !ANY_KIND.test(hit.text));
  return [
    ...known,
    ...features.map((hit): Wished => ({ ...hit, wish: { kind: "stay", tag: scan.quote(hit) }, refused: false })),
  ];
}

export function wishLists(wished: Wished[]): Request {
  const list = (refused: boolean) => {
    const wishes = wished
      .filter((one) => one.refused === refused)
      .sort(byPosition)
      .map(({ wish }) => wish);
    const unique = [...new Map(wishes.map((wish) => [JSON.stringify(wish), wish])).values()];
    return unique.length > 0 ? unique.slice(0, MOST_WISHES) : undefined;
  };
  return { include: list(false), exclude: list(true) };
}
