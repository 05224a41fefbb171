import { catalogue } from "../../wording/catalogue.ts";

export const modelWords = catalogue(
  {
    thinking: "Let me see…",
    byModel: "An AI model's own words, which can be wrong.",
    pressToConfirm: "That needs your say-so:",
  },
  {
    thinking: "我想想…",
    byModel: "以上是 AI 模型自己的话，可能有误。",
    pressToConfirm: "这一步需要你确认：",
  },
);
