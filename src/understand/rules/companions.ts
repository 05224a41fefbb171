import { COUNT, numberOf } from "./numbers.ts";
import { HAN, hitsIn, part, re, type Scan, type Span } from "./scan.ts";
import { isWithdrawn } from "./second-thoughts.ts";

export const CHILD = part`kids?|kiddos?|child(?:ren)?|toddlers?|bab(?:y|ies)|infants?|teens?|teenagers?|little ones?|newborn`;
export const ZH_CHILD = part`小孩[子儿]?|孩子|儿童|小朋友|娃娃?|宝宝|婴儿|(?:小学|[初高]中)生`;
const MINE = part`(?:(?:both |all )?(?:of )?(?:my|our|the|his|her) )?`;

const PEERS = part`(?:girl)?friends|(?:class|room|flat|house)?mates|buddies|pals|colleagues|coworkers|朋友|好友|闺蜜|同学|同事|室友|舍友|发小|兄弟|哥们`;

interface Relation {
  said: string;
  /** How many the word means by itself; 0 for a plural that needs a number. */
  heads: number;
  /** Words of one group overlap: "my parents" and, later, "mum" are two people. */
  group?: string;
  child?: boolean;
  elderly?: boolean;
}

const RELATIONS: Relation[] = [
  { said: "grandparents|爷爷奶奶|外公外婆|姥姥姥爷", heads: 2, group: "grand", elderly: true },
  {
    said: "grand(?:ma|mother|pa|father|dad)|gran(?:ny)?|nana?|奶奶|爷爷|外婆|外公|姥姥|姥爷",
    heads: 1,
    group: "grand",
    elderly: true,
  },
  { said: "老人家?|长辈", heads: 0, group: "grand", elderly: true },
  { said: "in-?laws|公婆|岳父岳?母", heads: 2, group: "in-laws" },
  { said: "(?:mother|father)[ -]in[ -]law|婆婆|公公|岳母|岳父|丈母娘|老丈人", heads: 1, group: "in-laws" },
  { said: "m[ou]ms|dads|mothers|fathers", heads: 0, group: "parents" },
  { said: "parents|folks|爸爸妈妈|爸妈|父母", heads: 2, group: "parents" },
  { said: "(?:step-?)?(?:m[aou]m|mother|dad|father)|m[ou]mmy|mama|妈妈?|爸爸?|母亲|父亲", heads: 1, group: "parents" },
  {
    said: "wife|husband|hubby|hubs|wifey|partner|spouse|[gb]f|(?:girl|boy)friend|fiancee?|novi[ao]|(?:other|better) half|missus|mrs|significant other|老婆|老公|[男女]朋友|[男女][友票]|对象|媳妇|爱人|太太|先生|妻子|丈夫|老伴儿?|未婚[夫妻]",
    heads: 1,
    group: "partner",
  },
  {
    said: "twin (?:boys|girls|sons|daughters|teens|teenagers|toddlers|babies|kids)|(?:teen|teenager|toddler|baby|infant|newborn) twins|twins|双胞胎(?:女儿|儿子|宝宝)?|龙凤胎|一儿一女|一双儿女",
    heads: 2,
    child: true,
  },
  {
    said: "kids|kiddos|children|toddlers|babies|infants|teens|teenagers|little ones|sons|daughters|grand(?:kids|children|sons|daughters)|nieces|nephews|littles|youngsters|孩子们",
    heads: 0,
    child: true,
  },
  {
    said: `${CHILD}|grandchild|son|daughter|grandson|granddaughter|niece|nephew|${ZH_CHILD}|儿子|女儿|闺女|孙[子女]`,
    heads: 1,
    child: true,
  },
  {
    said: "friends|mates|buddies|pals|besties|girlfriends|roommates|flatmates|housemates|classmates|siblings|colleagues|coworkers|sisters|brothers|cousins|others|other (?:people|girls|guys|lads)|family|朋友们|同事们|家人|全家",
    heads: 0,
  },
  {
    said: "friend|pal|boss|flatmate|housemate|classmate|bestie|bff|mate|buddy|colleague|coworker|sister|sis|brother|bro|cousin|aunt|uncle|roommate|朋友|好友|闺蜜|同学|同事|室友|舍友|发小|老板|客户|[表堂学][姐妹哥弟]|[小大]?姨妈?|姑[姑妈]|舅[舅妈]|叔叔|兄弟|哥们|姐姐?|妹妹?|(?<![加西亚洛])哥哥?|弟弟?",
    heads: 1,
  },
];
export const RELATION = part`${RELATIONS.map(({ said }) => said).join("|")}`;
const RELATION_PATTERNS = RELATIONS.map((relation) => ({ ...relation, whole: new RegExp(`^(?:${relation.said})$`) }));
/** Between a count and its peers, a word or two may say how they know each other: "four uni friends", 四个大学同学. */
const SORT_OF_PEERS = part`(?<=${COUNT} )(?:(?!(?:day|night|week|and|with|plus|for|then|the|our|from|see|meet|visit)\b)[a-z-]{3,12}(?<!s|ing) ){1,2}(?=${PEERS})|
  (?<=[个位名])(?:(?![和跟与带陪去到找看见给是有人月天周])${HAN}){2,5}?(?<![小男女])(?=${PEERS})`;
const COMPANION = re`(?<![a-z])${MINE}(?:(?!\d{3})(?<count>${COUNT}|an?|俩) ?[个位名]?)?(?: ?of my |[我他她]的?|好|老|一对|十[几多]岁的|[上读]?(?:幼儿园|小学|初中|高中|.年级)的|${SORT_OF_PEERS})?(?<aged>▪+ ?的?)?
  (?:(?:best|little|young|small|elderly|old|older|teenage|adult|grown(?:[ -]up)?|other|good|close|(?<=(?:my|our) (?:\w+ )?)(?!and|with|plus|for)[a-z-]{3,12}) )??
  (?<whose>(?:brother|sister|son|daughter|friend)'s (?=wife|husband|partner|[a-z]+friend))?(?<who>${RELATION})(?![a-z-]|'(?!s (?:coming|joining))| (?:friendly|stuff|activit|club|menu|room|trip|holiday|vacation)|乐园|房|票|推荐|说)`;
const LIST_GOES_ON = re`^(?: ?\(?▪+\))?(?:[,、 ]| and | & |, )(?:my |our |her |his |me\b|我|${COUNT} ${CHILD}|(?:(?:an? )?▪+ )?${RELATION}(?![a-z]))`;
/** "Grandparents taking two boys" names the writers. */
const BRINGS = re`^(?: (?:taking|bringing|travell?ing with) |带着?(?:孙|外孙))`;
const TAKES_THEM = re`\b(?:tak|bring|treat)(?:e|ing)? (?:her|him|them)\b|[带陪][他她]`;
const WITH = re`(?:\b(?:with|and|plus|taking|bringing|treating|surprising|accompanying|joined by|take|bring|(?<=(?:of us|people),? )including|for|me|myself)|[+&]|(?:[和跟与带陪及同、还]|(?<!参)加)[着上有]?个?我?的?)$`;
const AND_ME = re`^(?:(?:(?:[a-z]+|▪+|in (?:their|his|her) \S+|\(\d\d?\)) (?=(?:and|&) (?:i|me)\b))?(?:and|&|\+) (?:i|me|myself)\b|[和跟与]我|(?:is|are|'s) (?:coming|joining|tagging along)|也?一起|也[去来](?![过不])|陪着?我|开车)`;
const BUT_NOW = re`^,? but (?:now(?: it'?s| i'?m)? (?:just me|solo|going)|i'?m going (?:alone|solo)|(?:s?he|they) (?:can'?t|cannot) (?:come|make it))`;
/** Those named before this stay behind. */
const JUST_US = re`\b(?:just|only) me (?:and|&) my\b|[就只]有?我[和跟]`;
const SPOKEN_OF = re`^(?:(?:in|from|who lives in) \w+ )?(?:recommend|suggest|says|said|told)`;
/** "My sons (24 and 27)" are as many as their ages. */
const AGES_AFTER = re`^ \(\d\d?(?:(?:, | and | & )\d\d?)+\)`;
const AN_AGE_ASIDE = re`^ ?\(\d\d?岁?\)`;
const MAY_STAY_HOME = re`^(?:(?:might|may) (?:also )?(?:join|come)|(?:is|are)(?: not|n'?t) coming|(?:可能|也许)也?[去来]$|不[去来]了?$)`;
const SIBLING = re`brother|sister|cousin|[弟妹]`;

/** Those who come along. "Was going with my sister but now…" leaves her out. */
export function takeCompanions(scan: Scan, minors: Span[]) {
  let previous: (Span & { isChild?: boolean }) | undefined;
  const named = scan.take(COMPANION, (hit) => {
    const { count, who = "" } = hit.groups;
    const known = RELATION_PATTERNS.find(({ whole }) => whole.test(who));
    // A brother's wife is not the writer's partner.
    const relation = known && hit.groups.whose ? { ...known, group: undefined } : known;
    const lead = scan.lead(hit);
    const listed = previous
      ? /^[ ,、]*$/.test(scan.text.slice(previous.end, hit.start).replace(AN_AGE_ASIDE, "").slice(0, 4))
      : /(?:\b(?:me|myself|adults),|(?:^|[ ,])我[ ,]) ?$/.test(scan.before(hit));
    const counted = count !== undefined && !/^an?$/.test(count);
    const opensList = /(?:^|:)$/.test(lead) && LIST_GOES_ON.test(scan.rest.slice(hit.end, hit.end + 24));
    const isTaken = (/^my/.test(hit.text) || scan.chinese) && TAKES_THEM.test(scan.after(hit));
    if (
      !relation ||
      !(
        listed ||
        opensList ||
        (lead === "" && !/^(?:my|our)/.test(hit.text) && BRINGS.test(scan.after(hit))) ||
        isTaken ||
        (relation.child && /^ is \d/.test(scan.after(hit))) ||
        (counted && (relation.child || relation.elderly || !/^(?:one|一)$/.test(count))) ||
        WITH.test(lead) ||
        AND_ME.test(scan.after(hit).trim())
      )
    )
      return undefined;
    // 三姐 is the third sister, and here more likely part of a name.
    if (/^[二三四五六七][姐哥弟妹]$/.test(hit.text) && !WITH.test(lead)) return undefined;
    // A trip for one's parents may well be without the writer.
    const isGift =
      relation.heads === 2 && !relation.child && /\bfor$/.test(lead) && !AND_ME.test(scan.after(hit).trim());
    if (isGift || SPOKEN_OF.test(scan.trail(hit)) || MAY_STAY_HOME.test(scan.trail(hit))) return undefined;
    if (/\b(?:share|send|show|check|talk|discuss)(?: \w+){0,3} with$/.test(lead)) return undefined;
    // "Things for kids" is a taste, not a head count.
    if (/(?:\bfor|(?:适合|可以|能)带?)$/.test(lead) && !counted && !/^(?:my|our)/.test(hit.text)) return undefined;
    // In 儿子和他同学，两个孩子都是12岁 the classmate is a child, and the two are counted already.
    const followsChild = previous?.isChild === true;
    if (followsChild && relation.child && /^(?:都|分别)/.test(scan.trail(hit))) return undefined;
    const isPlaymate =
      followsChild && minors.length > 0 && /^(?:[他她]的?同学|h(?:is|er) (?:friend|classmate))$/.test(hit.text);
    previous = { ...hit, isChild: relation.child || isPlaymate };
    const ages = hitsIn(AGES_AFTER.exec(scan.after(hit))?.[0] ?? "", /\d+/).length;
    const heads = count
      ? numberOf(count.replace(/^an$/, "a"))
      : hit.text.startsWith("both")
        ? 2
        : relation.heads || ages;
    // In "4 friends going to Rome" the writer is one of the four.
    const includesSelf =
      counted &&
      !relation.child &&
      (!relation.group || (lead === "" && /^想?去/.test(scan.trail(hit)))) &&
      !listed &&
      !/^(?:(?:and|&|\+|plus) (?:i|me|myself)\b|[和跟加]我)/.test(scan.after(hit).trim()) &&
      !/(?:with|and|plus|[+&和跟与带陪同加])我?的?$/.test(lead) &&
      !/\bmy\b/.test(hit.text);
    // "My 10-year-old brother" is a child, whatever the word.
    const isMinor = minors.some(({ start, end }) => end > hit.start && start <= hit.end + 2);
    return {
      relation: isPlaymate || (isMinor && SIBLING.test(who)) ? { ...relation, child: true } : relation,
      who,
      heads,
      counted,
      includesSelf,
      isMinor,
      grown: /adult|grown/.test(hit.text),
    };
  });
  const restart = scan.text.search(JUST_US);
  return named.filter(
    (companion) => companion.start >= restart && !isWithdrawn(scan, companion) && !BUT_NOW.test(scan.after(companion)),
  );
}

export function countCompanions(companions: ReturnType<typeof takeCompanions>, grownAges: number) {
  const heads = new Map<string, number>();
  const seen = new Set<string>();
  let unknownAdults = false;
  let unknownChildren = false;
  let grown = grownAges;
  for (const { relation, who, heads: count, counted, isMinor, grown: isGrown } of companions) {
    // In 带娃…一个7岁的女儿 the second says who the first is.
    const isTold =
      !counted && /^(?:孩子|娃娃?|kid|child)$/.test(who) && companions.some((one) => one.relation.child && one.counted);
    if (seen.has(who) || isTold) continue;
    seen.add(who);
    const child = relation.child && !isGrown && !(!isMinor && /son|daughter|儿子|女儿/.test(who) && grown-- > 0);
    const key = child ? "children" : (relation.group ?? who);
    const had = heads.get(key) ?? 0;
    if (!(count >= 1)) [unknownAdults, unknownChildren] = [unknownAdults || !child, unknownChildren || Boolean(child)];
    else if (child && had > 0 && !counted && /孩子|娃|kid|child/.test(who)) continue;
    else heads.set(key, relation.group && !counted ? Math.min(had + count, key === "partner" ? 1 : 2) : had + count);
  }
  const children = heads.get("children") ?? 0;
  const adults = [...heads.values()].reduce((sum, count) => sum + count, 0) - children;
  return { adults, children, unknownAdults, unknownChildren };
}

/** How many a message names by their relation, for one that says who joins or leaves. */
export function headsNamed(scan: Scan) {
  const hits = scan.find(COMPANION);
  // 孩子姥姥 and "my sister's boyfriend" are one person each.
  const named = hits.filter(
    (hit, at) =>
      !/^(?:'s |[的他她]?)$/.test(scan.text.slice(hit.end, hits[at + 1]?.start ?? Number.POSITIVE_INFINITY)) ||
      !hits[at + 1],
  );
  const people = named.flatMap(({ groups: { count, who = "" } }) => {
    const relation = RELATION_PATTERNS.find(({ whole }) => whole.test(who));
    return relation ? [{ ...relation, heads: count ? numberOf(count.replace(/^an$/, "a")) : relation.heads }] : [];
  });
  const sum = (isChild: boolean) =>
    people.reduce((all, { child = false, heads }) => all + (child === isChild ? heads || 2 : 0), 0);
  const isList = named.every(
    (hit, at) =>
      at === 0 ||
      /^(?:[ ,、&+和跟带着]|and|with|plus|her|his|their|[他她的])*$/.test(
        scan.text.slice(named[at - 1]?.end, hit.start),
      ),
  );
  return {
    adults: sum(false),
    children: sum(true),
    elderly: people.some(({ elderly }) => elderly) || undefined,
    isUnsure: !isList || people.some(({ heads }) => !heads),
  };
}
