import { afterAll, beforeAll, expect, it } from "vitest";
import { openChat } from "../talk/support.ts";

let stage;
beforeAll(async () => {
  stage = await openChat("telegram");
});
afterAll(() => stage.close());

it.each([
  ["can we eat earlier", /early dinners/],
  ["give us a free day", /Kept free: Day \d/],
  ["no day trips please", /Pena Palace/],
  ["晚饭想慢慢吃", /晚饭慢慢吃/],
])("changes the open trip for “%s”", async (text, answer) => {
  const traveller = stage.traveller();
  await traveller.tell("5 days in Lisbon from 14 May, 2 adults");
  const said = await traveller.tell(text);
  expect(said).toMatch(answer);
  expect(said).not.toMatch(/not sure|不太确定/);
});

const plan = () => stage.planner.answers.at(-1).itinerary.plan;
const route = () => plan().days.flatMap(({ city }, at, days) => (city === days[at - 1]?.city ? [] : city));

/** Says each thing in turn, and agrees to what it would cost. */
async function say(...messages) {
  const traveller = stage.traveller();
  for (const message of messages)
    if (/Go ahead|would have to go/.test(await traveller.tell(message))) await traveller.tap("Go ahead");
  return traveller;
}

it.each([
  ["we like long lazy dinners", "forget the long dinners"],
  ["we like long lazy dinners", "we don't want long dinners any more"],
  ["give us a free day", "we don't need a free day"],
])("takes back “%s” for “%s”", async (wish, second) => {
  await say("4 days in Porto from 14 May, 2 adults", wish, second);
  const { leanings = [], freeDays, include } = plan().request;
  expect([leanings, freeDays, include]).toEqual([[], undefined, undefined]);
});

it("gives up a day trip that was added, for a later wish to have none", async () => {
  await say("4 days in Kyoto from 14 May", "add a day trip to Nara", "no day trips after all");
  expect(plan().days.flatMap(({ dayTrip }) => dayTrip ?? [])).toEqual([]);
});

it("comes back for the last night, and leaves from the airport that was named", async () => {
  await say(
    "Tokyo 3 nights then Kyoto 3 nights from 5 April, just me",
    "I need to go back to Tokyo for the last night, my flight leaves Haneda at 11am",
  );
  expect(route()).toEqual(["Tokyo", "Kyoto", "Tokyo"]);
  expect(
    plan()
      .days.at(-1)
      .items.find(({ purpose }) => purpose === "departure").place.name,
  ).toContain("Haneda");
});

it("adds a last night back in a city, and gives it up without the first stay", async () => {
  const traveller = await say("上海3天然后杭州2天，6月7日出发，两个人", "最后再回上海住一晚");
  expect(route()).toEqual(["Shanghai", "Hangzhou", "Shanghai"]);
  await traveller.tell("不回上海了");
  expect(route()).toEqual(["Shanghai", "Hangzhou"]);
});

it("offers to keep the rest of a day free for what runs until late", async () => {
  const traveller = await say("Rome for 4 days from 14 June, 2 adults");
  await traveller.tell("my cousin's wedding is on Wednesday from 2pm until late");
  expect(traveller.messages().at(-1).buttons[0].label).toContain("14:00–23:59");
});
