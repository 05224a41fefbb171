import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { createHttp } from "../../src/sources/http/http.ts";
import { SourceError } from "../../src/sources/http/source-error.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import { reply, TROUBLES } from "../support/stand-in.ts";
import { openSources } from "./world.ts";

const Count = z.object({ count: z.number() });

async function open({ handler, settings } = {}) {
  let count = 0;
  const opened = await openSources({ handlers: { TEST_URL: handler ?? (() => ({ count: ++count })) }, settings });
  const call = (more = {}, service = {}) => ({
    service: { name: "Test", ...service },
    url: `${opened.standIn.url}/TEST_URL/a`,
    freshSeconds: 60,
    ...more,
  });
  const ask = (more = {}, service = {}) =>
    opened.http.json(call(more, service), Count.parse).then(
      ({ count }) => count,
      (error) => error.failure ?? error,
    );
  return { ...opened, call, ask, sent: () => opened.standIn.requestsTo("TEST_URL") };
}

test("identical requests share one fetch, and then the cache until it is old", async () => {
  const { ask, advance } = await open();
  expect(await Promise.all([ask(), ask(), ask()])).toEqual([1, 1, 1]);
  expect([await ask(), await ask({ query: { page: 2 } }), await ask({ json: { a: 1 } })]).toEqual([1, 2, 3]);
  advance(61_000);
  expect(await ask()).toBe(4);
});

test("sends the operator's contact, JSON and forms, and returns bytes", async () => {
  const png = Buffer.from([0x89, 0x50, 0xff, 0x00]);
  const { http, call, sent } = await open({ handler: () => png, settings: { CARAVAN_CONTACT: "运维@example.org" } });
  for (const body of [{ json: { a: 1 } }, { form: { data: "a&b" } }, { form: { data: "a&b" } }])
    expect(await http.bytes(call(body))).toEqual(png);
  expect(sent().map(({ method, body }) => [method, body])).toEqual([
    ["POST", { a: 1 }],
    ["POST", { data: "a&b" }],
  ]);
  expect(sent()[0].headers["user-agent"]).toContain("@example.org)");
});

test.each(TROUBLES)("serves a stale reply when the source is in trouble: %s", async (trouble) => {
  const { ask, advance, standIn } = await open();
  await ask({ staleSeconds: 600 });
  advance(120_000);
  standIn.troubles.set("TEST_URL", trouble);
  expect(await ask({ staleSeconds: 600 })).toBe(1);
});

test("an error inside HTTP 200 is not cached, and leaves without the key", async () => {
  const { http, call, ask, logged } = await open({ settings: { AMAP_KEY: "very-secret" } });
  const refused = http.json(call(), () => {
    throw new SourceError("rejected", "bad key very-secret");
  });
  await expect(refused).rejects.toThrow("bad key [hidden]");
  expect(await ask()).toBe(2);
  expect(logged.join()).not.toContain("very-secret");
});

test("tries a passing fault once more, but not a wrong request", async () => {
  const replies = [reply(503), { count: 7 }, reply(400)];
  const { ask, sent } = await open({ handler: () => replies.shift() });
  expect([await ask(), await ask({ query: { a: 1 } }), sent().length]).toEqual([7, "rejected", 3]);
});

test("rests a service after three failures, and asks again later", async () => {
  const { ask, standIn, advance, sent } = await open();
  standIn.troubles.set("TEST_URL", "nonsense");
  expect([await ask(), await ask(), await ask(), await ask()]).toEqual(["nonsense", "nonsense", "nonsense", "resting"]);
  expect(sent()).toHaveLength(3);
  standIn.troubles.clear();
  advance(31_000);
  expect(await ask()).toBe(1);
});

test("keeps to Retry-After", async () => {
  const { ask, standIn, advance } = await open();
  standIn.troubles.set("TEST_URL", "rate-limit");
  expect(await ask()).toBe("limited");
  standIn.troubles.clear();
  advance(59_000);
  expect(await ask()).toBe("resting");
  advance(2000);
  expect(await ask()).toBe(1);
});

test("keeps to a Retry-After that is a date, on a 503 too", async () => {
  const headers = { date: "Mon, 01 Mar 2027 10:00:00 GMT", "retry-after": "Mon, 01 Mar 2027 10:05:00 GMT" };
  const { ask, advance, sent } = await open({ handler: () => reply(503, "", headers) });
  expect(await ask()).toBe("busy");
  advance(299_000);
  expect([await ask(), sent().length]).toEqual(["resting", 1]);
  advance(2000);
  expect(await ask()).toBe("busy");
});

test("rests twice as long after each refusal, until the key changes", async () => {
  const { ask, advance } = await open({ handler: () => reply(432) });
  const service = { key: "old", failures: { 432: "denied" } };
  await Promise.all([1, 2, 3].map((page) => ask({ query: { page } }, service)));
  const outcomes = [];
  for (const seconds of [31, 31, 31, 61]) {
    advance(seconds * 1000);
    outcomes.push(await ask({}, service));
  }
  expect(outcomes).toEqual(["denied", "resting", "denied", "resting"]);
  expect(await ask({}, { ...service, key: "new" })).toBe("denied");
});

test("has no more requests under way than a service allows, and refuses an endless queue", async () => {
  const underWay = { now: 0, most: 0 };
  async function handler() {
    underWay.most = Math.max(underWay.most, ++underWay.now);
    await setImmediate();
    return { count: underWay.now-- };
  }
  const { ask } = await open({ handler });
  const outcomes = await Promise.all(Array.from({ length: 40 }, (_, page) => ask({ query: { page } }, { atOnce: 1 })));
  expect(underWay.most).toBe(1);
  expect(new Set(outcomes)).toEqual(new Set([1, "capped"]));
});

test("a host that cannot be reached is not tried again at once", async () => {
  const closed = createServer().listen(0, "127.0.0.1");
  await once(closed, "listening");
  const url = `http://127.0.0.1:${closed.address().port}/`;
  await once(closed.close(), "close");
  const { ask } = await open();
  expect([await ask({ url }), await ask({ url }), await ask()]).toEqual(["unreachable", "resting", 1]);
});

test("times out, and caps a reply after decompression", async () => {
  const bomb = reply(200, gzipSync(Buffer.alloc(100_000, " ")), { "content-encoding": "gzip" });
  const { http, call, ask, standIn } = await open({ handler: () => bomb });
  await expect(http.bytes(call({}, { maxBytes: 5000 }))).rejects.toThrow("more than 5000 bytes");
  standIn.troubles.set("TEST_URL", "hang");
  expect(await ask({}, { timeoutMs: 50 })).toBe("timeout");
});

test("a fetch that nobody waits for any longer still fills the cache", async () => {
  let release;
  const { ask, sent } = await open({ handler: () => new Promise((resolve) => (release = resolve)) });
  const patience = new AbortController();
  const asked = ask({ signal: patience.signal });
  await vi.waitFor(() => expect(release).toBeDefined(), 20_000);
  patience.abort("enough");
  expect(await asked).toBe("enough");
  release({ count: 5 });
  expect([await ask(), sent().length]).toEqual([5, 1]);
});

test("workers share a rate limit and a daily cap, which cached replies do not spend", async () => {
  const { call, config, clock, log, sent } = await open();
  const shared = { config, clock, log, cache: memoryCache(), limiter: memoryLimiter() };
  const ask = (page, service) => createHttp(shared).json(call({ query: { page } }, service), Count.parse);
  const slow = { name: "Slow", rate: { requests: 1, seconds: 600 } };
  await ask(1, slow);
  await expect(ask(2, slow)).rejects.toThrow("too many requests waiting");
  for (const page of [3, 3, 4]) await ask(page, { dailyCap: 2 });
  await expect(ask(5, { dailyCap: 2 })).rejects.toThrow("daily cap of 2");
  expect(sent()).toHaveLength(3);
});

test("no span of a rate's length holds more than its requests, and some are kept for a traveller who waits", async () => {
  const { call, config, clock, log, sent } = await open();
  const http = createHttp({ config, clock, log, cache: memoryCache(), limiter: memoryLimiter() });
  const service = { rate: { requests: 3, seconds: 600, reserved: 1 } };
  const ask = (page, more) =>
    http.json(call({ query: { page }, ...more }, service), Count.parse).then(
      ({ count }) => count,
      ({ failure }) => failure,
    );
  const outcomes = [await ask(1), await ask(2), await ask(3), await ask(4, { urgency: () => 0 })];
  expect([outcomes, sent().length]).toEqual([[1, 2, "capped", 3], 3]);
});

test("HTTPS_PROXY carries what is encrypted, except to the hosts of NO_PROXY", async () => {
  const tunnels = [];
  const proxy = createServer((socket) => {
    socket.on("error", () => {});
    socket.once("data", (head) => {
      tunnels.push(head.toString().split("\r\n")[0]);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  const { ask, standIn, config } = await open({
    settings: { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` },
  });
  const url = standIn.url.replace("http:", "https:");
  expect([await ask(), tunnels]).toEqual([1, []]);
  await ask({ url });
  expect(new Set(tunnels.splice(0))).toEqual(new Set([`CONNECT ${new URL(url).host} HTTP/1.1`]));
  config.NO_PROXY = "127.0.0.1";
  await ask({ url });
  expect(tunnels).toEqual([]);
});

test("calls nothing when offline", async () => {
  const { ask, sent } = await open({ settings: { CARAVAN_OFFLINE: "1" } });
  expect([await ask(), sent().length]).toEqual(["offline", 0]);
});

test("a key in a header does not follow a redirect", async () => {
  const { ask, standIn } = await open({ handler: () => reply(302, "", { location: "/ELSEWHERE/" }) });
  expect(await ask({ headers: { "x-key": "secret" } })).toBe("rejected");
  expect(standIn.requestsTo("ELSEWHERE")).toEqual([]);
});

test("only a service that has a proxy goes through it", async () => {
  const { ask, standIn } = await open();
  const tunnels = [];
  const proxy = createServer((socket) => {
    socket.once("data", (head) => {
      tunnels.push(head.toString().split("\r\n")[0]);
      const onward = connect(Number(new URL(standIn.url).port), "127.0.0.1", () =>
        socket.write("HTTP/1.1 200 OK\r\n\r\n"),
      );
      for (const end of [socket, onward]) end.on("error", () => {});
      socket.pipe(onward).pipe(socket);
    });
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close());
  expect([
    await ask({}, { proxy: `http://127.0.0.1:${proxy.address().port}` }),
    await ask({ query: { a: 1 } }),
  ]).toEqual([1, 2]);
  expect(tunnels).toEqual([`CONNECT ${new URL(standIn.url).host} HTTP/1.1`]);
});
