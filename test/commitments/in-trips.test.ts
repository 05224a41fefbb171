import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { calendar } from "../../src/render/calendar.ts";
import { commitmentsOf } from "../../src/render/commitments.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { itineraryJson } from "../../src/trip/plan-json.ts";
import { calling, startModelServer } from "../support/model-server.ts";
import { openChat } from "../talk/support.ts";
import { hotel, page } from "./files.ts";

const itinerary = (chat) => chat.planner.answers.at(-1).itinerary;
const beds = (chat) =>
  itinerary(chat).plan.days.map((day) =>
    itemsOf([day], "stay")
      .map(({ place }) => place.name)
      .join(),
  );

/** Takes the first button for as long as something is offered or asked. */
async function agreeing(person, text) {
  let answer = await person.tell(text);
  for (let asked = 0; asked < 4 && !/What changed|Checked/.test(answer); asked++)
    answer = await person.tap(person.labels()[0]);
  return answer;
}

describe("commitments in a trip", () => {
  let chat;
  beforeAll(async () => {
    chat = await openChat("telegram");
  });
  afterAll(() => chat.close());

  async function planning(wish) {
    const person = chat.traveller();
    expect(await person.run("plan", wish)).toMatch(/Checked|已核/);
    return person;
  }

  it("sleeps each night at the hotel that a file gives, and takes the bags from one to the next", async () => {
    const ana = await planning("Rome 12-16 April");
    const paid = (totalPrice) => ({ totalPrice, priceCurrency: "EUR" });
    const file = page(
      hotel("Casa Azzurra", "Rome", "2027-04-12", "2027-04-14", paid("300.01")),
      hotel("Villa Rosa", "Rome", "2027-04-14", "2027-04-16", paid("410")),
    );
    await ana.sendFile({ bytes: Buffer.from(file), mediaType: "text/html", name: "stays.html" });
    await chat.settled(ana);
    await ana.tap("Add to the trip");
    expect(beds(chat)).toEqual(["Casa Azzurra", "Casa Azzurra", "Villa Rosa", "Villa Rosa", ""]);
    expect(itemsOf(itinerary(chat).plan.days, "stay").reduce((sum, { cost }) => sum + cost.minor, 0)).toBe(71001);
    expect(await ana.tell("day 3")).toMatch(/Breakfast.*Drop your bags: Villa Rosa/s);
  });

  it("plans a hotel for the nights that a booking leaves, and holds the booking to its dates", async () => {
    const ana = await planning("Rome 12-15 April, last night at Hotel Rosetta");
    expect(beds(chat).map((name) => name === "Hotel Rosetta")).toEqual([false, false, true, false]);
    await agreeing(ana, "start a day later");
    expect(beds(chat).map((name) => name === "Hotel Rosetta")).toEqual([false, true, false, false]);
    expect(await ana.tell("start a week later")).toMatch(/Hotel Rosetta \(14–15 Apr.*outside/is);
  });

  it("has no room on the night of a sleeper, or before a flight just after midnight", async () => {
    const ana = await planning("Rome then Venice 12-17 April");
    await agreeing(ana, "we take the night train to Venice on the 14th at 22:35, arrives 08:30");
    expect(await ana.tell("my trip")).toMatch(/Wed 14 Apr.*📍 Venice.*Thu 15 Apr/s);
    await agreeing(ana, "our flight home is at 00:30 on the 17th");
    expect(beds(chat).map(Boolean)).toEqual([true, true, false, true, false, false]);
  });

  it("has a bed for the night that the date line gives twice", async () => {
    const ana = await planning("Auckland then Honolulu 12-17 April");
    await agreeing(ana, "we fly Auckland to Honolulu on the 14th at 10am, landing 8:45pm");
    const { days } = itinerary(chat).plan;
    expect(itemsOf(days, "journey")).toMatchObject([{ end: "2027-04-13T20:45:00-10:00" }]);
    expect(itemsOf(days, "stay")).toHaveLength(6);
  });

  it("turns a trip round for an open jaw", async () => {
    const ana = await planning("Rome then Venice 12-16 April");
    await agreeing(ana, "we fly into Venice on the 12th at 9am and home from Rome on the 16th at 7pm");
    const { days } = itinerary(chat).plan;
    expect([days[0].city, days.at(-1).city]).toEqual(["Venice", "Rome"]);
  });

  it("offers to move the trip to a flight on another date", async () => {
    const ana = await planning("Rome 12-14 April");
    expect(await ana.tell("our flight lands on 10 April at 07:15")).toMatch(/booked for Sat 10 Apr/);
    await ana.tap(/10–14 Apr/);
    expect(chat.asked()).toMatchObject({ startDate: "2027-04-10", days: 5, pins: [{ date: "2027-04-10" }] });
  });

  it("puts no lunch or journey in a day's busy hours", async () => {
    await planning("Rome then Florence 12-15 April, workshop 13-15 April 9am to 3pm");
    const inHours = itemsOf(itinerary(chat).plan.days.slice(1), "meal", "journey", "visit").filter(
      ({ start, end }) => start.slice(11, 16) < "15:00" && end.slice(11, 16) > "09:00",
    );
    expect(inHours).toEqual([]);
  });

  it("lists each under /bookings and in the exports, and removes one at a press", async () => {
    const ana = await planning("Rome 12-14 April, Hotel Rosetta 12-14 April for €486, meeting on the 13th 2-4pm");
    await agreeing(ana, "flight AZ611 from New York leaves 11 April 9pm and lands 11am next day, paid $900");
    const trip = { ...itinerary(chat), id: "trip", version: 1 };
    const lines = [
      /Arrive.*AZ611.*Mon 12 Apr 11:00.*\$900/,
      /Hotel Rosetta.*12 Apr – .*14 Apr.*€486/,
      /14:00–16:00 kept free Tue 13 Apr/,
    ];
    expect(commitmentsOf(trip, "en").map(({ text }) => text)).toEqual(lines.map((line) => expect.stringMatching(line)));
    expect(calendar(trip, "en", new Date()).replaceAll("\r\n ", "")).toMatch(
      /AZ611.*Hotel Rosetta.*DTSTART:20270413T120000Z/s,
    );
    expect(itineraryJson(trip).request.pins).toMatchObject([{ cost: { amount: 486 } }, { cost: { amount: 900 } }]);

    const listed = await ana.run("bookings");
    for (const line of lines) expect(listed).toMatch(line);
    await ana.tap(/Remove.*Hotel Rosetta/);
    expect(beds(chat)).not.toContain("Hotel Rosetta");
    await ana.run("bookings");
    await ana.tap(/Remove.*14:00/);
    expect(chat.asked()).toMatchObject({ pins: [{ type: "arrival" }] });
    expect(chat.asked().busy).toBeUndefined();
  });

  it("lets a group's organiser remove one", async () => {
    await chat.dm("Gus").command("start");
    const gus = chat.talking(chat.group().as("Gus"));
    await gus.run("plan", "Rome 12-14 April, meeting on the 13th 2-4pm");
    await gus.run("bookings");
    await gus.tap(/Remove.*14:00/);
    expect(chat.asked().busy).toBeUndefined();
  });
});

describe("commitments through the concierge", () => {
  let chat;
  let server;
  beforeAll(async () => {
    server = await startModelServer();
    chat = await openChat("telegram", { settings: server.settings });
  });
  afterAll(async () => {
    await chat.close();
    await server.stop();
  });
  const script = (...call) => {
    server.answer = ({ instructions }) => (instructions.startsWith("You are Caravan") ? calling(call) : "");
  };

  it("start a trip, and join an open one at the sum that was said", async () => {
    const ana = chat.traveller();
    const ride = (from, to, date, time, until, untilDate) => ({
      mode: "flight",
      from,
      to,
      date,
      time,
      until,
      untilDate,
    });
    script("wishes", {
      for: "new",
      booked: [
        ride("New York", "London", "2027-04-12", "23:59", "11:55", "2027-04-13"),
        ride("Paris", "New York", "2027-04-17", "17:00", "19:30"),
        { name: "Hotel Rosetta", date: "2027-04-13", untilDate: "2027-04-15" },
      ],
    });
    await ana.tell("Wir haben Flüge und ein Hotel gebucht");
    expect(chat.asked()).toMatchObject({
      destinations: ["London", "Paris"],
      startDate: "2027-04-13",
      endDate: "2027-04-17",
    });
    expect(beds(chat).slice(0, 2)).toEqual(["Hotel Rosetta", "Hotel Rosetta"]);

    const train = {
      type: "journey",
      from: "London",
      to: "Paris",
      mode: "train",
      date: "2027-04-15",
      time: "09:31",
      until: "12:48",
    };
    script("edit_trip", { edits: [{ ...train, paid: { amount: 95, currency: "GBP" } }] });
    const orders = chat.planner.orders.length;
    await ana.tell("Der Eurostar ist gebucht");
    expect(chat.planner.orders).toHaveLength(orders);
    await ana.tell("Der Eurostar am 15. um 9:31 hat 95 £ gekostet");
    expect(chat.asked().pins.at(-1)).toMatchObject({ type: "journey", cost: { minor: 9500, currency: "GBP" } });
  });
});
