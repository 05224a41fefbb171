import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { itemsOf } from "../../src/trip/plan.ts";
import { openChat } from "./support.ts";

let stage;
beforeAll(async () => {
  stage = await openChat("telegram");
});
afterAll(() => stage.close());

const plan = () => stage.planner.answers.at(-1).itinerary.plan;
const sights = () => itemsOf(plan().days, "visit").map(({ place }) => place.name);
const visitTo = (name) => itemsOf(plan().days, "visit").find(({ place }) => place.name.includes(name));
const nights = () => plan().days.flatMap((day) => itemsOf([day], "stay").map(() => day.city));
const modes = () => itemsOf(plan().days, "journey").map(({ mode }) => mode);
const hourOf = ({ start }) => Number(start.slice(11, 13));

/** Says each thing in turn, and resolves to the last answer. */
async function say(...messages) {
  const person = stage.traveller();
  stage.planner.answers.length = 0;
  let answer = "";
  for (const message of messages) answer = await person.tell(message);
  return Object.assign(person, { answer });
}

describe("a whole region", () => {
  it.each([
    ["Two weeks in Italy", 3, 14],
    ["Bali", 2, 7],
    ["Iceland by car from London", 3, 7],
    ["云南7天", 3, 7],
    ["San Francisco to LA down Highway 1", 2, 8],
  ])("%s is offered as routes, and the first is planned with the nights shown", async (message, count, days) => {
    const person = await say(message);
    const routes = person.answer.split("\n").filter((line) => /\d ?(night|晚).* → /.test(line));
    expect(routes).toHaveLength(count);
    await person.tap(person.labels()[0]);
    expect(plan().days).toHaveLength(days);
    const spent = plan().request.destinations.map((city) => nights().filter((each) => each === city).length);
    expect(spent).toEqual(routes[0].match(/\d+(?= ?(night|晚))/g).map(Number));
  });

  it("ends a drive round an island where it began", async () => {
    await say("Iceland ring road, 10 days in July", "1");
    expect(itemsOf(plan().days, "journey").at(-1)).toMatchObject({ mode: "car", to: { name: "Reykjavik" } });
  });

  it("is driven the way round that was said, and takes a route's number", async () => {
    await say("LA to SF along the Pacific Coast Highway, 6 days", "1");
    expect(plan().request.destinations).toEqual(["Los Angeles", "Santa Barbara", "Monterey", "San Francisco"]);
    expect(modes()).toEqual(["car", "car", "car"]);
  });

  it("puts first the route that reaches a named place, and says which leave it out", async () => {
    const person = await say("two weeks in Italy in June, including Amalfi");
    const routes = person.answer.split("\n").filter((line) => line.includes("nights →"));
    expect(routes.map((line) => line.includes("leaves out Amalfi"))).toEqual(
      routes.map((line) => !line.includes("Sorrento")),
    );
    expect(routes.at(-1)).toContain("leaves out Amalfi");
    await person.tap(person.labels()[0]);
    expect(visitTo("Amalfi")).toBeDefined();
  });

  it("asks where to stay for a landmark", async () => {
    const person = await say("3 days at Mt Fuji");
    await person.tap("Hakone");
    expect(plan().request).toMatchObject({ destinations: ["Hakone"], days: 3 });
  });
});

describe("from a sentence to its plan, with no model", () => {
  it.each([
    ["Forbidden City", "beijing 12 to 13 april, must see the forbidden city"],
    ["Moulin Rouge", "3 days in Paris from 13 April, must see Moulin Rouge"],
    ["Oktoberfest", "Munich from 24 September"],
    ["Chidorigafuchi", "Tokyo in early April"],
    ["Songkran", "Bangkok on 13 April"],
  ])("%s is in: %s", async (name, message) => {
    await say(message);
    expect(visitTo(name)).toBeDefined();
  });

  it("adds a late show, and gives Disneyland its day", async () => {
    await say("3 days in Paris from 13 April", "add Moulin Rouge");
    expect(visitTo("Moulin Rouge")).toBeDefined();
    await say("Tokyo 4 days from 11 May", "add Disneyland");
    const day = plan().days.find(({ items }) => items.includes(visitTo("Disneyland")));
    expect(itemsOf([day], "visit")).toHaveLength(1);
  });

  it.each(["Paris 5 days for 100 euros", "London, 4 days, £100"])(
    "offers a sum that feeds every day: %s",
    async (message) => {
      const person = await say(message);
      await person.tap(person.labels()[0]);
      for (const day of plan().days) {
        expect(itemsOf([day], "meal").map(({ meal }) => meal)).toEqual(expect.arrayContaining(["lunch", "dinner"]));
        expect(itemsOf([day], "visit").length).toBeGreaterThan(0);
      }
    },
  );

  it("sees each place once in two weeks in Japan", async () => {
    const person = await say("Two weeks in Japan");
    await person.tap(person.labels()[0]);
    expect(new Set(sights()).size).toBe(sights().length);
  });

  it("leaves flights out of a budget, caps food, and gives a toddler no room", async () => {
    await say(
      "Rome 4 days from London, a couple with a two-year-old, budget £1500 not counting flights, max £400 on food",
    );
    expect(plan().request).toMatchObject({ budgetLeavesOut: ["intercity"], spendingCaps: { meals: 400 } });
    expect(itemsOf(plan().days, "stay").map(({ rooms }) => rooms)).toEqual([1, 1, 1]);
  });

  it("takes students by train to the pandas", async () => {
    await say("3 students from Xi'an to Chengdu for 3 days, ¥1,500 each, we want the pandas");
    expect([modes(), visitTo("Panda") !== undefined]).toEqual([["train", "train"], true]);
  });

  it("keeps to a sight's best hour", async () => {
    await say("New York 4 days from 5 October, must see Times Square");
    expect(hourOf(visitTo("Times Square"))).toBeGreaterThanOrEqual(18);
    await say("Kyoto 4 days from 11 May, must see the bamboo grove");
    expect(hourOf(visitTo("Bamboo"))).toBeLessThan(10);
  });

  it("leaves out what was seen before", async () => {
    await say("第二次去台北了，101、故宫、九份都去过");
    expect(sights().join()).not.toMatch(/101|Palace Museum|Jiufen/);
  });

  it("spares a pushchair the climbs, and bad knees the bus to the Great Wall", async () => {
    await say("Lisbon 3 days with a pushchair, not too many hills");
    expect(sights().join()).not.toMatch(/Jorge/);
    await say("Beijing 4 days with my 75-year-old mother who has bad knees");
    expect(itemsOf([plan().days.find(({ dayTrip }) => dayTrip)], "transfer")[0].stages[0]).toBe("taxi");
  });

  it("paces ten days in Porto evenly", async () => {
    await say("Ten days in Porto");
    for (const day of plan().days.filter(({ dayTrip }) => !dayTrip))
      expect(itemsOf([day], "visit").length).toBeGreaterThan(1);
  });

  it("gives a solo backpacker a dorm bed and no children's museum", async () => {
    const person = await say("solo backpacker, 9 days in Bangkok in June");
    const [{ cost, place }] = itemsOf(plan().days, "stay");
    expect(cost.minor).toBe(place.price.minor / 2);
    expect(itemsOf(plan().days, "visit").flatMap(({ place }) => place.tags)).not.toContain("for-children");
    expect(await person.tell("day 1")).toContain("a dorm bed");
  });

  it("has duck once, and both of two names that were run together", async () => {
    await say("北京3天，想去故宫长城，吃一次烤鸭");
    expect(plan().request.include.filter(({ kind }) => kind === "sight")).toHaveLength(2);
    expect(itemsOf(plan().days, "meal").filter(({ place }) => place?.tags.includes("roast-duck"))).toHaveLength(1);
  });

  it("takes the fast train, also when it is asked for one leg later", async () => {
    await say("Shanghai to Hangzhou for 2 days");
    expect(modes()).toEqual(["train", "train"]);
    await say("从上海出发，先北京再西安，6天", "北京到西安坐高铁");
    expect(plan().request.legModes).toMatchObject([{ from: "Beijing", to: "Xi'an", mode: "train" }]);
    expect(modes()[1]).toBe("train");
  });

  it("heeds a taste and an allergy", async () => {
    await say("Porto 3 days, we love wine, allergic to shellfish");
    expect(plan().request.avoidFoods).toEqual(["shellfish"]);
    expect(itemsOf(plan().days, "visit").flatMap(({ place }) => place.tags)).toContain("wine");
  });

  it.each([
    ["Kyoto 4 days in late October", "2027-10-22", 4],
    ["Rome 3 days mid-June", "2027-06-11", 3],
    ["2月底去成都3天", "2028-02-25", 3],
    ["国庆1号到5号去成都", "2027-10-01", 5],
    ["sf w my 2 roommates july 8-11", "2027-07-08", 4],
    ["1 packed day in Rome on 4 May", "2027-05-04", 1],
  ])("dates %s", async (message, startDate, days) => {
    await say(message);
    expect(plan().request).toMatchObject({ startDate, days });
  });

  it.each([
    "Rome 2 days, 2 adults and teenage twins",
    "Rome 2 days with my wife and our teen twins",
    "罗马2天，带一对14岁的双胞胎",
  ])("counts two children in: %s", async (message) => {
    await say(message);
    expect(plan().request.children).toBe(2);
  });
});

describe("a wish is met by the thing itself", () => {
  it("says a hotel's facility back as something to check", async () => {
    const { answer } = await say("Singapore 3 days from 10 May, 2 adults, hotel with a pool");
    expect(answer).toContain("Check for “pool” when you book");
    expect(answer).not.toContain("couldn't use");
  });

  it.each([
    ["Barcelona for 4 days from 3 May, 2 adults. This time it's Montserrat", "Barcelona", "Montserrat"],
    ["We've been to Barcelona before, 4 days from 3 May. This time it's Montserrat", "Barcelona", "Montserrat"],
    ["We've been to Shanghai, this time it's Suzhou for 3 days from 10 May", "Suzhou", "Garden"],
  ])("tells this time's day trip from this time's city: %s", async (request, city, sight) => {
    await say(request);
    expect(plan().request.destinations).toEqual([city]);
    expect(visitTo(sight)).toBeDefined();
  });

  it("finds views for a photographer", async () => {
    const { answer } = await say("Cairo 3 days from 4 November, on my own, keen photographer");
    expect(answer).toMatch(/For keen photographer: \w/);
  });

  it("gives art museums for 美术馆", async () => {
    await say("5月21日去上海3天，两个人，喜欢美术馆");
    const visited = itemsOf(plan().days, "visit").map(({ place }) => place);
    expect(visited.filter(({ tags }) => tags[0] === "art" && tags.includes("museums")).length).toBeGreaterThan(1);
  });

  it.each([
    ["Rome 3 days from 3 May, 2 adults, we want to see the Pope", "Pope"],
    ["5月10日去成都3天，两个人，想去金沙遗址", "金沙遗址"],
  ])("takes no other place for it: %s", async (request, wish) => {
    const { answer } = await say(request);
    expect(plan().suited?.[wish]).toBeUndefined();
    expect(answer).toContain(wish);
    expect(answer).not.toMatch(/your wishes|你的要求/);
  });
});
