import { describe, expect, onTestFinished, test, vi } from "vitest";
import { researchCity } from "../../agents/research/graph.ts";
import { commandLineCall } from "../../cli/once/call.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { memoryLimiter } from "../../src/sources/memory-state.ts";
import { allParts } from "../../src/sources/research/research.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { withLimits } from "../support/limits.ts";
import { startModelServer } from "../support/model-server.ts";
import { openData } from "../support/open-data.ts";
import { reply } from "../support/stand-in.ts";
import { node, openSources, signal, TARTU, TODAY } from "./world.ts";

const DAY_MS = 86_400_000;
const namesIn = ({ value }) => value.map(({ name }) => name);
const partOf = ({ body }) =>
  ["restaurant", "type=route", "marketplace", "museum"].find((word) => body.data.includes(word));
const asked = ({ standIn }) => standIn.requestsTo("OVERPASS_URL").map(partOf);

async function research(opened, name = "Tartu", team = opened) {
  return researchCity({ team, city: await opened.city(name), parts: allParts(team), signal, isKnown: false });
}

function planner(opened, more = {}) {
  const team = createTeam({ ...opened, schedule, ...more });
  onTestFinished(team.close);
  return (request, order = {}, progress = undefined) =>
    team.planTrip.run(
      { request: { days: 2, startDate: "2027-03-10", ...request }, ...order },
      commandLineCall("en", progress),
    );
}

describe("research", () => {
  test("is done once: another process plans from what was saved, even offline", async () => {
    const opened = await openSources();
    expect(await research(opened)).toEqual([]);
    expect(asked(opened).sort()).toEqual(["marketplace", "museum", "restaurant", "type=route"]);
    opened.standIn.requests.length = 0;
    opened.config.CARAVAN_OFFLINE = true;
    const answer = await planner(opened)({ destinations: ["Tartu"] });
    expect(answer).toMatchObject({ status: "ok", itinerary: { gaps: [] } });
    expect(answer.itinerary.plan.days[0].weather).toMatchObject({ basis: "climate", highC: 17 });
    expect(opened.standIn.requests).toEqual([]);
  });

  test("resumes with the part that failed, and repeats none that it has", async () => {
    const opened = await openSources();
    const { OVERPASS_URL } = opened.standIn.handlers;
    opened.standIn.handlers.OVERPASS_URL = (seen) => (partOf(seen) === "type=route" ? reply(400) : OVERPASS_URL(seen));
    expect(await research(opened)).toEqual(["transit"]);
    opened.standIn.handlers.OVERPASS_URL = OVERPASS_URL;
    opened.standIn.requests.length = 0;
    expect(await research(opened, "Tartu", opened.worker())).toEqual([]);
    expect(opened.standIn.requests.map(partOf)).toEqual(["type=route"]);
  });

  test("keeps what Overpass had when it gave up, and asks for the rest later", async () => {
    const opened = await openSources({ world: { today: TODAY, elements: TARTU.elements } });
    const { OVERPASS_URL } = opened.standIn.handlers;
    const halfway = (seen) => ({
      elements: OVERPASS_URL(seen).elements.slice(0, 3),
      remark: "runtime error: Query timed out",
    });
    opened.standIn.handlers.OVERPASS_URL = (seen) => (partOf(seen) === "museum" ? halfway(seen) : OVERPASS_URL(seen));
    expect(await research(opened)).toEqual(["sights"]);
    const names = async () => namesIn(await opened.sources.places(await opened.city("Tartu"), signal));
    expect(await names()).toContain("National Museum");
    expect(await names()).not.toContain("Beer Museum");
    opened.standIn.handlers.OVERPASS_URL = OVERPASS_URL;
    await research(opened);
    expect(await names()).toContain("Beer Museum");
  });

  test("goes on to the next Overpass host", async () => {
    const spare = await openSources();
    const opened = await openSources();
    opened.config.OVERPASS_URL.push(...spare.config.OVERPASS_URL);
    opened.standIn.troubles.set("OVERPASS_URL", "rate-limit");
    expect([await research(opened), asked(opened).length, asked(spare).length]).toEqual([[], 1, 4]);
  });

  test("is renewed behind the plan once it is old, part by part", async () => {
    const world = { ...TARTU, elements: [...TARTU.elements] };
    const opened = await openSources({ world });
    await research(opened);
    world.elements.push(node(58.385, 26.71, { name: "New Museum", tourism: "museum" }));
    const names = async () => namesIn(await opened.sources.places(await opened.city("Tartu"), signal));
    opened.advance(29 * DAY_MS);
    await names();
    opened.advance(2 * DAY_MS);
    expect(await names()).not.toContain("New Museum");
    await vi.waitFor(async () => expect(await names()).toContain("New Museum"), 20_000);
    await vi.waitFor(() => expect(asked(opened).slice(4)).toEqual(["museum", "restaurant"]), 20_000);
  });

  test("gives Overpass's one slot to a city that has nothing, before another's restaurants", async () => {
    const parnu = Array.from({ length: 5 }, (_, at) =>
      node(58.385 + at / 500, 24.5, { name: `Hall ${at}`, tourism: "museum" }),
    );
    const opened = await openSources({ world: { ...TARTU, elements: [...TARTU.elements, ...parnu] } });
    const { OVERPASS_URL } = withLimits(opened.standIn.handlers);
    let second: Promise<unknown> | undefined;
    opened.standIn.handlers.OVERPASS_URL = async (seen) => {
      if (partOf(seen) === "restaurant" && !second) {
        second = research(opened, "Pärnu");
        await vi.waitFor(() => expect(opened.standIn.requestsTo("OPEN_METEO_ARCHIVE_URL")).toHaveLength(2), 20_000);
      }
      return OVERPASS_URL(seen);
    };
    await research(opened);
    await second;
    expect(asked(opened).slice(0, 4)).toEqual(["museum", "restaurant", "museum", expect.anything()]);
  });

  test("brings the city's trams into its plans", async () => {
    const stops = [58.372, 58.38, 58.388, 58.3955].map((lat, at) =>
      node(lat, 26.73 + at / 250, { name: `Stop ${at}` }),
    );
    const route = (nodes) => ({
      ...{ type: "relation", id: nodes[0].id, tags: { type: "route", route: "tram", ref: "4", interval: "4" } },
      members: nodes.map(({ id }) => ({ type: "node", ref: id, role: "stop" })),
    });
    const elements = [...TARTU.elements, ...stops, route(stops), route(stops.toReversed())];
    const opened = await openSources({ world: { ...TARTU, elements } });
    const include = [{ kind: "sight", name: "National Museum" }];
    const { itinerary } = await planner(opened)({ destinations: ["Tartu"], local: ["walk", "transit"], include });
    expect(itemsOf(itinerary.plan.days, "transfer").flatMap(({ rides }) => rides ?? [])).toContainEqual(
      expect.objectContaining({ line: "4", mode: "tram", to: "Stop 3" }),
    );
  });
});

describe("the first traveller", () => {
  test("sees progress, and with no contact set breaks no limit", async () => {
    const opened = await openSources({ handlers: withLimits(openData(TARTU)) });
    const reports = [];
    const answer = await planner(opened, { limiter: memoryLimiter() })({ destinations: ["Tartu"] }, {}, (report) =>
      reports.push(report),
    );
    expect(answer).toMatchObject({ status: "ok", itinerary: { gaps: [] } });
    const research = reports.filter(({ step }) => step === "research").map(({ state }) => state);
    expect([research[0], research.at(-1)]).toEqual(["started", "done"]);
  });

  test("goes on waiting through Overpass's bad spell", async () => {
    const opened = await openSources({ world: { today: TODAY, elements: TARTU.elements } });
    const { OVERPASS_URL } = opened.standIn.handlers;
    const faults = [reply(504), reply(504), { elements: [], remark: "runtime error: Query timed out" }];
    opened.standIn.handlers.OVERPASS_URL = (seen) => faults.shift() ?? OVERPASS_URL(seen);
    expect((await planner(opened)({ destinations: ["Tartu"] })).status).toBe("ok");
  });

  test("is told plainly when no source can be had, and not to try again", async () => {
    const opened = await openSources();
    for (const name of ["OVERPASS_URL", "WIKIVOYAGE_EN_URL"]) opened.standIn.handlers[name] = () => reply(403);
    const answer = await planner(opened)({ destinations: ["Tartu"] }, { hurried: true });
    expect(answer).toEqual({ status: "no_data", city: "Tartu", message: expect.stringContaining("can't be reached") });
    expect(answer.message).not.toMatch(/again/i);
  });

  test("from Madrid to Lisbon leaves Overpass alone", async () => {
    const opened = await openSources();
    const answer = await planner(opened)({ origin: "Madrid", destinations: ["Lisbon"], intercity: ["bus"] });
    expect([answer.status, asked(opened)]).toEqual(["ok", []]);
  });
});

test("a model's sights count only where a source locates them, in one request", async () => {
  const sight = (title, rank, more = {}) => ({ title, rank, minutes: 45, best: "any", months: [], ...more });
  const sights = [
    sight("Angel's Bridge (Tartu)", 1, { best: "morning", minutes: 20 }),
    sight("Beer Museum", 0.9, { minutes: 110, months: [6, 7] }),
    ...["Palace of the Moon Dragon", "Louvre", "Tartu Airship Hall"].map((title) => sight(title, 1)),
  ];
  const server = await startModelServer({ answer: () => ({ sights }) });
  onTestFinished(server.stop);
  const articles = {
    "Angel's Bridge (Tartu)": { lat: 58.3788, lon: 26.7179 },
    Louvre: { lat: 48.86, lon: 2.34 },
    "Tartu Airship Hall": "Raadi#Hall",
    Raadi: { lat: 58.39, lon: 26.74 },
  };
  const opened = await openSources({ world: { ...TARTU, articles }, settings: server.settings });
  const places = await opened.sources.places(await opened.city("Tartu"), signal);
  const named = (name) => places.value.find((place) => place.name === name);
  expect(named("Angel's Bridge")).toMatchObject({
    lat: 58.3788,
    minutes: 20,
    tags: expect.arrayContaining(["morning"]),
  });
  expect(named("Beer Museum")).toMatchObject({ lon: 26.735, minutes: 110, months: [6, 7] });
  expect(named("Beer Museum").rank).toBeGreaterThan(named("Song Museum").rank + 0.3);
  expect(namesIn(places).join()).not.toMatch(/Dragon|Louvre|Airship|Raadi/);
  expect(places.credits.map(({ text }) => text).join()).toContain("chosen by a model");
  expect([server.requests.length, opened.standIn.requestsTo("WIKIPEDIA_URL").length]).toEqual([1, 1]);
});

test("only a plan's own legs are routed, and a walk that proves long is planned around from then on", async () => {
  const opened = await openSources();
  const { OSRM_FOOT_URL } = opened.standIn.handlers;
  const plan = async () => (await planner(opened)({ destinations: ["Rome"], days: 1 })).itinerary.plan.days[0].items;
  const walkBetween = (items, from, to) =>
    items.find(
      (item, at) => item.mode === "walk" && items[at - 1]?.place?.id === from && items[at + 1]?.place?.id === to,
    );
  const before = await plan();
  const at = before.findIndex(({ mode }) => mode === "walk");
  const [from, to] = [before[at - 1].place, before[at + 1].place];
  expect(opened.standIn.requestsTo("OSRM_FOOT_URL").map(({ path }) => path.split("/")[1])).toEqual(["route"]);

  opened.advance(30 * DAY_MS);
  opened.standIn.handlers.OSRM_FOOT_URL = (seen) => {
    const route = OSRM_FOOT_URL(seen);
    const leg = seen.path
      .split(/[/;]/)
      .slice(4)
      .indexOf(`${from.lon.toFixed(5)},${from.lat.toFixed(5)}`);
    if (route.routes[0].legs[leg]) route.routes[0].legs[leg].duration = 90 * 60;
    return route;
  };
  await vi.waitFor(async () => expect(walkBetween(await plan(), from.id, to.id)).toBeUndefined(), 20_000);
  opened.standIn.troubles.set("OSRM_FOOT_URL", "error");
  expect(walkBetween(await plan(), from.id, to.id)).toBeUndefined();
});

test("research outlives the plan that began it", async () => {
  const opened = await openSources({ world: { today: TODAY, elements: TARTU.elements } });
  const { OVERPASS_URL } = opened.standIn.handlers;
  const cancel = new AbortController();
  opened.standIn.handlers.OVERPASS_URL = (seen) => {
    cancel.abort();
    return OVERPASS_URL(seen);
  };
  const team = createTeam({ ...opened, schedule });
  onTestFinished(team.close);
  const call = { ...commandLineCall(), signal: cancel.signal };
  await expect(team.planTrip.run({ request: { destinations: ["Tartu"] } }, call)).rejects.toThrow();
  await vi.waitFor(() => expect(asked(opened)).toHaveLength(4), 20_000);
});
