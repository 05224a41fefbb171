import { catalogue } from "./catalogue.ts";

export const platformWording = catalogue(
  {
    refusal: {
      "not-allowed": "This Caravan is private. Ask the person who runs it to let you in.",
      busy: "That's more than I can take at once. Please try again in a minute.",
      failed: "Sorry, I couldn't save that. Please try again in a moment.",
    },
    replyToAnswer: "To type your answer, reply to this message.",
    answeredInPrivate: "I'll answer in our private chat.",
    startPrivateChat:
      "I have a private answer, but can't write to you first. Open our chat and press Start, then ask again.",
    openPrivateChat: "Open private chat",
  },
  {
    refusal: {
      "not-allowed": "这个 Caravan 仅限受邀使用，请联系管理员为你开通。",
      busy: "消息太多，我有点忙不过来，请过一分钟再试。",
      failed: "抱歉，这条消息没能保存，请稍后再试一次。",
    },
    replyToAnswer: "想打字回答的话，请直接回复这条消息。",
    answeredInPrivate: "我会私聊回复你。",
    startPrivateChat: "这条回复只能私下发给你，但我不能主动私聊。请先打开私聊并点“开始”，然后再问一次。",
    openPrivateChat: "打开私聊",
  },
);
