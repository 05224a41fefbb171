import type { Request } from "../../trip/request.ts";
import { isRefused } from "./polarity.ts";
import { firstKey, type Hit, part, re, type Scan } from "./scan.ts";

const TRIP_TYPES = {
  honeymoon: re`\bhoneymoon\w*|蜜月|新婚旅[行游]`,
  business: re`\b(?:business|work) trip\b|\bfor (?:work|a conference)\b|\bon business\b|出差|商务(?![座舱])`,
  backpacking: re`\bbackpack(?:ing|ers?)\b|穷游|背包`,
  romantic: re`\bromantic\b|\banniversary\b|浪漫|纪念日`,
  family: re`\bfamily (?:trip|holiday|vacation)\b|亲子游|家庭游|全家`,
};

const VERY = part`(?:(?:really|very|super|pretty|quite|fairly|a bit|a little|ultra|extremely) )?`;
const LEVELS = {
  luxury: re`\b(?:luxur\w+|splurg\w+|splash(?:ing)? out|high[ -]end|upscale|upmarket|lavish|(?:treat|spoil|pamper)(?:ing)? (?:ourselves|myself)|go(?:ing)? all out|(?:do it|travel) in style|(?:big|generous|unlimited) budget|
    (?:money|cost|price|budget)(?:'s| is)?(?: no|(?: not|n'?t)(?: really| much of)? an?) (?:big |real |major )?(?:object|issue|concern|problem|worry)|(?:money|cost|price) (?:doesn'?t|does not) matter|no expense spared|sky(?:'?s| is) the limit|spare no expense|no budget limit|the best of everything)\b|
    豪华|奢华|高端|奢侈一[把次下回]|不差钱|不在乎钱|钱不是问题|不考虑(?:预算|价格)|预算(?:比较|很|非常)?(?:充[足裕]|足|不限|宽裕|(?:无|没有?|不设)上限|不是问题|高)`,
  mid: re`\b(?:mid[ -]?(?:range|priced?|level)|(?:mid|medium|moderate|average|modest|middling|reasonable|decent|comfortable)[ -]budget|moderately priced|middle[ -]of[ -]the[ -]road(?: budget)?|(?:don'?t|do not) want to slum it|comfortable,? (?:but )?not (?:\w+ )?(?:luxur\w+|fancy|extravagant|expensive|pricey)|(?:nothing|(?:don'?t|do not) (?:need|want) anything) (?:too )?fancy|(?:good )?value for money)\b|
    中档|中等|吃住(?:一般|普通)|舒适型?游|舒适型|预算(?:适中|一般)|性价比(?:要?高一?[点些]?)?`,
  budget: re`\b(?:as cheap(?:ly)? as (?:possible|we can|i can)|cheap and cheerful|nothing too (?:pricey|expensive)|(?<!(?:it'?s|is|are|was) (?:\w+ )?)cheap(?:ly)?|on an? ${VERY}(?:tight |strict |student )?budget(?! (?:of )?(?:about |around |roughly |under |up to )?▪)|${VERY}(?:low|tight|small|tiny|limited|student|minimal)[ -]budget|
    budget[ -](?:trip|friendly|travel\w*|conscious|minded|holiday)|(?:budget|money|cash|funds)(?:'s| is| are)? ${VERY}(?:tight|limited|low)|shoestring|affordable|inexpensive|frugal|thrifty|skint|(?<=(?:'re|'m|are|am|^|,) ?(?:all |both )?${VERY})broke|backpack\w+|
    keep(?:ing)? (?:the )?(?:costs?|spending|prices) (?:down|low)|low[ -]cost(?! (?:air|carrier|flight))|sav(?:e|ing) money|watching (?:our|my|the) (?:pennies|money|spending|budget)|spend(?:ing)? as little as (?:possible|we can|i can)|
    (?:don'?t|do not|can'?t|cannot|not) (?:want to |wanna |looking to |afford to )?(?:spend|afford) (?:too much|much|a lot|loads|a fortune)|(?:not|haven'?t got|don'?t have|do not have|without) (?:much|a lot(?: of)?) (?:money|cash|to spend)|(?:without|not(?: to)?) (?:break|blow)(?:ing)? the (?:bank|budget)|
    (?:not|\w+n'?t) made of money|(?:not on|haven'?t got|don'?t have|do not have) an? (?:big|huge|large) budget)\b|
    穷游|穷学生|省钱|能省则省|(?<=^|[ ,。])(?:别|不要)太贵|省着?一?点|省着花|节[省约]|学生党|经济(?:实惠|型|一?点)|(?:尽量|越)(?:便宜|省(?![时力心事]))(?:越好)?|少花一?点?钱|花钱?少一?点|不想花太多钱?|没(?:什么|啥|多少)钱|钱不多|手头(?:有点|比较)?紧|低预算|
    (?:预算|经费)(?:比较|尽量|很|非常|有点|特别)?(?:有限|(?:别|不要)太[高多]|不太?(?:[多高大够]|充[足裕]|宽裕)|较[少低]|少|低|紧张?)`,
};
const DENIES_ITSELF = re`^(?:not|nothing|no|without|do not|cannot|\w+n'?t|dont|cant)\b|^[不没]`;

export function takeStyle(scan: Scan): Request {
  const tripType = firstKey(TRIP_TYPES, scan.text);
  const isHeld = (hit: Hit) => DENIES_ITSELF.test(hit.text) || !isRefused(scan, hit);
  // "Comfortable but not luxury" is taken whole before its last word is.
  const [mid, luxury, budget] = (["mid", "luxury", "budget"] as const).map((level) =>
    scan.take(LEVELS[level], (hit) => ({ level, held: isHeld(hit) })).find(({ held }) => held),
  );
  for (const pattern of Object.values(TRIP_TYPES)) scan.skip(pattern);
  // Whoever is on a budget and will splurge on one dinner is on a budget.
  const isOneTreat = luxury && /^(?:on|for) (?:one|an?)\b/.test(scan.trail(luxury));
  if (isOneTreat) scan.doubts.push(luxury);
  return { budgetLevel: ((isOneTreat ? undefined : luxury) ?? budget ?? mid)?.level, tripType };
}
