import { readFileSync } from "node:fs";
import { join } from "node:path";
import { read } from "../src/understand/read.ts";
import { understand } from "../src/understand/reader.ts";
import { noTrip, withTrip } from "../test/language/trips.ts";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run bench:reading -- FOLDER");
  process.exit(2);
}

const linesOf = (name: string) =>
  readFileSync(join(folder, "language", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function medianMs(texts: string[], reading: (text: string) => unknown): number {
  const times = texts.map((text) => {
    const before = process.cpuUsage();
    reading(text);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Number(times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(2));
}

const trip = await withTrip("7 days in Kyoto and Osaka from 12 April");
const ofRequest = (text: string) => read(text, noTrip);
const ofTrip = (text: string) => understand(text, trip);

const thrice = (texts: string[]) => [...texts, ...texts, ...texts];
const [chat, briefs] = ["chat.jsonl", "public.jsonl"].map((name) => linesOf(name).map(({ text }) => text));
const turns = linesOf("talk.jsonl").flatMap(({ turns }) => turns);
const longest = briefs.slice(0, 10).map((text) => text.repeat(20).slice(0, 4096));
console.log(
  JSON.stringify({
    firstMs: medianMs(["drop Gion"], ofTrip),
    chatMs: medianMs(thrice(chat), ofRequest),
    briefMs: medianMs(thrice(briefs), ofRequest),
    withTripMs: medianMs(thrice(turns), ofTrip),
    longestWithTripMs: medianMs(longest, ofTrip),
  }),
);
