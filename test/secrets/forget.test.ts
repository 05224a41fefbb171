import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Redis } from "ioredis";
import { describe, expect, it } from "vitest";
import { textCard } from "../../src/chat/card.ts";
import { redacted } from "../../src/chat/redact.ts";
import { EVERYWHERE } from "../group/everywhere.ts";
import { dumpRedis, textOfFile } from "../support/redis.ts";
import { openCircles, textIn } from "./circle.ts";

const TRACES = /Zebulon|anniversary cake|Grandpa's bench|kiwifruit|durian|scatter ashes|\b7,?319(?:00)?\b/gi;
const found = (text: string) => [...new Set(text.match(TRACES)?.map((trace) => trace.toLowerCase()))];

describe.each(EVERYWHERE)("/forget on %s", (platform) => {
  it("erases a name, a note, a wish, a limit and a side plan, from the private Redis's file too", async () => {
    const world = await openCircles(platform, { REDIS_URL: "" });
    const folder = join(world.stage.config.CARAVAN_DATA_DIR, "redis");
    const redis = new Redis(join(folder, "r.sock"));
    // Or the file could hold what a search of it does not find.
    await redis.config("SET", "rdbcompression", "no");
    async function onDisk() {
      const files = (await readdir(folder, { recursive: true, withFileTypes: true })).filter((one) => one.isFile());
      return (await Promise.all(files.map(({ parentPath, name }) => readFile(join(parentPath, name)))))
        .map(textOfFile)
        .join();
    }

    const [ana, zeb] = await world.circle("Ana", "Zebulon");
    await zeb.run("wish", "Grandpa's bench");
    await zeb.confide("7319 EUR, allergic to kiwifruit");
    await ana.run("plan", "1 day in Rome");
    await zeb.run("paid", "40 EUR anniversary cake");
    await ana.run("paid", "#1");
    await ana.run("balance");
    await ana.tap("CSV");
    await zeb.tell("make it 2 days");
    await zeb.run("plan", "1 day in Paris, allergic to durian, somewhere to scatter ashes");
    await ana.run("trip");
    // Only a stored trip has these, and trips are compressed.
    for (const text of [await onDisk(), await dumpRedis(redis)])
      expect(text).toMatch(/"version":1,"value":\{"plan"|value\\":\{\\"plan/);
    expect(found(await onDisk()).length).toBeGreaterThanOrEqual(7);

    await zeb.run("forget");
    await zeb.tap("Erase everything");
    const patiently = { timeout: 15_000 };
    const left = async () =>
      (await dumpRedis(redis))
        .split("\n")
        .flatMap((line) => found(line).map((trace) => `${trace} in ${line.slice(0, 300)}`));
    await expect.poll(left, patiently).toEqual([]);
    await expect.poll(async () => found(await onDisk()), patiently).toEqual([]);
    if (platform === "web") {
      const files = await Promise.all((await ana.files()).map(textIn));
      expect(found(JSON.stringify([ana.tab.everything(), files]))).toEqual([]);
      expect(JSON.stringify(ana.tab.everything())).toContain("/plan 1 day in Rome");
    }
    expect(await ana.run("balance")).toMatch(/Former member 1.*€20/s);
    expect(await ana.run("trips")).toMatch(/^(?!.*Paris).*Rome/s);
    redis.disconnect();
    await world.close();
  }, 90_000);
});

it("takes a name out of a card, but not out of longer words, and a note only from beside its name", () => {
  const person = { names: ["Bo", "小明", "A. (2)"], words: ["dinner"], standIn: "X" };
  const lines = (...given) => redacted(textCard(...given), person).sections[0].lines;
  expect(lines("Bo paid for dinner in Bologna", "小明付了", "欠Bo的", "A. (2)")).toEqual([
    "X paid for … in Bologna",
    "X付了",
    "欠X的",
    "X",
  ]);
  expect(lines("dinner in Bologna")).toEqual(["dinner in Bologna"]);
});
