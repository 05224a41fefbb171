import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openStage, PLATFORMS } from "../support/stage.ts";
import { TODAY, talking } from "./support.ts";
import { MARKUP, startWorld } from "./world.ts";

/** The command, the button, a sentence, and what the answer holds offline for Rome and with stand-ins for Tartu. */
const WAYS = [
  ["attractions", "Things to do", "what else is there to do?", /Lesser known/, /Things to do · Tartu/],
  ["weather", "Weather", "what's the weather like?", /Usual for March/, /Forecast: .*12–21°C/],
  ["packing", "Packing", "what should I pack?", /Underwear and socks ×3/, /type C\/F sockets/],
  ["food", "Food & customs", "what should we eat?", /Carbonara/, /Rye House/],
  ["stays", "Stays", "where should we stay?", /a room a night/, /Hotel Faraway/],
  ["bookahead", "Book ahead", "what do I need to book ahead?", /book now/, /Forge Museum/],
  ["notes", "Travellers' tips", "any tips?", /Termini/, /Pickpockets work the bus station/],
  ["photos", "Photos", "show me photos", /See photos on Wikimedia/, /Ann & Co, CC BY-SA 4.0/],
  ["links", "Links", "any useful links?", /Rome on Wikivoyage/, /serper2.example/],
];

const textOf = (messages) => messages.map(({ text }) => text).join("\n\n");

async function pressOnCard(person, card, label) {
  if (card.buttons.some((button) => button.label === label)) return person.tap(label, { on: card });
  await person.tap("More", { on: card });
  return person.tap(label);
}

async function planning(stage, person, text) {
  const traveller = talking(stage, person);
  await traveller.command("plan", text);
  const card = await traveller.waitFor("", { button: "Things to do" });
  await stage.settled(traveller);
  return [traveller, card];
}

describe.each(PLATFORMS)("on %s", (platform) => {
  describe.each(["offline", "with stand-ins"])("%s", (mode) => {
    const isLive = mode !== "offline";
    let stage;
    let world;
    let ana;
    let card;
    beforeAll(async () => {
      world = isLive ? await startWorld() : undefined;
      stage = await openStage(platform, { today: TODAY, settings: world?.keyed });
      [ana, card] = await planning(stage, stage.dm("Ana"), `2 days in ${isLive ? "Tartu" : "Rome"} from 9 March`);
      if (isLive) await ana.waitFor(/Forge Museum.*Book now.*14 days ahead/);
    });
    afterAll(async () => {
      await stage.close();
      await world?.close();
    });

    it.each(WAYS)("answers %s by command, button and sentence alike", async (command, label, sentence, ...holds) => {
      const answer = async (act) => (await act).findLast(({ text }) => text.includes(`${label} · `))?.text;
      const byCommand = await answer(ana.run(command));
      expect(byCommand).toMatch(holds[Number(isLive)]);
      expect(await answer(pressOnCard(ana, card, label))).toBe(byCommand);
      expect(await answer(ana.tell(sentence))).toBe(byCommand);
    });

    if (isLive) {
      it("puts a warning on its stop once the card is out", async () => {
        const days = textOf([...(await ana.run("trip", "1")), ...(await ana.run("trip", "2"))]);
        expect(days).toMatch(/Dome Cathedral.*\n.*⚠️ Beware of icy steps/);
      });

      it("shows a photo of one of a day's sights, with its credit", async () => {
        const withPhoto = async () =>
          [...(await ana.run("trip", "1")), ...(await ana.run("trip", "2"))].find(({ image }) => image);
        await expect.poll(async () => (await withPhoto())?.text, { timeout: 10_000 }).toContain("CC BY-SA 4.0");
      });

      it("shows markup and mentions in a note as text", async () => {
        const [{ text, pings, links }] = await ana.run("notes");
        expect(text.replaceAll("\u200b", "")).toContain(MARKUP);
        expect(pings).toEqual([]);
        expect(links.filter(({ text }) => text === "the gate")).toEqual([]);
      });

      it("shows a further photo with its credit", async () => {
        const [first] = await ana.run("photos");
        const [next] = await ana.tap(first.buttons[0].label);
        expect(next.text).toContain("CC BY-SA 4.0");
        expect(next.image).toBeTruthy();
        expect(next.image).not.toEqual(first.image);
      });
    } else if (platform === "discord") {
      // These go through no code that a platform has of its own.
      it("answers several questions in one reply, with no trip, in the asker's language", async () => {
        const answers = await talking(stage, stage.dm("Bo")).tell("罗马天气怎么样，要带什么");
        expect(answers).toHaveLength(1);
        expect(answers[0].text).toMatch(/天气 · 罗马[\s\S]*行李清单 · 罗马/);
      });

      it("asks which city, and then answers", async () => {
        const cy = talking(stage, stage.dm("Cy"));
        await cy.run("food");
        expect(textOf(await cy.tell("Lisbon"))).toContain("Food & customs · Lisbon");
      });

      it("adds a sight and moves to another stay", async () => {
        const [dee] = await planning(stage, stage.dm("Dee"), "2 days in Paris from 13 April");
        const days = async () => textOf([...(await dee.run("trip", "1")), ...(await dee.run("trip", "2"))]);
        const [sights] = await dee.run("attractions");
        const { label } = sights.buttons.find(({ label }) => label.startsWith("Add "));
        if (textOf(await dee.tap(label)).includes("would have to go")) await dee.tap("Go ahead");
        expect(await days()).toContain(label.replace(/^Add |…$/g, ""));
        await stage.advance(60_000);
        expect(textOf(await dee.tap(label, { on: sights }))).toContain("already in the plan");

        const [stays] = await dee.run("stays");
        for (const { label } of stays.buttons.slice(1)) {
          if (textOf(await dee.tap(label, { on: stays })).includes("would have to go")) await dee.tap("Go ahead");
          expect(await days()).toContain(label.replace(/^\S+ |…$/g, ""));
        }
      });

      it("has a button for each further city of a tour", async () => {
        const [eve] = await planning(stage, stage.dm("Eve"), "2 days in Kyoto then 2 days in Osaka from 13 April");
        expect(textOf(await eve.run("packing"))).toContain("Kyoto → Osaka");
        await eve.run("food");
        expect(textOf(await eve.tap("Osaka"))).toContain("Food & customs · Osaka");
      });
    }

    if (!isLive) {
      it("keeps each member's ticks apart, and remembers them", async () => {
        const group = stage.group();
        await talking(stage, stage.dm("Fay")).run("start");
        await talking(stage, stage.dm("Gus")).run("start");
        const [fay, gus] = [group.as("Fay"), group.as("Gus")];
        await fay.command("packing", "Oslo in March");
        const list = await fay.waitFor("Packing · Oslo");
        await fay.press("Tick things off");
        await fay.press("Passport");
        await fay.waitFor(/1 of \d+ packed[\s\S]*✅ Passport/);
        await gus.press("Tick things off", { on: list });
        await gus.waitFor(/0 of \d+ packed/);
        await fay.press("Tick things off", { on: list });
        await fay.waitFor(/1 of \d+ packed/);
        expect(textOf(group.seen())).not.toContain("packed");
      });
    }
  });
});
