import { afterEach, describe, expect, it } from "vitest";
import { createUpkeep } from "../../agents/guide/upkeep.ts";
import { remindersOf } from "../../src/features/reminders/due.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { callIn, openGuide, TODAY, talking } from "./support.ts";
import { startWorld } from "./world.ts";

let stage;
let world;
afterEach(async () => {
  await stage?.close();
  await world?.close();
  [stage, world] = [];
});

const goTo = (instant: string) => stage.advance(Date.parse(instant) - stage.now().getTime());
async function timers() {
  const keys = await stage.redis.keys("*{task:*}");
  const orders = await Promise.all(keys.map((key) => stage.redis.hget(key, "order")));
  return orders.filter((order) => order?.includes('"name":"reminder"')).length;
}

async function reminded(person, text: string) {
  const traveller = talking(stage, person);
  await traveller.run("plan", text);
  expect(await timers()).toBe(0);
  expect((await traveller.tell("turn on reminders")).at(-1).text).toContain("Reminders are on");
  return traveller;
}

describe.each(PLATFORMS)("on %s", (platform) => {
  it("says when to book, briefs each morning, follows a change of dates, and ends with the trip", async () => {
    stage = await openStage(platform, { today: TODAY });
    const ana = await reminded(stage.dm("Ana"), "2 days in Rome from 13 April");
    await goTo("2027-03-16T12:00Z");
    await ana.waitFor(/Time to book[\s\S]*Colosseum/);

    await ana.tell("start on 20 April");
    await goTo("2027-04-13T05:31Z");
    await ana.waitFor(/Time to book[\s\S]*2[01] Apr/);
    await stage.settled(ana);
    expect(ana.transcript()).not.toContain("Good morning");
    for (const day of [1, 2]) {
      await goTo(`2027-04-${19 + day}T05:31Z`);
      await ana.waitFor(new RegExp(`Day ${day} .*\\n+Good morning`));
      await stage.settled(ana);
    }
    expect(ana.messages().filter(({ text }) => text.includes("Good morning"))).toHaveLength(2);
    expect(await timers()).toBe(0);
  });
});

describe("whatever the platform", () => {
  it("offers once to replan when the forecast turns", async () => {
    world = await startWorld();
    stage = await openStage("telegram", { today: TODAY, settings: world.keyless });
    const ana = talking(stage, stage.dm("Ana"));
    await ana.run("plan", "3 days in Kyoto from 4 March");
    await ana.run("reminders", "on");
    world.state.wet.add("2027-03-05");
    await goTo("2027-03-02T09:01Z");
    await ana.waitFor(/forecast has turned[\s\S]*Fri 5 Mar.*90% chance of rain[\s\S]*In the open/);
    await stage.settled(ana);
    await goTo("2027-03-03T22:31Z");
    await ana.waitFor("Good morning");
    await stage.settled(ana);
    expect(ana.messages().filter(({ text }) => text.includes("has turned"))).toHaveLength(1);

    const before = (await ana.run("trip", "2"))[0].text;
    await ana.tap("Replan for the rain");
    const after = (await ana.run("trip", "2"))[0].text;
    const inTheOpen = /In the open that day: ([^.\n]+)/.exec(ana.transcript())[1].split(/, | and /);
    const [was, is] = [before, after].map((text) => inTheOpen.filter((name) => text.includes(name)));
    expect(is.length).toBeLessThan(was.length);
    expect(after).toContain("90% chance of rain");
  });

  it("stops when turned off, and with /forget in a group", async () => {
    stage = await openStage("telegram", { today: TODAY });
    const ana = await reminded(stage.dm("Ana"), "2 days in Rome from 13 April");
    expect(await timers()).toBe(1);
    await ana.tell("stop the reminders");
    expect(await timers()).toBe(0);

    const group = stage.group();
    await reminded(group.as("Ana"), "2 days in Rome from 13 April");
    await ana.run("forget");
    await ana.tap(/erase/i);
    await group.waitFor("have stopped");
    await stage.settled(group);
    expect(await timers()).toBe(0);
  });
});

it("refreshes a coming trip's forecast unasked, and shows it on the stored trip's cards", async () => {
  world = await startWorld();
  stage = await openStage("telegram", { today: TODAY, settings: world.keyless });
  const ana = talking(stage, stage.dm("Ana"));
  await ana.run("plan", "2 days in Kyoto from 4 March");
  const secondDay = async () => (await ana.run("trip", "2")).map(({ text }) => text).join();
  expect(await secondDay()).not.toContain("90% chance of rain");
  world.state.wet.add("2027-03-05");
  const forecasts = () => world.requestsTo("OPEN_METEO_URL").length;
  const before = forecasts();
  const sixHoursOn = () => stage.advance(6 * 3_600_000).then(forecasts);
  await expect.poll(sixHoursOn, { timeout: 15_000, interval: 2000 }).toBeGreaterThan(before);
  await expect.poll(secondDay, { timeout: 10_000, interval: 500 }).toContain("90% chance of rain");
});

it("times a briefing by the local clock, also on the day that it changes, and before an early start", async () => {
  const { team, plan } = openGuide();
  const briefings = async (request) =>
    remindersOf({
      plan: await plan({ destinations: ["Rome"], days: 2, ...request }),
      cities: [team.gazetteer.find("Rome")],
    })
      .filter(({ type }) => type === "briefing")
      .map(({ atMs }) => new Date(atMs).toISOString().slice(5, 16));
  const late = [{ startAt: "10:00" }];
  expect(await briefings({ startDate: "2027-03-27", dayRules: late })).toEqual(["03-27T06:30", "03-28T05:30"]);
  const [early] = await briefings({ startDate: "2027-03-27", dayRules: [{ startAt: "06:00" }] });
  expect(early < "03-27T06:30").toBe(true);
});

it("refreshes the forecasts of trips that start within a week, and of no others", async () => {
  world = await startWorld();
  const { plan } = openGuide();
  const upkeep = createUpkeep(openGuide(world.keyless).team);
  await upkeep.follow(await plan({ destinations: ["Rome"], startDate: "2027-03-05", days: 1 }), callIn());
  await upkeep.follow(await plan({ destinations: ["Kyoto"], startDate: "2027-05-05", days: 1 }), callIn());
  await upkeep.refreshForecasts(callIn().signal);
  expect(world.requestsTo("OPEN_METEO_URL").map(({ query }) => Math.round(query.latitude))).toEqual([42]);
});
