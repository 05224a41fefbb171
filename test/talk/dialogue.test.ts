import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { textCard } from "../../src/chat/card.ts";
import { dialogueOf } from "../../src/conversation/dialogue.ts";
import { PLATFORMS } from "../support/stage.ts";
import { openChat } from "./support.ts";

const probes = {
  old: (turn) => turn.reply({ ...textCard("Once"), buttons: [[{ label: "Old", action: "gone" }]] }),
  heard: async (turn) => turn.reply(textCard(`Heard ${(await dialogueOf(turn)).history.length}`)),
};

describe.each(PLATFORMS)("dialogue on %s", (platform) => {
  let stage;
  beforeAll(async () => {
    stage = await openChat(platform, { echoes: true, probes });
  });
  afterAll(() => stage.close());

  it("welcomes, and lists every command in the language of the user", async () => {
    expect(await stage.traveller().run("start")).toContain("3 days in Kyoto");
    const help = await stage.traveller({ locale: "zh" }).run("help");
    for (const name of ["plan", "trip", "trips", "cancel", "memory", "settings", "forget"]) {
      expect(help).toMatch(new RegExp(`/${name} – \\p{Script=Han}`, "u"));
    }
  });

  it("carries a topic on through fragments, in either language", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("weather in Paris this weekend?")).toBe("<weather Paris 2027-03-06 2027-03-07>");
    expect(await ana.tell("and tomorrow?")).toBe("<weather Paris 2027-03-02 2027-03-02>");
    expect(await ana.tell("what about Lyon")).toBe("<weather Lyon 2027-03-02 2027-03-02>");
    expect(await ana.tell("那后天呢")).toBe("<weather Lyon 2027-03-03 2027-03-03>");
    expect(await ana.tell("and the day after?")).toBe("<weather Lyon 2027-03-04 2027-03-04>");
  });

  it("answers several intents in one message", async () => {
    const ana = stage.traveller();
    await ana.tell("weather tomorrow, and any trains to Xi'an?");
    expect(ana.messages().map(({ text }) => text)).toEqual([
      expect.stringMatching(/<weather Xi'an[\s\S]*[Tt]rain|<weather Xi'an[\s\S]*leaving from/),
    ]);
  });

  it("explains a button that nothing handles any more", async () => {
    const ana = stage.traveller();
    await ana.run("old");
    expect(await ana.tap("Old")).toContain("expired");
  });
});

describe("dialogue", () => {
  let stage;
  beforeAll(async () => {
    stage = await openChat("telegram", { echoes: true, probes });
  });
  afterAll(() => stage.close());

  it("declines what is off topic, and owns up to a command that it lacks", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("write me a python script to sort a list")).toContain("can't help with that one");
    expect(await ana.run("teleport")).toContain("don't know /teleport");
    expect(await ana.tell("thanks!")).toContain("pleasure");
  });

  it("puts one question for two intents, and the answer serves both", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("what's the weather tomorrow, and where should I eat?")).toBe("Which city do you mean?");
    expect(await ana.tell("Oslo")).toMatch(/<weather Oslo 2027-03-02[\s\S]*<food Oslo/);
  });

  it("takes a shared location for the city that it lies in", async () => {
    const ana = stage.traveller();
    await ana.tell("weather tomorrow?");
    await ana.sendLocation({ lat: 41.89, lon: 12.49 });
    expect((await ana.waitFor("<weather")).text).toContain("Rome 2027-03-02");
  });

  it("drops a question when the user moves on or cancels", async () => {
    const ana = stage.traveller();
    await ana.run("plan", "2 days");
    expect(await ana.tell("weather in Oslo tomorrow")).toContain("<weather Oslo");
    await ana.run("plan");
    expect(await ana.tell("never mind")).toContain("Stopped");
    expect(await ana.run("cancel")).toContain("nothing to cancel");
  });

  it("takes day 3 to mean that day's city and date", async () => {
    const ana = stage.traveller();
    await ana.tell("2 days in Rome then 2 days in Florence from 12 April");
    expect(await ana.tell("weather day 3?")).toBe("<weather Florence 2027-04-14 2027-04-14>");
    expect(await ana.tell("and day 1?")).toBe("<weather Rome 2027-04-12 2027-04-12>");
    expect(await ana.tell("weather day 9?")).toContain("only 4 days");
    expect(await ana.tell("where to eat in Florence?")).toBe("<food Florence 2027-04-14 2027-04-15>");
  });

  it("counts tomorrow in the user's zone, else their home's, else the city's", async () => {
    const ana = stage.traveller();
    expect(await ana.tell("weather in Auckland tomorrow")).toContain("2027-03-03");
    await ana.run("settings", "home London");
    expect(await ana.tell("weather in Auckland tomorrow")).toContain("2027-03-02");
    expect(await ana.run("settings", "time zone gmt+12:45")).toContain("UTC+12:45");
    expect(await ana.tell("weather in Paris tomorrow")).toContain("2027-03-03");
  });

  it("speaks the message's language, else the setting, else the conversation's last", async () => {
    const ana = stage.traveller();
    await ana.tell("你好");
    expect(await ana.run("cancel")).toContain("没有可取消");
    await ana.run("settings", "language English");
    expect(await ana.tell("谢谢")).toContain("不客气");
    expect(await ana.run("cancel")).toContain("nothing to cancel");
  });

  it("hands a typed answer to the feature that awaits it, once", async () => {
    const ana = stage.traveller();
    await ana.run("settings");
    await ana.tap("Currency");
    expect(await ana.tell("usd")).toContain("Currency · USD");
    expect(await ana.tell("gbp")).not.toContain("Currency · GBP");
  });

  it("bounds its history", async () => {
    const ana = stage.traveller();
    for (let count = 0; count < 42; count++) await ana.say("thanks");
    expect(await ana.run("heard")).toContain("Heard 40");
  });

  it("keeps one member from answering another's question", async () => {
    const group = stage.group();
    const [ana, bo] = [stage.talking(group.as("Ana")), stage.talking(group.as("Bo"))];
    await stage.dm("Bo").command("start");
    await ana.run("plan");
    await bo.press("Paris");
    await bo.waitFor("for someone else");
    expect(await ana.tap("Rome")).toContain("how long");
  });
});
