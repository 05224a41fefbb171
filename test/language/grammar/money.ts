import { type Draw, type Form, type Grammar, inHan, meaning, oneOf, zh } from "./forms.ts";

const sumOf = (draw: Draw) => {
  const [a, b] = [draw(1, 9), draw(1, 9)];
  return { a, b, amount: a * 1000 + b * 100 };
};

export const englishMoney: Grammar = (draw) => {
  const { a, b, amount } = sumOf(draw);
  const [currency, sign, word] = oneOf(draw, [
    ["USD", "{$|US$|USD }", "{ usd| dollars| bucks|$|usd}"],
    ["EUR", "{€|EUR |€ }", "{ eur| euros| euro|€| €}"],
    ["GBP", "{£|GBP }", "{ gbp| pounds| quid}"],
    ["AUD", "{A$|AUD |AU$}", "{ aud| aussie dollars}"],
  ]);
  const figure = `{${amount}|${a},${b}00|${a}.${b}k|${a}k${b}|${amount}.00}`;
  const X = `{${sign}${figure}|${figure}${word}}`;
  const old = `${sign}${amount + 700}`;
  const per = (per: string): Form[1] => ({ budget: { amount, currency, per } });
  const head = "{ each| pp| per person| a head| per head|/person| apiece| a person| for each of us| p/p}";
  const day = "{ a day| per day|/day| daily| each day}";
  return [
    ...meaning(
      per("trip"),
      `{budget|budget is|budget of|budget:|max|under|up to|no more than|we have|can spend|keep it under|around|total|not over|<|~} ${X}
      ${X} {total|in total|all in|max|budget|tops|for everything|for the whole trip|between us|altogether|to spend|for all of us|overall}
      budget {${sign}${amount - 500}{-| to }${amount}|between ${sign}${amount - 500} and ${sign}${amount}}
      budget {was|used to be|was originally} ${old}{ but|,} {now it's|now|we cut it to|it's down to|we lowered it to} ${X}
      ${old} {is too much|won't work}, {make it|so|let's say|more like} ${X}
      budget ${old}, {sorry|no wait|actually|i mean} ${X}
      budget ${X}{, not| instead of} ${old}
      {flights {were|cost|cost us}|i earn} ${old}, {budget|we have} ${X}
      budget ${X} {excluding|not including|plus|incl|including|without} {flights|hotel}`,
    ),
    ...meaning(
      per("person"),
      `{budget |max |about |}${X}${head}
      {per person|per-person|pp|per head} {budget|budget is|max|budget:} ${X}
      {each of us has|we each have|everyone can spend|we can each spend|budget per person is|everyone's putting in|each paying} ${X}`,
    ),
    ...meaning(
      per("day"),
      `{budget |max |about |}${X}${day}
      {daily budget|daily budget of|budget per day|daily spend|per day max|daily limit is} ${X}`,
    ),
    ...meaning(
      per("person-day"),
      `${X}{${head}${day}|${day}${head}| pppd| pp/day| pp pd}
      {daily budget|budget per day} ${X}${head}
      {budget per person per day|daily budget per person}{:| is|} ${X}`,
    ),
    ...meaning({ budget: { amount, per: "trip" } }, `{budget|budget is|budget of|budget around|max budget} ${figure}`),
    ...meaning(
      { budget: undefined },
      `{hotel|room|hotels} {under|max|around} ${X} {a|per} night
      flights {were|cost|are} ${X}`,
    ),
  ];
};

export const chineseMoney: Grammar = (draw) => {
  const { a, b, amount } = sumOf(draw);
  const figure = `{${amount}|${a}.${b}{k|千}|${a}k${b}|${a}千${b}|${a === 2 ? "两" : inHan(a)}千${inHan(b)}{|百}}`;
  const X = `${figure}{|元|块|块钱|rmb|人民币}`;
  const within = "{|以内|左右|上下|封顶|之内}";
  const per = (per: string, sum = amount, currency = "CNY"): Form[1] => ({ budget: { amount: sum, currency, per } });
  return [
    ...meaning(
      per("trip"),
      `{预算|总预算|预算大概|预算是|预算：|总共|一共|不超过|最多花|控制在|全程|总花费|打算花|准备了|手里有|只有}${X}${within}
      ${X}{以内|的预算|预算|搞定|够吗|封顶|全包}
      预算${amount - 500}{-|到|~}${amount}
      {本来预算|原来预算|预算本来是}${amount + 700}，{现在只有|改成|降到|现在|砍到}${X}
      预算${amount + 700}{太多了|不行|有点高}，{就|改成|还是}${X}{吧|}
      机票{花了|已经花了|}${amount + 700}{元|块}，{预算|剩下预算}${X}
      预算${X}{，|}{不含|不包括|含}{机票|住宿}`,
    ),
    ...meaning(
      per("trip", amount * 10),
      `预算{${a}.${b}{万|w|W}|${a}{万|w}${b}|${zh(a)}万${zh(b)}千|${a === 2 ? "两" : inHan(a)}万${inHan(b)}}{|元|块}${within}`,
    ),
    ...meaning(per("trip", amount, "USD"), `{预算|总共}${figure}{美元|美金|刀}`),
    ...meaning(
      per("person"),
      `{人均|每人|每个人|人均预算|预算每人|预算人均|一人|每人不超过|单人预算|每位}${X}${within}
      {预算|}${X}{/人|每人|一个人|一人}`,
    ),
    ...meaning(
      per("day"),
      `{每天|每天预算|日均|每日预算|预算每天|一天不超过|每天花}${X}${within}
      预算${X}{/天|一天|每天}`,
    ),
    ...meaning(
      per("person-day"),
      `{每人每天|一人一天|人均每天|每天人均|每天每人|一个人一天|一天一人|人均一天|人均日预算}${X}${within}
      {预算|}${X}{/人/天|每人每天|一人一天}`,
    ),
    ...meaning(
      { budget: undefined },
      `{酒店|住宿}{每晚|一晚}${X}{以内|左右}
      机票{花了|已经买了}${X}`,
    ),
  ];
};
