import { AIMessage, type BaseMessage, HumanMessage, mergeMessageRuns } from "@langchain/core/messages";
import { tokensIn } from "./tokens.ts";

export interface Said {
  role: "user" | "assistant";
  text: string;
}

/** For a chat template's marks around a message. */
const MARK_TOKENS = 5;

export const tokensInMessages = (messages: BaseMessage[]): number =>
  messages.reduce((sum, message) => {
    const calls = AIMessage.isInstance(message) ? JSON.stringify(message.tool_calls ?? []) : "";
    return sum + MARK_TOKENS + tokensIn(`${message.text}${calls}${message.additional_kwargs.reasoning_content ?? ""}`);
  }, 0);

/**
 * The newest messages that fit, or undefined if not even the last does. They take turns and begin with the user, as
 * some providers and chat templates demand.
 */
export function newestThatFit(history: Said[], tokens: number): BaseMessage[] | undefined {
  const kept: BaseMessage[] = [];
  let left = tokens;
  for (const { role, text } of history.filter(({ text }) => text.trim()).reverse()) {
    const message = role === "user" ? new HumanMessage(text) : new AIMessage(text);
    left -= tokensInMessages([message]);
    if (left < 0) break;
    kept.unshift(message);
  }
  if (kept.length === 0 && left < 0) return undefined;
  return mergeMessageRuns(kept[0]?.type === "human" ? kept : [new HumanMessage("…"), ...kept]);
}
