import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { editing } from "../../src/actions/action.ts";
import { startModelServer } from "../support/model-server.ts";
import { openChat } from "./support.ts";

const wishing = (wishes) => editing(undefined, { type: "wishes", wishes });
const probes = {
  several: (turn) =>
    turn.submit(wishing({ days: 2 }), { type: "show", day: 2 }, wishing({ adults: 3 }), {
      type: "ask",
      about: "length",
    }),
  privatetrips: (turn) => turn.submit({ type: "trips" }),
};

const textsOf = (place) => place.messages().map(({ text }) => text);

describe("the queue", () => {
  let stage;
  let release = () => {};
  beforeAll(async () => {
    stage = await openChat("discord", { probes });
  });
  afterEach(() => release());
  afterAll(() => stage.close());

  /** Leaves the first change with the planner, and the others waiting behind it. */
  async function changing(person, ...changes) {
    await person.run("plan", "1 day in Rome from 12 April");
    const orders = stage.planner.orders.length;
    release = stage.planner.hold();
    for (const change of changes) await person.say(change);
    await expect.poll(() => stage.planner.orders.length, { timeout: 20_000 }).toBe(orders + 1);
    return person;
  }

  async function finished(person) {
    release();
    await stage.settled(person);
    return person.run("trip");
  }

  it("lets Undo take back the change that waits, and leaves the one that runs", async () => {
    const ana = await changing(stage.traveller(), "make it 2 days", "3 adults");
    await ana.say("undo");
    await ana.waitFor("Stopped");
    expect(await finished(ana)).toMatch(/2 days[\s\S]*1 adult/);
  });

  it("lets Undo stop the change that runs, rather than take back the one before it", async () => {
    const ana = stage.traveller();
    await ana.run("plan", "1 day in Rome from 12 April");
    await ana.tell("3 adults");
    release = stage.planner.hold();
    await ana.say("make it 2 days");
    await ana.command("undo");
    await ana.waitFor("Stopped");
    expect(await finished(ana)).toMatch(/1 day[\s\S]*3 adults/);
  });

  it("lets Cancel stop what runs and all that waits", async () => {
    const ana = await changing(stage.traveller(), "make it 2 days", "3 adults", "my trips");
    await ana.command("cancel");
    await ana.waitFor("Stopped");
    expect(await finished(ana)).toMatch(/1 day[\s\S]*1 adult/);
    expect(textsOf(ana).join()).not.toMatch(/What changed|1\. Rome/);
    expect(await ana.run("cancel")).toContain("nothing to cancel");
  });

  it("goes on with what waits when the Cancel button stops one change", async () => {
    const ana = await changing(stage.traveller(), "make it 2 days", "3 adults");
    await ana.waitFor("", { button: "Cancel", ever: true });
    await ana.press("Cancel");
    await ana.waitFor("Stopped");
    expect(await finished(ana)).toMatch(/1 day[\s\S]*3 adults/);
  });

  it("goes on after a change that fails", async () => {
    const ana = await changing(stage.traveller(), "make it 2 days", "my trips");
    stage.planner.broken = true;
    release();
    await ana.waitFor("1. Rome · 12 Apr").finally(() => {
      stage.planner.broken = false;
    });
  });

  it("runs the actions of one message in order, each on what the one before it left", async () => {
    const ana = stage.traveller();
    await ana.run("plan", "1 day in Rome from 12 April");
    expect(await ana.run("several")).toMatch(
      /What changed[\s\S]*Day 2 ·[\s\S]*1 adult → 3 adults[\s\S]*2 days\n.*3 adults$/,
    );
  });

  it("answers a waiting action to its own asker, in private if it was asked so", async () => {
    const group = stage.group();
    const [ana, bo] = [stage.talking(group.as("Ana")), stage.talking(group.as("Bo"))];
    await changing(ana, "make it 2 days");
    await ana.command("privatetrips");
    await bo.command("cancel");
    await bo.waitFor("nothing to cancel");
    expect(textsOf(ana).join()).not.toContain("1. Rome");
    release();
    await stage.settled(group);
    expect(textsOf(ana).join()).toContain("1. Rome · 12–13 Apr");
    expect(textsOf(bo).join()).not.toContain("1. Rome");
  });

  it("makes a member's waiting change their proposal, and not a change of the organiser's", async () => {
    const group = stage.group();
    const [ana, bo] = [stage.talking(group.as("Ana")), stage.talking(group.as("Bo"))];
    await changing(ana, "make it 2 days");
    await bo.say("make it 3 days");
    expect(await finished(ana)).toContain("2 days");
    expect(textsOf(group).join("\n")).toMatch(/Bo (?:proposes|suggests)/);
    await bo.press("Undo");
    await bo.waitFor("organiser");
  });

  it("is not held up for good by a task that was lost", async () => {
    const ana = await changing(stage.traveller(), "make it 2 days", "3 adults");
    await ana.command("help");
    await ana.waitFor("How to use");
    // The next order goes through, while the first never ends.
    stage.planner.hold()();
    await stage.advance(10 * 60_000);
    await ana.waitFor("1 adult → 3 adults");
  });
});

describe("a message that a model is still reading", () => {
  let server;
  let stage;
  beforeAll(async () => {
    server = await startModelServer({
      answer: ({ said, tools }) => (tools?.length && said.includes("Lisbon") ? new Promise(() => {}) : "Noted."),
    });
    stage = await openChat("telegram", { settings: server.settings });
  });
  afterAll(async () => {
    await stage.close();
    await server.stop();
  });

  it.each([
    ["cancel", "", /^Stopped/],
    ["plan", "1 day in Rome", /^Rome · 1 day/],
  ])("gives way to /%s", async (command, text, answer) => {
    const ana = stage.traveller();
    const asked = server.requests.length;
    await ana.say("a few lazy days in Lisbon would be lovely");
    await expect
      .poll(() => server.requests.slice(asked).some(({ said }) => said?.includes("Lisbon")), { timeout: 20_000 })
      .toBe(true);
    await ana.run(command, text);
    expect(textsOf(ana)).toEqual([expect.stringMatching(answer)]);
  });
});
