import { catalogue } from "./catalogue.ts";

export const modelWords = catalogue(
  {
    thinking: "Let me see…",
    byModel: "Written by an AI model, which can be wrong. Nothing was booked or changed.",
    planForIt: "Plan for this",
    noAnswer: "Sorry, I can't answer that just now.",
  },
  {
    thinking: "我想想…",
    byModel: "以上由 AI 模型生成，可能有误。没有预订或更改任何内容。",
    planForIt: "按这个调整行程",
    noAnswer: "抱歉，这个问题我暂时答不上来。",
  },
);
