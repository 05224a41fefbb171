import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "grammy";
import type { AdapterHost } from "../../src/chat/adapter.ts";
import { textCard } from "../../src/chat/card.ts";
import type { ChatEvent } from "../../src/chat/event.ts";
import type { Messenger } from "../../src/chat/messenger.ts";
import type { Log } from "../../src/log/log.ts";
import { createOnceAMinute, wordingForEvent } from "../notices.ts";
import { type Bot, readUpdate } from "./events.ts";
import { Update } from "./update.ts";

/** A press is answered by then even if storing it hangs. */
const PRESS_PATIENCE_MS = 1000;

interface Dependencies {
  api: Api;
  bot: Bot;
  host: AdapterHost;
  messenger: Messenger;
  log: Log;
}

/** Takes updates as Telegram sent them. It rejects unless all are stored or refused, so that they are sent again. */
export function createIntake({ api, bot, host, messenger, log }: Dependencies) {
  const isFirstNotice = createOnceAMinute();
  const warn = (message: string) => (err: unknown) => log.warn({ err }, message);

  /** Every command in a group reaches a bot that is an admin there, other bots' too. */
  const isForAnother = (event: ChatEvent, { message }: Update) =>
    event.type === "command" &&
    event.conversation.isGroup &&
    !/^\/\w+@/.test(message?.text ?? "") &&
    !host.controls.commands.some(({ name }) => name === event.name);

  function toastFor(event: ChatEvent, outcome?: Awaited<ReturnType<AdapterHost["receive"]>>): string | undefined {
    if (outcome && outcome !== "accepted") return wordingForEvent(event).refusal[outcome];
    const button = host.controls.buttons.find(({ name }) => event.type === "button" && name === event.action);
    const elsewhere = event.conversation.isGroup && button?.response === "private";
    return elsewhere ? wordingForEvent(event).answeredInPrivate : undefined;
  }

  function answerPress(id: string, text?: string): void {
    api.answerCallbackQuery(id, { text }).catch(warn("Could not answer a Telegram button"));
  }

  function tellOfRefusal(event: ChatEvent, refusal: "busy" | "not-allowed"): void {
    const { conversation, user, type } = event;
    if ((type !== "message" && type !== "command") || !isFirstNotice(conversation.id, user.id)) return;
    const card = textCard(wordingForEvent(event).refusal[refusal]);
    messenger.send({ conversation }, card, event.id).catch(warn("Could not tell a Telegram user of a refusal"));
  }

  return async function take(updates: unknown[]): Promise<void> {
    const latest = new Map<string, Promise<unknown>>();
    for (const given of updates) {
      const { data: update, error } = Update.safeParse(given);
      if (error) log.warn({ err: error }, "Skipped a Telegram update of an unknown shape");
      const press = update?.callback_query;
      const event = update && readUpdate(update, bot);
      if (!event || isForAnother(event, update)) {
        if (press) answerPress(press.id);
        continue;
      }
      // Chats are stored side by side. Within one, nothing is stored after a failure, which keeps the order.
      const chat = event.type === "moved" ? event.to : event.conversation.id;
      const before = Promise.all([latest.get(chat), latest.get(event.conversation.id)]);
      const storing = before.then(async () => {
        const outcome = await host.receive(event);
        if (outcome !== "accepted") tellOfRefusal(event, outcome);
        return outcome;
      });
      latest.set(chat, storing);
      if (!press) continue;
      Promise.race([storing.catch(() => undefined), sleep(PRESS_PATIENCE_MS, undefined, { ref: false })]).then(
        (outcome) => answerPress(press.id, toastFor(event, outcome)),
      );
    }
    await Promise.allSettled(latest.values());
    await Promise.all(latest.values());
  };
}
