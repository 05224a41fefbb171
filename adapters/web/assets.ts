import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { getMimeType } from "hono/utils/mime";
import { shipped } from "../../src/package-root.ts";

/** Under /t/, because a trip's page needs them and its reader has no access token. */
export const ASSETS = "/t/assets";

const pathOf = (name: string) =>
  name.startsWith("leaflet.")
    ? createRequire(import.meta.url).resolve(`leaflet/dist/${name}`)
    : shipped("adapters", "web", "browser", name);

/** The browser's files, served as they are written. */
export const assetRoutes = () =>
  new Hono().get(`${ASSETS}/:name{[a-z-]+\\.(?:js|css|svg)}`, etag(), async (c) => {
    const name = c.req.param("name");
    const content = await readFile(pathOf(name), "utf8").catch(() => undefined);
    if (content === undefined) return c.notFound();
    return c.body(content, 200, {
      "Content-Type": getMimeType(name) ?? "text/plain",
      "Cache-Control": "no-cache",
      "X-Content-Type-Options": "nosniff",
    });
  });
