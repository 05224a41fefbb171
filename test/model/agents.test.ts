import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { plainProse } from "../../agents/model/prose.ts";
import { createStoryteller } from "../../agents/story.ts";
import { commandLineCall } from "../../cli/once/call.ts";
import { wirePlanningAgents } from "../../cli/wiring/model.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { sightsOf } from "../../src/render/describe.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import { startModelServer } from "../support/model-server.ts";
import { startStandIn } from "../support/stand-in.ts";
import { numberOf } from "./support.ts";

/** A Monday. */
const today = "2027-03-01";
let server;
let core;

function coreWith(settings = {}) {
  const config = parseConfig({ CARAVAN_OFFLINE: "1", LOG_LEVEL: "silent", ...server.settings, ...settings });
  const clock = () => new Date(`${today}T12:00:00Z`);
  return createTeam({
    config,
    clock,
    log: createLog(config),
    cache: memoryCache(),
    limiter: memoryLimiter(),
    schedule,
  });
}
const plan = async (request, planner = core) =>
  (await planner.planTrip.run({ request, today }, commandLineCall())).itinerary;
const sightNames = (trip) => sightsOf(trip.plan.days).map(({ name }) => name);

beforeAll(async () => {
  server = await startModelServer();
});
beforeEach(() => {
  server.requests.length = 0;
  core = coreWith();
});
afterAll(async () => {
  await server.stop();
  expect(server.violations).toEqual([]);
});

describe("the curator", () => {
  const request = { destinations: ["Rome"], days: 2, startDate: "2027-04-13" };

  it("makes no call with nothing to weigh", async () => {
    await plan(request);
    expect(server.requests).toEqual([]);
  });

  it("moves the plan, says back what no place serves, and is asked once for one set of wishes", async () => {
    const before = sightNames(await plan(request));
    const places = core.atlas.find("Rome").read().places;
    const [wished] = places
      .filter(({ kind, name, dayTrip }) => kind === "sight" && !dayTrip && !before.includes(name))
      .sort((a, b) => b.rank - a.rank);
    server.answer = ({ data }) => ({
      picks: [
        { wish: 1, good: [numberOf(wished.name, data)], bad: [] },
        { wish: 2, good: [9999, 0], bad: [] },
        { wish: 7, good: [1], bad: [] },
      ],
    });
    const wishful = { ...request, freeWishes: ["somewhere to sketch", "see a dragon"] };
    const trip = await plan(wishful);
    expect(sightNames(trip)).toContain(wished.name);
    expect(trip.unmatched).toEqual(["see a dragon"]);
    expect(sightNames(await plan({ ...wishful, adults: 3 }))).toContain(wished.name);
    expect(server.requests).toHaveLength(1);
  });

  it("is shown no private limit", async () => {
    server.answer = () => ({ picks: [] });
    const limits = [{ owner: "discord:77123", ceiling: { minor: 98_700, currency: "EUR" }, diet: ["kosher"] }];
    await core.planTrip.run({ request: { ...request, freeWishes: ["ruins"] }, limits, today }, commandLineCall());
    await plan({ ...request, freeWishes: ["ruins"] }, coreWith());
    expect(server.requests[0].body).toEqual(server.requests[1].body);
  });
});

describe("the place finder", () => {
  it("keeps what a map source locates, where it locates it, and drops the rest", async () => {
    const feature = (name, osm_id, coordinates) => ({
      geometry: { coordinates },
      properties: { name, osm_id, osm_key: "tourism", osm_value: "museum" },
    });
    const world = await startStandIn({
      PHOTON_URL: () => ({
        features: [feature("Museo Napoleonico", 1, [12.472, 41.902]), feature("Far Away Museum", 2, [2.3, 48.8])],
      }),
    });
    const online = coreWith({ ...world.settings, CARAVAN_OFFLINE: "0" });
    server.answer = () => ({
      names: ["Museo Napoleonico", "Palace of the Moon Dragon", "Far Away Museum", "Colosseum"],
      lat: 1,
      price: 5,
    });
    const { city, read: listed } = online.atlas.find("Rome");
    const find = (base) => wirePlanningAgents(base).findMorePlaces(city, listed().places, commandLineCall());
    expect(await find(core)).toEqual([]);
    expect(server.requests).toEqual([]);
    expect(await find(online)).toMatchObject([{ name: "Museo Napoleonico", lat: 41.902, lon: 12.472 }]);
    await find(online);
    expect(server.requests).toHaveLength(1);
    await online.close();
    await world.stop();
  });
});

describe("the story", () => {
  async function told(city, language, story) {
    const trip = await plan({ destinations: [city], days: 2, startDate: "2027-04-13" });
    server.answer = () => story;
    return createStoryteller(core).run(trip, commandLineCall(language));
  }

  it("keeps whole sentences about the plan's own places", async () => {
    const story =
      "You begin at the **Colosseum**, in the heart of Rome. Then comes the Moon Dragon Palace. Pompeii is next. " +
      "Entry is 18 euros. See evil.example now. Stroll on to St Peter's Basilica! And at last you";
    expect(await told("Rome", "en", story)).toBe(
      "You begin at the Colosseum, in the heart of Rome. Stroll on to St Peter's Basilica!",
    );
  });

  it("does so in Chinese", async () => {
    const story =
      "先在北京逛故宫博物院，再去热闹的老街走走。然后登上月龙宝塔。门票六十元。顺路去东京国立博物馆。这座城市值得慢慢看。";
    expect(await told("Beijing", "zh", story)).toBe("先在北京逛故宫博物院，再去热闹的老街走走。这座城市值得慢慢看。");
  });
});

describe("a model's prose", () => {
  it("loses every address, however it is written", () => {
    const address = fc.oneof(
      fc.webUrl({ withQueryParameters: true }),
      fc.domain(),
      fc.domain().map((host) => `ana@${host}`),
      fc.ipV4(),
    );
    const holds = fc.property(
      address,
      fc.constantFrom("See _ now", "[here](_)", "请看_。", "**_**", "<_>"),
      (found, frame) => {
        expect(plainProse(frame.replace("_", () => found)).text).not.toMatch(/:\/\/|\w\.[a-z]{2}|\d\.\d+\.\d/i);
      },
    );
    fc.assert(holds, { seed: 1 });
  });

  it("keeps ordinary stops", () => {
    for (const text of [
      "It costs €12.50, e.g. at 9 a.m. near St. Peter's.",
      "步行1.5km，约20分钟。",
      "About 2.5km away.",
    ]) {
      expect(plainProse(text).text).toBe(text);
    }
  });
});
