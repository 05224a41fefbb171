import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { createMcp } from "../../src/sources/mcp/client.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import { mcpText, startMcpServer } from "../support/mcp-server.ts";

const tools = {
  echo: { input: { word: z.string() }, run: ({ word }) => mcpText(word) },
  broken: { input: {}, run: () => ({ ...mcpText("Not logged in"), isError: true }) },
  publish: { input: {}, run: () => mcpText("published") },
};

let standIn;
let mcp;
afterEach(async () => {
  mcp.close();
  await standIn.stop();
});

async function setUp({ options = {}, settings = {}, server = {} } = {}) {
  standIn = await startMcpServer(tools, options);
  const config = parseConfig({ LOG_LEVEL: "silent", ...settings });
  const log = createLog(config);
  mcp = createMcp({ config, log, cache: memoryCache(), limiter: memoryLimiter(), clock: () => new Date() });
  const terms = { name: "Echo", url: standIn.url, tools: ["echo", "broken", "gone"], ...server };
  return (tool, args = {}, more = {}, read = ({ text }) => text) =>
    mcp.call({ server: terms, tool, args, freshSeconds: 60, ...more }, read);
}

test.each([true, false])("reads a reply (SSE: %s), caches it and ends its session", async (sse) => {
  const call = await setUp({ options: { sse } });
  expect(await Promise.all([call("echo", { word: "hi" }), call("echo", { word: "hi" })])).toEqual(["hi", "hi"]);
  expect(await call("echo", { word: "hi" })).toBe("hi");
  expect(standIn.calls).toHaveLength(1);
  await vi.waitFor(() => expect(standIn.sessions.size).toBe(0), 5000);
});

test("retries passing faults, three attempts at most", async () => {
  const call = await setUp();
  standIn.faults.push(-32603, 502);
  expect(await call("echo", { word: "a" })).toBe("a");
  standIn.faults.push(-32603, -32603, -32603);
  await expect(call("echo", { word: "b" })).rejects.toThrow(/Echo said: .*Something went wrong/);
  expect(standIn.calls).toHaveLength(6);
});

test("retries a call that times out", async () => {
  const call = await setUp({ server: { timeoutMs: 1500 } });
  standIn.faults.push("hang");
  expect(await call("echo", { word: "a" })).toBe("a");
});

test("says what a lasting fault is, without retrying or caching it", async () => {
  const call = await setUp();
  await expect(call("broken")).rejects.toThrow("Echo said: Not logged in");
  await expect(call("echo", { word: 1 })).rejects.toMatchObject({ failure: "rejected" });
  await expect(call("echo", { word: "{" }, {}, ({ text }) => JSON.parse(text))).rejects.toThrow("Echo sent nonsense");
  expect(await call("echo", { word: "{" })).toBe("{");
  expect(standIn.calls).toHaveLength(4);
});

test("calls only tools that both sides list", async () => {
  const call = await setUp();
  await expect(call("publish")).rejects.toThrow("publish may not be called on Echo");
  await expect(call("gone")).rejects.toThrow("Echo has no tool called gone");
  expect(standIn.calls).toEqual([]);
});

test("sends the bearer token, and reports a refused one", async () => {
  const call = await setUp({ options: { token: "right" }, server: { token: "right" } });
  expect(await call("echo", { word: "a" })).toBe("a");
  const server = { name: "Echo", url: standIn.url, tools: ["echo"], token: "wrong" };
  await expect(call("echo", { word: "b" }, { server })).rejects.toMatchObject({ failure: "denied" });
});

test("stops waiting at the caller's deadline", async () => {
  const call = await setUp();
  standIn.faults.push("hang");
  await expect(call("echo", { word: "a" }, { signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
});

test("reports a server that is down, and then lets it rest", async () => {
  const call = await setUp();
  await standIn.stop();
  await expect(call("echo", { word: "a" })).rejects.toThrow("Echo cannot be reached");
  await expect(call("echo", { word: "a" })).rejects.toMatchObject({ failure: "resting" });
});

test("calls nobody when offline", async () => {
  const call = await setUp({ settings: { CARAVAN_OFFLINE: "1" } });
  await expect(call("echo", { word: "a" })).rejects.toMatchObject({ failure: "offline" });
  expect(standIn.calls).toEqual([]);
});
