import { stated } from "../rules/facts.ts";
import { COUNT } from "../rules/numbers.ts";
import { takeParty } from "../rules/party.ts";
import { part, re, Scan } from "../rules/scan.ts";
import { readMoney } from "../values.ts";
import { cityIn, daysIn, howMany, nameIn, SOME } from "./mentions.ts";
import { match, NAMED } from "./phrase.ts";
import type { Rule } from "./rule.ts";

const SPAN = part`(?<count>${SOME})[ -]?(?:more |extra |fewer |less )?(?<unit>days?|nights?|weeks?)\b`;
const ZH_SPAN = part`(?<count>${COUNT})个?(?<unit>天|晚|周|星期|礼拜)`;
const spanOf = ({ count, unit }: Record<string, Parameters<typeof howMany>[0]>) =>
  howMany(count) * (/week|周|星期|礼拜/.test(unit?.text ?? "") ? 7 : 1);

const SHIFTS = [
  re`${SPAN} (?:earlier|sooner|later)\b`,
  re`\b(?:postpone|delay|push|move|shift|bring)\b.*?${SPAN}`,
  re`(?:提前|提早|推迟|延后|推后|延期|顺延|往[前后][挪推移]?|[早晚])${ZH_SPAN}`,
];
const GOING_HOME = re`\b(?:home|return|come back|fly back|end|finish)\b|回|结束|返`;

const shift: Rule = (clause) => {
  const found = match(clause, ...SHIFTS);
  if (!found || clause.text.includes(NAMED) || /\bbook|[订约买]/.test(clause.text)) return undefined;
  const by = spanOf(found) * (/earlier|sooner|forward|bring|前|早/.test(clause.text) ? -1 : 1);
  return [GOING_HOME.test(clause.text) ? { type: "length", by } : { type: "shift", by }];
};

const LONGER = [
  re`^(?:add|also) .+ for ${SPAN}$`,
  re`^再去.{2,6}[玩待住]${ZH_SPAN}$`,
  re`\b(?:add(?:ing)?|extend\w*(?: \w+){0,3}|lengthen(?: \w+){0,3}) ${SPAN}`,
  re`(?=.*\b(?:more|extra|another|longer)\b)${SPAN}`,
  re`(?:[加多]|延长|增加|再)[玩待住留呆加]?${ZH_SPAN}`,
];
const SHORTER = [
  re`\b(?:drop|remove|cut|lose|take off|(?:shorten|cut|reduce)(?: \w+){0,2} by) ${SPAN}`,
  re`(?=.*\b(?:fewer|less|shorter)\b)${SPAN}`,
  re`(?:[少减]|缩短|减少|去掉|砍掉)[玩待住留呆]?${ZH_SPAN}`,
];
const EXACTLY = [
  re`^(?:make (?:it|that|the trip)|only|just|stay(?: for)?|spend|(?:we )?only have|(?:change|cut|shorten|extend|reduce)(?: \w+){0,2} (?:down )?to) ${SPAN}`,
  re`(?:改[成为到]|缩短[到成为]|延长[到成为]|只有|只[玩待]|压缩[到成])玩?${ZH_SPAN}`,
  re`^make (?:it|that) (?<count>${COUNT})$`,
];
const IN_CITY = [
  re`^(?:add|also go to|also visit) (?<city>.+) for `,
  re`^再去(?<city>.{2,6})[玩待住]`,
  re`\b(?:in|to|for|at) (?<city>[a-z][a-z' .-]+?)(?: instead)?$`,
  re`^在?(?<city>.{2,6}?)(?:再|多|少|改|只|加|[玩待住])`,
  re`[天晚][在去]?(?<city>.{2,6})$`,
];
const SHARES = [re`^${SPAN} in `, re`^.{2,6}[玩待住]${ZH_SPAN}$`];

const length: Rule = (clause, setting) => {
  if (
    /\b(?:per|each|every|sights?|stops?|attractions?|spots?|hours?)\b|每/.test(clause.text) ||
    clause.text.includes(NAMED)
  )
    return undefined;
  const cities = IN_CITY.map((pattern) => match(clause, pattern)?.city);
  const city = cities.map((words) => words && cityIn(nameIn(words), setting)).find(Boolean);
  const isOneOfSeveral = city && setting.cities.length > 1 && setting.cities.includes(city);
  const exact = match(clause, ...EXACTLY, ...(isOneOfSeveral ? SHARES : []));
  const [less, more] = [match(clause, ...SHORTER), match(clause, ...LONGER)];
  if (exact && !/\b(?:more|extra|another|longer|less|fewer|shorter)\b/.test(clause.text)) {
    const days = spanOf(exact) + (/night|晚/.test(exact.unit?.text ?? "") && !isOneOfSeveral ? 1 : 0);
    if (isOneOfSeveral) return [{ type: "city", add: city, days }];
    return city && !setting.cities.includes(city) ? undefined : [{ type: "length", days }];
  }
  const vague = /^(?:make (?:it|the trip) |stay )?(?:a bit )?(longer|shorter)$/.exec(clause.text)?.[1];
  const by = less ? -spanOf(less) : more ? spanOf(more) : vague && (vague === "longer" ? 1 : -1);
  if (!by || (!vague && daysIn(clause, setting).length > 0)) return undefined;
  if (city && (isOneOfSeveral || !setting.cities.includes(city))) return [{ type: "city", add: city, by }];
  const atStart = /\b(?:start|beginning|front|before)\b|前面|开头/.test(clause.text) || undefined;
  return [{ type: "length", ...stated({ by, atStart }) }];
};

const CHILD = part`child(?:ren)?|kids?|son|daughter|toddler|baby|\w+[ -]year[ -]old|孩子|小孩|儿童|娃|儿子|女儿|宝宝`;
const PERSON = part`${CHILD}|person|people|adults?|travell?ers?|friends?|of us|mum|mom|mother|dad|father|parents|wife|husband|partner|(?:girl|boy)friend|sister|brother|grand\w+|colleagues?|family member|someone|
  大人|成人|人|朋友|同事|爸妈|父母|妈|爸|老婆|老公`;
const IS_CHILD = re`^${CHILD}$`;
const JOINS = re`\b(?:join(?:s|ing|ed)?|(?:is|are|'s) (?:also )?coming|com(?:es?|ing) (?:too|along|with)|bring(?:ing)?|add(?:ing)?|plus|(?:${COUNT}) more|another|extra)\b|也要?[来去]|一起[来去]|加入|[加多带]了?上?(?=.{0,2}[个位名]|我|孩|娃)`;
const LEAVES = re`\b(?:can'?t (?:come|make it|go|join)|(?:isn'?t|aren'?t|not|no longer) (?:coming|going|joining)|dropp(?:ed|ing) out|bailed|pulled out|fewer|less|without|remove)\b|[来去]不了|不[来去]了|[少减]了?(?=.{1,2}[个位])|不带`;
const WHO = re`(?:(?<count>${COUNT}) ?[个位名]?(?:more |extra |fewer |less )?)?(?:\b|(?=[^ -~]))(?<who>${PERSON})(?![a-z])`;
const HEAD_COUNT = re`\b(?:people|persons?|travell?ers?|of us|we are|we'?re|headcount|just me|alone|solo)\b|人|我自己`;

const party: Rule = (clause) => {
  const { text } = clause;
  if (text.includes(NAMED) || /\bper |friendly|人均|每人|人[多少]|适合|\bfor (?:the )?(?:kids|children)/.test(text))
    return undefined;
  const { count, who } = match(clause, WHO) ?? {};
  const { adults, children, childAges, elderly } = takeParty(new Scan(text), false);
  const step = LEAVES.test(text) ? -1 : JOINS.test(text) ? 1 : 0;
  if (step && who) {
    const isChild = IS_CHILD.test(who.text);
    const several = /parents|爸妈|父母/.test(who.text) ? 2 : howMany(count);
    const counts = isChild ? { children: step * (children || several), ages: childAges } : { adults: step * several };
    return [
      { type: "party", ...stated(counts) },
      ...(elderly && step > 0 ? [{ type: "wishes" as const, wishes: { elderly } }] : []),
    ];
  }
  const total = match(
    clause,
    re`\b(?:number of people|headcount|group) (?:is )?(?:now )?(?:down |up )?(?:to )?(?<count>${COUNT})`,
  )?.count;
  if (total) return [{ type: "party", total: howMany(total) }];
  if (!adults || children || !HEAD_COUNT.test(text) || /adult|大人|成人|\d{3}|days?\b|天/.test(text)) return undefined;
  const isAll = /\b(?:just|only|alone|solo)\b|就|只/.test(text);
  return [{ type: "party", total: adults, ...(isAll && { adultsOnly: true }) }];
};

const LIMIT = part`(?:budget|cap|limit|ceiling)\b`;
const LIFTS = re`\b(?:remove|drop|forget|ignore|lift|relax|loosen|let go of|no|scrap|without)(?: [\w-]+){0,5} ${LIMIT}|money is no object|不限预算|预算不限|(?:取消|去掉|不用管)预算`;
const LESS = re`\b(?:cheaper|less expensive|too (?:expensive|pricey|dear)|(?:spend|cost) less|save (?:some )?money|(?:costs?|price) down|more affordable|(?:cut|lower|reduce|tighten|decrease|bring down)(?: \w+){0,2} (?:costs?|budget|price|spending))\b|便宜一?[点些]|太贵|省一?[点些]|再便宜|(?:降低|减少|压缩)预算|预算(?:降低|减少?|少)`;
const MORE = re`\b(?:more (?:luxurious|upscale|luxury)|fancier|spend more|splurge|(?:raise|increase|bump|up)(?: \w+){0,3} budget)\b|(?:高档|豪华|奢侈)一?[点些]|(?:提高|增加)预算|预算(?:提高|增加|加|多)`;

const spend: Rule = ({ text, shown }) => {
  const on = /\b(?:meals?|food|restaurants|eat)\b|吃|餐/.test(text)
    ? "meals"
    : /\b(?:hotel|room)|酒店|住/.test(text)
      ? "stay"
      : undefined;
  const sum = /\d|[百千万]/.test(text.replace(/day ?\d+/, "")) ? readMoney(shown)?.amount : undefined;
  if (LIFTS.test(text) && !sum) return [{ type: "spend", ...stated({ on }) }];
  const step = LESS.test(text) ? -1 : MORE.test(text) ? 1 : undefined;
  if (!step || /\b(?:don.?t|no need|not|trains?|flights?|tickets?)\b|票|航班|高铁/.test(text)) return undefined;
  if (sum)
    return /\bby\b|\d \w* ?(?:cheaper|less)|[加减少多高低]\d/.test(text) && !text.includes("%")
      ? [{ type: "spend", step, by: sum }]
      : undefined;
  // One meal or the hotel is swapped, from a choice.
  if (
    on === "stay" ||
    /lunch|dinner|restaurant\b|^somewhere|[午晚][饭餐]|换|swap|replace/.test(text) ||
    text.includes(NAMED)
  )
    return undefined;
  return [{ type: "spend", step, ...stated({ on: on ?? (/budget|预算/.test(text) ? ("trip" as const) : undefined) }) }];
};

export const TRIP_RULES: Rule[] = [shift, length, party, spend];
