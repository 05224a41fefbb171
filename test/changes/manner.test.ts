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
