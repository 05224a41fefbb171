import { ListTasksRequest, StreamResponse } from "@a2a-js/sdk";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { wireProtocols } from "../../cli/wiring/protocols.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { createConversation } from "../../src/conversation/layer.ts";
import { findAttractions } from "../../src/specialists/attractions.ts";
import { orderTickets } from "../../src/specialists/orders.ts";
import { planTrip } from "../../src/specialists/plan-trip.ts";
import { findTickets } from "../../src/specialists/tickets.ts";
import { getWeather } from "../../src/specialists/weather.ts";
import { PlanJson } from "../../src/trip/plan-json.ts";
import { agentAt, openServer, outcomeOf, requestOf, TOKENS, TRAIN } from "./support.ts";

let server;
const agent = (name, token?) => agentAt(`${server.url()}/a2a/${name}/`, token);
beforeAll(async () => {
  server = await openServer();
});
afterAll(() => server.stop());

test("the planner is found at the root, and streams a plan", async () => {
  const { client } = await agentAt(server.url());
  const events = [];
  for await (const event of client.sendMessageStream(requestOf("2 days in Kyoto from 12 April")))
    events.push(StreamResponse.toJSON(event));
  expect(
    events.filter(({ statusUpdate }) => statusUpdate?.status.state === "TASK_STATE_WORKING").length,
  ).toBeGreaterThan(3);
  expect(events.at(-1).statusUpdate.status.state).toBe("TASK_STATE_COMPLETED");
  const { text, data } = outcomeOf(await client.getTask({ id: events[0].task.id }));
  expect(PlanJson.parse(data).days).toHaveLength(2);
  expect(text).toContain("Mon 12 Apr · Kyoto");
});

test("the planner asks where, and keeps what it was told", async () => {
  const { say } = await agent("planner");
  const asked = await say("Plan me a trip for 2 days from 3 May, 3 adults");
  expect(asked).toMatchObject({ state: "INPUT_REQUIRED", data: { asks: "destination" } });
  const { data } = await say("Lisbon", { taskId: asked.id });
  expect(data.request).toMatchObject({ destinations: ["Lisbon"], startDate: "2027-05-03", days: 2, adults: 3 });
});

test("the planner takes a bare request as data", async () => {
  const { data } = await (await agent("planner")).say({ destinations: ["Rome"], days: 1 });
  expect(data.days.map(({ city }) => city)).toEqual(["Rome"]);
});

test("the weather agent asks for a missing city, and names a bad value", async () => {
  const { say } = await agent("weather");
  const asked = await say("What will the weather be on 3 June?");
  expect(asked).toMatchObject({ state: "INPUT_REQUIRED", data: { asks: "city" } });
  expect((await say("Lisbon", { taskId: asked.id })).data.days[0]).toMatchObject({
    city: "Lisbon",
    date: "2027-06-03",
  });
  const bad = await say({ city: "Rome", startDate: "soon" });
  expect(bad).toMatchObject({ state: "INPUT_REQUIRED", text: expect.stringContaining("startDate") });
  expect((await say({ startDate: "2027-06-03" }, { taskId: bad.id })).data.where).toBe("Rome");
});

test("the ticket agent gathers a search one detail at a time", async () => {
  const { say } = await agent("tickets");
  const { id: taskId, data } = await say({ to: "Xi'an" });
  expect(data.asks).toBe("kind");
  expect((await say("train", { taskId })).data.asks).toBe("from");
  expect((await say("Chengdu", { taskId })).data.asks).toBe("date");
  const found = await say("tomorrow", { taskId });
  expect(found.data.lists[0].offers[0].ride).toMatchObject({ fromCity: "Chengdu", toCity: "Xi'an" });
  expect(found.text).toContain("Tue 2 Mar");
});

test("books after a question and a plain yes, across a restart", async () => {
  const before = await agent("orders");
  const { id: taskId, data } = await before.say("帮我订一张成都到西安的二等座火车票");
  expect(data.asks).toBe("date");
  const quoted = await before.say("明天", { taskId });
  expect(quoted).toMatchObject({ state: "INPUT_REQUIRED", text: expect.stringContaining("确认预订吗") });
  await server.restart();
  const { say } = await agent("orders");
  expect((await say("好，但是要两张", { taskId })).state).toBe("INPUT_REQUIRED");
  const booked = await say("确认", { taskId });
  expect(booked).toMatchObject({ state: "COMPLETED", data: { booking: { total: quoted.data.quote.total } } });
  await expect(say("确认", { taskId })).rejects.toThrow(/terminal/);
  const { reference } = booked.data.booking;
  expect((await say("my bookings")).text).toContain(reference);
  expect((await say(`cancel ${reference}`)).data.status).toBe("cancelled");
});

test("a no gives the seats back, and a confirmation sent twice books once", async () => {
  const { say } = await agent("orders");
  const first = await say({ action: "quote", ...TRAIN });
  expect((await say("no", { taskId: first.id })).data.status).toBe("released");
  const confirm = { action: "confirm", token: (await say({ action: "quote", ...TRAIN })).data.quote.token };
  const booked = await say(confirm, { messageId: "sent-twice" });
  expect((await say(confirm, { messageId: "sent-twice" })).data).toEqual(booked.data);
  expect((await say(confirm)).data.cause).toBe("used");
});

test("another caller can neither find nor answer a task, and every task expires", async () => {
  const [ana, bo] = await Promise.all([agent("orders"), agent("orders", TOKENS.bo)]);
  const { id, data } = await ana.say({ action: "quote", ...TRAIN });
  await expect(bo.client.getTask({ id })).rejects.toThrow(/not found/);
  await expect(bo.client.cancelTask({ id })).rejects.toThrow(/not found/);
  await expect(bo.client.resubscribeTask({ id }).next()).rejects.toThrow(/not found/);
  await expect(bo.say("yes", { taskId: id })).rejects.toThrow(/not found/);
  const listed = async ({ client }) =>
    (await client.listTasks(ListTasksRequest.fromJSON({}))).tasks.map((task) => task.id);
  expect(await listed(bo)).toEqual([]);
  expect(await listed(ana)).toContain(id);
  expect((await bo.say({ action: "confirm", token: data.quote.token })).data.cause).toBe("no-hold");
  const lives = await Promise.all((await server.redis.keys("*{a2a:*")).map((key) => server.redis.ttl(key)));
  expect(lives.length).toBeGreaterThan(1);
  expect(Math.min(...lives)).toBeGreaterThan(0);
});

test("with a public address, both protocols need a token and the card says so", async () => {
  const open = await openServer({ PUBLIC_URL: "https://caravan.example" });
  try {
    for (const path of ["/mcp", "/a2a/orders/"])
      expect((await fetch(open.url() + path, { method: "POST", body: "{}" })).status).toBe(401);
    const headers = { authorization: `Bearer ${TOKENS.ana}` };
    const card = await (await fetch(`${open.url()}/a2a/orders/.well-known/agent-card.json`, { headers })).json();
    expect(card.supportedInterfaces[0].url).toBe("https://caravan.example/a2a/orders/");
    expect(card).toMatchObject({ skills: [{ id: "order_tickets" }], securitySchemes: { bearer: {} } });
  } finally {
    await open.stop();
  }
});

test("work is stopped by a cancellation, outlives its stream, and fails without telling why or on falling silent", async () => {
  const calls = [];
  const held = (terms) => ({
    ...terms,
    run: (_, call) => new Promise((resolve, reject) => calls.push({ call, resolve, reject })),
  });
  const slow = await openServer(
    {},
    {
      wire(runtime) {
        const team = createTeam({ ...runtime, schedule: undefined });
        const [planner, weather, places, tickets, orders] = [
          planTrip,
          getWeather,
          findAttractions,
          findTickets,
          orderTickets,
        ].map(held);
        const feature = wireProtocols(team, runtime, { planner, weather, places, tickets, orders });
        return { layer: createConversation([feature], undefined) };
      },
    },
  );
  try {
    const { client } = await agentAt(`${slow.url()}/a2a/weather/`);
    async function beginAndLeave() {
      const leaving = new AbortController();
      const { value } = await client.sendMessageStream(requestOf({ city: "Oslo" }), { signal: leaving.signal }).next();
      leaving.abort();
      return { id: value.payload.value.id };
    }
    const endOf = (task, state) =>
      vi.waitFor(async () => {
        const outcome = outcomeOf(await client.getTask(task));
        expect(outcome.state).toBe(state);
        return outcome;
      }, 10_000);

    expect(outcomeOf(await client.cancelTask(await beginAndLeave())).state).toBe("CANCELED");
    expect(calls[0].call.signal.aborted).toBe(true);
    const left = await beginAndLeave();
    calls[1].resolve({ status: "no_data", message: "Nothing known" });
    expect((await endOf(left, "COMPLETED")).text).toBe("Nothing known");
    const broken = await beginAndLeave();
    calls[2].reject(new Error("an inner secret"));
    expect((await endOf(broken, "FAILED")).text).not.toContain("secret");
    const lost = await beginAndLeave();
    await endOf(lost, "WORKING");
    slow.advance(91_000);
    expect((await endOf(lost, "FAILED")).text).toContain("try again");
  } finally {
    await slow.stop();
  }
});
