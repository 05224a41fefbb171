import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { sightsOf } from "../../src/render/describe.ts";
import { remarksIn, visitMinutesIn } from "../../src/sources/notes/remarks.ts";
import { startModelServer } from "../support/model-server.ts";
import { openGuide } from "./support.ts";
import { startWorld } from "./world.ts";

const TARTU = { city: "Tartu" };
const TRIP = { destinations: ["Tartu"], startDate: "2027-04-12", days: 3 };
let world;
beforeAll(async () => {
  world = await startWorld();
});
beforeEach(() => world.troubles.clear());
afterAll(() => world.close());

describe("links", () => {
  const hosts = ({ links }) => links.map(({ url }) => new URL(url).host);

  it("are five web pages from five sites", async () => {
    const answer = await openGuide(world.keyed).ask("links", TARTU);
    expect(hosts(answer)).toEqual([2, 3, 4, 5, 6].map((at) => `serper${at}.example`));
  });

  it("come from Tavily when Serper fails, and from the guide and the sights when both do", async () => {
    world.troubles.set("SERPER_URL", "nonsense");
    expect(hosts(await openGuide(world.keyed).ask("links", TARTU))[0]).toBe("tavily2.example");
    world.troubles.set("TAVILY_URL", "rate-limit");
    const answer = await openGuide(world.keyed).ask("links", TARTU);
    expect(hosts(answer).join()).toMatch(/^en.wikivoyage.org(,sight\d.example){4}$/);
    expect(answer.caveats).toEqual(["No answer yet from Serper, Tavily."]);
  });
});

describe("photos", () => {
  it("carry their author and licence, and one without a licence is left out", async () => {
    const { photos, searches } = await openGuide(world.keyless).ask("photos", TARTU);
    expect(photos.find(({ name }) => name === "Amber Museum")).toMatchObject({
      url: "https://upload.wikimedia.org/960px-Q1%20view.jpg",
      credit: "Ann & Co, CC BY-SA 4.0",
      page: "https://commons.wikimedia.org/wiki/File%3AQ1_view.jpg",
    });
    expect(searches.map(({ name }) => name).sort()).toEqual(["Birch Park", "Cloth Hall Museum"]);
  });

  it("give way to links when Commons is down", async () => {
    world.troubles.set("COMMONS_URL", "nonsense");
    const answer = await openGuide(world.keyless).ask("photos", TARTU);
    expect([answer.photos.length, answer.searches.length]).toEqual([0, 6]);
    expect(answer.caveats.join()).toContain("Wikimedia Commons");
  });
});

describe("travellers' notes", () => {
  it("are quoted with their links, read once for the city, and reach later plans", async () => {
    const { ask, plan } = openGuide(world.keyless);
    const { notes } = await ask("notes", TARTU);
    expect(notes[0]).toEqual({
      kind: "warning",
      text: "Pickpockets work the bus station on market days.",
      source: "Wikivoyage",
      url: "https://en.wikivoyage.org/wiki/Tartu",
    });
    expect(JSON.stringify(notes)).not.toMatch(/Don't miss|This is seldom/);
    const asked = world.requests.length;
    await ask("notes", TARTU);
    expect(world.requests.length).toBe(asked);

    const planned = await plan(TRIP);
    const stop = (name) => sightsOf(planned.days).find((sight) => sight.name === name);
    expect(stop("Amber Museum").minutes).toBe(150);
    expect(stop("Forge Museum").bookDaysAhead).toBe(14);
    expect(stop("Dome Cathedral").notes).toMatchObject([
      { kind: "warning", text: expect.stringContaining("icy steps") },
    ]);
    const { bookings } = await ask("bookahead", { ...TARTU, plan: planned });
    expect(bookings.map(({ place }) => place.name)).toEqual(["Forge Museum"]);
  });

  it("use only Xiaohongshu's read tools, and add a place only once a map has located it", async () => {
    const { ask, read } = openGuide(world.keyed);
    const text = await read("notes", TARTU, "zh");
    expect(text).toContain("火车站门口拉客的车千万别坐！ · 小红书");
    expect(text).toContain("https://www.xiaohongshu.com/explore/n1?xsec_token=t%2F1%3D");
    expect(new Set(world.mcp.calls.map(({ tool }) => tool))).toEqual(
      new Set(["check_login_status", "search_feeds", "get_feed_detail"]),
    );
    const places = (await ask("attractions", TARTU, "zh")).best.map(({ place }) => place);
    expect(places.find(({ name }) => name === "玩具博物馆")).toMatchObject({
      lat: 58.39,
      minutes: 90,
      bookDaysAhead: 3,
    });
    expect(JSON.stringify(places) + text).not.toMatch(/月球酒吧|夜景/);
  });

  it("go on without a source that is logged out, and say so", async () => {
    world.state.loggedIn = false;
    const text = await openGuide(world.keyed).read("notes", TARTU);
    world.state.loggedIn = true;
    expect(text).toMatch(/Pickpockets[\s\S]*No answer yet from 小红书/);
  });

  it("take a model's choice and wording, but not its figures, links or places", async () => {
    const server = await startModelServer({
      personality: "ollama",
      answer({ name, data, instructions }) {
        if (name !== "travellers_notes") return { remarks: ["Go on foot.", "Entry is €5.", "See evil.com"] };
        expect(instructions).not.toContain("touts");
        const id = (words) =>
          Number.parseInt(
            data.split("\n").find((line) => line.includes(words)),
            10,
          );
        const notes = [
          { id: id("拉客"), kind: "warning", text: "Refuse rides from touts at the station.", place: "Atlantis" },
          { id: id("Pickpockets"), kind: "warning", text: "Pickpockets: call 555 0100.", place: "" },
          { id: 999, kind: "tip", text: "Made up.", place: "" },
        ];
        return { notes };
      },
    });
    const answer = await openGuide({ ...world.keyed, ...server.settings }).ask("notes", { ...TARTU, remarks: true });
    await server.stop();
    expect(answer.notes.slice(0, 2)).toMatchObject([
      { text: "Refuse rides from touts at the station.", source: "小红书" },
      { text: "Pickpockets work the bus station on market days." },
    ]);
    expect(JSON.stringify([answer, world.requestsTo("PHOTON_URL")])).not.toMatch(/Made up|Atlantis/);
    expect(answer.remarks).toEqual(["Go on foot."]);
  });

  it.each([
    ["Allow 2-3 hours for it.", 150],
    ["Allow at least an hour.", 60],
    ["Spend half an hour there.", 30],
    ["建议预留两个半小时", 150],
    ["游玩时间：40分钟", 40],
    ["Allow 2 hours to get there.", undefined],
    ["It is open 24 hours.", undefined],
  ])("read the length of a visit in %s", (text, minutes) => expect(visitMinutesIn(text)).toBe(minutes));

  it("are short single lines, whatever was written", () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("Avoid the ", "📍", "。", "\n", "别去", ". A"),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        for (const { text } of remarksIn({ text: pieces.join(""), source: "s", url: "u" })) {
          expect(text).toMatch(/^\P{Cc}{1,220}$/u);
        }
      }),
      { seed: 6, numRuns: 200 },
    );
  });
});
