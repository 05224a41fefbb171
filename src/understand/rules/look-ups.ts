import type { Intent } from "../reading.ts";
import { part, re } from "./scan.ts";

export type ByIntent = Partial<Record<Intent, RegExp>>;

const FEELS = part`hot|cold|warm|humid|wet|dry|sunny|windy|chilly|freezing|boiling|scorching|muggy|cloudy|foggy|stormy|icy|mild|nippy|sweltering|overcast|snowy`;
const CLOTHES = part`clothes|clothing|outfits?|coats?|jackets?|jumpers?|sweaters?|shoes|boots|layers|thermals|gloves|scarf|scarves|raincoats?|fleeces?|swimsuits?|sandals|shorts|gear|adapters?`;
const DISH = part`food|eats|pizzas?|ramen|sushi|tacos|tapas|coffee|breakfast|brunch|dinner|lunch|supper|pasta|burgers?|bbq|barbecue|seafood|dim sum|cafes?|pho|curry|steaks?|
  noodles|dumplings|baker(?:y|ies)|desserts?|gelato|ice cream|paella|kebabs?|hot ?pot|bistros?|eateries|diners?|pastries|snacks|bagels|oysters|fish and chips|
  pierogi|pintxos|schnitzel|goulash|waffles|crepes|croissants?|fondue|ceviche|empanadas|falafel|biryani|laksa|pad thai|banh mi|udon|tempura|izakayas?|chowder|lobster|sandwich(?:es)?|meals?`;
const ZH_DISH = part`好吃|美食|小吃|餐[厅馆]|饭[店馆]|馆子|特色菜|[早午晚][餐饭]|早茶|夜宵|宵夜|火锅|烧烤|海鲜|烤鸭|甜品|咖啡|面馆|拉面|寿司|老字号`;
const SIGHTS = part`museums?|beaches|hikes|parks|temples|viewpoints|galleries|churches|castles|markets|monuments|gardens`;
const OCCASION = part`birthday|b-?day|retirement|engagement|company|office|anniversary|graduation|farewell|leaving|christmas|holiday|surprise|launch|corporate|team|
  reunion|rehearsal|\d\d(?:st|th)`;
const GATHERING = part`party|bash|dinner|banquet|gala|reception|reunion|celebration|conference|workshop|seminar|summit|meetup|ceremony|fundraiser|event|retreat|birthday|\d0th`;

/** Words that ask for a look-up wherever they stand. */
export const LOOK_UPS: ByIntent = {
  weather: re`\b(?:(?<!under the |fair[ -])weather(?! the storm)|forecast|temperatures?|temps?|(?<!right as |make it )rain(?:ing|y|fall)?(?! ?check| on my| or shine)|snow(?:ing)?(?! white| festival| monkey| sculpture)|how ${FEELS}|umbrella|brolly|^${FEELS} in|what'?s it like in(?=.* in )|highs and lows|uv index|(?:time|when) is (?:the )?sun(?:set|rise)|humidity|wind ?chill|precipitation|(?:chance|risk) of (?:showers|storms|thunder\w*|frost)|
    (?:is it|will it (?:be|get)|does it get|gonna be|going to be) (?:\w+ ){0,2}${FEELS}|(?:how many|what) degrees)\b|
    天气|气温|温度|下雨|下雪|有雨|降[雨温雪水]|冷不冷|热不热|冻不冻|凉不凉|暖不暖|晒不晒|[冷热]吗|多[冷热]|多少度|几度|带伞|台风|最[高低]温|湿度|预报|雾霾|空气质量`,
  packing: re`\b(?:packing|suitcase|dress code|(?:to|i|we) (?:pack(?! in\b)|wear)(?! (?:it|a lot|my|our|the days))|pack (?:for|list)|what (?:\w+ ){0,3}(?:to|i|we) (?:bring|take (?:to|with|for)|carry)|
    (?:things|stuff|essentials) to (?:bring|take)|(?:what|which|need(?: an?)?|bring(?: an?)?) (?:\w+ ){0,2}${CLOTHES}|how (?:to|should (?:i|we)) dress|(?:in|into) my (?:bag|luggage|backpack|carry[ -]on))\b|
    带(?:些|点|上)?(?:什么|啥|哪些)|穿(?:些|点)?(?:什么|啥|多厚|多少)|行李|(?:箱子|背?包)里?.{0,3}[装放带塞]|装(?:些|点)?(?:什么|啥)|怎么穿|(?:衣服|东西)怎么带|穿搭|穿衣|准备(?:些|点)?(?:什么|啥|哪些)|打包|(?:物品|必备|装备)清单|要带的|(?:要不要|用不用|需要|要)[带穿](?:羽绒服|外套|厚衣服|秋裤)`,
  concert: re`\b(?:concerts?|gigs?|(?<!(?:pubs|bars|food|beer),? (?:with |and )?)live (?:music|shows?|bands?)|(?:who'?s|who is|anyone|bands?) (?:playing|performing|touring|headlining)|(?:playing|performing) (?:in|at|anywhere|live)|any (?:good )?(?:shows|bands)|
    what'?s on in|tour dates|on tour|(?:is|are) [a-z ]{2,25} touring|music festivals?)\b|演唱会|音乐会|音乐节|演出|巡演|开唱|[那这]场(?![雨雪])|(?<=有没有.{2,3})场(?!地)|livehouse`,
  event: re`\b(?:wedding|get(?:ting)? (?:married|hitched)|elope|venues?|off-?site|away[ -]?day|${OCCASION} (?:party|bash|dinner|celebration|event|lunch|gala|do\b(?! \w+ (?:in|to)))|team[ -](?:retreat|building)|
    (?:company|corporate) retreat|(?:baby|bridal) shower|ba[rt] mitzvah|sweet (?:16|sixteen)|christening|quinceanera|(?:throw|host|organi[sz]|hold|arrang)(?:e|ing)? (?:[\w']+ ){0,3}${GATHERING}(?! (?:trip|weekend|getaway)))\b|
    婚礼|婚宴|[寿喜]宴|订婚|[摆喜]酒|满月[酒宴]|(?:百[日天]|周岁|升学|谢师|答谢|庆功)宴|(?<!手)办.{0,6}(?:生日|派对|寿|酒|聚会|宴|活动|发布会|会议)|生日(?:派对|会|宴|聚会|趴)|团建|年会|尾牙|场地`,
  food: re`\b(?:(?:where|what)(?:'s)?(?: \w+){0,4} (?:eat|dine|for (?:dinner|lunch|breakfast|brunch)|a bite)|where (?:can|do|should|to)(?: i| we)? (?:get|find|have|grab|try)(?! (?:a |the )?(?:train|flight|ticket|hotel))|
    restaurants?|dish(?:es)?|hungry|starving|food[ -]wise|what (?:should|do|to)(?: i| we)? order|food in(?=.*(?:\?|where))|(?:places?|spots?|somewhere|anywhere)(?: \w+)? (?:to eat|for ${DISH})|must[ -](?:try|eat)|${DISH} (?:recs?|recommendations?|spots?|tips|places?|joints?)|
    (?:best|good) (?:\w+ )?${DISH}|cheap eats|(?:best|any good) (?:bars|pubs)|etiquette|customs|tipping|do (?:i|we) tip|emergency numbers?|plugs?|sockets?|voltage)\b|
    吃(?:点|些)?(?:什么|啥)|哪[里儿家]?(?:能|可以|有)?吃|(?:什么|啥|哪些|哪家|哪[里儿]).{0,6}${ZH_DISH}|必吃|(?:${ZH_DISH}|店)的?推荐|推荐.{0,8}(?:${ZH_DISH}|(?<!酒)店)|${ZH_DISH}.{0,2}哪[家里儿]|
    风俗|习俗|小费|礼仪|插座|(?:报警|急救)电话`,
  attraction: re`\b(?:(?:things?|what(?:'s)?|stuff|places?|anything)(?: \w+){0,3} (?:to|(?:should|can|must|do) (?:i|we|you)) (?:see|do|visit)|top \d+ things|what do (?:tourists|people|visitors) (?:\w+ )?(?:see|do|visit)|to check out|attractions|sights|landmarks|must[ -]sees|
    worth (?:seeing|visiting|doing|a visit|a look)|^activities in|^hidden gems(?= in)|any hidden gems|what (?:\w+'?t? ){1,3}miss|points of interest|(?:best|top|good|any) (?:\d+ |\w+ )?${SIGHTS}(?<!museum))\b|
    (?:什么|啥|哪些|有没有).{0,6}(?:好玩|景点|值得|可玩|[好可]逛|可以[逛玩]|适合.{1,3}的地方|[好可]看|必[去玩看逛]|名胜)|景点(?:推荐|有哪些|排[名行])|推荐.{0,8}(?:景点|好玩)|必(?:去|玩|打卡)的?(?:景点|地方|有哪|有啥)|的景点\W*$|^${SIGHTS} (?:in|near) |哪[里儿]好玩|还(?:能|可以)去哪|玩(?:些|点)?(?:什么|啥)`,
  stays: re`\b(?:where (?:to|should (?:i|we)) (?:stay|sleep)|(?:hotels|hostels) (?:in|near|for)|(?:best|which|good) (?:area|neighbou?rhood|hotel)s?|hotel (?:recs?|recommendations?|options|suggestions))\b|住哪|住在哪|(?:酒店|住宿|民宿)推荐|推荐.{0,6}(?:酒店|住宿|民宿)`,
  links: re`\b(?:links|websites?|videos?|vlogs?|blogs?|guides? to read)\b|链接|网站|视频`,
  notes: re`\b(?:(?:travell?ers?'?|local|insider|any) tips|travell?ers?'? notes|what do (?:people|travell?ers) say|scams?|(?:things|what) to avoid|tourist traps in|is it safe)\b|避坑|避雷|注意事项|注意(?:些)?什么|游记|小红书`,
  photos: re`\b(?:(?:show|send|any|see)(?: \w+){0,2} (?:photos|pictures|pics)|(?:photos|pictures|pics) of)\b|(?:看看?|发|有).{0,6}(?:照片|图片)`,
  book_ahead: re`\b(?:(?:book|reserve|buy)(?: \w+){0,2} (?:ahead|in advance)|what needs (?:a )?(?:reservation|booking))\b|提前(?:预[约订定]|订|买)|(?:需要|要不要)预约`,
};

/** Subjects that are a look-up only in a question about a place. In the description of a trip they are wishes. */
export const TOPICS: ByIntent = {
  weather: re`\b(?:${FEELS}(?! (?:pot|spring|dog|choc))|(?:thunder)?storms?|pour(?:ing)?|drizzl\w+|showers|hail|frost|heat ?wave|humidity|climate|degrees|sunshine|wind|monsoon|typhoon|hurricane|uv|smog|nice out|sunscreen|sun ?cream|outside)\b|
    [冷晴雨雪冻]|凉(?![皮粉茶面山])|(?<!防)晒|热(?![门闹干])|暖和|凉快|刮风|风大|气候|紫外线|潮湿|温差`,
  packing: re`\b(?:${CLOTHES}|luggage|essentials)\b|衣服|羽绒服|外套|装备`,
  concert: re`\b(?:bands?|shows|djs?|orchestra|symphony|recitals?|any dates|jazz|rock|techno|hip[ -]?hop|classical|music|setlist|headlin\w+|playing|performing|^(?:when )?(?:is|are) (?!it|there|we|you|my)[a-z ]{2,25} coming to)\b|乐队|歌手|现场`,
  food: re`\b(?:${DISH}|eat|eating|dining|cuisine|special(?:i?ty|i?ties)|delicac\w+|(?:vegan|vegetarian|veggie|halal|kosher|gluten[ -]free) (?:places?|spots?|options?))\b|${ZH_DISH}|吃`,
  attraction: re`\b(?:${SIGHTS}|highlights|spots|places|activities|sightseeing|unmissable|famous for|known for|to see|to do|must[ -](?:see|do|visit))\b|景[点区]|地方|打卡|逛|名胜|地标|去处|博物馆|古迹`,
};

/** The words of a look-up that ask for nothing. */
export const IN_PASSING: ByIntent = {
  concert: re`\bno (?:concerts|gigs)\b|不想?[看听去](?:演出|演唱会|音乐会)`,
  event: re`wedding (?:got|was|is|has been) (?:moved|cancell?ed|postponed|off|over)|after (?:the|our|my) wedding|婚礼(?:结束|办完|[之以]?后)|办完婚礼|(?:for|to|got|attend\w*) (?:a|my \w+'s|a \w+'s|the) wedding(?! (?:venue|with|for|of \d|reception))|
    (?:(?<=\b(?:i|we)(?: also)? )have|there'?s|there is|(?<=(?:'re|'m|are|am|be) )at) (?:a|my \w+'s|a \w+'s|a family) wedding (?:on|that|to (?:go|attend))\b(?!.*\b(?:venues?|guests)\b)|有[个场].{0,3}婚礼要[去参]|参加.{0,6}(?:婚礼|婚宴|年会)|喝喜酒`,
  weather: re`\b(?:laptop|cpu|gpu|oven|body|engine|fridge|phone) temp|\b(?:sales|revenue|financial|economic|cash ?flow) forecast|forecast for (?:my|our) (?:sales|business)|心情(?:像|就像|如)|(?:电脑|手机|显卡|烤箱|冰箱|空调|cpu)的?温度|\b(?:(?<!(?:tell me|know|check|see|wonder|wondering) )if it|in case|when it|rainy[ -]day|(?:want|with|for|has|and|love|hate|like) (?:${FEELS}|good|nice) weather|(?:love|hate|like) the (?:rain|snow)|(?:see|love|want) (?:some )?snow)|\bif the weather\b|\bweather permitting|如果|要是|万一|天气(?:好|暖)[的就再]|天气影响`,
};
