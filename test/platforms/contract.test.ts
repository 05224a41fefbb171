import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { vi } from "vitest";
import { createTerminalAdapter } from "../../adapters/terminal/adapter.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { createStore } from "../../src/store/store.ts";
import { startRedis } from "../support/redis.ts";
import { adapterContract } from "./contract.ts";
import { openRig, recordingHost } from "./rig.ts";

adapterContract("Discord", () => openRig("discord"));
adapterContract("Telegram", () => openRig("telegram"));

/** What is printed stays, and a button is pressed by typing its number. */
async function openTerminal() {
  const [server, folder] = await Promise.all([startRedis(), mkdtemp(join(tmpdir(), "caravan-terminal-"))]);
  const config = parseConfig({ CARAVAN_DATA_DIR: folder, LOG_LEVEL: "silent" });
  const store = createStore(server.redis);
  const [input, output] = [new PassThrough(), new PassThrough({ encoding: "utf8" })];
  const adapter = createTerminalAdapter(config, createLog(config), store, { input, output });
  const host = recordingHost();
  const printed = [];
  output.on("data", (text) => printed.push(text));
  await adapter.start(host);

  const say = (line) => input.write(`${line}\n`);
  const numberOf = (label) => new RegExp(`\\((\\d+)\\) ${label}\\b`).exec(printed.join(""))?.[1];
  const filesIn = (text) => [...text.matchAll(/files[\\/]\w+[\\/](\S+)/g)].map(([, name]) => ({ name }));
  const person = {
    say,
    command: (name, text) => say(`/${name} ${text}`),
    press: async (label) => say(await vi.waitUntil(() => numberOf(label), { timeout: 10_000 })),
    messages: () => printed.map((text) => ({ text, files: filesIn(text) })),
  };
  return {
    ...{ adapter, host, messenger: store.streams.messenger, dm: () => person },
    async close() {
      await adapter.stop();
      await store.close();
      await Promise.all([server.stop(), rm(folder, { recursive: true })]);
    },
  };
}

adapterContract("the terminal", openTerminal, { edit: false, files: true });
