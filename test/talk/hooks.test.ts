import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { textCard } from "../../src/chat/card.ts";
import { learnFromSwaps } from "../../src/features/personal/memory.ts";
import { currentTrip, keepTrip, MOST_TRIPS, shelfOf, storeTrip } from "../../src/features/trips/store.ts";
import { openTalk } from "./support.ts";

const command = (name, handle) => ({ name, description: { en: name, zh: name }, response: "public", handle });

function probes(talk, state) {
  return {
    commands: [
      command("story", async (turn) => {
        const trip = await currentTrip(turn);
        await storeTrip(turn, { ...trip, story: "Once upon a time" });
        await talk.redraw(turn, trip.id);
      }),
      command("decorate", async (turn) => {
        state.section = "Who is in: everyone";
        await talk.redraw(turn, (await currentTrip(turn)).id);
      }),
      command("approve", async (turn) => talk.replan(turn, ...state.proposal, { approved: true })),
      command("swap", (turn) => learnFromSwaps(turn, Array(3).fill({ dropped: { kind: "sight", tags: ["museums"] } }))),
      command("fill", async (turn) => {
        const trip = await currentTrip(turn);
        for (let at = (await shelfOf(turn)).entries.length; at < MOST_TRIPS; at++)
          await storeTrip(turn, { ...trip, id: `copy${at}` });
      }),
      command("keep", async (turn) => {
        for (const { id } of (await shelfOf(turn)).entries) await keepTrip(turn, id);
      }),
    ],
    async claim(turn, { text }, trip) {
      if (text.startsWith("drop")) turn.reply(textCard(`Claimed for ${trip.asked.destinations}`));
      return text.startsWith("drop");
    },
    reader: () => state.reader,
    async companion(turn, { text }) {
      turn.reply(textCard(`Companion: ${text}`));
      return true;
    },
    shapeOrder: async (_, order) => ({ ...order, limits: state.limits }),
    unkeptLimits: (turn, [{ clashes }]) => turn.whisper(textCard("Your limit was not kept"), clashes[0].owner),
    propose(turn, trip, request) {
      state.proposal = [trip, request];
      turn.post(textCard("Proposed"));
    },
    tripButtons: ({ id }) =>
      [..."ABCDEFGH"].map((letter) => ({ label: `Extra ${letter}`, action: "trip", args: [id] })),
    tripCard: async (_turn, _trip, card) =>
      state.section ? { ...card, sections: [...card.sections, { lines: [state.section] }] } : card,
  };
}

describe("what features can hook into", () => {
  const state: Record<string, unknown> = {};
  let stage;
  beforeAll(async () => {
    stage = await openTalk("discord", (talk) => [probes(talk, state)]);
  });
  afterAll(() => stage.close());

  it("offers a message to a claim only while there is a trip, and what nobody takes to the companion", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("drop it")).toBe("Companion: drop it");
    await ana.tell("1 day in Rome");
    expect(await ana.tell("drop Paris")).toBe("Claimed for Rome");
    expect(await ana.tell("is it rude to whistle?")).toContain("Companion");
  });

  it("asks the reader only about what the rules left unread, and does without one that fails", async () => {
    const ana = stage.traveller();
    const heard = [];
    state.reader = {
      async run({ text, reading }) {
        heard.push(text);
        if (heard.length > 1) throw new Error("The model is down");
        return { ...reading, unread: undefined, adults: 7 };
      },
    };
    const odd = "1 day in Rome, and it has to be zorbulent throughout";
    await ana.tell("1 day in Rome");
    expect(await ana.tell(odd)).toContain("7 adults");
    expect(await ana.tell(odd)).toMatch(/❓.*zorbulent/);
    expect(heard).toEqual([odd, odd]);
    state.reader = undefined;
  });

  it("redraws the card in place, where neither the story nor a section undoes the other", async () => {
    const ana = stage.traveller();
    await ana.tell("1 day in Rome");
    await ana.run("decorate");
    await ana.run("story");
    expect(ana.messages().map(({ text }) => text)).toEqual([expect.stringMatching(/Once upon[\s\S]*Who is in/)]);
    expect(ana.labels()).not.toContain("Extra H");
    await ana.tap("More");
    expect(ana.labels()).toContain("Extra H");
  });

  it("makes a member's change a proposal, and tells only its owner of a limit that was not kept", async () => {
    const group = stage.group();
    const [ana, bo] = [stage.talking(group.as("Ana")), stage.talking(group.as("Bo"))];
    await ana.run("plan", "1 day in Rome from 12 April");
    expect(await ana.tell("make it 1 day")).toContain("already is");
    expect(await bo.tell("make it 2 days")).toBe("Proposed");
    state.limits = [{ owner: bo.userId, ceiling: { minor: 100, currency: "EUR" } }];
    expect(await bo.run("approve")).toContain("12–13 Apr");
    state.limits = undefined;
    await bo.waitFor("Your limit was not kept");
    expect(
      group
        .seen()
        .map(({ text }) => text)
        .join(),
    ).not.toContain("limit");
    expect(await bo.tap("Undo")).toContain("organiser");
  });

  it("takes two messages that swap, not one, as a dislike", async () => {
    const ana = stage.traveller();
    await ana.run("swap");
    expect(await ana.run("memory")).toContain("avoids museums · too faint");
    await ana.run("swap");
    expect(await ana.tell("1 day in Rome")).toMatch(/💭.*avoids museums/);
  });

  it("says which trip made way for a new one, and refuses rather than drop one that was kept", async () => {
    const ana = stage.traveller();
    await ana.tell("1 day in Rome");
    await ana.run("fill");
    expect(await ana.tell("1 day in Paris")).toMatch(/has gone: Rome[\s\S]*Paris/);
    await ana.run("keep");
    expect(await ana.tell("1 day in Kyoto")).toContain("Delete one");
    expect(await ana.run("trips")).toContain("20. Rome");
  });
});
