import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import envPaths from "env-paths";
import { z } from "zod";

const text = z.string().optional();
const flag = z.stringbool().default(false);
const url = z.url({ protocol: /^https?$/ }).transform((address) => address.replace(/\/+$/, ""));
const count = (fallback: number) => z.coerce.number().int().min(0).default(fallback);
const list = z
  .string()
  .transform((names) => names.split(/[\s,]+/).filter(Boolean))
  .default([]);

/** Every setting, under the name it has in the environment. docs/settings.md explains them. */
const Settings = z.object({
  DISCORD_TOKEN: text,
  DISCORD_API_BASE: url.optional(),
  DISCORD_SHARDS: list,
  DISCORD_SHARD_COUNT: z.coerce.number().int().min(1).optional(),
  TELEGRAM_BOT_TOKEN: text,
  TELEGRAM_API_ROOT: url.optional(),
  TELEGRAM_WEBHOOK: flag,
  CARAVAN_ALLOW: list,
  CARAVAN_USER_LIMIT: count(60),
  CARAVAN_CHAT_LIMIT: count(300),
  CARAVAN_CONCURRENCY: count(16),

  REDIS_URL: text,
  REDIS_CLUSTER: flag,
  CARAVAN_DATA_DIR: z.string().default(envPaths("caravan", { suffix: "" }).data),
  HOST: z.string().default("127.0.0.1"),
  PORT: z.coerce.number().int().min(0).max(65_535).default(4747),
  PUBLIC_URL: url.optional(),
  CARAVAN_ACCESS_TOKENS: list,
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),

  OPENAI_MODEL: text,
  OPENAI_BASE_URL: url.optional(),
  OPENAI_API_KEY: text,
  MODEL_PROVIDER: z.enum(["openai", "deepseek", "gemini", "anthropic", "ollama", "compatible"]).optional(),
  MODEL_TRANSCRIBER: text,
  MODEL_CONTEXT_TOKENS: z.coerce.number().int().min(2048).default(24_576),
  MODEL_TIMEOUT_SECONDS: z.coerce.number().int().min(1).max(3600).default(30),
  MODEL_DAILY_TOKENS: count(20_000_000),
  MODEL_DAILY_TOKENS_PER_USER: count(2_000_000),

  CARAVAN_ATLAS: text,
  CARAVAN_OFFLINE: flag,
  CARAVAN_CONTACT: text,
  HTTPS_PROXY: text,
  NO_PROXY: text,
  OPEN_METEO_URL: url.default("https://api.open-meteo.com"),
  OPEN_METEO_ARCHIVE_URL: url.default("https://archive-api.open-meteo.com"),
  OPEN_METEO_GEOCODING_URL: url.default("https://geocoding-api.open-meteo.com"),
  PHOTON_URL: url.default("https://photon.komoot.io"),
  OVERPASS_URL: list.unwrap().pipe(z.array(url).min(1)).default(["https://overpass-api.de/api/interpreter"]),
  WIKIVOYAGE_EN_URL: url.default("https://en.wikivoyage.org"),
  WIKIVOYAGE_ZH_URL: url.default("https://zh.wikivoyage.org"),
  WIKIPEDIA_URL: url.default("https://en.wikipedia.org"),
  WIKIDATA_URL: url.default("https://www.wikidata.org"),
  COMMONS_URL: url.default("https://commons.wikimedia.org"),
  OSRM_FOOT_URL: url.default("https://routing.openstreetmap.de/routed-foot"),
  OSRM_CAR_URL: url.default("https://routing.openstreetmap.de/routed-car"),
  OSRM_TABLES: flag,
  FRANKFURTER_URL: url.default("https://api.frankfurter.dev"),
  MAP_TILES_URL: url.default("https://tile.openstreetmap.org"),
  TRANSITOUS_URL: url.default("https://api.transitous.org"),
  KIWI_MCP_URL: url.default("https://mcp.kiwi.com"),
  GOOGLE_LINKS_URL: url.default("https://maps.app.goo.gl"),
  GOOGLE_OLD_LINKS_URL: url.default("https://goo.gl"),
  APPLE_LINKS_URL: url.default("https://maps.apple"),
  AMAP_LINKS_URL: url.default("https://surl.amap.com"),
  DEEZER_URL: url.default("https://api.deezer.com"),

  GOOGLE_MAPS_KEY: text,
  GOOGLE_PROXY: text,
  GOOGLE_DAILY_CAP: count(300),
  GOOGLE_GEOCODING_URL: url.default("https://maps.googleapis.com"),
  GOOGLE_PLACES_URL: url.default("https://places.googleapis.com"),
  GOOGLE_ROUTES_URL: url.default("https://routes.googleapis.com"),
  GOOGLE_WEATHER_URL: url.default("https://weather.googleapis.com"),
  AMAP_KEY: text,
  AMAP_DAILY_CAP: count(1000),
  AMAP_URL: url.default("https://restapi.amap.com"),
  QWEATHER_KEY: text,
  QWEATHER_DAILY_CAP: count(1000),
  QWEATHER_URL: url.optional(),
  SERPER_KEY: text,
  SERPER_URL: url.default("https://google.serper.dev"),
  TAVILY_KEY: text,
  TAVILY_URL: url.default("https://api.tavily.com"),
  SEARCH_DAILY_CAP: count(30),
  TICKETMASTER_KEY: text,
  TICKETMASTER_DAILY_CAP: count(2000),
  TICKETMASTER_URL: url.default("https://app.ticketmaster.com"),
  RAIL_12306_MCP_URL: url.optional(),
  XIAOHONGSHU_MCP_URL: url.optional(),
  XIAOHONGSHU_MCP_TOKEN: text,
  CARAVAN_MUSIC_LIBRARY: text,

  BOOKING_SEATS_PER_PERSON: count(8),
  BOOKING_HOLDS_PER_PERSON: count(2),
  A2A_WEATHER_URL: url.optional(),
  A2A_TICKETS_URL: url.optional(),
  A2A_ORDERS_URL: url.optional(),
  A2A_REMOTE_TOKEN: text,
});

export type Config = z.infer<typeof Settings>;
export type Setting = keyof Config;
export const SETTINGS = Settings.keyof().options;

/** An entry of `CARAVAN_ACCESS_TOKENS`. In `NEW:replaces:FIRST`, only NEW gets in, and is the caller that FIRST was. */
export function accessOf(entry: string): { token: string; firstToken: string } {
  const [token = "", ...earlier] = entry.split(":replaces:");
  return { token, firstToken: earlier.at(-1) || token };
}

export const isSecret = (name: string): boolean => /_(TOKEN|KEY|ACCESS_TOKENS)$/.test(name);

/** The settings of the model and of the keyed sources, which are read at each call and so can change at any time. */
export const isLive = (name: Setting): boolean =>
  /^(OPENAI|MODEL|GOOGLE|AMAP|QWEATHER|SERPER|TAVILY|SEARCH|TICKETMASTER|RAIL|XIAOHONGSHU)_/.test(name);

/** In the folder where Caravan is started. */
export const ENV_FILE = ".env";

/** An empty value counts as unset, as it does in a copied `.env`. */
export function parseConfig(values: Record<string, string | undefined>): Config {
  const given = Object.entries(values).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = Settings.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map((issue) => `Setting ${issue.path.join(".")}: ${issue.message}`).join("\n"));
}

/** The decoder drops the byte-order mark that some editors write. */
export const readEnvFile = (): string => (existsSync(ENV_FILE) ? new TextDecoder().decode(readFileSync(ENV_FILE)) : "");

/** Such a setting hides the one in `.env`. */
export const isInEnvironment = (name: Setting): boolean => process.env[name] !== undefined;

/** The command line wins over the environment, and that over `.env`. */
export function loadConfig(options: Partial<Record<Setting, string>> = {}): Config {
  const file = parseEnv(readEnvFile());
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const lowerCased = { HTTPS_PROXY: process.env.https_proxy, NO_PROXY: process.env.no_proxy };
  return parseConfig({ ...lowerCased, ...file, ...process.env, ...Object.fromEntries(given) });
}
