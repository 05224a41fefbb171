import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createTicketAgent } from "../../agents/tickets/agent.ts";
import { shortlist } from "../../agents/tickets/shortlist.ts";
import { wireJourneys } from "../../cli/wiring/tickets.ts";
import { SourceError } from "../../src/sources/http/source-error.ts";
import { liveProviders } from "../../src/sources/tickets/providers.ts";
import { readTrains } from "../../src/sources/tickets/rail-12306.ts";
import { TicketAnswer } from "../../src/specialists/tickets.ts";
import { Departure } from "../../src/trip/journey.ts";
import { startTicketSellers } from "../support/ticket-sellers.ts";
import { baseWith, callBy } from "./support.ts";

let sellers;
beforeAll(async () => {
  sellers = await startTicketSellers();
});
afterAll(() => sellers.stop());

async function find(search, base = baseWith(sellers.settings), language = "en") {
  const agent = createTicketAgent(base, liveProviders(base));
  return TicketAnswer.parse(await agent.run({ date: "2027-03-08", ...search }, callBy("ana", { language })));
}
const offersIn = (answer) => answer.lists.flatMap(({ offers }) => offers);
const services = (answer) => offersIn(answer).map(({ ride }) => ride.service);

describe("12306", () => {
  const route = { kind: "train", from: "成都", to: "Xi'an" };

  test("is asked one session at a time, and not for a date that is not yet on sale", async () => {
    const base = baseWith(sellers.settings);
    const answers = await Promise.all(
      ["2027-03-08", "2027-03-09", "2027-03-15"].map((date) => find({ ...route, date }, base)),
    );
    expect(answers.map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
    const before = sellers.rail.calls.length;
    expect(await find({ ...route, date: "2027-03-16" }, base)).toMatchObject({
      message: expect.stringContaining("15 days"),
    });
    expect(sellers.rail.calls).toHaveLength(before);
  });

  test("gives each train once, in its cheapest class with seats, and a reason that holds", async () => {
    const answer = await find(route);
    expect(offersIn(answer)).toMatchObject([
      { ride: { service: "G2204", from: { id: "chengdu-east-station" } }, class: "second", price: { minor: 26_300 } },
      { ride: { service: "D1922" }, price: { minor: 24_450 }, seatsLeft: 2 },
      { ride: { service: "K546", end: "2027-03-09T08:20:00+08:00" }, class: "hard sleeper" },
    ]);
    expect(answer.lists[0].recommended).toEqual({
      offerId: offersIn(answer)[0].id,
      reason: expect.stringMatching(/costs CN¥55 more than the cheapest, and saves 7 ?h 55/),
    });
  });

  test.each([
    [{ people: 3 }, ["G2204", "K546"]],
    [{ seatClass: "business" }, ["G2204"]],
    [{ seatClass: "sleeper" }, ["K546"]],
    [{ highSpeed: true }, ["G2204", "D1922"]],
    [{ timeOfDay: "afternoon" }, ["D1922"]],
  ])("keeps to %o", async (wish, expected) => {
    expect(services(await find({ ...route, ...wish }))).toEqual(expected);
  });

  test("tells sold out from not found and from an error, which is not cached", async () => {
    expect((await find({ ...route, seatClass: "first" })).message).toContain("but none that");
    expect((await find({ ...route, to: "Jinan" })).message).toContain("list no trains");
    const base = baseWith(sellers.settings);
    const before = sellers.rail.calls.length;
    for (const _ of [1, 2])
      expect((await find({ ...route, from: "Shanghai" }, base)).message).toContain(
        "could not get an answer from 12306",
      );
    expect(sellers.rail.calls.slice(before).filter(({ tool }) => tool === "get-tickets")).toHaveLength(2);
  });

  test("leaves out trains that have left, by the station's own clock", async () => {
    expect(services(await find({ ...route, date: "2027-03-01" }))).toEqual(["K546"]);
  });

  test("reads any text as trains, or says that it cannot", () => {
    const line = fc.oneof(
      fc.string(),
      fc.constantFrom("车次", "- 二等座: 有票 1元", "G1 甲(telecode:A) -> 乙(telecode:B) 24:00 -> 24:00 历时：99:59"),
    );
    const holds = (lines) => {
      try {
        return readTrains(lines.join("\n")).length === 0;
      } catch (error) {
        return error instanceof SourceError;
      }
    };
    fc.assert(fc.property(fc.array(line), holds), { seed: 1 });
  });

  test("reads a station with spaces in its name", () => {
    const text =
      "车次\nC7301 海  口东(telecode:KEQ) -> 三亚(telecode:SEQ) 07:00 -> 08:40 历时：01:40\n- 二等座: 有票 108元";
    expect(readTrains(text)).toMatchObject([{ from: "海口东", to: "三亚", minutes: 100 }]);
  });
});

describe("Transitous", () => {
  const route = { kind: "train", from: "Rome", to: "Florence" };

  test("gives local times from station to station, without the metro, a cancelled train or a fare", async () => {
    const answer = await find(route);
    expect(offersIn(answer)).toMatchObject([
      { ride: { service: "FR 9510", start: "2027-03-08T08:10:00+01:00", changes: 0 }, url: "https://rail.example/buy" },
      { ride: { service: "RV 4100 + R 18", changes: 1 }, standing: "live" },
      { ride: { service: "FR 9540" }, standing: "estimated" },
    ]);
    expect(offersIn(answer).filter(({ price }) => price)).toEqual([]);
    expect(answer.lists[0].recommended.reason).toBe("It is the quickest.");
    expect(answer.credits).toMatchObject([{ url: "https://transitous.org/sources/" }]);
  });

  test("lists both directions of a return", async () => {
    const { lists } = await find({ ...route, returnDate: "2027-03-10" });
    expect(lists.map(({ way, offers }) => [way, offers[0].ride.fromCity, offers[0].ride.start.slice(0, 10)])).toEqual([
      ["out", "Rome", "2027-03-08"],
      ["back", "Florence", "2027-03-10"],
    ]);
  });
});

describe.each(["current", "older"])("Kiwi's %s shape", (shape) => {
  test("is asked in its own terms and read as prices for one person, without a namesake's airport", async () => {
    const own = await startTicketSellers(shape);
    own.kiwi.faults.push(-32603);
    const search = { kind: "flight", from: "London", to: "Glasgow", people: 2 };
    const oneWay = await find(search, baseWith(own.settings));
    const both = await find({ ...search, returnDate: "2027-03-12", seatClass: "business" }, baseWith(own.settings));
    await own.stop();
    expect(offersIn(oneWay)).toMatchObject([
      {
        price: { minor: 8000, currency: "GBP" },
        url: "https://kiwi.example/ZZ101",
        ride: { start: "2027-03-08T09:05:00+00:00" },
      },
      {
        price: { minor: 6200 },
        ride: { changes: 1, from: { name: "Gatwick Airport" }, to: { name: "Glasgow Airport" } },
      },
    ]);
    expect(both.lists).toMatchObject([{ way: "both" }]);
    expect(offersIn(both)[0]).toMatchObject({
      class: "business",
      price: { minor: 16_000 },
      back: { start: "2027-03-12T09:05:00+00:00" },
    });
    expect(own.kiwi.calls.at(-1).args).toMatchObject({
      departureDate: "08/03/2027",
      returnDate: "12/03/2027",
      cabinClass: "C",
    });
  });
});

test("an error inside Kiwi's reply is not a day without flights", async () => {
  expect((await find({ kind: "flight", from: "London", to: "Oslo" })).message).toContain(
    "could not get an answer from Kiwi.com",
  );
});

describe("Ticketmaster", () => {
  test("gives what is on sale, with unknown times and prices left unknown", async () => {
    const offers = offersIn(await find({ kind: "concert", to: "Glasgow" }));
    expect(offers).toMatchObject([
      {
        title: "The Herons",
        venue: "River Hall",
        start: "2027-03-08T19:30:00+00:00",
        price: { minor: 3250 },
        priceVaries: true,
      },
      { title: "Late *Set* @everyone", start: undefined, price: undefined },
    ]);
  });

  test("searches by artist, and takes a reply with no events", async () => {
    expect(offersIn(await find({ kind: "concert", to: "Glasgow", artist: "Herons" }))).toHaveLength(1);
    expect((await find({ kind: "concert", to: "Paris" })).message).toContain("list no concerts");
  });
});

test("offline it calls nobody, makes nothing up and gives a search link", async () => {
  const before = sellers.web.requests.length;
  const answer = await find(
    { kind: "train", from: "Rome", to: "Florence" },
    baseWith({ ...sellers.settings, CARAVAN_OFFLINE: "1" }),
  );
  expect(answer).toMatchObject({
    status: "none",
    message: expect.stringContaining("no source"),
    searchUrl: expect.stringContaining("Florence"),
  });
  expect(sellers.web.requests).toHaveLength(before);
});

test.each([
  [{ to: undefined }, "to"],
  [{ from: "Qwzxv" }, "from"],
  [{ from: "Florence" }, "from"],
  [{ date: undefined }, "date"],
  [{ date: "2027-02-28" }, "date"],
  [{ returnDate: "2027-03-07" }, "returnDate"],
])("asks when the search has %o", async (change, asks) => {
  expect(await find({ kind: "train", from: "Rome", to: "Florence", ...change }, baseWith())).toMatchObject({
    status: "needs_input",
    asks,
  });
});

test("a shortlist holds the cheapest and the quickest, and its reason is true", () => {
  const trip = fc.record({
    minor: fc.integer({ min: 0, max: 9000 }),
    hour: fc.nat(23),
    minutes: fc.integer({ min: 30, max: 900 }),
    changes: fc.nat(2),
  });
  const holds = (trips) => {
    const offers = trips.map(({ minor, hour, minutes, changes }, at) => {
      const [start, end] = [0, minutes].map((later) => new Date(Date.UTC(2027, 2, 8, hour, later)).toISOString());
      return { id: String(at), kind: "train", price: { minor, currency: "EUR" }, ride: { start, end, changes } };
    });
    const { offers: shown, recommended } = shortlist(offers, {
      way: "out",
      size: 5,
      language: "en",
      comparable: (price) => price,
    });
    const best = trips[Number(recommended.offerId)];
    const least = (key, among = trips) => Math.min(...among.map((one) => one[key]));
    for (const [key, claim] of [
      ["minor", /is (both )?the cheapest/],
      ["minutes", /the quickest/],
    ]) {
      expect(
        least(
          key,
          shown.map(({ id }) => trips[Number(id)]),
        ),
      ).toBe(least(key));
      if (claim.test(recommended.reason)) expect(best[key]).toBe(least(key));
    }
  };
  fc.assert(fc.property(fc.array(trip, { minLength: 1, maxLength: 15 }), holds), { seed: 1 });
});

describe("journeys for plans", () => {
  const request = { adults: 2, currency: "EUR" };
  const leg = (base, from, to, dates) => ({ from: base.gazetteer.find(from), to: base.gazetteer.find(to), dates });

  test("come from the same providers, with their credits", async () => {
    const base = baseWith(sellers.settings);
    const journeys = wireJourneys(base);
    const legs = [leg(base, "Rome", "Florence", ["2027-03-08"]), leg(base, "London", "Lisbon", ["2027-03-08"])];
    // On a busy machine the first plan may not wait long enough, but its replies still arrive.
    await expect.poll(async () => (await journeys(legs, request, callBy())).gaps, { timeout: 20_000 }).toEqual([]);
    const { value, credits } = await journeys(legs, request, callBy());
    expect(value.map((departure) => Departure.parse(departure).service)).toEqual(
      expect.arrayContaining(["FR 9510", "ZZ101"]),
    );
    expect(credits).toHaveLength(2);
  });

  test("make few live calls, and do not wait for a slow source", async () => {
    const base = baseWith(sellers.settings);
    const dates = Array.from({ length: 10 }, (_, day) => `2027-03-1${day}`);
    const before = sellers.web.requests.length;
    sellers.kiwi.faults.push("hang");
    const legs = [leg(base, "Rome", "Florence", dates), leg(base, "London", "Lisbon", ["2027-03-09"])];
    expect(await wireJourneys(base)(legs, request, callBy(), true)).toEqual({
      value: [],
      credits: [],
      gaps: [{ subject: "transport", source: "Kiwi.com", pending: true }],
    });
    base.mcp.close();
    expect(sellers.web.requests).toHaveLength(before);
  });
});
