import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import { openChat } from "../talk/support.ts";

describe("busy hours in a sentence", () => {
  const gazetteer = createGazetteer([]);
  it.each([
    ["Conference 9-5 Monday to Wednesday", [{ from: "09:00", to: "17:00", weekdays: [1, 2, 3] }]],
    ["I work 8:30am to noon-ish, no idea when", undefined],
    ["class from 7-9pm on Tuesdays and Fridays", [{ from: "19:00", to: "21:00", weekdays: [2, 5] }]],
    ["our 2 year old naps between 12:30 and 2", [{ from: "12:30", to: "14:00" }]],
    ["周一到周三上午9点到下午5点开会", [{ from: "09:00", to: "17:00", weekdays: [1, 2, 3] }]],
    ["孩子每天1点到3点午睡", [{ from: "13:00", to: "15:00" }]],
    ["a conference in Rome 12-15 April", undefined],
    ["a meeting 2-4pm", undefined],
    ["Rome 12-16 April, meeting on the 14th 2-4pm", [{ from: "14:00", to: "16:00", dates: ["2027-04-14"] }]],
    ["workshop 13-14 April 9am to 1pm", [{ from: "09:00", to: "13:00", dates: ["2027-04-13", "2027-04-14"] }]],
    ["Rome 12-16 April, interview on day 2 at 3pm", [{ from: "15:00", to: "16:00", dates: ["2027-04-13"] }]],
    ["上海4月12日到15日，13号下午2点到5点开会", [{ from: "14:00", to: "17:00", dates: ["2027-04-13"] }]],
    [
      "meetings Monday 9-12, Tuesday 2-4",
      [
        { from: "09:00", to: "12:00", weekdays: [1] },
        { from: "14:00", to: "16:00", weekdays: [2] },
      ],
    ],
    ["is the Pantheon busy 10-12 on Tuesday", undefined],
    ["add a cooking class on Tuesday 10-1", undefined],
    ["she doesn't nap 1-3 any more", undefined],
  ])("%s", (text, busy) => expect(read(text, { today: "2027-03-01", gazetteer }).busy).toEqual(busy));
});

it("takes no layover on the way for the trip", () => {
  const text = "Tokyo with a layover in Doha, we land 7am and fly home 4pm";
  const { destinations, days } = read(text, { today: "2027-03-01", gazetteer: createGazetteer([]) });
  expect({ destinations, days }).toEqual({ destinations: ["Tokyo"] });
});

describe("what is booked, said in words", () => {
  let chat;
  beforeAll(async () => {
    chat = await openChat("telegram");
  });
  afterAll(() => chat.close());

  async function told(wish, text) {
    const person = chat.traveller();
    if (wish) await person.run("plan", wish);
    const answer = await person.tell(text);
    /** Presses the first button, and goes ahead if a must-see has to give way. */
    async function agree() {
      const next = await person.tap(person.labels()[0]);
      return person.labels().length > 0 && /would have to go/.test(person.messages().at(-1).text)
        ? person.tap(person.labels()[0])
        : next;
    }
    return Object.assign(person, { agree, answer: /would have to go/.test(answer) ? await agree() : answer });
  }

  it("lands a day later for +1, and keeps the dates", async () => {
    await told("London 13-16 April", "Our flight leaves New York on 12 April at 11:59 PM and lands 11:55 AM +1");
    expect(chat.asked()).toMatchObject({ startDate: "2027-04-13", pins: [{ type: "arrival", time: "11:55" }] });
  });

  it("holds a leg between two cities", async () => {
    await told(
      "Lisbon then Madrid 12-16 April",
      "our flight from Lisbon to Madrid on 14 April leaves at 15:15 and lands 17:35",
    );
    expect(chat.asked().pins).toMatchObject([{ departure: { start: "2027-04-14T15:15:00+01:00", toCity: "Madrid" } }]);
  });

  it("arrives with the last leg", async () => {
    await told("Rome 12-14 April", "We fly Amsterdam to Paris 12 April 07:00-08:20, then Paris to Rome 10:00-12:05");
    expect(chat.asked()).toMatchObject({ destinations: ["Rome"], pins: [{ type: "arrival", time: "12:05" }] });
  });

  it("takes a confirmation's total as spent on the hotel", async () => {
    const text =
      "Your booking is confirmed\nHotel Artemide\nCheck-in: 12 April 2027\nCheck-out: 15 April 2027\nTotal cost : 486.00 EUR";
    await (await told("Rome 12-15 April", text)).agree();
    expect(chat.asked().pins).toMatchObject([{ name: "Hotel Artemide", cost: { minor: 48600, currency: "EUR" } }]);
    expect(chat.asked().budget).toBeUndefined();
  });

  it.each([
    ["I already bought Colosseum tickets for Saturday 10:30", "10:30"],
    ["tickets for the opera on 10 April at 19:30", "19:30"],
  ])("fixes %s", async (text, time) => {
    await told("Rome 9-11 April", text);
    expect(chat.asked().pins).toMatchObject([{ type: "stop", date: "2027-04-10", time, booked: true }]);
  });

  it("keeps a conference free from the first message", async () => {
    const ana = await told(undefined, "Rome 12-15 April, I have a conference 9-5 Monday to Wednesday");
    expect(ana.answer).toMatch(/09:00–17:00 kept free Mon, Tue, Wed/);
    const day = await ana.tell("day 2");
    expect(day).toMatch(/17:\d\d 1️⃣/);
    expect(day).not.toMatch(/^(09|1[0-6]):\d\d/m);
  });

  it("keeps a nap free in a trip that is planned", async () => {
    const ana = await told("Rome 12-15 April", "our toddler naps from 1 to 3pm");
    expect(await ana.agree()).toMatch(/13:00–15:00 kept free every day/);
  });

  it("plans a layover from airport to airport", async () => {
    const ana = await told(undefined, "a 9 hour layover in Singapore, land 7am and fly out 4pm");
    expect(chat.asked().days).toBe(1);
    expect(await ana.tell("day 1")).toMatch(/07:00.*Changi.*16:00.*Changi/s);
  });

  it.each(["New York 12-15 April, staying at the Hilton Midtown", "Rome 12-15 April, we booked an Airbnb"])(
    "plans %s, and says what it cannot place",
    async (text) => {
      const ana = await told(undefined, text);
      expect(ana.answer).toMatch(/don't know where .* is, so days start from the centre.*Checked/s);
      const [said] = /we are staying at [^”]+/.exec(ana.answer);
      expect(await ana.tell(said)).toMatch(/Which of these is it nearest|Midtown/);
    },
  );

  it("asks roughly where relatives live", async () => {
    const ana = await told("Rome 12-15 April", "we are staying with relatives");
    expect(await ana.agree()).toMatch(/Which of these is it nearest/);
    await ana.agree();
    expect(chat.asked().pins).toMatchObject([{ type: "hotel", at: expect.anything() }]);
  });

  it("keeps the journey out when it is late", async () => {
    const ana = await told("Rome 12-15 April from Milan by train", "Our train is arriving 30 minutes later");
    const { previous, request } = chat.lastOrder();
    const was = previous.days[0].items.find(({ type }) => type === "journey");
    const [{ departure }] = request.pins;
    expect([departure.start, Date.parse(departure.end) - Date.parse(was.end)]).toEqual([was.start, 30 * 60_000]);
    expect(await ana.tell("day 1")).toContain(departure.end.slice(11, 16));
  });
});
