const MONTHS = "january february march april may june july august september october november december".split(" ");
/** As Spanish, Portuguese, Italian, French and German have them. */
const FOREIGN_MONTHS = [
  "enero|janeiro|gennaio|janvier|januar",
  "febrero|fevereiro|febbraio|f[eé]vrier|februar",
  "marzo|mar[cç]o|mars|m[aä]rz",
  "abril|aprile|avril",
  "mayo|maio|maggio|mai",
  "junio|junho|giugno|juin|juni",
  "julio|julho|luglio|juillet|juli",
  "agosto|ao[uû]t",
  "septiembre|setembro|settembre|septembre",
  "octubre|outubro|ottobre|octobre|oktober",
  "noviembre|novembro|novembre",
  "diciembre|dezembro|dicembre|d[eé]cembre|dezember",
];

/** From two to ten, in the same languages. */
const FOREIGN_COUNTS = [
  "dos|dois|duas|due|deux|zwei",
  "tr[eê]s|tre|trois|drei",
  "cuatro|quatro|quattro|quatre|vier",
  "cinco|cinque|cinq|f[uü]nf",
  "seis|sei|sechs",
  "siete|sete|sette|sept(?= days| nights)|sieben",
  "ocho|oito|otto|huit|acht",
  "nueve|nove|neuf|neun",
  "diez|dez|dieci|dix|zehn",
];

const NTH = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
  fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/);
const MONTH = `(?:${MONTHS.join("|")})`;
const SPOKEN = `(?:(?:twenty|thirty)[ -])?(?:${NTH.join("|")}|thirtieth)`;
const NO_NOUN = "(?! (?:week|day|night|one|class|time|half|thing|stop|[a-z]+day))";
/** "The twelfth of March", "March twenty first", "until the fifteenth". */
const SPOKEN_DAY = new RegExp(
  `\\b(?:${SPOKEN}(?= (?:of )?${MONTH}| (?:to|till|until|through) (?:the )?${SPOKEN} of)|` +
    `(?<=(?:${MONTH}(?: the)?|(?:to|till|until|through|on|from) the|${MONTH} \\S+ (?:to|through)) )${SPOKEN}\\b${NO_NOUN})`,
  "gi",
);

function dayInFigures(spoken: string): string {
  const words = spoken.toLowerCase().split(/[ -]/);
  const tens = words[0]?.startsWith("thirt") && words[0] !== "thirteenth" ? 30 : words[0] === "twenty" ? 20 : 0;
  return `${tens + NTH.indexOf(words.at(-1) ?? "") + 1}th`;
}

const english = (said: string) => new RegExp(`(?<![\\w'])(?:${said})(?![\\w'])`, "gi");
const SOME = "\\d+|two|three|four|five|six|seven|eight|nine|ten";

const MOOD =
  "chill|relaxed|relaxing|lazy|slow|easy|quiet|packed|busy|fun|good|great|nice|short|long|free|spare|solid|quick|sunny|romantic|cheap";

const PHRASES: [RegExp, string][] = [
  [english("half a dozen"), "6"],
  [english("a dozen"), "12"],
  [english("(?<=, )self(?=,| and )"), "me"],
  [
    english("(?<=a (?:rest|break) )(?:at|around) (?:midday|noon)|(?<=a (?:rest|break) )in the middle of the day"),
    "after lunch",
  ],
  [english("me (?:\\+|plus) ?(?:1|one)(?=$|[,.])"), "2 people"],
  // A name is looked up by its words, which hold no figures.
  [english("(?:highway|hwy) ?1|pch"), "Highway One"],
  [/(?<!\d)1号公路/g, "一号公路"],
  [
    english(
      "(?<=(?:trip|going|goin|go|off|fly|flying|heading|want|how|what|where) )2(?= [a-z]{2})(?! (?:day|night|week|adult|people|kid|child|of|ticket|seat|room|to|or|in|friend|full))",
    ),
    "to",
  ],
  [english("4(?= (?:\\d+ ?|a )(?:days?|nights?|weeks?|people|adults))"), "for"],
  [english(`(?<=for )(?:like|about|around|roughly|maybe|just)(?= (?:${SOME}) (?:day|night|week))`), ""],
  [english(`(${SOME}) (${MOOD}) (days|nights)`), "$2 $1 $3"],
  [english(`(1|one) (${MOOD}) (day|night)(?= in )`), "$2 $1 $3"],
  [english("(?:wk|week) (?:of|commencing|beginning)(?= (?:the )?\\d|.{3,9} \\d)"), "from"],

  ...FOREIGN_COUNTS.map((words, at): [RegExp, string] => [
    english(
      `(?:${words})(?= (?:days|nights|people|adult|n[äa]chte|noites|semana|semaine|settimane|wochen|ni[ñn]|bambin|enfant|kinder|erwachs))|(?<=(?:somos|siamo in|sommes|sind) )(?:${words})`,
    ),
    String(at + 2),
  ]),
  [english("(?<=\\b(?:du|del|dal|vom) \\d\\d?\\.? )(?:au|al|bis)"), "to"],
  [english("(?<!\\ba )couple of(?= days| nights| weeks)"), "a couple of"],
  [english("fin de semana|fim de semana|fine settimana|wochenende|week-end"), "weekend"],
  [english("(?:con|avec|mit|com) (?:mis|mes|meinen|meus|i miei)"), "with my"],
  [english("(?:fore|for)(?= (?:days|nights)(?! (?:out|on|off|and|in a row))\\b)(?<=for \\w+)"), "4"],
  [english("(?<=for )(?:to|too)(?= (?:days|nights|weeks|people|adults))"), "2"],
  [english("una (?:semana|settimana)|uma semana|une semaine|eine woche"), "a week"],
  [english("(?<=\\d )(?:semanas|settimane|semaines|wochen)"), "weeks"],
  [english("(?<=\\d )(?:adultos|adulti|adultes|erwachsene)"), "adults"],
  [english("(?<=\\d )(?:ni[ñn]os?|crian[çc]as?|bambin[io]|enfants?|kinder)"), "children"],
  [english("(?<=\\d )(?:n[äa]chte|noites)"), "nights"],
  ...["zweit", "dritt", "viert", "f[üu]nft"].map((word, at): [RegExp, string] => [
    english(`zu ${word}`),
    `${at + 2} people`,
  ]),
  [english("insgesamt|en total|in totale|au total|no total"), "in total"],
  [english("somos|siamo(?: in)?|nous sommes|on est|wir sind"), "we are"],
  [
    english(
      "a testa|a persona|por (?:persona|pessoa)|par personne|cada uno|pro (?:person|kopf)|per (?:persona|personne)",
    ),
    "per person",
  ],
  [english("al giorno|(?:por|al) d[ií]a|par jour|pro tag"), "per day"],
  [
    english(
      "(?:con |avec |mit |com (?:a |o )?|e |y |et |und )(?:mi|mia|mio|ma|mon|meiner|meinem|minha|meu) (?:wife|husband|femme|mari|frau|mann|mujer|pareja|novi[ao]|copine|copain|ragazz[ao])",
    ),
    "with my partner",
  ],
  [
    english(
      "(?:mi|mia|mio|ma|mon|meine?|minha|meu) (?:wife|husband|femme|mari|frau|mann|mujer|pareja|copine|copain|ragazz[ao])",
    ),
    "my partner",
  ],
  [english("(?<=(?:days|nights|week|weekend) )(?:à|en|em|nach)(?= [a-z]{3})"), "in"],
  [english("presupuesto|or[çc]amento"), "budget"],
  [english("keine?|pas de|niente|senza|nada de|ohne|sin(?= muse)"), "no"],
  [english("museen|museos|musei(?! \\w)|mus[ée]es|museus"), "museums"],
  [english("playas|plages|spiagge|praias|str[äa]nde|(?<=la )(?:playa|plage|spiaggia)(?! de)"), "beaches"],
  [english("kunst|(?<=(?:love|like|and|tanta|molta|mucho|muita|y|e) )arte"), "art"],
  [english("(?<!(?:de|di|der) |d')(?:historia|storia|histoire|geschichte)"), "history"],
  [english("comida|cibo|gastronom[ií][ae]"), "food"],
  [english("v[ée]g[ée]tarien(?:ne)?s?|vegetarian[oa]s?|vegetarisch"), "vegetarian"],
  ...FOREIGN_MONTHS.map((names, at): [RegExp, string] => [
    english(`(?:(?<=\\d\\.? )(?:de )?|(?<=\\b(?:en|em|in|im|a|ad) ))(?:${names})`),
    MONTHS[at] ?? "",
  ]),
];

/** Cantonese, Taiwanese and northern usage, in either script. */
const CHINESE_PHRASES: [RegExp, string][] = [
  [/[聽听]日/g, "明天"],
  [/[後后]日/g, "后天"],
  [/唔好|唔使/g, "不要"],
  [/唔/g, "不"],
  [/冇/g, "没"],
  [/(?<![达達])咩嘢?|乜嘢?/g, "什么"],
  [/[邊边]度/g, "哪里"],
  [/[幾几]多/g, "多少"],
  [/我哋|俺们|咱们/g, "我们"],
  [/屋企人/g, "家人"],
  [/[細细]路[仔女]?/g, "小孩"],
  [/[鍾钟鐘中]意/g, "喜欢"],
  [/(?<=好|什么|哪里|想|去|不)食(?![物堂品材])/g, "吃"],
  [/睇/g, "看"],
  [/喺/g, "在"],
  [/嘅/g, "的"],
  [/同埋/g, "和"],
  [/落(?=[雨雪])/g, "下"],
  [/(?<=[\d百千萬万])蚊/g, "港币"],
  [/耍(?=[\d一两二三四五六七八九十几个])/g, "玩"],
  // The 下 of 查一下 is not the 下 of "next".
  [/(?<![周期拜週])一下(?=下*个?(?:[周週月]|星期|礼拜))/g, ""],
  [/俩(?=大人|成人)/g, "两个"],
  // A count may stand inside a verb: 滑一次雪.
  [/([滑看冲潜])(一[次场回])(雪|球(?![赛场])|浪|水(?![族上]))/g, "$2$1$3"],
  [
    /(?:中午|午后|午饭后|下午(?=.{0,5}睡))[^ ,。;!\d不别没到点午]{0,4}?(?:回(?:酒店|房间|去))?(?:休息|歇|睡|眯)(?:一?[觉会下]儿?)?(?=$|[ ,。;!])/g,
    "要午休",
  ],
  [/([划打拍赶泡逛])个(?=[船卡照集澡街汤])/g, "$1"],
  [/咋(?=[样办去走玩])/g, "怎么"],
];

/** Puts what is said in dictation, in dialect or half in another language into the words that the rules know. */
export function paraphrase(text: string): string {
  const phrases = /[\u4e00-\u9fff]/.test(text) ? [...PHRASES, ...CHINESE_PHRASES] : PHRASES;
  return phrases
    .reduce((said, [pattern, meant]) => said.replace(pattern, meant), text)
    .replace(SPOKEN_DAY, dayInFigures);
}
