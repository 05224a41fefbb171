import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commandLineCall } from "../../cli/once/call.ts";
import { remoteAgents } from "../../cli/wiring/remote.ts";
import { parseConfig } from "../../src/config.ts";
import { dumpRedis } from "../support/redis.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { openServer, TOKENS, TRAIN } from "./support.ts";

let far;
const settings = () => ({
  A2A_WEATHER_URL: `${far.url()}/a2a/weather/.well-known/agent-card.json`,
  A2A_TICKETS_URL: `${far.url()}/a2a/tickets`,
  A2A_ORDERS_URL: `${far.url()}/a2a/orders/`,
  A2A_REMOTE_TOKEN: TOKENS.ana,
});
const remoteWith = (values) => remoteAgents({ config: parseConfig(values) });
beforeAll(async () => {
  far = await openServer();
});
afterAll(() => far.stop());

describe.each(PLATFORMS)("on %s, with another Caravan's agents", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openStage(platform, { settings: settings() });
  });
  afterAll(() => stage.close());

  test("finds and books seats that only the other has, each for their own user", async () => {
    const [ana, bo] = [stage.dm("Ana"), stage.dm("Bo")];
    await ana.say("Trains from Chengdu to Xi'an on 5 March");
    await ana.waitFor("Sample", { button: "1" });
    await ana.press("1");
    await ana.press("Confirm");
    const [reference] = /[A-Z]{4}-\d{3}/.exec((await ana.waitFor(/[A-Z]{4}-\d{3}/)).text);
    await bo.command("bookings");
    expect((await bo.waitFor(/bookings/i)).text).not.toContain(reference);
    await ana.command("bookings");
    await ana.waitFor(reference);
    expect(await stage.redis.keys("*{seats:*")).toEqual([]);
    expect(await dumpRedis(far.redis)).not.toContain(ana.userId);
  });

  test("asks the other for the weather", async () => {
    const cy = stage.dm("Cy");
    await cy.say("Weather in Lisbon on 3 June");
    await cy.waitFor("°C");
    expect(await dumpRedis(far.redis)).toContain("get_weather");
  });

  test("/agents lists the cards, and not where the remote ones are", async () => {
    const di = stage.dm("Di");
    await di.command("agents");
    const { text } = await di.waitFor("order_tickets");
    expect(text).toContain("Passed on");
    expect(text).not.toContain(far.url());
  });
});

test("a retried call gets the same quote and booking, and another user gets neither", async () => {
  const { orders } = remoteWith(settings());
  const [quoting, confirming] = [commandLineCall(), commandLineCall()];
  const quoted = await orders.run({ action: "quote", ...TRAIN }, quoting);
  expect(await orders.run({ action: "quote", ...TRAIN }, quoting)).toEqual(quoted);
  const confirm = { action: "confirm", token: quoted.quote.token };
  expect((await orders.run(confirm, { ...confirming, caller: "web:other" })).cause).toBe("no-hold");
  const booked = await orders.run(confirm, confirming);
  expect(booked.status).toBe("booked");
  expect(await orders.run(confirm, confirming)).toEqual(booked);
});

test("a token that replaces another has its bookings, and the old one no longer does", async () => {
  const seller = await openServer();
  const asking = (token, order) =>
    remoteWith({ A2A_ORDERS_URL: `${seller.url()}/a2a/orders/`, A2A_REMOTE_TOKEN: token }).orders.run(
      order,
      commandLineCall(),
    );
  try {
    const { quote } = await asking(TOKENS.ana, { action: "quote", ...TRAIN });
    const { booking } = await asking(TOKENS.ana, { action: "confirm", token: quote.token });
    await seller.restart({ CARAVAN_ACCESS_TOKENS: `next-0123456789:replaces:${TOKENS.ana},${TOKENS.bo}` });
    expect(JSON.stringify(await asking("next-0123456789", { action: "list" }))).toContain(booking.reference);
    expect(JSON.stringify(await asking(TOKENS.bo, { action: "list" }))).not.toContain(booking.reference);
    expect(await asking(TOKENS.ana, { action: "list" })).toMatchObject({ bookings: [] });
  } finally {
    await seller.stop();
  }
});

test("a question comes back as the contract has it, in the call's language", async () => {
  const answer = await remoteWith(settings()).tickets.run({ kind: "train", to: "Xi'an" }, commandLineCall("zh"));
  expect(answer).toMatchObject({ status: "needs_input", asks: "from", message: expect.stringContaining("出发") });
});

test("a Caravan that is its own remote agent gives up", async () => {
  const looped = await openServer();
  await looped.restart({ A2A_TICKETS_URL: `${looped.url()}/a2a/tickets`, PORT: new URL(looped.url()).port });
  const { tickets } = remoteWith({ A2A_TICKETS_URL: `${looped.url()}/a2a/tickets` });
  await expect(tickets.run(TRAIN, commandLineCall()).finally(looped.stop)).rejects.toThrow(/find_tickets failed/);
});

describe("an agent of another make", () => {
  let url;
  let card;
  const posted = [];
  const server = createServer(async (request, response) => {
    const body = request.method === "POST" && (await json(request));
    if (body) posted.push(body);
    const message = { messageId: "1", role: "ROLE_AGENT", parts: [{ data: { status: "ok", lists: "many" } }] };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(body ? { jsonrpc: "2.0", id: body.id, result: { message } } : card));
  });
  const cardAt = (address) => ({
    name: "Other",
    supportedInterfaces: [{ url: address, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    skills: [{ id: "find_tickets" }, { id: "order_tickets" }],
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => void server.close());

  test("is refused as an order agent unless it keeps users apart, and its replies are checked", async () => {
    card = cardAt(url);
    const { tickets, orders, weather } = remoteWith({
      A2A_TICKETS_URL: url,
      A2A_ORDERS_URL: url,
      A2A_WEATHER_URL: url,
    });
    await expect(orders.run({ action: "list" }, commandLineCall())).rejects.toThrow(/share their bookings/);
    await expect(weather.run({ city: "Oslo" }, commandLineCall())).rejects.toThrow(/no skill "get_weather"/);
    expect(posted).toEqual([]);
    await expect(tickets.run(TRAIN, commandLineCall())).rejects.toThrow(/breaks the contract.*lists/s);
  });

  test("cannot have the token sent to another address", async () => {
    card = cardAt(`${far.url()}/a2a/tickets/`);
    const { tickets } = remoteWith({ A2A_TICKETS_URL: url, A2A_REMOTE_TOKEN: TOKENS.ana });
    await expect(tickets.run(TRAIN, commandLineCall())).rejects.toThrow(/Its card names/);
  });
});
