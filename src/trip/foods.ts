import type { Place } from "./place.ts";
import type { Diet } from "./request.ts";

/** Families of food as people name them, each with the words that show a restaurant to be about it. */
const FAMILIES: [said: RegExp, shownBy: RegExp][] = [
  [
    /sea ?food|shellfish|crustacean|shrimp|prawn|crab|lobster|oyster|mussel|海鲜|贝|[虾蟹]/,
    /seafood|shellfish|shrimp|prawn|crab|lobster|oyster|mussel|clam|scallop|squid|octopus|crayfish|paella|ceviche|tempura|monja|takoyaki|fish market|海鲜|生蚝|天妇罗|章鱼|[虾蟹]/,
  ],
  [/sea ?food|\bfish|海鲜|鱼/, /\bfish|sushi|sashimi|\beel\b|\bcod\b|salmon|tuna|sardine|herring|ceviche|寿司|鱼/],
  [/\braw\b|生冷|生食|刺身/, /sushi|sashimi|oyster|tartare|ceviche|寿司|刺身/],
  [
    /pork|\bham\b|猪/,
    /pork|\bham\b|jam[oó]n|tonkatsu|tonkotsu|sausage|w[uü]rst|suckling|bak kut teh|babi guling|char siu|porchetta|carbonara|al pastor|carnitas|[猪豚]|叉烧|火腿/,
  ],
  [/beef|red meat|牛肉/, /beef|steak|wagyu|burger|brisket|pastrami|牛[肉排杂腩]/],
  [/lamb|mutton|red meat|羊/, /\blamb\b|mutton|羊/],
  [/\bnuts?\b|peanut|坚果|花生/, /\bnuts?\b|peanut|satay|baklava|花生|沙爹|沙茶/],
  [/dairy|milk|lactose|cheese|奶|乳|芝士/, /cheese|fondue|raclette|gelato|ice cream|pizza|芝士|奶酪|披萨/],
  [/buckwheat|荞麦/, /soba|buckwheat|galette|荞麦/],
  [/spic[ey]|chill?i|辣/, /spicy|sichuan|hunan|chill?i|辣|川菜|湘菜/],
  [/offal|内脏|下水/, /offal|tripe|intestine|haggis|lampredotto|卤煮|爆肚|肥肠|牛杂/],
];

/** A food's word in a name or tag, singular or plural. "Egg" is not in "veggie". */
function mentions(text: string, food: string): boolean {
  if (/\p{Script=Han}/u.test(food)) return text.includes(food.replace(/过敏|[肉类]$/g, "") || food);
  const stems = (words: string) => ` ${words.replace(/[^\p{L}]+/gu, " ").replace(/s\b/g, "")} `;
  return stems(text).includes(stems(food));
}

const isAbout = (texts: (string | undefined)[], foods: readonly string[]): boolean => {
  const text = texts.join(" ").toLowerCase();
  return foods
    .map((food) => food.trim().toLowerCase())
    .some((food) => mentions(text, food) || FAMILIES.some(([said, shownBy]) => said.test(food) && shownBy.test(text)));
};

const FOR_EATING = ["food", "market", "street-food"];

/**
 * Whether a restaurant's name, cuisine or description is plainly about one of the foods, or a market's name or tags.
 * It says nothing of ingredients.
 */
export function isAboutAny(
  { kind, name, names, aliases = [], tags, why }: Place,
  foods: readonly string[] = [],
): boolean {
  if (foods.length === 0) return false;
  const labels = [name, names?.zh, ...tags.filter((tag) => !tag.endsWith("-free"))];
  if (kind === "food") return isAbout([...labels, why?.en, why?.zh], foods);
  return kind === "sight" && FOR_EATING.some((tag) => tags.includes(tag)) && isAbout([...labels, ...aliases], foods);
}

const MEAT =
  /\b(?:meat(?:ball)?s?|chicken|duck|goose|veal|goat|kebabs?|ribs|bacon|salami|chorizo|schnitzel|goulash)\b(?!-free)|[鸡鸭鹅](?![蛋枞])|肉(?!桂)/i;
const MEATLESS = /\b(?:vegan|vegetarian|mock|meatless|plant|without|no)\b|素/i;
const NOT_EATEN: Partial<Record<Diet, string[]>> = { halal: ["pork"], kosher: ["pork", "shellfish"] };

/** Whether a restaurant is recommended for something that these diets forbid, though it has other dishes. */
export function isPraisedAgainst({ kind, why }: Place, diets: readonly Diet[] = []): boolean {
  const text = [why?.en, why?.zh].join(" ");
  if (kind !== "food" || MEATLESS.test(text)) return false;
  if (diets.includes("vegetarian") || diets.includes("vegan"))
    return MEAT.test(text) || isAbout([text], ["seafood", "pork", "red meat", "offal"]);
  return isAbout(
    [text],
    diets.flatMap((diet) => NOT_EATEN[diet] ?? []),
  );
}
