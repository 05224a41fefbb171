import { createHmac, timingSafeEqual } from "node:crypto";
import type { ChatAdapter } from "../../src/chat/adapter.ts";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { describeError } from "../../src/log/scrub.ts";
import { createApi, withRemedy } from "./api.ts";
import { createIntake } from "./intake.ts";
import { publishMenus } from "./menus.ts";
import { createTelegramMessenger } from "./messenger.ts";
import { startPolling } from "./poller.ts";
import { WANTED_UPDATES } from "./update.ts";

export interface TelegramAdapter extends ChatAdapter {
  /** For `POST /telegram/webhook`. It answers 200 only once the update is stored. */
  webhook(request: Request): Promise<Response>;
  /** Telegram allows one poller for a bot, so none polls until told to. With a webhook this does nothing. */
  poll(on: boolean): void;
}

export function createTelegramAdapter(config: Config, log: Log): TelegramAdapter {
  const api = createApi(config);
  // Derived from the token, so that every gateway has the same one without another setting.
  const secret = createHmac("sha256", api.token).update("webhook").digest("hex");
  let take: ReturnType<typeof createIntake> | undefined;
  let poller: ReturnType<typeof startPolling> | undefined;
  let lastPoll: Promise<unknown> = Promise.resolve();
  let elected = false;

  function followElection(): void {
    if (take && elected && !config.TELEGRAM_WEBHOOK) poller ??= startPolling(api, take, log);
    else {
      lastPoll = Promise.all([lastPoll, poller?.stop()]);
      poller = undefined;
    }
  }

  async function setWebhook(): Promise<void> {
    if (!config.PUBLIC_URL) throw new Error("TELEGRAM_WEBHOOK needs PUBLIC_URL, the HTTPS address of this Caravan.");
    const options = { secret_token: secret, allowed_updates: WANTED_UPDATES };
    await api.setWebhook(`${config.PUBLIC_URL}/telegram/webhook`, options).catch((error) => {
      throw new Error(`Telegram refused the webhook. Check PUBLIC_URL, which must be HTTPS. ${describeError(error)}`);
    });
  }

  function isFromTelegram(request: Request): boolean {
    const given = Buffer.from(request.headers.get("x-telegram-bot-api-secret-token") ?? "");
    return given.length === secret.length && timingSafeEqual(given, Buffer.from(secret));
  }

  return {
    platform: "telegram",
    async start(host) {
      const bot = await api.getMe().catch(withRemedy);
      await Promise.all([
        config.TELEGRAM_WEBHOOK ? setWebhook() : api.deleteWebhook().catch(withRemedy),
        publishMenus(api, host.controls.commands).catch((err) => log.warn({ err }, "Could not set Telegram's menus")),
      ]);
      take = createIntake({ api, bot, host, messenger: createTelegramMessenger(config), log });
      followElection();
      const link = `https://t.me/${bot.username}`;
      host.announce(
        `Telegram: connected as @${bot.username}. Talk to it: ${link} Add it to a group: ${link}?startgroup`,
      );
    },
    async stop() {
      take = undefined;
      followElection();
      await lastPoll;
    },
    trouble: () => (take ? poller?.trouble() : "Telegram is not connected."),
    poll(on) {
      elected = on;
      followElection();
    },
    async webhook(request) {
      const answer = (status: number) => new Response(null, { status });
      if (!config.TELEGRAM_WEBHOOK) return answer(404);
      if (!isFromTelegram(request)) return answer(401);
      const update: unknown = await request.json().catch(() => undefined);
      if (!update) return answer(400);
      if (!take) return answer(503);
      try {
        await take([update]);
        return answer(200);
      } catch (err) {
        log.error({ err }, "Could not store a Telegram update");
        return answer(503);
      }
    },
  };
}
