import { catalogue } from "./catalogue.ts";
import { counted } from "./itinerary.ts";

export const walkthroughWords = catalogue(
  {
    questions: {
      days: "For how long?",
      startDate: "When would you like to start?",
      adults: "Who is going?",
      interests: "What do you enjoy most?",
      currency: "Which currency is your budget in?",
    },
    orType: {
      destination: "Pick one, or type any city or country.",
      origin: "Type the city's name.",
      days: "Or type a number of days.",
      startDate: "Or type a date, such as 12 April.",
      adults: "Or type it, such as 3 adults and a child.",
      interests: "Or say it in your own words.",
      currency: "Or type its name or code.",
    },
    party: (adults: number, children: number) =>
      children ? `${adults} + ${counted(children, "kid")}` : adults === 1 ? "Just me" : `${adults} adults`,
    themes: { culture: "History", art: "Art", food: "Food", outdoors: "Nature" },
    inspireMe: "Inspire me",
    planNow: "Plan it now",
    options: {
      request: "Your whole wish, such as: 3 days in Kyoto from 12 April, 2 adults",
      destination: "The city to visit",
      start: "The first day, such as 12 April",
      days: "How many days",
      adults: "How many adults",
      children: "How many children",
      budget: "Such as €1500, or $100 a day",
      from: "The city you leave from",
    },
    badOption: (name: string, value: string) => `I can't make sense of “${value}” for ${name}. Please check it.`,
  },
  {
    questions: {
      days: "玩几天？",
      startDate: "想什么时候出发？",
      adults: "几个人去？",
      interests: "最喜欢什么？",
      currency: "预算是哪种货币？",
    },
    orType: {
      destination: "选一个，或直接输入城市、省份或国家。",
      origin: "请输入城市名。",
      days: "也可以直接输入天数。",
      startDate: "也可以直接输入日期，比如4月12日。",
      adults: "也可以直接输入，比如三大一小。",
      interests: "也可以用自己的话说。",
      currency: "也可以输入货币名称或代码。",
    },
    party: (adults, children) => (children ? `${adults}大${children}小` : adults === 1 ? "就我一个" : `${adults}个人`),
    themes: { culture: "历史古迹", art: "艺术展馆", food: "美食", outdoors: "自然风光" },
    inspireMe: "帮我推荐",
    planNow: "直接规划",
    options: {
      request: "完整的需求，例如：北京玩3天，两个人，预算5000",
      destination: "要去的城市",
      start: "第一天，例如4月12日",
      days: "玩几天",
      adults: "几位成人",
      children: "几个孩子",
      budget: "例如5000元，或每天500",
      from: "出发城市",
    },
    badOption: (name, value) => `没看懂 ${name} 填的“${value}”，请检查一下。`,
  },
);
