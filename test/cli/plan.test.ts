import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { afterAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "caravan-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));

const caravan = (...args) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      ["--import", "tsx", "cli/main.ts", ...args, "--offline", "--today", "2027-01-02"],
      { env: { PATH: process.env.PATH, CARAVAN_DATA_DIR: folder, OPENAI_MODEL: "" }, maxBuffer: 1e7 },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

test("a must-see goes on the day it is open, and --out writes the files", async () => {
  const out = join(folder, "out");
  const { stdout } = await caravan(
    "plan",
    "2 days in Paris from 2027-04-13, must see the Louvre",
    "--json",
    "--out",
    out,
  );
  const withLouvre = JSON.parse(stdout).days.filter((day) =>
    day.items.some((item) => item.place?.name === "Louvre Museum"),
  );
  expect(withLouvre.map((day) => day.date)).toEqual(["2027-04-14"]);
  expect(
    readdirSync(out)
      .map((name) => extname(name))
      .sort(),
  ).toEqual([".ics", ".json", ".pdf", ".png", ".png"]);
});

test("a city with no data gets no invented plan, and the nearest known cities are named", async () => {
  const { code, stdout } = await caravan("plan", "赣州玩两天");
  expect(code).toBe(1);
  expect(stdout).toMatch(/没有赣州的地点数据.*广州/s);
});

test("a batch answers every line, whatever is wrong with the others", async () => {
  const rome = { destinations: ["Rome"], days: 1 };
  const lines = [
    { ...rome, note: "ignored" },
    { text: "3 days somewhere" },
    { ...rome, adults: "two" },
    { ...rome, days: 31 },
    { ...rome, include: [{ kind: "sight", name: "Zzyzx Hall" }] },
    { ...rome, month: 5, days: undefined },
  ].map((line, id) => JSON.stringify({ id, ...line }));
  const file = join(folder, "batch.jsonl");
  writeFileSync(file, `\uFEFF${["{not json", "", ...lines].join("\r\n")}`);
  const answers = (await caravan("plan", "--batch", file)).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(answers).toMatchObject([
    { status: "error", message: expect.stringContaining("Line 1") },
    { id: 0, status: "ok", ms: expect.any(Number) },
    { id: 1, status: "needs_input", asks: "destination" },
    { id: 2, status: "error", message: expect.stringContaining("Line 5: adults") },
    { id: 3, status: "error", message: expect.stringContaining("up to 30") },
    { id: 4, status: "infeasible", message: expect.stringContaining("Zzyzx Hall") },
    { id: 5, assumed: ["startDate", "days", "adults"], request: { startDate: "2027-05-07", endDate: "2027-05-09" } },
  ]);
});

test("a batch file that is not UTF-8 is refused with the fix", async () => {
  const file = join(folder, "wide.jsonl");
  writeFileSync(file, '\uFEFF{"id":1,"text":"Rome"}', "utf16le");
  expect(await caravan("parse", "--batch", file)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("UTF-8"),
  });
});

test("a region is planned by its best route, and the others are named", async () => {
  const { code, stdout } = await caravan("plan", "A week in Italy in June");
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Route: \w+ \d nights → .*\nAlso fits: /);
  expect(stdout).toContain("Day 7");
});

test("a city with no data is left out and named, and a region with no route says why", async () => {
  expect((await caravan("plan", "Lisbon and Viseu, 3 days")).stdout).toMatch(/^⚠️ I have no data on Viseu.*Day 3/s);
  expect((await caravan("plan", "Japan, 2 days")).stdout).toMatch(/takes at least \d+ days\.\nBased in: Tokyo/);
});

test("a dish that the party's own rule forbids is said to be left out, and costs no plan", async () => {
  const { code, stdout } = await caravan("plan", "Lisbon 2 days, I love seafood but my wife is allergic to shellfish");
  expect([code, /Nothing for “seafood”/.test(stdout), stdout.includes("your wishes")]).toEqual([0, true, false]);
});

test("a taste that was read as a name is met, and the card says by what", async () => {
  const { stdout } = await caravan("plan", "2027年11月20日京都3天，想看红叶");
  expect(stdout).toContain("❤️ 红叶：");
  expect(stdout).not.toContain("没能理解");
});

test("a town with no data of its own is seen on a day trip from the city named with it", async () => {
  const { stdout } = await caravan("plan", "Hanoi and Halong Bay, 4 days", "--json");
  expect(JSON.parse(stdout).days.map(({ dayTrip }) => dayTrip)).toContain("ha-long-bay");
});

test('so is one that a day trip reaches under another name, and a "we" is taken for two', async () => {
  const { stdout } = await caravan("plan", "we want Cusco and Machu Picchu, 3 days", "--json");
  const { days, request } = JSON.parse(stdout);
  expect([days.some(({ dayTrip }) => dayTrip === "machu-picchu"), request.adults]).toEqual([true, 2]);
});

test("an empty batch says so", async () => {
  const file = join(folder, "empty.jsonl");
  writeFileSync(file, "\uFEFF\r\n");
  expect(await caravan("parse", "--batch", file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is empty"),
  });
});
