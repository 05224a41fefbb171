import type { Request } from "../../trip/request.ts";
import { CHILD, countCompanions, takeCompanions, ZH_CHILD } from "./companions.ts";
import { isWord } from "./everyday.ts";
import { COUNT, numberOf } from "./numbers.ts";
import { byPosition, firstKey, type Hit, hitsIn, part, re, type Scan } from "./scan.ts";
import { standing, takeSecondThought } from "./second-thoughts.ts";

const ADULT_AGE = 18;
const ELDERLY_AGE = 70;
/** From this age, one's sons and daughters are taken to be grown. */
const OLDEST_PARENT = 58;

const N = part`(?<count>${COUNT})`;

const GUESTS = re`${N} ?(?:\+|ish|or so)? ?(?:guests|-?guest(?! (?:house|room))|attendees|invitees|[位个名]?(?:宾客|客人|来宾|嘉宾))|(?:宾客|客人|来宾|嘉宾|guests?(?: list| count)?:?(?: of)? )(?:大概|大约|约|有)?(?<after>${COUNT})[人位个]?`;
/** "Our two boys", "2 girls aged 6 and 9", "three under ten". */
const YOUNG = re`(?<=(?:kids|children) \()(?<aside>${COUNT})(?= of them)|(?<=\b(?:my|our|(?:wife|husband|missus),? (?:and|&) the) )(?<own>${COUNT}) (?:little |young |teenage )?(?:boys|girls)\b|${N} (?:(?:little|young|teenage) (?:boys|girls)\b|(?:boys?|girls?)(?=,? \(?▪)|
  (?:of (?:them|us|whom|which) (?:are )?|are )(?:kids|children|teens|teenagers)\b|(?:of (?:them|us|whom) )?(?:are )?under[ -](?:1[0-8]|[2-9]|five|ten|twelve)s?\b)`;
/** One child is told by its age, and another by a word. */
const AND_A_BABY = re`\bold,? (?:and|plus|&) (?:an?|our|the) (?:baby|toddler|newborn|teen(?:ager)?)\b(?! \(| who| aged)|\b(?:baby|toddler|newborn|teen(?:ager)?),? (?:and|plus|&) (?:an?|our) \w+[ -]years?[ -]old`;
const NO_CHILDREN = re`\b(?:no|0|zero|without|sans|minus)(?: the| our| my)? (?:kids|kiddos|children|little ones)\b(?! (?:stuff|activit|attraction))|\b(?:kid|child)-?free\b|\badults only\b|
  \b(?:kids|children) (?:are |will be |will )?(?:stay\w* (?:(?:with|at)(?: my| our| the| their)?|home|behind)|at home|not coming|aren'?t coming)(?: \w+)?|\bleaving the (?:kids|children)\b(?: (?:with|at) (?:my |our |the |their )?\w+)?|
  (?:不|没|没有)带?${ZH_CHILD}|${ZH_CHILD}(?:不去|不带|放(?![寒暑]?假|学)|留在)`;
const SHORTHAND = re`\b(?<adults>\d)a[ +,]*(?<children>\d)[ck]\b|(?<zhAdults>${COUNT})大[ +]?(?<zhChildren>${COUNT})[小娃孩](?!时)|
  (?<!${COUNT}(?: (?=adults? )|[个位名])?)(?:adults?|大人|成人)[ :x]{0,3}(?<labelAdults>${COUNT})[个位名人]?[ ,、+]*(?:${CHILD}|${ZH_CHILD})[ :x]{0,3}(?<labelChildren>${COUNT})[个位名人]?`;
/** "4 or 5 of us" is no head count, nor is the size of another family that comes along. */
const UNSURE = re`(?<least>${COUNT}) ?(?:-|or|to|到|至|或者?) ?(?<most>${COUNT}) ?(?:people|adults|of us|个?人|个大人)|十[几来多]个?人|
  (?<=[和跟有带].{0,4}(?:[哥姐弟妹]|朋友|同事|闺蜜)他?们?)一家${COUNT}口(?!.*(?:一共|总共))`;
const SEXES = re`${N} (?:m[ae]n|guys?|lads?|boys?)(?:,| and| &| \+)? (?<others>${COUNT}) (?:wom[ae]n|girls?|lad(?:y|ies))\b(?<!boys? .{1,20})|(?<some>${COUNT})[男女](?<more>${COUNT})[男女]`;
const ADULTS = re`${N} ?(?:x ?|[个位])?(?:adults?|grown-?ups?|seniors?|[个位名]?(?:大人|成人|成年人))(?![a-z]| (?:sons|daughters|kids|children)|: ?\d|(?<= ..)${COUNT}[个位人名](?:$|[ ,。]))|
  (?<!${COUNT}[个位名]?)(?:adults(?::| ?x)|成人票?:?|大人:?(?=.[个位人名])) ?(?<after>${COUNT})(?![天晚日月号])[个位人名]?`;
const AGE = part`\d\d?(?!\d)`;
const AGES = re`\b(?:ages?d?|who are|they(?:'re| are)|(?:both|all)(?= [2-9]\d(?:$|[,.)]| and| years))|(?:who|she|he|(?<=\b(?:son|daughter)))(?:'s| is)(?= \d\d?(?:$|[,.)]| and| years| ▪)))[ :](?<list>${AGE}(?:(?:,| and| &|, and) ?${AGE}(?! ?[▪a-z]{3,}(?<!and|years?))){0,5})|
  (?<=(?:${CHILD}|sons?|daughters?|boys|girls|twins|friend|brother|sister|cousin|niece|nephew|(?:grand)?parents|m[ou]m|dad|mother|father)(?:,| are)? )\(?(?<bare>${AGE}(?:(?:, ?| and | ?& ?)${AGE}(?! ?[▪a-z]{4,})){1,5}|(?<=\()${AGE}(?=\)|, [a-z▪]))|
  (?<decade>[2-9]0|(?<![一二三四五六七八九])[二三四五六七八九]十)[多来几](?:岁的?|(?=了|的[爸妈父母老爷奶外]))|(?<=[我他她妈爸奶爷婆公都]快?|今年)(?<turned>[4-9]\d|[四五六七八九]十[一二三四五六七八九]?)(?=$|[了我他她 ,。])(?<!都\d\d(?!了))|
  (?<=大的|老大)(?<elder>\d\d?)(?=[ ,]?(?:小的|老二))|
  (?<old>(?:${AGE}(?:, | and (?:an? )?| & |岁?[和、])){0,4}(?:${COUNT}))[ -]?(?:(?:years?|yrs?)[ -]olds?|y/?o\b|周?岁半?的?|(?<months>months?[ -]old|个月大?的(?=宝|婴|娃)|(?<=(?:宝宝|娃|孩子|老二|小的)[才刚]?\d\d?)个月大?))`;
const HEADS = re`(?:\b(?:the )?)${N} (?:of us|(?:retired|young|old|older) (?!friends|kids|child|boys|girls|sons|daughters|couples|parents|ones|towns)[a-z]+s|teachers|nurses|people|travell?ers|guys|girls|lads|ladies|women|men|students|person|blokes|dudes|gals|folks|pensioners|retirees|backpackers|heads)\b(?<!\bone of us)|
  \b(?:group|party|family|team) of (?<of>${COUNT})|\b(?:we'?re|we are|we r|we(?:'ll| will) be) (?<are>${COUNT})(?! ?(?:-|days?|nights?|weeks?|hours?|min|years?|kids|child|friends|girls|guys|people|couples|of us|[a-z]{1,2}\b(?<!in)))|
  (?<![\d.,])(?<total>1?\d) (?:(?:in )?total|in all|altogether)\b|\bsplit (?<ways>${COUNT}) ways|\bthere (?:are|will be) (?<there>${COUNT})(?=$|[,.])|(?:一共|总共|共|一行|我们|(?:加上|算上|连|包括)我)(?<all>${COUNT})[个位](?=$|[ ,。])|
  (?:人数|people:|travell?ers:|head ?count|party size) ?:?(?<label>\d\d?)|(?<=^|[,.] |\n|just |only )us (?<us>${COUNT})(?=$|[,.\n])|(?<=^|[ ,。])(?<polite>${COUNT})位(?=$|[ ,。])|(?:一家|全家)(?<family>${COUNT})口人?|(?<mouths>${COUNT})口(?:人|之家)|
  (?<![第每另])(?<zh>${COUNT}) ?[个位名]?人(?![均民文气间房])|(?:我们|我(?=[俩仨])|咱们?|娘|爷|姐|闺蜜|姐妹|兄弟|哥|夫妻|母女|父子|母子|父女|情侣)(?:一共|一行)?(?<we>[俩仨]|${COUNT}(?=个))个?(?:人|同学|朋友|女生|男生)?|(?<pair>[俩仨])人|
  (?<![和跟带与及同约])(?<peers>${COUNT})个(?:退休的?(?:阿姨|老师|教师)?|阿姨|大妈|老太太|宝妈|[男女]?大?学生|女生|男生|女孩子|妹子|姐妹|年轻人|大老爷们)`;
const FOR_COUNT = re`\bfor ${N}(?=$|[,.;!?)]| ?▪| (?:in|to|on|from|please|at|with|next|this|under|and)\b)|
  (?<seats>${COUNT}) ?(?:x )?(?:(?:(?!(?:each|pp|not|plus|for|on|with\w*|(?:in|ex)cl\w*) )\w+ ){0,3}?(?:tickets?|seats?|flights)\b|张)`;
/** In "2 days in Vienna, then Prague for 3" the 3 are days. */
const NOT_FOR_PEOPLE = re`(?:rooms|table|booked|\bthen \w+(?: \w+)?)$`;
const BY_NAME = re`(?<=\bme (?:and|&) )(?!my|the|our)[a-z]{3,}(?= (?:are|want|wanna|going|need)\b)|(?<=^|[,.] |\n)[a-z]{3,}(?= and (?:i|me) (?:are|want|would|need)\b)`;
/** "Me, Tom and Priya". */
const NAMES = re`(?<=\bme, )(?:[a-z]{3,12}, ){0,6}[a-z]{3,12},? (?:and|&) [a-z]{3,12}\b`;
/** Some come along whose number is not said. */
const AND_MORE = re`\b(?:and|plus|with) their (?:partners|wives|husbands|girlfriends|boyfriends|families|spouses)\b|各自的?(?:对象|家属)|带家属`;
const ALONE = re`\b(?:solo|alone|by myself|on my own|(?:just|only) (?:me|myself)(?!,? (?:and|&|\+|plus|my))|me only|me,? myself and i|single (?:m[ou]m|mother|dad|father|parent))\b|单亲(?:妈妈|爸爸)|就我自己|就我一个(?=$|[ ,。去])|我自己(?=$|[ ,。])|(?<=党|生|狗|人)一枚|独自|独行|自己去|单人(?![房间床])`;
const PAIR = re`\b(?:a couple|couple'?s? (?:trip|getaway|break)|both (?:of us|parents)|us two|us both|we two|we(?:'re| are)? both|the pair of us|(?:married|retired|young|older|elderly) couple|newlyweds)\b(?! of| (?:weeks|nights|hours|times|things|friends|mates|buddies)| days| more)|\bcouple(?=$|[,.]| \+| (?:with|and|from|in|here|on|going|looking|travell?ing|visiting|planning|heading|wanting|aged)\b)|情侣(?!房)|夫妻(?!肺)|两口子|老两口|小两口|两公婆|二人世界|双人(?=游|行|出)`;
const COUPLES = re`(?<count>${COUNT}|\ban(?=other couple)) ?(?:(?:other |more )?couples|other couple\b|对(?:情侣|夫妻|夫妇))`;

const OWN_AGE = re`(?:\bi(?:'?m| am)|\bwe(?:'re| are) both) (?<age>[2-9]\d)(?=$|[,.)]| and| with)`;
/** With no age given, these show a son or a daughter to be no child. */
const GROWN_FAMILY = re`\b(?:retired|retirees|pensioners|in (?:our|my) [678]0s|(?:son|daughter)s?(?:[ -]in[ -]law|(?:,| and| &) (?:his|her|their) (?:wi[fv]|husband|partner|[a-z]+friend|fianc)\w*)|
  (?:son|daughter)\b[^.]{0,20}\b(?:(?:his|her) (?:[2-6]\d(?:th|st|nd|rd)|graduation|wedding)|(?:at|from|finished) (?:university|uni|college)))\b|
  退休|[儿女][子儿].{0,6}(?:大学|大[一二三四](?!点|些)|读研|工作了|成年)|儿媳|女婿`;
const PARENT = part`m[ou]m|mother|dad|father`;
/** Those who call themselves "mum and daughter" are both grown. A child is "my daughter", or has an age. */
const PARENT_AND_CHILD = re`(?<!\b(?:with|my|our|${PARENT}(?:,| and)) )\b${PARENT}(?:[-/ ]| and | & )(?:son|daughter)\b(?! and |, (?:${CHILD}|son|daughter))`;

/** "Dad with a 10 year old" is the whole party. */
const ONE_PARENT = re`(?<=^|[,.] )(?:an? )?(?:${PARENT})(?= (?:with|and|&) (?:an? |her |his |${COUNT} )?(?:▪|${CHILD}))`;

const WRITER = re`\b(?:me|myself|and i|my)\b|我`;
const PARENTS = re`\b(?:${PARENT})\b`;
const SELF = re`\b(?:me|myself|i|i'm|im|my)\b|我(?!们)|[带陪和跟]`;

function takeAges(scan: Scan) {
  return scan.take(AGES, (hit) => {
    const { list, bare, decade, turned, elder, old, months } = hit.groups;
    const ages = hitsIn(list ?? bare ?? decade ?? turned ?? elder ?? old ?? "", NUMBER)
      .map(({ text }) => numberOf(text))
      .filter((age) => age >= 0);
    if (months) return { ages: [Math.floor((ages.at(-1) ?? 0) / 12)] };
    const isOfTwo = ages.length === 1 && TWO_OF_AN_AGE.test(`${scan.lead(hit)}#${scan.trail(hit)}`);
    return { ages: isOfTwo ? [...ages, ...ages] : ages };
  });
}
const TWO_OF_AN_AGE = re`(?:\b(?:twins?|two)|双胞胎|龙凤胎)[ ,(]*#|#(?:twins?\b|双胞胎|龙凤胎)`;
const NUMBER = re`${COUNT}`;

/** The first count that the writer does not take back. */
function takeCount(scan: Scan, pattern: RegExp, accept: (hit: Hit) => boolean = () => true) {
  const counts = scan.take(pattern, (hit) => {
    const count = numberOf(Object.values(hit.groups).find(Boolean)?.replace(/^an$/, "a"));
    return count >= 1 && accept(hit) ? { count, text: hit.text } : undefined;
  });
  const again = counts.flatMap((said) =>
    [takeSecondThought(scan, said) ?? []].flat().map((span) => ({ ...said, ...span })),
  );
  const held = standing(scan, [...counts, ...again].sort(byPosition));
  return { counts: held, count: held[0]?.count };
}

const AND_THE_WRITER = re`^(?:(?:and|plus|[+&]) (?:(?:me|myself)\b(?! and| &)|i(?:$| are\b))|加上?我$)`;
const PLUS = re`^ ?(?:and|plus|[+&和加]) ?$`;
const OPENS_WITH_COUNT = re`^${COUNT}`;
const THE_WRITER_AND = re`\b(?:me|myself|and i) (?:and|plus|[+&])$|我[和跟加](?:另外)?$`;
/** The count has changed since, by how many is anyone's guess. */
const CHANGED_SINCE = re`\b(?:(?:dropped|pulled|backed) out|bailed|can'?t (?:come|make it)|(?:coming|joining) too)\b|[个人](?:不去了|去不了|退出了|来不了)|又[加多来]了`;
const SOME_OF_US = re`^(?:is|are|has|have|uses?|can'?t|cannot|needs?|eats?|do(?:es)?n'?t|per|to a|in each)\b(?! (?:going|travel|plann|head|visit|coming|free|look))|^(?:一间|住一|是|吃|不|坐轮|.{0,5}过敏|晕[车船]|恐高|怕|腿|膝盖|怀孕)`;

export function takeParty(scan: Scan, isEvent: boolean): Request {
  const guests = takeCount(scan, GUESTS).count;
  const childless = scan.skip(NO_CHILDREN);
  const [shorthand] = scan.take(SHORTHAND, ({ groups }) => {
    const [adults, children] = Object.values(groups).filter(Boolean).map(numberOf);
    return adults && children ? { adults, children } : undefined;
  });
  const unsure =
    scan.take(UNSURE, ({ groups: { least, most } }) => (numberOf(least) > numberOf(most) ? undefined : {})).length > 0;
  const hasMore = scan.skip(AND_MORE);
  const [bySex] = scan.take(SEXES, ({ groups }) => ({
    count: numberOf(groups.count ?? groups.some) + numberOf(groups.others ?? groups.more),
  }));
  const aged = takeAges(scan);
  const ages = aged.flatMap(({ ages }) => ages);
  const childAges = ages.filter((age) => age < ADULT_AGE);
  const young = takeCount(scan, YOUNG).counts.reduce((sum, { count }) => sum + count, 0);
  const stated = takeCount(scan, ADULTS);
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
  const speaksOfOthers = WRITER.test(scan.text) || IN_COMPANY.test(scan.text);
  const hasOneParent = !speaksOfOthers && hitsIn(scan.text, PARENTS).length === 1 && scan.skip(ONE_PARENT);
  const alone = scan.skip(ALONE) || hasOneParent;
  const isTwoGenerations = childAges.length === 0 && scan.skip(PARENT_AND_CHILD);
  const companions = takeCompanions(
    scan,
    aged.filter(({ ages }) => ages.every((age) => age < ADULT_AGE)),
  );
  // "With my brother… we're both" speaks of the two who were already counted.
  const isBothNamed = companions.length === 1 && !companions[0]?.relation.child && companions[0]?.heads === 1;
  const pair =
    scan.take(PAIR, (hit) => ({ isNew: !(isBothNamed && hit.text.includes("both")) })).some(({ isNew }) => isNew) ||
    isTwoGenerations;
  const tickets = takeCount(scan, FOR_COUNT, (hit) => !NOT_FOR_PEOPLE.test(scan.lead(hit))).count;

  const ownAge = Number(scan.take(OWN_AGE, ({ groups }) => ({ age: groups.age }))[0]?.age ?? 0);
  const isGrownFamily = childAges.length === 0 && (ownAge >= OLDEST_PARENT || GROWN_FAMILY.test(scan.text));
  const company = countCompanions(
    companions,
    isGrownFamily ? Number.POSITIVE_INFINITY : ages.length - childAges.length,
  );
  // "Our daughters" have two parents.
  const isOurs = companions.some((one) => one.relation.child && /^our/.test(scan.text.slice(one.start, one.end)));
  const hasBothParents =
    company.children === 0 && !company.unknownChildren && (isOurs || (isGrownFamily && /我们/.test(scan.text)));
  const byAge = childAges.length + Number(AND_A_BABY.test(scan.text));
  const children = shorthand?.children ?? (Math.max(company.children, young, byAge) || (childless ? 0 : undefined));
  company.adults += scan.take(BY_NAME, (hit) =>
    companions.some(({ end }) => end === hit.start - 1) ? undefined : {},
  ).length;
  const [byNames] = scan.take(NAMES, ({ text }) => {
    const names = text.split(/,? (?:and |& )?/);
    return names.some(isWord) ? undefined : { count: names.length };
  });
  company.adults += byNames?.count ?? 0;
  // "6 adults, no wait 4 people"
  const counts = standing(scan, [...stated.counts, ...heads.counts].sort(byPosition));
  const isStale = counts.slice(-1).some((said) => CHANGED_SINCE.test(scan.after(said)));
  const withWriter = (said: (typeof counts)[number]) =>
    said.count +
    (THE_WRITER_AND.test(scan.lead(said)) && OPENS_WITH_COUNT.test(said.text)
      ? 1 + company.adults
      : Number(AND_THE_WRITER.test(scan.trail(said))));
  const [adultCounts, headCounts] = [stated, heads].map((some) => some.counts.filter((said) => counts.includes(said)));
  const [firstHeads, moreHeads] = headCounts ?? [];
  // "20 students plus 3 teachers"
  const addedHeads =
    firstHeads && moreHeads && PLUS.test(scan.text.slice(firstHeads.end, moreHeads.start)) ? moreHeads.count : 0;
  const statedHeads = firstHeads && withWriter(firstHeads) + addedHeads;
  const statedAdults = adultCounts?.some(({ text }) => /senior/.test(text))
    ? adultCounts.reduce((sum, { count }) => sum + count, 0)
    : adultCounts?.map(withWriter)[0];
  // In "mum, dad and two kids" the writer is one of those named.
  const parent = companions.find(({ relation }) => relation.group === "parents" || relation.group === "grand");
  const isHousehold =
    (Boolean(children) || isGrownFamily) && parent !== undefined && !WRITER.test(scan.text) && scan.lead(parent) === "";
  const selfCounted = isHousehold || companions.some(({ includesSelf }) => includesSelf);
  const whole = statedHeads ?? bySex?.count ?? (couples ? undefined : tickets);
  // "我一个人带孩子" and "two of us and a baby" count the adults; "family of 4 with 2 kids" counts everyone.
  // A family's count has its children in it, whoever "takes" them.
  const isFamily = /[家口]/.test(headCounts?.[0]?.text ?? "") && Boolean(children);
  const joined = isFamily ? /^(?:[加和跟]|带上)/ : /^(?:and|plus|\+|&|带|加)/;
  const besides = headCounts?.[0] && joined.test(scan.trail(headCounts[0]));
  const others = besides ? company.adults : 0;
  const hasChildrenIn = (whole ?? 0) > (children ?? 0) && (!besides || (isFamily && others > 0));
  const ofWhole = whole && whole + others - (hasChildrenIn ? (children ?? 0) : 0);
  const core = couples ? couples * 2 : pair || (hasBothParents && companions.length > 0) ? 2 : undefined;
  // A partner is one of the couple already counted.
  const hasPartner = companions.some(
    (one) => one.relation.group === "partner" && !/^h(?:is|er) /.test(scan.text.slice(one.start)),
  );
  const knowsSelf =
    company.adults > 0 ||
    alone ||
    (Boolean(children) && /\bme (?:and|&|\+) my\b|我带/.test(scan.text)) ||
    (Boolean(children) && SELF.test(scan.text) && !/\b(?:we|our|us)\b|我们/.test(scan.text));
  const listed =
    alone && !children && company.adults === 0
      ? 1
      : company.unknownAdults || hasMore || !(knowsSelf || core)
        ? undefined
        : company.adults + (core ? core - Number(hasPartner) : selfCounted ? 0 : 1);
  const grownUps = shorthand?.adults ?? statedAdults;
  const isAmongThem = /其中|包[括含]|\b(?:including|one of (?:them|us|whom))\b/.test(scan.text);
  const adults =
    (grownUps &&
      grownUps + (companions.some(({ relation }) => relation.elderly) && !isAmongThem ? company.adults : 0)) ??
    ofWhole ??
    listed;

  const elderly =
    companions.some(({ relation }) => relation.elderly) ||
    [...ages, ownAge].some((age) => age >= ELDERLY_AGE) ||
    /\bseniors?\b/.test(scan.text) ||
    scan.skip(ELDERLY) ||
    /\belderly\b/.test(scan.text);
  const withChildren = Boolean(children) || company.unknownChildren;
  if (isEvent || guests) return { guests: guests ?? whole ?? statedAdults };
  return {
    adults:
      unsure ||
      isStale ||
      (company.unknownChildren && !children && !whole && !statedAdults && company.adults === 0 && !alone && !core)
        ? undefined
        : adults,
    children,
    childAges: childAges.length > 0 ? childAges : undefined,
    youngest: (children ?? 0) > childAges.length ? firstKey(YOUNGEST, scan.text) : undefined,
    elderly: elderly || undefined,
    tripType: withChildren ? "family" : undefined,
  };
}

/** Words that show the writer is not alone, and do not say how many come. */
export const IN_COMPANY = re`\b(?:we|we're|we've|we'd|our|(?<!the )us(?! ?(?:\$|dollar))|my (?:wife|husband|partner|girlfriend|boyfriend|fiancee?))\b|我们|咱们|我?(?:老婆|老公|老伴|[男女]朋友)`;

const YOUNGEST = {
  toddler: re`\b(?:toddlers?|bab(?:y|ies)|infants?|newborn)\b|婴儿|幼儿(?!园)|小宝宝`,
  teenager: re`^(?!.*\b(?:kids?|child(?:ren)?|little)\b(?<!teenage \w+)).*\bteen(?:s|agers?|aged?)?\b|[初高]中生|十[几多]岁|[上读念](?:[初高][一二三中])`,
};

const ELDERLY = re`\b(?:elderly|(?<=(?:them|us|are|is|both|all|'re) )over [789]0(?=$|[,.)])|pensioners?|retirees?|in (?:their|our|her|his|my) (?:(?:early|mid|late)[ -])?(?:[789]0'?s|seventies|eighties|nineties))\b|老人|长辈|老年|年纪大|上了年纪|[七八九]旬|[六七八][七八九]十岁`;
