import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { isAboutAny } from "../../src/trip/foods.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { EVERYWHERE } from "../group/everywhere.ts";
import { insist, openCircles } from "./circle.ts";

describe.each(EVERYWHERE)("a secret on %s", (platform) => {
  let world;
  const plans = [];
  beforeAll(async () => {
    world = await openCircles(platform);
    world.stage.world.tamper = (answer) => {
      plans.push(answer.itinerary?.plan);
      return answer;
    };
  });
  afterAll(() => world.close());

  it("is asked for its currency in private, and saved from the answer", async () => {
    const [ana, bo] = await world.circle("Ana", "Bo");
    await bo.openLimits();
    if (platform === "web") await bo.tap("Set my limits", { budget: "4517", needs: "vegan" });
    else await bo.whisper("4517, vegan");
    await bo.waitFor(/Which currency/);
    await bo.whisper(platform === "discord" ? "4517 EUR" : "EUR");
    await bo.waitFor(/at most €4,517 in all, journeys included, vegan/);
    expect(ana.all()).not.toMatch(/\b4,?517\b|vegan|currency/);
  });

  it("is saved from /limits, and so is a figure that follows", async () => {
    const [ana, bo] = await world.circle("Ana", "Bo");
    await ana.run("plan", "1 day in Rome");
    await bo.run("limits", "4003 EUR, vegetarian");
    await bo.waitFor(/at most €4,003 in all, journeys included, vegetarian/);
    await bo.tell("4111 EUR");
    await bo.waitFor(/at most €4,111 in all/);
    if (platform !== "web") await bo.waitFor(/Others in the group can read that message/);
    if (platform === "telegram") {
      await bo.whisper("4222 EUR");
      await bo.waitFor(/at most €4,222 in all/);
    }
    expect(ana.all()).not.toMatch(/\b4,?(?:003|111|222)\b|vegetarian|proposes/);
  });

  it.each(["max 613 EUR for Lisbon", "613 EUR for 3 days in Lisbon", "I can't afford more than 613 euros"])(
    "is a limit and no trip when it is told as: %s",
    async (text) => {
      const [, bo] = await world.circle("Ana", "Bo");
      const planned = plans.length;
      await bo.confide(text);
      await bo.waitFor(/at most €613 in all/);
      expect(plans).toHaveLength(planned);
    },
  );

  it("does not swallow what its owner next tells the group", async () => {
    const [ana, bo] = await world.circle("Ana", "Bo");
    await bo.confide("900 EUR");
    await bo.tell("I paid 60 EUR for dinner");
    expect(await ana.run("balance")).toContain("€30");
    expect(bo.all()).not.toContain("at most €60");
  });

  it.each(["told", "remembered"])(
    "keeps an allergy that was %s out of the plan's meals, and out of sight",
    async (how) => {
      const [ana, bo] = await world.circle("Ana", "Bo");
      const fishy = () =>
        itemsOf(plans.at(-1).days, "meal").flatMap(({ place }) =>
          place && isAboutAny(place, ["seafood"]) ? place.name : [],
        );
      await ana.run("plan", "3 days in Lisbon");
      const [restaurant] = fishy();
      expect(restaurant).toBeDefined();
      if (how === "told") await bo.confide("I'm allergic to seafood");
      else {
        await bo.runUnseen("memory", "allergic to seafood");
        await bo.run("memory");
        await bo.tap("Use for this group");
      }
      await bo.waitFor(/no seafood[\s\S]*ask at the table/);
      await insist(ana, "make it 4 days");
      expect(fishy()).toEqual([]);
      expect(await insist(ana, `add ${restaurant}`)).toContain("Your trip is as it was");
      await bo.waitFor(/would have broken your limit/);
      await ana.run("undo");
      expect([plans.at(-1).days.length, fishy()]).toEqual([3, []]);
      await ana.tap("Day 1");
      expect(ana.all()).not.toMatch(/no seafood|allerg|ask about/i);
    },
  );

  it.runIf(platform === "web")(
    "stays out of the room when it is no limit, or answers another private question",
    async () => {
      const [ana, bo] = await world.circle("Ana", "Bo");
      await ana.run("plan", "1 day in Rome");
      for (const text of ["I have a stoma", "weather in Oslo", "undo"]) {
        await bo.openLimits();
        expect(await bo.tell(text)).toContain("Nobody else saw that");
      }
      await bo.confide("900 EUR");
      expect(await bo.whisper("lol sounds good")).toBe("");
      expect(ana.all()).toContain("lol sounds good");
      await bo.run("settings", "home");
      expect(await bo.tell("Tartu")).toContain("Tartu");
      await bo.tell("make it 2 days");
      await ana.waitFor(/proposes a change/);
      expect(ana.all()).not.toMatch(/stoma|Oslo|Tartu|Nobody else/);
    },
  );

  it("is not in a link or its files, though the plan was made for it", async () => {
    const [ana] = await world.circle("Ana");
    const wishes = "halal, wheelchair, allergic to kiwi, budget 7,319 EUR, somewhere to scatter ashes";
    await ana.run("plan", `2 days in Paris for 2 adults and a child aged 7, ${wishes}`);
    expect(plans.at(-1).request).toMatchObject({ diet: ["halal"], wheelchair: true, avoidFoods: ["kiwi"] });
    const texts = await world.published(ana);
    for (const part of ["", "/files/pdf", "/files/json", "/files/calendar"]) expect(texts[part]).toContain("Paris");
    const personal = new RegExp(
      `.{0,40}(?:halal|清真(?!寺)|wheelchair|轮椅|kiwi|(?<![\\w.])7,?319\\b|ashes|childAges|age=7|${ana.name}).{0,40}`,
      "gi",
    );
    expect(Object.values(texts).join("\n").match(personal)).toBeNull();
  });
});

it("a link shows nothing that is remembered of its owner", async () => {
  const world = await openCircles("discord");
  const ana = world.stage.chat().inPrivate("Ana");
  await ana.run("memory", "halal, wheelchair");
  expect(await ana.run("plan", "2 days in Rome")).toMatch("wheelchair access, halal meals");
  expect(
    Object.values(await world.published(ana))
      .join("\n")
      .match(/.{0,60}(?:halal|清真(?!寺)|wheelchair|轮椅).{0,60}/gi),
  ).toBeNull();
  await world.close();
});
