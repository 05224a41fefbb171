import { expect, onTestFinished, test, vi } from "vitest";
import { openData } from "../support/open-data.ts";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { startTicketSellers } from "../support/ticket-sellers.ts";
import { TARTU, TODAY } from "./world.ts";

const BETTER = "Use the better plan";
const SLOWLY = { timeoutMs: 40_000 };

/** One service answers only once it is released. */
async function open(platform, held, world = TARTU, settings = {}) {
  const sellers = await startTicketSellers();
  const handlers = Object.assign(sellers.web.handlers, openData(world));
  const answer = handlers[held];
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  handlers[held] = (seen) => released.then(() => answer(seen));
  const stage = await openStage(platform, {
    today: TODAY,
    settings: { ...sellers.settings, CARAVAN_CONTACT: "me@example.org", ...settings },
  });
  onTestFinished(() => stage.close().finally(sellers.stop));
  const offerTo = (person) =>
    vi.waitFor(async () => {
      await stage.advance(60_000);
      return person.waitFor("learned more", { timeoutMs: 2000 });
    }, 40_000);
  return { stage, release, offerTo, web: sellers.web };
}

test.each(PLATFORMS)(
  "on %s a new city is planned from its guide, and the better plan is offered",
  async (platform) => {
    const { stage, release, offerTo } = await open(platform, "OVERPASS_URL");
    const ana = stage.dm("Ana");
    await ana.command("plan", "2 days in Tartu from 10 March");
    const first = await ana.waitFor("Checked", SLOWLY);
    expect(first.text).toContain("Still being looked up: live place details");
    expect(ana.transcript()).toContain("Reading up on a city that is new to me");
    release();
    expect((await offerTo(ana)).text).toContain("more sights");
    await ana.press(BETTER);
    await ana.waitFor("National Museum");
    await ana.press("Undo");
    expect((await ana.waitFor("Undone")).text).toMatch(/Dropped: .*National Museum/);
  },
  90_000,
);

test("whoever waits for a city's first sights holds no worker, outlasts a restart, and is never told to try again", async () => {
  const world = { today: TODAY, elements: TARTU.elements };
  const { stage, release, web } = await open("telegram", "OVERPASS_URL", world, { CARAVAN_CONCURRENCY: "1" });
  const [ana, ben] = [stage.dm("Ana"), stage.dm("Ben")];
  await ana.command("plan", "2 days in Tartu");
  await vi.waitFor(() => expect(ana.transcript()).toContain("The plan will follow"), 30_000);
  await ben.command("plan", "2 days in Rome");
  await ben.waitFor("Checked");
  await stage.restart();
  release();
  await ana.waitFor("Checked", SLOWLY);
  expect(ana.transcript()).not.toMatch(/again|went wrong/i);

  await vi.waitFor(() => expect(web.requestsTo("OVERPASS_URL")).toHaveLength(5), 20_000);
  await ben.command("plan", "3 days in Tartu");
  await ben.waitFor("Checked");
  expect(web.requestsTo("OVERPASS_URL")).toHaveLength(5);
}, 90_000);

test("live trains that come after the card are offered, and only the organiser takes them", async () => {
  const { stage, release, offerTo } = await open("discord", "TRANSITOUS_URL");
  const group = stage.group();
  const [ana, ben] = [group.as("Ana"), group.as("Ben")];
  await ana.command("plan", "2 days in Florence from Rome from 8 March");
  expect((await ana.waitFor("Checked", SLOWLY)).text).toContain("Still being looked up: live timetables");
  release();
  expect((await offerTo(ana)).text).toContain("real train or flight times");
  await ben.press(BETTER);
  await ben.waitFor("Only the trip's organiser");
  await ana.press(BETTER);
  await ana.waitFor("FR 95");
}, 90_000);

test("when late facts better nothing, nothing is offered and the card stops waiting", async () => {
  const { stage, release } = await open("telegram", "TRANSITOUS_URL");
  const ana = stage.dm("Ana");
  await ana.command("plan", "2 days in Lisbon from Porto from 8 March");
  expect((await ana.waitFor("Checked", SLOWLY)).text).toContain("Still being looked up");
  release();
  await vi.waitFor(
    async () => {
      await stage.advance(60_000);
      expect(
        ana
          .messages()
          .map(({ text }) => text)
          .join(),
      ).not.toContain("Still being looked up");
    },
    { timeout: 40_000, interval: 1000 },
  );
  expect(ana.transcript()).not.toContain("learned more");
}, 90_000);
