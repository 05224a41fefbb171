import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { wireTickets } from "../../cli/wiring/tickets.ts";
import { bookingsCsv } from "../../src/sources/tickets/bookings-csv.ts";
import { OrderAnswer } from "../../src/specialists/orders.ts";
import { openRedis } from "../../src/store/open-redis.ts";
import { createInventory, HOLD_MINUTES } from "../../src/store/seats/inventory.ts";
import { dumpRedis, startRedis } from "../support/redis.ts";
import { baseWith, callBy, HEADER, readSeats, trainRow } from "./support.ts";

const SEARCH = { kind: "train", from: "Chengdu", to: "Xi'an", date: "2027-03-02" };
const DAY_MS = 86_400_000;

function ticketingOn(redis, { demo = false, settings = {}, remote = undefined } = {}) {
  const base = baseWith(settings);
  const { tickets, orders } = wireTickets(base, { redis, demo }, remote);
  const inventory = createInventory("real", { ...base, redis });
  const send = async (caller, request, call = {}) => OrderAnswer.parse(await orders.run(request, callBy(caller, call)));
  const quote = (caller, more = {}, call = {}) => send(caller, { action: "quote", ...SEARCH, ...more }, call);
  const confirm = (caller, { quote }, call = {}) => send(caller, { action: "confirm", token: quote.token }, call);
  return {
    ...{ base, tickets, inventory, send, quote, confirm },
    book: async (caller, more = {}) => (await confirm(caller, await quote(caller, more))).booking,
    load: (...rows) => inventory.stock(readSeats(base, [HEADER, ...rows].join("\n")).stock, "replace"),
    left: async () => (await tickets.run(SEARCH, callBy())).lists?.[0].offers[0].seatsLeft ?? 0,
  };
}

let store;
let ticketing;
beforeAll(async () => {
  store = await startRedis();
});
afterAll(() => store.stop());
beforeEach(async () => {
  await store.redis.flushall();
  ticketing = ticketingOn(store.redis);
  await ticketing.load(trainRow());
});

test("100 simultaneous buyers of 10 seats get exactly 10", async () => {
  const connections = Array.from({ length: 4 }, () => store.redis.duplicate());
  const desks = connections.map((redis) => ticketingOn(redis));
  const answers = await Promise.all(
    Array.from({ length: 100 }, async (_, at) => {
      const quoted = await desks[at % 4].quote(`buyer-${at}`);
      return quoted.status === "quoted" ? desks[at % 4].confirm(`buyer-${at}`, quoted) : quoted;
    }),
  );
  for (const redis of connections) redis.disconnect();
  expect(new Set(answers.flatMap(({ booking }) => booking?.reference ?? [])).size).toBe(10);
  expect(answers.filter(({ cause, status }) => cause === "sold-out" || status === "none")).toHaveLength(90);
  expect(await ticketing.inventory.everyBooking()).toHaveLength(10);
  expect(await ticketing.left()).toBe(0);
});

test("a token is good once, and only for its caller", async () => {
  const quoted = await ticketing.quote("ana", { people: 2 });
  expect(quoted.quote.total).toEqual({ minor: 52_600, currency: "CNY" });
  expect(await ticketing.confirm("bo", quoted)).toMatchObject({ status: "refused", cause: "no-hold" });
  expect(await ticketing.send("bo", { action: "release", token: quoted.quote.token })).toMatchObject({
    cause: "no-hold",
  });
  const presses = await Promise.all([ticketing.confirm("ana", quoted), ticketing.confirm("ana", quoted)]);
  expect(presses.map(({ status, cause }) => cause ?? status).sort()).toEqual(["booked", "used"]);
  expect(await ticketing.left()).toBe(8);
});

test("a retried call gets the same quote, even of the last seat, and the same booking", async () => {
  await ticketing.load(trainRow({ seats: 1 }));
  const quoted = await ticketing.quote("ana", {}, { id: "job-1" });
  expect(await ticketing.quote("ana", {}, { id: "job-1" })).toEqual(quoted);
  const booked = await ticketing.confirm("ana", quoted, { id: "job-2" });
  expect(booked.status).toBe("booked");
  expect(await ticketing.confirm("ana", quoted, { id: "job-2" })).toEqual(booked);
});

test("a booking survives a killed Redis, and the retry books nothing more", async () => {
  const folder = await mkdtemp(join(tmpdir(), "caravan-crash-"));
  const { config, log } = baseWith({ CARAVAN_DATA_DIR: folder });
  const { redis, close } = await openRedis(config, log, () => {});
  const own = ticketingOn(redis);
  await own.load(trainRow());
  const quoted = await own.quote("ana");
  const booked = await own.confirm("ana", quoted, { id: "job" });
  const back = new Promise((resolve) => redis.once("ready", resolve));
  process.kill(Number(await readFile(join(folder, "redis", "redis.pid"), "utf8")), "SIGKILL");
  await back;
  expect(await ticketingOn(redis).confirm("ana", quoted, { id: "job" })).toEqual(booked);
  expect(await own.left()).toBe(9);
  await close();
  await rm(folder, { recursive: true });
});

test("nothing is booked on a Redis that keeps no file", async () => {
  const quoted = await ticketing.quote("ana");
  await store.redis.config("SET", "appendonly", "no");
  const answer = await ticketing.confirm("ana", quoted);
  await store.redis.config("SET", "appendonly", "yes");
  expect(answer).toMatchObject({ status: "refused", cause: "unsafe-store" });
  expect(await ticketing.left()).toBe(10);
});

test("a hold expires, or is released, and its seats return", async () => {
  const [first, second] = [await ticketing.quote("ana", { people: 3 }), await ticketing.quote("bo")];
  expect(await ticketing.left()).toBe(6);
  expect((await ticketing.send("bo", { action: "release", token: second.quote.token })).status).toBe("released");
  ticketing.base.time.now += HOLD_MINUTES * 60_000;
  expect(await ticketing.confirm("ana", first)).toMatchObject({ cause: "no-hold" });
  expect(await ticketing.left()).toBe(10);
});

test("a quote does not survive a new price", async () => {
  const quoted = await ticketing.quote("ana");
  await ticketing.load(trainRow({ price: 300 }));
  expect(await ticketing.confirm("ana", quoted)).toMatchObject({ cause: "changed" });
  expect(await ticketing.left()).toBe(10);
});

test("seats and holds are capped for each person, across services", async () => {
  await ticketing.load(trainRow(), trainRow({ date: "2027-03-03" }));
  await ticketing.book("ana", { people: 6 });
  expect(await ticketing.quote("ana", { people: 3, date: "2027-03-03" })).toMatchObject({ cause: "too-many-seats" });
  const holds = await Promise.all([1, 2, 3].map(() => ticketing.quote("bo")));
  expect(holds.map(({ status, cause }) => cause ?? status).sort()).toEqual(["quoted", "quoted", "too-many-holds"]);
});

test("loading again keeps bookings at their price, even if their row goes and comes back", async () => {
  const { reference, offer } = await ticketing.book("ana", { people: 4 });
  const listed = () => ticketing.send("ana", { action: "list" });
  await ticketing.load(trainRow({ price: 300 }));
  expect((await listed()).bookings[0].change).toBeUndefined();
  expect(await ticketing.load()).toEqual([offer.id]);
  expect((await listed()).message).toContain("no longer lists");
  expect(bookingsCsv(await ticketing.inventory.everyBooking())).toContain(",withdrawn");
  expect(await ticketing.load(trainRow({ seats: 3 }))).toEqual([offer.id]);
  expect(await ticketing.left()).toBe(0);
  expect(await ticketing.load(trainRow({ seats: 12, price: 300, depart: "10:15" }))).toEqual([]);
  expect(await ticketing.left()).toBe(8);
  expect((await listed()).bookings).toMatchObject([
    { reference, change: "moved", total: { minor: 105_200 }, offer: { ride: { start: "2027-03-02T10:15:00+08:00" } } },
  ]);
});

test("only the owner sees or cancels a booking, and cancelling twice frees it once", async () => {
  const { reference } = await ticketing.book("ana", { people: 2 });
  const late = await ticketing.book("bo");
  expect((await ticketing.send("bo", { action: "list" })).message).not.toContain(reference);
  expect(await ticketing.send("bo", { action: "cancel", reference })).toMatchObject({ cause: "no-booking" });
  for (const _ of [1, 2])
    expect((await ticketing.send("ana", { action: "cancel", reference: reference.toLowerCase() })).status).toBe(
      "cancelled",
    );
  expect(await ticketing.left()).toBe(9);
  ticketing.base.time.now += DAY_MS;
  expect(await ticketing.send("bo", { action: "cancel", reference: late.reference })).toMatchObject({
    cause: "departed",
  });
});

test("forgetting erases all but a coming booking, which goes after its day", async () => {
  const kept = await ticketing.book("ana", { name: "Ana Example" });
  const { reference } = await ticketing.book("ana");
  await ticketing.send("ana", { action: "cancel", reference });
  await ticketing.quote("ana");
  expect((await ticketing.send("ana", { action: "forget" })).bookings).toEqual([kept]);
  expect(await ticketing.left()).toBe(9);
  expect(await dumpRedis(store.redis)).not.toContain(reference);
  ticketing.base.time.now += 2 * DAY_MS;
  expect(await ticketing.inventory.everyBooking()).toEqual([]);
  expect(await store.redis.keys("*")).toEqual([expect.stringContaining("serial")]);
});

test("the export cannot run a formula", async () => {
  const { reference } = await ticketing.book("ana", { name: '=HYPERLINK("x")\n1', people: 2 });
  expect(bookingsCsv(await ticketing.inventory.everyBooking())).toContain(
    `${reference},booked,"'=HYPERLINK(""x"")\n1",ana,2,526,CNY`,
  );
});

test("the sample has any coming date, says what it is, and stays out of the real records", async () => {
  const demo = ticketingOn(store.redis, { demo: true });
  const quoted = await demo.quote("ana", { date: "2027-12-24" });
  const booked = await demo.confirm("ana", quoted);
  for (const { message } of [quoted, booked]) expect(message).toContain("not real");
  expect(booked.booking.reference).toMatch(/^SAMPLE-/);
  expect((await demo.quote("bo")).quote.offer.sample).toBeUndefined();
  expect(await ticketing.inventory.everyBooking()).toEqual([]);
  expect((await ticketing.quote("cy", { date: "2027-12-24" })).status).toBe("none");
});

test("seats that only a remote ticket agent has are not called booked", async () => {
  const answer = await ticketing.tickets.run(SEARCH, callBy());
  await ticketing.load();
  const remote = { run: async () => answer };
  expect(await ticketingOn(store.redis, { remote }).quote("ana")).toMatchObject({
    status: "outside",
    url: answer.searchUrl,
  });
});
