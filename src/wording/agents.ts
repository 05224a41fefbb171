import { catalogue } from "./catalogue.ts";

export const agentWords = catalogue(
  {
    title: "Caravan's agents",
    does: {
      planner: "Plans a trip day by day",
      weather: "Gives the weather, with advice",
      tickets: "Finds trains, flights and concerts",
      orders: "Books seats, once you confirm",
    },
    remote: "Passed on to another agent",
    mcp: (address: string) => `The same as MCP tools: ${address}`,
    needsToken: "A program needs an access token from whoever runs this Caravan.",
    confirm: "Shall I book it? Answer yes or no.",
    missing: (detail: string) => `Please give "${detail}".`,
    invalid: (faults: string) => `That request can't be used. ${faults}`,
    tooMany: (seconds: number) => `Too many requests. Try again in ${seconds} s.`,
    failed: "That didn't work. Please try again.",
  },
  {
    title: "Caravan 的智能体",
    does: {
      planner: "逐日规划行程",
      weather: "查天气，给建议",
      tickets: "查火车票、机票和演出",
      orders: "经你确认后预订座位",
    },
    remote: "已转交给其他智能体",
    mcp: (address) => `同样的功能也可作为 MCP 工具使用：${address}`,
    needsToken: "程序接入需要向运营者申请访问令牌。",
    confirm: "确认预订吗？请回答“确认”或“不订了”。",
    missing: (detail) => `请提供“${detail}”。`,
    invalid: (faults) => `这个请求无法处理。${faults}`,
    tooMany: (seconds) => `请求太频繁，请${seconds}秒后再试。`,
    failed: "没有成功，请再试一次。",
  },
);
