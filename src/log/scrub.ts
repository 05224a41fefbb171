import { accessOf, type Config, isSecret } from "../config.ts";

const HIDDEN = "[hidden]";
/** Anything shorter would blank out ordinary words. */
const SHORTEST_SECRET = 6;

/** In each pattern the first group stays, and the rest is the secret. */
const SHAPES = [
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]+(?=@)/g, // a password in a URL
  /((?:\b|bot))\d{5,16}(?::|%3A)[\w-]{30,}/g, // a Telegram token
  /(\/(?:webhooks|interactions)\/\d+\/)[\w.-]+/g, // a Discord interaction token
  /([?&][\w-]{0,20}(?:key|token|secret|sig)=)[^\s&"'\\]+/gi,
  /(\b(?:Bearer|Bot) )[\w.~+/=-]{16,}/g,
  /(\b)sk-[\w-]{16,}/g,
];

const watched = new Set<Config>();

/** From now on `scrub` also removes these settings' own secrets, as they are at each call. */
export function hideSecretsOf(config: Config): void {
  watched.add(config);
}

function secretsOf(config: Config): string[] {
  return Object.entries(config)
    .flatMap(([name, value]) => (isSecret(name) && value ? [value].flat().map(String) : []))
    .flatMap((secret) => [...new Set([secret, ...Object.values(accessOf(secret))])])
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret)]);
}

/** Removes tokens, keys and passwords: the configured ones, and whatever has the shape of one. */
export function scrub(text: string): string {
  const known = [...watched].flatMap(secretsOf).reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  return SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN}`), known);
}

/** What was thrown, as one scrubbed message without its cause. */
export const describeError = (error: unknown): string => scrub(error instanceof Error ? error.message : String(error));
