import { catalogue } from "./catalogue.ts";

export const runtimeWording = catalogue(
  {
    apology: (quote?: string) =>
      `Sorry, something went wrong on my side and I could not finish ${quote ? `“${quote}”` : "your last request"}. Please try again.`,
    undeliverable: "Sorry, my answer could not be shown here. Please try again.",
    receipt: "Got your request.",
    tooLong: (limit: number) => `That message is too long for me. Please keep it under ${limit} characters.`,
    placeInQueue: (place: number) => `It is busy just now: you are number ${place} in the queue.`,
    welcome: "Where would you like to go? Try: 3 days in Kyoto from 12 April, 2 adults",
    terminalHelp: "Type a number to press a button, /file PATH to send a booking, /help for commands, /quit to leave.",
    noSuchFile: "I can't open that file. Type /file and its path, or drop the file on this window.",
    fileTooLarge: (megabytes: number) => `That is too large. A file may hold ${megabytes} MB.`,
    saved: (path: string) => `Saved: ${path}`,
  },
  {
    apology: (quote) => `抱歉，我这边出了点问题，没能完成${quote ? `“${quote}”` : "你刚才的请求"}。请再试一次。`,
    undeliverable: "抱歉，这条回复无法在这里显示。请再试一次。",
    receipt: "已收到你的请求。",
    tooLong: (limit) => `这条消息太长了，请控制在 ${limit} 个字符以内。`,
    placeInQueue: (place) => `现在比较忙，你排在第 ${place} 位。`,
    welcome: "想去哪里？试试：北京玩3天，两个人，预算5000",
    terminalHelp: "输入数字可按下按钮，/file 路径 发送预订文件，/help 查看命令，/quit 退出。",
    noSuchFile: "打不开这个文件。请输入 /file 和文件路径，或把文件拖进这个窗口。",
    fileTooLarge: (megabytes) => `文件太大，最多${megabytes} MB。`,
    saved: (path) => `已保存：${path}`,
  },
);
