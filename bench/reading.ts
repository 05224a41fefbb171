import { readFileSync } from "node:fs";
import { join } from "node:path";
import { read } from "../src/understand/read.ts";
import { createGazetteer } from "../src/world/gazetteer/gazetteer.ts";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run bench:reading -- FOLDER");
  process.exit(2);
}

const context = { today: "2027-01-02", gazetteer: createGazetteer([]) };
const textsOf = (name: string): string[] =>
  readFileSync(join(folder, "language", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).text);

function medianMs(texts: string[]): number {
  const times = texts.map((text) => {
    const started = performance.now();
    read(text, context);
    return performance.now() - started;
  });
  return Number(times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(2));
}

const thrice = (texts: string[]) => [...texts, ...texts, ...texts];
const [chat, briefs] = [textsOf("chat.jsonl"), textsOf("public.jsonl")];
const firstMs = medianMs(["rome 3 days"]);
const longest = briefs.map((text) => text.repeat(20).slice(0, 4096));
console.log(
  JSON.stringify({
    firstMs,
    chatMs: medianMs(thrice(chat)),
    briefMs: medianMs(thrice(briefs)),
    longestMs: medianMs(longest),
  }),
);
