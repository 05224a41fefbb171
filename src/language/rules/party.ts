import type { Request } from "../../trip/request.ts";
import { COUNT, numberOf } from "./numbers.ts";
import { CORRECTION, FORMERLY, type Hit, hitsIn, part, re, type Scan, type Span } from "./scan.ts";

const ADULT_AGE = 18;
const ELDERLY_AGE = 70;

const N = part`(?<count>${COUNT})`;
const CHILD = part`kids?|kiddos?|child(?:ren)?|toddlers?|bab(?:y|ies)|infants?|teens?|teenagers?|little ones?|newborn`;
const ZH_CHILD = part`小孩[子儿]?|孩子|儿童|小朋友|娃娃?|宝宝|婴儿`;
const MINE = part`(?:(?:both |all )?(?:of )?(?:my|our|the|his|her) )?`;

const GUESTS = re`${N} ?(?:\+|ish|or so)? ?(?:guests|-?guest(?! (?:house|room))|attendees|invitees|[位个名]?(?:宾客|客人|来宾|嘉宾))|(?:宾客|客人|来宾|嘉宾|guests?(?: list| count)?:?(?: of)? )(?:大概|大约|约|有)?(?<after>${COUNT})[人位个]?`;
/** "Our two boys", "2 girls aged 6 and 9", "three under ten". */
const YOUNG = re`(?<=(?:kids|children) \()(?<aside>${COUNT})(?= of them)|(?<=\b(?:my|our) )(?<own>${COUNT}) (?:little |young |teenage )?(?:boys|girls)\b|${N} (?:(?:little|young|teenage) (?:boys|girls)\b|(?:boys?|girls?)(?=,? \(?▪)|
  of (?:them|us|whom|which) (?:are )?(?:kids|children)\b|(?:of (?:them|us|whom) )?(?:are )?under[ -](?:1[0-8]|[2-9]|five|ten|twelve)s?\b)`;
const NO_CHILDREN = re`\b(?:no|0|zero|without|sans|minus)(?: the| our| my)? (?:kids|kiddos|children|little ones)\b(?! (?:stuff|activit|attraction))|\b(?:kid|child)-?free\b|\badults only\b|
  \b(?:kids|children) (?:are |will be |will )?(?:stay\w* (?:with|at|home|behind)|at home|not coming|aren'?t coming)(?: \w+)?|\bleaving the (?:kids|children)\b|
  (?:不|没|没有)带?${ZH_CHILD}|${ZH_CHILD}(?:不去|不带|放|留在)`;
const SHORTHAND = re`\b(?<adults>\d)a[ +,]*(?<children>\d)[ck]\b|(?<zhAdults>${COUNT})大(?<zhChildren>${COUNT})小(?!时)`;
const ADULTS = re`${N} ?(?:x ?|[个位])?(?:adults?|grown-?ups?|seniors?|[个位名]?(?:大人|成人|成年人))(?![a-z])|(?:adults:|成人:?) ?(?<after>\d\d?)`;
const AGE = part`\d\d?(?!\d)`;
const AGES = re`\b(?:ages?d?|who are|they're|(?:who|she|he)(?:'s| is)(?= \d\d?(?:$|[,.)]| and| years| ▪)))[ :](?<list>${AGE}(?:(?:,| and| &|, and) ?${AGE}(?! ?[▪a-z]{3,}(?<!and|years?))){0,5})|
  (?<=(?:${CHILD}|sons?|daughters?|boys|girls|twins)(?:,| are)? )\(?(?<bare>${AGE}(?:(?:, ?| and | ?& ?)${AGE}(?! ?[▪a-z]{4,})){1,5}|(?<=\()${AGE}(?=\)))|
  (?<old>(?:${AGE}(?:, | and (?:an? )?| & |岁?[和、])){0,4}(?:${COUNT}))[ -]?(?:(?:years?|yrs?)[ -]olds?|y/?o\b|周?岁半?的?|(?<months>months?[ -]old|个月大?的(?=宝|婴|娃)))`;
const HEADS = re`(?:\b(?:the )?)${N} (?:of us|people|travell?ers|guys|girls|lads|ladies|women|men|students|person|blokes|dudes|gals|folks|pensioners|retirees|backpackers|heads)\b(?<!\bone of us)|
  \b(?:group|party|family|team) of (?<of>${COUNT})|\b(?:we'?re|we are|we r|we(?:'ll| will) be) (?<are>${COUNT})(?! ?(?:-|days?|nights?|weeks?|hours?|min|years?|kids|child|friends|girls|guys|people|couples|of us|[a-z]{1,2}\b(?<!in)))|
  (?<![\d.,])(?<total>1?\d) (?:(?:in )?total|in all|altogether)\b|\bsplit (?<ways>${COUNT}) ways|\bthere (?:are|will be) (?<there>${COUNT})(?=$|[,.])|(?:一共|总共|一行)(?<all>${COUNT})[个位](?=$|[ ,。])|
  (?:人数|people:|travell?ers:) ?:?(?<label>\d\d?)|(?:一家|全家)(?<family>${COUNT})口人?|
  (?<![第每另])(?<zh>${COUNT}) ?[个位名]?人(?![均民文气间房])|(?:我们|我(?=[俩仨])|咱们?|娘|爷|姐|闺蜜|姐妹|兄弟|哥|夫妻|母女|父子|母子|父女|情侣)(?:一共|一行)?(?<we>[俩仨]|${COUNT}(?=个))个?(?:人|同学|朋友|女生|男生)?|(?<pair>[俩仨])人|
  (?<![和跟带与及同约])(?<peers>${COUNT})个(?:大?学生|女生|男生|女孩子|妹子|姐妹|年轻人|大老爷们)`;
const FOR_COUNT = re`\bfor ${N}(?=$|[,.;!?)]| ?▪| (?:in|to|on|from|please|at|with|next|this|under|and)\b)|
  (?<seats>${COUNT}) ?(?:x )?(?:(?:\w+ ){0,3}?(?:tickets?|seats?|flights)\b|张)`;
/** In "2 days in Vienna, then Prague for 3" the 3 are days. */
const NOT_FOR_PEOPLE = re`(?:rooms|table|booked|\bthen \w+(?: \w+)?)$`;
const BY_NAME = re`(?<=\bme (?:and|&) )(?!my|the|our)[a-z]{3,}(?= (?:are|want|wanna|going|need)\b)|(?<=^|[,.] )[a-z]{3,}(?= and i (?:are|want|would|need)\b)`;
const ALONE = re`\b(?:solo|alone|by myself|on my own|(?:just|only) (?:me|myself)(?!,? (?:and|&|\+|plus|my))|me,? myself and i|single (?:m[ou]m|mother|dad|father|parent))\b|单亲(?:妈妈|爸爸)|就我自己|我自己(?=$|[ ,。])|独自|独行|自己去|单人(?![房间床])`;
const PAIR = re`\b(?:a couple|couple'?s? (?:trip|getaway|break)|both of us|us two|us both|we two|we(?:'re| are)? both|the pair of us|(?:married|retired|young|older|elderly) couple|newlyweds)\b(?! of| days| more)|\bcouple(?=$|[,.])|情侣(?!房)|夫妻(?!肺)|两口子|老两口|小两口|两公婆|二人世界|双人(?=游|行|出)`;
const COUPLES = re`${N} ?(?:(?:other |more )?couples|对(?:情侣|夫妻|夫妇))`;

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
  { said: "m[aou]m|m[ou]mmy|mama|mother|dad|father|妈妈?|爸爸?|母亲|父亲", heads: 1, group: "parents" },
  {
    said: "wife|husband|hubby|hubs|wifey|partner|spouse|[gb]f|(?:girl|boy)friend|fiancee?|novi[ao]|(?:other|better) half|missus|mrs|significant other|老婆|老公|[男女]朋友|[男女]友|对象|媳妇|爱人|太太|先生|妻子|丈夫",
    heads: 1,
    group: "partner",
  },
  {
    said: "twin (?:boys|girls|sons|daughters)|twins|双胞胎(?:女儿|儿子|宝宝)?|龙凤胎|一儿一女|一双儿女",
    heads: 2,
    child: true,
  },
  {
    said: "kids|kiddos|children|toddlers|babies|infants|teens|teenagers|little ones|sons|daughters|grandkids|grandchildren|nieces|nephews|littles|youngsters|孩子们",
    heads: 0,
    child: true,
  },
  {
    said: `${CHILD}|grandchild|son|daughter|grandson|granddaughter|niece|nephew|${ZH_CHILD}|儿子|女儿|闺女|孙[子女]`,
    heads: 1,
    child: true,
  },
  {
    said: "friends|mates|buddies|pals|besties|girlfriends|roommates|flatmates|housemates|classmates|siblings|colleagues|coworkers|sisters|brothers|cousins|others|family|朋友们|同事们|家人|全家",
    heads: 0,
  },
  {
    said: "friend|pal|boss|flatmate|housemate|classmate|bestie|bff|mate|buddy|colleague|coworker|sister|sis|brother|bro|cousin|aunt|uncle|roommate|朋友|闺蜜|同学|同事|室友|舍友|发小|老板|客户|表[姐妹哥弟]|兄弟|哥们|姐姐?|妹妹?|哥哥?|弟弟?",
    heads: 1,
  },
];
const RELATION_PATTERNS = RELATIONS.map((relation) => ({ ...relation, whole: new RegExp(`^(?:${relation.said})$`) }));
const COMPANION = re`(?<![a-z])${MINE}(?:(?<count>${COUNT}|an?|俩) ?[个位名]?)?(?:我的?|好|老)?(?<aged>▪+ ?)?
  (?:(?:best|little|young|small|elderly|old|older|teenage|adult|grown|other|good|close|(?<=(?:my|our) (?:\w+ )?)(?!and|with|plus|for)[a-z-]{3,12}) )??
  (?<who>${RELATIONS.map(({ said }) => said).join("|")})(?![a-z'-]| (?:friendly|stuff|activit|club|menu|room|trip|holiday|vacation)|乐园|房|票|推荐|说)`;
const LIST_GOES_ON = re`^(?:[,、 ]| and | & |, )(?:my |our |me\b|我|${COUNT} ${CHILD}|(?:${RELATIONS.map(({ said }) => said).join("|")})(?![a-z]))`;
const TAKES_THEM = re`\b(?:tak|bring|treat)(?:e|ing)? (?:her|him|them)\b|[带陪][他她]`;
const WITH = re`(?:\b(?:with|and|plus|taking|bringing|treating|surprising|accompanying|joined by|take|bring|for|me|myself)|[+&]|[和跟与带陪及同、还][着上有]?我?的?)$`;
const AND_ME = re`^(?:(?:[a-z]+ (?=and i\b))?(?:and|&|\+) (?:i|me|myself)\b|[和跟与]我|(?:is|are) coming|也?一起)`;
const SIBLING = re`brother|sister|cousin|[弟妹]`;
const WRITER = re`\b(?:me|myself|i|my)\b|我`;
const SELF = re`\b(?:me|myself|i|i'm|im|my)\b|我(?!们)|[带陪和跟]`;

function takeAges(scan: Scan) {
  return scan.take(AGES, ({ groups: { list, bare, old, months } }) => ({
    ages: months
      ? [0]
      : hitsIn(list ?? bare ?? old ?? "", NUMBER)
          .map(({ text }) => numberOf(text))
          .filter((age) => age >= 0),
  }));
}
const NUMBER = re`${COUNT}`;

function takeCompanions(scan: Scan, minors: Span[]) {
  let previous: Span | undefined;
  return scan.take(COMPANION, (hit) => {
    const { count, who = "" } = hit.groups;
    const relation = RELATION_PATTERNS.find(({ whole }) => whole.test(who));
    const lead = scan.lead(hit);
    const listed = previous
      ? /^[ ,、]*$/.test(scan.text.slice(previous.end, hit.start).slice(0, 4))
      : /(?:\b(?:me|myself),|(?:^|[ ,])我[ ,]) ?$/.test(scan.before(hit));
    const counted = count !== undefined && !/^an?$/.test(count);
    const opensList = lead === "" && LIST_GOES_ON.test(scan.rest.slice(hit.end, hit.end + 24));
    const isTaken = (/^my/.test(hit.text) || scan.chinese) && TAKES_THEM.test(scan.after(hit));
    if (
      !relation ||
      !(
        listed ||
        opensList ||
        isTaken ||
        (counted && (relation.child || relation.elderly || !/^(?:one|一)$/.test(count))) ||
        WITH.test(lead) ||
        AND_ME.test(scan.after(hit).trim())
      )
    )
      return undefined;
    if (/\b(?:share|send|show|check|talk|discuss)(?: \w+){0,3} with$/.test(lead)) return undefined;
    // "Things for kids" is a taste, not a head count.
    if (/(?:\bfor|(?:适合|可以|能)带?)$/.test(lead) && !counted && !/^(?:my|our)/.test(hit.text)) return undefined;
    previous = hit;
    const heads = count ? numberOf(count.replace(/^an$/, "a")) : hit.text.startsWith("both") ? 2 : relation.heads;
    // In "4 friends going to Rome" the writer is one of the four.
    const includesSelf =
      counted &&
      !relation.child &&
      !relation.group &&
      !listed &&
      !/^(?:(?:and|&|\+|plus) (?:i|me|myself)\b|[和跟加]我)/.test(scan.after(hit).trim()) &&
      !/(?:with|and|plus|[+&和跟与带陪同])我?的?$/.test(lead) &&
      !/\bmy\b/.test(hit.text);
    // "My 10-year-old brother" is a child, whatever the word.
    const isMinor = minors.some(({ start, end }) => end > hit.start && start <= hit.end + 2);
    return {
      relation: isMinor && SIBLING.test(who) ? { ...relation, child: true } : relation,
      who,
      heads,
      counted,
      includesSelf,
      grown: /adult|grown/.test(hit.text),
    };
  });
}

/** The 4 of "3 adults, no wait 4". */
const SECOND_THOUGHT = re`^(\D{2,24}?)(${COUNT})(?=$|[,.!])`;

/** The first count, unless the writer corrects it. */
function takeCount(scan: Scan, pattern: RegExp, accept: (hit: Hit) => boolean = () => true) {
  const counts = scan.take(pattern, (hit) => {
    const count = numberOf(Object.values(hit.groups).find(Boolean));
    return count >= 1 && accept(hit) ? { count, text: hit.text } : undefined;
  });
  const corrected = counts.findLast((count) => CORRECTION.test(scan.before(count)));
  const held = corrected ?? counts.find((count) => !FORMERLY.test(scan.lead(count))) ?? counts[0];
  const [, gap = "", again] = (held && SECOND_THOUGHT.exec(scan.after(held))) ?? [];
  if (!held || !again || !CORRECTION.test(gap)) return { counts, count: held?.count };
  scan.mask({ start: held.end, end: held.end + gap.length + again.length });
  return { counts, count: numberOf(again) };
}

const SOME_OF_US = re`^(?:is|are|has|have|uses?|can'?t|cannot|needs?|eats?|do(?:es)?n'?t|per|to a|in each)\b(?! (?:going|travel|plann|head|visit|coming|free|look))|^(?:一间|住一|是|吃|不|坐轮)`;

function countCompanions(companions: ReturnType<typeof takeCompanions>, grownAges: number) {
  const heads = new Map<string, number>();
  const seen = new Set<string>();
  let unknownAdults = false;
  let unknownChildren = false;
  let grown = grownAges;
  for (const { relation, who, heads: count, counted, grown: isGrown } of companions) {
    if (seen.has(who)) continue;
    seen.add(who);
    const child = relation.child && !isGrown && !(/son|daughter|儿子|女儿/.test(who) && grown-- > 0);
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

export function takeParty(scan: Scan, isEvent: boolean): Request {
  const guests = takeCount(scan, GUESTS).count;
  const childless = scan.skip(NO_CHILDREN);
  const [shorthand] = scan.take(SHORTHAND, ({ groups }) => {
    const [adults, children] = [groups.adults ?? groups.zhAdults, groups.children ?? groups.zhChildren].map(numberOf);
    return adults && children ? { adults, children } : undefined;
  });
  const aged = takeAges(scan);
  const ages = aged.flatMap(({ ages }) => ages);
  const childAges = ages.filter((age) => age < ADULT_AGE);
  const young = takeCount(scan, YOUNG).counts.reduce((sum, { count }) => sum + count, 0);
  const stated = takeCount(scan, ADULTS);
  const statedAdults =
    stated.counts.length > 1 && stated.counts.some(({ text }) => /senior/.test(text))
      ? stated.counts.reduce((sum, { count }) => sum + count, 0)
      : stated.count;
  const paired = takeCount(scan, COUPLES);
  const couples = paired.count && paired.count + Number(/other|more/.test(paired.counts[0]?.text ?? ""));
  const heads = takeCount(
    scan,
    HEADS,
    (hit) =>
      !SOME_OF_US.test(scan.trail(hit)) ||
      /^(?:the |we|there|我|一家)/.test(hit.text) ||
      /(?:\bfor|我们?)$/.test(scan.lead(hit)),
  );
  const alone = scan.skip(ALONE);
  const companions = takeCompanions(
    scan,
    aged.filter(({ ages }) => ages.every((age) => age < ADULT_AGE)),
  );
  const pair = scan.skip(PAIR);
  const tickets = takeCount(scan, FOR_COUNT, (hit) => !NOT_FOR_PEOPLE.test(scan.lead(hit))).count;

  const company = countCompanions(companions, ages.length - childAges.length);
  const children =
    shorthand?.children ?? (Math.max(company.children, young, childAges.length) || (childless ? 0 : undefined));
  company.adults += Number(scan.skip(BY_NAME));
  // In "mum, dad and two kids" the writer is one of those named.
  const parent = companions.find(({ relation }) => relation.group === "parents");
  const isHousehold = Boolean(children) && parent !== undefined && !WRITER.test(scan.text) && scan.lead(parent) === "";
  const selfCounted = isHousehold || companions.some(({ includesSelf }) => includesSelf);
  const whole = heads.count ?? (couples ? undefined : tickets);
  // "我一个人带孩子" and "two of us and a baby" count the adults; "family of 4 with 2 kids" counts everyone.
  const besides = heads.counts[0] && /^(?:and|plus|\+|&|带|加)/.test(scan.trail(heads.counts[0]));
  const ofWhole =
    whole && (besides || whole <= (children ?? 0) ? whole + (besides ? company.adults : 0) : whole - (children ?? 0));
  const core = couples ? couples * 2 : pair ? 2 : undefined;
  // A partner is one of the couple already counted.
  const hasPartner = companions.some(({ relation }) => relation.group === "partner");
  const knowsSelf =
    company.adults > 0 ||
    alone ||
    (Boolean(children) && SELF.test(scan.text) && !/\b(?:we|our|us)\b|我们/.test(scan.text));
  const listed =
    alone && !children && company.adults === 0
      ? 1
      : company.unknownAdults || !(knowsSelf || core)
        ? undefined
        : company.adults + (core ? core - Number(hasPartner) : selfCounted ? 0 : 1);
  const adults =
    shorthand?.adults ??
    (statedAdults && statedAdults + (companions.some(({ relation }) => relation.elderly) ? company.adults : 0)) ??
    ofWhole ??
    listed;

  const elderly =
    companions.some(({ relation }) => relation.elderly) ||
    ages.some((age) => age >= ELDERLY_AGE) ||
    /\bseniors?\b/.test(scan.text) ||
    scan.skip(ELDERLY) ||
    /\belderly\b/.test(scan.text);
  const withChildren = Boolean(children) || company.unknownChildren;
  if (isEvent || guests) return { guests: guests ?? whole ?? statedAdults };
  return {
    adults:
      company.unknownChildren && !children && !whole && !statedAdults && company.adults === 0 && !alone && !core
        ? undefined
        : adults,
    children,
    childAges: childAges.length > 0 ? childAges : undefined,
    elderly: elderly || undefined,
    tripType: withChildren ? "family" : undefined,
  };
}

const ELDERLY = re`\b(?:elderly|pensioners?|retirees?|in (?:their|our|her|his|my) [789]0s)\b|老人|长辈|老年|年纪大|上了年纪`;
