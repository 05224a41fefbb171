import { catalogue } from "./catalogue.ts";

export const sourceWords = catalogue(
  {
    centralStay: {
      budget: (city: string) => `Budget room in central ${city}`,
      mid: (city: string) => `Mid-range hotel in central ${city}`,
      luxury: (city: string) => `Luxury hotel in central ${city}`,
    },
  },
  {
    centralStay: {
      budget: (city) => `${city}市中心经济型住宿`,
      mid: (city) => `${city}市中心中档酒店`,
      luxury: (city) => `${city}市中心豪华酒店`,
    },
  },
);
