// npm run bench:commands
// Every command through every adapter, on a small and on a large trip: the time until the last of its answer is out.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { PLATFORMS } from "../../test/support/fakes/audience.ts";
import { isQuiet, openRig } from "./rig.ts";

const TRIPS = {
  small: "3 days in Kyoto from 12 April, 2 adults",
  large: "30 days in Rome, Florence, Venice, Vienna, Prague, Berlin, Amsterdam and Paris from 12 April, 2 adults",
};
/** What is typed after a command, where it needs something. */
const ARGUMENTS = {
  export: ["pdf", "calendar", "json", "graph"],
  tickets: ["trains from Rome to Florence on 14 April"],
  event: ["a birthday dinner for 12 in Rome on 14 April"],
  paid: ["30 EUR dinner"],
  suggest: ["Kyoto or Seoul"],
  free: ["9-11 April"],
  from: ["Tokyo"],
  wish: ["I love history"],
};
const SENTENCES = ["day 2", "budget", "make day 2 lighter", "we are 3"];

interface Way {
  /** Without a name, it is a message. */
  send(name: string, text: string): Promise<unknown>;
  /** From `performance.now()`. */
  lastAnswerAt(): number;
}

const typed = (name: string, text: string) => (name ? `/${name} ${text}` : text);

const onPlatform = (person): Way => ({
  send: (name, text) => (name ? person.command(name, text) : person.say(text)),
  lastAnswerAt: () => person.seen().at(-1)?.at ?? 0,
});

function following(chunks: AsyncIterable<Uint8Array>, isAnswer: (text: string) => boolean): Way["lastAnswerAt"] {
  let last = 0;
  (async () => {
    for await (const chunk of chunks) if (isAnswer(Buffer.from(chunk).toString())) last = performance.now();
  })().catch(() => {});
  return () => last;
}

async function onWeb(url: string): Promise<Way> {
  const cookie = (await fetch(url)).headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const headers = { cookie, "content-type": "application/json" };
  const feed = await fetch(`${url}/chat/events`, { headers });
  const post = (text: string) =>
    fetch(`${url}/chat/events`, {
      method: "POST",
      headers,
      body: JSON.stringify({ id: randomUUID(), type: "say", text }),
    });
  return {
    send: (name, text) => post(typed(name, text)),
    lastAnswerAt: following(feed.body, (text) => !/^event: alive|"id":"said-/.test(text)),
  };
}

async function onTerminal({ child }): Promise<Way> {
  const lastAnswerAt = following(child.stdout, () => true);
  child.stdin.write("/start\n");
  while (!lastAnswerAt()) await sleep(50);
  return { send: async (name, text) => child.stdin.write(`${typed(name, text)}\n`), lastAnswerAt };
}

const rig = await openRig(PLATFORMS);
const redis = new Redis(rig.socket, { lazyConnect: true });

async function time(way: Way, name: string, text: string): Promise<number | string> {
  const started = performance.now();
  await way.send(name, text);
  for (let calm = 0; calm < 3; await sleep(25)) calm = (await isQuiet(redis)) ? calm + 1 : 0;
  return way.lastAnswerAt() > started ? Math.round(way.lastAnswerAt() - started) : "none";
}

try {
  const url = await rig.run("serve").ready;
  await redis.connect();
  const [discord, telegram] = rig.stages;
  const ways = {
    "first use": async (name) => onPlatform(discord.dm(`First ${name}`)),
    discord: async (name) => onPlatform(discord.dm(name)),
    telegram: async (name) => onPlatform(telegram.dm(name)),
    group: async (name) => onPlatform(telegram.group().as(name)),
    web: () => onWeb(url),
    terminal: () => onTerminal(rig.run("chat")),
  };
  const declared = discord.fake.commands().filter(({ name }) => name !== "plan");
  const rows = {};
  for (const [size, trip] of Object.entries(TRIPS)) {
    for (const [adapter, open] of Object.entries(ways)) {
      if (adapter === "first use" && size === "large") continue;
      const way = await open(size);
      const offered = declared.filter(({ contexts }) => contexts.includes(adapter === "group" ? 0 : 1));
      const steps = offered.flatMap(({ name }) => (ARGUMENTS[name] ?? [""]).map((text) => [name, text]));
      for (const [name, text] of [["plan", trip], ...SENTENCES.map((text) => ["", text]), ...steps]) {
        const row = name === "plan" ? "/plan" : typed(name, text).slice(0, 20);
        // As if the traveller had paused: the wait that one edit imposes on the next is no work of this command.
        for (const pace of await redis.keys("*:pace:*")) await redis.del(pace);
        rows[row] = { ...rows[row], [`${adapter} ${size[0]}`]: await time(way, name, text) };
      }
      if (adapter === "terminal") await way.send("quit", "");
    }
  }
  console.log("Milliseconds on a small (s) and a large (l) trip. The group is on Telegram, and first use on Discord.");
  console.table(rows);
} finally {
  redis.disconnect();
  await rig.close();
}
