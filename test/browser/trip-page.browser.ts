import { once } from "node:events";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { assetRoutes } from "../../adapters/web/assets.ts";
import { tripRoutes } from "../../adapters/web/trip/routes.ts";
import { parseConfig } from "../../src/config.ts";
import { sightsOf } from "../../src/render/describe.ts";
import { KYOTO, planned } from "../cards/planned.ts";
import { streetTile } from "../cards/tile-server.ts";
import { launch } from "./chromium.ts";

const MARKUP = `</script>"'><img src=x onerror=alert(1)><b>`;
const TOKEN = "ab".repeat(16);

const servers = [];
const asked = [];
let now = new Date(0);
let plan;
let browser;
let address;

async function listen(app) {
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Every place gets markup in its name, and a site that is a script. */
const spoilt = (_key, value) =>
  value?.lat && value.kind
    ? { ...value, name: MARKUP, names: {}, why: { en: MARKUP }, bookDaysAhead: 3, url: "javascript:alert(1)" }
    : value;

beforeAll(async () => {
  const tile = streetTile(1);
  const pictures = await listen(
    new Hono().get("/*", (c) => {
      asked.push({ path: c.req.path, referer: c.req.header("referer") });
      return c.req.path === "/broken.png" ? c.notFound() : c.body(tile, 200, { "content-type": "image/png" });
    }),
  );
  const trip = { ...JSON.parse(JSON.stringify(await planned(KYOTO), spoilt)), story: MARKUP };
  plan = trip.plan;
  const stored = { "trip-page": { conversationId: "web:1", tripId: trip.id }, "trip-link": { token: TOKEN }, trip };
  const [sight] = sightsOf(trip.plan.days);
  const photo = (file, placeId = sight.id) => ({
    placeId,
    name: MARKUP,
    url: `${pictures}/${file}`,
    credit: "A painter, CC BY 4.0",
    page: "https://example.org/",
  });
  const routes = tripRoutes({
    config: parseConfig({ MAP_TILES_URL: pictures, COMMONS_URL: pictures }),
    clock: () => now,
    documents: { read: async ({ name }) => stored[name] },
    photos: {
      run: async () => ({
        status: "ok",
        photos: [photo("photo.png"), photo("broken.png"), photo("other.png", "unplanned")],
      }),
    },
  });
  address = `${await listen(new Hono().route("/", assetRoutes()).route("/", routes))}/t/${TOKEN}`;
  browser = await launch();
});
afterEach(async () => expect(await browser.clear()).toEqual([]));
afterAll(async () => {
  await browser?.close();
  for (const server of servers) server.close();
});

const visit = async () => (await browser.visitor())(address);

test("tiles and photos carry their credit, and their servers learn the site but never the link", async () => {
  const page = await visit();
  await page.locator("#map").getByRole("link", { name: "OpenStreetMap" }).waitFor();
  await expect.poll(() => page.locator("figure a").allInnerTexts()).toEqual(["A painter, CC BY 4.0"]);
  expect(asked.map(({ path }) => path)).toContain("/photo.png");
  expect(new Set(asked.map(({ referer }) => referer))).toEqual(new Set([`${new URL(address).origin}/`]));
});

test("names that hold markup are plain text in the days, the map, the photos and the graph", async () => {
  const page = await visit();
  for (const part of [".pitch", ".is-visit h3", ".marker .name", "figcaption b"])
    expect(await page.locator(part).first().textContent()).toBe(MARKUP);
  expect(await page.locator(".tree .leaf").first().textContent()).toContain("</script>");
  expect(await page.locator('img[src="x"], a[href^="javascript"]').count()).toBe(0);
});

test("the map follows the day that is being read, and points at a chosen stop", async () => {
  const page = await visit();
  await page.locator("nav").getByRole("link", { name: "Day 2" }).press("Enter");
  const sights = await page.locator("#day-2 .is-visit").count();
  await expect.poll(() => page.locator("#map .pin.sight").count()).toBe(sights);
  await page.locator("#day-2 .is-visit button").nth(1).press("Enter");
  expect(await page.locator(".marker.chosen .pin").innerText()).toBe("2");
});

test("during the trip a phone opens on today, at the stop at hand, and the next one is marked", async () => {
  const [visit, next] = plan.days[1].items.filter(({ type, meal }) => type === "visit" || meal === "lunch").slice(1);
  now = new Date(Date.parse(visit.start) + 60_000);
  const page = await (await browser.visitor({ viewport: { width: 390, height: 844 } }))(address);
  now = new Date(0);
  const timeOf = (mark) => page.locator(`#day-2 [data-mark="${mark}"] time`).getAttribute("datetime");
  expect([await timeOf("now"), await timeOf("next")]).toEqual([visit.start, next.start]);
  expect(await page.locator("#day-2 h2").innerText()).toContain("Today");
  await expect.poll(() => page.locator('nav [aria-current="true"]').innerText()).toBe("Day 2");
  const [map, stop] = [
    await page.locator(".map-pane").boundingBox(),
    await page.locator('[data-mark="now"]').boundingBox(),
  ];
  expect(stop.y).toBeGreaterThanOrEqual(map.y + map.height);
  expect(stop.y + stop.height).toBeLessThan(844);
});

test("before the trip the page opens at its top, and marks nothing", async () => {
  const page = await visit();
  expect(await page.locator("[data-mark], [data-today]").count()).toBe(0);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});
