import { distanceKm, type Point } from "../trip/geo.ts";

type Row = [english: string, chinese: string, tag: string, lat: number, lon: number, km: number];

/** The narrower area comes first. */
const ROWS: Row[] = [
  ["shanghainese", "本帮菜|上海菜", "shanghainese", 31.23, 121.47, 55],
  ["beijing", "北京菜|京菜", "beijing", 39.9, 116.4, 100],
  ["jiangnan|huaiyang", "江浙菜|杭帮菜|苏帮菜|淮扬菜|浙菜|苏菜", "jiangnan", 31, 120, 330],
  ["s[iz]e?chuan(?:ese)?", "四?川菜", "sichuan", 30.2, 105.2, 350],
  ["cantonese", "粤菜|广东菜", "cantonese", 23, 113.5, 300],
  ["hubei", "湖北菜|鄂菜|楚菜", "hubei", 30.8, 113.4, 220],
  ["hunan(?:ese)?", "湘菜|湖南菜", "hunan", 28, 112.3, 250],
  ["shandong", "鲁菜|山东菜", "shandong", 36.4, 118.5, 300],
  ["yunnan(?:ese)?", "云南菜|滇菜", "yunnan", 25.3, 101.5, 400],
  ["shaanxi", "西北菜|陕西?菜", "northwestern", 35.5, 106, 450],
  ["dongbei", "东北菜", "dongbei", 43.8, 125.3, 650],
  ["fujian(?:ese)?|hokkien", "闽南?菜|福建菜", "fujian", 25.5, 118.5, 200],
  ["hainan(?:ese)?", "海南菜|琼菜", "hainan", 19, 109.7, 160],
  ["guangxi", "广西菜|桂菜", "guangxi", 24, 109, 260],
  ["henan", "河南菜|豫菜", "henan", 34.2, 113.3, 220],
  ["guizhou", "贵州菜|黔菜", "guizhou", 26.8, 106.8, 200],
  ["xinjiang|uyghur", "新疆菜", "xinjiang", 42, 84, 800],
  ["tibetan", "藏餐|西藏菜", "tibetan", 29.6, 92, 800],
  ["northern thai|lanna", "泰北菜", "lanna", 19, 99.3, 180],
  ["balinese", "巴厘岛?菜", "balinese", -8.4, 115.2, 80],
  ["rajasthani", "拉贾斯坦菜", "rajasthani", 26.3, 73.8, 260],
  ["okinawan", "冲绳(?:菜|料理)", "okinawan", 26.4, 127.9, 100],
  ["tuscan|florentine", "托斯卡纳菜", "tuscan", 43.4, 11.1, 100],
  ["neapolitan", "那不勒斯菜", "neapolitan", 40.85, 14.27, 60],
  ["venetian", "威尼斯菜", "venetian", 45.44, 12.33, 50],
  ["sicilian", "西西里菜", "sicilian", 37.6, 14.1, 150],
  ["catalan", "加泰罗尼亚菜", "catalan", 41.7, 1.8, 120],
  ["andalusian", "安达卢西亚菜", "andalusian", 37.4, -4.7, 200],
  ["basque", "巴斯克菜", "basque", 43.1, -2.4, 90],
  ["provencal|nicoise?", "普罗旺斯菜", "provencal", 43.7, 6, 130],
  ["bavarian", "巴伐利亚菜", "bavarian", 48.8, 11.4, 140],
  ["viennese", "维也纳菜", "viennese", 48.2, 16.37, 40],
  ["scottish", "苏格兰菜", "scottish", 57, -4, 200],
];

/** The cooking of a part of a country, as it is asked for and as atlases tag it. */
export const REGIONAL_CUISINES = ROWS.map(([english, chinese, tag, lat, lon, km]) => ({
  english: `(?:${english}) (?:food|cuisine|cooking|dishes)${/^(?:cantonese|shanghainese)$/.test(tag) ? `|${tag}` : ""}`,
  chinese,
  tag,
  home: { lat, lon },
  km,
}));

const CHINESE = "chinese cantonese sichuan hunan shanghainese dongbei dim-sum hotpot";
const JAPANESE = "japanese sushi ramen izakaya udon";
const SOUTHEAST_ASIAN = "southeast-asian thai vietnamese malaysian indonesian burmese";
const MIDDLE_EASTERN = "middle-eastern lebanese turkish persian syrian falafel";

const FAMILIES = [
  ["(?<!east |south )asian|east asian", "亚洲菜|亚洲料理", `${CHINESE} ${JAPANESE} korean ${SOUTHEAST_ASIAN}`],
  ["south ?east asian", "东南亚菜", SOUTHEAST_ASIAN],
  ["indian|south asian|desi", "印度菜", "indian pakistani"],
  ["chinese", "中餐|中国菜", CHINESE],
  ["japanese", "日料|日餐|日本菜|日本料理", JAPANESE],
  ["middle eastern|arab(?:ic)?|levantine", "中东菜|阿拉伯菜", MIDDLE_EASTERN],
  ["mediterranean", "地中海菜", "mediterranean greek lebanese turkish meze"],
  ["latin(?: american)?|south american", "拉美菜", "mexican cuban peruvian caribbean"],
  ["mexican", "墨西哥菜", "mexican tacos burritos"],
  ["italian", "意大利菜|意餐", "italian pasta pizza"],
  ["french", "法餐|法国菜", "french"],
  ["spanish", "西班牙菜", "spanish tapas paella"],
  ["african", "非洲菜", "african ethiopian north-african moroccan"],
  ["western|european", "西餐", "western french italian"],
].map(([english, chinese, tags = ""]) => ({
  said: new RegExp(`\\b(?:${english}) (?:food|cuisine|dishes|restaurants?)\\b|${chinese}`),
  tags: tags.split(" "),
}));

/** The tags of the cuisines in a family that some folded words name, such as "asian food". */
export const cuisinesIn = (words: string): string[] => FAMILIES.find(({ said }) => said.test(words))?.tags ?? [];

/** The tags of the cuisines that are at home in a place. */
export const cuisinesAt = (point: Point): string[] =>
  REGIONAL_CUISINES.filter(({ home, km }) => distanceKm(home, point) < km).map(({ tag }) => tag);
