import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createHarness } from "./harness.ts";

const { start } = await createHarness();

async function serve(settings = {}, options = {}) {
  const wiring = ({ app }) => app.all("/*", async (c) => c.text(`${c.get("caller")} ${(await c.req.text()).length}`));
  const { url, announced } = await start({ settings, wiring, ...options });
  async function call(path, headers = {}, body = undefined) {
    const sent = request(url, { path, headers, method: body ? "POST" : "GET" }).on("error", () => {});
    const [response] = await once(sent.end(body), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { url, announced, call, status: async (...args) => (await call(...args)).status };
}
const PUBLIC = { PUBLIC_URL: "https://trips.example", CARAVAN_ACCESS_TOKENS: "first-token, second-token" };

test("on loopback, this machine's own pages and programs get in, and other hosts and origins do not", async () => {
  const { url, call, status } = await serve();
  expect((await call("/chat")).body).toBe("local 0");
  expect(await status("/chat", { origin: url }, "x")).toBe(200);
  for (const host of ["other.example", "localhost.other.example"]) expect(await status("/t/x", { host })).toBe(403);
  for (const origin of ["https://other.example", "http://localhost:1", "null"])
    expect(await status("/chat", { origin }, "x")).toBe(403);
});

test("with a public address, only health, trip links and the webhook are open", async () => {
  const { status } = await serve(PUBLIC);
  for (const path of ["/healthz", "/t/abc", "/telegram/webhook"])
    expect(await status(path, { host: "trips.example" })).toBe(200);
  for (const path of ["/", "/metrics", "/mcp", "/t", "/healthz/x", "/t/../metrics"])
    expect(await status(path), path).toBe(401);
  expect(await status("/mcp", { authorization: "Bearer wrong-token" })).toBe(401);
});

test("each token is a caller of its own, by bearer or by cookie, and the name does not give it away", async () => {
  const { call, status } = await serve(PUBLIC);
  const [first, second] = await Promise.all(
    ["first", "second"].map((name) => call("/mcp", { authorization: `Bearer ${name}-token` })),
  );
  expect(first.body).toMatch(/^token-[0-9a-f]+ 0$/);
  expect(first.body).not.toBe(second.body);
  const signedIn = await call("/chat?room=1&access_token=first-token");
  expect(signedIn).toMatchObject({ status: 303, headers: { location: "/chat?room=1" } });
  expect(signedIn.headers["set-cookie"][0]).toMatch(/HttpOnly.*Secure/);
  const cookie = signedIn.headers["set-cookie"][0].split(";")[0];
  expect((await call("/chat", { cookie, origin: PUBLIC.PUBLIC_URL })).body).toBe(first.body);
  expect(await status("/chat", { cookie, origin: "https://other.example" }, "x")).toBe(403);
});

test("with a public address and no token nobody gets in, and start-up says why", async () => {
  const { status, announced } = await serve({ PUBLIC_URL: PUBLIC.PUBLIC_URL });
  expect(await status("/", { authorization: "Bearer ", cookie: "caravan_access=" })).toBe(401);
  expect(announced.join()).toContain("CARAVAN_ACCESS_TOKENS is not set");
});

test("a body past the limit is refused, whether or not it says its length", async () => {
  const { call, status } = await serve();
  expect((await call("/chat", {}, "x".repeat(2 ** 20))).body).toBe("local 1048576");
  expect((await call("/chat", { "transfer-encoding": "chunked" }, "small")).body).toBe("local 5");
  expect(await status("/chat", { "content-length": 2 ** 20 + 1, connection: "close" }, "x")).toBe(413);
  expect(await status("/chat", { "transfer-encoding": "chunked" }, "x".repeat(2 ** 20 + 1))).toBe(413);
});

test("a worker serves health and metrics only, and a port in use is explained", async () => {
  const { url, status } = await serve({}, { roles: ["worker"] });
  expect([await status("/healthz"), await status("/metrics"), await status("/chat")]).toEqual([200, 200, 404]);
  await expect(serve({ PORT: new URL(url).port })).rejects.toThrow("PORT=0");
});
