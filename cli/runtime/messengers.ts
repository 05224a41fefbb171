import type { Platform } from "../../src/chat/event.ts";
import type { Messenger } from "../../src/chat/messenger.ts";
import type { Config } from "../../src/config.ts";
import type { Store } from "../../src/store/store.ts";

/** Features know a conversation by its first id, and the platform by its present one. */
function followingMoves(messenger: Messenger, { moves }: Store): Messenger {
  const isAdmin = messenger.isAdmin?.bind(messenger);
  if (!isAdmin) return messenger;
  return {
    ...messenger,
    isAdmin: async (conversation, user) => isAdmin({ ...conversation, id: await moves.address(conversation.id) }, user),
  };
}

/** A Messenger for the web, and for each platform that has a token. A platform's library is loaded only then. */
export async function serverMessengers(config: Config, store: Store): Promise<Partial<Record<Platform, Messenger>>> {
  const messengers: Partial<Record<Platform, Messenger>> = { web: store.streams.messenger };
  if (config.DISCORD_TOKEN) {
    const { createDiscordMessenger } = await import("../../adapters/discord/messenger.ts");
    messengers.discord = createDiscordMessenger(config);
  }
  if (config.TELEGRAM_BOT_TOKEN) {
    const { createTelegramMessenger } = await import("../../adapters/telegram/messenger.ts");
    messengers.telegram = followingMoves(createTelegramMessenger(config), store);
  }
  return messengers;
}
