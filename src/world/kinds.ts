import type { Wish } from "../trip/request.ts";

/** A kind of sight, food or room, as people ask for it and as atlases tag it. */
export interface Kind {
  kind: Wish["kind"];
  said: RegExp;
  /** The closest first. */
  tags: string[];
  /** Where no tag says so, a place's name may. */
  named?: RegExp;
}

type Row = [english: string, chinese: string, tags: string, named?: RegExp];

const SIGHTS: Row[] = [
  ["(?:theme|amusement) parks?", "游乐[园场]|主题[公乐]园", "游乐园/体育娱乐 theme-park"],
  ["zoos?", "动物园", "zoo", /\bzoo\b|动物园/],
  ["aquariums?", "水族馆|海洋馆", "aquarium", /aquarium|oceanario|水族馆|海洋[馆世公]/],
  ["pandas?", "大?熊猫", "pandas", /panda|熊猫/],
  ["(?:an|one|some) art (?:museum|gallery)", "美术馆|艺术馆|看展", "美术馆/艺术馆 art"],
  ["(?:a|one|some) museum", "博物馆|纪念馆", "博物馆/纪念馆 museums"],
  ["a historic(?:al)? site", "历史(?:古迹|文化|人文)?|名胜古迹|古迹", "历史古迹 history"],
  ["", "人文(?:历史)?景[观点]|人文", "人文景观 history"],
  ["", "文化旅游区?|文化特色|风景名胜|文旅", "文化旅游区 history"],
  ["", "自然(?:风光|风景|景观|景色)|大自然|风景(?!区|名胜)|山水|江河(?!景)|湖光山色", "自然风光 nature"],
  ["", "红色(?:景点|旅游|资源|文化|之旅|线路)?|革命(?:遗址|旧址|圣地)", "红色景点"],
  ["universit(?:y|ies)|campus(?:es)?", "大学(?!生)(?:校园)?|名校|高校|校园", "大学校园 university", /university|大学/],
  ["", "商业街区?|步行街|商圈|购物|逛街", "商业街区 shopping"],
  ["(?:a|one) garden", "园林", "园林 garden park"],
  ["(?:a|one) park", "公园", "公园 park"],
  ["(?:night |flea |food |local )?markets?", "夜市|集市|菜市场", "market", /market|夜市|市场/],
  ["viewpoints?|(?:a|city|good|great|nice|panoramic) views?", "观景台", "viewpoint"],
  ["", "夜景", "night"],
  ["hot springs?|onsen|thermal baths?", "泡?温泉", "hot-spring", /onsen|thermal|baths\b|温泉/],
];

const FOODS: Row[] = [
  [
    "(?:local|traditional|regional) (?:food|cuisine|dishes|specialt?i(?:es|ty))",
    "(?:当地|本地|地道|特色)的?(?:特色)?(?:美食|菜)",
    "local",
  ],
  ["hot ?pot", "火锅", "火锅 hotpot"],
  ["(?:peking|roast|beijing) duck", "(?:北京)?烤鸭", "roast-duck 北京菜", /烤鸭/],
  ["", "北京菜|京菜", "北京菜"],
  ["s[iz]e?chuan(?:ese)?(?: food| cuisine)", "四?川菜", "川菜 sichuan"],
  ["dim sum", "早茶|点心", "dim-sum 粤菜"],
  ["cantonese(?: food)?", "粤菜|广东菜", "粤菜 cantonese"],
  ["shanghainese(?: food)?", "本帮菜|上海菜", "本帮菜 shanghainese"],
  ["", "江浙菜|杭帮菜|苏帮菜|淮扬菜|浙菜|苏菜", "江浙菜"],
  ["hunan food", "湘菜|湖南菜", "湘菜 hunan"],
  ["", "湖北菜|鄂菜|楚菜", "湖北菜"],
  ["", "鲁菜|山东菜", "鲁菜 shandong"],
  ["", "清真菜", "清真菜 halal"],
  ["sushi", "寿司", "sushi 日本料理 japanese"],
  ["ramen", "拉面", "ramen noodles"],
  ["japanese (?:food|cuisine)", "日本的?(?:料理|菜)|日料|日餐", "日本料理 japanese"],
  ["korean (?:food|cuisine|bbq)", "韩国的?(?:料理|菜)|韩餐|韩料", "韩国料理 korean"],
  ["thai (?:food|cuisine)", "泰国菜|泰餐", "thai 东南亚菜"],
  ["", "东南亚的?(?:菜|料理)", "东南亚菜 thai"],
  ["western food", "西餐", "西餐 western"],
  ...["italian", "french", "indian", "mexican", "chinese", "turkish", "lebanese", "vietnamese"].map(
    (cuisine): Row => [`${cuisine} (?:food|cuisine|restaurants?)`, "", cuisine],
  ),
  ["sea ?food|shellfish", "海鲜", "海鲜 seafood"],
  ["barbecue|bbq", "烧烤|烤肉|撸串", "烧烤 barbecue grill"],
  ["street food", "小吃|路边摊", "小吃 street-food snacks"],
  ["fast food", "快餐简餐|快餐|简餐", "快餐简餐 fast-food"],
  ["buffets?", "自助餐", "自助餐 buffet"],
  ["cafes?|coffee(?: shops?)?", "咖啡[店馆厅]?", "咖啡店 cafe"],
  ["baker(?:y|ies)|pastries|desserts?", "面包甜点|甜[点品]|面包", "面包甜点 bakery dessert"],
  ["tea ?houses?", "茶[馆室]|喝茶", "茶馆/茶室 teahouse"],
  ["a pub", "喝酒|小?酒馆|酒吧", "酒吧/酒馆 pub"],
  ["dumplings", "饺子|小笼包", "dumplings"],
  ["noodles", "面条|面食", "noodles"],
  ["pizzas?", "披萨", "pizza"],
  ["steaks?", "牛排", "steak 西餐"],
  ["fine dining|michelin(?: star(?:red)?)?", "米其林", "luxury"],
  ...["pasta", "tapas", "paella", "tacos", "burgers", "kebab", "curry"].map((dish): Row => [dish, "", dish]),
];

const ROOMS: Row[] = [
  ["(?:swimming )?pool", "游?泳池|游泳", "泳池 pool"],
  ["free parking", "免费的?停车场?", "免费停车 parking"],
  ["parking", "停车[场位]?", "停车场 免费停车 parking"],
  ["gym|fitness", "健身[房室]?", "健身室 gym"],
  ["spa", "水疗", "SPA spa"],
  ["sauna", "桑拿", "桑拿 sauna"],
  ["air[ -]?con(?:ditioning)?", "空调", "空调 air-conditioning"],
  ["family room", "家庭(?:大床|双床)?房", "家庭房 kids"],
  ["", "亲子(?:主题)?房", "亲子主题房 自营亲子房 kids"],
  ["play(?:ground| area)", "儿童乐园|(?:小孩|孩子)玩的(?:乐园|地方)", "儿童乐园 kids"],
  ["(?:meeting|conference) rooms?", "会议[厅室]|开会", "会议厅 meeting-room"],
  ["", "看电影|影音房?|投影", "影音房 自营影音房"],
  ["river view", "江河?景[房色]?|河景房?", "江河景房 river-view"],
  ["lake view", "湖景房?", "湖景房 lake-view"],
  ["(?:sea|ocean) view", "海景房?", "海景房 sea-view"],
  ["mountain view", "山景房?", "山景房 mountain-view"],
  ["laundry|washing machine", "洗衣[房机]?", "洗衣房 洗衣机 laundry"],
  ["(?:ev )?charg(?:er|ing)", "充电桩?", "充电桩"],
  ["butler", "管家", "管家服务"],
  ["robot", "机器人", "机器人服务"],
  ["", "智能(?:客控|控制|家居)", "智能客控"],
  ["", "棋牌室?|麻将", "棋牌室"],
  ["(?:pet|dog)[ -]friendly", "宠物", "宠物友好 pets"],
  ["airport shuttle", "机场班车|接送机", "穿梭机场班车"],
  ["hot spring", "温泉|私汤", "温泉 温泉泡汤 私汤房"],
  ["guest ?house|b&b", "民宿|客栈", "民宿 客栈 guesthouse"],
  ["apartment|airbnb", "公寓", "酒店公寓 apartment"],
  ["ryokan", "日式旅馆", "ryokan", /ryokan/],
];

const kindsOf = (kind: Kind["kind"], rows: Row[]): Kind[] =>
  rows.map(([english, chinese, tags, named]) => ({
    kind,
    said: new RegExp([english && `\\b(?:${english})\\b`, chinese].filter(Boolean).join("|")),
    tags: tags.split(" "),
    named,
  }));

export const KINDS: Kind[] = [...kindsOf("stay", ROOMS), ...kindsOf("food", FOODS), ...kindsOf("sight", SIGHTS)];

/** What "local food" is, for an atlas that tags cuisines and not what is local. The narrower area comes first. */
export const HOME_CUISINES = [
  { tag: "本帮菜", lat: 31.23, lon: 121.47, km: 55 },
  { tag: "北京菜", lat: 39.9, lon: 116.4, km: 100 },
  { tag: "江浙菜", lat: 31, lon: 120, km: 330 },
  { tag: "川菜", lat: 30.2, lon: 105.2, km: 350 },
  { tag: "粤菜", lat: 23, lon: 113.5, km: 300 },
  { tag: "湖北菜", lat: 30.8, lon: 113.4, km: 220 },
  { tag: "湘菜", lat: 28, lon: 112.3, km: 250 },
  { tag: "鲁菜", lat: 36.4, lon: 118.5, km: 300 },
  { tag: "云南菜", lat: 25.3, lon: 101.5, km: 400 },
  { tag: "西北菜", lat: 35.5, lon: 106, km: 450 },
  { tag: "东北菜", lat: 43.8, lon: 125.3, km: 650 },
  { tag: "闽菜", lat: 25.5, lon: 118.5, km: 200 },
];
