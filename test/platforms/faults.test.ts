import * as fc from "fast-check";
import { expect, it } from "vitest";
import { openStage, PLATFORMS } from "../support/stage.ts";

it.each(PLATFORMS)("on %s every plan gets its card through 429s, 5xx and lost replies", async (platform) => {
  const stage = await openStage(platform);
  try {
    const dice = fc.sample(fc.noBias(fc.nat(9)), { seed: 3, numRuns: 5000 });
    for (const fault of [429, 500, "drop"]) {
      stage.fake.inject({
        on: ({ kind }) => ["send", "edit", "remove"].includes(kind) && dice.pop() === 0,
        fault,
        times: 8,
      });
    }
    const people = Array.from({ length: 8 }, (_, n) => stage.dm(`Traveller ${n}`));
    await Promise.all(people.map((person) => person.command("plan", "1 day in Rome on 12 April")));
    await stage.settled(...people);
    expect(new Set(stage.fake.calls.map(({ status }) => status))).toContain(502);
    for (const person of people) {
      const cards = person.messages().filter(({ text }) => text.includes("Checked"));
      const lost = stage.fake.calls.filter(
        ({ chat, kind, dropped }) => chat === person.room.chat && kind === "send" && dropped,
      );
      expect(cards.length, person.transcript()).toBeGreaterThan(0);
      expect(cards.length, person.transcript()).toBeLessThanOrEqual(platform === "discord" ? 1 : 1 + lost.length);
    }
    expect(stage.fake.limited).toEqual([]);
  } finally {
    await stage.close();
  }
});
