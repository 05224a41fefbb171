import { type Hit, hitsIn, part, re, type Scan } from "./scan.ts";
import { FORMERLY } from "./second-thoughts.ts";
import { noteLeftOut } from "./unread.ts";

/** "No", "none of us eat", "she can't have". */
export const GOES_WITHOUT = part`no|zero|without|off|avoids?|allergic to|intolerant to|(?:(?:do|does|can|wo)(?:n'?t|'?t| ?not)|never|(?:none|neither) of us|nobody|no one) (?:eats?|have|do|touch|tolerate)(?: any)?`;

/** Ingredients, not dishes: "no sushi" rules out a kind of restaurant, and an allergy to cats is said back. */
const FOOD = re`\b(?:(?:pea|tree |wal|hazel|pine )?nuts?|almonds?|cashews?|sesame|soya?|eggs?|dairy|milk|lactose|cheese|wheat|buckwheat|shellfish|sea ?food|(?:raw )?fish|shrimps?|prawns?|crabs?|oysters?|octopus|squid|
  pork|ham|beef|lamb|mutton|chicken|red meat|offal|mushrooms?|onions?|garlic|celery|mustard|coriander|cilantro|tomato(?:es)?|strawberr(?:y|ies)|kiwi|mango(?:es)?|coconut|msg|spicy|spice|chill?i(?:es)?|meat|gluten)\b|
  花生|坚果|芝麻|大豆|鸡蛋|牛奶|[乳奶]制品|乳糖|荞麦|海鲜|贝类|螃?蟹|虾|生鱼片|鱼|[猪牛羊鸡]肉|牛羊肉|内脏|蘑菇|香菜|[洋大]?[葱蒜]|生?姜|芒果|味精|生冷|生食|生的|辣椒?`;
const LIST = part`${FOOD.source}(?:(?: foods?)?(?:,? (?:and|n?or|&) |, |/|[、和或跟与]|(?<![a-z]))${FOOD.source}){0,6}`;
const AVOIDED = re`\b(?:${GOES_WITHOUT}|nothing(?: too| with)?|not(?: too)?(?= spicy)|avoiding|eats? (?:every|any)thing (?:but|except)|allerg(?:y|ies)(?: to|:)|hates?|(?:\w+n'?t|not|cannot) (?:like|stand|handle|take|good with|a fan of)) ${LIST}(?: (?:foods?|dishes|stuff))?(?! (?:markets?|farms?|tours?))|
  ${LIST}(?: allerg(?:y|ies|ic)| intoleran(?:t|ce)|[ -]free\b|严重过敏|过敏|不耐受?|都?(?:不能?[吃碰]|吃不了)(?=$|[ ,。]))|
  (?:不太?(?:能|爱|喜欢|想|要|敢|怎么|会)?[吃碰]|吃不[了得惯]|忌口?:?|不要|怕|过敏:)太?${LIST}(?![片丸头火])的?`;
const NOT_SO = re`(?:\b(?:not|no|nobody(?: is| has)?|\w+n'?t(?: have)?|no longer)(?: an?| any)?|不|不是|没有?|不对)$`;
/** These are diets. */
const A_DIET = /^(?:meat|gluten)$/;

/** Allergies and ingredients that someone will not eat. Nothing is blanked out: "no dairy or gluten" also names a diet. */
export function findAvoidedFoods(scan: Scan): (Hit & { foods: string[] })[] {
  const isHeld = (hit: Hit) =>
    !NOT_SO.test(scan.lead(hit)) &&
    !FORMERLY.test(scan.lead(hit)) &&
    !/^no .* allerg|^allerg.* no /.test(hit.text + scan.after(hit).slice(0, 8));
  const avoided = scan.find(AVOIDED).filter(isHeld);
  noteLeftOut(scan, avoided);
  return avoided.map((hit) => ({
    ...hit,
    foods: hitsIn(hit.text, FOOD)
      .filter(({ text }) => !A_DIET.test(text))
      .map(({ start, end }) => scan.quote({ start: hit.start + start, end: hit.start + end }).toLowerCase())
      .map((food) =>
        food
          .replace(/^spic[ey]$/, "spicy food")
          .replace("生的", "生食")
          .replace(/^(?:pea)?nut$|^egg$/, "$&s"),
      ),
  }));
}
