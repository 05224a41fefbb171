import { stated } from "../../fields.ts";
import { areOpposed, type Leaning, type Request, TRIP_LIMITS } from "../../trip/request.ts";
import { COUNT, numberOf } from "./numbers.ts";
import { isRefused } from "./polarity.ts";
import { type Hit, part, re, type Scan } from "./scan.ts";

const LONG = part`(?:(?:nice|proper),? )?(?:(?:long(?:er)?|lazy|leisurely|slow|lingering|unhurried|boozy|relaxed),? (?:and )?){1,2}`;
const SHUN = part`(?:avoid(?:ing)?|skip(?:ping)?|hates?|dodge|beat|no|not|away from|without|steer clear of|(?:can'?t|cannot) stand|(?:don'?t|do not|doesn'?t) (?:like|want|do|need)|not (?:into|keen on|a fan of|fans of))(?: (?:all|the|any|big|huge|long|usual|main|obvious|too))*`;
const ZH_SHUN = part`(?:不想|不要|不喜欢|不爱|不|别|避开|避免|讨厌|拒绝|怕|受不了|少)(?:去|看|逛|往)?(?:那些|那种|太)?`;
const CROWDS = part`(?:crowds|crowded places|queu(?:es|e?ing)|lines|waiting in line|tour groups|hordes)`;
const OFF_THE_TRACK = part`(?:(?:get(?:ting)?|go(?:ing)?) )?off[ -]the[ -]beaten[ -](?:path|track)|hidden gems?|(?:lesser|less)[ -](?:known|visited|touristy)|non[ -]?touristy|under[ -]the[ -]radar|offbeat`;
const PLACES = part`(?: (?:places|spots|sights|stuff|things|corners|areas))?`;
const AT_THE_HOTEL = part`(?:(?:at|by|on|in|around) )?(?:the )?(?:pool(?:side)?|resort|hotel|beach(?:es)?)`;

/** Those that hold their own denial come first. */
const SAID: [Leaning, RegExp][] = [
  [
    "no-day-trips",
    re`\b(?:(?:no|without(?: any)?|(?:don'?t|do not) (?:want|need)(?: any)?) (?:day[ -]?trips|excursions|side trips)|(?:stay(?:ing)?|keep it|just|only) (?:in|within|inside) (?:the city(?! cent)|town)(?: only| itself)?)\b|
      只在市[区内]里?(?:玩|逛|活动)?|不(?:想|要)?(?:出市区|去(?:郊区|远郊|周边)|跑太?远)`,
  ],
  [
    "no-icons",
    re`\b(?:nothing (?:too )?touristy|${SHUN} (?:tourist(?:y (?:stuff|things|places|spots|bits)|y| (?:traps?|stuff|spots|sights|trail))|big[ -](?:name|ticket) (?:sights|stuff))|
      (?:(?:want|like) to )?(?:live|living) like (?:a )?locals?|(?:(?:'ve|have) )?(?:already )?(?:done|seen) (?:all )?the (?:big|main|usual|obvious|touristy|famous|major) (?:sights|stuff|things|ones))\b|
      ${ZH_SHUN}(?:网红|热门|常规|大众|游客)(?:景点|打卡[点地]|地方)|(?:热门|常规|经典|大|主要)景点都?(?:已经)?[去玩看]过了?|像[本当]地人一样(?:生活|玩|逛)?`,
  ],
  [
    "fewer-crowds",
    re`\b(?:to )?${SHUN} ${CROWDS}(?: (?:and|or) (?:long )?${CROWDS})?\b|\b(?:less crowded|uncrowded)${PLACES}\b|
      ${ZH_SHUN}(?:排长?队|人挤人|人太?多|人[群流潮]|拥挤|扎堆)(?:的(?:地方|景点))?|人少一?[点些]?的(?:地方|景点)|错峰`,
  ],
  ["early-nights", re`\b(?:early nights?|no late nights?)\b|早点回酒店|(?:不[想要]|别)太晚回(?:酒店)?|不熬夜`],
  ["cheap-meals", re`\b(?:eat(?:ing)? cheap(?:ly)?|cheap (?:meals|restaurants))\b|吃[得的]?(?:便宜|省)一?[点些]`],
  [
    "quick-meals",
    re`\b(?:(?:just )?(?:grab(?:bing)? )?quick (?:bites|meals|eats|lunches)|no (?:long |sit[ -]down )+(?:meals|lunches)|eat(?:ing)? on the go|(?:food|eating) is just fuel)\b|吃饭?(?:随便|简单)(?:对付|解决|吃?点)(?:就[行好])?|随便吃点就[行好]`,
  ],
  ["hidden-gems", re`\b(?:${OFF_THE_TRACK})${PLACES}\b|(?:小众|冷门)一?点?的?(?:地方|景点|路线|玩法)?(?![品牌香])`],
  [
    "resort",
    re`\b(?:(?:mostly|mainly|largely|most (?:of the time|days))(?: just)?(?: (?:lying|lazing|lounging|relaxing|chilling|staying))? ${AT_THE_HOTEL}(?:(?: and| or|,) ${AT_THE_HOTEL})*(?: time| days)?|
      (?:an? )?all[ -]inclusive(?: resort| hotel)?|fly[ -](?:and|n)[ -]flop|(?:lie|lying|laze|lazing|lounge|lounging|sit|sitting) (?:by|around) the pool|(?:resort|poolside) (?:holiday|vacation))\b|
      以?(?:躺|泡|住)?(?:酒店|海滩|沙滩|泳池|度假)(?:[和、](?:酒店|海滩|沙滩|泳池|海边))*(?:度假|躺平)?为主|(?:主要)?(?:就是)?在?酒店里?躺[平着]|[躺泡]酒店`,
  ],
  [
    "long-lunches",
    re`\b${LONG}(?:lunches|meals)(?: and dinners)?\b|\blinger(?:ing)? over (?:lunch|meals)\b|(?:午饭|午餐|吃饭)[想要]?慢慢[吃来]`,
  ],
  [
    "long-dinners",
    re`\b${LONG}dinners\b|\blinger(?:ing)? over dinners?\b|(?:晚饭|晚餐)[想要]?(?:慢慢[吃来]|吃久一?点)`,
  ],
  [
    "early-dinners",
    re`\b(?:earl(?:y|ier) (?:dinners|suppers)|(?:eat|dine|have dinner) earl(?:y|ier))\b|早一?点吃晚[饭餐]|晚[饭餐][想要]?吃?得?早一?[点些]吃?`,
  ],
  [
    "late-dinners",
    re`\b(?:later? (?:dinners|suppers)|(?:eat|dine|have dinner) later?|night owls?)\b|晚一?点吃晚[饭餐]|晚[饭餐][想要]?吃?得?晚一?[点些]吃?|夜猫子`,
  ],
];
const DENIES_ITSELF = SAID.findIndex(([leaning]) => leaning === "hidden-gems");
const BOTH_MEALS = /meals|dinners|吃饭/;
const A_RETURN = re`\b(?:(?:second|third|fourth|fifth|2nd|3rd|[4-9]th) (?:time|visit|trip)|been(?: there| here)? (?:before|twice|(?:many|several|a few|three) times)|(?<=\bbeen to \w+(?: \w+)? )(?:twice|(?:many|several|a few|three) times))\b|(?:去|来)过(?:好几|很多|[两三几])次|第[二三四五]次[去来到]|[二三]刷`;
const A_FIRST_VISIT = /\bfirst[ -](?:time|visit|trip)|\b(?:never|n'?t|not) been|第一次|没[去来]过/;
/** Said of only some of the party, or of another place. */
const OF_OTHERS = /\b(?:he|she|his|her|their|they|wife|husband|partner|friend)\b|[他她]/;
const MORE_THAN_A_FEW = /\b(?:mostly|mainly|only|just|all)\b|[只都]|主要|为主/;

const HOW_MANY = part`(?<count>${COUNT}|an?|a couple of)`;
const IDLE = part`(?:free|off|unplanned|(?:of )?doing nothing|to (?:do nothing|rest|relax|ourselves|myself|chill)|(?:of|for) rest(?:ing)?|(?:at|by) the (?:pool|hotel|resort)|with (?:nothing planned|no plans))`;
const freeTime = (unit: string, chinese: string) =>
  re`\b(?:(?:leave|keep) )?${HOW_MANY} (?:(?:whole|full) )?(?:(?:free|rest|pool|lazy|chill|down|do[ -]nothing) ${unit}s?|${unit}s? ${IDLE}(?! (?:work|from|the)))\b|
    (?:[留空]出?|安排|要有?|有)(?<zh>${COUNT})?${chinese}(?:时间|用来)?(?:自由活动|休息|什么都不[干做]|啥也不干|不安排|在酒店(?:休息|躺着|[待呆]着)?|发呆)`;
const FREE_DAYS = freeTime("day", "(?<!半)整?天");
/** The beach is left for the rule that reads interests. */
const BEACH_DAYS = re`\b${HOW_MANY} (?:lazy|chill|relax(?:ed|ing)|pure|proper) (?=beach days?\b)`;
const DAY_TRIPS = re`(?<=\b(?:like|love|want|with|plus|and|include|including|maybe|do|take|fit in|add) |, )(?:at least )?${HOW_MANY} (?:day[ -]?trip(?=s)s|(?<=\b(?:an?|one|1) )day[ -]?trip)\b(?! (?:out )?(?:to|from|in|for)\b)(?: (?:somewhere|out of (?:town|the city)))?|
  (?:安排|抽|留|想去|想要)(?<zh>${COUNT})?[天次个]?去?(?:周边|郊区|近郊)(?:玩玩?|转转|一日游)`;
/** Without a length beside it, "a day trip" is the whole trip. */
const HAS_A_LENGTH =
  /\b(?:days|nights|weeks?|weekend)\b|\d(?:st|nd|rd|th)? ?(?:to|-) ?\d|[\d二两三四五六七八九十][天晚]|[号日][到至]/;
const FREE_AFTERNOONS = freeTime("afternoon", "(?:个下午|半天)");

const countIn = ({ groups: { count, zh } }: Hit) =>
  count === "a couple of" ? 2 : /^an?$/.test(count ?? "") ? 1 : numberOf(count ?? zh ?? "1");

/** Free time and day trips on no named day. They are taken before "one day" can pass for the trip's length. */
export function takeDaysApart(scan: Scan, hasTrip = HAS_A_LENGTH.test(scan.text)): Request {
  // "We have a free day in Lisbon" asks for that day to be planned.
  const isTheTrip = (hit: Hit) =>
    /(?<!\b(?:can|could) we |\b(?:to|let'?s) )\b(?:have|got|has|with only)$/.test(scan.lead(hit)) ||
    /^(?:in|to see|to explore|to spend|on)\b/.test(scan.trail(hit));
  const patterns = [FREE_DAYS, BEACH_DAYS, FREE_AFTERNOONS, ...(hasTrip ? [DAY_TRIPS] : [])];
  const [freeDays, beachDays, freeAfternoons, dayTrips] = patterns.map(
    (pattern) =>
      scan.take(pattern, (hit) => {
        const count = countIn(hit);
        return isRefused(scan, hit) || isTheTrip(hit) || !(count >= 1 && count < TRIP_LIMITS.days)
          ? undefined
          : { count };
      })[0]?.count,
  );
  return stated({ freeDays: freeDays ?? beachDays, freeAfternoons, dayTrips });
}

/** Whoever has been once, and lists what they saw, is spared just that and not all that is famous. */
export function takeLeanings(scan: Scan, hasListedSeen: boolean): Pick<Request, "leanings"> {
  const isFirstVisit = A_FIRST_VISIT.test(scan.text);
  const said = SAID.flatMap(([leaning, pattern], at) =>
    scan
      .take(pattern, (hit) => {
        if (at >= DENIES_ITSELF ? isRefused(scan, hit) : /(?:n'?t|not|never|不)$/.test(scan.lead(hit)))
          return undefined;
        // "Mostly beaches" is a taste, and says nothing of staying put.
        if (leaning === "resort" && /beaches/.test(hit.text)) return undefined;
        if (leaning === "long-lunches" && BOTH_MEALS.test(hit.text)) return { leanings: [leaning, "long-dinners"] };
        if (leaning === "no-icons" && /\btoo\b|traps?$/.test(hit.text)) return { leanings: ["hidden-gems"] };
        if (leaning === "hidden-gems" && MORE_THAN_A_FEW.test(scan.lead(hit))) return { leanings: ["no-icons"] };
        return { leanings: [leaning] };
      })
      .flatMap(({ leanings }) => leanings as Leaning[]),
  );
  const hasBeen = scan.find(A_RETURN).filter((hit) => !OF_OTHERS.test(scan.around(hit)));
  const knowsItWell = hasBeen.some(({ text }) => !/second|2nd|before|二/.test(text));
  const returns =
    (knowsItWell || (hasBeen.length > 0 && !hasListedSeen && !/\bskip\b|不[用再]去/.test(scan.text))) && !isFirstVisit;
  if (returns) for (const hit of hasBeen) if (!scan.chinese) scan.mask(hit);
  // A first visit that shuns tourist traps still has the Colosseum in it.
  const all = [...said, ...(returns ? (["no-icons"] as const) : [])].map((leaning) =>
    leaning === "no-icons" && isFirstVisit ? "hidden-gems" : leaning,
  );
  const leanings = [...new Set(all)].filter((one) => !all.some((other) => areOpposed(one, other)));
  return stated({ leanings: leanings.filter((one) => one !== "hidden-gems" || !all.includes("no-icons")) });
}
