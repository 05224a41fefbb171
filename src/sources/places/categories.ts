export interface Category {
  tags: string[];
  /** A usual visit. */
  minutes: number;
  worth: number;
}

/** By the words in a name, and by OpenStreetMap's `key=value`. The first that fits wins. */
const CATEGORIES: [words: RegExp, osm: RegExp, tags: string, minutes: number, worth: number][] = [
  [
    /theme park|amusement park|water ?park|disneyland|乐园/,
    /=(theme_park|water_park)/,
    "theme-park kids outdoor",
    240,
    0.5,
  ],
  [/\bzoo\b|safari park|动物园/, /=zoo/, "kids nature outdoor", 150, 0.5],
  [/aquarium|oceanarium|水族馆|海洋馆/, /=aquarium/, "kids nature", 100, 0.55],
  [/\b(art|arts)\b.*museum|museum.*\bart\b|美术馆|艺术馆/, /museum=art/, "museums art", 90, 0.7],
  [
    /(science|children's|natural history|toy) (museum|cent)|科技馆/,
    /museum=(science|children|toy)/,
    "museums kids",
    100,
    0.6,
  ],
  [
    /archaeological museum|history museum|national museum/,
    /museum=(history|archaeological)/,
    "museums history",
    90,
    0.7,
  ],
  [/museum|博物[馆院]|纪念馆/, /=museum/, "museums", 75, 0.6],
  [/cathedral|basilica|minster|duomo|大教堂/, /=cathedral|=basilica/, "religious architecture history", 45, 0.9],
  [/palace|castle|citadel|fortress|kremlin|城堡|皇宫|王宫|故宫/, /=(castle|palace)/, "history architecture", 90, 0.9],
  [
    /acropolis|ruins|archaeological site|temple of|ancient|遗址/,
    /=(archaeological_site|ruins|fort)\b/,
    "history outdoor",
    60,
    0.55,
  ],
  [/old town|old city|old quarter|古城|古镇|老街/, /place=quarter/, "history architecture outdoor night", 90, 0.8],
  [
    /temple|shrine|monastery|abbey|pagoda|\bwat\b|-(ji|dera|in|taisha)\b|[寺庙观祠]$|神社/,
    /=(monastery|temple|buddhist|shinto|hindu|taoist)/,
    "religious history",
    45,
    0.5,
  ],
  [/mosque|synagogue|清真寺/, /=(mosque|synagogue|muslim|jewish)/, "religious architecture dress-code", 25, 0.4],
  [/church|chapel|教堂/, /=(place_of_worship|church)/, "religious architecture", 25, 0.35],
  [/night market|夜市/, /^$/, "market food nightlife evening outdoor", 75, 0.55],
  [/market|bazaar|souk|市场|集市/, /=marketplace/, "market shopping food", 45, 0.5],
  [/casino/, /=casino/, "nightlife architecture adults-only night", 60, 0.4],
  [/gallery|画廊/, /=(gallery|arts_centre)/, "art", 35, 0.25],
  [/beach|海滩|沙滩/, /=beach/, "beach nature outdoor", 120, 0.45],
  [/garden|jardin|植物园|花园|[^公]园$/, /=garden/, "park nature outdoor", 50, 0.4],
  [/\bpark\b|forest|\blake\b|waterfall|公园|湖$/, /=(park|nature_reserve)/, "park nature outdoor", 40, 0.3],
  [/viewpoint|lookout|observation|\btower\b|观景/, /=(viewpoint|tower)/, "viewpoint", 30, 0.35],
  [
    /\b(gate|walls?|bridge|windmills?|lighthouse)\b|城墙|桥$/,
    /=(city_gate|citywalls|bridge|lighthouse)/,
    "history architecture outdoor",
    20,
    0.35,
  ],
  [
    /\b(square|plaza|piazza|street|promenade|harbou?r)\b|广场|步行街/,
    /=(square|pedestrian)/,
    "architecture outdoor night",
    30,
    0.4,
  ],
  [
    /statue|monument|memorial|fountain|\btomb\b|雕像|纪念碑/,
    /=(artwork|memorial|monument|fountain|tomb)/,
    "history outdoor",
    10,
    0.1,
  ],
];

function categoryWhere(fits: (row: (typeof CATEGORIES)[number]) => boolean): Category | undefined {
  const row = CATEGORIES.find(fits);
  return row && { tags: row[2].split(" "), minutes: row[3], worth: row[4] };
}

export const OTHER_SIGHT: Category = { tags: [], minutes: 40, worth: 0.3 };

export const categoryOfName = (name: string): Category | undefined =>
  categoryWhere(([words]) => words.test(name.toLowerCase()));

/** From `key=value` pairs with spaces between them. */
export const categoryOfTags = (pairs: string): Category | undefined =>
  pairs ? categoryWhere(([, osm]) => osm.test(pairs)) : undefined;
