import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { calling, fault, startModelServer } from "../support/model-server.ts";
import { openStage } from "../support/stage.ts";

const CALLS = {
  "drop the Colosseum": ["edit_trip", { edits: [{ type: "drop", stop: "Colosseum" }] }],
  "good for sketching": ["wishes", { for: "new", destinations: ["Rome"], days: 2, other: ["sketching"] }],
};

const prompts = [];
let server;
let stage;
beforeAll(async () => {
  server = await startModelServer({
    answer({ body, said = "", tools = [] }) {
      prompts.push(JSON.stringify(body.messages));
      const call = tools.length > 0 && Object.entries(CALLS).find(([words]) => said.includes(words))?.[1];
      if (call) return calling(call);
      return body.response_format ? fault("nonsense") : "Noted.";
    },
  });
  stage = await openStage("telegram", { settings: server.settings });
});
afterAll(async () => {
  await stage.close();
  await server.stop();
});

it("the whole product tells a model of no private limit, from the group or from its owner's DM", async () => {
  const group = stage.group();
  const [ana, bo] = [group.as("Ana"), group.as("Bo")];
  const prompted = (words) => vi.waitFor(() => expect(prompts.join()).toContain(words), { timeout: 25_000 });
  await ana.command("group");
  await bo.press("I'm in");
  await group.waitFor("Ana (organiser), Bo");
  const inPrivate = await bo.follow("Limits");
  await inPrivate.waitFor("may still guess");
  await inPrivate.say("8765 EUR, kosher, no kiwifruit for me");
  await inPrivate.waitFor("at most €8,765");

  await ana.command("plan", "2 days in Rome, and we want somewhere good for sketching");
  await ana.waitFor("Rome · 2 days", { button: "Day 1" });
  await prompted("sketching");
  await bo.say("is it rude to whistle indoors?");
  await prompted("whistle");
  await inPrivate.command("cancel");
  await inPrivate.say("is it rude to hum on a tram?");
  await prompted("hum on a tram");
  expect(prompts.join()).not.toMatch(/\b8,?765(?:00)?\b|kiwifruit/);
  // The instructions list every diet that it may find, so only what it is told of people counts.
  const told = prompts.flatMap((prompt) => JSON.parse(prompt).filter(({ role }) => role !== "system"));
  // One of Rome's restaurants has that tag, whoever asks.
  expect(JSON.stringify(told).replaceAll("Ba'Ghetto: food,kosher", "")).not.toMatch(/kosher/i);

  await bo.say("drop the Colosseum");
  await group.waitFor(/Bo proposes a change\s+• avoiding Colosseum/);
});
