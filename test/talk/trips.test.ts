import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { currentTrip, keepTrip, MOST_TRIPS, shelfOf, storeTrip } from "../../src/features/trips/store.ts";
import { openChat } from "./support.ts";

const probes = {
  async fill(turn) {
    const trip = await currentTrip(turn);
    for (let at = (await shelfOf(turn)).entries.length; at < MOST_TRIPS; at++)
      await storeTrip(turn, { ...trip, id: `copy${at}` });
  },
  async keep(turn) {
    for (const { id } of (await shelfOf(turn)).entries) await keepTrip(turn, id);
  },
};

let stage;
beforeAll(async () => {
  stage = await openChat("telegram", { probes, settings: { PUBLIC_URL: "https://caravan.example" } });
});
afterAll(() => stage.close());

async function planned(text = "3 days in Kyoto from 12 April, 2 adults") {
  const traveller = stage.traveller();
  await traveller.tell(text);
  return traveller;
}

const filesOf = (person) => person.messages().flatMap(({ files }) => files.map(({ name }) => name));

describe("several trips", () => {
  async function withKyotoThenRome() {
    const ana = await planned("2 days in Kyoto from 12 April");
    const kyoto = ana.messages().at(-1);
    await ana.tell("2 days in Rome from 3 May");
    return { ana, kyoto };
  }

  it("changes the trip on whose card Change was pressed", async () => {
    const { ana, kyoto } = await withKyotoThenRome();
    await ana.tap(/Change/, { on: kyoto });
    expect(await ana.tell("make it 3 days")).toMatch(/Kyoto · 3 days/);
    expect(await ana.run("trips")).toMatch(/Rome · 3–4 May[\s\S]*Kyoto · 12–14 Apr/);
  });

  it("changes the trip that a sentence names", async () => {
    const { ana } = await withKyotoThenRome();
    expect(await ana.tell("add a day to my Kyoto trip")).toMatch(/Kyoto · 3 days/);
    expect(await ana.run("trips")).toMatch(/Rome · 3–4 May[\s\S]*Kyoto · 12–14 Apr/);
  });

  it("stops sharing the trip that is named, and no other", async () => {
    const ana = stage.traveller();
    const links = [];
    for (const city of ["Rome", "Kyoto"]) {
      await ana.tell(`1 day in ${city}`);
      await ana.run("share");
      links.push(/https\S+/.exec(ana.messages().at(-1).text)[0]);
    }
    const statuses = () =>
      Promise.all(links.map(async (link) => (await fetch(new URL(new URL(link).pathname, stage.url))).status));
    expect(await statuses()).toEqual([200, 200]);
    const orders = stage.planner.orders.length;
    await ana.tell("stop sharing the Rome trip");
    expect(await statuses()).toEqual([404, 200]);
    expect(stage.planner.orders).toHaveLength(orders);
  });

  it("asks before a trip that lies ahead makes way, and never offers one that was kept", async () => {
    const ana = await planned("1 day in Rome");
    await ana.run("fill");
    expect(await ana.run("plan", "1 day in Paris")).toMatch(/Which shall I delete/);
    expect(ana.labels().slice(0, 2)).toEqual([
      expect.stringMatching(/^Delete Rome ·/),
      expect.stringMatching(/^Delete Rome \(2\)/),
    ]);
    expect(await ana.tap(ana.labels()[0])).toMatch(/has gone: Rome[\s\S]*Paris/);
    await ana.run("keep");
    expect(await ana.run("plan", "1 day in Kyoto")).toContain("Delete one");
    expect(await ana.run("trips")).toContain("20. Rome");
  });
});

describe("a trip's name", () => {
  it("is given by sentence, command or button, and finds the trip again", async () => {
    const ana = await planned("1 day in Rome");
    expect(await ana.tell("call this trip Mum's 60th")).toContain("now called Mum's 60th.");
    await ana.tell("1 day in Paris");
    expect(await ana.tell("rename the Rome trip to Honeymoon")).toContain("Honeymoon");
    expect(await ana.tell("rename the Oslo trip to Fjords")).toContain("no trip by “Oslo”");
    await ana.run("rename", "Work");
    expect(await ana.run("trips")).toMatch(/1\. Work · Paris[\s\S]*2\. Honeymoon · Rome/);
    expect(await ana.tell("delete the Honeymoon trip")).toMatch(/Delete Honeymoon · Rome/);
    await ana.tap("Back");
    await ana.tap("Rename");
    expect(await ana.tell("Roman holiday")).toMatch(/Roman holiday · Rome · 1 day/);
    expect(await ana.tell("把行程改名为出差")).toContain("“出差”");
  });
});

describe("a packing list", () => {
  it("shows its ticks when it is asked for again", async () => {
    const ana = await planned();
    expect(await ana.tell("I've packed my phone charger")).toMatch(/✅ .*charger/i);
    expect(await ana.tell("packing list")).toMatch(/✅ .*charger/i);
  });
});

describe("a trip's card", () => {
  it("keeps the buttons that do not fit behind More", async () => {
    const ana = await planned("1 day in Rome");
    expect(ana.labels().join()).not.toContain("PDF");
    await ana.tap("More");
    expect(ana.labels().join()).toContain("PDF");
  });

  it("says back a wish that it could not read", async () => {
    const card = await stage.traveller().tell("1 day in Rome, and it has to be zorbulent throughout");
    expect(card).toMatch(/❓.*zorbulent/);
  });
});

describe("what changes no trip", () => {
  let ana;
  beforeAll(async () => {
    ana = await planned("3 days in Rome from 12 April, from Paris, 2 adults");
  });

  async function answerTo(text) {
    const answer = await ana.tell(text);
    expect(answer).not.toContain("What changed");
    expect(await ana.run("undo")).toContain("no change to undo");
    return answer;
  }

  it.each([
    ["what time is our flight?", /Day 1.*Flight: Charles de Gaulle[\s\S]*Day 3.*Flight: Rome/],
    ["how much is the total in dollars?", /€[\d,]+[\s\S]*\$[\d,]+/],
    ["which day has the most walking?", /Day \d[\s\S]*(?:🚶 [\d.]+ k?m[\s\S]*){3}/],
    ["should we tip?", /Rome.*Tipping/],
    ["is it safe?", /Rome.*112/],
    ["is there a dress code?", /Rome.*Dress/],
    ["would Madrid be cheaper?", /Madrid.*€[\d,]+/s],
    ["I packed the charger", /charger/i],
    ["keep the Colosseum", /Colosseum|nothing/i],
  ])("answers “%s”", async (text, answer) => expect(await answerTo(text)).toMatch(answer));

  it("ticks what was packed, and remembers no packed pace", async () => {
    await ana.tell("I packed the charger");
    await ana.tap(/Tick/i);
    expect(await ana.tap(/Gear/)).toMatch(/✅ Charger/);
    expect(await ana.run("memory")).not.toContain("pace");
  });

  it.each([
    ["Send me the PDF, please!", [".pdf"]],
    ["add it to my calendar", [".ics"]],
    ["导出ＰＤＦ", [".pdf"]],
    ["download the PDF and the calendar", [".ics", ".pdf"]],
    ["no PDF", []],
  ])("sends what “%s” asks for", async (text, endings) => {
    const before = filesOf(ana).length;
    await ana.tell(text);
    const sent = filesOf(ana).slice(before);
    expect(sent.map((name) => name.slice(-4)).sort()).toEqual(endings);
  });

  it.each(["show the map for day 2", "给我看看第二天的地图"])("draws what “%s” asks for", async (text) => {
    await ana.tell(text);
    expect(ana.messages().at(-1).image).toBeDefined();
  });
});
