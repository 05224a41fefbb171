import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PlanJson } from "../../src/trip/plan-json.ts";
import { agentAt, openServer, TOKENS, TRAIN } from "./support.ts";

const folder = mkdtempSync(join(tmpdir(), "caravan-mcp-"));
const command = {
  command: process.execPath,
  args: ["--import", "tsx", "cli/main.ts", "--offline", "--demo", "--today", "2027-03-01", "mcp"],
  env: { PATH: process.env.PATH, CARAVAN_DATA_DIR: folder },
};
let server;
beforeAll(async () => {
  server = await openServer();
});
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
});

const overHttp = (token = TOKENS.ana) =>
  new StreamableHTTPClientTransport(new URL("/mcp", server.url()), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });

async function connect(transport, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(transport);
  // The client checks each result against the schemas that it has listed.
  const { tools } = await client.listTools();
  const call = async (name, args, how?) => (await client.callTool({ name, arguments: args }, how)).structuredContent;
  return { client, tools, call, faults };
}

describe.each([
  ["stdio", () => connect(new StdioClientTransport({ ...command, stderr: "ignore" }))],
  ["HTTP", () => connect(overHttp())],
  ["HTTP in the newest version", () => connect(overHttp(), { versionNegotiation: { mode: "auto" } })],
])("over %s", (_, open) => {
  let mcp;
  beforeAll(async () => {
    mcp = await open();
  }, 60_000);
  afterAll(async () => {
    expect(mcp.faults).toEqual([]);
    await mcp.client.close();
  });

  test("plans from a sentence, with progress", async () => {
    const reports = [];
    const onprogress = (report) => reports.push(report);
    const plan = await mcp.call("plan_trip", { text: "2 days in Kyoto from 12 April for 2 adults" }, { onprogress });
    expect(PlanJson.parse(plan).days.map(({ date }) => date)).toEqual(["2027-04-12", "2027-04-13"]);
    expect(plan.total.amount).toBeGreaterThan(0);
    expect(reports.map(({ message }) => message).join()).toContain("places (Kyoto): done");
    expect(reports.map(({ progress }) => progress)).toEqual(reports.map((_, at) => at + 1));
  });

  test("books after a follow-up question, once", async () => {
    const { date, ...undated } = TRAIN;
    const question = await mcp.call("order_tickets", { action: "quote", ...undated, language: "zh" });
    expect(question).toMatchObject({ status: "needs_input", asks: "date", message: expect.stringMatching(/哪/) });
    const { quote } = await mcp.call("order_tickets", { action: "quote", ...undated, date });
    const { booking } = await mcp.call("order_tickets", { action: "confirm", token: quote.token });
    expect(booking).toMatchObject({ state: "booked", total: quote.total });
    const again = await mcp.call("order_tickets", { action: "confirm", token: quote.token });
    expect(again).toMatchObject({ status: "refused", cause: "used" });
  });

  test("gives weather, places and tickets", async () => {
    expect((await mcp.call("get_weather", { city: "Lisbon", startDate: "2027-06-01", days: 2 })).days).toHaveLength(2);
    expect((await mcp.call("find_attractions", { city: "Rome" })).best.length).toBeGreaterThan(2);
    expect((await mcp.call("find_tickets", TRAIN)).lists[0].offers[0].ride.fromCity).toBe("Chengdu");
  });
});

test("a request is held to its hard wishes, and a sentence is told what was not found", async () => {
  const { call, client } = await connect(overHttp());
  const request = { destinations: ["Kyoto"], days: 1, include: [{ kind: "sight", name: "Qzxv Pavilion" }] };
  expect((await call("plan_trip", { request })).status).toBe("infeasible");
  expect(await call("plan_trip", { text: "Kyoto", request })).toMatchObject({ unmatched: ["Qzxv Pavilion"] });
  expect(await call("plan_trip", {})).toMatchObject({ status: "needs_input", asks: "destination" });
  const refused = await client.callTool({ name: "plan_trip", arguments: { request: { days: -1 } } });
  expect(refused).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("days") }] });
  await client.close();
});

test("every tool's arguments are short enough for a model to read", async () => {
  const { tools, client } = await connect(overHttp());
  expect(tools).toHaveLength(5);
  for (const { inputSchema } of tools) expect(JSON.stringify(inputSchema).length).toBeLessThan(6000);
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "order_tickets",
  ]);
  await client.close();
});

test("one caller cannot confirm, see or cancel another's order", async () => {
  const [ana, bo] = await Promise.all([connect(overHttp()), connect(overHttp(TOKENS.bo))]);
  const { token } = (await ana.call("order_tickets", { action: "quote", ...TRAIN })).quote;
  expect((await bo.call("order_tickets", { action: "confirm", token })).cause).toBe("no-hold");
  const { reference } = (await ana.call("order_tickets", { action: "confirm", token })).booking;
  expect((await bo.call("order_tickets", { action: "list" })).bookings).toEqual([]);
  expect((await bo.call("order_tickets", { action: "cancel", reference })).cause).toBe("no-booking");
  await Promise.all([ana.client.close(), bo.client.close()]);
});

test("`caravan mcp` prints nothing of its own, and ends when its input does", async () => {
  const child = spawn(command.command, command.args, { env: command.env, stdio: ["pipe", "pipe", "ignore"] });
  child.stdin.end();
  const [printed, [code]] = await Promise.all([child.stdout.toArray(), once(child, "exit")]);
  expect({ printed, code }).toEqual({ printed: [], code: 0 });
}, 60_000);

test("a caller has one allowance a minute over both protocols, and others keep theirs", async () => {
  const strict = await openServer({ CARAVAN_USER_LIMIT: "2" });
  const requestInit = { headers: { authorization: `Bearer ${TOKENS.ana}` } };
  const { client } = await connect(new StreamableHTTPClientTransport(new URL("/mcp", strict.url()), { requestInit }));
  try {
    const list = () => client.callTool({ name: "order_tickets", arguments: { action: "list" } });
    expect([(await list()).isError, (await list()).isError]).toEqual([false, false]);
    expect(await list()).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/again in \d+ s/) }] });
    const overA2a = async (token) => (await agentAt(`${strict.url()}/a2a/orders/`, token)).say("my bookings");
    expect(await overA2a(TOKENS.ana)).toMatchObject({ state: "REJECTED", text: expect.stringContaining("Too many") });
    expect((await overA2a(TOKENS.bo)).state).toBe("COMPLETED");
  } finally {
    await client.close();
    await strict.stop();
  }
});
