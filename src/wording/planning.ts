import { catalogue } from "./catalogue.ts";

export const planningWords = catalogue(
  {
    whereTo: "Which city would you like to visit?",
    whereFrom: "Which city are you leaving from?",
    whichDate: "Which date do you mean? Please write it out, as in 12 April 2027.",
    unknownOrigin: (name: string) => `I can't find ${name}. Which city are you leaving from?`,
    noData: (city: string) => `I have no data on places in ${city}, and I won't make any up.`,
    sourcesSilent: (city: string) =>
      `I have no data on places in ${city} yet, because my sources can't be reached, and I won't make any up.`,
    researching: (city: string) =>
      `I'm still reading up on ${city}. The plan will follow as soon as I have its sights.`,
    knownCities: (count: number, nearest: string[] = []) =>
      `I know ${count} destinations well${nearest.length > 0 ? `, such as ${nearest.join(", ")}` : ""}.`,
    tooManyCities: (asked: number, most: number) =>
      `That is ${asked} cities, and I can plan up to ${most} in one trip.`,
    tooManyTravellers: (asked: number, most: number) =>
      `That is ${asked} travellers, and I can plan for up to ${most}.`,
    tooManyDays: (asked: number, most: number) => `That is ${asked} days, and I can plan up to ${most} in one trip.`,
    endsBeforeItStarts: "That trip would end before it starts. Please check the dates.",
    fewerDaysThanCities: (days: number, cities: number) =>
      `${cities} cities need at least ${cities} days, and this trip has ${days}. Add days or drop a city.`,
    unverified:
      "I couldn't make a plan that passes all my checks, so I won't show one. Try other dates or fewer wishes.",
  },
  {
    whereTo: "想去哪个城市？",
    whereFrom: "你从哪个城市出发？",
    whichDate: "你指的是哪一天？请写全，例如 2027年4月12日。",
    unknownOrigin: (name) => `没有找到“${name}”。你从哪个城市出发？`,
    noData: (city) => `我没有${city}的地点数据，也不会凭空编造。`,
    sourcesSilent: (city) => `连不上数据源，暂时没有${city}的地点数据，我也不会凭空编造。`,
    researching: (city) => `还在查${city}的资料，查到景点后就把行程发给你。`,
    knownCities: (count, nearest = []) =>
      `我熟悉的目的地有${count}个${nearest.length > 0 ? `，比如${nearest.join("、")}` : ""}。`,
    tooManyCities: (asked, most) => `这趟有${asked}个城市，一次最多能规划${most}个。`,
    tooManyTravellers: (asked, most) => `这趟有${asked}人，一次最多能为${most}人规划。`,
    tooManyDays: (asked, most) => `这趟有${asked}天，一次最多能规划${most}天。`,
    endsBeforeItStarts: "结束日期早于出发日期，请核对一下。",
    fewerDaysThanCities: (days, cities) =>
      `${cities}个城市至少需要${cities}天，而这趟只有${days}天。请加几天或少去一个城市。`,
    unverified: "没能排出通过全部核验的行程，所以不拿出来。换个日期或少提几项要求再试试。",
  },
);
