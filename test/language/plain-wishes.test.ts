import { expect, test } from "vitest";
import { read } from "../../src/understand/read.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";

const gazetteer = createGazetteer([]);

test.each([
  ["Bangkok 3 days, no shopping malls", { exclude: [{ kind: "sight", tag: "mall" }] }, "avoid"],
  ["曼谷3天，不想去商场", { exclude: [{ kind: "sight", tag: "mall" }] }, "avoid"],
  ["纽约5天，不想登高楼观景台", { exclude: [{ kind: "sight", tag: "tower" }] }, "unread"],
  ["Sydney 4 days, animals, ferries and beaches", { tastes: ["animals", "ferries"] }, "intercity"],
  ["11月12日晚上8点飞到重庆，玩4天", { pins: [{ type: "arrival", time: "20:00" }] }, "unread"],
  ["Barcelona 3 days, we love Dali", { destinations: ["Barcelona"] }, "unread"],
  ["Rome and Florence: 3 nights in Rome, 2 nights in Florence", { days: 6, cityDays: { Rome: 3 } }, "unread"],
  ["想去东京和大阪，东京3晚，大阪2晚", { days: 6, cityDays: { Tokyo: 3 } }, "unread"],
  ["7 days in Rome and Florence, 4 in Rome and 3 days in Florence", { days: 7 }, "unread"],
  ["Amsterdam 2 days. We don't cycle.", { exclude: [{ kind: "sight", tag: "cycle" }] }, "tastes"],
  ["Bali 8 days. Money is not a big issue.", { budgetLevel: "luxury" }, "unread"],
  ["西安4天，想看兵马俑，爱吃面食", { days: 4 }, "tastes"],
  ["重庆3天，想看夜景、晚上喝点酒", { interests: ["nightlife"] }, "unread"],
  ["Tokyo 4 days with a toddler, need an afternoon nap", { nap: true }, "unread"],
  ["上海3天，孩子要睡午觉", { nap: true }, "unread"],
  ["Buenos Aires 3 days, wine and tango", { tastes: ["wine", "tango"] }, "unread"],
  ["Vienna 3 days, Christmas markets and a concert please", { tastes: ["Christmas markets", "concert"] }, "unread"],
  ["Berlin 3 days, techno", { interests: ["nightlife"], tastes: ["techno"] }, "unread"],
  ["香港3天，想爬山和吃早茶", { interests: ["hiking", "food"] }, "unread"],
])("%s", (text, held, absent) => {
  const reading = read(text, { today: "2027-03-01", gazetteer });
  expect(reading).toMatchObject(held);
  expect(reading).not.toHaveProperty(absent);
});
