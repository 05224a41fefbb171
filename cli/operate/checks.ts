import { statSync } from "node:fs";
import { parseEnv } from "node:util";
import { closest, distance } from "fastest-levenshtein";
import { createModel } from "../../agents/model/model.ts";
import { whyNoModel } from "../../agents/model/server.ts";
import { type Config, ENV_FILE, readEnvFile, SETTINGS } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { describeError } from "../../src/log/scrub.ts";
import { isContact } from "../../src/sources/http/wire.ts";
import { memoryLimiter } from "../../src/sources/memory-state.ts";
import { type Connection, mastersOf } from "../../src/store/connection.ts";
import { keys } from "../../src/store/keys.ts";
import { openRedis } from "../../src/store/open-redis.ts";
import { durabilityOf, NEEDS_DURABLE_REDIS } from "../../src/store/seats/durability.ts";
import type { CliContext } from "../context.ts";

/** What is not in use is `off`. What works but may lose or expose something is a `warning`. */
export interface Finding {
  state: "ok" | "off" | "warning" | "failed";
  says: string;
}
export type Check = (context: CliContext) => Promise<Finding>;

export const found = (state: Finding["state"], says: string): Finding => ({ state, says });
export const failed = (error: unknown): Finding => found("failed", describeError(error));
export const quietLog = (config: Config) => createLog({ ...config, LOG_LEVEL: "silent" });

const SLIPS_IN_A_NAME = 2;

export const checkContact: Check = async ({ config }) => {
  if (isContact(config.CARAVAN_CONTACT)) return found("ok", "Wikimedia allows 200 requests a minute.");
  const slower = "so Wikimedia allows 10 requests a minute, and new cities take longer.";
  return config.CARAVAN_CONTACT
    ? found("warning", `CARAVAN_CONTACT is neither an e-mail address nor a web page, ${slower}`)
    : found("off", `CARAVAN_CONTACT is not set, ${slower}`);
};

export const checkEnvFile: Check = async () => {
  const file = statSync(ENV_FILE, { throwIfNoEntry: false });
  if (!file) return found("off", "There is none in this folder. `caravan setup` writes one.");
  for (const name of Object.keys(parseEnv(readEnvFile()))) {
    const meant = closest(name.toUpperCase(), SETTINGS);
    if (name !== meant && distance(name.toUpperCase(), meant) <= SLIPS_IN_A_NAME)
      return found("warning", `${name} is not a setting. Did you mean ${meant}?`);
  }
  const isOpen = process.platform !== "win32" && (file.mode & 0o077) !== 0;
  return isOpen
    ? found("warning", `Others can read it. Run: chmod 600 ${ENV_FILE}`)
    : found("ok", "Only you can read it.");
};

async function examine(redis: Connection): Promise<Finding> {
  const reports = await Promise.all(mastersOf(redis).map((node) => node.info()));
  const values = (name: string) => reports.map((info) => new RegExp(`^${name}:(.*)`, "m").exec(info)?.[1] ?? "");
  const [version = ""] = values("redis_version");
  if (!redis.isCluster && values("cluster_enabled").includes("1"))
    return found("failed", "It is a cluster. Set REDIS_CLUSTER=1.");
  if (version.localeCompare("6.2", "en", { numeric: true }) < 0)
    return found("failed", `It is version ${version}. Install Redis 6.2 or later, or Valkey.`);
  if (values("maxmemory_policy").some((policy) => policy && policy !== "noeviction"))
    return found("failed", "When full, it would throw away trips and jobs. Give it `maxmemory-policy noeviction`.");
  if (values("aof_enabled").includes("0"))
    return found("warning", "A restart of it would lose recent trips and messages. Give it `appendonly yes`.");
  if ((await durabilityOf(redis, keys.seats("real"))) === "none") return found("warning", NEEDS_DURABLE_REDIS);
  return found("ok", `It answers and keeps its data${redis.isCluster ? `, on ${reports.length} nodes` : ""}.`);
}

export const checkRedis: Check = async ({ config }) => {
  const { redis, close } = await openRedis(config, quietLog(config), () => {});
  return examine(redis).finally(close);
};

export const checkDiscord: Check = async ({ config }) => {
  if (!config.DISCORD_TOKEN) return found("off", "DISCORD_TOKEN is not set.");
  const { discordBotName } = await import("../../adapters/discord/rest.ts");
  return found("ok", `The token is that of ${await discordBotName(config)}.`);
};

export const checkTelegram: Check = async ({ config }) => {
  if (!config.TELEGRAM_BOT_TOKEN) return found("off", "TELEGRAM_BOT_TOKEN is not set.");
  if (config.TELEGRAM_WEBHOOK && !config.PUBLIC_URL?.startsWith("https://"))
    return found("failed", "TELEGRAM_WEBHOOK needs PUBLIC_URL, the HTTPS address of this Caravan.");
  const { telegramBotName } = await import("../../adapters/telegram/api.ts");
  return found("ok", `The token is that of ${await telegramBotName(config)}.`);
};

export const checkModel: Check = async ({ config, clock }) => {
  const missing = whyNoModel(config);
  if (missing) return found(config.OPENAI_MODEL ? "failed" : "off", `${missing}, so the rules serve.`);
  // The model's client never rejects, and tells why it has no answer only in its log.
  let why = "Its answer was empty";
  const write = (line: string) => {
    why = JSON.parse(line).why ?? why;
  };
  const uncapped = { ...config, MODEL_DAILY_TOKENS: 10_000, MODEL_DAILY_TOKENS_PER_USER: 10_000 };
  const log = createLog({ ...config, LOG_LEVEL: "warn" }, { write });
  const model = createModel({ config: uncapped, clock, log, limiter: memoryLimiter() });
  const question = { instructions: "Answer with one word.", data: "Say hello.", maxTokens: 200 };
  const answer = await model.text(question, { caller: "doctor", signal: new AbortController().signal });
  if (answer) return found("ok", `${config.OPENAI_MODEL} answers.`);
  return found("failed", `${why.replace(/\.$/, "")}. Check OPENAI_MODEL, OPENAI_BASE_URL and OPENAI_API_KEY.`);
};
