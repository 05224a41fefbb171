import { Client, Events, GatewayCloseCodes, GatewayIntentBits, Options } from "discord.js";
import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { describeError } from "../../src/log/scrub.ts";
import { BAD_TOKEN, restOptions } from "./rest.ts";

const BAD_SHARDS = "Discord refused the shards. Check DISCORD_SHARDS and DISCORD_SHARD_COUNT, or unset both.";

/** After these, the library does not connect again. */
const REMEDIES: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.InvalidShard]: BAD_SHARDS,
  [GatewayCloseCodes.ShardingRequired]: BAD_SHARDS,
  [GatewayCloseCodes.DisallowedIntents]:
    "Discord refused the bot's intents (4014). Caravan asks for no privileged one, so check that no proxy adds any, " +
    "or turn them on at the Bot page of the Developer Portal.",
};

function shardOptions({ DISCORD_SHARDS: listed, DISCORD_SHARD_COUNT: shardCount }: Config) {
  if (!shardCount) {
    if (listed.length) throw new Error("DISCORD_SHARDS needs DISCORD_SHARD_COUNT, the number of shards in all.");
    return { shards: "auto" as const };
  }
  const shards = listed.length ? listed.map(Number) : Array.from({ length: shardCount }, (_, shard) => shard);
  if (shards.every((shard) => Number.isInteger(shard) && shard >= 0 && shard < shardCount))
    return { shards, shardCount };
  throw new Error(`DISCORD_SHARDS must list numbers from 0 to ${shardCount - 1}.`);
}

/** The connection alone. Events are read as Discord sends them, so nothing depends on what the library has cached. */
export function createGateway(config: Config, log: Log) {
  const client = new Client({
    ...shardOptions(config),
    intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.DirectMessages],
    rest: restOptions(config),
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: 0,
      GuildMemberManager: 0,
      GuildEmojiManager: 0,
    }),
  });
  const deaf = new Map<number, string>();
  client.on(Events.Raw, (_packet, shard: number) => deaf.delete(shard));
  client.on(Events.ShardReconnecting, (shard) =>
    deaf.set(shard, `Discord's gateway is reconnecting (shard ${shard}).`),
  );
  client.on(Events.ShardDisconnect, ({ code }, shard) => {
    deaf.set(shard, REMEDIES[code] ?? `Discord closed the gateway for good (${code}). Update Caravan.`);
  });
  const warn = (err: Error) => log.warn({ err }, "Discord's gateway reported an error");
  client.on(Events.Error, warn).on(Events.ShardError, warn);
  const trouble = (): string | undefined => [...deaf.values()][0];

  return {
    client,
    trouble,
    async connect(): Promise<void> {
      try {
        await client.login(config.DISCORD_TOKEN);
      } catch (error) {
        const refused = error instanceof Error && "code" in error && error.code === "TokenInvalid";
        throw new Error(refused ? BAD_TOKEN : (trouble() ?? `Could not reach Discord: ${describeError(error)}`));
      }
    },
  };
}
