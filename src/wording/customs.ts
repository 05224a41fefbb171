import { catalogue } from "./catalogue.ts";

const ZH_TOPICS: Record<string, string> = {
  tipping: "小费",
  etiquette: "礼仪",
  dress: "着装",
  transport: "交通",
  safety: "安全",
  money: "支付",
  emergency: "紧急电话",
  plugs: "插座",
};

export const customsWords = catalogue(
  {
    topic: (topic: string) => topic.charAt(0).toUpperCase() + topic.slice(1),
    tipping: {
      none: "Not customary.",
      optional: "Not expected; round up if you were pleased.",
      round: "Round up, or leave 5–10% for good service.",
      included: "Restaurants often add a service charge; if not, up to 10% is welcome.",
      ten: "About 10% is usual in restaurants.",
      twenty: "15–20% is expected at table service.",
    },
    services: ({ police, ambulance, fire }: Record<"police" | "ambulance" | "fire", string>) =>
      `police ${police}, ambulance ${ambulance}, fire ${fire}`,
  },
  {
    topic: (topic) => ZH_TOPICS[topic] ?? topic,
    tipping: {
      none: "没有给小费的习惯。",
      optional: "不必给，满意的话凑个整即可。",
      round: "凑整即可，服务好可给5%–10%。",
      included: "餐厅常已加收服务费；没有的话可酌情给，10%以内即可。",
      ten: "餐厅一般给10%左右。",
      twenty: "有桌边服务的餐厅通常给15%–20%。",
    },
    services: ({ police, ambulance, fire }) => `报警${police}，急救${ambulance}，火警${fire}`,
  },
);
