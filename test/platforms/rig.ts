import { createDiscordAdapter } from "../../adapters/discord/adapter.ts";
import { createDiscordMessenger } from "../../adapters/discord/messenger.ts";
import { createTelegramAdapter } from "../../adapters/telegram/adapter.ts";
import { createTelegramMessenger } from "../../adapters/telegram/messenger.ts";
import { ChatEvent } from "../../src/chat/event.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { createAudience, startFake } from "../support/fakes/audience.ts";

const both = (en: string, zh: string) => ({ en, zh });

const controls = {
  commands: [
    {
      name: "plan",
      description: both("Plan a trip", "规划行程"),
      response: "public",
      options: [
        { name: "request", description: both("Your wish", "你的想法"), type: "text" },
        { name: "city", description: both("Where to", "去哪里"), type: "city" },
        { name: "days", description: both("How long", "几天"), type: "integer" },
      ],
    },
    { name: "start", description: both("Begin", "开始"), response: "public" },
    { name: "secret", description: both("For you alone", "只给你看"), response: "private" },
    { name: "vote", description: both("Vote", "投票"), response: "public", groupsOnly: true },
  ],
  buttons: [
    { name: "day", response: "update" },
    { name: "peek", response: "private" },
    {
      name: "limit",
      response: "form",
      form: { title: both("Your limits", "你的限制"), fields: [{ name: "budget", label: both("Budget", "预算") }] },
    },
  ],
};

/** A 1×1 PNG. */
export const picture = {
  name: "map.png",
  mediaType: "image/png",
  base64: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
};

export const file = (name: string) => ({ name, mediaType: "text/plain", base64: btoa(`in ${name}`) });

/** Keeps what it is given. A test may replace `outcome`. */
export function recordingHost() {
  const unread = [];
  const waiting = [];
  const host = {
    controls,
    events: [],
    announced: [],
    outcome: async (_event) => "accepted",
    async receive(event) {
      const outcome = await host.outcome(ChatEvent.parse(event));
      if (outcome !== "accepted") return outcome;
      host.events.push(event);
      if (waiting.length) waiting.shift()(event);
      else unread.push(event);
      return outcome;
    },
    next: () => unread.shift() ?? new Promise((resolve) => waiting.push(resolve)),
    suggestCities: (typed, locale) =>
      Array.from({ length: 40 }, (_, n) => ({ label: `${typed} ${locale}`, value: `${typed}${n}` })),
    announce: (line) => host.announced.push(line),
  };
  return host;
}

/** Sends a card whole, and returns its messages. */
export async function sendAll(messenger, to, card) {
  const sent = [];
  for (const part of messenger.split(card)) sent.push(await messenger.send(to, part, crypto.randomUUID()));
  return sent;
}

export const answering = ({ conversation, replyHandle }, onlyFor?: string) => ({ conversation, replyHandle, onlyFor });

export const faultOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => undefined,
    (error) => error.fault ?? error,
  );

/** One adapter and its Messenger between a fake platform and a recording host. */
export async function openRig(platform, { settings = {}, started = true } = {}) {
  const fake = await startFake(platform);
  const config = parseConfig({ ...fake.settings, ...settings });
  const logged = [];
  const log = createLog(config, { write: (line) => logged.push(line) });
  const adapter = (platform === "discord" ? createDiscordAdapter : createTelegramAdapter)(config, log);
  const messenger = (platform === "discord" ? createDiscordMessenger : createTelegramMessenger)(config);
  const host = recordingHost();
  adapter.poll?.(true);
  if (started) await adapter.start(host);
  return {
    ...{ fake, adapter, messenger, host, logged, config },
    ...createAudience(fake),
    send: (to, card) => sendAll(messenger, to, card),
    async close() {
      await adapter.stop();
      await fake.close();
      if (fake.mistakes.length) throw new Error(fake.mistakes.join("\n"));
    },
  };
}
