import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { wireFeatures } from "../../cli/wiring/features.ts";
import { keys, roomOf } from "../../src/store/keys.ts";
import { textAt } from "../support/redis.ts";
import { createHarness, DM } from "./harness.ts";

const { start, redis } = await createHarness();
const open = () => start({ product: wireFeatures, clock: () => new Date("2027-03-01T12:00:00Z") });
const named = (kind) => redis.keys(`*:document:${kind}:*`);
const stored = async (kind) => JSON.parse(await textAt(redis, (await named(kind))[0])).value;
const tell = (caravan, text) => caravan.ask("", { type: "message", text });
const lastMap = ({ messenger }) => messenger.calls.findLast(({ card }) => card?.image)?.card.image;

/** Plans a trip and changes it. Resolves with each version. */
async function changed(caravan, ...changes) {
  await caravan.ask("plan", { text: "3 days in Kyoto from 12 April, 2 adults" });
  const versions = [await stored("trip")];
  for (const change of changes) versions.push(await tell(caravan, change).then(() => stored("trip")));
  expect(versions.map(({ version }) => version)).toEqual(versions.map((_, at) => at + 1));
  return versions;
}

async function undoesTo(caravan, versions) {
  for (const { plan, asked } of versions.toReversed()) {
    await caravan.ask("undo");
    const trip = await stored("trip");
    expect([trip.plan, trip.asked]).toEqual([plan, asked]);
  }
  expect(await named("earlier-trip")).toEqual([]);
  expect(caravan.logged.filter((line) => line.includes('"error"'))).toEqual([]);
}

test("Undo's steps take a fraction of the trip's room, and each comes back whole", async () => {
  const caravan = await open();
  const versions = await changed(caravan, "3 adults", "make it 4 days", "4 adults");
  const whole = await redis.strlen((await named("trip"))[0]);
  for (const key of await named("earlier-trip")) expect(await redis.strlen(key)).toBeLessThan(whole / 3);
  await undoesTo(caravan, versions.slice(0, -1));
});

test("Redis holds no map, and another process shows the card with the same one", async () => {
  const first = await open();
  await changed(first);
  await first.stop();
  expect(lastMap(first).base64.length).toBeGreaterThan(50_000);
  // A key that expired after it was listed has no size.
  const sizes = await Promise.all((await redis.keys("*")).map((key) => redis.memory("USAGE", key)));
  const largest = Math.max(...sizes.map((size) => size ?? 0));
  expect(largest).toBeGreaterThan(1000);
  expect(largest).toBeLessThan(20_000);
  const second = await open();
  await second.ask("trip");
  expect(second.messenger.calls.filter(({ card }) => card).map(({ card }) => card.image)).toEqual([lastMap(first)]);
});

test("a trip, its whole earlier versions and its map that were stored as gzip still open", async () => {
  const first = await open();
  const versions = await changed(first, "3 adults", "make it 2 days");
  await first.stop();
  const { id, version } = versions.at(-1);
  const write = (kind, name, value) =>
    redis.set(keys.roomDocument(roomOf(DM.id), kind, name), gzipSync(JSON.stringify({ version: 1, value })));
  await write("trip", id, versions.at(-1));
  await write("card-map", id, { version, language: "en", image: lastMap(first) });
  for (const earlier of versions.slice(0, -1)) await write("earlier-trip", `${id}-${earlier.version}`, earlier);

  const second = await open();
  await second.ask("trip");
  expect(lastMap(second)).toEqual(lastMap(first));
  await tell(second, "4 adults");
  await undoesTo(second, versions);
});
