import { describe, expect, test } from "vitest";
import { fieldsOf, reading } from "./support.ts";

const reads = (text: string, expected: object) => expect(fieldsOf(text, expected)).toEqual(expected);

describe("an amount caps its kind, and is neither an interest nor a dislike", () => {
  test.each([
    ["New York 5 days, one great museum", { museums: 1 }],
    ["Bangkok 3 days, only one or two temples", { temples: 2 }],
    ["Bangkok 3 days, a temple or two", { temples: 2 }],
    ["Kyoto 3 days, 3 temples max", { temples: 3 }],
    ["Florence 3 days, one church is enough", { churches: 1 }],
    ["Washington DC 3 days, no more than three museums", { museums: 3 }],
    ["Rome 3 days, not too many churches or museums", { churches: 2, museums: 1 }],
    ["Rome 8 days, go easy on the museums", { museums: 3 }],
    ["北京3天，少逛博物馆", { museums: 1 }],
    ["杭州3天，不想看太多寺庙", { temples: 2 }],
    ["苏州2天，园林看一两个就行", { gardens: 2 }],
    ["巴黎5天，只去一个博物馆", { museums: 1 }],
  ])("%s", (text, atMost) =>
    reads(text, { atMost, interests: undefined, avoid: undefined, exclude: undefined, unread: undefined }),
  );

  test.each(["Paris 4 days, at least two museums", "Paris 4 days, one museum a day", "北京4天，至少去一个博物馆"])(
    "%s is no cap",
    (text) => reads(text, { atMost: undefined }),
  );

  test("a dish may be wanted once", () => reads("成都6天，吃一次火锅", { atMost: { 火锅: 1 } }));
});

test.each([
  ["New Orleans 3 days, jazz, oysters and a swamp tour", ["jazz", "oysters", "swamp tour"]],
  ["Milan 2 days, fashion, The Last Supper and aperitivo", ["fashion", "Last Supper", "aperitivo"]],
  ["Salzburg 2 days, Sound of Music and Mozart", ["Sound of Music", "Mozart"]],
  ["Miami 3 days, Cuban food and art deco", ["Cuban food", "art deco"]],
  ["Bangkok 3 days, floating market, cable car", ["floating market", "cable car"]],
  ["Dubai 3 days, desert safari, fish and chips", ["desert safari", "fish and chips"]],
  ["Agra 2 days, Taj at sunrise", ["Taj at sunrise"]],
  ["Rio 4 days, sunset from Sugarloaf", ["sunset from Sugarloaf"]],
  ["广州3天，主要是吃早茶和烧鹅", ["烧鹅"]],
  ["重庆3天，看夜景吃小面，坐索道", ["索道", "小面"]],
  ["洛阳2天，龙门石窟夜游", ["龙门石窟夜游"]],
  ["纽约5天，圣诞灯饰，百老汇", ["圣诞灯饰", "百老汇"]],
])("every taste is heard: %s", (text, tastes) => {
  expect(reading(text).tastes?.toSorted()).toEqual(tastes.toSorted());
  reads(text, { unread: undefined, intercity: undefined, local: undefined });
});

test.each([
  ...["really tight budget", "money is tight", "we're broke", "don't want to spend much", "keep costs down"].map(
    (words) => [words, "budget"],
  ),
  ...["cheap and cheerful", "预算不高", "穷游", "能省则省", "没什么钱"].map((words) => [words, "budget"]),
  ...["comfortable but not luxury", "nothing fancy", "性价比高一点"].map((words) => [words, "mid"]),
  ...["want to splurge", "treating ourselves", "money no object", "奢侈一把"].map((words) => [words, "luxury"]),
])("%s is the level %s", (words, budgetLevel) =>
  reads(`Rome 3 days, ${words}`, { budgetLevel, tastes: undefined, unread: undefined }),
);

test("one treat does not make a tight budget a luxury trip, and is a wish", () => {
  const { budgetLevel, include } = reading("Rome 3 days, on a budget, but we'll splurge on one dinner");
  expect([budgetLevel, include?.length]).toEqual(["budget", 1]);
});

test.each([
  ["Delhi 6 days, mum and daughter", 2, undefined],
  ["Mother-daughter trip to Paris, 3 days", 2, undefined],
  ["I'm 68 and going to Florence with my daughter for 3 days", 2, undefined],
  ["Tokyo 4 days, taking my daughter for her 30th", 2, undefined],
  ["Lisbon 4 days with our two daughters, 19 and 22", 4, undefined],
  ["Paris 4 days, retired couple with our son and his wife", 4, undefined],
  ["悉尼4天，我们退休了，和儿子一起", 3, undefined],
  ["I'm 35 and going to Florence with my daughter for 3 days", 1, 1],
  ["Delhi 6 days, mum and daughter aged 8", 1, 1],
])("%s is %s adults and %s children", (text, adults, children) => reads(text, { adults, children }));

test("parents who are both 78 are elderly", () =>
  reads("Rome 3 days with my parents, both 78", { adults: 3, elderly: true }));

test.each([
  ["Iceland ring road 8 days", "Ring Road"],
  ["Iceland, the ring road, 10 days", "Ring Road"],
  ["冰岛环岛10天", "Ring Road"],
  ["New Zealand, South Island, 9 days", "South Island"],
])("%s is about %s", (text, region) => reads(text, { region }));

test("of a trip that is already planned, only a plain limit is a cap", () => {
  reads("only one museum please", { atMost: { museums: 1 } });
  reads("I'd like one museum", { atMost: undefined, include: [{ kind: "sight", tag: "one museum" }] });
});

test("no palaces is not no history", () =>
  reads("Seoul 4 days, not interested in palaces", { avoid: undefined, exclude: [{ kind: "sight", tag: "palace" }] }));

test("tastes that follow a list of places to skip are wanted", () =>
  reads("Paris 3 days, skip the Louvre and Eiffel Tower, impressionists and pastry", {
    exclude: ["Louvre", "Eiffel Tower"].map((name) => ({ kind: "sight", name })),
    tastes: ["impressionists", "pastry"],
  }));

test.each(["上海3天，选择高铁往返", "上海3天，市内交通使用地铁", "重庆2天，看看历史文化或者风景名胜"])(
  "the grammar round a wish is no taste: %s",
  (text) => reads(text, { tastes: undefined }),
);
