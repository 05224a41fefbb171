import { catalogue } from "./catalogue.ts";
import { counted } from "./itinerary.ts";

export const destinationWords = catalogue(
  {
    routeOrBase: "Pick a route or one city to stay in, or name your own.",
    whichBase: "Pick a city to stay in, or name your own.",
    ideasFor: (month: string) => `Ideas for ${month}`,
    weather: (high: string, rainDays: number) => `🌡️ ${high}, ${counted(rainDays, "wet day")} a month`,
    goodFor: (interests: string) => `good for ${interests}`,
    aDay: (sum: string) => `about ${sum} a day`,
    away: (distance: string) => `${distance} away`,
    misses: { climate: "⚠️ not quite the weather you asked for", budget: "⚠️ likely over your budget" },
    basis: "Usual daytime highs. Costs are rough, for one person's bed, meals and fares, before getting there.",
    sayWhereFrom: "Tell me where you leave from, and I'll weigh the distance too.",
    plan: (city: string) => `Plan ${city}`,
  },
  {
    routeOrBase: "选一条路线或一个城市，也可以自己说。",
    whichBase: "选一个城市落脚，也可以自己说。",
    ideasFor: (month) => `${month}可以去这些地方`,
    weather: (high, rainDays) => `🌡️ ${high}，全月约${rainDays}天有雨`,
    goodFor: (interests) => `适合${interests}`,
    aDay: (sum) => `每天约 ${sum}`,
    away: (distance) => `相距${distance}`,
    misses: { climate: "⚠️ 气温不完全符合", budget: "⚠️ 可能超预算" },
    basis: "气温为往年白天最高温。花费是每人食宿和市内交通的粗略估计，不含往返。",
    sayWhereFrom: "告诉我从哪里出发，我会把远近也考虑进去。",
    plan: (city) => `规划${city}`,
  },
);
