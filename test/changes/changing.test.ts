import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openChat } from "../talk/support.ts";

let stage;
beforeAll(async () => {
  stage = await openChat("telegram", { echoes: true });
});
afterAll(() => stage.close());

async function planned(text = "3 days in Kyoto from 12 April, 2 adults") {
  const traveller = stage.traveller();
  await traveller.tell(text);
  return traveller;
}

describe("the faults that other planners shipped", () => {
  it("keeps a booked show on its date when the trip starts a day earlier", async () => {
    const ana = await planned("Kyoto 9 to 11 April");
    if (/would have to go/.test(await ana.tell("I have tickets for Miyako Odori on day 2 at 16:30")))
      await ana.tap("Go ahead");
    expect(await ana.tell("start a day earlier")).toMatch(/9–11 Apr 2027 → 8–10 Apr 2027/);
    expect(await ana.tell("what's on day 3?")).toMatch(/Sat 10 Apr[\s\S]*16:30.*Miyako Odori/);
  });

  it("makes six days four in the plan, its budget and its export, and names what was dropped", async () => {
    const ana = await planned("6 days in Kyoto from 12 April");
    const before = await ana.tell("how much is the whole trip?");
    const answer = await ana.tell("make it 4");
    expect(/would have to go/.test(answer) ? await ana.tap("Go ahead") : answer).toMatch(
      /Dropped: \w[\s\S]*Kyoto · 4 days/,
    );
    expect(await ana.tell("how much is the whole trip?")).not.toEqual(before);
    expect(await ana.tell("what does day 5 cost?")).toMatch(/isn't a day of this trip/);
    await ana.tell("send me the json");
    const [file] = (await ana.waitFor(({ files }) => files.length > 0)).files;
    expect(JSON.parse(String(file.bytes)).days).toHaveLength(4);
  });

  it("ends the last day in time for the train, and takes a later word on it instead", async () => {
    const ana = await planned();
    await ana.tell("our train home leaves at 15:00");
    expect(await ana.tell("what's on day 3?")).toMatch(/Depart/);
    await ana.tell("actually the train leaves at 18:00");
    expect(stage.asked().pins).toMatchObject([{ type: "departure", time: "18:00" }]);
  });

  it("tells whether a sight is open by the clock where it stands", async () => {
    const ana = await planned("2 days in Seoul from 12 April");
    await ana.run("settings", "timezone Asia/Singapore");
    // From noon UTC to 09:30 on Thursday: 17:30 in Singapore.
    await stage.advance((2 * 24 + 21.5) * 3600_000);
    expect(await ana.tell("is Gyeongbokgung open now?")).toMatch(/is closed now: it is 18:30 there[\s\S]*approximate/);
  });
});

describe("changing a plan", () => {
  it("lets a change replace the one that it contradicts", async () => {
    const ana = await planned();
    expect(await ana.tell("drop Kinkaku-ji")).toMatch(/Dropped: Kinkaku-ji/);
    expect(await ana.tell("add the Golden Pavilion to day 3")).toMatch(/Added: Kinkaku-ji \(Day 3\)/);
    await ana.tell("start at 11 on day 2");
    await ana.tell("start at 9:30 on day 2");
    expect(stage.asked()).toMatchObject({
      dayRules: [{ day: 2, startAt: "09:30" }],
      pins: [{ name: "Kinkaku-ji", day: 3 }],
    });
    expect(stage.asked().exclude ?? []).toEqual([]);
  });

  it("asks which stop is meant, and then makes all the message's changes at once", async () => {
    const ana = await planned();
    const orders = stage.planner.orders.length;
    expect(await ana.tell("drop the temple, and one more person is coming")).toMatch(/one of these/);
    expect(stage.planner.orders).toHaveLength(orders);
    const [, label] = ana.labels();
    const [, name] = /^Drop (.+) \+ \+1 adult$/.exec(label);
    expect(await ana.tap(label)).toMatch(new RegExp(`2 adults → 3 adults[\\s\\S]*Dropped: .*${name}`));
  });

  it("swaps a stop by buttons alone", async () => {
    const ana = await planned();
    await ana.tell("day 2");
    await ana.tap("✏️ Change this day");
    const [stop] = ana.labels();
    await ana.tap(stop);
    await ana.tap("Swap it");
    const [other] = ana.labels();
    expect(await ana.tap(other)).toMatch(new RegExp(`Added: .*${other}[\\s\\S]*Dropped: .*${stop}`));
  });

  it("keeps a stop when what should replace it is unknown", async () => {
    const ana = await planned();
    const answer = await ana.tell("swap Kinkaku-ji for the Zorblatt Pavilion");
    expect(answer).toMatch(/no place called “Zorblatt Pavilion”/);
    expect(answer).not.toMatch(/Dropped/);
  });

  it("drops the whole of a day trip", async () => {
    const ana = await planned("3 days in Paris from 12 April");
    if (/would have to go/.test(await ana.tell("add Versailles"))) await ana.tap("Go ahead");
    expect(await ana.tell("drop Versailles")).toMatch(/Dropped: .*Palace of Versailles/);
    expect(await ana.tell("my trip")).not.toMatch(/Versailles|Trianon/);
  });

  it("makes a trip cheaper by at least a tenth", async () => {
    const ana = await planned();
    const [, before, after] = /Total: ¥([\d,]+).* → ¥([\d,]+)/.exec(await ana.tell("cheaper"));
    expect(Number(after.replace(",", ""))).toBeLessThan(0.9 * Number(before.replace(",", "")));
  });

  it("takes a shared location as the hotel", async () => {
    const ana = await planned();
    await ana.sendLocation({ lat: 35.003, lon: 135.768 });
    await ana.waitFor(/as your hotel/);
    expect(await ana.tap("It's my hotel")).toMatch(/Stay: .* → Your hotel/);
  });

  it("takes no dislike from the sights that are taken out of one trip", async () => {
    const ana = await planned();
    expect(await ana.tell("swap Kinkaku-ji for Kyoto Aquarium")).toContain("Dropped");
    expect(await ana.tell("no temples on day 3")).toContain("Dropped");
    expect(await ana.run("memory")).toContain("Nothing yet");
  });
});

describe("where features meet", () => {
  const sightsIn = (day) => [...day.matchAll(/\u20e3 (.+?) · /g)].map(([, name]) => name);

  it("puts two stops in the order asked for", async () => {
    const ana = await planned();
    const [first, second] = sightsIn(await ana.tell("day 1"));
    await ana.tell(`see ${second} before ${first}`);
    expect(sightsIn(await ana.tell("day 1")).filter((name) => [first, second].includes(name))).toEqual([second, first]);
    expect(await ana.tell(`${second} before ${first}`)).toMatch(/already comes first/);
  });

  it("ends the last day early enough for time to spare at the station", async () => {
    const ana = await planned();
    expect(await ana.tell("be at the station 2 hours early")).toMatch(/don't have your time of departure/);
    await ana.tell("our train home leaves at 18:00");
    await ana.tell("be at the station 2 hours early");
    const [{ day, endBy }] = stage.asked().dayRules;
    expect([day, endBy <= "15:15"]).toEqual([3, true]);
  });

  it("makes changes in the order sent, though the first must look a place up", async () => {
    const ana = await planned();
    await ana.say("add Kyoto Aquarium");
    await ana.tell("move it to day 2");
    await expect.poll(() => stage.asked().pins).toMatchObject([{ name: "Kyoto Aquarium", day: 2 }]);
  });

  it("moves to a hotel that it offered, and to one whose name tells its area", async () => {
    const ana = await planned("3 days in Tokyo from 12 April");
    await ana.tell("change the hotel");
    const [other] = ana.labels();
    expect(await ana.tap(other)).toContain(`→ ${other}`);
    expect(await ana.tell("we're staying at the Gracery Shinjuku")).toMatch(/→ .*Gracery Shinjuku/);
  });

  it("adds back what was just dropped, and a day trip that was just asked of", async () => {
    const ana = await planned();
    await ana.tell("drop Kinkaku-ji");
    expect(await ana.tell("add it back")).toMatch(/Added: .*Kinkaku-ji/);
    expect(await ana.tell("Nara?")).toMatch(/Nara isn't in the plan/);
    expect(await ana.tell("yes add that")).toMatch(/would have to go/);
    expect(await ana.tap("Go ahead")).toMatch(/Added: .*Todai-ji/);
  });

  it("keeps the exception to a kind that it drops", async () => {
    const ana = await planned("3 days in Rome from 12 April");
    await ana.tell("no museums except the vatican");
    expect(stage.asked()).toMatchObject({ avoid: ["museums"], include: [{ name: "Vatican Museums" }] });
  });

  it("starts a trip from a hotel's confirmation, whose price is no budget", async () => {
    const ana = stage.traveller();
    await ana.tell(
      "Your booking is confirmed\nHotel Artemide, Rome\nCheck-in: 3 May 2027\nCheck-out: 6 May 2027\nTotal: €780",
    );
    await ana.tap("Plan a trip around it");
    expect(stage.asked()).toMatchObject({ startDate: "2027-05-03", pins: [{ type: "hotel", name: "Hotel Artemide" }] });
    expect(stage.asked().budget).toBeUndefined();
  });

  it("does not take “drop the second one” for a choice among places to add", async () => {
    const ana = await planned();
    await ana.tell("add a museum");
    await ana.tell("drop the second one");
    expect(await ana.tap("Drop a stop")).toMatch(/Which stop/);
  });

  it("lifts a diet from the trip as well as from memory", async () => {
    const ana = await planned("2 days in Kyoto from 12 April, I'm vegetarian");
    await ana.tell("I'm not vegetarian anymore");
    expect(stage.asked().diet ?? []).toEqual([]);
    expect(await ana.run("memory")).not.toMatch(/vegetarian meals/);
  });

  it("offers a way on from what it cannot do, and plans nothing", async () => {
    const ana = await planned();
    const orders = stage.planner.orders.length;
    for (const text of ["第二天中午要午睡", "这个行程不太行，重新排一下"]) {
      expect(await ana.tell(text)).toMatch(/changed nothing|没有改动|“.+”/);
      expect(ana.labels()).not.toEqual([]);
    }
    expect(stage.planner.orders).toHaveLength(orders);
  });

  it("goes to another city after a look-up, returns to the first trip by name, and asks before deleting", async () => {
    const ana = await planned();
    await ana.tell("weather?");
    expect(await ana.tell("算了还是去上海吧")).toMatch(/上海 · 3天/);
    const orders = stage.planner.orders.length;
    expect(await ana.tell("go back to the Kyoto trip")).toMatch(/Kyoto · 3 days/);
    expect(await ana.tell("delete this trip")).toMatch(/Delete Kyoto/);
    expect(stage.planner.orders).toHaveLength(orders);
  });

  it("keeps the trip's length when it moves to another month", async () => {
    const ana = await planned("5 days in Kyoto from 12 April");
    expect(await ana.tell("let's go in June instead")).toMatch(/Kyoto · 5 days[\s\S]*4–8 Jun/);
  });

  it("suggests other cities for “somewhere warm”, and leaves the trip's dates alone", async () => {
    const ana = await planned();
    const orders = stage.planner.orders.length;
    expect(await ana.tell("somewhere warm in March")).toMatch(/Ideas for March/);
    expect(stage.planner.orders).toHaveLength(orders);
  });

  it("leaves the trip open to changes while it asks for another city", async () => {
    const ana = await planned();
    await ana.tell("2 days in Daegu");
    expect(await ana.tell("one more day")).toMatch(/Kyoto · 4 days/);
  });
});

describe("questions about the plan", () => {
  it("answers of “it”, and asks again of what a fragment names", async () => {
    const ana = await planned();
    expect(await ana.tell("when does Kiyomizu-dera close?")).toMatch(/open 06:00–18:00[\s\S]*approximate/);
    expect(await ana.tell("how do we get there?")).toMatch(/→ Kiyomizu-dera/);
    expect(await ana.tell("what does day 2 cost?")).toMatch(/Tue 13 Apr[\s\S]*for the day/);
    expect(await ana.tell("and day 3?")).toMatch(/Wed 14 Apr[\s\S]*for the day/);
    await ana.tell("weather on day 1?");
    expect(await ana.tell("and day 2?")).toMatch(/<weather Kyoto 2027-04-13/);
  });

  it("says why a day trip was left out, and adds it at a press", async () => {
    const ana = await planned();
    expect(await ana.tell("why not Nara?")).toMatch(/Nara isn't in the plan[\s\S]*too far/);
    await ana.tap("Add it");
    expect(await ana.tap("Go ahead")).toMatch(/Added: .*Todai-ji/);
  });
});
