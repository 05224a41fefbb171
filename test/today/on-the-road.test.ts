import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { currentTrip } from "../../src/features/trips/store.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { calling, startModelServer } from "../support/model-server.ts";
import { openChat } from "../talk/support.ts";

const KYOTO_STATION = { lat: 34.98581, lon: 135.75877 };

/** A chat whose clock is set by Kyoto's, and whose stored trip can be read. */
async function openRoad(platform, settings = {}) {
  let trip;
  const peek = async (turn) => {
    trip = await currentTrip(turn);
  };
  const chat = await openChat(platform, { settings, probes: { peek } });
  return Object.assign(chat, {
    goTo: (time) => chat.advance(Date.parse(`2027-03-${time}:00+09:00`) - chat.now().getTime()),
    async tripOf(person) {
      await person.run("peek");
      return trip;
    },
  });
}

describe("by sentence", () => {
  let chat;
  beforeAll(async () => {
    chat = await openRoad("telegram");
  });
  afterAll(() => chat.close());

  const ahead = (day) => itemsOf([day], "visit").filter(({ end }) => new Date(end) > chat.now());
  const over = ({ days }) => days.flatMap(({ items }) => items).filter(({ end }) => new Date(end) < chat.now());

  test("with no trip, the rest of today is indoors, from now, and without what was seen or is sold out", async () => {
    const bo = chat.traveller();
    expect(await bo.run("today")).toContain("No trip is on today");
    const reply = await bo.tell("I'm in Amsterdam, it's 3pm and pouring, already did Van Gogh");
    expect(reply).toContain("in Amsterdam.");
    const { days } = (await chat.tripOf(bo)).plan;
    expect(days.map(({ date }) => date)).toEqual(["2027-03-01"]);
    expect(ahead(days[0]).length).toBeGreaterThan(1);
    for (const { start, place } of ahead(days[0])) {
      expect(start >= "2027-03-01T15:00").toBe(true);
      expect(place.tags).not.toContain("outdoor");
      expect(place.name).not.toMatch(/Van Gogh|Anne Frank/);
    }

    const cy = chat.traveller();
    await cy.run("plan", "2 days in Rome starting today");
    const [first] = (await chat.tripOf(cy)).plan.days[0].items;
    expect(first.start >= "2027-03-01T13:00").toBe(true);

    await cy.run("plan", "2 days in Paris from London starting today");
    const train = (await chat.tripOf(cy)).plan.days[0].items.find(({ type }) => type === "journey");
    expect(train.start >= "2027-03-01T12:20").toBe(true);
  });

  test("three days in Kyoto go through lateness, rain, a location and midnight", async () => {
    const ana = chat.traveller();
    await ana.run("plan", "3 days in Kyoto from 3 March, 2 adults");
    await ana.tell("we have tickets for Nijo Castle on day 1 at 14:00");
    expect(await ana.run("today")).toContain("begins on");
    let { plan } = await chat.tripOf(ana);
    const isBooking = ({ place, start, paid }) => place.name === "Nijo Castle" && start.includes("03T14:00") && paid;

    /** Whatever is told, the past, the other days and the booking stay. */
    async function after(day, act) {
      const before = plan;
      const reply = await act();
      ({ plan } = await chat.tripOf(ana));
      expect(over(plan)).toEqual(over(before));
      expect(plan.days.toSpliced(day, 1)).toEqual(before.days.toSpliced(day, 1));
      expect(itemsOf(plan.days, "visit").some(isBooking)).toBe(true);
      return reply;
    }

    // It is still the day before in UTC.
    await chat.goTo("03T08:00");
    const [first] = ahead(plan.days[0]);
    expect(await ana.tell("what's next?")).toMatch(/Day 1.*08:00 in Kyoto/s);
    await after(0, () => ana.tell("we're running an hour late"));
    expect(Date.parse(ahead(plan.days[0])[0].start) - Date.parse(first.start)).toBeGreaterThan(0);

    await chat.goTo("03T14:10");
    expect(await ana.run("today")).toMatch(/Now\s+Nijo Castle · until.*Leave at \d\d:\d\d/s);
    expect(await after(0, () => ana.tell("skip this"))).toContain("so I kept it");

    await chat.goTo("03T23:59");
    expect(await ana.run("today")).toMatch(/Day 1.*Nothing more.*Tomorrow/s);
    await chat.goTo("04T00:01");
    expect(await ana.run("today")).toMatch(/Day 2.*00:01 in Kyoto/s);

    await chat.goTo("04T08:00");
    const isOutdoors = ({ place }) => place.tags.includes("outdoor");
    expect(ahead(plan.days[1]).some(isOutdoors)).toBe(true);
    expect(await after(1, () => ana.tell("it's raining"))).toContain("No longer fits today");
    expect(ahead(plan.days[1]).filter(isOutdoors)).toEqual([]);
    expect(ahead(plan.days[1]).length).toBeGreaterThan(1);

    const otherDay = ana
      .messages()
      .flatMap(({ buttons }) => buttons)
      .find(({ label }) => label.includes("→ Fri")).label;
    await ana.tap(otherDay);
    const yesterday = plan.days[0];
    ({ plan } = await chat.tripOf(ana));
    expect(plan.days[0]).toEqual(yesterday);
    expect(ahead(plan.days[2]).map(({ place }) => `${place.name} → Fri 5 Mar`)).toContain(otherDay);

    await chat.goTo("05T10:00");
    const reply = await after(2, async () => {
      await ana.sendLocation(KYOTO_STATION);
      await chat.settled(ana);
      return ana.transcript();
    });
    expect(reply).toContain("10:00 in Kyoto");
    expect(itemsOf([plan.days[2]], "transfer").some(({ detour }) => detour)).toBe(true);
    expect(JSON.stringify(await chat.tripOf(ana))).not.toContain(String(KYOTO_STATION.lat));

    await chat.goTo("05T21:00");
    expect(await after(2, () => ana.tell("undo"))).toContain("already happened");
    await chat.goTo("06T00:01");
    expect(await ana.run("today")).toContain("ended on");
  }, 120_000);
});

test("in a group the organiser decides, by button, command or a model's reading, in Chinese too", async () => {
  const server = await startModelServer({ personality: "openai" });
  server.answer = ({ instructions }) =>
    instructions.startsWith("You are Caravan") ? calling(["today", { news: ["hungry"] }]) : "";
  const chat = await openRoad("discord", server.settings);
  try {
    const group = chat.group();
    const [ana, bo] = [chat.talking(group.as("Ana")), chat.talking(group.as("Bo"))];
    await ana.run("plan", "2 days in Kyoto from 3 March");
    await chat.goTo("03T09:50");
    await bo.run("today");
    expect(await bo.tap("😮‍💨 Tired")).toContain("The organiser decides");
    expect((await chat.tripOf(ana)).version).toBe(1);
    expect(await ana.tap("Replan the rest of today")).toMatch(/Dropped.*Now\s+Rest/s);
    expect(await ana.tell("my stomach is staging a protest")).toContain("A bite nearby");
    await ana.run("today", "下雨了");
    expect(chat.lastOrder().report.news).toEqual(["rain"]);
  } finally {
    await chat.close();
    await server.stop();
  }
}, 120_000);
