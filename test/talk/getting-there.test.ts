import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { itemsOf } from "../../src/trip/plan.ts";
import { openChat } from "./support.ts";

let stage;
beforeAll(async () => {
  stage = await openChat("telegram");
});
afterAll(() => stage.close());

const plan = () => stage.planner.answers.at(-1).itinerary.plan;
const edge = (purpose) => itemsOf(plan().days, "free").find((item) => item.purpose === purpose);
const sightsOn = (days) => itemsOf(days, "visit").map(({ place }) => place.name);
const route = () => plan().days.flatMap(({ city }, at, days) => (city === days[at - 1]?.city ? [] : city));
const timeOf = (instant) => instant.slice(11, 16);

/** Says each thing in turn, and resolves to the last answer. */
async function say(...messages) {
  const person = stage.traveller();
  stage.planner.answers.length = 0;
  let answer = "";
  for (const message of messages) answer = await person.tell(message);
  return answer;
}

describe("arriving and leaving", () => {
  it("allows for the airport where only the hours were said, and says so", async () => {
    const answer = await say("Buenos Aires 3 days from 15 April. We arrive at 3pm and leave at noon on the last day.");
    expect([edge("arrival").place.name, edge("departure").place.name]).toEqual(["Ezeiza Airport", "Ezeiza Airport"]);
    expect(timeOf(itemsOf(plan().days.slice(-1), "transfer").at(-1).end) <= "10:00").toBe(true);
    expect(answer).toMatch(/I assumed .*arrival at Ezeiza Airport/);
  });

  it.each([
    ["Bruges 2 days from 15 April, we arrive at 11am", "arrival", "Bruges Station"],
    ["Florence 2 days from 15 April from Rome, we arrive at 11am", "arrival", "Firenze Santa Maria Novella"],
    [
      "Rome 2 days from 15 April, arriving by train at 11am, leaving at 6pm on the last day",
      "departure",
      "Roma Termini",
    ],
    ["Rome 2 days from 15 April. We land at Ciampino at 11am.", "arrival", "Rome Ciampino Airport"],
    ["Seoul 2 days from 15 April, fly home from Incheon", "departure", "Incheon International Airport"],
    ["4月15日去杭州2天，最后从东站走", "departure", "Hangzhou East Railway Station"],
  ])("%s has its %s at %s", async (message, purpose, station) => {
    await say(message);
    expect(edge(purpose).place.name).toBe(station);
  });

  it("ends at an airport that was named with no hour, keeps whole days off the last, and takes the hour later", async () => {
    const request = "4月1日到7日情侣去京都和大阪，想抽一天去奈良喂鹿，再去一天环球影城，最后从关西机场回国";
    expect(await say(request)).toContain("19:00从关西国际机场离开");
    expect(sightsOn(plan().days.slice(0, -1))).toEqual(
      expect.arrayContaining(["Universal Studios Japan", "Nara Park"]),
    );

    await say("Osaka 3 days from 12 April, fly home from Itami", "our flight home is at 3pm");
    expect([edge("departure").place.name, timeOf(edge("departure").start)]).toEqual(["Osaka Itami Airport", "15:00"]);
  });

  it("assumes an hour in the part of the day that was said", async () => {
    await say("Paris 3 days from 4 May, we fly home from Orly in the morning");
    expect([edge("departure").place.name, timeOf(edge("departure").start)]).toEqual(["Orly Airport", "11:00"]);
  });

  it("orders the cities by their airports", async () => {
    await say("Tokyo and Kyoto 5 days from 12 April, flying into Kansai and home from Narita");
    expect(route()).toEqual(["Kyoto", "Tokyo"]);
  });

  it("flies home from the airport that was named", async () => {
    await say("From London to Tokyo 5 days from 12 April, flying back from Narita");
    expect(itemsOf(plan().days, "journey").at(-1).from.name).toBe("Narita International Airport");
  });

  it("still takes a city that an airport is named after for home", async () => {
    await say("Banff 3 days from 12 July, leaving from Calgary");
    expect(plan().request.origin).toBe("Calgary");
  });

  it("keeps a theme park off the last day", async () => {
    await say("Orlando 4 days from 4 May with two kids");
    const isPark = ({ place }) => place.tags.includes("theme-park") && place.minutes >= 300;
    expect(plan().days.map((day) => itemsOf([day], "visit").some(isPark))).toEqual([true, true, true, false]);
  });
});

describe("coming back to a city", () => {
  const nights = () => plan().days.flatMap((day) => itemsOf([day], "stay").map(() => day.city));

  it.each([
    ["Tokyo, Kyoto, back to Tokyo for the last night. 6 days from 12 April", "Tokyo Kyoto Tokyo"],
    ["Rome and Florence 6 days from 3 May, fly in and out of Rome", "Rome Florence Rome"],
    ["Florence and Rome 6 days from 3 May, fly into Rome and home from Rome", "Rome Florence Rome"],
    ["先去东京再去京都，最后回东京住一晚，6天", "Tokyo Kyoto Tokyo"],
    ["Tokyo then Kyoto 6 days from 12 April, fly home from Haneda", "Tokyo Kyoto Tokyo"],
  ])("%s ends with one night there, and repeats no sight", async (message, cities) => {
    await say(message);
    expect([route().join(" "), plan().days.length]).toEqual([cities, 6]);
    expect(nights().slice(-2)).toEqual(route().slice(-2));
    expect(new Set(sightsOn(plan().days)).size).toBe(sightsOn(plan().days).length);
  });

  it.each([
    ["London to Paris and back to London, 3 days", ["Paris"]],
    ["Paris and Nice, 4 days, more days in Paris", ["Paris", "Nice"]],
  ])("is not what is meant by: %s", async (message, destinations) => {
    await say(message);
    expect(plan().request.destinations).toEqual(destinations);
  });

  it("keeps the nights that were said, through a change to the second stay", async () => {
    const request = "2 nights in Rome, 1 night in Florence, then 2 nights in Rome, from 3 May";
    expect(await say(request)).toContain("Rome → Florence → Rome");
    await say(request, "move the Pantheon to day 5");
    expect(nights()).toEqual(["Rome", "Rome", "Florence", "Rome", "Rome"]);
    expect(sightsOn(plan().days.slice(4, 5))).toContain("Pantheon");
  });

  it("is one stay again when the city between is dropped", async () => {
    await say("Rome and Florence 5 days from 3 May, fly in and out of Rome", "drop Florence");
    expect([route(), plan().days.length]).toEqual([["Rome"], 5]);
  });
});

describe("Machu Picchu", () => {
  const citadel = () => itemsOf(plan().days, "visit").filter(({ place }) => place.name === "Machu Picchu Citadel");

  it.each([
    ["Cusco and Machu Picchu, 5 days from 8 July", "Cusco, Aguas Calientes, Cusco"],
    ["Machu Picchu, 5 days from 8 July, bad knees", "Cusco, Aguas Calientes, Cusco"],
    ["4 days in Cusco and 2 days in Machu Picchu from 8 July", "Cusco, Aguas Calientes, Cusco"],
    [
      "Lima, Machu Picchu, the Sacred Valley and Cusco, 9 days from 8 July",
      "Lima, Cusco, Ollantaytambo, Aguas Calientes, Cusco",
    ],
    [
      "Cusco and Machu Picchu, 6 days from 14 June. We're in our sixties and worried about the altitude, no trekking.",
      "Ollantaytambo, Aguas Calientes, Cusco",
    ],
  ])("is seen from the village below it: %s", async (message, cities) => {
    await say(message);
    expect(route().join(", ")).toBe(cities);
    expect(citadel().map(({ place }) => place.dayTrip)).toEqual([undefined]);
  });

  it.each(["drop Aguas Calientes", "skip Machu Picchu"])("is left out with its village: %s", async (message) => {
    await say("Cusco and Machu Picchu, 5 days from 8 July", message);
    expect([route(), plan().days.length]).toEqual([["Cusco"], 5]);
  });

  it("is on the routes through Peru", async () => {
    await say("Peru 9 days from 8 July, including Machu Picchu", "1");
    expect(route()).toEqual(["Lima", "Ollantaytambo", "Aguas Calientes", "Cusco"]);
    expect(citadel()).toHaveLength(1);
  });
});

it("has a route through Morocco", async () => {
  await say("Morocco 8 days from 5 April", "1");
  expect(route()).toEqual(["Marrakesh", "Fez"]);
  expect(itemsOf(plan().days, "journey")).toMatchObject([{ usual: true }]);
});

describe("a sleeper train", () => {
  const sleepers = () => itemsOf(plan().days, "journey").filter(({ sleeper }) => sleeper);

  it.each([
    "Bangkok and Chiang Mai 5 days from 6 April, take the sleeper train",
    "Backpacking Bangkok and Chiang Mai, 6 days from 6 April, two friends, about $45 a day each",
    "Cairo and Luxor 5 days from 6 April by train",
    "北京和西安5天，4月6日出发，坐卧铺",
  ])("saves a day and a room: %s", async (message) => {
    await say(message);
    const { days } = plan();
    const at = days.findIndex(({ items }) => items.some(({ sleeper }) => sleeper));
    expect(sleepers()).toHaveLength(1);
    expect(itemsOf([days[at]], "stay")).toEqual([]);
    expect(itemsOf(days, "stay")).toHaveLength(days.length - 2);
    expect([at, at + 1].map((day) => sightsOn([days[day]]).length > 0)).toEqual([true, true]);
  });

  it.each([
    "Bangkok and Chiang Mai 5 days from 6 April",
    "Cairo and Luxor 5 days from 6 April by train, no night trains",
  ])("is not for: %s", async (message) => {
    await say(message);
    expect([itemsOf(plan().days, "journey").length, sleepers()]).toEqual([1, []]);
  });

  it("can be asked for later", async () => {
    await say("Beijing and Xi'an 5 days from 6 April", "take the sleeper train");
    expect(sleepers()).toHaveLength(1);
  });

  it("stays through a change to a day", async () => {
    await say("Backpacking Bangkok and Chiang Mai, 6 days from 6 April, $45 a day", "drop Wat Pho");
    expect([sleepers().length, sightsOn(plan().days).includes("Wat Pho")]).toEqual([1, false]);
  });

  it("is said to be lacking where none is known", async () => {
    expect(await say("Rome and Florence 4 days from 6 April, by night train")).toContain("no sleeper train");
  });
});
