import type { Diet, Interest, Request } from "../../trip/request.ts";
import { isRefused, refusals } from "./polarity.ts";
import { byPosition, firstKey, type Hit, re, type Scan } from "./scan.ts";

export const INTERESTS: Record<Interest, RegExp> = {
  museums: re`\bmuseums?\b|博物[馆院]|纪念馆`,
  art: re`\b(?:arts?|artsy|galler(?:y|ies)|paintings?)\b|艺术馆?|美术馆?|看展|画廊|展览|🎨`,
  history: re`\b(?:histor(?:y|ic|ical)|ruins|castles|heritage|ancient|archaeolog\w+)\b|历史(?:古迹|文化|人文)?|古迹|人文|遗址|🏰`,
  food: re`\b(?:foodies?|food|eating|eats|eat (?:well|everything|our way|my way|a lot|lots)|cuisine|culinary|gastronomy|tapas)\b|美食|吃货|小吃|好吃的|逛吃|吃吃吃|吃喝|
    (?<=[和跟、要想是爱打]|为了)吃(?=$|[ ,和跟、。!]|为主)|🍣|🍜|🍕|🌮|🍝|🥐`,
  nature: re`\b(?:nature|natural scenery|outdoors|outdoorsy|scenery|parks(?<!(?:theme|amusement|water) parks)|gardens|wildlife|waterfalls|mountains|lakes)\b|大?自然(?!醒)(?:风光|风景|景观)?|风景|山水|🌲|🌿`,
  nightlife: re`\b(?:night ?life|(?:night)?clubs|clubbing|bars|pubs|(?:bar|pub)[ -](?:crawl|hopping)s?|partying|to party|techno|nights out)\b|夜生活|酒吧|夜店|蹦迪`,
  shopping: re`\b(?:shopping|shops|malls?|boutiques|to shop|outlets)\b|购物|逛街|买买买|商场|扫货|血拼|🛍`,
  architecture: re`\b(?:architectur\w+|buildings)\b|古?建筑|古建`,
  religious: re`\b(?:temples?|church(?:es)?|shrines?|cathedrals|mosques|monasteries|religious)\b|寺庙|寺院|教堂|神社|宗教|拜佛|⛩|⛪`,
  beach: re`\b(?:beach(?:es|y)?|seaside|snorkel\w*)\b|沙滩|海滩|海边|看海|海岛|🏖`,
  hiking: re`\b(?:hik(?:e|es|ing)|trek(?:s|king)?|trails|mountain climbing)\b|徒步|爬山|登山|🥾`,
  kids: re`\b(?:(?:kids?|child|family|toddler)[ -]friendly|for (?:the )?(?:kids|children|toddlers)|kids?'? (?:stuff|activities))\b|亲子(?!房|主题房)|遛娃|适合带?(?:小孩|孩子|小朋友|儿童|娃)`,
};

const DIETS: Record<Diet, RegExp> = {
  vegan: re`\b(?:vegans?|plant[ -]based)\b(?: food)?|纯素食?|全素`,
  vegetarian: re`\b(?:vegetarians?|veggies?|veg|meat[ -]free|(?:no|don'?t eat|doesn'?t eat) meat)\b(?: food)?|吃素|素食|不吃肉|不吃荤`,
  halal: re`\b(?:halal|muslims?)\b(?! quarter)(?: food)?|清真(?![寺菜])|穆斯林|回民(?!街)|回族`,
  kosher: re`\bkosher\b(?: food)?|犹太洁食|洁食`,
  "gluten-free": re`\b(?:gluten[ -]?(?:free|intoleran\w+|allergy)|co?eliacs?|(?:no|can'?t (?:eat|have)|allergic to) gluten|gf(?= (?:food|options|diet)))\b(?: food)?|无麸质|麸质过敏|不能?吃麸质`,
};

const WHEELCHAIR = re`\b(?:wheel ?chairs?|power ?chairs?|mobility scooter|step[ -]free|(?:can'?t (?:do|manage|climb)|no) stairs|(?<!easily )accessible(?! by))\b|轮椅|无障碍|♿`;
const RELAXED = re`\b(?:relax(?:ed|ing)|chill(?:ed)?|slow(?:ly|er)?(?! train)|laid[ -]?back|leisurely|easy[ -]?going|(?:take|taking|keep) (?:it|things) (?:easy|light)|easy pace|unhurried|lazy|low[ -]key|gentle|no rush\w*|downtime)\b|
  轻松|悠闲|休闲|慢节奏|节奏慢|慢慢|慢一?点|慢游|佛系|躺平|松弛|放松|自然醒|宽松`;
const PACKED = re`\b(?:(?:jam|action)?[ -]?packed(?! lunch)|fast[ -]paced|intense|hectic|rushed|rushing|busy (?:days|schedule|itinerary)|cram\w*|non[ -]?stop(?! flight)|whirlwind|full[ -]on|
  as (?:much|many \w+) as (?:possible|we can|i can)|see everything|pack (?:it|everything|a lot|the days) (?:in|full))\b|特种兵|紧凑|紧一[点些]|紧密|[排塞]满|满一点|能塞多少|太赶|太累|太满|太辛苦|赶路|赶行程|暴走|走马观花`;

const TRIP_TYPES = {
  honeymoon: re`\bhoneymoon\w*|蜜月`,
  business: re`\b(?:business|work) trip\b|\bfor (?:work|a conference)\b|\bon business\b|出差|商务(?![座舱])`,
  backpacking: re`\bbackpack(?:ing|ers?)\b|穷游|背包`,
  romantic: re`\bromantic\b|\banniversary\b|浪漫|纪念日`,
  family: re`\bfamily (?:trip|holiday|vacation)\b|亲子游|家庭游|全家`,
};
const LEVELS = {
  luxury: re`\b(?:luxur\w+|splurge|high[ -]end|upscale|money(?:'s| is) no object|no budget limit)\b|豪华|奢华|高端|不差钱|预算(?:比较|很)?(?:充足|足|不限)`,
  mid: re`\b(?:mid[ -]?range|moderate budget)\b|中档|中等|舒适型?游`,
  budget: re`\b(?:cheap(?:ly)?|on a (?:tight )?budget|(?:low|tight|small|limited)[ -]budget|budget[ -](?:trip|friendly|travel)|budget(?: is)? tight|shoestring|affordable|backpack\w+)\b|
    穷游|省钱|学生党|经济实惠|尽量便宜|预算(?:比较|尽量|很)?(?:有限|不多|较少|少|低|紧)`,
};

const keysOf = <Key extends string>(table: Record<Key, RegExp>) => Object.keys(table) as Key[];
const listed = <Item>(items: Item[]) => (items.length > 0 ? [...new Set(items)] : undefined);

/** Diets and access needs, taken early because their words ("no meat", "gf food") would mislead other rules. */
export function takeNeeds(scan: Scan): Request {
  const isHeld = (hit: Hit) => !isRefused(scan, hit) || /^(?:no|不|don|can)/.test(hit.text);
  const diet = keysOf(DIETS).filter((diet) =>
    scan.take(DIETS[diet], (hit) => ({ held: isHeld(hit) })).some(({ held }) => held),
  );
  const denied = (hit: Hit) =>
    /(?:\b(?:no|not|n'?t|dont|doesnt)(?: \w+){0,3}|不用|不需要|不坐|没坐)坐?$/.test(scan.lead(hit)) &&
    !/without|\bwalk/.test(scan.lead(hit));
  const wheelchair = scan.take(WHEELCHAIR, (hit) => ({ needed: !denied(hit) })).some(({ needed }) => needed);
  return { diet: listed(diet), wheelchair: wheelchair || undefined };
}

export function takePaces(scan: Scan) {
  const take = (pattern: RegExp, pace: "relaxed" | "packed", opposite?: "relaxed") =>
    scan.take(pattern, (hit) => {
      const refused = isRefused(scan, hit) || /^太/.test(hit.text) || /\btoo$/.test(scan.lead(hit));
      // So that the "no" of 别太赶 is not carried on to what follows.
      const denial = /(?:不要|不想|不用|不当|别|不|not too|nothing too|not) ?$/.exec(scan.before(hit));
      if (denial) scan.mask({ start: hit.start - denial[0].length, end: hit.end });
      return { pace: refused ? opposite : pace };
    });
  return [...take(RELAXED, "relaxed"), ...take(PACKED, "packed", "relaxed")].sort(byPosition);
}

export function takeStyle(scan: Scan): Request {
  const budgetLevel = keysOf(LEVELS).find((level) => scan.find(LEVELS[level]).some((hit) => !isRefused(scan, hit)));
  const tripType = firstKey(TRIP_TYPES, scan.text);
  for (const pattern of [...Object.values(LEVELS), ...Object.values(TRIP_TYPES)]) scan.skip(pattern);
  return { budgetLevel, tripType };
}

export function takeInterests(scan: Scan) {
  const hits = keysOf(INTERESTS)
    .flatMap((interest) => scan.find(INTERESTS[interest]).map((hit) => ({ ...hit, interest })))
    // "Art museums" are art, and a beach hotel or a food budget is no pastime.
    .filter((hit) => !/^(?:hotel|resort|budget|allerg|poison)/.test(scan.trail(hit)) || hit.interest === "beach")
    .sort(byPosition);
  const refused = refusals(scan, hits);
  for (const hit of hits) scan.mask(hit);
  // Someone who says "no spicy food" still eats.
  const avoid = hits
    .filter((hit, at) => refused[at] && (hit.interest !== "food" || /\b(?:into|about|big on)$/.test(scan.lead(hit))))
    .map(({ interest }) => interest);
  scan.doubts.push(...hits.filter((hit, at) => refused[at] && !avoid.includes(hit.interest)));
  const interests = hits
    .filter((hit, at) => !refused[at] && !avoid.includes(hit.interest) && !/n'?t mind$/.test(scan.lead(hit)))
    .map(({ interest }) => interest);
  return { interests: listed(interests), avoid: listed(avoid), hits };
}
