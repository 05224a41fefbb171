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
