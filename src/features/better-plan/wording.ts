import { catalogue } from "../../wording/catalogue.ts";

export const betterPlanWords = catalogue(
  {
    offer: (trip: string, gains: string) =>
      `I've learned more since I planned ${trip}, and can plan it again with ${gains}. Your wishes carry over, and you can undo it.`,
    gain: {
      journeys: "real train or flight times",
      sights: "more sights",
      choice: "a better choice of sights",
      restaurants: "real restaurants",
      hotel: "a real hotel",
      lines: "the real metro and tram lines",
    },
    take: "Use the better plan",
    organiserOnly: "Only the trip's organiser can switch to the new plan.",
  },
  {
    offer: (trip, gains) =>
      `排好「${trip}」之后又查到了新资料，可以重排一版，用上${gains}。你的要求都会保留，也可以撤销。`,
    gain: {
      journeys: "实际的车次或航班",
      sights: "更多景点",
      choice: "更值得去的景点",
      restaurants: "具体的餐厅",
      hotel: "具体的酒店",
      lines: "实际的地铁和电车线路",
    },
    take: "换成更好的行程",
    organiserOnly: "只有组织者可以换成新行程。",
  },
);
