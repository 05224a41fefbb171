import type { SightKind } from "../trip/amounts.ts";
import type { Wish } from "../trip/request.ts";
import { REGIONAL_CUISINES } from "./cuisines.ts";
import { A_TREAT } from "./taste-words.ts";

/** A kind of sight, food or room, as people ask for it and as atlases tag it. */
export interface Kind {
  kind: Wish["kind"];
  said: RegExp;
  /** The starter atlas's tags for it, the closest first. Another atlas's own are found by `said`. */
  tags: string[];
  /** Where no tag says so, a place's name may. */
  named?: RegExp;
}

type Row = [english: string, chinese: string, tags: string, named?: RegExp];

const SIGHTS: Row[] = [
  ["(?:theme|amusement) parks?", "游乐[园场]|主题[公乐]园", "theme-park"],
  ["zoos?", "动物园", "zoo", /\bzoo\b|动物园/],
  ["aquariums?", "水族馆|海洋馆", "aquarium", /aquarium|oceanario|水族馆|海洋[馆世公]/],
  ["pandas?", "大?熊猫", "pandas", /panda|熊猫/],
  ["(?:an|one|some) art (?:museum|gallery)", "美术馆|艺术馆|看展", "art"],
  ["(?:a|one|some) museum", "博物馆|纪念馆", "museums"],
  ["a historic(?:al)? site", "历史(?:古迹|文化|人文)?|名胜古迹|古迹", "history"],
  ["", "人文(?:历史)?景[观点]|人文", "history"],
  ["", "文化旅游区?|文化特色|风景名胜|文旅", "history"],
  ["", "自然(?:风光|风景|景观|景色)|大自然|风景(?!区|名胜)|山水|江河(?!景)|湖光山色", "nature"],
  ["", "红色(?:景点|旅游|资源|文化|之旅|线路)?|革命(?:遗址|旧址|圣地)", "revolutionary"],
  [
    "universit(?:y|ies)|campus(?:es)?",
    "(?<![上读念])大学(?!生)(?:校园)?|名校|高校|校园",
    "university",
    /university|大学/,
  ],
  ["", "商业街区?|步行街|商圈|购物|逛街", "shopping"],
  ["(?:a|one) garden", "园林", "garden park"],
  ["(?:a|one) park", "公园", "park"],
  ["night markets?", "夜市", "night-market market", /night market|夜市/],
  ["(?:flea |food |local )?markets?", "集市|菜市场", "market", /market|夜市|市场/],
  ["viewpoints?|(?:a|city|good|great|nice|panoramic) views?", "观景台", "viewpoint"],
  ["", "夜景", "night"],
  ["hot springs?|onsen|thermal baths?", "泡?温泉", "hot-springs", /onsen|thermal|baths\b|温泉/],
];

const FOODS: Row[] = [
  [
    "(?:local|traditional|regional) (?:food|cuisine|dishes|specialt?i(?:es|ty))",
    "(?:当地|本地|地道|特色)的?(?:特色)?(?:美食|菜)",
    "local",
  ],
  ["hot ?pot", "火锅", "hotpot"],
  ["(?:peking|roast|beijing) duck", "(?:北京)?烤鸭", "roast-duck beijing", /烤鸭/],
  ["dim sum", "早茶|点心", "dim-sum cantonese"],
  ...REGIONAL_CUISINES.map(({ english, chinese, tag }): Row => [english, chinese, tag]),
  ["", "清真菜", "halal"],
  ["sushi", "寿司", "sushi japanese"],
  ["kaiseki", "怀石(?:料理)?", "kaiseki"],
  ["ramen", "拉面", "ramen noodles"],
  ["japanese (?:food|cuisine)", "日本的?(?:料理|菜)|日料|日餐", "japanese"],
  ["korean (?:food|cuisine)", "韩国的?(?:料理|菜)|韩餐|韩料", "korean"],
  ["thai (?:food|cuisine)", "泰国菜|泰餐", "thai southeast-asian"],
  ["", "东南亚的?(?:菜|料理)", "southeast-asian thai"],
  ["western food", "西餐", "western"],
  ...["italian", "french", "indian", "mexican", "chinese", "turkish", "lebanese", "vietnamese"].map(
    (cuisine): Row => [`${cuisine} (?:food|cuisine|restaurants?)`, "", cuisine],
  ),
  ["sea ?food|shellfish", "海鲜(?!饭|市场)", "seafood"],
  ["(?:korean )?(?:barbecue|bbq)", "烧烤|烤肉|撸串", "barbecue grill"],
  ["street food", "小吃|路边摊", "street-food snacks"],
  ["fast food", "快餐简餐|快餐|简餐", "fast-food"],
  ["buffets?", "自助餐|自助(?![游旅洗行入])", "buffet"],
  ["cafes?|coffee(?: shops?)?", "咖啡[店馆厅]?", "cafe"],
  ["baker(?:y|ies)|pastries|desserts?", "面包甜点|甜[点品]|面包", "bakery dessert"],
  ["tea ?houses?", "茶[馆室]|喝茶", "teahouse"],
  ["a pub", "喝酒|小?酒馆|酒吧", "pub"],
  ["dumplings", "饺子|小笼包", "dumplings"],
  ["noodles", "面条|面食", "noodles"],
  ["pizzas?", "披萨", "pizza"],
  ["steaks?", "牛排", "steak western"],
  [
    `${A_TREAT.english}|fine dining|tasting menu|(?:special|fancy|blow-?out) (?:dinner|meal)|(?:nice|fancy|special|fine) dinners|michelin(?: star(?:red)?)?`,
    `${A_TREAT.chinese}|米其林`,
    "luxury",
  ],
  ...["pasta", "tapas", "paella", "tacos", "burgers", "kebab", "curry"].map((dish): Row => [dish, "", dish]),
];

const FACILITIES: Row[] = [
  ["(?:swimming )?pool(?! part)", "游?泳池|游泳", "pool"],
  ["free parking", "免费的?停车场?", "free-parking parking"],
  ["parking", "停车[场位]?", "parking free-parking"],
  ["gym|fitness", "健身[房室]?", "gym"],
  ["spa", "水疗", "spa"],
  ["sauna", "桑拿", "sauna"],
  ["air[ -]?con(?:ditioning)?", "空调", "air-conditioning"],
  ["family room", "家庭(?:大床|双床)?房", "kids"],
  ["", "亲子(?:主题)?房", "kids"],
  ["play(?:ground| area)", "儿童乐园|(?:小孩|孩子)玩的(?:乐园|地方)", "kids"],
  ["(?:meeting|conference) rooms?", "会议[厅室]|开会", "meeting-room"],
  ["", "看电影|影音房?|投影", "cinema-room"],
  ["river view", "江河?景[房色]?|河景房?", "river-view"],
  ["lake view", "湖景房?", "lake-view"],
  ["(?:sea|ocean) view", "海景房?", "sea-view"],
  ["mountain view", "山景房?", "mountain-view"],
  ["laundry|washing machine", "洗衣[房机]?", "laundry"],
  ["(?:ev )?charg(?:er|ing)", "充电桩?", "ev-charging"],
  ["butler", "管家", "butler"],
  ["robot", "机器人", "robot-service"],
  ["", "智能(?:客控|控制|家居)", "smart-room"],
  ["", "棋牌室?|麻将", "games-room"],
  ["(?:pet|dog)[ -]friendly", "宠物", "pets"],
  ["airport shuttle", "机场班车|接送机", "airport-shuttle"],
  ["hot spring", "温泉|私汤", "hot-springs"],
];

const LODGINGS: Row[] = [
  ["guest ?house|b&b", "民宿|客栈", "guesthouse"],
  ["apartment|airbnb", "公寓", "apartment"],
  ["ryokan", "日式旅馆", "ryokan", /ryokan/],
];

const kindsOf = (kind: Kind["kind"], rows: Row[]): Kind[] =>
  rows.map(([english, chinese, tags, named]) => ({
    kind,
    said: new RegExp([english && `\\b(?:${english})\\b`, chinese].filter(Boolean).join("|")),
    tags: tags.split(" "),
    named,
  }));

export const KINDS: Kind[] = [
  ...kindsOf("stay", [...FACILITIES, ...LODGINGS]),
  ...kindsOf("food", FOODS),
  ...kindsOf("sight", SIGHTS),
];

const FACILITY_KINDS = kindsOf("stay", FACILITIES);

/** Whether some folded words are something that a hotel may have. */
export const isFacility = (words: string): boolean =>
  FACILITY_KINDS.some(({ said }) => said.exec(words)?.[0] === words);

/** The kinds of sight that people ask for in amounts. */
export const SIGHT_KIND_WORDS: Record<SightKind, string> = {
  museums: "museums?|galler(?:y|ies)|博物馆|美术馆",
  temples: "temples?|shrines?|pagodas?|wats?|寺庙|寺院|神社|庙宇?",
  churches: "church(?:es)?|cathedrals?|教堂",
  mosques: "mosques?|清真寺",
  castles: "castles?|forts?|城堡",
  palaces: "palaces?|宫殿",
  ruins: "ruins|遗[址迹]",
  markets: "markets?|集市|市场",
  malls: "(?:shopping )?malls?|商场",
  gardens: "gardens?|园林",
  "theme-parks": "(?:theme|amusement)[ -]parks?|游乐[园场]|主题[公乐]园",
  parks: "parks?|公园",
  beaches: "beach(?:es)?|[海沙]滩",
  "outdoor-sights": "outdoor (?:sights?|stops?)|[户室]外景点",
};

export const sightKindNamed = (words: string): SightKind | undefined =>
  (Object.keys(SIGHT_KIND_WORDS) as SightKind[]).find((kind) =>
    new RegExp(`^(?:${SIGHT_KIND_WORDS[kind]})$`).test(words),
  );
