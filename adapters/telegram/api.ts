import { Api, GrammyError, HttpError } from "grammy";
import { DeliveryError, type DeliveryFault } from "../../src/chat/messenger.ts";
import type { Config } from "../../src/config.ts";
import { describeError } from "../../src/log/scrub.ts";
import { neverConnected } from "../network.ts";
import { conversationId } from "./ids.ts";

export const POLL_SECONDS = 25;

export const createApi = (config: Config) =>
  new Api(config.TELEGRAM_BOT_TOKEN ?? "", { apiRoot: config.TELEGRAM_API_ROOT, timeoutSeconds: POLL_SECONDS + 10 });

/** For `catch`, at the first calls that a token makes. */
export function withRemedy(error: unknown): never {
  const refused = error instanceof GrammyError && [401, 404].includes(error.error_code);
  if (refused)
    throw new Error("Telegram refused TELEGRAM_BOT_TOKEN. Get the bot's token from @BotFather with /mybots.");
  throw new Error(`Could not reach Telegram: ${describeError(error)}`);
}

export const telegramBotName = async (config: Config): Promise<string> =>
  `@${(await createApi(config).getMe().catch(withRemedy)).username}`;

/** Telegram's refusals have no codes of their own, only wording. */
export const says = (error: unknown, wording: RegExp) =>
  error instanceof GrammyError && wording.test(error.description);

const GONE = /message to (edit|delete) not found|message can't be (edited|deleted)|MESSAGE_ID_INVALID/i;
const SHUT_OUT =
  /chat not found|not enough rights|have no rights|TOPIC_CLOSED|PEER_ID_INVALID|CHAT_\w*(FORBIDDEN|RESTRICTED)/i;

function faultOf(error: unknown, mayRepeat: boolean): DeliveryFault {
  if (error instanceof HttpError) return { kind: mayRepeat && !neverConnected(error.error) ? "unsure" : "passing" };
  if (!(error instanceof GrammyError)) return { kind: "invalid" };
  const { error_code: code, parameters } = error;
  if (code === 429) return { kind: "wait", ms: (parameters.retry_after ?? 1) * 1000 };
  if (parameters.migrate_to_chat_id)
    return { kind: "moved", to: conversationId({ chat: parameters.migrate_to_chat_id }) };
  if (says(error, GONE)) return { kind: "missing" };
  if (code === 403 || says(error, SHUT_OUT)) return { kind: "unreachable" };
  // After a gateway's time-out the message may still have been posted.
  if (code === 504 && mayRepeat) return { kind: "unsure" };
  return { kind: code >= 500 || code === 401 ? "passing" : "invalid" };
}

/** For `catch`. The library's errors carry the token and the message's text, so only their wording is kept. */
export const failing =
  (call: "send" | "repeatable") =>
  (error: unknown): never => {
    if (error instanceof DeliveryError) throw error;
    throw new DeliveryError(faultOf(error, call === "send"), `Telegram: ${describeError(error)}`);
  };
