import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { dumpRedis } from "../support/redis.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { openTab, startWeb } from "./support.ts";

const KYOTO = "2 days in Kyoto from 12 April, 2 adults";
const PATH = /\/t\/[0-9a-f]{32}/;

describe("a trip's page, from the web chat", () => {
  let web;
  const request = (path, init = {}) => fetch(web.url + path, init);
  const status = async (path) => (await request(path)).status;
  beforeAll(async () => {
    web = await startWeb();
  });
  afterAll(() => web.close());

  async function shared(seat = {}) {
    const tab = await openTab(request, seat);
    await tab.say(`/plan ${KYOTO}`);
    await tab.waitFor(/Kyoto · 2 days/);
    await tab.say("/share");
    const [path] = PATH.exec((await tab.waitFor(PATH)).text);
    await expect.poll(() => status(path), { timeout: 10_000 }).toBe(200);
    return { tab, path };
  }

  it("is private, read-only, and offers its files until it is revoked", async () => {
    const { tab, path } = await shared();
    expect(tab.received()).toContain("card progress");
    const { headers } = await request(path);
    expect(Object.fromEntries(headers)).toMatchObject({
      "x-robots-tag": "noindex, nofollow",
      "referrer-policy": "strict-origin",
      "cache-control": "no-store",
      "content-security-policy": expect.stringContaining("script-src 'self';"),
    });
    expect((await request(path, { method: "POST" })).status).toBe(404);
    expect(await (await request(`${path}?lang=zh`)).text()).toContain("京都");
    expect(await (await request(`${path}/files/calendar`)).text()).toContain("BEGIN:VCALENDAR");

    await tab.say("stop sharing");
    await tab.waitFor(/never work again/);
    for (const rest of ["", "/photos", "/files/calendar"]) expect(await status(path + rest)).toBe(404);
    await tab.say("share this trip");
    await expect.poll(() => tab.messages().filter(({ text }) => PATH.test(text)), { timeout: 10_000 }).toHaveLength(2);
    expect(await status(path)).toBe(404);
  });

  it("goes with its trip", async () => {
    const { tab, path } = await shared();
    await tab.say("/trips");
    for (const label of ["1. Kyoto", "Delete", "Delete for good"]) await tab.press(label);
    await expect.poll(() => status(path), { timeout: 10_000 }).toBe(404);
  });

  it.each([{}, { room: "ab".repeat(16), name: "Ana" }])(
    "goes with /forget, as does what was typed: %j",
    async (seat) => {
      const { tab, path } = await shared(seat);
      await tab.say("/help my-own-words");
      await tab.say("/forget");
      await tab.press("Erase everything");
      await expect.poll(() => tab.everything().some(({ isSaid }) => isSaid), { timeout: 10_000 }).toBe(false);
      expect(await status(path)).toBe(404);
      expect(await dumpRedis(web.redis)).not.toContain("my-own-words");
    },
  );
});

describe.each(PLATFORMS)("sharing on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openStage(platform);
  });
  afterAll(() => stage.close());

  it("needs a public address, is the organiser's to make and revoke, and needs no access token to read", async () => {
    const group = stage.group();
    const [ana, bo] = [group.as("Ana"), group.as("Bo")];
    await ana.command("plan", KYOTO);
    await ana.waitFor(/Kyoto/, { button: "Day 1" });
    await ana.command("share");
    await ana.waitFor(/PUBLIC_URL/);

    await stage.restart({ PUBLIC_URL: "https://trips.example", CARAVAN_ACCESS_TOKENS: "open-sesame" });
    await bo.command("share");
    await bo.waitFor(/organiser|private/);
    await ana.command("share");
    const [path] = PATH.exec((await ana.waitFor(/trips\.example\/t\//)).text);
    const status = async (at = path) => (await fetch(stage.url + at)).status;
    await expect.poll(status, { timeout: 10_000 }).toBe(200);
    expect([await status("/t/assets/leaflet.js"), await status("/"), await status("/chat/events")]).toEqual([
      200, 401, 401,
    ]);

    await bo.press("Turn the link off");
    await stage.settled(group);
    expect(await status()).toBe(200);
    await ana.press("Turn the link off");
    await ana.waitFor(/never work again/);
    expect(await status()).toBe(404);
  });
});
