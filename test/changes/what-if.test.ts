import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openChat } from "../talk/support.ts";

let stage;
let ana;
beforeAll(async () => {
  stage = await openChat("telegram");
  ana = stage.traveller();
  await ana.tell("3 days in Seoul from 12 April from Busan, 2 adults");
});
afterAll(() => stage.close());

describe("a what-if leaves the trip alone", () => {
  it.each([
    ["what if we stayed 5 days?", /Seoul · 5 days[\s\S]*💰 .* → [\s\S]*On the move[\s\S]*➕ \w/],
    ["would May be cheaper?", /What if[\s\S]*May 2027[\s\S]*💰/],
    ["train or plane?", /train[\s\S]*the plan as it stands[\s\S]*(flight|plane|air|fly)/i],
    ["Hongdae or Myeongdong?", /Hostel in Hongdae[\s\S]*💰[\s\S]*hotel in Myeongdong[\s\S]*💰/],
    ["住弘大还是明洞？", /弘大青年旅舍[\s\S]*💰[\s\S]*明洞中档酒店[\s\S]*💰/],
    ["坐高铁还是飞机？", /对比一下[\s\S]*现在的行程就是这样/],
  ])("%s", async (question, answer) => {
    expect(await ana.tell(question)).toMatch(answer);
    expect(await ana.run("undo")).toMatch(/no change to undo|没有可以撤销/);
  });
});

it("takes a what-if by command", async () => {
  const bo = stage.traveller();
  await bo.tell("2 days in Rome from 12 April");
  expect(await bo.run("whatif", "we stayed 3 days")).toMatch(/What if: Rome · 3 days/);
});

it("gives the three largest savings, and each button saves what it says", async () => {
  const bo = stage.traveller();
  await bo.tell("4 days in Tokyo from 12 April, 2 adults");
  const answer = await bo.tell("why is this so expensive?");
  const sums = [...answer.matchAll(/saves about ¥([\d,]+)/g)].map(([, sum]) => sum);
  const amounts = sums.map((sum) => Number(sum.replaceAll(",", "")));
  expect(amounts).toHaveLength(3);
  expect(amounts).toEqual(amounts.toSorted((a, b) => b - a));
  let taken = await bo.tap(bo.labels()[0]);
  if (taken.includes("would have to go")) taken = await bo.tap("Go ahead");
  expect(taken).toContain(`−¥${sums[0]}`);
});

it("finds three savings on a tour, of which the last too saves what it says", async () => {
  const bo = stage.traveller();
  await bo.tell("6 days in Rome and Florence from 12 April, 2 adults");
  const answer = await bo.run("whatif");
  const sums = [...answer.matchAll(/saves about €([\d,.]+)/g)].map(([, sum]) => sum);
  expect(sums).toHaveLength(3);
  expect(answer).toContain("Cheaper restaurants");
  let taken = await bo.tap(bo.labels()[2]);
  if (taken.includes("would have to go")) taken = await bo.tap("Go ahead");
  expect(taken).toContain(`−€${sums[2]}`);
});
