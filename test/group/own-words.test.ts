import { afterAll, beforeAll, expect, it } from "vitest";
import { readFreeDates } from "../../src/understand/group/free-dates.ts";
import { openRooms } from "./everywhere.ts";

let stage;
beforeAll(async () => {
  stage = await openRooms();
});
afterAll(() => stage.close());

it("takes dates as they are given and taken back", async () => {
  const [, bo] = await stage.chat().gather("Ana", "Bo");
  expect(await bo.tell("I could do 7 to 10 May or 21 to 23 May")).toContain("Bo is free 7–10 May, 21–23 May");
  expect(await bo.tell("actually Monday's out for me")).toContain("Bo is free 7–9 May, 21–23 May");
  expect(await bo.tell("scratch the 7th, I have a dentist appointment")).toContain("Bo is free 8–9 May, 21–23 May");
  expect(await bo.tell("I'll be coming from Berlin, and I'm free 1-3 June")).toMatch(/from Berlin.*free 1–3 Jun/s);
});

it.each(["9 May is tricky", "no way on 9 May", "5月9号不太合适"])("takes %s for no free day", (text) => {
  expect(readFreeDates(text, "2027-03-01")).toHaveProperty("unread");
});

it("counts a vote that is said, changed and taken back", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  expect(await ana.tell("how about Porto or Seville?")).toContain("Ana suggests Porto, Seville");
  expect(await bo.tell("Seville gets my vote, it's warmer")).toContain("Seville · 1 vote (Bo)");
  expect(await bo.tell("changed my mind, Porto")).toContain("Porto · 1 vote (Bo)");
  expect(await ana.tell("I prefer Seville to Porto")).toContain("Ana votes for Seville");
  expect(await bo.tell("I won't vote for Seville")).not.toContain("Bo votes");
  expect(await bo.tell("take my vote back")).toMatch(/Porto · 0 votes.*Bo took their vote back/s);
});

it("keeps one person's ceiling, journey and leaving apart from the group's plan", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  await ana.run("plan", "Porto 7-9 May");
  expect(await bo.tell("I can't spend more than 437 euros")).toMatch(/€437.*Others in the group can read/s);
  expect((await ana.sees()).join()).not.toMatch(/€437|proposes/);
  expect(await ana.tell("I'm leaving a day early")).toContain("changed nothing");
  await bo.tell("I'm out, sorry guys, can't get the time off");
  expect(await bo.tap("Count me out")).toContain("Bo is no longer in the trip");
});

it("tells the group of a friend's own arrival, and waits for it only when asked", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  await ana.run("plan", "Porto 7-9 May");
  const told = await bo.tell("my flight only lands on Friday at 15:00");
  expect(told).toMatch(/Bo arrives Fri 7 May 15:00, and misses \w/);
  expect(told).not.toContain("proposes");
  expect(await bo.tell("I have to leave on Saturday evening")).toMatch(/Bo leaves Sat 8 May, and misses \w/);
  if ((await ana.tap("Start the trip then for all")).includes("would have to go")) await ana.tap("Go ahead");
  expect(await ana.run("trip")).toContain("Bo arrives Fri 7 May 15:00.");
});

it("names on the card whoever needs a night more to be there", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  await bo.run("from", "Sydney");
  await ana.run("plan", "Porto 7-9 May");
  expect(await ana.run("trip")).toMatch(/Bo must (?:come the day before|leave the day after)/);
});

it("takes a joining, tastes, a vote and a budget as the speaker's own", async () => {
  const chat = stage.chat();
  const [ana, bo] = await chat.gather("Ana", "Bo");
  await ana.run("plan", "Porto 7-9 May");
  const cy = await chat.member("Cy");
  expect(await cy.tell("count me in, I love museums")).toMatch(/Cy is in.*Cy: likes museums/s);
  expect(await bo.tell("I hate museums, I want beach and nightlife")).toContain(
    "likes beach, nightlife · not keen on museums",
  );
  expect(await cy.tell("I vote for Livraria Lello")).toContain("Cy: Livraria Lello");
  expect(await cy.tell("my budget is 437 euros")).not.toContain("proposes");
});

it("corrects, shows and lists entries by their notes", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  await ana.run("plan", "Porto 7-9 May, 3 adults");
  expect(await bo.tell("I paid 60 euros for dinner")).toContain("The plan is for 3, and this is split among the 2");
  await ana.run("paid", "30 EUR taxi");
  expect(await bo.tell("actually dinner was 66")).toContain("#1 · €66 · dinner (corrected)");
  expect(await ana.tell("the taxi was 35, not 30")).toContain("#2 · €35 · taxi (corrected)");
  expect(await ana.tell("delete the taxi")).toContain("#2 · €35");
  await ana.tap("Delete");
  expect(await bo.tell("show all expenses")).toContain("#1 · €66");
  expect(await bo.tell("who owes what")).toContain("Ana owes €33");
  await ana.run("paid", "40 欧元 午饭");
  expect(await ana.tell("记错了，午饭是45")).toMatch(/#3 · €45/);
});

it("takes dates that suit, a call to vote and its close in plain words", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  expect(await bo.tell("any weekend in May works")).toContain("Bo is free 1–2 May, 8–9 May");
  expect(await bo.tell("let's vote: Porto or Seville?")).toContain("Bo suggests Porto, Seville");
  await ana.tell("I vote Seville");
  expect(await bo.tell("who's winning?")).toContain("Seville · 1 vote (Ana)");
  expect(await ana.tell("close the vote")).toContain("Seville it is");
});

it("lets the organiser alone accept the one open proposal by saying so", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  await ana.run("plan", "Porto 7-9 May");
  await bo.tell("make it 4 days");
  expect(await bo.tell("accept it")).not.toContain("What changed");
  expect(await ana.tell("ok accept that")).toContain("7–10 May");
  await bo.tell("make it 5 days");
  await bo.tell("start at 11");
  expect(await ana.tell("accept")).toContain("Several proposals are open");
});

it("dates a friend's own journey by the group's trip, and not by their side plan", async () => {
  const [ana, bo] = await stage.chat().gather("Ana", "Bo");
  await ana.run("plan", "Porto 7-9 May");
  await bo.run("plan", "Seville 4-6 June");
  expect(await bo.tell("I'll get there Saturday morning")).toContain("Bo arrives Sat 8 May");
});
