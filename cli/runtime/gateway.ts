import { setTimeout as sleep } from "node:timers/promises";
import type { AdapterHost, ChatAdapter } from "../../src/chat/adapter.ts";
import { describeError } from "../../src/log/scrub.ts";
import { digest } from "../../src/store/keys.ts";
import { standForElection } from "../../src/store/lease.ts";
import { within } from "../../workers/deadline.ts";
import type { Runtime } from "./runtime.ts";

/** Start-up goes on without a platform that takes longer than this. Health is bad until it is there. */
const START_WITHIN_MS = 15_000;
/** The longest pause keeps a Discord bot well under its 1,000 logins a day. */
const retryPauseMs = (failures: number) => Math.min(1000 * 2 ** failures, 600_000);

async function telegramAdapter({ config, log, redis, app }: Runtime, token: string): Promise<ChatAdapter> {
  const { createTelegramAdapter } = await import("../../adapters/telegram/adapter.ts");
  const telegram = createTelegramAdapter(config, log);
  app.post("/telegram/webhook", (c) => telegram.webhook(c.req.raw));
  let resign: (() => Promise<void>) | undefined;
  return {
    ...telegram,
    async start(host) {
      await telegram.start(host);
      if (!config.TELEGRAM_WEBHOOK) resign = await standForElection(redis, `poller-${digest(token)}`, telegram.poll);
    },
    async stop() {
      await telegram.stop();
      await resign?.();
    },
  };
}

/** Adds an adapter for each platform that has a token, and says who can use them. */
export async function addPlatforms(runtime: Runtime): Promise<void> {
  const { config, log, announce, addAdapter } = runtime;
  if (config.DISCORD_TOKEN) {
    const { createDiscordAdapter } = await import("../../adapters/discord/adapter.ts");
    addAdapter(createDiscordAdapter(config, log));
  }
  if (config.TELEGRAM_BOT_TOKEN) addAdapter(await telegramAdapter(runtime, config.TELEGRAM_BOT_TOKEN));
  if (!config.DISCORD_TOKEN && !config.TELEGRAM_BOT_TOKEN) {
    announce(
      "To connect Discord or Telegram, run `caravan setup`, or put DISCORD_TOKEN or TELEGRAM_BOT_TOKEN in .env.",
    );
  } else if (config.CARAVAN_ALLOW.length === 0) {
    announce("CARAVAN_ALLOW is not set, so anyone who finds the bot may use it.");
  }
}

/** Runs the adapters side by side. One that cannot start is tried again, and never holds back the others. */
export function createGateway(adapters: (ChatAdapter & { stored?(): Promise<void> })[], host: AdapterHost) {
  const stopping = new AbortController();
  const notStarted = new Map(adapters.map((adapter) => [adapter, "It is starting."]));

  async function start(adapter: ChatAdapter, failures = 0): Promise<void> {
    try {
      await adapter.start(host);
      notStarted.delete(adapter);
      if (stopping.signal.aborted) await adapter.stop();
    } catch (error) {
      const why = describeError(error);
      if (notStarted.get(adapter) !== why)
        host.announce(`${why} Caravan runs on without ${adapter.platform}, and keeps trying.`);
      notStarted.set(adapter, why);
      sleep(retryPauseMs(failures), undefined, { signal: stopping.signal }).then(
        () => start(adapter, failures + 1),
        () => {},
      );
    }
  }

  return {
    start: () => Promise.allSettled(adapters.map((adapter) => within(START_WITHIN_MS, start(adapter)))),
    stored: () => Promise.all(adapters.map((adapter) => adapter.stored?.())),
    troubles: (): Record<string, string> =>
      Object.fromEntries(
        adapters.flatMap((adapter) => {
          const trouble = notStarted.get(adapter) ?? adapter.trouble();
          return trouble ? [[adapter.platform, describeError(trouble)]] : [];
        }),
      ),
    async stop() {
      stopping.abort();
      await Promise.allSettled(adapters.map((adapter) => adapter.stop()));
    },
  };
}
