import type { Diet, Interest, Request } from "../../trip/request.ts";
import { isEveryday } from "./everyday.ts";
import { findAvoidedFoods, GOES_WITHOUT } from "./foods.ts";
import { isRefused, refusals } from "./polarity.ts";
import { byPosition, type Hit, part, re, type Scan } from "./scan.ts";
import { FORMERLY } from "./second-thoughts.ts";
import type { Wished } from "./wishes.ts";

export const INTERESTS: Record<Interest, RegExp> = {
  museums: re`\bmuseum(?:s|ed)?\b|博物[馆院]|纪念馆`,
  art: re`\b(?:arts?|artsy|arty|artworks?|galler(?:y|ies)|paintings?|murals|sculptures?|exhibitions)\b|艺术馆?|美术馆?|[看逛]个?展|画[廊展]|展览|🎨|🖼`,
  history: re`\b(?:histor(?:y|ic|ical)|ruins|castles|palaces|heritage|ancient|medieval|archaeolog\w+|battlefields|ww(?:2|ii))\b|历史(?:古迹|文化|人文)?|古迹|人文|遗[址迹]|文物|访古|🏰|🏛`,
  food: re`\b(?:foodies?|food|eating|(?<=(?:cheap|good|great|local) )eats|eat (?:well|so much|loads|tons|good|local|(?<!(?:we|i) eat )everything|our way|my way|a lot|lots|all)|(?<=(?:to|wanna|just|and) )eat(?=$|[,.!]| and )|cuisine|culinary|gastronom\w+|gourmet|tapas|
    (?<=(?:good|great|nice|love|best) )restaurants|stuff (?:our faces|my face|ourselves))\b|美食|吃货|小吃|好吃的|逛吃|吃吃吃|吃喝|吃[遍爆]|吃个[够遍]|干饭|觅食|一口吃的|
    (?<=[和跟、要想是爱打欢]|为了|冲着|一个|负责)吃(?=$|[ ,和跟、。!]|为主|去的|东西|[要想])|🍣|🍜|🍕|🌮|🍝|🥐|🥟|🍔|🍲|🥘|🍛|🍱|🍽`,
  nature: re`\b(?:nature|natural (?:scenery|beauty|wonders)|outdoors|outdoor (?:activities|stuff|adventures?)|outdoorsy|scenery|landscapes|countryside|greenery|green spaces|forests|fjords|parks(?<!(?:theme|amusement|water|car) parks)|gardens|wildlife|waterfalls|mountains|lakes)\b|
    大?自然(?!醒)(?:风光|风景|景观)?|风景|山水|风光|🌲|🌿|🌳|🏞`,
  nightlife: re`\b(?:night ?life|(?:night)?clubs|clubbing|bars|pubs|(?:bar|pub|club)[ -](?:crawl|hop|hopping|scene)s?|partying|(?<=(?:to|wanna|gonna|we|and|just|lets|let's) )party(?! of)|(?<=(?:love|beach|boat|pool|and) )parties|party (?:hard|scene|animals?|people|all)|
    techno|raves?|raving|nights out|a (?:big )?night out|(?:go|going) out (?:at night|every night|dancing)|get(?:ting)? (?:drunk|wasted)|cocktails)\b|夜生活|(?:晚上)?喝[点杯]酒|酒吧|泡吧|夜店|蹦迪|🍻|🍸|🪩`,
  shopping: re`\b(?:shopping|shops|shopaholics?|shoppers?|malls?|boutiques|(?<=(?:to|wanna|and|just|we|i|don't|dont) )shop|outlets|retail therapy|thrifting)\b|购物|逛街|买买买|买东西|商场|扫货|血拼|免税店|奥莱|🛍`,
  architecture: re`\b(?:architectur\w+|buildings|(?<=(?:old|beautiful|modern) )building|skyscrapers|art (?:deco|nouveau)|brutalis[mt]|bauhaus)\b|古?建筑|古建`,
  religious: re`\b(?:temple[sd]?|church(?:es|ed)?|shrines?|cathedrals|mosques|synagogues|monasteries|pagodas|religious|pilgrimage|places of worship)\b|
    寺庙|寺院|庙宇|古[寺刹]|(?<=[看逛拜去进])庙(?![会街])|道观|教堂|神社|宗教|[拜礼]佛|烧香|朝圣|⛩|⛪|🛕|🕌`,
  beach: re`\b(?:beach(?:es|y)?|seaside|snorkel\w*|sunbath\w+|sea and sand|sun and sand|swim(?:ming)? in the (?:sea|ocean))\b|沙滩|海滩|海边|看海(?![豚洋])|赶海|[有靠]海(?![鲜外])|海岛|浮潜|🏖|🏝`,
  hiking: re`\b(?:hik(?:e|es|ing|ers?)|trek(?:s|king)?|trails|hill ?walking|mountain climbing)\b|徒步|爬爬?山|登山|健行|行山|🥾`,
  kids: re`\b(?:(?:kids?|child|family|toddler)[ -]friendly|for (?:the )?(?:kids|children|toddlers|little ones)|(?:kids?'?|children'?s) (?:stuff|activities)|keep the kids \w+|(?:kids|children) (?:will|would|can) (?:love|enjoy|like))\b|
    亲子(?!房|主题房)|[遛溜]娃|适合带?(?:小孩|孩子|小朋友|儿童|娃)|(?:小孩|孩子|小朋友|娃)(?:能|可以|爱|喜欢)玩的`,
};

const DIETS: Record<Diet, RegExp> = {
  vegan: re`\b(?:vegans?|plant[ -]based|${GOES_WITHOUT} animal products)\b(?: food)?|纯素食?|全素|严格素食`,
  vegetarian: re`\b(?:vegetarians?|veggies?|veggo|(?<!non[ -])veg|meat[ -]?(?:free|less)|${GOES_WITHOUT} (?:fish (?:or|and) )?meat)\b(?: food)?|[吃食茹]素|素食|吃斋|不(?:吃|沾|碰)(?:肉|荤腥?)|(?<![牛羊猪鸡鸭鱼])[肉荤](?:一[点口])?都?不[吃碰沾]`,
  halal: re`\b(?:halal|muslims?)\b(?! quarter| street)(?: food)?|清真(?![寺菜])|穆斯林|回民(?!街)|回族`,
  kosher: re`\bkosher\b(?: food)?|犹太洁食|洁食|犹太餐`,
  "gluten-free": re`\b(?:gluten[ -]?(?:free|intoleran\w+|allergy|sensitiv\w+)|co?eliacs?|${GOES_WITHOUT} (?:\w+ (?:or|and) )?gluten|gluten (?:makes|is a no|is out)|wheat (?:allergy|free)|gf(?= (?:food|options|diet|meals)))\b(?: food)?|无麸质|麸质(?:过敏|不耐受?)|不能?[吃碰]麸质|乳糜泻`,
};
const DENIES_ITSELF = re`^${GOES_WITHOUT} |^不`;

const WHEELCHAIR = re`\b(?:wheel[ -]?chairs?(?:[ -](?:bound|using))?|power ?chairs?|mobility scooter|step[ -]free|barrier[ -]free|disabled access|paraplegic|(?:needs?|with) ramps|
  (?<!easily )accessible(?! by))\b|轮椅|无障碍|♿`;
const NOT_NEEDED = re`(?:\b(?:no|not|\w+n'?t|nobody|none|neither|out of|used to)(?: \w+){0,4}|不用|不需要|无需|不带|不坐|没坐|没人|用不[着上到]|不再)[坐用]?$`;
const NEEDED_AFTER_ALL = re`without|\bwalk|\b(?:only|but|so|must|unless)\b`;
const NOT_NEEDED_AFTER = re`^(?:at home|behind|last (?:time|year|trip)|in the past|any ?more)\b|^(?:\w+ ){0,2}(?:not|isn'?t|no longer|won'?t be) (?:\w+ ){0,2}(?:need(?:ed)?|required|necessary|issue|concern)|^.{0,3}(?:不需要|不用|用不[着上到])了?$`;

const BAD_LEGS = part`(?:bad|dodgy|sore|weak|arthritic) (?:knees?|hips?)|(?:knee|hip) (?:problems?|trouble|issues|replacement|surgery)|(?:knees?|hips?) (?:is|are)(?: bad|n'?t (?:good|great))|walking stick|(?:walks with|uses) a (?:stick|cane|walker|frame)|crutches`;
const ZH_BAD_LEGS = part`(?:腿脚?|膝盖)(?:不太?(?:好|方便|便|利索|行)|有伤|疼)`;
const LESS_WALKING = re`\b(?:(?:less|minimal|(?<!a )little|too much|not (?:much|a lot of|lots of)) walking|walk(?:ing)? less|(?:can'?t|cannot|(?:don'?t|doesn'?t|do not) (?:want|like) to) walk (?:too |very |that |so )?(?:far|much|a lot)|(?<=(?:n'?t|\bnot|\bno|cannot|avoid) (?:\w+ ){0,3})long (?:walks|distances)|not (?:a )?(?:big|great|strong) walkers?|${BAD_LEGS})\b|
  少走[点些]?路|走路?少一?[点些]|(?:不[想要能]|别)走太[多远]的?路?|走路?太多|走不[动了]太?[多远]?路?|${ZH_BAD_LEGS}`;
const CLIMBS = part`(?:stairs|steps|hills|slopes|climbing|uphill)`;
const FEW_STAIRS = re`\b(?:(?:no|not|few(?:er)?|minimal|avoid\w*|without|can'?t|cannot|struggles? with|trouble with|hates?|(?:(?:is|are|do|does)n'?t|not) (?:good|great|well) (?:with|on))
  (?: (?:go|get|walk|do|manage|climb|use|handle|take|cope|\w+(?= with)|really|with|up|good|great|too|so|many|much|a lot of|lots of|loads of|any|the|steep))* ${CLIMBS}(?: (?:or|and) (?:steep )?${CLIMBS})?|
  ${CLIMBS} (?:are|is) (?:\w+ )?(?:hard|difficult|tough|a problem|an issue|a struggle|out)|(?:nothing|not) too (?:hilly|steep)|${BAD_LEGS}|push ?chairs?|strollers?|prams?|(?<!dune |golf |beach )buggy)\b|
  (?:[爬走上]不[了动得]|不(?:能|想|要|方便)[爬走上]?|少[爬走上]?|别[爬走有]|避[免开]爬?)(?:太多|很多|点)?的?(?:楼梯|台阶|坡|楼|(?<=爬)[高钟]?塔)|(?:楼梯|台阶|坡)(?:要|尽量)?(?:少|别太多|不要太多|也?不行)|婴儿推?车|[手童]?推车|${ZH_BAD_LEGS}`;
const DISLIKES = part`(?:hates?|dislikes?|(?:can'?t|cannot) (?:stand|take|handle|bear|cope with)|(?:don'?t|doesn'?t|do not) (?:like|do well in|cope with)|(?:not good|bad|struggles?|melts?|wilts?) (?:with|in)|sensitive to|worried about|avoid\w*|out of)(?: the)?`;
const MINDS = {
  heat: re`\b${DISLIKES} (?:midday )?(?:heat|hot weather)\b|(?<!不)怕[热晒]|(?:不要|别)太[热晒]|不耐热|怕中暑`,
  cold: re`\b${DISLIKES} cold(?: weather)?\b(?! (?:food|drinks|water))|\bfeels? the cold\b|(?<!不)怕冷|不耐寒`,
  altitude: re`\b(?:${DISLIKES} (?:high )?altitude(?: sickness)?|altitude sickness|(?:time to )?acclimati[sz]\w+)\b|(?<!不)(?:怕|担心|容易|避免)有?(?:高反|高原反应)|适应海拔`,
  heights: re`\b(?:(?:${DISLIKES}|(?:afraid|scared|terrified|frightened|fear) of|no(?: head for)?|nothing with) heights|vertigo|acrophobi\w+)\b|(?<![不没])(?:有点儿?)?(?:恐高症?|怕高(?![反原温峰]))`,
};
const DOES_NOT_MIND = re`n'?t mind|no such thing as|never|不怕|不介意`;

const RELAXED = re`\b(?:relax(?:ed|ing)?|chill(?:ed|ing|ax)?(?! (?:bars?|cafes?|spots?|music))|slow(?:ly|er)?(?! (?:train|food|boat))|laid[ -]?back|leisurely|easy[ -]?going|(?:take|taking|keep) (?:it|things|the days) (?:easy|light|loose)|go easy(?= on ▪)|(?:easy|light)(?= ▪{9})|(?:easy|light|calm) (?:pace|days|schedule|afternoons)|
  as little as (?:possible|we can|i can)|do(?:ing)? nothing|recharge|decompress|(?<!harry )potter(?:ing)?|unhurried|unrushed|unwind|restful|mellow|lazy|low[ -]key|(?<!be )gentle|(?:no|zero) (?:rush\w*|hurry|stress)|stress[ -]free|(?<!no |zero )down ?time|(?:take|taking) (?:our|my) time|(?:lots|plenty) of (?:rests?|breaks|free time|naps)|(?:tires?|gets? tired) (?:easily|quickly)|
  (?:one|two|1|2|a couple of) (?:things?|sights?|stops?|activit\w+) (?:a|per|each) day)\b|
  轻松|悠闲|悠哉|悠着|休闲|慢节奏|节奏(?:要|放|尽量)?[慢缓]|慢慢|慢悠悠|慢一?[点些]|慢[游活]|佛系|躺平|摆烂|发呆|躺着|啥也不干|什么都不[干做]|松弛|放松|自然醒|宽松|松一?[点些]|不赶(?:时间)?|不着急|(?<!不)怕累|养老[式游局]|[一每]天只?[去逛看]?(?:一|两|一两)个(?:景点|地方)`;
const PACKED = re`\b(?:(?:jam|action)?[ -]?packed(?! (?:lunch|with|full of))|fast[ -]paced?|intens(?:e|ive)|hectic|rushed|rushing|(?<=(?:not|n't|dont|never)(?: \w+){0,2} )(?:rush|overdo it|overload)|(?<=too |nothing )(?:strenuous|tiring|busy|ambitious|exhausting|full)|
  (?:busy|tight) (?:schedule|itinerary|pace)|(?:busy|long) days|keep (?:me|us|it) busy|cram\w*|non[ -]?stop(?! (?:flight|to|from))|whirlwind|full[ -](?:on|throttle)|go go go|no down ?time|(?:dawn|sunrise) (?:to|till|until) (?:dusk|sunset|midnight)|
  as (?:much|many (?:things|sights|places|attractions|stops|spots|landmarks))(?: in)? as (?:\w+ )?(?:possible|can)|(?:see|do) (?:everything|it all)|max(?:imi[sz]e| out)|every (?:minute|hour|second)|(?:pack|squeeze|fit) (?:it|everything|a lot|lots|loads|the days)(?: all)? (?:in|full)|(?:pack|squeeze|fit) in (?:a lot|lots|loads|everything))\b|
  特种兵|紧凑|紧一?[点些]|紧密|[排塞拉]满|满一?点|满满当当|能塞多少|太赶|太累|太满|太紧|太辛苦|太折腾|太奔波|(?<=节奏.{0,2})太快|赶路|赶行程|暴走|走马观花|不怕累|累一?点(?:也)?(?:没事|没关系|无所谓)|多[跑去逛玩]几个(?:地方|景点)|越[满紧]越好|从早[玩逛]?到晚|早出晚归|连轴转|一刻不停|高强度|快节奏|节奏快|(?<=^|[ ,。]|景点|行程|地方|每天)(?:越多越好|多[排塞]一?[点些])|能[去玩逛]的都[去玩逛]|尽(?:量|可能)多(?:[去玩逛看]|打卡)(?!一?些)|充实`;

export const INDIFFERENT = re`(?:(?<!would)n'?t mind|take or leave|indifferent (?:to|about)|neutral (?:on|about))(?: the| some| a few)?$`;

/** Whoever wants one museum does not want a trip of them. */
const ONLY_A_TASTE = re`\b(?:one(?: or two)?|1(?:-| or )2|a single|(?:only|just) (?:an?|a couple of|a few|two))(?: (?:great|good|big|nice|famous))?$|(?:一两|一)[个座家]$`;

/** Whoever wants no wax museums has said nothing against the others. */
const ONE_SORT = re`(?:\b(?:tiger|monkey|wax|war|military|torture|sex|science|modern|contemporary|strip|wine|beer|souvenir|carpet|gift|water|theme)|蜡像|战争|军事|[现当]代)$`;

/** What a request may hold. */
const MOST_LISTED = 20;

const keysOf = <Key extends string>(table: Record<Key, RegExp>) => Object.keys(table) as Key[];
const listed = <Item>(items: Item[]) => (items.length > 0 ? [...new Set(items)] : undefined);

/** Diets and access needs, taken early because their words ("no meat", "gf food") would mislead other rules. */
export function takeNeeds(scan: Scan): Request {
  const isHeld = (hit: Hit) =>
    (!isRefused(scan, hit) && !FORMERLY.test(scan.lead(hit)) && !/\bex-?$/.test(scan.lead(hit))) ||
    DENIES_ITSELF.test(hit.text);
  const avoided = findAvoidedFoods(scan);
  const diet = keysOf(DIETS).filter((diet) =>
    scan.take(DIETS[diet], (hit) => ({ held: isHeld(hit) })).some(({ held }) => held),
  );
  const denied = (hit: Hit) => {
    const [denial] = NOT_NEEDED.exec(scan.lead(hit)) ?? [];
    return denial ? !NEEDED_AFTER_ALL.test(denial) : NOT_NEEDED_AFTER.test(scan.trail(hit));
  };
  const wheelchair = scan.take(WHEELCHAIR, (hit) => ({ needed: !denied(hit) })).some(({ needed }) => needed);
  const minds = (hit: Hit) => !DOES_NOT_MIND.test(scan.lead(hit));
  // Bad knees are both.
  const climbs = scan
    .find(FEW_STAIRS)
    .filter((hit) => minds(hit) && !denied(hit) && !/^(?:are|is) (?:fine|ok|no)/.test(scan.trail(hit)));
  const walks = scan.find(LESS_WALKING).filter(minds);
  for (const hit of [...avoided, ...climbs, ...walks]) scan.mask(hit);
  const troubles = keysOf(MINDS).filter((trouble) =>
    scan
      .take(MINDS[trouble], (hit) => ({ held: !/(?:\bnot|\bno|n'?t)$/.test(scan.lead(hit)) }))
      .some(({ held }) => held),
  );
  return {
    minds: listed(troubles),
    diet: listed(diet),
    avoidFoods: listed(avoided.flatMap(({ foods }) => foods))?.slice(0, MOST_LISTED),
    wheelchair: wheelchair || undefined,
    lessWalking: walks.length > 0 || undefined,
    fewStairs: climbs.length > 0 || undefined,
  };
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

const NARROW_KINDS = {
  mall: re`\b(?:(?:shopping )?malls?|shopping cent(?:re|er)s?)\b|商场|购物中心`,
  palace: re`\bpalaces\b|宫殿`,
  tower: re`\b(?:observation (?:deck|tower)s?|sky ?decks?)\b|[登上]?高楼(?:观景台)?|观光塔`,
};

/** Whoever wants no malls may still like a street of shops, and whoever wants no palaces an old town. */
export function takeRefusedKinds(scan: Scan): Wished[] {
  return keysOf(NARROW_KINDS).flatMap((tag) => {
    const hits = scan.find(NARROW_KINDS[tag]);
    const refused = refusals(scan, hits);
    const unwanted = hits.filter((_, at) => refused[at]);
    for (const hit of unwanted) scan.mask(hit);
    return unwanted.map(({ start, end }): Wished => ({ start, end, wish: { kind: "sight", tag }, refused: true }));
  });
}

const NAP = re`\b(?:(?:needs?|takes?|has|have) )?(?:an? |their |her |his )?(?:(?:daily|afternoon|midday) )*(?:naps?|nap ?time|siestas?|(?:rest|break|sit[ -]down|lie[ -]down) (?:after lunch|in the afternoons?|(?:every|each) afternoon)|afternoon (?:rest|break)s?)\b|(?:中午|午后|午饭后)[要得]?回?(?:酒店)?(?:休息|睡一?[觉会])|(?:需?要|得)?(?:睡?午觉|午[睡休])`;

/** A nap at set hours has been taken out before, as busy time. */
export function takeNap(scan: Scan): Pick<Request, "nap"> {
  const [hit] = scan.find(NAP);
  if (!hit || isRefused(scan, hit)) return {};
  scan.mask(hit);
  return { nap: true };
}

export function takeInterests(scan: Scan) {
  const hits = keysOf(INTERESTS)
    .flatMap((interest) => scan.find(INTERESTS[interest]).map((hit) => ({ ...hit, interest })))
    // A food budget or an art hotel is no pastime.
    .filter(
      (hit) =>
        !/^(?:hotel|resort|budget|allerg|poison|(?:has to|must|needs to|should) be)/.test(scan.trail(hit)) ||
        hit.interest === "beach",
    )
    .sort(byPosition);
  // "Templed out" is as plain as "no temples".
  const refused = refusals(scan, hits).map((no, at) => no || /ed$/.test(hits[at]?.text ?? ""));
  const isNarrowed = (hit: Hit) => {
    const [sort = "the"] = /(?<=(?:avoid|no|skip) )[a-z]{4,}(?= $)/.exec(scan.unreadLead(hit)) ?? [];
    return ONE_SORT.test(scan.lead(hit)) || !(isEveryday(sort) || /y$/.test(sort));
  };
  for (const hit of hits) scan.mask(hit);
  // Someone who says "no spicy food" still eats.
  const avoid = hits
    .filter(
      (hit, at) =>
        refused[at] && !isNarrowed(hit) && (hit.interest !== "food" || /\b(?:into|about|big on)$/.test(scan.lead(hit))),
    )
    .map(({ interest }) => interest);
  scan.doubts.push(...hits.filter((hit, at) => refused[at] && !avoid.includes(hit.interest)));
  const interests = hits
    .filter((hit, at) => !refused[at] && !avoid.includes(hit.interest) && !INDIFFERENT.test(scan.lead(hit)))
    .filter((hit) => !(["museums", "religious"].includes(hit.interest) && ONLY_A_TASTE.test(scan.lead(hit))))
    .map(({ interest }) => interest);
  return { interests: listed(interests), avoid: listed(avoid), hits };
}
