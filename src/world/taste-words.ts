/** How a taste is said, the tags that mean just that, and those of the next best thing. `a+b` is a `b` that has `a`. */
type Row = [english: string, chinese: string, tags: string, nextBest?: string];

/** One dear meal, on a trip that need not be dear. */
export const A_TREAT = {
  english:
    "(?:(?:splurg\\w+|splash(?:ing)? out|treat(?:ing)? (?:ourselves|myself)) (?:on|to|for|with) (?:one|an?) (?:[\\w-]+ ){0,3}|one (?:really |very )?(?:great|amazing|special|splurge|fancy|posh|blow-?out|high-end) )(?:dinner|meal|restaurant)",
  chinese: "吃一?顿(?:大餐|好的(?![a-z\\u4e00-\\u9fff])|贵的|高级的)",
};

/** What a restaurant is known for. */
const DISHES: Row[] = [
  [A_TREAT.english, A_TREAT.chinese, "luxury"],
  ["sea ?food(?! market)|shellfish", "海鲜(?!饭|市场)", "seafood"],
  ["oysters", "生蚝|牡蛎", "oysters"],
  ["fish (?:and|n|&) chips", "炸鱼薯条", "fish-and-chips"],
  ["(?:conveyor(?: belt)?|kaiten) sushi", "回转寿司", "conveyor-sushi", "sushi"],
  ["sushi|sashimi|omakase", "寿司|刺身", "sushi"],
  ["ramen", "拉面", "ramen"],
  ["unagi", "鳗鱼饭?", "eel"],
  ["yakitori", "烧鸟", "yakitori"],
  ["tonkatsu", "炸猪排", "tonkatsu"],
  ["tempura", "天妇罗", "tempura"],
  ["izakayas?", "居酒屋", "izakaya"],
  ["wagyu|kobe beef", "和牛|神户牛[肉排]?|寿喜烧", "wagyu yakiniku sukiyaki"],
  ["(?:korean )?(?:barbe[cq]ue|bbq)|yakiniku|churrasc(?:o|arias?)", "烧烤|烤肉|撸串", "barbecue yakiniku"],
  ["steaks?(?: ?houses?)?|asado|parrillas?", "牛排", "steak"],
  ["fried chicken", "炸鸡", "fried-chicken"],
  ["burgers?", "汉堡包", "burgers"],
  ["pizzas?", "[披比]萨(?!斜)", "pizza"],
  ["pasta", "意面|意大利面", "pasta"],
  ["tapas|pintxos", "塔帕斯", "tapas"],
  ["paella", "海鲜饭", "paella"],
  ["tacos?", "塔可", "tacos"],
  ["keba[bp]s?", "土耳其烤肉", "kebab"],
  ["curr(?:y|ies)", "咖喱", "curry"],
  ["ta[gj]ines?", "塔吉锅", "tagine"],
  ["pho", "越南(?:河|米)?粉", "pho"],
  ["dim ?sum|yum cha", "早茶|点心|叹茶", "dim-sum"],
  ["soup dumplings|xiao ?long ?bao", "小笼[包汤]|汤包", "xiaolongbao", "dumplings"],
  ["hot ?pot", "火锅", "hotpot"],
  ["durians?", "榴莲", "durian"],
  ["roast goose", "烧[鹅腊味]", "roast-goose"],
  ["fondue", "[奶芝][酪士]火锅", "fondue"],
  ["bagels?", "贝果", "bagels"],
  ["spicy food", "(?<=(?<!不太?)(?:爱|喜欢|能)|^)吃辣|无辣不欢", "spicy", "sichuan hunan"],
  ["(?:buddhist|temple) (?:food|cuisine)|shojin(?: ryori)?", "素斋|斋饭|精进料理", "temple-food"],
  ["bistros?|brasseries?", "法式小馆", "bistro"],
  ["milk bars?", "牛奶吧", "milk-bar"],
  ["full english(?: breakfast)?|english breakfast", "英式早餐", "full-english"],
  ["brunch", "早午餐", "brunch"],
];

/** What one does or watches. A place that only speaks of it will not do. */
const DOINGS: Row[] = [
  ["elephant (?:rid(?:es?|ing)|trek(?:s|king)?)|rid(?:e|ing) (?:an )?elephants?", "骑大?象", "elephants+rides"],
  ["(?:gondola|punt) rides?", "贡多拉", "gondola", "cruise"],
  ["zip[ -]?lin(?:es?|ing)", "滑索|丛林飞跃", "zipline", "adventure"],
  ["night on a (?:boat|junk|houseboat)|overnight (?:cruise|boat)", "船上(?:过夜|住一晚)", "overnight-cruise"],
  ["ferry rides?|ferries|^ferry$", "轮渡|渡轮", "ferry", "cruise"],
  ["(?:cat|dog|owl) cafes?", "猫咖", "themed-cafe"],
  ["maid cafes?", "女仆咖啡[店馆厅]?", "maid-cafes"],
  ["(?:zen )?meditation(?: sessions?)?|zazen", "禅修|坐禅", "meditation"],
  ["duck (?:boats?|tours?)", "鸭子船", "duck-tour"],
  ["jet ?boat(?:s|ing)?(?: rides?)?", "喷射快艇", "jet-boat"],
  ["quad bik(?:es?|ing)|go[ -]?kart(?:s|ing)", "卡丁车|越野摩托", "karting quad-bikes"],
  ["karaoke", "唱k|ktv", "karaoke"],
  ["mah ?jong+", "打麻将|搓麻将?", "mahjong"],
  ["shishas?|hookahs?", "水烟", "shisha"],
  ["(?<!night |desert )safaris?|game drives?", "游猎", "safari"],
  ["scenic drives?", "景观公路", "scenic-drive"],
  ["beach clubs?", "[海沙]滩俱乐部", "beach-club", "beach+nightlife"],
  ["(?:calm|sheltered|gentle) (?:beach(?:es)?|bays?|coves?)", "(?:平静|浪小)的?[海沙]滩", "calm-beach", "beach+kids"],
  ["casinos?|gambling", "赌场", "casinos"],
  ["bath ?houses?", "洗浴|搓澡|汗蒸|澡堂", "baths", "spa hot-springs"],
  ["star ?gazing", "[观看]星[星空]?|星空", "stargazing"],
  ["playgrounds?", "儿童游乐", "kids+park"],
  ["tea ceremon(?:y|ies)", "茶道", "tea-ceremony"],
  ["(?:afternoon|high) tea", "下午茶", "afternoon-tea"],
  [
    "cook(?:ing|ery)|(?:pasta|paella|pizza|sushi|gelato|macaron|dumpling|curry|tapas)(?:[ -]making)? (?:class|lesson|workshop)",
    "烹饪|学做.{0,2}[菜餐]|[泰法意日]餐课",
    "cooking",
  ],
  ["hot springs?|onsen|(?:geo)?thermal(?: baths?| pools?)?", "温泉|泡汤", "hot-springs"],
  ["hammams?|(?:turkish|arab) baths?", "土耳其浴", "hammam", "baths"],
  ["spas?(?: days?)?|saunas?|pampering", "水疗|桑拿", "spa sauna", "hot-springs baths"],
  ["massages?", "按摩|马杀鸡", "massage", "spa"],
  ["water ?parks?", "水上(?:乐园|世界)", "water-park"],
  ["roller ?coasters?", "过山车", "roller-coasters theme-park"],
  ["bung(?:ee|y)(?: jumping)?", "蹦极", "bungy bungee"],
  ["sky ?diving", "跳伞", "skydiving"],
  ["paragliding", "滑翔伞", "paragliding"],
  ["ski(?:ing)?|snowboarding", "滑雪", "skiing"],
  ["(?:ice )?skat(?:ing|e(?! ?park))", "[滑溜]冰", "ice-skating"],
  ["surf(?:ing)?", "冲浪", "surfing"],
  ["(?:scuba )?diving|scuba", "潜水", "diving", "snorkelling"],
  ["snorkel+(?:ing)?", "浮潜", "snorkelling", "diving"],
  ["kayak(?:s|ing)?|canoe(?:s|ing)?", "皮划艇|独木舟", "kayaking canoeing"],
  ["(?:bamboo |white ?water )?rafting", "竹筏(?:漂流)?|漂流", "rafting"],
  ["horse(?:back)?[ -]riding", "骑马", "horse-riding"],
  ["camels?(?: rid(?:es?|ing))?", "骆驼", "camels"],
  [
    "cycling|(?<=n'?t |not |to |^)cycle|biking|bik(?:e|es)(?: rides?| tours?)?|bicycles?",
    "骑行|骑个?车|骑[自单]行?车",
    "cycling",
  ],
  [
    "(?:boats|boat (?:trips?|rides?|tours?)|(?:(?:river|harbou?r|canal) )?(?<!(?:off|after|before) (?:an?|our|the) )cruises?(?! ship| port| term| ends| leaves| docks| departs))",
    "游船|[坐划]船(?![去到回])|摇橹船|手摇船",
    "cruise",
  ],
  ["rooftop(?: bars?)?", "(?:高空|天台|屋顶|楼顶)酒吧", "rooftop rooftop-bar"],
  ["sail(?:ing)?|yachts?|catamarans?", "帆船(?!酒店)|游艇", "sailing", "cruise"],
  ["cable cars?", "缆车|索道", "cable-car"],
  ["(?:scenic|mountain|steam|toy) (?:trains?|railways?)", "(?:观光|登山|景观)[火列]车", "trains"],
  ["(?:hot[ -]air )?balloons?(?: rides?| flights?)?", "热气球", "balloon"],
  ["kimonos?", "和服", "kimono"],
  ["hanboks?", "韩服", "hanbok"],
  ["hanfu", "汉服", "hanfu"],
  ["flag[ -]raising(?: ceremony)?", "升国?旗(?:仪式)?", "flag-raising"],
  ["sunsets?", "日落|夕阳", "sunset"],
  ["sunrises?", "日出", "sunrise"],
];

/** These are best met by the thing itself, before a museum of it. */
const PERFORMANCES: Row[] = [
  ["elephant shows?", "大象(?:表演|秀)", "elephants+shows"],
  ["dolphin shows?", "海豚(?:表演|秀)", "dolphins+shows"],
  ["animal (?:shows?|performances?)", "动物(?:表演|秀)|马戏", "animals+shows elephants+shows dolphins+shows"],
  ["(?:ladyboy|drag|cabaret) shows?|cabarets?", "人妖(?:表演|秀)?", "cabaret"],
  ["(?:kung ?fu(?! panda)|martial arts?)(?: shows?)?", "功夫(?:表演|秀)|武术(?:表演)?", "kung-fu"],
  ["magic shows?|magicians?", "魔术(?:表演|秀)?", "magic"],
  ["(?:light|laser|sound and light) shows?", "灯光秀", "light-show"],
  ["(?:fountain|water) shows?|(?:dancing|musical) fountains?", "音乐喷泉|喷泉(?:表演|秀)", "fountain-show"],
  ["(?:traditional|folk) danc(?:es?|ing)|dance (?:shows?|performances?)", "(?:传统|民族)舞蹈?", "folk-dance"],
  ["(?:trad|traditional|folk) (?:music|sessions?)", "民谣|民乐", "folk-music", "live-music"],
  ["acrobat(?:ic)?s(?: show)?", "杂技", "acrobatics"],
  ["(?:stand[ -]up )?comedy(?: shows?| clubs?)?", "脱口秀|相声", "comedy"],
  ["broadway(?: shows?)?|west end(?: shows?| musicals?)|musicals?", "百老汇|音乐剧", "broadway musicals", "shows"],
  ["drone shows?", "无人机(?:灯光)?(?:表演|秀)", "drone-show"],
  ["stage plays?", "话剧", "theatre"],
  ["(?<=\\b(?:a|some|and|see) |^)shows?(?! me| us)|theat(?:re|er)", "演出|表演|看剧", "shows theatre"],
  ["classical concerts?", "(?:古典)?音乐会", "classical-music+concerts", "classical-music music"],
  ["classical music", "古典音?乐", "classical classical-music", "music"],
  ["(?:peking|beijing) opera", "京剧", "peking-opera"],
  ["cantonese opera", "粤剧", "cantonese-opera"],
  ["opera(?! house)", "歌剧(?!院)", "opera"],
  ["concerts?", "听音乐会", "concerts", "music"],
  [
    "(?:night ?)?clubs(?<!(?:kids|jazz|comedy|beach|golf) clubs)|clubbing",
    "夜店|蹦迪",
    "clubs techno dancing",
    "nightlife",
  ],
  ["techno", "电音", "techno", "nightlife"],
  ["jazz(?: clubs?| bars?)?", "爵士", "jazz"],
  ["blues(?: clubs?| bars?)?", "蓝调", "blues"],
  ["(?:live )?(?<!sound of )music", "音乐(?![节剧之])", "music live-music"],
  ["fado", "法[多朵]", "fado"],
  ["flamenco", "弗[拉朗][明门]戈", "flamenco"],
  ["tango", "探戈", "tango"],
  ["samba", "桑巴", "samba"],
  ["face[ -]changing", "变脸|川剧", "face-changing sichuan-opera"],
  [
    "(?:football|soccer|premier league) (?:match(?:es)?|games?)",
    "足球比?赛|看球赛?|球赛",
    "football+match",
    "football",
  ],
  ["football|soccer|premier league", "足球|英超|西甲|意甲|德甲", "football"],
  ["basketball|nba", "篮球|nba", "basketball"],
  ["baseball", "棒球", "baseball"],
  ["sumo", "相扑", "sumo"],
  ["muay thai|thai boxing", "泰拳", "muay-thai"],
];

/** What a place has only in its season. */
const SEASONAL: Row[] = [
  ["(?:christmas|xmas) markets?", "圣诞(?:集市|市[场集])", "christmas-market"],
  [
    "(?:christmas|xmas|holiday|festive) (?:lights|decorations|trees?|windows|spirit|atmosphere)",
    "圣诞(?:灯[饰光]?|树|[气氛][氛围])",
    "christmas-lights christmas",
  ],
  ["tulips?", "郁金香", "tulips"],
  ["lavender", "薰衣草", "lavender"],
  ["cherry blossoms?|sakura", "樱花|赏樱", "cherry-blossom"],
  ["(?:autumn|fall) (?:leaves|foliage|colou?rs?)|foliage", "红叶|[赏红]枫|枫叶|秋色", "autumn-leaves"],
  ["ice (?:sculptures?|festival|lanterns?)", "冰[雕灯]", "ice-sculptures ice"],
  ["carnival", "狂欢节", "carnival"],
  ["day of the dead", "亡灵节", "day-of-the-dead"],
];

/** Food and drink that is had at a sight as well as at a table. */
const FARE: Row[] = [
  ["wine bars?|enotecas?", "葡萄酒吧|红酒吧", "wine-bars wine+nightlife", "wine"],
  ["speakeas(?:y|ies)(?: bars?)?", "隐藏酒吧", "speakeasy", "cocktails"],
  ["cocktail bars?|craft cocktails", "鸡尾酒吧?|清吧", "cocktails"],
  ["(?:old|historic|traditional|proper|cosy|cozy|irish|british|english) pubs?", "老酒馆|英式酒[吧馆]", "pub"],
  ["(?:port )?wine(?:s|ry|ries)?|vineyards?|malbec|chianti|rioja", "葡萄酒|红酒|酒庄|品酒", "wine"],
  ["beer gardens?", "啤酒花园", "beer-garden beer-hall", "beer"],
  ["beer halls?", "啤酒[屋馆]", "beer-hall beer-garden", "beer"],
  ["craft (?:beers?|ales?|brewer(?:y|ies))|microbrewer(?:y|ies)", "精酿(?:啤酒)?", "craft-beer", "beer"],
  ["beers?|brewer(?:y|ies)", "啤酒(?![鱼鸭])", "beer"],
  ["whiske?y|distiller(?:y|ies)", "威士忌", "whisky"],
  ["sake(?<!(?:the|s) sake)", "清酒", "sake"],
  ["(?:bubble|boba|milk) tea", "奶茶", "bubble-tea"],
  ["tea (?:plantations?|fields|gardens|farms?|terraces)", "茶[园田山]", "tea"],
  ["tea ?houses?", "茶[馆室]|摆?龙门阵|盖碗茶", "teahouse", "tea"],
  ["tea", "[喝品]茶|(?<=喜欢|[、和])茶(?=$|[、和,。])|^茶$|茶文化|龙井茶", "tea teahouse"],
  ["coffee(?: ?houses?| shops?)?|cafes", "咖啡[店馆厅]?", "coffee coffee-house cafe"],
  ["cheese(?! ?cake| fondue)", "奶酪(?!火锅)", "cheese"],
  ["chocolates?", "巧克力", "chocolate"],
  ["(?:custard|egg) tarts?|pasteis de nata", "蛋挞", "egg-tarts"],
  ["pastr(?:y|ies)|baker(?:y|ies)|patisseries?|croissants?|desserts?|cakes?", "甜[点品]", "pastries bakery dessert"],
  ["gelato|ice cream", "冰[淇激][淋凌]", "gelato"],
  ["(?:fish|seafood) markets?", "鱼市场?|海鲜市场", "fish-market"],
  [
    "street food|(?:snack|food) streets?|hawkers?(?: food| cent(?:re|er)s?| stalls)?",
    "小贩中心|熟食中心|小吃街?",
    "street-food hawker",
  ],
];

const SUBJECTS: Row[] = [
  ["night markets?", "夜市", "night-market"],
  ["flea markets?", "跳蚤市场", "flea-market vintage"],
  ["floating markets?", "水上市场", "floating-market"],
  ["flower markets?", "花市|鲜?花卉?市场", "flower-market flowers+market"],
  ["antiques|antique (?:markets?|shops|shopping)", "古[董玩](?:市场|店)?", "antiques", "flea-market vintage"],
  ["(?:handi)?crafts|artisans", "手工艺品?|非遗", "crafts"],
  ["souvenirs", "伴手礼|手信|纪念品", "souvenirs"],
  ["streetwear|sneakers", "潮牌店?", "streetwear"],
  ["souks?|bazaars?", "巴扎", "souk bazaar", "market"],
  ["outlets|outlet (?:malls?|shopping|stores?|villages?)", "奥特莱斯|奥莱", "outlets"],
  ["duty[ -]free(?: shopping)?", "免税店", "duty-free"],
  ["(?:luxury|designer) (?:shopping|brands|shops|stores|boutiques)", "奢侈品|名牌店", "luxury-shopping fashion"],
  ["skin ?care|cosmetics|k[ -]beauty", "药妆店?|化妆品|护肤品|美妆", "cosmetics skincare"],
  ["record (?:shops|stores)|vinyl", "唱片店|黑胶", "records vinyl"],
  ["leather(?: goods| shopping)?", "皮具", "leather"],
  ["geishas?(?: district)?", "艺[伎妓]", "geisha"],
  ["vintage|thrift(?:ing| (?:shops|stores))", "古着|中古", "vintage"],
  ["ruin (?:bars?|pubs?)", "废墟酒吧", "ruin-bars"],
  ["fireworks", "烟[花火](?!气)(?:大会)?|花火(?:大会)?", "fireworks"],
  ["k[ -]?pop|bts|blackpink", "韩流|追星", "k-pop"],
  ["k[ -]?dramas?", "韩剧(?:取景地)?", "k-dramas", "film"],
  ["sherlock(?: holmes)?", "福尔摩斯", "sherlock-holmes"],
  ["star wars", "星球大战|星战", "star-wars"],
  ["(?:super )?(?:nintendo(?: world)?|mario(?: kart)?)|zelda", "任天堂|马[里力]奥|塞尔达", "nintendo", "gaming"],
  ["legos?", "乐高(?!乐园)", "lego"],
  ["mozart", "莫扎特", "mozart", "classical-music"],
  ["sound of music", "音乐之声", "sound-of-music"],
  ["harry potter|hogwarts|potterheads?", "哈利 ?波特|哈迷", "harry-potter"],
  ["anime|manga", "动漫|二次元|手办|扭蛋|谷子店|高达(?![\\d到])", "anime"],
  ["(?:studio )?ghibli", "吉卜力|宫崎骏", "ghibli"],
  ["pokemon", "宝可梦", "pokemon"],
  ["game of thrones", "权力的游戏|权游", "game-of-thrones", "film"],
  ["lord of the rings|lotr", "指环王|魔戒", "lord-of-the-rings", "film"],
  ["films?(?: locations)?|movies?(?: studios| sets)?", "取景地?", "film"],
  ["book ?(?:shops?|stores?)", "书店", "bookshops", "books"],
  ["street art|graffiti", "涂鸦|街头艺术", "street-art"],
  ["(?:modern|contemporary) art", "[现当]代艺术", "modern-art"],
  ["art museums", "美术馆", "art+museums", "art"],
  ["impressionis(?:m|ts?)(?: art| paintings?)?", "印象派", "impressionism"],
  ["renaissance(?: art)?", "文艺复兴", "renaissance"],
  ["art deco", "装饰艺术", "art-deco"],
  ["art nouveau|jugendstil|modernis(?:ta|me)(?: architecture| buildings)?", "新艺术", "art-nouveau"],
  ["tiles|azulejos?", "瓷砖|花砖", "tiles"],
  ["gaudi", "高迪", "gaudi"],
  ["cold war(?: history)?", "冷战", "cold-war"],
  ["samurai", "武士", "samurai"],
  ["vikings?", "维京", "vikings"],
  ["(?:greek |roman )?myth(?:ology|s)", "神话", "mythology", "ancient"],
  ["video ?games|gaming|gamers?|(?:retro|game) arcades|arcades", "电玩|游戏厅|街机", "gaming games", "anime"],
  ["caves", "溶洞", "caves"],
  ["maori(?: culture)?", "毛利(?:文化)?", "maori"],
  ["(?:aboriginal|indigenous)(?: culture| art)?", "原住民(?:文化)?", "aboriginal indigenous"],
  ["ancient (?:history|sites|ruins)", "古文明", "ancient ruins", "history"],
  ["ww(?:2|ii)|world war (?:2|ii|two)|second world war|(?:war|military) history", "二战", "war"],
  ["(?:communis[mt]|soviet)(?: history| era)?", "苏联", "communism cold-war"],
  ["(?:black|african american|civil rights) history", "黑人历史", "black-history"],
  ["(?:lgbtq?|queer|gay) (?:history|scene|bars?|nightlife|culture)", "同志酒吧", "lgbt"],
  ["[td]aois[mt](?: temples?)?", "道教(?:文化)?", "taoism"],
  ["mummies", "木乃伊", "mummies"],
  ["gladiators?", "角斗士", "gladiators", "ancient"],
  ["castles|forts", "城堡", "castles"],
  ["old towns?", "古[镇城村]|水乡|老城区?", "old-town water-town", "neighbourhood"],
  ["old (?:villas|mansions)", "[老小]?洋[房楼]", "villas", "neighbourhood"],
  ["old (?:streets|lanes|neighbou?rhoods)", "老街区?", "old-streets old-town hutongs", "neighbourhood"],
  ["hutongs?", "胡同", "hutongs"],
  ["pottery|ceramics", "陶艺|陶瓷", "pottery ceramics"],
  ["dinosaurs?", "恐龙", "dinosaurs"],
  ["science", "科技馆?|科学", "science"],
  ["rockets|nasa|astronauts", "航天|火箭", "space"],
  ["whales?(?: watching)?", "[观看]鲸(?!鲨)鱼?|鲸鱼", "whales"],
  ["dolphins?", "海豚", "dolphins"],
  ["penguins?", "企鹅", "penguins"],
  ["koalas?", "考拉", "koalas"],
  ["deer", "喂小?鹿|小鹿|梅花鹿", "deer"],
  ["monkeys", "猴子", "monkeys"],
  ["kangaroos?", "袋鼠", "kangaroos"],
  ["elephants?", "大象", "elephants"],
  ["animals|wildlife", "动物(?!园)", "animals wildlife zoo"],
  ["flowers|(?<!(?:plum|orange|almond|peach) )blossoms?", "[赏看]花(?![火花])", "flowers"],
  ["(?:zen|rock) gardens?", "枯山水", "garden+temple", "garden"],
  ["gardens", "园林", "garden"],
  ["snow", "[玩看赏]雪(?!山)", "snow"],
  ["northern lights|auroras?", "极光", "northern-lights"],
  ["waterfalls", "瀑布", "waterfalls"],
  ["rain ?forests?", "(?:热带)?雨林", "rainforest"],
  ["glaciers?", "冰川", "glacier"],
  ["volcano(?:es|s)?", "火山", "volcano volcanoes"],
  ["desert(?: safaris?)?|dune bashing", "沙漠|冲沙", "desert"],
  ["(?<=\\b(?:an|some|the|no) |^)islands?(?: day trip)?|island hopping", "跳岛", "island"],
  ["coast(?:al)? (?:walks?|paths?)|cliff walks?", "海岸(?:徒步|步道)", "coastal-walk"],
];

/** These are told by a place's tags alone: the Royal Mile is not royal for its name. */
const MANNERS: Row[] = [
  [
    "photography|(?:(?:keen|avid|amateur) )?(?<!(?:hire|book|need|find) an? )photographers?|taking (?:photos|pictures)|photo(?:genic)? (?:spots|places)",
    "摄影(?:爱好者)?|拍照|出片",
    "photography viewpoint",
  ],
  [
    "night(?: ?time)? (?:views?|skyline|scenery)|city lights",
    "夜景",
    "night-views night+viewpoint dark+viewpoint evening+viewpoint",
    "dark night",
  ],
  ["skyline(?: views?)?|skyscraper views?", "天际线", "skyline tower+viewpoint", "viewpoint"],
  ["neon(?: lights| signs| streets)?|cyberpunk", "霓虹灯|赛博朋克", "neon"],
  [
    "royal (?:stuff|things|history|family|sights|palaces|residences)|royals|royalty|monarchy",
    "[皇王]室|皇家(?:文化|宫殿)",
    "royal",
    "palace castles",
  ],
  [
    "(?<=\\b(?:we'?re|i'?m|are|am|be|stay|keep|something|very|quite|pretty|fairly|super) |^)(?:active|sporty|adventurous)|adrenaline|adventure (?:sports|activities|stuff)",
    "户外(?:运动|活动)|(?<=喜欢|爱|^)运动|刺激的?(?:项目|活动)?",
    "adventure cycling hiking kayaking rafting",
  ],
  [
    "city ?walk(?:s|ing)?|neighbou?rhoods|(?:wander|stroll)(?:ing)?(?: (?:a?round|about))?(?: (?:the )?(?:neighbou?rhoods|streets))?",
    "(?:city ?walk|城市漫步|压马路|扫街|弄堂)",
    "neighbourhood hutongs old-town architecture+shopping",
  ],
];

/** Words that in a request are more often about something else. */
const AMBIGUOUS: Row[] = [
  ["trains?|railways?", "火车|铁道", "trains"],
  ["beach(?:es)?", "海滩|沙滩|海边", "beach"],
  ["ruins", "遗[址迹]", "ruins ancient"],
  ["calligraphy", "书法", "calligraphy"],
  ["silk(?! road)", "丝绸(?!之路)", "silk"],
  ["perfumes?", "香水", "perfume"],
  ["seagulls", "海鸥|红嘴鸥", "gulls"],
  ["tombs", "古墓", "tombs"],
  ["red sox|blue jays|yankees|dodgers|cubs|giants game", "洋基|道奇", "baseball"],
];

export interface Taste {
  sort: "dish" | "doing" | "performance" | "seasonal" | "fare" | "subject" | "manner";
  said: RegExp;
  tags: string[];
  nextBest: string[];
}

const tastesOf = (sort: Taste["sort"], rows: Row[]): Taste[] =>
  rows.map(([english, chinese, tags, nextBest]) => ({
    sort,
    said: new RegExp(`\\b(?:${english})\\b|${chinese}`),
    tags: tags.split(" "),
    nextBest: nextBest?.split(" ") ?? [],
  }));

// Of two that begin alike, the longer comes first: a tea ceremony before tea.
const PLAIN = [
  ...tastesOf("doing", DOINGS),
  ...tastesOf("performance", PERFORMANCES),
  ...tastesOf("seasonal", SEASONAL),
  ...tastesOf("dish", DISHES),
  ...tastesOf("fare", FARE),
  ...tastesOf("subject", SUBJECTS),
  ...tastesOf("manner", MANNERS),
];
const TASTES = [...PLAIN, ...tastesOf("subject", AMBIGUOUS)];

/** Any taste that is known in both languages. */
export const KNOWN_TASTE = new RegExp(PLAIN.map(({ said }) => said.source).join("|"));

export const isKnownTaste = (words: string): boolean => KNOWN_TASTE.exec(words)?.[0] === words;

/** The known taste that takes up most of some folded words. */
export function tasteIn(words: string): Taste | undefined {
  const length = ({ said }: Taste) => said.exec(words)?.[0].length ?? 0;
  return TASTES.filter(length).sort((a, b) => length(b) - length(a))[0];
}

/** The hours at which people ask to see a place, each with the words that follow its name and those that lead to it. */
export const HOURS_SAID = {
  sunrise: {
    after: "(?:at|for|by) (?:sunrise|dawn|daybreak)|(?:[看等的]?日出)",
    before: "sunrise (?:at|from|over|on)",
  },
  early: {
    after:
      "first thing(?: in the morning)?|(?:in the )?early (?:in the )?morning|at opening(?: time)?|before the crowds",
    before: "(?:清晨|一大?早)[去看逛]",
  },
  sunset: {
    after: "(?:at|for) (?:sunset|dusk|golden hour)|[看等的]?(?:日落|夕阳)",
    before: "sunset (?:at|from|over|on)|(?:傍晚|黄昏)[去看逛]",
  },
  dark: { after: "(?:at|by) night|after dark|in the evening|lit up|[看的]?夜景|夜游", before: "夜[游爬]|晚上[去看逛]" },
};
