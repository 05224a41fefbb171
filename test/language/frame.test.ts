import { describe, expect, test } from "vitest";
import { fieldsOf } from "./support.ts";

const reads = (text: string, expected: object) => expect(fieldsOf(text, expected)).toMatchObject(expected);
const rides = (arrival: string, departure: string) => ({
  pins: [
    { type: "arrival", time: arrival },
    { type: "departure", time: departure },
  ],
});

describe("who travels", () => {
  test.each([
    ["带70多岁的爸妈去西安玩4天", { adults: 3, elderly: true }],
    ["和爸妈去北京，我爸75我妈70，五天", { adults: 3, elderly: true }],
    ["和妈妈去杭州两天，妈妈今年72", { adults: 2, elderly: true }],
    ["Vienna 3 days, two seniors: markets and coffee", { adults: 2, elderly: true }],
    ["Rome 5 days with my parents, who are in their late seventies", { adults: 3, elderly: true }],
    ["Going to Rome for 5 days: grandma, my wife and me", { adults: 3 }],
    ["Me and my two grown-up daughters, New York, 5 days", { adults: 3, children: undefined }],
    ["Vienna 3 days with my adult kids (24 and 27)", { adults: 3, children: undefined }],
    ["就我和我女儿，她今年大二，去巴黎八天", { adults: 2, children: undefined }],
    ["taking my twin 5 year olds to Oslo for 4 days", { children: 2, childAges: [5, 5] }],
    ["Tokyo 7 days, 2 adults and an 18 month old", { childAges: [1] }],
    ["Grandparents taking two grandsons (11 and 14) to Paris for 4 days", { adults: 2, children: 2 }],
    ["爷爷奶奶带孙子去北京6天", { adults: 2, children: 1 }],
    ["两位老人去桂林5天", { adults: 2 }],
    ["family of six - 2 adults, 4 kids - Rome 5 days", { adults: 2, children: 4 }],
    ["20 students plus 3 teachers, Berlin 4 days", { adults: 23 }],
    ["带公婆和儿子去北京5天，我老公也去", { adults: 4, children: 1 }],
    ["去成都4天，我们一家三口和我爸妈，孩子6岁", { adults: 4, children: 1 }],
    ["和老公还有他弟弟一家三口去西安四天", { adults: undefined }],
    ["我带我儿子和他同学去上海三天，两个孩子都是12岁", { adults: 1, children: 2 }],
    ["Munich 3 days, my 75-year-old dad and my 8-year-old son and me", { adults: 2, children: 1 }],
    ["Seoul 5 days, my mum (71), my aunt (68) and me", { adults: 3 }],
    ["Bangkok 4 days, me, my husband, his brother and his brother's wife", { adults: 4 }],
    ["Edinburgh 3 days, five of us including a baby", { adults: 4, children: 1 }],
    ["我们两个加一个十几岁的孩子，去西安4天", { adults: 2, children: 1, youngest: "teenager" }],
    ["去桂林五天，两个大人一个小学生", { adults: 2, children: 1 }],
    ["Lisbon 4 days, my husband, our daughter (12), her friend (12) and me", { adults: 2, children: 2 }],
    ["Rome 5 days, my wife and I, my parents might join", { adults: 2 }],
    ["去武汉两天，我和我姐，我妈不去，她腰不好", { adults: 2, lessWalking: undefined }],
    ["me and my little brother (15) in London for 3 days", { adults: 1, childAges: [15] }],
    ["my mum, my stepdad and me, Prague 3 days", { adults: 3 }],
    ["Amsterdam 3 days with 2 other girls", { adults: 3 }],
    ["去青岛4天，我，老婆，儿子（5岁），丈母娘", { adults: 3, children: 1 }],
  ])("in %s", reads);
});

describe("how long, and when", () => {
  test.each([
    ["10 days in Japan is too much for us so just Kyoto, 6 days", { days: 6 }],
    ["12月8日去广州出差，只有一天空", { days: 1 }],
    ["去广州4天，只有一天想逛街", { days: 4 }],
    ["去成都玩个三四天，不对，就三天", { days: 3 }],
    ["Prague for NYE, 30 Dec - 2 Jan", { startDate: "2027-12-30", days: 4 }],
    ["Porto, Thursday to Sunday 6-9 May", { startDate: "2027-05-06", days: 4 }],
    ["下个月去上海，就周六一天有空", { startDate: undefined, month: 2 }],
    ["儿子上初二，暑假带他去北京五天", { startDate: undefined, month: 7, youngest: "teenager" }],
    ["Kraków, 4 nights", { days: 5, unread: undefined }],
  ])("in %s", reads);
});

describe("arriving and leaving", () => {
  test.each([
    [
      "5月21日到23日去上海，最后一天晚上7点虹桥的飞机",
      { intents: ["plan"], pins: [{ type: "departure", time: "19:00" }] },
    ],
    [
      "Lisbon 4 days, plane lands 6 in the morning and we leave at half past five in the afternoon",
      rides("06:00", "17:30"),
    ],
    ["Athens, flying in on the 4th of May at 9pm and out on the 9th at 6am", rides("21:00", "06:00")],
    ["Venice day trip on 15 May, in at 9, out at 7pm", rides("09:00", "19:00")],
    ["Munich 2 days, train leaves at 14:20 on the second day", { pins: [{ type: "departure", time: "14:20" }] }],
    ["Bangkok 5 days, we get to Bangkok just before midnight", { dayRules: [{ day: 1, mostSights: 0 }] }],
    ["去广州，4月30号晚上的飞机到，5月4号下午回", { intents: ["plan"], days: 5 }],
  ])("in %s", reads);
});

describe("the hours of a day, and what the party can manage", () => {
  test.each([
    ["London 6 days, back at the flat by six", { dayRules: [{ endBy: "18:00" }] }],
    ["Rome 5 days, nothing before half nine", { dayRules: [{ startAt: "09:30" }] }],
    ["Barcelona 4 days, nobody's getting up before 11", { dayRules: [{ startAt: "11:00" }] }],
    ["Rome 3 days, get going by 8:30 and finish around 5", { dayRules: [{ startAt: "08:30" }, { endBy: "17:00" }] }],
    ["青岛4天，每天八点半出发", { dayRules: [{ startAt: "08:30" }] }],
    ["武汉三天，早上不想起太早", { dayRules: [{ startAt: "10:30" }] }],
    ["洛阳两天，晚上7点以后不安排", { dayRules: [{ endBy: "19:00" }] }],
    ["Rome 3 days, no more than 3 stops a day", { days: 3, dayRules: [{ mostSights: 3 }] }],
    ["北京5天，孩子中午需要休息", { nap: true }],
    ["北京5天，中午不用休息", { nap: undefined }],
    ["Tokyo 7 days with a baby, she sleeps from 1 to 3", { busy: [{ from: "13:00", to: "15:00" }] }],
    ["Paris 3 days, I'm 7 months pregnant", { days: 3, lessWalking: true }],
    ["Paris 3 days, I'm not pregnant", { lessWalking: undefined }],
    ["London 2 days, dad with a 10 year old", { adults: 1, children: 1 }],
    ["Seoul 5 days, mum and 17 year old daughter", { adults: 1, children: 1 }],
    ["Rome 3 days, mum, dad and two kids", { adults: 2, children: 2 }],
    ["Rome 3 days with kids, we need a break every afternoon", { nap: true }],
    ["Kyoto 3 days, happy to get up at dawn to avoid crowds", { dayRules: [{ startAt: "06:30" }], unread: undefined }],
    ["3月26日晚上9点到杭州东站，玩3天", { pins: [{ type: "arrival", station: "东站" }] }],
    ["Rome 3 days, nothing strenuous", { pace: "relaxed" }],
    ["Rome 3 days, mum gets tired quickly", { pace: "relaxed" }],
    ["Rome 3 days, mum is not great on stairs", { fewStairs: true }],
    ["Rome 3 days, we melt in the heat", { minds: ["heat"] }],
    ["成都3天，节奏别太快", { pace: "relaxed" }],
    ["成都3天，不要太奔波", { pace: "relaxed" }],
    ["洛阳3天，爸爸腰不好不能久站", { lessWalking: true }],
  ])("in %s", reads);
});

describe("money and rooms", () => {
  test.each([
    ["Berlin 2 days, spending as little as I can", { budgetLevel: "budget", pace: undefined }],
    ["Cairo 3 days, comfortable budget", { budgetLevel: "mid" }],
    ["Paris 3 days, money isn't a worry", { budgetLevel: "luxury" }],
    ["Amsterdam 4 days, three adults, each wants their own room", { stay: { rooms: 3 } }],
    [
      "Chicago 3 days, 2 couples, 2 rooms, $300 per room per night",
      { budget: undefined, stay: { maxPerPersonNight: 150 } },
    ],
    ["去三亚5天，两个人，每晚酒店预算1500", { budget: undefined, stay: { maxPerPersonNight: 750 } }],
    ["Bangkok 5 days, 4 of us, one room for us and one for them", { stay: { rooms: 2 } }],
    ["东京6天，预算2万不算购物", { budget: { amount: 20000 }, exclude: undefined, avoid: undefined }],
    ["厦门三天，三个人，一人一间房", { adults: 3, stay: { rooms: 3 } }],
  ])("in %s", reads);
});
